//! One page's microdata, indexed.

use std::ops::Range;

use super::Microdata;
use crate::capture::{Attribute, Flag, NodeId, Outline, Step, Walk};
use crate::input::Decoder;
use crate::limits::Limit;
use crate::tags::Writer;
use crate::warning::WarningKind;

/// What is known about a node. Each part is worked out at most once, however often it is used.
#[derive(Clone, Default)]
pub(super) struct Facts {
    /// Its rank in tree order.
    pub order: u32,
    /// The last item whose search for properties came by.
    pub seen_by: NodeId,
    /// Whether it is an item whose properties are being written.
    pub is_entered: bool,
    pub names: Option<Range<usize>>,
    pub properties: Option<Range<usize>>,
    pub text: Option<Range<usize>>,
}

pub(super) struct Page<'a, 'decoder, 'out> {
    pub memory: &'a mut Microdata,
    pub outline: &'a Outline<'a>,
    pub decoder: &'a mut Decoder<'decoder>,
    pub out: &'a mut Writer<'out>,
    /// The elements whose names and types were read last. A clone need not read them again.
    pub last_named: NodeId,
    pub last_typed: NodeId,
    #[cfg(feature = "url")]
    pub base: Option<url::Url>,
}

impl<'a, 'decoder, 'out> Page<'a, 'decoder, 'out> {
    /// Walks the outline once, for its order, its items and its ids.
    #[cfg_attr(not(feature = "url"), expect(unused_variables))]
    pub fn index(
        memory: &'a mut Microdata,
        outline: &'a Outline<'a>,
        decoder: &'a mut Decoder<'decoder>,
        url: &str,
        out: &'a mut Writer<'out>,
    ) -> Result<Self, Limit> {
        memory.facts.clear();
        memory.facts.resize(outline.len(), Facts::default());
        memory.items.clear();
        memory.ids.clear();
        memory.properties.clear();
        memory.names.clear();
        memory.texts.clear();
        memory.frames.clear();
        let mut page = Self {
            memory,
            outline,
            decoder,
            out,
            last_named: Outline::DOCUMENT,
            last_typed: Outline::DOCUMENT,
            #[cfg(feature = "url")]
            base: None,
        };

        let mut depth = 0;
        for (order, step) in Walk::new(outline, Outline::DOCUMENT).enumerate() {
            let (Step::Enter(id) | Step::Leave(id)) = step;
            let is_item = outline[id].is(Flag::ITEM);
            if step == Step::Leave(id) {
                depth -= usize::from(is_item);
                continue;
            }
            page.facts(id).order = order as u32;
            if is_item {
                page.memory.items.push(id);
                depth += 1;
            }
            if depth > page.out.options.limits.max_item_depth {
                return Err(Limit::ItemDepth);
            }
            if outline.has_itemref() && outline[id].is(Flag::ID) {
                page.add_id(id);
            }
        }
        let Microdata { ids, texts, facts, .. } = &mut *page.memory;
        ids.sort_unstable_by_key(|(name, id)| (&texts[name.clone()], facts[*id as usize].order));
        #[cfg(feature = "url")]
        page.find_base(url)?;
        Ok(page)
    }

    fn add_id(&mut self, element: NodeId) {
        let (texts, name) =
            (&mut self.memory.texts, self.outline.record(element).1.get(Attribute::Id));
        let start = texts.len();
        self.decoder.attribute(name.unwrap_or_default(), texts);
        // An id is no value, so it costs no warning.
        self.decoder.take_errors();
        self.memory.ids.push((start..texts.len(), element));
    }

    #[inline]
    pub fn facts(&mut self, id: NodeId) -> &mut Facts {
        &mut self.memory.facts[id as usize]
    }

    /// Decodes an attribute into `value`; one that is missing is empty.
    pub fn decode_attribute(&mut self, element: NodeId, attribute: Attribute) -> Result<(), Limit> {
        let (offset, values) = self.outline.record(element);
        self.decode(values.get(attribute).unwrap_or_default(), offset)
    }

    /// Decodes into `value`.
    pub fn decode(&mut self, bytes: &[u8], offset: u64) -> Result<(), Limit> {
        self.out.charge(bytes.len())?;
        self.memory.value.clear();
        self.decoder.attribute(bytes, &mut self.memory.value);
        self.report_errors(offset);
        Ok(())
    }

    pub fn report_errors(&mut self, offset: u64) {
        if self.decoder.take_errors() {
            self.out.warn(WarningKind::UndecodableBytes, offset);
        }
    }
}
