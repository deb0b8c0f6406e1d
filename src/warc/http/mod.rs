//! Gets the page out of a record, as a browser would out of the response.

mod coding;
mod page;
mod payload;

pub use coding::{DecodeError, Document, starts_like_markup};
pub use page::may_be_html;
pub use payload::Payload;
