//! What the Python and Java bindings share: options and encodings by name, and engines for many
//! threads.

mod charset;
mod options;
mod pool;

pub use charset::charset_label;
pub use options::{mapping, set_option};
pub use pool::{Failure, Pool};
