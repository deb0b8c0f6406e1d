//! What was found in a page.

use std::fmt;

use crate::items::Items;
use crate::mapping::{Document, Documents};
use crate::metadata::Metadata;
use crate::tags::{TagList, Tags};
use crate::warning::Warning;

/// A page's tags and warnings. They live in the engine, until its next page.
///
/// ```
/// let page = br#"<script type="application/ld+json">{"@type":"Offer","price":19.90}</script>"#;
/// let mut engine = metasplice::Engine::default();
///
/// let found = engine.extract(page)?;
/// let tags: Vec<_> = found.tags().map(|tag| (tag.name(), tag.value())).collect();
/// assert_eq!(tags, [("jsonld.schema-org.Offer.price", "19.90")]);
/// assert!(found.warnings().is_empty());
/// # Ok::<(), metasplice::Refusal>(())
/// ```
#[derive(Clone, Copy)]
pub struct Extraction<'a> {
    pub(crate) tags: &'a TagList,
    pub(crate) warnings: &'a [Warning],
    pub(crate) is_html: bool,
    pub(crate) items: Option<Items<'a>>,
    pub(crate) metadata: Option<Metadata<'a>>,
    pub(crate) documents: &'a Documents,
    pub(crate) explanation: Option<&'a str>,
}

impl<'a> Extraction<'a> {
    /// The tags: microdata first, then JSON-LD, each in document order, repeats included. With a
    /// mapping they are its classes, and then those if the options
    /// [keep them](crate::Options::keep_own_tags).
    pub fn tags(&self) -> Tags<'a> {
        self.tags.iter()
    }

    /// The items, if the [`items`](crate::Options::items) option is on.
    pub fn items(&self) -> Option<Items<'a>> {
        self.items
    }

    /// The page's own metadata, if the [`metadata`](crate::Options::metadata) option is on.
    pub fn metadata(&self) -> Option<Metadata<'a>> {
        self.metadata
    }

    /// With the [`per_item`](crate::Options::per_item) option, a document for each item of a listing.
    /// Any other page has none: its [`tags`](Self::tags) are its one document.
    pub fn documents(&self) -> impl ExactSizeIterator<Item = Document<'a>> + Clone + use<'a> {
        self.documents.iter()
    }

    /// With a mapping and the [`explain`](crate::Options::explain) option, lines for people to read:
    /// which item was taken, where each value came from, and what was passed over.
    pub fn explanation(&self) -> Option<&'a str> {
        self.explanation
    }

    /// The warnings, in the order of their offsets.
    pub fn warnings(&self) -> &'a [Warning] {
        self.warnings
    }

    /// False for input that was passed over, because its content type or its first bytes say that
    /// it is not HTML.
    pub fn is_html(&self) -> bool {
        self.is_html
    }
}

impl fmt::Debug for Extraction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Extraction");
        fields
            .field("tags", &self.tags())
            .field("warnings", &self.warnings)
            .field("is_html", &self.is_html)
            .field("items", &self.items)
            .field("metadata", &self.metadata)
            .finish()
    }
}
