//! What the three commands have in common: going through the inputs.

use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{iter, thread};

use metasplice::warc::{Blocks, Reader, Record, Sizes};

use crate::args::Common;
use crate::converter::Converter;
use crate::error::Error;
use crate::input::{Kind, Opened, Walk, is_stdin};
use crate::pool::Pool;
use crate::report::{Report, Reporter};

/// Records go to a thread in batches of this many bytes, so that handing them over costs little.
const BATCH_BYTES: usize = 256 << 10;

pub struct Run {
    pub converter: Arc<Converter>,
    pub pool: Pool,
    pub reporter: Reporter,
    pub walk: Walk,
    /// Whether standard output is written as the run goes. On a terminal that rules out a bar.
    pub streams_output: bool,
}

/// Neighbouring records of one file.
#[derive(Default)]
pub struct Batch {
    pub records: Vec<Record>,
    pub bytes: usize,
    /// What ended the file after these records.
    pub damage: Option<io::Error>,
}

impl Run {
    pub fn new(common: Common) -> Result<Self, Error> {
        if common.inputs.iter().filter(|path| is_stdin(path)).count() > 1 {
            return Err(Error::WrongCall("standard input (-) can be read only once".into()));
        }
        let jobs = common.jobs.or_else(|| thread::available_parallelism().ok());
        let reporter = Reporter::new(common.quiet);
        if let Some(label) = common.hints.unknown_charset() {
            let mut report = Report::default();
            report.warn(&format!("--charset {label} names no encoding and is passed over"));
            reporter.print(report);
        }
        Ok(Self {
            pool: Pool::new(jobs.unwrap_or(NonZeroUsize::MIN)),
            reporter,
            walk: Walk { arguments: common.inputs.clone(), follows_links: true, excluded: None },
            converter: Arc::new(Converter::new(common)?),
            streams_output: true,
        })
    }

    /// Each input, or the report of why it cannot be opened.
    pub fn inputs(&self) -> impl Iterator<Item = Result<Opened, Report>> {
        if self.walk.arguments.len() > 1 || self.walk.arguments.iter().any(|path| path.is_dir()) {
            self.start_crawl();
        }
        self.walk.entries().map(|entry| {
            let entry = entry.map_err(|(name, error)| Report::of_fault(&name, error))?;
            let name = entry.name.clone();
            let input = Opened::new(entry, &self.reporter.progress);
            let input = input.map_err(|error| Report::of_fault(&name, error))?;
            if input.kind == Kind::Warc {
                self.start_crawl();
            }
            Ok(input)
        })
    }

    /// The records of a WARC file. One too large to hold is the last of its batch.
    pub fn batches(
        &self,
        bytes: impl Read,
        is_gzip: bool,
        keeps_overflow: bool,
    ) -> impl Iterator<Item = Batch> {
        let blocks = Blocks::new(bytes, is_gzip, &self.pool, Sizes::USUAL);
        let mut records =
            Reader::new(blocks, self.converter.max_held_bytes(), keeps_overflow).peekable();
        iter::from_fn(move || {
            let mut batch = Batch::default();
            while let Some(record) = records.next_if(|next| batch.has_room_for(next)) {
                match record {
                    Ok(record) => {
                        batch.bytes += record.held_bytes();
                        batch.records.push(record);
                    }
                    Err(error) => batch.damage = Some(error),
                }
            }
            (!batch.records.is_empty() || batch.damage.is_some()).then_some(batch)
        })
    }

    fn start_crawl(&self) {
        let is_in_the_way = self.streams_output && io::stdout().is_terminal();
        if self.reporter.start_crawl() && io::stderr().is_terminal() && !is_in_the_way {
            let walk = self.walk.clone();
            self.reporter.show_progress(move || walk.total_len());
        }
    }
}

impl Drop for Run {
    /// Jobs are left only if standard output failed, and one may be reading a pipe that never ends.
    fn drop(&mut self) {
        self.pool.detach();
    }
}

impl Batch {
    /// A record and its conversion stay together, so that a second run sees that it has one.
    fn has_room_for(&self, next: &io::Result<Record>) -> bool {
        let Some(last) = self.records.last() else { return true };
        let is_its_conversion = || next.as_ref().is_ok_and(|next| next.is_conversion_of(last));
        last.is_held() && (self.bytes < BATCH_BYTES || is_its_conversion())
    }
}
