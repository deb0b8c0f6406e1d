//! The block of `<meta>` tags, and the page around it.

mod block;
mod spliced;

pub(crate) use block::Block;
pub use spliced::Spliced;
