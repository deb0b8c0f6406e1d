//! Gathers a long block as it passes.

use std::io::{self, Write};

use super::head::MAX_HEAD;
use super::window::spool_error;
use crate::warc::record::Overflow;
use crate::warc::settings::Settings;

/// So many bytes are searched at once, before the window lets go of them.
pub const STEP: u64 = 1 << 20;

pub struct Collector {
    /// The block, or its start if there is an `overflow`.
    pub held: Vec<u8>,
    pub overflow: Option<Overflow>,
    room: usize,
    keeps_overflow: bool,
}

impl Collector {
    pub fn new(len: u64, settings: &Settings) -> Self {
        let fits = len <= settings.max_payload.saturating_add(MAX_HEAD) as u64;
        let room = if fits { len as usize } else { MAX_HEAD };
        Self { held: Vec::new(), overflow: None, room, keeps_overflow: settings.is_for_copying }
    }
}

impl Write for Collector {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let len = bytes.len().min(self.room - self.held.len());
        if len > 0 {
            // The length is only a claim, so it decides little of what is reserved.
            if self.held.capacity() - self.held.len() < len {
                let more = self.held.len().max(len).max(4 << 20);
                self.held.reserve_exact(more.min(self.room - self.held.len()));
            }
            self.held.extend_from_slice(&bytes[..len]);
            return Ok(len);
        }
        let overflow = match &mut self.overflow {
            Some(overflow) => overflow,
            // Only a record that is known to be whole may reach the output.
            none if self.keeps_overflow => {
                none.insert(Overflow::Spooled(tempfile::tempfile().map_err(spool_error)?))
            }
            none => none.insert(Overflow::Skipped),
        };
        match overflow {
            Overflow::Spooled(file) => file.write(bytes).map_err(spool_error),
            Overflow::Skipped => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
