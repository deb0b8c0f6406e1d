//! The places in a page's head that a splice needs, as offsets in the page as it came.

use std::ops::Range;

use super::route::Route;
use crate::html::TreeState;

#[derive(Default)]
pub(crate) struct Places {
    /// Where the tags go if the page ends here. More input only moves it forwards.
    pub point: Place,
    /// The last place where they would go under any options.
    pub head_end: Place,
    /// The first tag that may be an earlier run's.
    pub earlier: Option<Place>,
    /// The `<meta>` tags in the head, and perhaps a few after it.
    pub metas: Vec<Range<usize>>,
    /// How many of them stand before the doctype or `<head>`.
    early_metas: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub offset: usize,
    /// The same in the reader's text, once the reader has been asked.
    in_text: Option<u64>,
}

impl Place {
    /// A transcoder knows only the offsets that it has just passed.
    fn follow(&mut self, in_text: u64, route: &Route) {
        if self.in_text.replace(in_text) != Some(in_text) {
            self.offset = route.in_source(in_text) as usize;
        }
    }
}

impl Places {
    /// How much of an unfinished page stays as it is, whatever follows.
    pub fn settled(&self, replaces: bool) -> usize {
        let earlier = self.earlier.filter(|_| replaces).unwrap_or(self.point);
        earlier.offset.min(self.point.offset)
    }

    /// The part of `metas` that may hold an earlier run's tags.
    pub fn suspects(&self) -> &[Range<usize>] {
        self.earlier.and(self.metas.get(self.early_metas..)).unwrap_or_default()
    }

    pub(super) fn reset(&mut self) {
        (self.point, self.head_end, self.earlier, self.early_metas) = Default::default();
        self.metas.clear();
    }

    pub(super) fn follow(&mut self, tree: &TreeState, route: &Route, is_strict: bool) {
        let head = tree.head();
        self.point.follow(head.splice_point(is_strict), route);
        self.head_end.follow(head.splice_point(true).max(head.splice_point(false)), route);
        if let Some(start) = head.first_transparent {
            self.earlier.get_or_insert_default().follow(start, route);
        }
        self.early_metas = tree.early_metas;
        let new = tree.metas.get(self.metas.len()..).unwrap_or_default().iter();
        let in_source = |offset| route.in_source(offset) as usize;
        self.metas.extend(new.map(|tag| in_source(tag.start)..in_source(tag.end)));
    }
}
