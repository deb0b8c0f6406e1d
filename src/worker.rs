//! All that an engine owns, and what it keeps of that from page to page.

use std::fmt;

use crate::hints::Hints;
use crate::limits::Limit;
use crate::options::Options;
use crate::pipeline::Pipeline;
use crate::scan::Strategy;

/// After a page that cost more bytes than this, the next one starts with fresh memory.
const REUSED_BYTES: usize = 4 << 20;

pub(crate) struct Worker {
    pub options: Options,
    strategy: Strategy,
    pub pipeline: Pipeline,
    /// The input that a chunked page holds.
    pub held: Vec<u8>,
}

impl Worker {
    pub fn new(options: Options, strategy: Strategy) -> Self {
        Self { pipeline: Pipeline::new(&options, strategy), held: Vec::new(), options, strategy }
    }

    pub fn begin(&mut self, hints: Hints<'_>) {
        if self.pipeline.cost.is_none_or(|cost| cost.max(self.held.capacity()) > REUSED_BYTES) {
            self.pipeline = Pipeline::new(&self.options, self.strategy);
            self.held = Vec::new();
        }
        self.held.clear();
        self.pipeline.begin(hints, &self.options);
    }

    pub fn hold(&mut self, piece: &[u8]) {
        // Sizes that are powers of two let the buffer use all that the engine keeps between pages.
        let len = self.held.len() + piece.len();
        self.held.reserve_exact(len.checked_next_power_of_two().unwrap_or(len) - self.held.len());
        self.held.extend_from_slice(piece);
    }

    pub fn check_held_bytes(&self) -> Result<(), Limit> {
        let held = self.held.len().saturating_add(self.pipeline.scanner.held_bytes());
        if held > self.options.limits.max_held_bytes { Err(Limit::HeldBytes) } else { Ok(()) }
    }
}

impl fmt::Debug for Worker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Worker").field("options", &self.options).finish_non_exhaustive()
    }
}
