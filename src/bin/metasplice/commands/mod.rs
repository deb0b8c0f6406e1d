//! The commands that convert pages.

mod extract;
mod inject;
mod inject_page;
mod inject_warc;
mod names;
mod scan;

pub use extract::extract;
pub use inject::inject;
pub use names::names;
