//! Renames and types a page's tags for a search index.

mod class;
mod date;
mod error;
#[cfg(feature = "toml")]
mod file;
mod number;
mod source;

use std::collections::HashSet;
use std::sync::Arc;

use crate::tags::{Tag, TagList, cut};
use crate::warning::{Warning, WarningKind};

pub use class::{Class, Take, ValueType};
pub use error::MappingError;
use source::Sources;

/// Metadata classes, which replace a page's tags with the fields of an index.
///
/// With [`Options::mapping`](crate::Options::mapping) set, an engine gives one tag for each value
/// of each class, in the order of the classes. A clone is cheap.
///
/// ```
/// use metasplice::{Class, Engine, Mapping, Options, ValueType};
///
/// let mut price = Class::new("price", ["jsonld.*.*.offers.price", "microdata.*.Offer.price"]);
/// price.value_type = ValueType::Number;
/// let mut options = Options::default();
/// options.mapping = Some(Mapping::new([price])?);
///
/// let page = "<p itemscope itemtype=Offer><b itemprop=price>1.299,50 €</b>";
/// let mut engine = Engine::new(options);
/// let tag = engine.extract(page.as_bytes())?.tags().next().unwrap();
/// assert_eq!((tag.name(), tag.value()), ("price", "1299.50"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mapping {
    classes: Arc<[Class]>,
    sources: Arc<Sources>,
}

impl Mapping {
    /// A mapping of these classes.
    ///
    /// # Errors
    ///
    /// If there is no class, two share a name, or one breaks a rule of [`Class`].
    pub fn new(classes: impl IntoIterator<Item = Class>) -> Result<Self, MappingError> {
        let classes: Arc<[Class]> = classes.into_iter().collect();
        if classes.is_empty() {
            return Err(MappingError::new("the mapping has no classes"));
        }
        let mut names = HashSet::new();
        for class in classes.iter() {
            class.check(&mut names)?;
        }
        let sources = Sources::new(classes.iter().flat_map(|class| &class.sources))?;
        Ok(Self { classes, sources: Arc::new(sources) })
    }

    /// The classes, in the order in which their tags are given.
    pub fn classes(&self) -> &[Class] {
        &self.classes
    }

    /// Appends the classes' tags to `to`. For one mapping, the time is linear in the size of `from`.
    /// Only text is cut to `max_chars`, since half a number or date would be a wrong one.
    pub(crate) fn apply(
        &self,
        from: &TagList,
        max_chars: Option<usize>,
        to: &mut TagList,
        warnings: &mut Vec<Warning>,
    ) {
        let matches = self.sources.matches(from.iter());
        let mut rest = matches.as_slice();
        for class in self.classes.iter() {
            let Some((own, others)) = rest.split_at_checked(class.sources.len()) else { return };
            fill(class, own, max_chars, to, warnings);
            rest = others;
        }
    }
}

/// Gives a class its values, from the tags that each of its sources matched.
fn fill(
    class: &Class,
    sources: &[Vec<Tag<'_>>],
    max_chars: Option<usize>,
    to: &mut TagList,
    warnings: &mut Vec<Warning>,
) {
    let mut spellings = HashSet::new();
    let mut values = HashSet::new();
    for tags in sources {
        let mut has_values = false;
        for tag in tags {
            let spelling =
                cut(tag.value(), max_chars.filter(|_| class.value_type == ValueType::Text));
            if spelling.is_empty() || !spellings.insert(spelling) {
                continue;
            }
            let converted = match class.value_type {
                ValueType::Text => {
                    to.push(&class.name, spelling, tag.offset);
                    has_values = true;
                    continue;
                }
                ValueType::Number => number::read(tag.value()),
                ValueType::Date => date::read(tag.value()),
            };
            match converted {
                Ok(value) => {
                    has_values = true;
                    if values.insert(number::without_trailing_zeros(&value).to_owned()) {
                        to.push(&class.name, &value, tag.offset);
                    }
                }
                Err(misfit) => warnings.push(misfit.warning(class, tag)),
            }
        }
        if has_values && class.take == Take::First {
            return;
        }
    }
}

/// Why a value is no number or date.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Misfit {
    Unreadable,
    Ambiguous,
}

impl Misfit {
    fn warning(self, class: &Class, tag: &Tag<'_>) -> Warning {
        let (name, value, kind) =
            (&class.name, error::quoted(tag.value()), class.value_type.name());
        let detail = match self {
            Self::Unreadable => format!("{name}: {value} is not a {kind}"),
            Self::Ambiguous => format!("{name}: {value} is ambiguous as a {kind}"),
        };
        Warning::new(WarningKind::TypeMismatch, tag.offset).with_detail(detail)
    }
}
