//! What the Python and Java bindings share: options and encodings by name, items by number, and
//! engines for many threads and for pages in chunks.

mod charset;
mod numbering;
mod options;
mod pool;
mod stream;

pub use charset::charset_label;
pub use numbering::Numbering;
pub use options::{mapping, set_option};
pub use pool::{Failure, Pool};
pub use stream::Stream;
