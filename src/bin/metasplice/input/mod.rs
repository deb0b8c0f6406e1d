//! Finds the inputs, tells what each one is, and reads pages.

mod open;
mod page;
mod walk;

pub use open::{Kind, Opened};
pub use page::Page;
pub use walk::{Entry, Walk, is_stdin};
