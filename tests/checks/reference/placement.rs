//! Where the tags belong.

use std::ops::Range;

use html5ever::tokenizer::{Tag, TagKind};

use super::Document;
use super::dom::Node;

pub struct Placement<'a> {
    page: &'a str,
    /// The first `</head>` that counts, unless a `<body>` or `<frameset>` came before it.
    end_tag: Option<usize>,
    seen_body_tag: bool,
    /// The last place so far at which a `<meta>` would join the head.
    in_head: usize,
    head_is_over: bool,
    has_frameset: bool,
    /// The end of the last doctype or charset declaration in the first 1,024 bytes.
    declared: usize,
}

impl<'a> Placement<'a> {
    pub fn new(page: &'a str) -> Self {
        let in_head = skip_blanks(page, if page.starts_with('\u{FEFF}') { 3 } else { 0 });
        Self {
            page,
            end_tag: None,
            seen_body_tag: false,
            in_head,
            head_is_over: false,
            has_frameset: false,
            declared: 0,
        }
    }

    /// A tag outside templates, with the current node and its ancestors.
    pub fn tag(&mut self, tag: &Tag, start: usize, around: &[&Node]) {
        let buries = |node: &&Node| {
            node.is_named("noscript svg math")
                || (node.has("itemprop") && !node.is("html head body"))
        };
        match (tag.kind, &*tag.name) {
            (TagKind::StartTag, "body" | "frameset") => self.seen_body_tag = true,
            (TagKind::EndTag, "head") if !self.seen_body_tag && !around.iter().any(buries) => {
                self.end_tag.get_or_insert(start);
                self.head_is_over = true;
            }
            _ => {}
        }
    }

    /// A doctype outside templates. It counts where a `<meta>` would be inserted and close nothing.
    pub fn doctype(&mut self, span: &Range<usize>, current: Option<&Node>) {
        let closes = |node: &Node| node.is("colgroup") || !node.holds_html();
        if self.end_tag.is_none() && !self.has_frameset && !current.is_some_and(closes) {
            self.declaration(span);
        }
    }

    /// A `<meta>` tag that made an element.
    pub fn meta(&mut self, span: &Range<usize>) {
        let source = self.page[span.clone()].to_ascii_lowercase();
        if source.split("charset").skip(1).any(|rest| rest.trim_ascii_start().starts_with('=')) {
            self.declaration(span);
        }
    }

    fn declaration(&mut self, span: &Range<usize>) {
        if span.end <= 1024 && self.is_closed(span) {
            self.declared = span.end;
        }
    }

    /// Any token, with the elements that are open after it. Text has no span.
    pub fn token(&mut self, span: Option<Range<usize>>, open: &[&Node]) {
        self.head_is_over |= open.iter().any(|node| node.is("body frameset"));
        self.has_frameset |= open.iter().any(|node| node.is("frameset"));
        if let Some(span) = span
            && self.is_closed(&span)
            && !self.head_is_over
            && open.iter().all(|node| node.is("html head"))
        {
            self.in_head = skip_blanks(self.page, span.end);
        }
    }

    /// The page's end also ends a comment or a doctype, but nothing can be put after that.
    fn is_closed(&self, span: &Range<usize>) -> bool {
        let markup = &self.page[span.clone()];
        let closers: &[_] = if markup.starts_with("<!--") { &["-->", "--!>"] } else { &[">"] };
        span.end < self.page.len() || closers.iter().any(|closer| markup.ends_with(closer))
    }

    pub fn offset(&self) -> usize {
        self.end_tag.unwrap_or(self.in_head.max(self.declared))
    }

    pub fn strict_offset(&self) -> usize {
        self.in_head.max(self.declared)
    }
}

/// Passes white space and `</>`, which is no token.
fn skip_blanks(page: &str, from: usize) -> usize {
    let mut rest = page[from..].trim_ascii_start();
    while let Some((text, after)) = rest.split_once('<')
        && let Some(after) = after.strip_prefix("/>")
        && (text.is_empty() || spells_white_space(text))
    {
        rest = after.trim_ascii_start();
    }
    page.len() - rest.len()
}

/// Whether a head goes on after these character references.
fn spells_white_space(text: &str) -> bool {
    text.starts_with('&') && Document::parse(&format!("{text}<link>")).strict_offset > text.len()
}
