//! What the Python and Java bindings share: options by name, and engines for many threads.

mod options;
mod pool;

pub use options::{mapping, set_option};
pub use pool::{Failure, Pool};
