//! What the three commands have in common: going through the inputs.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;

use metasplice::warc::{Crawl, Format, Seekable, Settings, Sizes};

use metasplice::Options;

use crate::args::Common;
use crate::converter::Converter;
use crate::error::Error;
use crate::input::{Batch, Kind, Opened, Walk, batches, is_stdin};
use crate::pool::Pool;
use crate::report::{Report, Reporter};

pub struct Run {
    pub converter: Arc<Converter>,
    pub pool: Pool,
    pub reporter: Reporter,
    pub walk: Walk,
    /// Whether standard output is written as the run goes. On a terminal that rules out a bar.
    pub streams_output: bool,
}

impl Run {
    /// If it `needs_success`, responses whose status is not 2xx are passed over.
    pub fn new(common: Common, options: Options, needs_success: bool) -> Result<Self, Error> {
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
            converter: Arc::new(Converter::new(common, options, needs_success)),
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
            if matches!(input.kind, Kind::Crawl(_)) {
                self.start_crawl();
            }
            Ok(input)
        })
    }

    /// The records of a crawl.
    pub fn batches(&self, input: Opened, is_for_copying: bool) -> impl Iterator<Item = Batch> {
        let max_payload = self.converter.max_held_bytes();
        let settings = Settings { max_payload, is_for_copying, sizes: Sizes::USUAL };
        let is_zip = matches!(input.kind, Kind::Crawl(crawl) if crawl.format == Format::Wacz);
        let file = is_zip.then(|| input.reopen()).flatten();
        let file = file.map(|file| Box::new(file) as Box<dyn Seekable>);
        batches(Crawl::new(input.bytes, file, &self.pool, settings))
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
