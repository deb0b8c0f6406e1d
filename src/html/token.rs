//! What the tokenizer hands on.

use super::attributes::Attributes;
use super::name::{Element, Name};

/// A start or end tag. It borrows the page.
#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    pub name: Name,
    /// The bytes between the name and the `>`.
    pub source: &'a [u8],
    /// The offsets of the `<` and of the byte after the `>`.
    pub start: u64,
    pub end: u64,
    pub self_closing: bool,
    /// False only if it has no `id`, which spares most tags the parsing of their attributes.
    pub may_have_id: bool,
    /// False only if it has no `item…` attribute.
    pub may_have_item: bool,
}

impl<'a> Tag<'a> {
    /// A tag that the page left out.
    pub fn implied(name: impl Into<Name>) -> Self {
        Self {
            name: name.into(),
            source: b"",
            start: u64::MAX,
            end: u64::MAX,
            self_closing: false,
            may_have_id: false,
            may_have_item: false,
        }
    }

    pub fn is_implied(&self) -> bool {
        self.start == u64::MAX
    }

    #[inline]
    pub fn element(&self) -> Element {
        self.name.element
    }

    pub fn attributes(&self) -> Attributes<'a> {
        Attributes::new(self.source)
    }
}

/// How the tokenizer reads what follows a start tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Content {
    #[default]
    Data,
    /// RCDATA or RAWTEXT, up to the end tag of this name. They differ only once decoded.
    Text(&'static &'static str),
    ScriptData,
    Plaintext,
}

impl Content {
    /// The content of an HTML element.
    pub fn of(element: Element) -> Self {
        match element {
            Element::Script => Self::ScriptData,
            Element::Plaintext => Self::Plaintext,
            Element::Iframe => Self::Text(&"iframe"),
            Element::Noembed => Self::Text(&"noembed"),
            Element::Noframes => Self::Text(&"noframes"),
            Element::Style => Self::Text(&"style"),
            Element::Textarea => Self::Text(&"textarea"),
            Element::Title => Self::Text(&"title"),
            Element::Xmp => Self::Text(&"xmp"),
            _ => Self::Data,
        }
    }
}

/// Takes tokens in the page's order. Text comes undecoded and in pieces, but a piece never ends
/// within a [short character reference](super::reference::SHORT).
pub(crate) trait TokenSink {
    fn start_tag(&mut self, tag: &Tag<'_>) -> Content;

    fn end_tag(&mut self, tag: &Tag<'_>);

    /// True spares the calls to [`text`](Self::text).
    fn ignores_text(&self) -> bool {
        false
    }

    fn text(&mut self, bytes: &[u8], offset: u64);

    /// A piece of a CDATA section's text.
    fn cdata(&mut self, _bytes: &[u8], _offset: u64) {}

    /// Whether `<![CDATA[` opens a section here, and not a bogus comment.
    fn allows_cdata(&self) -> bool {
        false
    }

    fn comment(&mut self, _end: u64) {}

    /// `</>`, which is no token: the text after it goes on from the text before it.
    fn nameless_end_tag(&mut self, _start: u64, _end: u64) {}

    /// `source` is what stands between `<!doctype` and `>`.
    fn doctype(&mut self, _source: &[u8], _end: u64) {}
}
