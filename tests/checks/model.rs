//! Items and metadata as plain data, which the engine and the reference both fill in.

use std::collections::HashMap;

use metasplice::Family;

use super::reference::{Json, Pairs};

/// A page's items.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Items {
    /// Each item once.
    pub all: Vec<Item>,
    /// Indexes into `all`.
    pub top_level: Vec<usize>,
    /// Each block's text, its offset, and whether it was repaired.
    pub blocks: Vec<(String, u64, bool)>,
}

/// One item.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Its syntax.
    pub family: Family,
    /// None where the reference cannot tell: for a formatting element that was reopened.
    pub offset: Option<u64>,
    /// Each once.
    pub types: Vec<String>,
    /// Never empty.
    pub id: Option<String>,
    /// What its element says itself.
    pub value: Option<Value>,
    /// In order.
    pub properties: Vec<(String, Value)>,
}

/// What a property holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A string, a number or a boolean.
    Plain(Json),
    /// A URL and its label.
    Link(String, String),
    /// An index into [`Items::all`].
    Item(usize),
}

/// A page's own metadata.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata {
    /// Those of `title`, `lang` and `canonical` that the page has.
    pub singles: Pairs,
    /// Each name and value, with the offset and the attributes of its tag.
    pub meta: Vec<(String, String, u64, Pairs)>,
    /// The `prefix` attributes that are not blank.
    pub prefixes: Vec<String>,
}

impl From<metasplice::Items<'_>> for Items {
    fn from(items: metasplice::Items<'_>) -> Self {
        let indexes: HashMap<_, _> = items.all().zip(0..).collect();
        assert_eq!(indexes.len(), items.all().count(), "an item is listed twice");
        let value = |value| match value {
            metasplice::Value::Text(text) => Value::Plain(Json::Text(text.into())),
            metasplice::Value::Number(digits) => Value::Plain(Json::Number(digits.into())),
            metasplice::Value::Boolean(is_true) => Value::Plain(Json::Bool(is_true)),
            metasplice::Value::Link { url, label, .. } => Value::Link(url.into(), label.into()),
            other => Value::Item(indexes[&other.as_item().expect("no other kind of value")]),
        };
        let all = items.all().map(|item| Item {
            family: item.family(),
            offset: Some(item.offset()),
            types: item.types().map(String::from).collect(),
            id: item.id().map(String::from),
            value: item.value().map(value),
            properties: item.properties().map(|it| (it.name().into(), value(it.value()))).collect(),
        });
        let blocks = items.blocks().map(|it| (it.text().into(), it.offset(), it.is_repaired()));
        let top_level = items.top_level().map(|item| indexes[&item]).collect();
        Self { all: all.collect(), top_level, blocks: blocks.collect() }
    }
}

impl From<metasplice::Metadata<'_>> for Metadata {
    fn from(found: metasplice::Metadata<'_>) -> Self {
        let pair = |(name, value): (&str, &str)| (name.into(), value.into());
        let singles =
            [("title", found.title()), ("lang", found.lang()), ("canonical", found.canonical())];
        let singles = singles.into_iter().filter_map(|(key, value)| Some(pair((key, value?))));
        let meta = found.meta().map(|it| {
            (it.name().into(), it.value().into(), it.offset(), it.attributes().map(pair).collect())
        });
        let prefixes = found.prefixes().filter(|it| !it.is_empty()).map(String::from);
        Self { singles: singles.collect(), meta: meta.collect(), prefixes: prefixes.collect() }
    }
}

impl Items {
    /// Asserts that the text is valid JSON, says nothing untrue, and has every item in full.
    pub fn assert_written_as(&self, text: &str) {
        let Some(Json::Array(written)) = Json::parse(text) else { panic!("{text} is no array") };
        assert!(written.len() >= self.top_level.len(), "top-level items are missing in {text}");
        let mut reader =
            Reader { items: self, is_whole: vec![false; self.all.len()], referred: Vec::new() };
        for (place, object) in written.iter().enumerate() {
            // After the top level come the items that stood too deep.
            let deferred = || reader.referred.iter().find(|&&index| !reader.is_whole[index]);
            let index = *self.top_level.get(place).or_else(deferred).expect("no further item");
            assert!(object.get("properties").is_some(), "a reference at the top of {text}");
            reader.read(object, index);
        }
        assert_eq!(reader.is_whole.iter().position(|is| !is), None, "an item is not in {text}");
    }
}

struct Reader<'a> {
    items: &'a Items,
    is_whole: Vec<bool>,
    referred: Vec<usize>,
}

impl Reader<'_> {
    fn read(&mut self, object: &Json, index: usize) {
        let (item, properties) = (&self.items.all[index], object.get("properties"));
        let is_whole = properties.is_some();
        let types = Vec::from_iter(item.types.iter().map(|it| text(it)));
        let groups = grouped(item.properties.iter().map(|(name, value)| (name, value)));
        let labels = groups.iter().filter(|it| it.1.iter().any(|it| it.label().is_some()));
        let labels = Vec::from_iter(labels.map(|(name, values)| {
            let labels = values.iter().map(|it| it.label().unwrap_or(Json::Null));
            (name.clone(), Json::Array(labels.collect()))
        }));
        let expected = [
            ("family", true, Some(text(item.family.name()))),
            ("offset", true, item.offset.map(|it| Json::Number(it.to_string()))),
            ("type", is_whole && !types.is_empty(), Some(Json::Array(types))),
            ("id", is_whole || item.family == Family::JsonLd, item.id.as_deref().map(text)),
            ("value", is_whole, item.value.as_ref().and_then(Value::plain)),
            ("label", is_whole, item.value.as_ref().and_then(Value::label)),
            ("labels", is_whole && !labels.is_empty(), Some(Json::Object(labels))),
        ];
        let expected = expected.into_iter().filter(|it| it.1);
        let expected = expected.filter_map(|(key, _, value)| Some((key.to_owned(), value?)));
        let found = object.members().iter().filter(|it| it.0 != "properties").cloned();
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));

        let Some(properties) = properties else { return self.referred.push(index) };
        self.is_whole[index] = true;
        assert!(properties.members().iter().map(|it| &it.0).eq(groups.iter().map(|it| &it.0)));
        for ((_, written), (name, values)) in properties.members().iter().zip(groups) {
            let Json::Array(written) = written else { panic!("{name} has no array") };
            assert_eq!(written.len(), values.len(), "values of {name}");
            for (written, value) in written.iter().zip(values) {
                match value {
                    Value::Item(index) => self.read(written, *index),
                    _ => assert_eq!(Some(written), value.plain().as_ref(), "a value of {name}"),
                }
            }
        }
    }
}

impl Value {
    fn plain(&self) -> Option<Json> {
        match self {
            Self::Plain(json) => Some(json.clone()),
            Self::Link(url, _) => Some(text(url)),
            Self::Item(_) => None,
        }
    }

    fn label(&self) -> Option<Json> {
        match self {
            Self::Link(_, label) if !label.is_empty() => Some(text(label)),
            _ => None,
        }
    }
}

impl Metadata {
    /// Asserts that the text is valid JSON and says the same.
    pub fn assert_written_as(&self, written: &str) {
        let groups = grouped(self.meta.iter().map(|(name, value, ..)| (name, text(value))));
        let meta = groups.into_iter().map(|(name, values)| (name, Json::Array(values)));
        let singles = self.singles.iter().map(|(key, value)| (key.clone(), text(value)));
        let members = singles.chain([("meta".into(), Json::Object(meta.collect()))]);
        assert_eq!(Json::parse(written), Some(Json::Object(members.collect())));
    }
}

fn text(text: &str) -> Json {
    Json::Text(text.into())
}

/// By name, in the order in which the names first appear.
fn grouped<'a, T>(pairs: impl Iterator<Item = (&'a String, T)>) -> Vec<(String, Vec<T>)> {
    let mut groups: Vec<(String, Vec<T>)> = Vec::new();
    for (name, value) in pairs {
        match groups.iter_mut().find(|group| group.0 == *name) {
            Some(group) => group.1.push(value),
            None => groups.push((name.clone(), vec![value])),
        }
    }
    groups
}
