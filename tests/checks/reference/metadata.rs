//! The page's own metadata over the full tree.

use super::super::model::Metadata;
use super::dom::{DOCUMENT, Node, Tree};
use super::names;

pub fn metadata(tree: &Tree) -> Metadata {
    let nodes = Vec::from_iter(tree.subtree(DOCUMENT).into_iter().map(|id| &tree.nodes[id]));
    let all = |names: &'static str| nodes.iter().copied().filter(move |node| node.is(names));
    let filled = |value: &str| Some(names::trimmed(value)).filter(|value| !value.is_empty());

    let title = all("title").min_by_key(|node| node.offset).and_then(|node| {
        let text: String = node.children.iter().map(|&id| &*tree.nodes[id].text).collect();
        filled(&names::collapsed(&text))
    });
    let lang = all("html").find_map(|it| filled(it.value("lang")).or(filled(it.value("xml:lang"))));
    let mut canonical = all("link").filter(|it| words(it, "rel").contains(&"canonical".into()));
    let canonical = canonical.find_map(|it| filled(it.value("href")));
    let singles = [("title", title), ("lang", lang), ("canonical", canonical)];

    let mut meta = Vec::new();
    for node in all("meta link") {
        let starts = |name: &str, starts: &[&str]| starts.iter().any(|it| name.starts_with(it));
        let (keys, value) = if node.is("meta") {
            let mut keys = words(node, "property");
            keys.extend(filled(&node.value("name").to_ascii_lowercase()));
            keys.retain(|name| !starts(name, &["microdata.", "jsonld."]));
            (keys, node.get("content").or(node.get("value")).map(names::trimmed))
        } else {
            let mut keys = words(node, "rel");
            keys.retain(|name| starts(name, &["dc.", "dcterms.", "schema."]));
            (keys, filled(node.value("href")))
        };
        let (Some(value), Some(offset)) = (value, node.offset) else { continue };
        let attributes = node.attributes.iter();
        let attributes =
            attributes.map(|it| (it.name.local.to_string(), names::line_feeds(&it.value)));
        for name in names::distinct(keys.into_iter()) {
            meta.push((name, value.clone(), offset, attributes.clone().collect()));
        }
    }
    Metadata {
        singles: singles.into_iter().filter_map(|(key, it)| Some((key.into(), it?))).collect(),
        meta,
        prefixes: all("html head").filter_map(|it| filled(it.value("prefix"))).collect(),
    }
}

fn words(node: &Node, attribute: &str) -> Vec<String> {
    node.value(attribute).split_ascii_whitespace().map(str::to_ascii_lowercase).collect()
}
