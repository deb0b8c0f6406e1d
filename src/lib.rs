//! Turns a page's microdata and JSON-LD into `<meta>` tags.
#![allow(dead_code, unused, missing_docs)]

mod hints;
mod limits;
mod mapping;
mod options;
mod tags;
mod warning;

pub use hints::Hints;
pub use limits::{Limit, Limits, Refusal};
pub use mapping::{Class, Mapping, MappingError, Take, ValueType};
pub use options::{Family, Options};
pub use tags::{Tag, Tags};
pub use warning::{Warning, WarningKind};

// The signatures of the engine, which is not written yet.
mod unwritten;
pub use unwritten::*;
