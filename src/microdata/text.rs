//! A property's text.

use std::ops::Range;

use super::page::Page;
use crate::capture::{Flag, NodeId, Step, Walk};
use crate::html::Category;
use crate::limits::Limit;
use crate::tags::Writer;

impl Page<'_, '_, '_> {
    /// The text of a property's descendants, as a range of `texts`. The same walk finds the text of
    /// the properties within, so nesting costs no second one.
    pub(super) fn text(&mut self, property: NodeId, offset: u64) -> Result<Range<usize>, Limit> {
        if let Some(text) = &self.facts(property).text {
            return Ok(text.clone());
        }
        let start = self.memory.texts.len();
        let mut walk = Walk::new(self.outline, property);
        while let Some(step) = walk.next() {
            let (Step::Enter(id) | Step::Leave(id)) = step;
            let (node, texts) = (&self.outline[id], &mut self.memory.texts);
            if node.element.is(Category::BREAKS_WORDS) && !texts.ends_with(' ') {
                texts.push(' ');
            }
            let (at, known) = (texts.len(), &mut self.memory.facts[id as usize].text);
            match (step, known) {
                (Step::Leave(_), Some(text)) => text.end = at,
                (Step::Leave(_), None) => {}
                _ if node.is(Flag::TEXT) => {
                    self.decoder.text(self.outline.text(id), node.kind, texts);
                    self.out.charge(Writer::VISIT + self.outline.text(id).len())?;
                }
                (_, known) => {
                    *known = node.is(Flag::PROPERTY).then_some(at..at);
                    self.out.charge(Writer::VISIT)?;
                    if node.element.is(Category::HIDES_TEXT) {
                        walk.skip_children(id);
                    }
                }
            }
        }
        self.report_errors(offset);
        Ok(start..self.memory.texts.len())
    }
}
