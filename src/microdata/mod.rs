//! Microdata: from the outline's items to tags.

mod page;
mod properties;
mod text;
#[cfg(feature = "url")]
mod url;

use std::ops::Range;

use crate::capture::{Attribute, Flag, NodeId, Outline};
use crate::html::Category;
use crate::input::Decoder;
use crate::limits::Limit;
use crate::tags::{Names, SCHEMA_ORG, Writer};
use page::{Facts, Page};

/// An item whose properties are being written.
struct Frame {
    item: NodeId,
    path_len: usize,
    /// The properties still to come, as indexes into [`Microdata::properties`].
    properties: Range<usize>,
    /// The current property, and its names still to come.
    property: NodeId,
    names: Range<usize>,
}

/// Memory for converting microdata, reused from page to page.
#[derive(Default)]
pub(crate) struct Microdata {
    /// For each node, what has been worked out about it.
    facts: Vec<Facts>,
    /// All items, in tree order.
    items: Vec<NodeId>,
    /// Each id, as a range of `texts`, with its element. Sorted by id, then tree order.
    ids: Vec<(Range<usize>, NodeId)>,
    properties: Vec<NodeId>,
    names: Names,
    types: Names,
    texts: String,
    frames: Vec<Frame>,
    /// The attribute that was decoded last.
    value: String,
}

impl Microdata {
    /// `url` is the page's own, for the `resolve_urls` option.
    pub fn write(
        &mut self,
        outline: &Outline<'_>,
        decoder: &mut Decoder<'_>,
        url: &str,
        out: &mut Writer<'_>,
    ) -> Result<(), Limit> {
        if !outline.has(Flag::ITEM) {
            return Ok(());
        }
        let mut page = Page::index(self, outline, decoder, url, out)?;
        (0..page.memory.items.len()).try_for_each(|index| page.write_item(page.memory.items[index]))
    }
}

impl Page<'_, '_, '_> {
    /// Writes an item's own set of tags, once for each of its types.
    fn write_item(&mut self, item: NodeId) -> Result<(), Limit> {
        if !self.outline.share_record(item, std::mem::replace(&mut self.last_typed, item)) {
            self.read_types(item)?;
        }
        for index in 0..self.memory.types.len() {
            self.out.branch(0, self.memory.types.get(index))?;
            let (path_len, names) = (self.out.path().len(), self.names(item)?);
            if names.is_empty() {
                self.enter(item)?;
                self.write_frames()?;
            }
            for name in names {
                self.out.branch(path_len, self.memory.names.get(name))?;
                self.write_property(item)?;
                self.write_frames()?;
            }
        }
        Ok(())
    }

    fn read_types(&mut self, item: NodeId) -> Result<(), Limit> {
        self.decode_attribute(item, Attribute::Itemtype)?;
        let Microdata { types, value, .. } = &mut *self.memory;
        types.clear();
        value
            .split_ascii_whitespace()
            .for_each(|name| types.push_type("microdata", SCHEMA_ORG, name));
        self.out.charge(types.len() * Writer::SORT)?;
        types.close_list(0);
        Ok(())
    }

    fn enter(&mut self, item: NodeId) -> Result<(), Limit> {
        if self.memory.frames.len() >= self.out.options.limits.max_item_depth {
            return Err(Limit::ItemDepth);
        }
        let (properties, path_len) = (self.properties(item)?, self.out.path().len());
        self.memory.frames.push(Frame { item, path_len, properties, property: item, names: 0..0 });
        self.facts(item).is_entered = true;
        Ok(())
    }

    /// Writes until every item that was entered is done.
    fn write_frames(&mut self) -> Result<(), Limit> {
        while let Some(mut frame) = self.memory.frames.pop() {
            if let Some(name) = frame.names.next() {
                let property = frame.property;
                self.out.branch(frame.path_len, self.memory.names.get(name))?;
                self.memory.frames.push(frame);
                self.write_property(property)?;
            } else if let Some(index) = frame.properties.next() {
                self.out.charge(Writer::VISIT)?;
                frame.property = self.memory.properties[index];
                // An item is no property of one that it holds, which ends every cycle.
                if !self.facts(frame.property).is_entered {
                    frame.names = self.names(frame.property)?;
                }
                self.memory.frames.push(frame);
            } else {
                self.facts(frame.item).is_entered = false;
            }
        }
        Ok(())
    }

    /// Writes a property under the path, or enters it if it is an item with properties.
    fn write_property(&mut self, property: NodeId) -> Result<(), Limit> {
        let (node, (offset, values)) = (&self.outline[property], self.outline.record(property));
        let path_len = self.out.path().len();
        let parts = [
            (Attribute::Href, "href"),
            (Attribute::Src, "src"),
            (Attribute::Alt, "alt"),
            (Attribute::Data, "data"),
        ];
        for (attribute, part) in parts {
            if let Some(value) = values.get(attribute) {
                self.decode(value, offset)?;
                #[cfg(feature = "url")]
                if attribute != Attribute::Alt {
                    self.resolve_url(offset)?;
                }
                self.out.branch(path_len, part)?;
                self.out.write(&self.memory.value, offset)?;
            }
        }
        self.out.path().truncate(path_len);

        let is_item = node.is(Flag::ITEM);
        if is_item && !self.properties(property)?.is_empty() {
            return self.enter(property);
        }
        let itemid = values.get(Attribute::Itemid).filter(|_| is_item);
        let [content, datetime, value] =
            [Attribute::Content, Attribute::Datetime, Attribute::Value]
                .map(|name| values.get(name));
        for value in [content, datetime, value, itemid].into_iter().flatten() {
            self.decode(value, offset)?;
            if self.out.write(&self.memory.value, offset)? {
                return Ok(());
            }
        }
        if !node.element.is(Category::GIVES_NO_TEXT | Category::HIDES_TEXT) {
            let text = self.text(property, offset)?;
            self.out.write(&self.memory.texts[text], offset)?;
        }
        Ok(())
    }
}
