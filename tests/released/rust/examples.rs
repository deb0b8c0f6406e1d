//! The release's examples, as documentation tests. `examples/fetch` runs those of its manual.

#[doc = include_str!("README.md")]
pub struct Readme;

#[doc = include_str!("reference.md")]
pub struct Reference;
