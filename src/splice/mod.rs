//! The block of `<meta>` tags, and the page around it.

mod block;
mod clash;
mod earlier;
mod host;
mod spliced;
mod splicer;
pub mod tree;

pub(crate) use earlier::is_own_tag;
pub(crate) use host::Host;
pub use spliced::Spliced;
pub(crate) use splicer::Splicer;
