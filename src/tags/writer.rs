//! Turns paths and values into tags, within the limit on tags and work.

use super::list::TagList;
use super::value;
use crate::limits::Limit;
use crate::options::Options;
use crate::warning::{Warning, WarningKind};

/// The bytes of a tag besides its name and value.
const MARKUP_BYTES: usize = "<meta name=\"\" content=\"\" />\n".len();

/// Where a page's tags and warnings are made, and stay until the next page.
#[derive(Default)]
pub(crate) struct Buffers {
    pub tags: TagList,
    pub warnings: Vec<Warning>,
    path: String,
    value: String,
}

impl Buffers {
    pub fn clear(&mut self) {
        self.tags.clear();
        self.warnings.clear();
    }
}

pub(crate) struct Writer<'a> {
    buffers: &'a mut Buffers,
    pub options: &'a Options,
    max_chars: Option<usize>,
    tag_bytes: usize,
    work: usize,
}

impl<'a> Writer<'a> {
    /// The work that counts for looking at one node or key. A byte counts as one.
    pub const VISIT: usize = 4;
    /// The work that counts for a name that is sorted or searched for.
    pub const SORT: usize = 32;

    pub fn new(buffers: &'a mut Buffers, options: &'a Options) -> Self {
        // A mapping needs whole values, so they are cut after it.
        let max_chars = options.max_value_chars.filter(|_| options.mapping.is_none());
        Self { buffers, options, max_chars, tag_bytes: 0, work: 0 }
    }

    /// Counts work, since an expansion can be exponential and write nothing.
    #[inline]
    pub fn charge(&mut self, work: usize) -> Result<(), Limit> {
        self.work = self.work.saturating_add(work);
        if self.work > self.options.limits.max_tag_bytes { Err(Limit::TagBytes) } else { Ok(()) }
    }

    /// The larger of the two counts that the limit bounds.
    pub fn cost(&self) -> usize {
        self.tag_bytes.max(self.work)
    }

    /// The name of the next tag.
    #[inline]
    pub fn path(&mut self) -> &mut String {
        &mut self.buffers.path
    }

    /// Makes the path its first `len` bytes and one more part.
    #[inline]
    pub fn branch(&mut self, len: usize, part: &str) -> Result<(), Limit> {
        let path = self.path();
        path.truncate(len);
        path.push_str(if len == 0 { "" } else { "." });
        path.push_str(part);
        self.charge(Self::VISIT + part.len())
    }

    /// Adds a tag under the path, unless the value is blank. Returns whether it has a value.
    pub fn write(&mut self, value: &str, offset: u64) -> Result<bool, Limit> {
        self.charge(value.len())?;
        let Buffers { tags, path, value: scratch, .. } = &mut *self.buffers;
        let whole = value::clean(value, scratch);
        let value = value::cut(whole, self.max_chars);
        if !value.is_empty() {
            self.tag_bytes = self.tag_bytes.saturating_add(MARKUP_BYTES + path.len() + value.len());
            if self.tag_bytes > self.options.limits.max_tag_bytes {
                return Err(Limit::TagBytes);
            }
            tags.push(path, value, offset);
        }
        Ok(!whole.is_empty())
    }

    pub fn warn(&mut self, kind: WarningKind, offset: u64) {
        let warning = Warning::new(kind, offset);
        if self.buffers.warnings.last() != Some(&warning) {
            self.buffers.warnings.push(warning);
            self.work = self.work.saturating_add(size_of::<Warning>());
        }
    }
}
