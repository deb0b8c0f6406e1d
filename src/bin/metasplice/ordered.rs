//! Gives the results of jobs in order, and bounds the memory of those in flight.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use metasplice::warc::Threads;

use crate::pool::{Pool, Task};

/// Of input, and as much again of output. Ordinary pages need a tenth of it.
const BYTES_PER_THREAD: usize = 16 << 20;

/// What a job gathers.
pub trait Output: Default + Send + 'static {
    /// The memory that it holds, roughly.
    fn weight(&self) -> usize;
}

impl Output for String {
    fn weight(&self) -> usize {
        self.len()
    }
}

/// Adds one page or so to an output, and says whether there are more.
type Job<T> = Box<dyn FnMut(&mut T) -> bool + Send>;

/// Jobs whose outputs go to `sink` in the order in which they were added.
///
/// A small input can give a large output. So while too much output waits for its turn, jobs pause
/// between their steps, and each is taken up again when its own turn has come.
pub struct Ordered<'p, T, S> {
    pool: &'p Pool,
    tasks: VecDeque<(Task<Turn<T>>, usize)>,
    input_bytes: usize,
    waiting: Arc<AtomicUsize>,
    max_bytes: usize,
    sink: S,
}

struct Turn<T> {
    output: T,
    /// The job, if it has paused.
    rest: Option<Job<T>>,
}

impl<'p, T: Output, E, S: FnMut(T) -> Result<(), E>> Ordered<'p, T, S> {
    pub fn new(pool: &'p Pool, sink: S) -> Self {
        let max_bytes = pool.threads().min(64) * BYTES_PER_THREAD;
        Self {
            pool,
            tasks: VecDeque::new(),
            input_bytes: 0,
            waiting: Arc::default(),
            max_bytes,
            sink,
        }
    }

    /// Adds a job of one step.
    pub fn add(&mut self, job: impl FnOnce() -> T + Send + 'static) -> Result<(), E> {
        let mut job = Some(job);
        self.add_steps(0, move |output| {
            *output = job.take().map_or_else(T::default, |job| job());
            false
        })
    }

    /// Adds a job that holds `bytes` of input. It is called until it returns false.
    pub fn add_steps(
        &mut self,
        bytes: usize,
        job: impl FnMut(&mut T) -> bool + Send + 'static,
    ) -> Result<(), E> {
        let (waiting, max) = (Arc::clone(&self.waiting), self.max_bytes);
        self.tasks.push_back((self.pool.spawn(move || run(Box::new(job), &waiting, max)), bytes));
        self.input_bytes += bytes;
        self.settle(self.pool.lead())
    }

    /// Waits for every job.
    pub fn flush(&mut self) -> Result<(), E> {
        self.settle(0)
    }

    fn settle(&mut self, keep: usize) -> Result<(), E> {
        while (self.tasks.len() > keep || self.input_bytes > self.max_bytes)
            && let Some((task, bytes)) = self.tasks.pop_front()
        {
            self.input_bytes -= bytes;
            let Turn { output, mut rest } = self.pool.wait(task);
            let weight = output.weight();
            (self.sink)(output)?;
            self.waiting.fetch_sub(weight, Relaxed);
            while let Some(job) = rest {
                let turn = run(job, &AtomicUsize::new(0), BYTES_PER_THREAD);
                (self.sink)(turn.output)?;
                rest = turn.rest;
            }
        }
        Ok(())
    }
}

/// Takes steps for as long as at most `max` bytes are `waiting`.
fn run<T: Output>(mut job: Job<T>, waiting: &AtomicUsize, max: usize) -> Turn<T> {
    let mut output = T::default();
    while waiting.load(Relaxed) <= max {
        let before = output.weight();
        let has_more = job(&mut output);
        waiting.fetch_add(output.weight().wrapping_sub(before), Relaxed);
        if !has_more {
            return Turn { output, rest: None };
        }
    }
    Turn { output, rest: Some(job) }
}
