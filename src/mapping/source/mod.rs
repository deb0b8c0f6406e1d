//! Where a class's values come from.

mod matcher;
mod path;
mod pattern;

pub(super) use matcher::{Matcher, Patterns};
pub(super) use path::{Filter, Name, Step};
pub(super) use pattern::Pattern;

use super::error::{MappingError, quoted};
use super::schema::Type;

#[derive(Debug)]
pub(super) enum Source {
    /// Tags, by the number of their pattern.
    Tags(usize),
    /// A path from the item.
    Path(Vec<Step>),
    /// The same from each item of a type that stands beside it.
    Other(Type, Vec<Step>),
    /// The name of a microdata property that stands in no item.
    Stray(String),
    /// The name of a `<meta>`, in lower case.
    Meta(String),
    Page(PagePart),
    /// The first of the mapping's types.
    Type,
    Sum(Vec<Source>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PagePart {
    Title,
    Lang,
    Canonical,
    Url,
}

impl Source {
    /// Only a mapping `of_items` has other sources than tags.
    pub fn new(text: &str, of_items: bool, patterns: &mut Patterns) -> Result<Self, MappingError> {
        let names_tags = ["jsonld.", "microdata.", "*"].iter().any(|start| text.starts_with(start));
        if names_tags || !of_items {
            return Ok(Self::Tags(patterns.add(&Pattern::new(text)?)));
        }
        let source = match text.contains(" + ") {
            true => text.split(" + ").map(Self::of_items).collect::<Result<_, _>>().map(Self::Sum),
            false => Self::of_items(text),
        };
        source.map_err(|fault| MappingError::new(format!("source {} {fault}", quoted(text))))
    }

    fn of_items(text: &str) -> Result<Self, String> {
        Ok(match text.trim().split_once(':') {
            Some(("meta", "")) => return Err("names no meta tag".into()),
            Some(("meta", name)) => Self::Meta(name.to_ascii_lowercase()),
            Some(("itemprop", name)) if name.is_empty() || name.contains(['.', '|', '[']) => {
                return Err("needs the name of one property after itemprop:".into());
            }
            Some(("itemprop", name)) => Self::Stray(name.to_owned()),
            Some(("page", "title")) => Self::Page(PagePart::Title),
            Some(("page", "lang")) => Self::Page(PagePart::Lang),
            Some(("page", "canonical")) => Self::Page(PagePart::Canonical),
            Some(("page", "url")) => Self::Page(PagePart::Url),
            Some(("page", "type")) => Self::Type,
            Some(("page", _)) => {
                return Err(
                    "is not page:title, page:lang, page:canonical, page:url or page:type".into()
                );
            }
            Some(("other", rest)) => {
                let (name, steps) = match rest.split_once('.') {
                    Some((name, path)) => (name, path::parse(path)?),
                    None => (rest, Vec::new()),
                };
                Self::Other(path::known_type(name)?, steps)
            }
            Some(("og" | "twitter" | "article" | "product", _)) => {
                return Err("looks like a meta tag's name; write meta: before it".into());
            }
            _ => Self::Path(path::parse(text.trim())?),
        })
    }

    pub fn is_stray(&self) -> bool {
        match self {
            Self::Sum(terms) => terms.iter().any(Self::is_stray),
            _ => matches!(self, Self::Stray(_)),
        }
    }

    /// Whether it speaks of the whole page, and so not of one item in a listing.
    pub fn is_of_page(&self) -> bool {
        match self {
            Self::Path(_) | Self::Type => false,
            Self::Sum(terms) => terms.iter().any(Self::is_of_page),
            _ => true,
        }
    }
}
