//! The block of `<meta>` tags, and the page around it.

mod block;
mod earlier;
mod spliced;

pub(crate) use block::Block;
pub(crate) use earlier::is_own_tag;
pub use spliced::Spliced;
