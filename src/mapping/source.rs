//! Matches tag names against the classes' sources.

use std::collections::HashMap;

use super::error::{MappingError, quoted};
use crate::tags::{Tag, Tags};

/// The sources of all classes, numbered in order.
#[derive(Debug, Default)]
pub(super) struct Sources {
    patterns: Vec<Pattern>,
    /// The last part rules out nearly every source, so a name is tried against few.
    by_last_part: HashMap<String, Vec<usize>>,
    ending_in_wildcard: Vec<usize>,
}

impl Sources {
    pub fn new<'a>(sources: impl Iterator<Item = &'a String>) -> Result<Self, MappingError> {
        let mut all = Self::default();
        for (index, source) in sources.enumerate() {
            all.patterns.push(Pattern::new(source)?);
            match last_part(source) {
                last if last.contains('*') => all.ending_in_wildcard.push(index),
                last => all.by_last_part.entry(last.to_owned()).or_default().push(index),
            }
        }
        Ok(all)
    }

    /// For each source, the tags that it matches, in their order.
    pub fn matches<'t>(&self, tags: Tags<'t>) -> Vec<Vec<Tag<'t>>> {
        let mut matches = vec![Vec::new(); self.patterns.len()];
        let (mut name, mut parts, mut matching) = ("", Vec::new(), Vec::new());
        for tag in tags {
            // An array repeats one name many times in a row.
            if tag.name() != name {
                name = tag.name();
                let by_last_part = self.by_last_part.get(last_part(name)).into_iter().flatten();
                matching.clear();
                matching.extend(by_last_part.chain(&self.ending_in_wildcard).copied());
                if !matching.is_empty() {
                    parts.clear();
                    parts.extend(name.split('.'));
                    matching.retain(|&index| self.patterns[index].matches(&parts));
                }
            }
            for &index in &matching {
                matches[index].push(tag);
            }
        }
        matches
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, last)| last)
}

/// One source, split at its dots.
#[derive(Debug)]
pub(super) struct Pattern(Vec<String>);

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
            "must start with jsonld, microdata or a wildcard".to_owned()
        } else if parts.len() < 3 && !source.contains("**") {
            "is too short for FAMILY.VOCABULARY.TYPE.PATH; * stands for one part, ** for several"
                .to_owned()
        } else {
            return Ok(Self(parts));
        };
        Err(MappingError::new(format!("source {} {fault}", quoted(source))))
    }

    fn matches(&self, parts: &[&str]) -> bool {
        wildcard_match(&self.0, parts, |own| own == "**", |own, part| part_matches(own, part))
    }
}

fn part_matches(pattern: &str, part: &str) -> bool {
    pattern == "*"
        || wildcard_match(pattern.as_bytes(), part.as_bytes(), |&b| b == b'*', |a, b| a == b)
}

/// Takes at most `pattern.len() * items.len()` steps: only the latest star is ever tried again,
/// since it can take whatever an earlier one could.
fn wildcard_match<P, T>(
    mut pattern: &[P],
    mut items: &[T],
    is_star: impl Fn(&P) -> bool,
    equal: impl Fn(&P, &T) -> bool,
) -> bool {
    let mut retry = None;
    loop {
        match (pattern, items) {
            ([], []) => return true,
            ([star, after @ ..], _) if is_star(star) => {
                pattern = after;
                retry = Some((after, items));
            }
            ([own, after @ ..], [item, rest @ ..]) if equal(own, item) => {
                (pattern, items) = (after, rest);
            }
            _ => {
                let Some((after, [_, rest @ ..])) = retry else { return false };
                (pattern, items) = (after, rest);
                retry = Some((after, rest));
            }
        }
    }
}
