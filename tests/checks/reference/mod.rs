//! The conversion rules, slowly, over html5ever's full tree. It shares no code with the engine
//! but the JSON repair, and models the default options on UTF-8 pages.

mod dom;
mod jsonld;
mod microdata;
mod names;
mod parse;
mod placement;
pub mod tokens;
mod trust;

pub use jsonld::Json;
pub use parse::Document;

/// Names and values, in order.
pub type Pairs = Vec<(String, String)>;

impl Document {
    /// The tags that the page should get.
    pub fn tags(&self) -> Pairs {
        let blocks: Vec<_> =
            self.tree.json_ld_scripts().filter_map(|text| Json::read(&text)).collect();
        let mut tags = microdata::tags(&self.tree);
        tags.extend(jsonld::tags(&blocks));
        tags
    }
}

/// The tags of a page whose only JSON-LD block is this one.
pub fn block_tags(block: Json) -> Pairs {
    jsonld::tags(&[block])
}
