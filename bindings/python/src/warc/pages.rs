//! A crawl's rows and faults in the file's order, however many threads find them.

use std::collections::VecDeque;
use std::iter::Fuse;
use std::sync::mpsc::Receiver;

use metasplice::Pool;
use metasplice::warc::{Crawl, Seekable, Settings, Sizes, Threads};

use super::file::File;
use super::row::{Fault, Row};
use crate::workers::Workers;

/// Of one record or gap.
pub type Outcome = Result<Option<Row>, Fault>;

pub struct Pages<'w> {
    file: File,
    crawl: Fuse<Crawl<'w, Workers>>,
    pool: Pool,
    workers: &'w Workers,
    ahead: VecDeque<Receiver<Outcome>>,
}

impl<'w> Pages<'w> {
    pub fn new(file: File, pool: Pool, workers: &'w Workers) -> Self {
        let max_payload = pool.options().limits.max_held_bytes;
        let settings = Settings { max_payload, is_for_copying: false, sizes: Sizes::USUAL };
        let seekable = file.is_seekable().then(|| Box::new(file.clone()) as Box<dyn Seekable>);
        let crawl = Crawl::new(file.clone(), seekable, workers, settings).fuse();
        Self { file, crawl, pool, workers, ahead: VecDeque::new() }
    }
}

impl Iterator for Pages<'_> {
    type Item = Outcome;

    fn next(&mut self) -> Option<Outcome> {
        while self.ahead.len() <= self.workers.lead() {
            let pool = self.pool.clone();
            self.ahead.push_back(match self.crawl.next() {
                Some(Ok(record)) => self.workers.spawn(move || Row::of(&record, &pool)),
                // The exception says more, and ends the file.
                Some(Err(_)) if self.file.exception().is_some() => continue,
                Some(Err(gap)) => self.workers.spawn(move || Err(Fault::Gap(gap.to_string()))),
                None => break,
            });
        }
        self.ahead.pop_front().map(|task| self.workers.wait(task))
    }
}
