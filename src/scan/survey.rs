//! The word search: how much of a whole page must be tokenized.
//!
//! It runs from the end of the page and stops at the first thing that matters, so together with
//! the tokenizer it reads each byte about once. It may name a later offset than needed, never an
//! earlier one.

use memchr::{memchr_iter, memmem};

use crate::capture::{Wanted, is_json_ld};
use crate::html::{Attributes, TagScan, is_tag, starts_ignoring_case};
use crate::vector::{Task, Vector};

const SCRIPT: &[u8] = b"<script";

/// Finds the offset of the last item, property or JSON-LD block, or of a script or comment that
/// the page may end in. Linear in the bytes after that offset, or in the page for a property.
pub(crate) struct Survey<'a> {
    pub page: &'a [u8],
    pub wanted: Wanted,
}

impl Task for Survey<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> Option<usize> {
        let page = self.page;
        // Too short for the search to see.
        if page.ends_with(b"<!--") {
            return Some(page.len() - 1);
        }
        let mut tail = Tail {
            page,
            json_ld: self.wanted.json_ld,
            next_script: None,
            open_until: Some(page.len()),
        };
        // A property counts only if an item comes before it.
        let (mut property, mut markup) = (None, None);
        let mut end = page.len();
        while let Some(at) = vector.rfind_clue(&page[..end]) {
            end = at + 4;
            if page[at] == b'<' {
                markup = markup.or_else(|| tail.matters(at).then_some(at));
            } else if self.wanted.microdata && at >= 3 {
                if starts_ignoring_case(&page[at - 3..], b"itemscope") {
                    return property.max(markup).or(Some(at));
                }
                property =
                    property.or(starts_ignoring_case(&page[at - 3..], b"itemprop").then_some(at));
            }
            if markup.is_some() && property.is_none_or(|property| Some(property) < markup) {
                return markup;
            }
        }
        markup
    }
}

/// Judges scripts and comments, the last first.
struct Tail<'a> {
    page: &'a [u8],
    json_ld: bool,
    /// The script that was judged before this one.
    next_script: Option<usize>,
    /// The next comment must close before this offset: the page's end, or the last script, whose
    /// end tag does not count within `<!--`.
    open_until: Option<usize>,
}

impl Tail<'_> {
    fn matters(&mut self, at: usize) -> bool {
        let rest = &self.page[at..];
        if rest.starts_with(b"<!--") {
            let is_open = |until: usize| {
                memmem::find(&self.page[at + 2..until.max(at + 2)], b"-->").is_none()
            };
            return self.open_until.take().is_some_and(is_open);
        }
        is_tag(rest, SCRIPT) && self.script_matters(at)
    }

    fn script_matters(&mut self, at: usize) -> bool {
        let next = self.next_script.replace(at);
        let tag = &self.page[at + 1..next.unwrap_or(self.page.len())];
        let Some(end) = TagScan::default().find_end(tag) else { return true };
        if next.is_none() {
            self.open_until = Some(at);
            let content = &tag[end..];
            if !memchr_iter(b'<', content).any(|at| is_tag(&content[at..], b"</script")) {
                return true;
            }
        }
        self.json_ld && is_json_ld(Attributes::new(&tag[SCRIPT.len() - 1..end]))
    }
}

/// Finds the last `<html` or `<body` tag.
pub(super) struct LastRootTag<'a>(pub &'a [u8]);

impl Task for LastRootTag<'_> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<V: Vector>(self, vector: V) -> Option<usize> {
        let (mut at, mut last) = (0, None);
        while let Some(len) = vector.find_markup(&self.0[at..], [b't', b'o']) {
            at += len;
            if is_tag(&self.0[at..], b"<html") || is_tag(&self.0[at..], b"<body") {
                last = Some(at);
            }
            at += 1;
        }
        last
    }
}
