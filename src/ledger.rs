//! The work that a page has cost, and its warnings.

use crate::limits::Limit;
use crate::warning::{Warning, WarningKind};

/// The work that counts for looking at one node or key. A byte counts as one.
pub(crate) const VISIT: usize = 4;
/// The work that counts for a name that is sorted or searched for.
pub(crate) const SORT: usize = 32;

#[derive(Default)]
pub(crate) struct Ledger {
    pub warnings: Vec<Warning>,
    work: usize,
    max_work: usize,
    /// The most work of any earlier stage.
    peak: usize,
}

impl Ledger {
    pub fn begin(&mut self, max_work: usize) {
        self.warnings.clear();
        (self.work, self.max_work, self.peak) = (0, max_work, 0);
    }

    /// A mapping has the whole limit to itself, as the page's own tags have.
    pub fn next_stage(&mut self) {
        (self.peak, self.work) = (self.cost(), 0);
    }

    /// Counts work, since an expansion can be exponential and write nothing.
    #[inline]
    pub fn charge(&mut self, work: usize) -> Result<(), Limit> {
        self.work = self.work.saturating_add(work);
        if self.work > self.max_work { Err(Limit::TagBytes) } else { Ok(()) }
    }

    /// Of the current stage.
    #[cfg(feature = "internals")]
    pub fn work(&self) -> usize {
        self.work
    }

    pub fn cost(&self) -> usize {
        self.peak.max(self.work)
    }

    pub fn warn(&mut self, kind: WarningKind, offset: u64) {
        self.add(Warning::new(kind, offset));
    }

    pub fn add(&mut self, warning: Warning) {
        if self.warnings.last() != Some(&warning) {
            self.work = self.work.saturating_add(warning.held_bytes());
            self.warnings.push(warning);
        }
    }
}
