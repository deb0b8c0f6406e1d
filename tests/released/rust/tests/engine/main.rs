//! The release's tests of the library, but for those that reach into it.
#![allow(dead_code, reason = "the other tests use the rest")]

#[macro_use]
mod support;

mod chunks;
mod content_type;
mod departures;
mod encodings;
mod jsonld;
mod limits;
mod manual;
mod microdata;
mod options;
mod placement;
mod repair;
mod tree;
mod warnings;

#[path = "../checks"]
mod checks {
    pub mod run;

    mod reference {
        pub type Pairs = Vec<(String, String)>;
    }
}

/// Takes the place of the release's switches, which were no part of its API.
mod internals {
    use metasplice::{Engine, Options};

    #[derive(Clone, Copy, Debug, Default)]
    pub struct Tuning {
        pub portable: bool,
        pub full_scan: bool,
    }

    pub fn engine(options: Options, _: Tuning) -> Engine {
        Engine::new(options)
    }
}
