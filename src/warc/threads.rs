//! Where a file's segments are inflated.

/// Runs jobs whose results are needed later.
pub trait Threads {
    /// The result of a job, once it has run.
    type Task<T>;

    /// How many jobs to start ahead of the one whose result is needed next.
    fn lead(&self) -> usize;

    fn spawn<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Self::Task<T>;

    fn wait<T>(&self, task: Self::Task<T>) -> T;
}

/// Runs each job at once, on the caller's thread.
pub struct OneThread;

impl Threads for OneThread {
    type Task<T> = T;

    fn lead(&self) -> usize {
        0
    }

    fn spawn<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        job()
    }

    fn wait<T>(&self, task: T) -> T {
        task
    }
}
