//! Splits a file's uncompressed bytes into records, and finds the next one after damage.
//!
//! ```text
//! blocks -> window -> frames (head, arc) -> reader, which asks nesting and recovery
//! ```

mod arc;
mod collector;
mod frames;
mod gap;
mod head;
mod nesting;
mod reader;
mod recovery;
mod window;

pub use arc::starts_like_arc;
pub use gap::Gap;
pub use head::starts_like_warc;
pub use reader::Reader;
