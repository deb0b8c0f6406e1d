//! Microdata's items over the full tree.

use std::collections::BTreeSet;
use std::iter::successors;

use metasplice::Family;

use super::super::model::{Item, Items, Value};
use super::dom::{DOCUMENT, Node, Tree};
use super::microdata::{Finder, HIDDEN, WORD_BREAKS};
use super::{Json, names};

pub fn items(tree: &Tree) -> Items {
    let (finder, mut elements) = (Finder::new(tree), tree.subtree(DOCUMENT));
    elements.retain(|&id| tree.nodes[id].has("itemscope"));
    let item = |&id: &usize| {
        let (node, mut properties) = (&tree.nodes[id], Vec::new());
        for member in finder.members(id) {
            for name in words(tree.nodes[member].value("itemprop")) {
                let nested = elements.iter().position(|&it| it == member).map(Value::Item);
                properties.push((name, nested.unwrap_or_else(|| value(tree, member, true))));
            }
        }
        let own = node.has("itemprop").then(|| value(tree, id, properties.is_empty()));
        Item {
            family: Family::Microdata,
            offset: node.offset,
            types: words(node.value("itemtype")),
            id: Some(names::trimmed(node.value("itemid"))).filter(|id| !id.is_empty()),
            value: own.filter(|own| *own != Value::Plain(Json::Text(String::new()))),
            properties,
        }
    };
    let all = Vec::from_iter(elements.iter().map(item));

    let held = BTreeSet::from_iter(all.iter().flat_map(nested));
    let mut top_level = Vec::from_iter((0..all.len()).filter(|index| !held.contains(index)));
    // What is left hangs on a cycle.
    loop {
        let reached = reached(&all, &top_level);
        let Some(lost) = (0..all.len()).find(|index| !reached.contains(index)) else { break };
        top_level.push(lost);
    }
    top_level.sort();
    Items { all, top_level, blocks: Vec::new() }
}

fn nested(item: &Item) -> impl Iterator<Item = usize> {
    item.properties.iter().filter_map(|it| if let Value::Item(it) = it.1 { Some(it) } else { None })
}

/// The items that these lead to, and they themselves.
pub fn reached(all: &[Item], roots: &[usize]) -> BTreeSet<usize> {
    let (mut reached, mut pending) = (BTreeSet::new(), roots.to_vec());
    while let Some(index) = pending.pop() {
        if reached.insert(index) {
            pending.extend(nested(&all[index]));
        }
    }
    reached
}

fn words(list: &str) -> Vec<String> {
    names::distinct(list.split_ascii_whitespace().map(String::from))
}

fn value(tree: &Tree, id: usize, has_text: bool) -> Value {
    let node = &tree.nodes[id];
    let filled = |name: &&str| !names::clean(node.value(name)).is_empty();
    let standard = [
        ("a area link", "href"),
        ("audio embed iframe img source track video", "src"),
        ("object", "data"),
    ];
    let standard = standard.iter().find(|it| node.is_named(it.0)).map(|it| it.1);
    let url = standard.into_iter().chain(["href", "src"]).find(filled);
    let labels = [
        Some("content"),
        Some("datetime"),
        node.is_named("data meter input").then_some("value"),
        url.and(Some("alt")),
    ];
    let label = match labels.into_iter().flatten().find(filled) {
        Some(name) => names::line_feeds(node.value(name)),
        None if has_text && !node.is_named("audio video object") => lines(tree, node),
        None => String::new(),
    };
    match url {
        Some(name) if url == standard || label.is_empty() => {
            Value::Link(names::trimmed(node.value(name)), label)
        }
        _ => Value::Plain(Json::Text(label)),
    }
}

fn lines(tree: &Tree, node: &Node) -> String {
    let text = shown(tree, node);
    let lines = text.split(['\n', '\r']).filter(|line| !names::clean(line).is_empty());
    Vec::from_iter(lines.map(names::collapsed)).join("\n")
}

fn shown(tree: &Tree, node: &Node) -> String {
    if node.is_named(HIDDEN) {
        return String::new();
    }
    if node.name.is_none() {
        let mut around = successors(node.parent, |&id| tree.nodes[id].parent);
        return match around.any(|id| tree.nodes[id].is_named("pre listing plaintext textarea xmp"))
        {
            true => node.text.clone(),
            false => node.text.replace(['\n', '\r'], " "),
        };
    }
    let gap = match node.is_named(WORD_BREAKS) {
        true if node.is_named("td th") => " ",
        true => "\n",
        false => "",
    };
    let inner: String = node.children.iter().map(|&id| shown(tree, &tree.nodes[id])).collect();
    format!("{gap}{inner}{gap}")
}
