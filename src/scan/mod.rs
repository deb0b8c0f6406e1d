//! One pass over a page, whole or in chunks: from bytes to an outline and a splice point.

mod reader;
mod survey;

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use crate::capture::Outline;
use crate::hints::Hints;
use crate::html::{DECLARATION_BYTES, Unclosed};
use crate::input::{self, Census, Declared, Lines, Reading, Transcoder};
use crate::limits::Limit;
use crate::options::Options;
use crate::vector::Cpu;
use crate::warning::{Warning, WarningKind};
use crate::window::Window;
use reader::Reader;
#[cfg(feature = "internals")]
pub(crate) use {reader::wanted, survey::Survey};

/// The most source that is transcoded at a time.
const PIECE: usize = 16 << 10;

/// How the page's bytes reach the reader.
enum Route {
    /// Too little has come to tell. Looks again at this length, which keeps the looking linear.
    Unknown {
        retry_at: usize,
    },
    /// As they are, unless the rest of the first 1,024 bytes declares ISO-2022-JP.
    Tentative,
    Direct,
    Transcoded(Box<Transcoder>),
    NotHtml,
}

/// The caller owns the bytes. Each window that it passes ends at least where the last did, and
/// starts no later than [`Scanner::read_and_release`] has allowed.
pub(crate) struct Scanner {
    reader: Reader,
    strict_head: bool,
    max_held_bytes: usize,
    declared: Declared,
    route: Route,
    has_bom: bool,
    xml_encoding: Option<&'static Encoding>,
    /// The splice point in the reader's text, and in the source.
    splice_point: (u64, u64),
    census: Census,
    lines: Lines,
}

impl Scanner {
    pub fn new(options: &Options, cpu: Cpu, has_shortcuts: bool) -> Self {
        Self {
            reader: Reader::new(options, cpu, has_shortcuts),
            strict_head: options.strict_head,
            max_held_bytes: options.limits.max_held_bytes,
            declared: Declared::default(),
            route: Route::NotHtml,
            has_bom: false,
            xml_encoding: None,
            splice_point: (0, 0),
            census: Census::default(),
            lines: Lines::default(),
        }
    }

    pub fn begin(&mut self, hints: Hints<'_>) {
        self.declared = hints.into();
        self.route = Route::Unknown { retry_at: 0 };
        (self.splice_point, self.census) = ((0, 0), Census::default());
        self.lines.reset();
    }

    /// Reads on, for a caller that keeps the whole page: what cannot matter is left unread.
    pub fn skim(&mut self, page: Window<'_>) -> Result<(), Limit> {
        self.advance(page, Reader::skim)
    }

    /// Reads on to the end of the window.
    pub fn read(&mut self, source: Window<'_>) -> Result<(), Limit> {
        self.advance(source, Reader::read)
    }

    fn advance(
        &mut self,
        source: Window<'_>,
        read: fn(&mut Reader, Window<'_>) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        self.choose_route(source)?;
        match self.route {
            Route::Unknown { .. } | Route::NotHtml => return Ok(()),
            Route::Tentative | Route::Direct => read(&mut self.reader, source)?,
            Route::Transcoded(_) => while self.transcode_piece(source)? {},
        }
        self.follow_splice_point();
        Ok(())
    }

    /// Returns whether the window has more.
    fn transcode_piece(&mut self, source: Window<'_>) -> Result<bool, Limit> {
        let Route::Transcoded(transcoder) = &mut self.route else { return Ok(false) };
        let len = source.bytes.len().min(source.index(transcoder.source_offset()) + PIECE);
        transcoder.decode(source.first(len));
        self.reader.read(transcoder.text())?;
        self.follow_splice_point();
        self.remember_positions(source, self.reader.offset());
        if let Route::Transcoded(transcoder) = &mut self.route {
            transcoder.release(self.reader.offset());
        }
        if self.held_bytes() > self.max_held_bytes {
            return Err(Limit::HeldBytes);
        }
        Ok(len < source.bytes.len())
    }

    /// Until it is chosen, the window starts where the page does.
    fn choose_route(&mut self, source: Window<'_>) -> Result<(), Limit> {
        let bytes = source.bytes;
        let is_begun = match self.route {
            Route::Unknown { retry_at } if source.is_last || bytes.len() >= retry_at => false,
            Route::Tentative => true,
            _ => return Ok(()),
        };
        let early = source.first(DECLARATION_BYTES);
        let has_all_early = source.is_last || bytes.len() >= DECLARATION_BYTES;
        self.route = Route::Unknown { retry_at: if has_all_early { 2 * bytes.len() } else { 0 } };

        let has_bom_length = (bytes.len() >= 3 || source.is_last).then_some(());
        let sniffed = || input::is_html(bytes).or(source.is_last.then_some(true));
        let Some(is_html) = has_bom_length.and_then(|()| self.declared.is_html.or_else(sniffed))
        else {
            return Ok(());
        };
        if !is_html {
            self.route = Route::NotHtml;
            return Ok(());
        }

        let bom = Encoding::for_bom(bytes);
        let (mut encoding, start) =
            bom.map_or((self.declared.encoding, 0), |(bom, len)| (Some(bom), len as u64));
        (self.has_bom, self.xml_encoding) = (bom.is_some(), input::xml_encoding(early.bytes));
        let is_suspect = encoding.is_none() && input::may_be_iso_2022_jp(early.bytes);
        if encoding.is_none() && !has_all_early && (is_suspect || bytes.contains(&0x1B)) {
            return Ok(());
        }
        if is_suspect {
            self.reader.begin(start, self.declared.is_xhtml);
            self.reader.read(early)?;
            encoding = self.reader.head().encoding().or(self.xml_encoding);
        }

        let transcoded =
            encoding.filter(|encoding| [UTF_16LE, UTF_16BE, ISO_2022_JP].contains(encoding));
        self.route = match transcoded {
            Some(encoding) => Route::Transcoded(Box::new(Transcoder::new(encoding, start))),
            None if has_all_early => Route::Direct,
            None => Route::Tentative,
        };
        if !is_begun || is_suspect {
            self.reader.begin(if transcoded.is_some() { 0 } else { start }, self.declared.is_xhtml);
            self.splice_point = (u64::MAX, self.splice_point.1);
        }
        Ok(())
    }

    fn follow_splice_point(&mut self) {
        let point = self.reader.head().splice_point(self.strict_head);
        if point != self.splice_point.0 {
            self.splice_point = (point, self.route.in_source(point));
        }
    }

    /// Reads on, and returns the offset of the first byte that the caller must keep.
    pub fn read_and_release(&mut self, source: Window<'_>) -> Result<u64, Limit> {
        self.read(source).map(|()| self.release(source))
    }

    fn release(&mut self, source: Window<'_>) -> u64 {
        match &self.route {
            Route::Unknown { .. } | Route::Tentative => 0,
            Route::NotHtml => source.end(),
            Route::Transcoded(transcoder) => transcoder.source_offset(),
            Route::Direct => {
                let mut keep = self.reader.offset();
                if self.firm_encoding() != Some(UTF_8) {
                    self.census.count(source);
                    keep = keep.min(self.census.offset());
                }
                self.remember_positions(source, keep);
                keep
            }
        }
    }

    /// Notes the lines of the marks before `until`, whose text is about to go.
    fn remember_positions(&mut self, source: Window<'_>, until: u64) {
        let text = self.route.text(source);
        let marks = self.reader.outline().marks().iter().skip(self.lines.remembered());
        for &mark in marks.take_while(|&&mark| mark < until) {
            self.lines.remember(text, mark, self.route.in_source(mark));
        }
        self.lines.advance(text, until);
    }

    pub fn is_html(&self) -> bool {
        !matches!(self.route, Route::NotHtml)
    }

    /// Where the tags go if the page ends here. More input only moves it forwards.
    pub fn splice_point(&self) -> u64 {
        self.splice_point.1
    }

    pub fn held_bytes(&self) -> usize {
        match &self.route {
            Route::Unknown { .. } | Route::NotHtml => 0,
            Route::Tentative | Route::Direct => self.reader.held_bytes(),
            Route::Transcoded(transcoder) => {
                self.reader.held_bytes().saturating_add(transcoder.held_bytes())
            }
        }
    }

    /// The encoding in which every indexer will read the page, if there is one.
    pub fn firm_encoding(&self) -> Option<&'static Encoding> {
        match &self.route {
            Route::Transcoded(transcoder) => Some(transcoder.encoding()),
            _ if self.has_bom => Some(UTF_8),
            _ => self.declared.encoding.or(self.reader.head().encoding()),
        }
    }

    /// What was captured from the HTML page that has ended with this window, and how to decode it.
    pub fn captured<'a>(&'a mut self, source: Window<'a>) -> (&'a Outline<'a>, Reading<'a>) {
        let declared = self.firm_encoding().or(self.xml_encoding);
        let reading = match self.route {
            Route::Direct if declared != Some(UTF_8) => {
                Reading::Open { declared, census: &mut self.census, rest: source }
            }
            _ => Reading::Known(UTF_8),
        };
        (self.reader.outline(), reading)
    }

    /// Puts the warnings in the page's order, gives them their positions, and adds that for a page
    /// that is cut off.
    pub fn finish_warnings(&mut self, source: Window<'_>, warnings: &mut Vec<Warning>) {
        let text = self.route.text(source);
        warnings.sort_unstable_by(Warning::in_page_order);
        warnings.dedup();
        for warning in
            warnings.iter_mut().filter(|warning| warning.kind() != WarningKind::EncodingGuessed)
        {
            warning.position =
                self.lines.position(text, warning.offset(), self.route.in_source(warning.offset()));
        }
        if let Some(unclosed) = self.reader.unclosed() {
            let kind = match unclosed {
                Unclosed::Comment => WarningKind::UnclosedComment,
                Unclosed::Script => WarningKind::UnclosedScript,
            };
            let mut warning = Warning::new(kind, 0);
            warning.position = self.lines.position(text, text.end(), source.end());
            warnings.push(warning);
        }
    }
}

impl Route {
    /// What the reader reads.
    fn text<'a>(&'a self, source: Window<'a>) -> Window<'a> {
        match self {
            Self::Transcoded(transcoder) => transcoder.text(),
            _ => source,
        }
    }

    fn in_source(&self, offset: u64) -> u64 {
        match self {
            Self::Transcoded(transcoder) => transcoder.in_source(offset),
            _ => offset,
        }
    }
}
