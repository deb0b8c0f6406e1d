//! Engines for a host whose threads share one object.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError};

use metasplice::{Engine, Options, Refusal};

/// Engines with the same options: as many as there have been callers at one time.
pub struct Pool {
    options: Options,
    idle: Mutex<Vec<Engine>>,
}

/// Why a call gave no result.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// The page is past a limit.
    Refusal(Refusal),
    /// A bug, with a message for the host's exception.
    Panic(String),
}

impl Pool {
    /// A pool with no engine yet.
    pub fn new(options: Options) -> Self {
        Self { options, idle: Mutex::default() }
    }

    /// The options of its engines.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Runs `job` with an engine of its own. An engine that panics is not used again.
    pub fn run<T>(
        &self,
        job: impl FnOnce(&mut Engine) -> Result<T, Refusal>,
    ) -> Result<T, Failure> {
        let mut engine = self.take();
        let result = guarded(|| job(&mut engine))?;
        self.put_back(engine);
        result.map_err(Failure::Refusal)
    }

    pub(crate) fn take(&self) -> Engine {
        let idle = self.idle().pop();
        idle.unwrap_or_else(|| Engine::new(self.options.clone()))
    }

    pub(crate) fn put_back(&self, engine: Engine) {
        self.idle().push(engine);
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Failure {
    pub(crate) fn bug(cause: impl Display) -> Self {
        Self::Panic(format!("a bug in metasplice: {cause}"))
    }
}

/// Makes an error of a panic.
pub(crate) fn guarded<T>(job: impl FnOnce() -> T) -> Result<T, Failure> {
    panic::catch_unwind(AssertUnwindSafe(job)).map_err(|cause| {
        let text = cause.downcast_ref::<String>().map(String::as_str);
        Failure::bug(text.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no message"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error_and_costs_only_its_engine() {
        let pool = Pool::new(Options::default());
        let failure = pool.run::<()>(|_| panic!("on purpose"));
        assert_eq!(failure, Err(Failure::Panic("a bug in metasplice: on purpose".into())));
        assert_eq!(pool.idle().len(), 0);
        assert_eq!(pool.run(|_| Ok(7)), Ok(7));
    }

    #[test]
    fn engines_are_made_for_callers_at_one_time_and_reused() {
        let pool = Pool::new(Options::default());
        for _ in 0..3 {
            assert_eq!(pool.run(|_| Ok(pool.run(|_| Ok(7)))), Ok(Ok(7)));
        }
        assert_eq!(pool.idle().len(), 2);
    }
}
