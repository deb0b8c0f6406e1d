//! What must hold for any input. Each `check` is the body of one fuzz target, and `cargo test`
//! runs it over the corpus, the kept inputs and seeded generators.

pub mod case;
pub mod chunks;
pub mod generate;
pub mod json;
pub mod microdata;
pub mod model;
pub mod reference;
pub mod run;
pub mod splice;
pub mod tokenizer;
