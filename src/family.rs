//! The syntaxes that describe items.

/// A syntax for structured data. It is the first part of a tag's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// `itemscope` and `itemprop` attributes; names start with `microdata.`.
    Microdata,
    /// `<script type="application/ld+json">` blocks; names start with `jsonld.`.
    JsonLd,
}

impl Family {
    /// `microdata` or `jsonld`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Microdata => "microdata",
            Self::JsonLd => "jsonld",
        }
    }
}
