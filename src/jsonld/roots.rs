//! A block's roots, with their vocabularies and types.

use std::ops::Range;

use simd_json::Node;

use super::tape::{Keywords, Nodes};
use crate::limits::Limit;
use crate::tags::{Names, SCHEMA_ORG, Writer, push_vocabulary};

/// Finds the roots of a block in document order.
#[derive(Default)]
pub(super) struct Roots {
    /// Runs of values still to look at, each with its vocabulary as a range of `vocabularies`.
    pending: Vec<(Range<usize>, Range<usize>)>,
    vocabularies: String,
    contexts: Vec<Range<usize>>,
    /// `jsonld.VOCABULARY.TYPE` for each type of the root that was found last.
    pub types: Names,
}

impl Roots {
    pub fn begin(&mut self, block: Range<usize>) {
        SCHEMA_ORG.clone_into(&mut self.vocabularies);
        self.pending.clear();
        self.pending.push((block, 0..SCHEMA_ORG.len()));
    }

    pub fn next(
        &mut self,
        nodes: Nodes<'_>,
        out: &mut Writer<'_>,
    ) -> Result<Option<(usize, Keywords)>, Limit> {
        while let Some((rest, inherited)) = self.pending.last_mut() {
            let inherited = inherited.clone();
            match nodes.next_element(rest).map(|value| (value, nodes.0[value])) {
                None => drop(self.pending.pop()),
                Some((array, Node::Array { .. })) => {
                    self.pending.push((nodes.inside(array), inherited))
                }
                Some((root, Node::Object { .. })) => {
                    let keywords = nodes.keywords(root);
                    let vocabulary = keywords
                        .context
                        .and_then(|context| self.read_context(nodes, context))
                        .unwrap_or(inherited);
                    self.read_types(nodes, &keywords, vocabulary.clone(), out)?;
                    self.pending.extend(keywords.graph.map(|graph| (graph..graph + 1, vocabulary)));
                    return Ok(Some((root, keywords)));
                }
                Some(_) => {}
            }
        }
        Ok(None)
    }

    /// Of the vocabularies that a context names: schema.org if it is there, else the first.
    fn read_context(&mut self, nodes: Nodes<'_>, context: usize) -> Option<Range<usize>> {
        let mut first = None;
        self.contexts.clear();
        self.contexts.push(context..context + 1);
        while let Some(rest) = self.contexts.last_mut() {
            match nodes.next_element(rest).map(|value| (value, nodes.0[value])) {
                None => drop(self.contexts.pop()),
                Some((array, Node::Array { .. })) => self.contexts.push(nodes.inside(array)),
                Some((object, Node::Object { .. })) => {
                    let vocab = nodes.members(object).find(|&(key, _)| key == "@vocab");
                    self.contexts.extend(vocab.map(|(_, value)| value..value + 1));
                }
                Some((_, Node::String(url))) => {
                    let start = self.vocabularies.len();
                    push_vocabulary(url, &mut self.vocabularies);
                    let found = start..self.vocabularies.len();
                    if &self.vocabularies[start..] == SCHEMA_ORG {
                        return Some(found);
                    }
                    first.get_or_insert(found);
                }
                Some(_) => {}
            }
        }
        first
    }

    fn read_types(
        &mut self,
        nodes: Nodes<'_>,
        keywords: &Keywords,
        vocabulary: Range<usize>,
        out: &mut Writer<'_>,
    ) -> Result<(), Limit> {
        self.types.clear();
        let Some(value) =
            keywords.at_type.filter(|&value| !nodes.is_blank(value)).or(keywords.plain_type)
        else {
            return Ok(());
        };
        let mut rest = if matches!(nodes.0[value], Node::Array { .. }) {
            nodes.inside(value)
        } else {
            value..value + 1
        };
        while let Some(value) = nodes.next_element(&mut rest) {
            if let Some(name) = nodes.string(value) {
                out.charge(Writer::SORT + vocabulary.len())?;
                self.types.push_type("jsonld", &self.vocabularies[vocabulary.clone()], name);
            }
        }
        self.types.close_list(0);
        Ok(())
    }
}
