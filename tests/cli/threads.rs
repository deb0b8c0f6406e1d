//! How the command's pool ends.

use std::{num::NonZeroUsize, sync::mpsc, thread, time::Duration};

use metasplice::warc::Threads;

use crate::pool::Pool;

/// A pool whose worker has begun `job`, and a channel that hears of the job's end.
fn busy_pool(job: impl FnOnce() + Send + 'static) -> (Pool, mpsc::Receiver<&'static str>) {
    let (pool, (events, seen)) = (Pool::new(NonZeroUsize::new(2).unwrap()), mpsc::channel());
    pool.spawn(move || {
        events.send("began").unwrap();
        job();
        events.send("ended").unwrap();
    });
    // A worker starts only for a backlog.
    pool.spawn(|| ());
    assert_eq!(seen.recv(), Ok("began"));
    (pool, seen)
}

/// LeakSanitizer reports a thread that is still ending.
#[test]
fn no_thread_outlives_its_pool() {
    let (pool, seen) = busy_pool(|| thread::sleep(Duration::from_millis(50)));
    drop(pool);
    assert_eq!(seen.try_recv(), Ok("ended"));
}

#[test]
fn a_detached_pool_does_not_wait_for_a_stalled_job() {
    let (input, stalled) = mpsc::channel::<()>();
    let (pool, seen) = busy_pool(move || _ = stalled.recv_timeout(Duration::from_secs(60)));
    pool.detach();
    drop(pool);
    assert_eq!(seen.try_recv(), Err(mpsc::TryRecvError::Empty));
    drop(input);
    assert_eq!(seen.recv(), Ok("ended"));
}
