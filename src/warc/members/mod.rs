//! Turns a file into blocks of uncompressed bytes. A *member* is a gzip member or a zstd frame.
//!
//! ```text
//! file -> tape -> whole or decoder, in parallel -> blocks; after a break, resync
//! ```

mod blocks;
mod buffers;
mod compression;
mod decoder;
mod resync;
mod tape;
mod whole;

pub use blocks::{Block, Blocks, Break, Piece, Suspect};
pub use compression::{Compression, DICTIONARY_MAGIC};
pub use decoder::{Member, decode_start, end_frame, fails_checksum};
