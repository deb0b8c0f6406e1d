//! Names, values and the list that holds them.

mod list;

pub(crate) use list::TagList;
pub use list::{Tag, Tags};
