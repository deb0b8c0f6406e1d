//! The stages of a conversion in their order, with the memory that they reuse. Whole pages and
//! chunked ones both go through here.

use crate::capture::Flag;
use crate::extraction::Extraction;
use crate::family::Family;
use crate::hints::Hints;
use crate::input::Decoder;
use crate::items::{Builder, Items, JsonLdEntries, JsonLdView, MicrodataEntries, MicrodataView};
use crate::jsonld::{Detail, JsonLd};
use crate::ledger::Ledger;
use crate::limits::Limit;
use crate::mapping::Mapping;
use crate::metadata::{Declarations, Metadata};
use crate::microdata::{Microdata, Style};
use crate::options::Options;
use crate::page::Page;
use crate::scan::{Reader, Scanner, Strategy};
use crate::splice::{Block, Spliced};
use crate::tags::{Flattener, TagList, Writer, push_segment};
use crate::warning::WarningKind;
use crate::window::Window;

pub(crate) struct Pipeline {
    pub scanner: Scanner,
    url: String,
    decoded: String,
    ledger: Ledger,
    json_ld: JsonLd,
    found: Found,
    block: Block,
    /// The most that the page has cost in any one kind of memory, in bytes. None until it ends well,
    /// since it may have grown any buffer.
    pub cost: Option<usize>,
}

/// What is made of a page. A part that nobody asked for is not there.
struct Found {
    own: Writer,
    /// The tags before mapping.
    unmapped: TagList,
    tags: Option<TagStage>,
    items: Option<Box<ItemStage>>,
    metadata: Option<Declarations>,
}

struct TagStage {
    microdata: Microdata,
    from_microdata: Flattener<MicrodataEntries>,
    from_json_ld: Flattener<JsonLdEntries>,
}

struct ItemStage {
    microdata: Microdata,
    builder: Builder,
}

impl Pipeline {
    pub fn new(options: &Options, strategy: Strategy) -> Self {
        let reader = Reader::new(options.wanted(), options.limits, strategy);
        let detail = if options.items { Detail::Text } else { Detail::Values };
        Self {
            scanner: Scanner::new(reader, options.strict_head),
            url: String::new(),
            decoded: String::new(),
            ledger: Ledger::default(),
            json_ld: JsonLd::new(&options.limits, options.strip_markup, detail),
            found: Found::new(options),
            block: Block::default(),
            cost: Some(0),
        }
    }

    pub fn begin(&mut self, hints: Hints<'_>, options: &Options) {
        self.scanner.begin(hints);
        hints.url.unwrap_or_default().clone_into(&mut self.url);
        self.ledger.begin(options.limits.max_tag_bytes);
        self.found.clear();
        self.cost = None;
    }

    /// Reads what is left to read of a page that is all in memory, and converts it.
    pub fn convert_whole(&mut self, page: &[u8], options: &Options) -> Result<(), Limit> {
        self.scanner.skim(Window::whole(page))?;
        self.convert(Window::whole(page), options)
    }

    /// Makes all that is wanted of a page that the scanner has read to its end.
    pub fn convert(&mut self, source: Window<'_>, options: &Options) -> Result<(), Limit> {
        if !self.scanner.is_html() {
            self.cost = Some(0);
            return Ok(());
        }
        let held = self.scanner.held_bytes();
        let (outline, reading) = self.scanner.captured(source);
        let decoder = Decoder::new(reading, &mut self.decoded);
        let page = &mut Page::new(outline, decoder, &mut self.ledger, &options.limits, &self.url);
        let json_bytes = self.found.read(&mut self.json_ld, page, options)?;
        if let Some(mapping) = &options.mapping {
            self.found.map(mapping, page, options)?;
        }
        if page.decoder.is_guessed() {
            page.ledger.warn(WarningKind::EncodingGuessed, 0);
        }
        self.scanner.finish_warnings(source, &mut self.ledger.warnings);
        if self.scanner.is_transcoded() {
            self.found.move_offsets(|offset| self.scanner.position(source, offset).offset);
        }
        self.cost = Some(held.max(json_bytes).max(self.ledger.cost()).max(self.found.cost()));
        Ok(())
    }

    pub fn extraction(&self, options: &Options) -> Extraction<'_> {
        self.found.extraction(&self.ledger, self.scanner.is_html(), options)
    }

    /// Splices the tags into the page that was converted, no earlier than `from`.
    pub fn splice<'a>(
        &'a mut self,
        page: &'a [u8],
        from: usize,
        options: &Options,
    ) -> Result<Spliced<'a>, Limit> {
        let found = self.found.extraction(&self.ledger, self.scanner.is_html(), options);
        let cost = self.cost.take();
        let block = self.block.render(
            found.tags(),
            self.scanner.firm_encoding(),
            options.limits.max_tag_bytes,
        )?;
        self.cost = cost.map(|cost| cost.max(block.len()));
        Ok(Spliced::new(page, from.max(self.scanner.splice_point() as usize), block, found))
    }
}

impl Found {
    fn new(options: &Options) -> Self {
        // A mapping needs whole values, so they are cut after it.
        let max_chars = options.max_value_chars.filter(|_| options.mapping.is_none());
        let resolves_urls = options.resolves_urls();
        let tags = || TagStage {
            microdata: Microdata::new(Style {
                spell: push_segment,
                resolves_urls,
                keeps_lines: false,
            }),
            from_microdata: Flattener::new(!options.keep_references),
            from_json_ld: Flattener::new(!options.keep_references),
        };
        let items = || {
            let spell = |name: &str, out: &mut String| out.push_str(name);
            let microdata = Microdata::new(Style { spell, resolves_urls, keeps_lines: true });
            Box::new(ItemStage { microdata, builder: Builder::default() })
        };
        Self {
            own: Writer::new(max_chars, options.limits.max_tag_bytes),
            unmapped: TagList::default(),
            tags: (!options.without_tags).then(tags),
            items: options.items.then(items),
            metadata: options.metadata.then(|| Declarations::new(options.metadata)),
        }
    }

    fn clear(&mut self) {
        self.own.clear();
        self.items.iter_mut().for_each(|items| items.builder.clear());
        self.metadata.iter_mut().for_each(Declarations::clear);
    }

    /// Returns about how many bytes of memory the JSON took.
    fn read(
        &mut self,
        json_ld: &mut JsonLd,
        page: &mut Page<'_>,
        options: &Options,
    ) -> Result<usize, Limit> {
        let (Self { own, tags, items, metadata, .. }, outline) = (self, page.outline);
        items.iter_mut().for_each(|items| items.builder.begin(page));
        if options.converts(Family::Microdata) && outline.has(Flag::ITEM) {
            if let Some(TagStage { microdata, from_microdata, .. }) = tags {
                microdata.index(page)?;
                from_microdata.write(MicrodataView::new(microdata, outline), page, own)?;
            }
            if let Some(ItemStage { microdata, builder }) = items.as_deref_mut() {
                microdata.index(page)?;
                builder.add_microdata(microdata, page)?;
            }
        }
        let mut json_bytes = 0;
        if outline.has(Flag::BLOCK) {
            json_bytes = json_ld.read(page, |blocks, page| {
                if let Some(tags) = tags {
                    tags.from_json_ld.write(JsonLdView::new(blocks), page, own)?;
                }
                items.as_mut().map_or(Ok(()), |items| items.builder.add_json_ld(blocks, page))
            })?;
        }
        metadata.as_mut().map_or(Ok(()), |metadata| metadata.read(page))?;
        Ok(json_bytes)
    }

    fn map(
        &mut self,
        mapping: &Mapping,
        page: &mut Page<'_>,
        options: &Options,
    ) -> Result<(), Limit> {
        page.ledger.next_stage();
        let tags = &mut self.own.tags;
        std::mem::swap(tags, &mut self.unmapped);
        tags.clear();
        mapping.apply(&self.unmapped, options.max_value_chars, tags, &mut page.ledger.warnings);
        let is_past_limit = tags.text_len() > options.limits.max_tag_bytes;
        // The writer has held these to the limit already.
        if options.keep_own_tags {
            tags.append(&self.unmapped, options.max_value_chars);
        }
        if is_past_limit { Err(Limit::TagBytes) } else { Ok(()) }
    }

    /// Replaces each offset that a caller can see.
    fn move_offsets(&mut self, mut moved: impl FnMut(u64) -> u64) {
        let entries = self.metadata.iter_mut().flat_map(|it| &mut it.entries);
        entries.for_each(|entry| entry.offset = moved(entry.offset));
        if let Some(graph) = self.items.as_mut().map(|items| &mut items.builder.graph) {
            graph.nodes.iter_mut().for_each(|node| node.offset = moved(node.offset));
            graph.blocks.iter_mut().for_each(|(_, offset, _)| *offset = moved(*offset));
        }
    }

    fn cost(&self) -> usize {
        self.own.bytes().max(self.own.tags.text_len())
    }

    fn extraction<'a>(
        &'a self,
        ledger: &'a Ledger,
        is_html: bool,
        options: &Options,
    ) -> Extraction<'a> {
        Extraction {
            tags: &self.own.tags,
            warnings: &ledger.warnings,
            is_html,
            items: self.items.as_ref().filter(|_| options.items).map(|it| Items(&it.builder.graph)),
            metadata: self.metadata.as_ref().filter(|_| options.metadata).map(Metadata),
        }
    }
}
