//! Walks the tape from each root and writes its tags, without recursion.

use std::ops::Range;

use simd_json::{Node, StaticNode};

use super::roots::Roots;
use super::strings::Strings;
use super::tape::{Nodes, holds_content};
use crate::limits::Limit;
use crate::tags::{Writer, push_segment};
use crate::warning::WarningKind;

#[derive(Clone, Copy)]
enum Part {
    /// An array's elements.
    Elements,
    /// An object's `@value`, `@list`, `@set` and `@graph`. Its properties follow.
    Content { object: usize, id: Option<usize> },
    /// An object's properties.
    Properties { id: Option<usize> },
}

/// An array or object that is being written.
struct Frame {
    part: Part,
    rest: Range<usize>,
    path_len: usize,
    /// Whether a reference led here. References within give nothing.
    is_borrowed: bool,
}

#[derive(Default)]
pub(super) struct Flattener {
    roots: Roots,
    frames: Vec<Frame>,
    /// Each `@id` of an object with properties, and that object. Sorted by id, then position.
    definitions: Vec<(usize, usize)>,
    /// Whether `definitions` is this page's. Only a reference has it made.
    is_indexed: bool,
    /// The `@context` values that the indexing has yet to pass.
    contexts: Vec<usize>,
    strings: Strings,
}

impl Flattener {
    pub fn write(
        &mut self,
        nodes: Nodes<'_>,
        blocks: &[(Range<usize>, u64)],
        out: &mut Writer<'_>,
    ) -> Result<(), Limit> {
        self.is_indexed = false;
        self.frames.clear();
        for (block, offset) in blocks {
            self.roots.begin(block.clone());
            while let Some((root, keywords)) = self.roots.next(nodes, out)? {
                if self.roots.types.len() == 0 && keywords.has_properties {
                    out.warn(WarningKind::MissingType, *offset);
                }
                for index in 0..self.roots.types.len() {
                    out.branch(0, self.roots.types.get(index))?;
                    self.enter(
                        Part::Properties { id: keywords.id },
                        nodes.inside(root),
                        false,
                        out,
                    );
                    self.write_frames(nodes, *offset, out)?;
                }
            }
        }
        Ok(())
    }

    fn enter(&mut self, part: Part, rest: Range<usize>, is_borrowed: bool, out: &mut Writer<'_>) {
        self.frames.push(Frame { part, rest, path_len: out.path().len(), is_borrowed });
    }

    fn write_frames(
        &mut self,
        nodes: Nodes<'_>,
        offset: u64,
        out: &mut Writer<'_>,
    ) -> Result<(), Limit> {
        while let Some(frame) = self.frames.last_mut() {
            out.path().truncate(frame.path_len);
            let next = match frame.part {
                Part::Elements => nodes.next_element(&mut frame.rest).map(|value| ("", value)),
                _ => nodes.next_member(&mut frame.rest),
            };
            let Some((key, value)) = next else {
                match frame.part {
                    Part::Content { object, id } => {
                        (frame.part, frame.rest) = (Part::Properties { id }, nodes.inside(object))
                    }
                    _ => drop(self.frames.pop()),
                }
                continue;
            };
            out.charge(Writer::VISIT + key.len())?;
            let counts = match frame.part {
                Part::Elements => true,
                Part::Content { .. } => holds_content(key),
                Part::Properties { .. } => !key.starts_with('@') && push_key(key, out.path()),
            };
            if counts {
                let is_borrowed = frame.is_borrowed;
                self.write_value(nodes, value, is_borrowed, offset, out)?;
            }
        }
        Ok(())
    }

    /// Writes a scalar under the path, or enters an array or object.
    #[inline]
    fn write_value(
        &mut self,
        nodes: Nodes<'_>,
        value: usize,
        is_borrowed: bool,
        offset: u64,
        out: &mut Writer<'_>,
    ) -> Result<(), Limit> {
        match nodes.0[value] {
            Node::String(string) => self.strings.write(string, offset, out)?,
            Node::Static(StaticNode::Bool(is_true)) => {
                _ = out.write(if is_true { "true" } else { "false" }, offset)?
            }
            Node::Static(_) => {}
            Node::Array { .. } => self.enter(Part::Elements, nodes.inside(value), is_borrowed, out),
            Node::Object { .. } => {
                let keywords = nodes.keywords(value);
                out.charge(keywords.count)?;
                let id = keywords.id;
                if keywords.has_content {
                    self.enter(
                        Part::Content { object: value, id },
                        nodes.inside(value),
                        is_borrowed,
                        out,
                    );
                } else if keywords.has_properties {
                    self.enter(Part::Properties { id }, nodes.inside(value), is_borrowed, out);
                } else if let Some(id) = id.and_then(|id| nodes.string(id)).filter(|_| !is_borrowed)
                {
                    self.write_reference(nodes, id, offset, out)?;
                }
            }
        }
        Ok(())
    }

    fn write_reference(
        &mut self,
        nodes: Nodes<'_>,
        id: &str,
        offset: u64,
        out: &mut Writer<'_>,
    ) -> Result<(), Limit> {
        out.charge(Writer::VISIT + id.len() + self.frames.len())?;
        let encloses = |frame: &Frame| matches!(frame.part, Part::Properties { id: Some(own) } if nodes.string(own) == Some(id));
        if !out.options.keep_references
            && !self.frames.iter().any(encloses)
            && let Some(object) = self.definition(nodes, id)
        {
            self.enter(Part::Properties { id: None }, nodes.inside(object), true, out);
        } else if !id.starts_with("_:") {
            self.strings.write(id, offset, out)?;
        }
        Ok(())
    }

    /// The first object on the page that has this id and properties.
    fn definition(&mut self, nodes: Nodes<'_>, id: &str) -> Option<usize> {
        if !std::mem::replace(&mut self.is_indexed, true) {
            self.index(nodes);
        }
        let first = self.definitions.partition_point(|&(own, _)| nodes.string(own) < Some(id));
        self.definitions
            .get(first)
            .filter(|&&(own, _)| nodes.string(own) == Some(id))
            .map(|&(_, object)| object)
    }

    fn index(&mut self, nodes: Nodes<'_>) {
        self.definitions.clear();
        self.contexts.clear();
        let mut at = 0;
        while let Some(node) = nodes.0.get(at) {
            // A context defines terms, not things.
            if self.contexts.pop_if(|context| *context == at).is_some() {
                at = nodes.inside(at).end;
                continue;
            }
            if let Node::Object { .. } = node {
                let keywords = nodes.keywords(at);
                let id =
                    keywords.id.filter(|&id| keywords.has_properties && nodes.string(id).is_some());
                self.definitions.extend(id.map(|id| (id, at)));
                if keywords.context.is_some() {
                    let first = self.contexts.len();
                    self.contexts.extend(
                        nodes
                            .members(at)
                            .filter(|&(key, _)| key == "@context")
                            .map(|(_, value)| value),
                    );
                    self.contexts[first..].reverse();
                }
            }
            at += 1;
        }
        self.definitions.sort_unstable_by_key(|&(id, object)| (nodes.string(id), object));
    }
}

/// Adds a key to the path. Returns false if nothing is left of it.
#[inline]
fn push_key(key: &str, path: &mut String) -> bool {
    path.push('.');
    let len = path.len();
    push_segment(key, path);
    path.len() > len
}
