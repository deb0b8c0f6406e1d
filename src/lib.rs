//! Turns a page's microdata and JSON-LD into `<meta>` tags, and leaves every other byte as it was.
//!
//! ```
//! let page = br#"<head><script type="application/ld+json">
//!     {"@type": "Recipe", "author": {"name": "Test Kitchen"}}
//! </script></head>"#;
//!
//! let mut engine = metasplice::Engine::default();
//! let spliced = engine.process(page)?;
//! for tag in spliced.tags() {
//!     assert_eq!(tag.name(), "jsonld.schema-org.Recipe.author.name");
//! }
//!
//! let mut out = Vec::new();
//! spliced.write_to(&mut out)?;
//! assert!(out.ends_with(b"content=\"Test Kitchen\" />\n</head>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start at [`Engine`], or at [`Pool`] for many pages at once. The library never panics on any
//! input, never prints and never touches the network. Faults in a page are [`Warning`]s, and a page
//! that costs too much is a [`Refusal`].
//!
//! # Features
//!
//! - `cli` (default): the `metasplice` command. It turns on the next two.
//! - `toml`: mappings from TOML files, and the ones that ship with the crate. It turns on `url`.
//! - `url`: the `resolve_urls` option.
//! - `serde`: `Serialize` for all that is found, and both ways for [`Options`]. It turns on `toml`.
//! - `stream`: a [`Pool`]'s methods for a stream of `Bytes`.
//! - `tokio`: a [`Pool`]'s injector and extractor as tokio's `AsyncWrite`.
//!
//! What this reference does not show, such as the features `warc` and `internals`, serves the command
//! and the bindings, and may change in any release.

// What the stages stand on. Here and below, a module uses only those before it.
mod family;
mod hints;
#[doc(hidden)]
pub mod json;
mod limits;
mod names;
mod texts;
mod vector;
mod warning;
mod window;

mod ledger;

// The stages.
mod html;

mod input;
mod vocabulary;

mod capture;

mod page;
mod scan;

mod jsonld;
mod metadata;
mod microdata;

mod items;

mod tags;

mod mapping;

mod extraction;

mod splice;

// The entry points.
mod options;

mod found;

mod pipeline;

mod worker;

mod chunked;

mod engine;

mod pool;

#[cfg(feature = "serde")]
mod serde;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

// Beside the engine, for the command and the Spark job.
#[cfg(feature = "warc")]
#[doc(hidden)]
pub mod warc;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

pub use chunked::{Extractor, Injector};
pub use engine::Engine;
pub use extraction::{Extraction, OwnedExtraction};
pub use family::Family;
pub use hints::Hints;
pub use items::{Item, Items, JsonLdBlock, Property, Value};
pub use limits::{Limit, Limits, Refusal};
pub use mapping::{Class, Document, Mapping, MappingError, Take, ValueType};
pub use metadata::{Meta, Metadata};
pub use options::Options;
#[cfg(feature = "tokio")]
pub use pool::AsyncInjector;
#[cfg(feature = "stream")]
pub use pool::InjectStream;
pub use pool::{OwnedExtractor, OwnedInjector, Pool};
pub use splice::Spliced;
#[doc(hidden)]
pub use splice::tree;
pub use tags::{Tag, Tags};
pub use warning::{Warning, WarningKind};
