//! The stages of a conversion in their order, with the memory that they reuse. Whole pages and
//! chunked ones both go through here.

use crate::extraction::Extraction;
use crate::found::Found;
use crate::hints::Hints;
use crate::input::Decoder;
use crate::ledger::Ledger;
use crate::limits::Limit;
use crate::options::Options;
use crate::page::Page;
use crate::scan::{Reader, Scanner, Strategy};
use crate::splice::{Block, Spliced};
use crate::warning::WarningKind;
use crate::window::Window;

pub(crate) struct Pipeline {
    pub scanner: Scanner,
    url: String,
    decoded: String,
    ledger: Ledger,
    found: Found,
    block: Block,
    /// The most that the page has cost in any one kind of memory, in bytes. None until it ends well,
    /// since it may have grown any buffer.
    pub cost: Option<usize>,
}

impl Pipeline {
    pub fn new(options: &Options, strategy: Strategy) -> Self {
        let reader = Reader::new(options.wanted(), options.limits, strategy);
        Self {
            scanner: Scanner::new(reader, options.strict_head),
            url: String::new(),
            decoded: String::new(),
            ledger: Ledger::default(),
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
        let made = self.found.read(page, options)?;
        if page.decoder.is_guessed() {
            page.ledger.warn(WarningKind::EncodingGuessed, 0);
        }
        self.found.note_encoding(page, options);
        self.scanner.finish_warnings(source, &mut self.ledger.warnings);
        self.found.finish_explanation(|offset| self.scanner.position(source, offset).line);
        if self.scanner.is_transcoded() {
            self.found.move_offsets(|offset| self.scanner.position(source, offset).offset);
        }
        self.cost = Some(held.max(made).max(self.ledger.cost()));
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
