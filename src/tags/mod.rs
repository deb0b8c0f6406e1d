//! Names, values and the list that holds them.

mod list;
mod name;
mod value;
mod writer;

pub(crate) use list::TagList;
pub use list::{Tag, Tags};
pub(crate) use name::{Names, SCHEMA_ORG, push_segment, push_vocabulary};
pub(crate) use value::cut;
pub(crate) use writer::{Buffers, Writer};
