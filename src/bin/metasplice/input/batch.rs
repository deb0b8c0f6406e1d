//! Groups a crawl's records into the work of one job.

use std::collections::VecDeque;
use std::{io, iter};

use metasplice::warc::Record;

/// Records go to a thread in batches of this many bytes, so that handing them over costs little.
const BATCH_BYTES: usize = 256 << 10;

/// Neighbouring records of one file.
#[derive(Default)]
pub struct Batch {
    pub records: VecDeque<Record>,
    pub bytes: usize,
    /// What could not be read after these records.
    pub damage: Option<io::Error>,
}

/// A record too large to hold is the last of its batch.
pub fn batches(records: impl Iterator<Item = io::Result<Record>>) -> impl Iterator<Item = Batch> {
    let mut records = records.peekable();
    iter::from_fn(move || {
        let mut batch = Batch::default();
        while batch.damage.is_none()
            && let Some(record) = records.next_if(|next| batch.has_room_for(next))
        {
            match record {
                Ok(record) => {
                    batch.bytes += record.held_bytes();
                    batch.records.push_back(record);
                }
                Err(error) => batch.damage = Some(error),
            }
        }
        (!batch.records.is_empty() || batch.damage.is_some()).then_some(batch)
    })
}

impl Batch {
    /// A record and its conversion stay together, so that a second run sees that it has one.
    fn has_room_for(&self, next: &io::Result<Record>) -> bool {
        let Some(last) = self.records.back() else { return true };
        let is_its_conversion = || next.as_ref().is_ok_and(|next| next.is_conversion_of(last));
        last.is_held() && (self.bytes < BATCH_BYTES || is_its_conversion())
    }
}
