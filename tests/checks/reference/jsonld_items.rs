//! JSON-LD's items: every object by recursion, and then one item of those with one id.

use std::collections::HashMap;

use metasplice::Family;

use super::super::model::{Item, Items, Value};
use super::jsonld::{Json, unescape};
use super::microdata_items::reached;
use super::names;

const WRAPPERS: [&str; 4] = ["@value", "@list", "@set", "@graph"];

/// What each term stands for.
type Terms<'a> = HashMap<&'a str, Option<&'a str>>;

/// Adds the items and the blocks of these scripts, which come with their offsets.
pub fn add(items: &mut Items, scripts: impl Iterator<Item = (String, u64)>) {
    let mut reader = Reader::default();
    for (text, offset) in scripts.filter(|it| !it.0.trim_ascii().is_empty()) {
        let Some(block) = Json::read(&text) else { continue };
        reader.offset = offset;
        reader.roots(&block, &Terms::new());
        let repaired = Json::parse(&text).is_none().then(|| {
            let text = metasplice::internals::repair(&text).expect("it was read");
            let is_one = matches!(&block, Json::Array(values) if values.len() == 1);
            if is_one { text[1..text.len() - 1].into() } else { text }
        });
        items.blocks.push((repaired.clone().unwrap_or(text), offset, repaired.is_some()));
    }

    let (merged, first_of) = merge(&reader.nodes, &reader.wrappers);
    reader.roots.sort();
    let mut roots = Vec::new();
    for root in reader.roots.iter().map(|&node| first_of[node]) {
        roots.extend((!roots.contains(&root)).then_some(root));
    }
    let (kept, before) = (Vec::from_iter(reached(&merged, &roots)), items.all.len());
    let number = |node: &usize| before + kept.binary_search(node).expect("it was reached");
    items.top_level.extend(roots.iter().map(number));
    for mut item in kept.iter().map(|&node| merged[node].clone()) {
        for (_, value) in &mut item.properties {
            if let Value::Item(node) = value {
                *node = number(node);
            }
        }
        items.all.push(item);
    }
}

/// Moves what each node says to the first with its id. Gives that node for each, too.
fn merge(nodes: &[Item], wrappers: &[usize]) -> (Vec<Item>, Vec<usize>) {
    let first = |index: usize| {
        let has_id = |&it: &usize| nodes[it].id.is_some() && nodes[it].id == nodes[index].id;
        (0..index).filter(has_id).find(|it| !wrappers.contains(it)).unwrap_or(index)
    };
    let (first_of, mut merged) = (Vec::from_iter((0..nodes.len()).map(first)), nodes.to_vec());
    for (index, node) in nodes.iter().enumerate().filter(|it| first_of[it.0] != it.0) {
        let item = &mut merged[first_of[index]];
        item.types = names::distinct(item.types.iter().chain(&node.types).cloned());
        let earlier = item.properties.clone();
        let is_new = |new: &&_| !earlier.iter().any(|old| say_the_same(nodes, old, new));
        item.properties.extend(node.properties.iter().filter(is_new).cloned());
    }
    for (_, value) in merged.iter_mut().flat_map(|item| &mut item.properties) {
        if let Value::Item(node) = value {
            *node = first_of[*node];
        }
    }
    (merged, first_of)
}

fn say_the_same(nodes: &[Item], one: &(String, Value), other: &(String, Value)) -> bool {
    let (&Value::Item(a), &Value::Item(b), true) = (&one.1, &other.1, one.0 == other.0) else {
        return one == other;
    };
    let (a, b) = (&nodes[a], &nodes[b]);
    if a.id.is_some() || b.id.is_some() {
        return a.id == b.id;
    }
    (&a.types, a.properties.len()) == (&b.types, b.properties.len())
        && a.properties.iter().zip(&b.properties).all(|(a, b)| say_the_same(nodes, a, b))
}

#[derive(Default)]
struct Reader {
    offset: u64,
    nodes: Vec<Item>,
    roots: Vec<usize>,
    /// Top-level nodes that are no items.
    wrappers: Vec<usize>,
}

impl Reader {
    fn roots<'a>(&mut self, json: &'a Json, terms: &Terms<'a>) {
        match json {
            Json::Array(all) => all.iter().for_each(|it| self.roots(it, terms)),
            Json::Object(members) => {
                let terms = with_context(json, terms);
                let index = self.node(json, &terms, true);
                let node = &self.nodes[index];
                let wraps = members.iter().any(|it| WRAPPERS.contains(&meaning(json, it, &terms)));
                let is_item = !node.types.is_empty()
                    || !node.properties.is_empty()
                    || (node.id.is_some() && !wraps);
                if is_item { &mut self.roots } else { &mut self.wrappers }.push(index);
            }
            _ => {}
        }
    }

    fn values<'a>(&mut self, json: &'a Json, terms: &Terms<'a>) -> Vec<Value> {
        match json {
            Json::Null => Vec::new(),
            Json::Text(text) => vec![Value::Plain(Json::Text(decoded(text)))],
            Json::Bool(_) | Json::Number(_) => vec![Value::Plain(json.clone())],
            Json::Array(all) => all.iter().flat_map(|it| self.values(it, terms)).collect(),
            Json::Object(members) => {
                let terms = with_context(json, terms);
                let (content, rest): (Vec<_>, Vec<_>) =
                    members.iter().partition(|it| WRAPPERS.contains(&meaning(json, it, &terms)));
                let mut values = Vec::new();
                if content.is_empty()
                    || rest.iter().any(|it| is_property(meaning(json, it, &terms)))
                {
                    values.push(Value::Item(self.node(json, &terms, false)));
                }
                values.extend(content.iter().flat_map(|it| self.values(&it.1, &terms)));
                values
            }
        }
    }

    fn node<'a>(&mut self, object: &'a Json, terms: &Terms<'a>, is_root: bool) -> usize {
        let mut item = Item {
            family: Family::JsonLd,
            offset: Some(self.offset),
            types: Vec::new(),
            id: None,
            value: None,
            properties: Vec::new(),
        };
        let index = self.nodes.len();
        self.nodes.push(item.clone());
        let iri = |json: &Json| {
            let (start, rest) = expand(decoded(json.text()?).trim_ascii(), terms);
            Some(start + &rest).filter(|iri| !iri.is_empty())
        };
        for member @ (key, value) in object.members() {
            match meaning(object, member, terms) {
                "@id" => item.id = item.id.or_else(|| iri(value)),
                "@type" => item.types.extend(value.elements().iter().filter_map(iri)),
                "@included" => self.roots(value, terms),
                keyword if is_root && WRAPPERS.contains(&keyword) => self.roots(value, terms),
                other if is_property(other) => {
                    let name = match expand(key, terms) {
                        (start, rest) if names::vocabulary(&start) == names::SCHEMA_ORG => {
                            names::without_schema_org(&rest).into()
                        }
                        (start, rest) => start + &rest,
                    };
                    let values = self.values(value, terms);
                    item.properties.extend(values.into_iter().map(|it| (name.clone(), it)));
                }
                _ => {}
            }
        }
        item.types = names::distinct(item.types.into_iter());
        self.nodes[index] = item;
        index
    }
}

fn is_property(meaning: &str) -> bool {
    !meaning.starts_with('@') || meaning == "@reverse" || meaning == "@nest"
}

/// The keyword that a member's key stands for, if any.
fn meaning<'a>(object: &Json, (key, value): &'a (String, Json), terms: &Terms<'a>) -> &'a str {
    let is_text = |json: &Json| matches!(json, Json::Text(_));
    match (terms.get(key.as_str()).copied().flatten(), key.as_str()) {
        (Some(defined), _) => defined,
        (_, "id") if is_text(value) && object.get("@id").is_none() => "@id",
        (_, "type")
            if value.elements().iter().any(is_text)
                && object.get("@type").is_none_or(Json::is_empty) =>
        {
            "@type"
        }
        (_, key) => key,
    }
}

fn with_context<'a>(object: &'a Json, outer: &Terms<'a>) -> Terms<'a> {
    let mut terms = outer.clone();
    for context in object.get("@context").map_or(&[][..], Json::elements) {
        if *context == Json::Null {
            terms.clear();
        }
        for (term, definition) in context.members().iter().filter(|it| !it.0.starts_with('@')) {
            let is_object = matches!(definition, Json::Object(_));
            let target = if is_object { definition.get("@id") } else { Some(definition) };
            terms.extend(target.map(|target| (term.as_str(), target.text())));
        }
    }
    terms
}

/// What a name's prefix stands for, if anything, and the rest.
fn expand(name: &str, terms: &Terms<'_>) -> (String, String) {
    let halves = name.split_once(':').filter(|it| it.0 != "_" && !it.1.starts_with("//"));
    let halves = halves.and_then(|(prefix, rest)| Some(((*terms.get(prefix)?)?, rest)));
    let (start, rest) = halves.filter(|it| !it.0.starts_with('@')).unwrap_or(("", name));
    (start.into(), rest.into())
}

fn decoded(text: &str) -> String {
    unescape(&unescape(&unescape(text)))
}
