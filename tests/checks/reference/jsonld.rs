//! JSON-LD over serde_json's reading of each block.

use std::{collections::HashMap, fmt};

use html5ever::data::{C1_REPLACEMENTS, NAMED_ENTITIES};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Pairs;
use super::names::{self, SCHEMA_ORG};

/// JSON with its keys' order and repeats, and its numbers' spelling.
#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A string.
    Text(String),
    /// A number as it is spelled.
    Number(String),
    /// An array.
    Array(Vec<Json>),
    /// An object.
    Object(Vec<(String, Json)>),
}

impl Json {
    /// None unless the text is valid JSON, with no lone surrogate.
    pub fn parse(text: &str) -> Option<Self> {
        let text = serde_json::from_str::<&RawValue>(text).ok()?.get();
        Some(match text.as_bytes()[0] {
            b'n' => Self::Null,
            b't' | b'f' => Self::Bool(text == "true"),
            b'"' => Self::Text(serde_json::from_str(text).ok()?),
            b'[' => {
                let elements: Vec<&RawValue> = serde_json::from_str(text).ok()?;
                Self::Array(elements.iter().map(|it| Self::parse(it.get())).collect::<Option<_>>()?)
            }
            b'{' => {
                let members = serde_json::Deserializer::from_str(text).deserialize_map(Members);
                let parse =
                    |(key, value): (String, &RawValue)| Some((key, Self::parse(value.get())?));
                Self::Object(members.ok()?.into_iter().map(parse).collect::<Option<_>>()?)
            }
            _ => Self::Number(text.into()),
        })
    }

    /// A block as it is, or as the engine repairs it.
    pub fn read(block: &str) -> Option<Self> {
        Self::parse(block).or_else(|| Self::parse(&metasplice::internals::repair(block)?))
    }

    /// None unless it is an object.
    pub fn members(&self) -> &[(String, Json)] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    /// The value of the first member with this key.
    pub fn get(&self, key: &str) -> Option<&Json> {
        self.members().iter().find(|member| member.0 == key).map(|member| &member.1)
    }

    /// An array's elements, or else the value itself.
    pub(super) fn elements(&self) -> &[Json] {
        if let Self::Array(elements) = self { elements } else { std::slice::from_ref(self) }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::Number(text) = self { Some(text) } else { None }
    }

    fn id(&self) -> Option<&str> {
        self.get("@id")?.text()
    }

    fn has_properties(&self) -> bool {
        self.members().iter().any(|(key, _)| !key.starts_with('@'))
    }

    pub(super) fn is_empty(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Bool(value) => !value,
            Self::Text(text) | Self::Number(text) => text.is_empty(),
            Self::Array(elements) => elements.is_empty(),
            Self::Object(members) => members.is_empty(),
        }
    }
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

pub fn tags(blocks: &[Json]) -> Pairs {
    let mut walk = Walk::default();
    blocks.iter().for_each(|block| walk.define(block));
    blocks.iter().for_each(|block| walk.root(block, SCHEMA_ORG));
    walk.tags
}

#[derive(Default)]
struct Walk<'a> {
    defined: HashMap<&'a str, &'a Json>,
    enclosing: Vec<Option<&'a str>>,
    tags: Pairs,
}

impl<'a> Walk<'a> {
    fn define(&mut self, value: &'a Json) {
        if let Some(id) = value.id().filter(|_| value.has_properties()) {
            self.defined.entry(id).or_insert(value);
        }
        if let Json::Array(elements) = value {
            elements.iter().for_each(|element| self.define(element));
        }
        let members = value.members().iter().filter(|(key, _)| key != "@context");
        members.for_each(|(_, member)| self.define(member));
    }

    fn root(&mut self, value: &'a Json, inherited: &str) {
        if let Json::Array(elements) = value {
            return elements.iter().for_each(|element| self.root(element, inherited));
        }
        let vocabulary = value.get("@context").and_then(context).unwrap_or(inherited.into());
        let types = value.get("@type").filter(|it| !it.is_empty()).or(value.get("type"));
        let types = types.map_or(&[][..], Json::elements);
        for prefix in names::prefixes("jsonld", types.iter().filter_map(Json::text), &vocabulary) {
            self.properties(value, &prefix, false);
        }
        if let Some(graph) = value.get("@graph") {
            self.root(graph, &vocabulary);
        }
    }

    fn properties(&mut self, object: &'a Json, path: &str, is_borrowed: bool) {
        self.enclosing.push(object.id());
        for (key, value) in object.members() {
            let segment = names::segment(key);
            if !key.starts_with('@') && !segment.is_empty() {
                self.value(value, &format!("{path}.{segment}"), is_borrowed);
            }
        }
        self.enclosing.pop();
    }

    fn value(&mut self, value: &'a Json, path: &str, is_borrowed: bool) {
        match value {
            Json::Null => {}
            Json::Bool(value) => self.text(&value.to_string(), path),
            Json::Text(text) | Json::Number(text) => self.text(text, path),
            Json::Array(all) => all.iter().for_each(|it| self.value(it, path, is_borrowed)),
            Json::Object(members) => {
                let mut is_reference = !value.has_properties();
                for (key, content) in members {
                    if matches!(key.as_str(), "@value" | "@list" | "@set" | "@graph") {
                        is_reference = false;
                        self.value(content, path, is_borrowed);
                    }
                }
                match value.id() {
                    Some(id) if is_reference && !is_borrowed => self.reference(id, path),
                    _ => self.properties(value, path, is_borrowed),
                }
            }
        }
    }

    fn reference(&mut self, id: &'a str, path: &str) {
        match self.defined.get(id) {
            Some(target) if !self.enclosing.contains(&Some(id)) => {
                self.properties(target, path, true);
            }
            _ if id.starts_with("_:") => {}
            _ => self.text(id, path),
        }
    }

    fn text(&mut self, text: &str, path: &str) {
        names::push(&mut self.tags, path, &unescape(&unescape(&unescape(text))));
    }
}

fn context(value: &Json) -> Option<String> {
    match value {
        Json::Text(url) | Json::Number(url) => Some(names::vocabulary(url)),
        Json::Array(all) => all.iter().filter_map(context).min_by_key(|it| it != SCHEMA_ORG),
        _ => context(value.get("@vocab")?),
    }
}

/// Decodes the character references that end in `;`.
pub fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut decoded = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.find(';').and_then(|end| Some((character(&piece[..=end])?, end))) {
            Some((character, end)) => decoded.extend([&character, &piece[end + 1..]]),
            None => decoded.extend(["&", piece]),
        }
    }
    decoded
}

/// `reference` runs from after the `&` through the `;`.
fn character(reference: &str) -> Option<String> {
    let Some(number) = reference.strip_prefix('#') else {
        let &(first, second) = NAMED_ENTITIES.get(reference)?;
        return [first, second].into_iter().filter(|&it| it != 0).map(char::from_u32).collect();
    };
    let number = number.strip_suffix(';')?;
    let (digits, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |hex| (hex, 16));
    let code = u32::from_str_radix(digits, radix).ok();
    let code = code.filter(|_| digits.len() <= 8 && !digits.starts_with('+'))?;
    let replaced = code.checked_sub(0x80).and_then(|index| *C1_REPLACEMENTS.get(index as usize)?);
    Some(replaced.or(char::from_u32(code)).filter(|&c| c != '\0').unwrap_or('\u{FFFD}').into())
}
