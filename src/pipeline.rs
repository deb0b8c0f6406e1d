//! The stages of a conversion in their order, with the memory that they reuse. Whole pages and
//! chunked ones both go through here.

use crate::capture::Flag;
use crate::extraction::Extraction;
use crate::family::Family;
use crate::hints::Hints;
use crate::input::Decoder;
use crate::items::{JsonLdEntries, JsonLdView, MicrodataEntries, MicrodataView};
use crate::jsonld::JsonLd;
use crate::ledger::Ledger;
use crate::limits::Limit;
use crate::mapping::Mapping;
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
    microdata: Microdata,
    json_ld: JsonLd,
    microdata_tags: Flattener<MicrodataEntries>,
    json_ld_tags: Flattener<JsonLdEntries>,
    own: Writer,
    /// The tags before mapping.
    unmapped: TagList,
    block: Block,
    /// The most that the page has cost in any one kind of memory, in bytes. None until it ends well,
    /// since it may have grown any buffer.
    pub cost: Option<usize>,
}

impl Pipeline {
    pub fn new(options: &Options, strategy: Strategy) -> Self {
        let reader = Reader::new(options.wanted(), options.limits, strategy);
        // A mapping needs whole values, so they are cut after it.
        let max_chars = options.max_value_chars.filter(|_| options.mapping.is_none());
        let resolves_urls = options.resolves_urls();
        Self {
            scanner: Scanner::new(reader, options.strict_head),
            url: String::new(),
            decoded: String::new(),
            ledger: Ledger::default(),
            microdata: Microdata::new(Style { spell: push_segment, resolves_urls }),
            json_ld: JsonLd::new(&options.limits, options.strip_markup),
            microdata_tags: Flattener::new(!options.keep_references),
            json_ld_tags: Flattener::new(!options.keep_references),
            own: Writer::new(max_chars, options.limits.max_tag_bytes),
            unmapped: TagList::default(),
            block: Block::default(),
            cost: Some(0),
        }
    }

    pub fn begin(&mut self, hints: Hints<'_>, options: &Options) {
        self.scanner.begin(hints);
        hints.url.unwrap_or_default().clone_into(&mut self.url);
        self.ledger.begin(options.limits.max_tag_bytes);
        self.own.clear();
        self.cost = None;
    }

    /// Reads what is left to read of a page that is all in memory, and converts it.
    pub fn convert_whole(&mut self, page: &[u8], options: &Options) -> Result<(), Limit> {
        self.scanner.skim(Window::whole(page))?;
        self.convert(Window::whole(page), options)
    }

    /// Makes the tags and warnings of a page that the scanner has read to its end.
    pub fn convert(&mut self, source: Window<'_>, options: &Options) -> Result<(), Limit> {
        if !self.scanner.is_html() {
            self.cost = Some(0);
            return Ok(());
        }
        let mut cost = self.scanner.held_bytes();
        let (outline, reading) = self.scanner.captured(source);
        let decoder = Decoder::new(reading, &mut self.decoded);
        let page = &mut Page::new(outline, decoder, &mut self.ledger, &options.limits, &self.url);
        if options.converts(Family::Microdata) && outline.has(Flag::ITEM) {
            self.microdata.index(page)?;
            let view = MicrodataView::new(&mut self.microdata, outline);
            self.microdata_tags.write(view, page, &mut self.own)?;
        }
        if outline.has(Flag::BLOCK) {
            cost = cost.max(self.json_ld.read(page, |blocks, page| {
                self.json_ld_tags.write(JsonLdView::new(blocks), page, &mut self.own)
            })?);
        }
        if page.decoder.is_guessed() {
            page.ledger.warn(WarningKind::EncodingGuessed, 0);
        }
        if let Some(mapping) = &options.mapping {
            self.map(mapping, options)?;
        }
        self.scanner.finish_warnings(source, &mut self.ledger.warnings);
        self.cost =
            Some(cost.max(self.ledger.cost()).max(self.own.bytes()).max(self.own.tags.text_len()));
        Ok(())
    }

    fn map(&mut self, mapping: &Mapping, options: &Options) -> Result<(), Limit> {
        self.ledger.next_stage();
        let tags = &mut self.own.tags;
        std::mem::swap(tags, &mut self.unmapped);
        tags.clear();
        mapping.apply(&self.unmapped, options.max_value_chars, tags, &mut self.ledger.warnings);
        let is_past_limit = tags.text_len() > options.limits.max_tag_bytes;
        // The writer has held these to the limit already.
        if options.keep_own_tags {
            tags.append(&self.unmapped, options.max_value_chars);
        }
        if is_past_limit { Err(Limit::TagBytes) } else { Ok(()) }
    }

    pub fn extraction(&self) -> Extraction<'_> {
        Extraction {
            tags: &self.own.tags,
            warnings: &self.ledger.warnings,
            is_html: self.scanner.is_html(),
        }
    }

    /// Splices the tags into the page that was converted, no earlier than `from`.
    pub fn splice<'a>(
        &'a mut self,
        page: &'a [u8],
        from: usize,
        options: &Options,
    ) -> Result<Spliced<'a>, Limit> {
        let found = Extraction {
            tags: &self.own.tags,
            warnings: &self.ledger.warnings,
            is_html: self.scanner.is_html(),
        };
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
