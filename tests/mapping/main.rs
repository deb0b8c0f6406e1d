//! Mappings, through the public API.
#![cfg(feature = "toml")]

mod files;
mod shipped;
mod sources;
mod subject;
mod support;
mod tags;
mod values;
