//! The stages of a conversion in their order, with the memory that they reuse. Whole pages and
//! chunked ones both go through here.

use crate::extraction::Extraction;
use crate::hints::Hints;
use crate::input::Decoder;
use crate::jsonld::JsonLd;
use crate::limits::Limit;
use crate::mapping::Mapping;
use crate::microdata::Microdata;
use crate::options::{Family, Options};
use crate::scan::Scanner;
use crate::splice::{Block, Spliced};
use crate::tags::{Buffers, TagList, Writer};
use crate::vector::Cpu;
use crate::warning::WarningKind;
use crate::window::Window;

pub(crate) struct Pipeline {
    pub scanner: Scanner,
    url: String,
    decoded: String,
    microdata: Microdata,
    json_ld: JsonLd,
    found: Buffers,
    /// The tags before mapping.
    unmapped: TagList,
    block: Block,
    /// The most that the page has cost in any one kind of memory, in bytes.
    pub cost: usize,
}

impl Pipeline {
    pub fn new(options: &Options, cpu: Cpu, has_shortcuts: bool) -> Self {
        Self {
            scanner: Scanner::new(options, cpu, has_shortcuts),
            url: String::new(),
            decoded: String::new(),
            microdata: Microdata::default(),
            json_ld: JsonLd::new(&options.limits),
            found: Buffers::default(),
            unmapped: TagList::default(),
            block: Block::default(),
            cost: 0,
        }
    }

    pub fn begin(&mut self, hints: Hints<'_>) {
        self.scanner.begin(hints);
        hints.url.unwrap_or_default().clone_into(&mut self.url);
        self.found.clear();
        // Until the page ends well, it counts as one that may have grown any buffer.
        self.cost = usize::MAX;
    }

    /// Makes the tags and warnings of a page that the scanner has read to its end.
    pub fn convert(&mut self, source: Window<'_>, options: &Options) -> Result<(), Limit> {
        if !self.scanner.is_html() {
            self.cost = 0;
            return Ok(());
        }
        let held = self.scanner.held_bytes();
        let (outline, reading) = self.scanner.captured(source);
        let mut decoder = Decoder::new(reading, &mut self.decoded);
        let mut out = Writer::new(&mut self.found, options);
        if options.converts(Family::Microdata) {
            self.microdata.write(outline, &mut decoder, &self.url, &mut out)?;
        }
        let json_bytes = self.json_ld.write(outline, &mut decoder, &mut out)?;
        if decoder.is_guessed() {
            out.warn(WarningKind::EncodingGuessed, 0);
        }
        self.cost = held.max(json_bytes).max(out.cost());

        if let Some(mapping) = &options.mapping {
            self.map(mapping, options)?;
        }
        self.scanner.finish_warnings(source, &mut self.found.warnings);
        Ok(())
    }

    fn map(&mut self, mapping: &Mapping, options: &Options) -> Result<(), Limit> {
        let Buffers { tags, warnings, .. } = &mut self.found;
        std::mem::swap(tags, &mut self.unmapped);
        tags.clear();
        mapping.apply(&self.unmapped, options.max_value_chars, tags, warnings);
        let is_past_limit = tags.text_len() > options.limits.max_tag_bytes;
        // The writer has held these to the limit already.
        if options.keep_own_tags {
            tags.append(&self.unmapped, options.max_value_chars);
        }
        self.cost = self.cost.max(tags.text_len());
        if is_past_limit { Err(Limit::TagBytes) } else { Ok(()) }
    }

    pub fn extraction(&self) -> Extraction<'_> {
        Extraction {
            tags: &self.found.tags,
            warnings: &self.found.warnings,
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
            tags: &self.found.tags,
            warnings: &self.found.warnings,
            is_html: self.scanner.is_html(),
        };
        let cost = std::mem::replace(&mut self.cost, usize::MAX);
        let block = self.block.render(
            found.tags(),
            self.scanner.firm_encoding(),
            options.limits.max_tag_bytes,
        )?;
        self.cost = cost.max(block.len());
        Ok(Spliced::new(page, from.max(self.scanner.splice_point() as usize), block, found))
    }
}
