//! Where results go, and how they are spelled.

pub mod document;
pub mod fields;
pub mod interrupt;
pub mod inventory;
mod sink;
pub mod starter;
mod target;

pub use sink::Sink;
pub use target::{Destination, Target};
