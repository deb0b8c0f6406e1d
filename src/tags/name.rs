//! The parts of a name: `FAMILY.VOCABULARY.TYPE.PATH`.

use std::ops::Range;

use crate::html::starts_ignoring_case;

pub(crate) const SCHEMA_ORG: &str = "schema-org";

/// U+001C to U+001F are separators, which many languages trim as white space.
fn trim(text: &str) -> &str {
    text.trim_matches(|char: char| char.is_whitespace() || ('\x1C'..='\x1F').contains(&char))
}

fn strip_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    starts_ignoring_case(text.as_bytes(), prefix.as_bytes()).then(|| &text[prefix.len()..])
}

static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
        byte += 1;
    }
    table
};

/// Appends a type or property as one part of a name. It may be empty.
#[inline]
pub(crate) fn push_segment(name: &str, out: &mut String) {
    if name.bytes().all(|byte| IS_PLAIN[usize::from(byte)]) {
        return out.push_str(name);
    }
    let name = trim(name);
    let prefixes = [
        "schema:",
        "http://schema.org/",
        "https://schema.org/",
        "http://www.schema.org/",
        "https://www.schema.org/",
    ];
    let name = prefixes.iter().find_map(|prefix| strip_ignoring_case(name, prefix)).unwrap_or(name);
    out.extend(name.chars().map(|char| {
        if char >= '\u{A1}' || char == ':' || IS_PLAIN[char as usize] { char } else { '-' }
    }));
}

/// Appends the vocabulary that a context, or the start of a type's URL, stands for.
pub(crate) fn push_vocabulary(url: &str, out: &mut String) {
    let url = trim(url);
    let scheme = url.bytes().take_while(u8::is_ascii_alphabetic).count();
    let url = url
        .strip_prefix("//")
        .or(url[scheme..].strip_prefix("://").filter(|_| scheme > 0))
        .unwrap_or(url);
    let url = strip_ignoring_case(url, "www.").unwrap_or(url);
    let names_schema_org = |at: usize| {
        strip_ignoring_case(&url[at..], "schema.org")
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '#']))
    };
    let start = out.len();
    if !names_schema_org(0)
        && !url.match_indices(['/', '.']).any(|(at, _)| names_schema_org(at + 1))
    {
        for word in
            url.split(|char: char| !char.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
        {
            out.push_str(if out.len() > start { "-" } else { "" });
            out.extend(word.chars().map(|char| char.to_ascii_lowercase()));
        }
    }
    if out.len() == start {
        out.push_str(SCHEMA_ORG);
    }
}

/// Lists of distinct names in one buffer: an item's types, or an element's property names.
#[derive(Default)]
pub(crate) struct Names {
    text: String,
    ranges: Vec<Range<usize>>,
}

impl Names {
    pub fn clear(&mut self) {
        self.text.clear();
        self.ranges.clear();
    }

    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    pub fn get(&self, index: usize) -> &str {
        &self.text[self.ranges[index].clone()]
    }

    pub fn push_property(&mut self, name: &str) {
        let start = self.text.len();
        push_segment(name, &mut self.text);
        if self.text.len() > start {
            self.ranges.push(start..self.text.len());
        }
    }

    /// Adds `FAMILY.VOCABULARY.TYPE`. `vocabulary` is for a type that is no URL.
    pub fn push_type(&mut self, family: &str, vocabulary: &str, name: &str) {
        let name = trim(name).trim_end_matches('/');
        let (url, name) = name.split_at(name.rfind(['/', '#']).map_or(0, |at| at + 1));
        let start = self.text.len();
        self.text.push_str(family);
        self.text.push('.');
        match url {
            "" => self.text.push_str(vocabulary),
            _ => push_vocabulary(url, &mut self.text),
        }
        self.text.push('.');
        let type_start = self.text.len();
        push_segment(name, &mut self.text);
        // After `//` stands a host, not a type.
        if self.text.len() > type_start && !url.ends_with("//") {
            self.ranges.push(start..self.text.len());
        } else {
            self.text.truncate(start);
        }
    }

    /// Ends the list that began at this index: keeps the first of equal names. O(n log n).
    pub fn close_list(&mut self, first: usize) -> Range<usize> {
        let (text, list) = (&self.text, &mut self.ranges[first..]);
        if list.len() > 1 {
            let name = |range: &Range<usize>| &text[range.clone()];
            list.sort_unstable_by_key(|range| (name(range), range.start));
            let mut kept = 1;
            for index in 1..list.len() {
                if name(&list[index]) != name(&list[kept - 1]) {
                    list.swap(kept, index);
                    kept += 1;
                }
            }
            list[..kept].sort_unstable_by_key(|range| range.start);
            self.ranges.truncate(first + kept);
        }
        first..self.ranges.len()
    }
}
