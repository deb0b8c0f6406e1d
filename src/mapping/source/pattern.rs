//! Tag names with wildcards.

use crate::mapping::error::{MappingError, quoted};

/// One source, split at its dots.
#[derive(Debug)]
pub(in crate::mapping) struct Pattern(Vec<String>);

impl Pattern {
    /// Refuses a source that no tag could match: it is a typing mistake.
    pub fn new(source: &str) -> Result<Self, MappingError> {
        let in_names = |c: char| c.is_ascii_alphanumeric() || "_:-.*".contains(c) || c >= '\u{A1}';
        let parts: Vec<String> = source.split('.').map(str::to_owned).collect();
        let is_family =
            |part: &String| ["jsonld", "microdata"].iter().any(|f| part_matches(part, f));
        let fault = if let Some(c) = source.chars().find(|&c| !in_names(c)) {
            format!("holds {c:?}, which no tag name does; the wildcards are * and **")
        } else if parts.iter().any(|part| part.contains("**") && part != "**") {
            "has ** within a part; it must stand alone between dots".to_owned()
        } else if !parts.first().is_some_and(is_family) {
            "must start with jsonld, microdata or a wildcard, unless the mapping names its types"
                .to_owned()
        } else if parts.len() < 3 && !source.contains("**") {
            "is too short for FAMILY.VOCABULARY.TYPE.PATH; * stands for one part, ** for several"
                .to_owned()
        } else {
            return Ok(Self(parts));
        };
        Err(MappingError::new(format!("source {} {fault}", quoted(source))))
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

/// Each run between stars is taken where it first fits, which leaves the most room for the rest.
pub(super) fn part_matches(pattern: &str, part: &str) -> bool {
    let Some((first, runs)) = pattern.split_once('*') else { return pattern == part };
    let Some(rest) = part.strip_prefix(first) else { return false };
    let (middle, last) = runs.rsplit_once('*').unwrap_or(("", runs));
    let find = |rest, run| str::split_once(rest, run).map(|(_, after)| after);
    rest.strip_suffix(last)
        .is_some_and(|rest| middle.is_empty() || middle.split('*').try_fold(rest, find).is_some())
}
