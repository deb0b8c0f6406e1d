use crate::*;
use std::io::{self, Write};
#[derive(Debug, Default)]
pub struct Engine(Options);
impl Engine {
    pub fn new(options: Options) -> Self { Self(options) }
    pub fn options(&self) -> &Options { &self.0 }
    pub fn process<'a>(&'a mut self, page: &'a [u8]) -> Result<Spliced<'a>, Refusal> { todo!() }
    pub fn process_with<'a>(&'a mut self, page: &'a [u8], hints: Hints<'_>) -> Result<Spliced<'a>, Refusal> { todo!() }
    pub fn extract(&mut self, page: &[u8]) -> Result<Extraction<'_>, Refusal> { todo!() }
    pub fn extract_with(&mut self, page: &[u8], hints: Hints<'_>) -> Result<Extraction<'_>, Refusal> { todo!() }
    pub fn injector<W: Write>(&mut self, next: W, hints: Hints<'_>) -> Injector<'_, W> { todo!() }
    pub fn extractor(&mut self, hints: Hints<'_>) -> Extractor<'_> { todo!() }
}
#[derive(Clone, Copy, Debug)]
pub struct Extraction<'a>(&'a ());
impl<'a> Extraction<'a> {
    pub fn tags(&self) -> Tags<'a> { todo!() }
    pub fn warnings(&self) -> &'a [Warning] { todo!() }
    /// False for input that was passed over as not HTML.
    pub fn is_html(&self) -> bool { todo!() }
}
#[derive(Clone, Copy, Debug)]
pub struct Spliced<'a>(&'a ());
impl<'a> Spliced<'a> {
    pub fn tags(&self) -> Tags<'a> { todo!() }
    pub fn warnings(&self) -> &'a [Warning] { todo!() }
    pub fn is_html(&self) -> bool { todo!() }
    /// Before, block, after. The block is empty if the page does not change.
    pub fn parts(&self) -> [&'a [u8]; 3] { todo!() }
    pub fn write_to<W: Write + ?Sized>(&self, out: &mut W) -> io::Result<()> { todo!() }
}
/// `write` fails only if `next` does. After a refusal it passes everything on.
pub struct Injector<'e, W: Write>(&'e mut Engine, W);
impl<'e, W: Write> Injector<'e, W> {
    pub fn get_mut(&mut self) -> &mut W { todo!() }
    pub fn finish(self) -> io::Result<(W, Result<Extraction<'e>, Refusal>)> { todo!() }
}
impl<W: Write> Write for Injector<'_, W> {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> { todo!() }
    fn flush(&mut self) -> io::Result<()> { todo!() }
}
/// `write` fails only with a `Refusal` inside the `io::Error`; `finish` then gives it again.
pub struct Extractor<'e>(&'e mut Engine);
impl<'e> Extractor<'e> {
    pub fn finish(self) -> Result<Extraction<'e>, Refusal> { todo!() }
}
impl Write for Extractor<'_> {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> { todo!() }
    fn flush(&mut self) -> io::Result<()> { todo!() }
}
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    use super::*;
    /// `portable`: the memchr twin in place of the vector code. `full_scan`: no word search, no early stop.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct Tuning { pub portable: bool, pub full_scan: bool }
    pub fn engine(options: Options, tuning: Tuning) -> Engine { todo!() }
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct TagToken { pub span: std::ops::Range<usize>, pub is_end: bool, pub self_closing: bool }
    /// The tokenizer alone, fed `chunk` bytes at a time. With no tree there is no CDATA, and a start
    /// tag's name alone switches the state: script, style, xmp, iframe, noembed, noframes, title,
    /// textarea, plaintext (not noscript).
    pub fn tokenize(page: &[u8], chunk: usize, tuning: Tuning, each: impl FnMut(TagToken)) { todo!() }
    /// The word search alone: how far the page must be tokenized, if at all.
    pub fn survey(page: &[u8], tuning: Tuning) -> Option<usize> { todo!() }
    /// The repair pass alone: a JSON array of the block's top-level values, numbers as strings. None if too deep.
    pub fn repair(block: &str) -> Option<String> { todo!() }
}
