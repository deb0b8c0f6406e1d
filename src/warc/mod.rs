//! Reads and writes WARC files (ISO 28500). Only `page` knows of the engine, and nothing here is
//! part of the stable API.
//!
//! ```text
//! file -> blocks (gzip, in parallel) -> reader -> record -> payload (HTTP, codings) -> page, write
//! ```
//!
//! The `fastwarc` crate (2.0) does not serve here. It inflates as it iterates, on one thread, and
//! inflating is most of a run, so more threads would gain little. Its sources must be `Seek`, which
//! a pipe is not. It believes `Transfer-Encoding` and `Content-Encoding`, which crawls get wrong.
//! And it always links the C zstd library, while this crate builds with Rust alone.

mod blocks;
mod buffers;
mod coding;
mod fields;
mod page;
mod payload;
mod reader;
mod record;
mod text;
mod threads;
mod write;

pub use blocks::{Blocks, GZIP_MAGIC, Sizes};
pub use coding::{DecodeError, starts_like_markup};
pub use page::may_be_html;
pub use payload::Payload;
pub use reader::{Reader, starts_like_warc};
pub use record::Record;
pub use text::text_of;
pub use threads::{OneThread, Threads};
pub use write::Writer;
