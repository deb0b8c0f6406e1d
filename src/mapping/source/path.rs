//! Paths from an item, such as `offers.offers?.priceSpecification[priceType!=ListPrice].price`.

use crate::mapping::error::quoted;
use crate::mapping::schema::Type;

/// Far above any useful path. Following one takes a level of recursion for each step.
const MAX_STEPS: usize = 16;

#[derive(Debug)]
pub(in crate::mapping) struct Step {
    /// The first of these that the item has counts.
    pub names: Vec<Name>,
    pub filters: Vec<Filter>,
    /// Whether it is taken only as often as it takes to find the rest of the path.
    pub is_optional: bool,
}

#[derive(Debug)]
pub(in crate::mapping) enum Name {
    Property(String),
    Id,
    Type,
}

/// Lets through the values that are items with one of these, or all others.
#[derive(Debug)]
pub(in crate::mapping) enum Filter {
    /// With no terms, any value counts.
    Property {
        name: String,
        terms: Vec<String>,
        keeps: bool,
    },
    Type {
        types: Vec<Type>,
        keeps: bool,
    },
}

pub(super) fn parse(path: &str) -> Result<Vec<Step>, String> {
    let mut is_in_filter = false;
    let ends_step = |char| {
        is_in_filter = char == '[' || is_in_filter && char != ']';
        char == '.' && !is_in_filter
    };
    let steps: Vec<_> = path.split(ends_step).map(step).collect::<Result<_, _>>()?;
    match steps.last() {
        Some(last) if last.is_optional => {
            Err("ends in a step with ?, which would never be taken".into())
        }
        _ if steps.len() > MAX_STEPS => Err(format!("has more than {MAX_STEPS} steps")),
        _ => Ok(steps),
    }
}

fn step(text: &str) -> Result<Step, String> {
    let (text, is_optional) = text.strip_suffix('?').map_or((text, false), |text| (text, true));
    let (names, filters) = match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
        Some((names, tests)) => (names, tests.split("][").map(filter).collect::<Result<_, _>>()?),
        None => (text, Vec::new()),
    };
    let name = |name| match name {
        "@id" => Ok(Name::Id),
        "@type" => Ok(Name::Type),
        _ => property(name).map(Name::Property),
    };
    Ok(Step { names: names.split('|').map(name).collect::<Result<_, _>>()?, filters, is_optional })
}

fn property(name: &str) -> Result<String, String> {
    match name.chars().find(|&char| !char.is_alphanumeric() && !"_-:@".contains(char)) {
        Some(char) => {
            Err(format!("holds {char:?} in a property's name; a step is NAME|NAME[NAME=VALUE]?"))
        }
        None if name.is_empty() => Err("has a step with no name".into()),
        None => Ok(name.to_owned()),
    }
}

fn filter(test: &str) -> Result<Filter, String> {
    let Some((name, values)) = test.split_once('=') else {
        let (name, keeps) = test.strip_prefix('!').map_or((test, true), |name| (name, false));
        if name == "@type" {
            return Err("needs = or != after @type".into());
        }
        return Ok(Filter::Property { name: property(name)?, terms: Vec::new(), keeps });
    };
    let (name, keeps) = name.strip_suffix('!').map_or((name, true), |name| (name, false));
    let values = values.split('|').map(str::trim);
    Ok(match name.trim() {
        "@type" => Filter::Type { types: values.map(known_type).collect::<Result<_, _>>()?, keeps },
        name => Filter::Property {
            name: property(name)?,
            terms: values.map(Into::into).collect(),
            keeps,
        },
    })
}

pub(super) fn known_type(name: &str) -> Result<Type, String> {
    Type::new(name).ok_or_else(|| format!("names {}, which is no type of schema.org", quoted(name)))
}
