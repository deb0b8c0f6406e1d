//! A page that comes in chunks, with an engine of its own until it is dropped.

use std::io::{self, Write};
use std::mem;
use std::sync::Arc;

use metasplice::{Engine, Extraction, Extractor, Hints, Injector, Refusal};
use self_cell::{MutBorrow, self_cell};

use crate::pool::{Failure, Pool, guarded};

enum State<'e> {
    Extracting(Extractor<'e>),
    Injecting(Injector<'e, Vec<u8>>),
    Finished(Result<Extraction<'e>, Refusal>),
    Abandoned,
}

self_cell!(
    struct Cell {
        owner: MutBorrow<Engine>,
        #[not_covariant]
        dependent: State,
    }
);

/// An extractor or an injector. Each step gives the output that is ready, which for an extractor is
/// none. Only making and dropping it touch the pool.
pub struct Stream {
    pool: Arc<Pool>,
    /// Nothing after a panic, so that the engine is not used again.
    cell: Option<Cell>,
}

impl Stream {
    /// Begins a page.
    pub fn new(pool: &Arc<Pool>, hints: Hints<'_>, injects: bool) -> Self {
        let cell = Cell::new(MutBorrow::new(pool.take()), |engine| match engine.borrow_mut() {
            engine if injects => State::Injecting(engine.injector(Vec::new(), hints)),
            engine => State::Extracting(engine.extractor(hints)),
        });
        Self { pool: Arc::clone(pool), cell: Some(cell) }
    }

    /// Takes the next chunk. Only an extractor refuses a page here.
    pub fn write(&mut self, chunk: &[u8]) -> Result<Vec<u8>, Failure> {
        self.step(|state| match state {
            State::Extracting(extractor) => extractor.write_all(chunk).map(|()| Vec::new()),
            State::Injecting(injector) => {
                injector.write_all(chunk).map(|()| mem::take(injector.get_mut()))
            }
            _ => Err(ended()),
        })
    }

    /// Ends the page. A refused page comes out unchanged, and [`found`](Self::found) tells of it.
    pub fn finish(&mut self) -> Result<Vec<u8>, Failure> {
        self.step(|state| {
            let (output, found) = match mem::replace(state, State::Abandoned) {
                State::Extracting(extractor) => (Vec::new(), extractor.finish()),
                State::Injecting(injector) => injector.finish()?,
                _ => return Err(ended()),
            };
            *state = State::Finished(found);
            Ok(output)
        })
    }

    /// Gives the page up: what is held comes out with no tags.
    pub fn abandon(&mut self) -> Result<Vec<u8>, Failure> {
        self.step(|state| match mem::replace(state, State::Abandoned) {
            State::Injecting(injector) => injector.abandon(),
            _ => Ok(Vec::new()),
        })
    }

    /// Converts what was found in a finished page.
    pub fn found<T>(&mut self, convert: impl FnOnce(Extraction<'_>) -> T) -> Result<T, Failure> {
        self.step(|state| match *state {
            State::Finished(found) => found.map(convert).map_err(io::Error::other),
            _ => Err(io::Error::other("the page is not finished")),
        })
    }

    fn step<T>(&mut self, job: impl FnOnce(&mut State<'_>) -> io::Result<T>) -> Result<T, Failure> {
        let mut cell = self.cell.take().ok_or_else(|| failure(ended()))?;
        let result = guarded(|| cell.with_dependent_mut(|_, state| job(state)))?;
        self.cell = Some(cell);
        result.map_err(failure)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if let Some(cell) = self.cell.take() {
            self.pool.put_back(cell.into_owner().into_inner());
        }
    }
}

fn ended() -> io::Error {
    io::Error::other("the page has ended")
}

/// Writing to memory cannot fail, and the hosts check the order of calls, so all else is a bug.
fn failure(error: io::Error) -> Failure {
    error.downcast().map_or_else(Failure::bug, Failure::Refusal)
}
