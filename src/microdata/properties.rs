//! The standard's "properties of an item", and their names.

use std::ops::Range;

use super::Microdata;
use super::page::Page;
use crate::capture::{Attribute, Flag, NodeId, Walk};
use crate::limits::Limit;
use crate::tags::Writer;

impl Page<'_, '_, '_> {
    /// An element's distinct property names, as indexes into `names`.
    pub(super) fn names(&mut self, element: NodeId) -> Result<Range<usize>, Limit> {
        if !self.outline[element].is(Flag::PROPERTY) {
            return Ok(0..0);
        }
        if let Some(names) = &self.facts(element).names {
            return Ok(names.clone());
        }
        let last = std::mem::replace(&mut self.last_named, element);
        if self.outline.share_record(element, last)
            && let Some(names) = self.facts(last).names.clone()
        {
            return Ok(self.facts(element).names.insert(names).clone());
        }
        self.decode_attribute(element, Attribute::Itemprop)?;
        let Microdata { names, value, .. } = &mut *self.memory;
        let first = names.len();
        value.split_ascii_whitespace().for_each(|name| names.push_property(name));
        self.out.charge((names.len() - first) * Writer::SORT)?;
        let list = names.close_list(first);
        Ok(self.facts(element).names.insert(list).clone())
    }

    /// An item's properties in tree order, as indexes into `properties`.
    pub(super) fn properties(&mut self, item: NodeId) -> Result<Range<usize>, Limit> {
        if let Some(properties) = &self.facts(item).properties {
            return Ok(properties.clone());
        }
        let first = self.memory.properties.len();
        self.facts(item).seen_by = item;
        let mut descendants = Walk::new(self.outline, item);
        descendants.next();
        self.collect(item, descendants)?;
        if self.outline.has_itemref() {
            self.follow_itemref(item, first)?;
        }
        let found = first..self.memory.properties.len();
        Ok(self.facts(item).properties.insert(found).clone())
    }

    fn follow_itemref(&mut self, item: NodeId, first: usize) -> Result<(), Limit> {
        self.decode_attribute(item, Attribute::Itemref)?;
        // The walks need `value` for names, so the list moves to `texts`.
        let Microdata { texts, value, .. } = &mut *self.memory;
        let mut list = texts.len()..texts.len() + value.len();
        texts.push_str(value);
        while !list.is_empty() {
            let Microdata { texts, ids, .. } = &*self.memory;
            let name = texts[list.clone()]
                .split(|char: char| char.is_ascii_whitespace())
                .next()
                .unwrap_or_default();
            list.start += name.len() + 1;
            let found = ids.get(ids.partition_point(|(id, _)| &texts[id.clone()] < name));
            self.out.charge(Writer::SORT)?;
            if let Some(&(_, element)) =
                found.filter(|(id, _)| !name.is_empty() && &texts[id.clone()] == name)
            {
                self.collect(item, Walk::new(self.outline, element))?;
            }
        }
        let Microdata { properties, facts, .. } = &mut *self.memory;
        properties[first..].sort_unstable_by_key(|&property| facts[property as usize].order);
        Ok(())
    }

    /// Adds the properties that a walk finds outside other items, each once for this item.
    fn collect(&mut self, item: NodeId, mut walk: Walk<'_>) -> Result<(), Limit> {
        while let Some(id) = walk.next_node() {
            self.out.charge(Writer::VISIT)?;
            let is_new = std::mem::replace(&mut self.facts(id).seen_by, item) != item;
            if !is_new || self.outline[id].is(Flag::ITEM) {
                walk.skip_children(id);
            }
            if is_new && self.outline[id].is(Flag::PROPERTY) && !self.names(id)?.is_empty() {
                self.memory.properties.push(id);
            }
        }
        Ok(())
    }
}
