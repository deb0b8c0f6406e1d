//! What the Python and Java bindings share: options and encodings by name, items by number, and
//! engines for many threads.

mod charset;
mod numbering;
mod options;
mod pool;

pub use charset::charset_label;
pub use numbering::Numbering;
pub use options::{mapping, set_option};
pub use pool::{Failure, Pool};
