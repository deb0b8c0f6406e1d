//! Runs jobs on several threads.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

use metasplice::warc::Threads;

/// Enough that one slow job leaves no thread idle (`cargo bench --bench warc`).
const JOBS_PER_THREAD: usize = 3;
/// A job may hold an open file, and a process may have as few as 256.
const MAX_JOBS: usize = 128;

type Job = Box<dyn FnOnce() + Send>;

/// The calling thread is one of the pool's: it runs jobs while it waits. So one thread means one.
pub struct Pool {
    shared: Arc<Shared>,
    threads: usize,
    workers: RefCell<Vec<JoinHandle<()>>>,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    closed: bool,
}

/// The result of a job, once it has run.
pub struct Task<T>(mpsc::Receiver<T>);

impl Pool {
    pub fn new(threads: NonZeroUsize) -> Self {
        Self { shared: Arc::default(), threads: threads.get(), workers: RefCell::default() }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Lets the jobs that have begun outlive the pool.
    pub fn detach(&self) {
        self.workers.take();
    }
}

impl Threads for Pool {
    type Task<T> = Task<T>;

    fn lead(&self) -> usize {
        if self.threads == 1 {
            0
        } else {
            self.threads.saturating_mul(JOBS_PER_THREAD).min(MAX_JOBS)
        }
    }

    fn spawn<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Task<T> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let mut queue = lock(&self.shared.queue);
        queue.jobs.push_back(Box::new(move || drop(sender.send(job()))));
        let has_backlog = queue.jobs.len() > 1;
        drop(queue);
        self.shared.changed.notify_one();
        // Threads start on demand, so one page starts none. Without one the work is only slower.
        let mut workers = self.workers.borrow_mut();
        if has_backlog && workers.len() + 1 < self.threads {
            let shared = Arc::clone(&self.shared);
            workers.extend(thread::Builder::new().spawn(move || shared.work()));
        }
        Task(receiver)
    }

    fn wait<T>(&self, task: Task<T>) -> T {
        loop {
            if let Ok(result) = task.0.try_recv() {
                return result;
            }
            let job = lock(&self.shared.queue).jobs.pop_front();
            match job {
                Some(job) => job(),
                None => return task.0.recv().expect("a job panicked"),
            }
        }
    }
}

impl Drop for Pool {
    /// Drops the jobs that have not begun, and waits for those that have.
    fn drop(&mut self) {
        *lock(&self.shared.queue) = Queue { jobs: VecDeque::new(), closed: true };
        self.shared.changed.notify_all();
        self.workers.take().into_iter().for_each(|worker| drop(worker.join()));
    }
}

impl Shared {
    fn work(&self) {
        loop {
            let is_idle = |queue: &mut Queue| queue.jobs.is_empty() && !queue.closed;
            let queue = self.changed.wait_while(lock(&self.queue), is_idle);
            let job = queue.unwrap_or_else(PoisonError::into_inner).jobs.pop_front();
            let Some(job) = job else { return };
            job();
        }
    }
}

/// Locks a mutex whose value stays sound even if a holder panicked.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
