//! The attributes of a complete tag.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state>

use super::name::ends_name;
use crate::vector::Stops;

pub(super) const ATTRIBUTE_NAME_ENDS: Stops<8> = Stops::at(*b"=/> \t\n\x0C\r");

/// Names and values as the page spells them, duplicates included: of those, the first counts.
#[derive(Clone)]
pub(crate) struct Attributes<'a> {
    rest: &'a [u8],
}

impl<'a> Attributes<'a> {
    /// `source` is what stands between a tag's name and its `>`.
    pub fn new(source: &'a [u8]) -> Self {
        Self { rest: source }
    }

    /// The value of the first attribute with this name, which is in lower case.
    pub fn get(mut self, name: &str) -> Option<&'a [u8]> {
        self.find(|(found, _)| found.eq_ignore_ascii_case(name.as_bytes())).map(|(_, value)| value)
    }

    /// The same for several names, in one pass.
    pub fn pick<const N: usize>(self, names: [&str; N]) -> [Option<&'a [u8]>; N] {
        let mut values = [None; N];
        for (found, value) in self {
            if let Some(at) =
                names.iter().position(|name| found.eq_ignore_ascii_case(name.as_bytes()))
            {
                values[at].get_or_insert(value);
            }
        }
        values
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = (&'a [u8], &'a [u8]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = &self.rest[self.rest.iter().position(|&byte| !ends_name(byte))?..];
        // A name may start with `=`.
        let (name, rest) = rest.split_at(1 + ATTRIBUTE_NAME_ENDS.find(&rest[1..]));
        let Some(rest) = rest.trim_ascii_start().strip_prefix(b"=") else {
            self.rest = rest;
            return Some((name, b""));
        };
        let (rest, len) = match rest.trim_ascii_start() {
            [quote @ (b'"' | b'\''), rest @ ..] => (rest, Some(Stops::at([*quote]).find(rest))),
            rest => (rest, rest.iter().position(u8::is_ascii_whitespace)),
        };
        let (value, rest) = rest.split_at(len.unwrap_or(rest.len()));
        self.rest = rest.get(1..).unwrap_or_default();
        Some((name, value))
    }
}
