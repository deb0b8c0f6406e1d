//! What the bindings share beside [`metasplice::Pool`]: options and encodings by name, items by
//! number, one type for pages in chunks, and panics as errors.

mod charset;
mod failure;
mod numbering;
mod options;
mod stream;

pub use charset::charset_label;
pub use failure::{Failure, guarded, run};
pub use numbering::Numbering;
pub use options::{mapping, set_option};
pub use stream::Stream;
