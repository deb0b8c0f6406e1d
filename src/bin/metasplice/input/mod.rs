//! Finds the inputs, tells what each one is, and reads pages.

mod batch;
mod kind;
mod open;
mod page;
mod walk;

pub use batch::{Batch, batches};
pub use kind::{Kind, holds_nothing, why_unread};
pub use open::Opened;
pub use page::Page;
pub use walk::{Entry, Walk, is_stdin};
