//! Items by number, so that shared and cyclic ones cross to a host as a flat table.

use std::collections::HashMap;

use metasplice::{Item, Items};

/// The place of each item in [`Items::all`].
pub struct Numbering<'a>(HashMap<Item<'a>, usize>);

impl<'a> Numbering<'a> {
    /// Numbers a page's items.
    pub fn new(items: Items<'a>) -> Self {
        Self(items.all().zip(0..).collect())
    }

    /// The number of an item of that page.
    pub fn of(&self, item: Item<'a>) -> usize {
        self.0[&item]
    }
}
