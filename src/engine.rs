//! The entry points.

use std::fmt;
use std::io::Write;

use crate::chunked::{Extractor, Injector};
use crate::extraction::Extraction;
use crate::hints::Hints;
use crate::limits::{Limit, Refusal};
use crate::options::Options;
use crate::pipeline::Pipeline;
use crate::splice::Spliced;
use crate::vector::Cpu;
use crate::window::Window;

/// After a page that cost more bytes than this, the next one starts with fresh memory.
const REUSED_BYTES: usize = 4 << 20;

/// Converts pages, one after another. Keep one for each worker: it is `Send`, and once it is warm
/// it needs no heap allocation for an ordinary page.
///
/// | | The whole page | In chunks |
/// |---|---|---|
/// | The page with its tags | [`process`](Self::process) | [`injector`](Self::injector) |
/// | The tags alone | [`extract`](Self::extract) | [`extractor`](Self::extractor) |
///
/// It works as new after any error.
pub struct Engine {
    pub(crate) options: Options,
    pub(crate) pipeline: Pipeline,
    /// The input that a chunked page holds.
    pub(crate) held: Vec<u8>,
    cpu: Cpu,
    has_shortcuts: bool,
}

impl Engine {
    /// An engine with these options. [`Engine::default`] has the default ones.
    pub fn new(options: Options) -> Self {
        Self::tuned(options, Cpu::detect(), true)
    }

    pub(crate) fn tuned(options: Options, cpu: Cpu, has_shortcuts: bool) -> Self {
        Self {
            pipeline: Pipeline::new(&options, cpu, has_shortcuts),
            held: Vec::new(),
            options,
            cpu,
            has_shortcuts,
        }
    }

    /// The options that it was made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Finds a page's tags and splices them in. Input that is not HTML comes out unchanged.
    ///
    /// ```
    /// let page = b"<head></head><p itemscope itemtype=Book><b itemprop=name>Emma</b>";
    /// let mut engine = metasplice::Engine::default();
    /// let mut out = Vec::new();
    /// match engine.process(page) {
    ///     Ok(spliced) => spliced.write_to(&mut out)?,
    ///     Err(_refusal) => out.extend_from_slice(page),
    /// }
    /// assert!(out.starts_with(br#"<head><meta name="microdata.schema-org.Book.name""#));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the page is past one of the [`Limits`](crate::Limits).
    pub fn process<'a>(&'a mut self, page: &'a [u8]) -> Result<Spliced<'a>, Refusal> {
        self.process_with(page, Hints::default())
    }

    /// [`process`](Self::process), with what the caller knows about the page. See [`Hints`].
    ///
    /// # Errors
    ///
    /// If the page is past one of the [`Limits`](crate::Limits).
    pub fn process_with<'a>(
        &'a mut self,
        page: &'a [u8],
        hints: Hints<'_>,
    ) -> Result<Spliced<'a>, Refusal> {
        let converted = self.convert(page, hints);
        let Self { pipeline, options, .. } = self;
        converted
            .and_then(|()| pipeline.splice(page, 0, options))
            .map_err(|limit| options.limits.refusal(limit))
    }

    /// Finds a page's tags, and makes no splice. See [`Extraction`].
    ///
    /// # Errors
    ///
    /// If the page is past one of the [`Limits`](crate::Limits).
    pub fn extract(&mut self, page: &[u8]) -> Result<Extraction<'_>, Refusal> {
        self.extract_with(page, Hints::default())
    }

    /// [`extract`](Self::extract), with what the caller knows about the page. See [`Hints`].
    ///
    /// # Errors
    ///
    /// If the page is past one of the [`Limits`](crate::Limits).
    pub fn extract_with(
        &mut self,
        page: &[u8],
        hints: Hints<'_>,
    ) -> Result<Extraction<'_>, Refusal> {
        self.convert(page, hints).map_err(|limit| self.options.limits.refusal(limit))?;
        Ok(self.pipeline.extraction())
    }

    /// Begins a page that comes in chunks and goes on to `next` with its tags. See [`Injector`].
    pub fn injector<W: Write>(&mut self, next: W, hints: Hints<'_>) -> Injector<'_, W> {
        self.begin(hints);
        Injector::new(self, next)
    }

    /// Begins a page that comes in chunks, for its tags alone. See [`Extractor`].
    pub fn extractor(&mut self, hints: Hints<'_>) -> Extractor<'_> {
        self.begin(hints);
        Extractor::new(self)
    }

    fn begin(&mut self, hints: Hints<'_>) {
        if self.pipeline.cost.max(self.held.capacity()) > REUSED_BYTES {
            self.pipeline = Pipeline::new(&self.options, self.cpu, self.has_shortcuts);
            self.held = Vec::new();
        }
        self.held.clear();
        self.pipeline.begin(hints);
    }

    fn convert(&mut self, page: &[u8], hints: Hints<'_>) -> Result<(), Limit> {
        self.begin(hints);
        let page = Window::whole(page);
        self.pipeline.scanner.skim(page)?;
        self.pipeline.convert(page, &self.options)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(Options::default())
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}
