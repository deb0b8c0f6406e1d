//! One engine as a WebAssembly instance. `../src/instance.ts` is the other side.
//!
//! JavaScript writes a call's byte strings where [`argument`] says, calls, and is called back with
//! the reply. Only bytes and JSON cross, so there is no handle to free, and no glue to generate.
#![cfg(target_family = "wasm")]

mod findings;
mod host;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

use host::Fault;
use metasplice::{Hints, Options, Pool};
use metasplice_bindings::{Stream, charset_label, run};

#[derive(Default)]
struct State {
    arguments: Arguments,
    /// Until `start`.
    options: Options,
    pool: Pool,
    streams: BTreeMap<u32, Stream>,
    last_stream: u32,
}

/// A page or a chunk and then four hints, or else two texts. Each has a buffer that only grows, and
/// its length.
#[derive(Default)]
struct Arguments([(Vec<u8>, usize); 5]);

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

impl Arguments {
    fn bytes(&self, slot: usize) -> &[u8] {
        let (buffer, len) = &self.0[slot];
        &buffer[..*len]
    }

    fn text(&self, slot: usize) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(slot))
    }

    fn with_hints<T>(&self, job: impl FnOnce(Hints<'_>) -> T) -> T {
        let (content_type, url) = (self.text(1), self.text(3));
        let [charset, fallback] = [2, 4].map(|slot| charset_label(&self.text(slot)));
        let [content_type, charset, url, fallback] =
            [&*content_type, &charset, &url, &fallback].map(|it| (!it.is_empty()).then_some(it));
        let hints = Hints::default().content_type(content_type).url(url);
        job(hints.charset(charset).fallback_charset(fallback))
    }
}

fn call(job: impl FnOnce(&mut State) -> Result<(), Fault>) {
    STATE.with_borrow_mut(job).unwrap_or_else(host::give_fault);
}

/// Where JavaScript is to write an argument of this length.
#[unsafe(no_mangle)]
extern "C" fn argument(slot: usize, len: usize) -> *mut u8 {
    STATE.with_borrow_mut(|state| {
        let (buffer, used) = &mut state.arguments.0[slot];
        if buffer.len() < len {
            *buffer = Vec::new();
            buffer.resize(len, 0);
        }
        *used = len;
        buffer.as_mut_ptr()
    })
}

/// Takes a name and a value.
#[unsafe(no_mangle)]
extern "C" fn set_option() {
    call(|State { arguments, options, .. }| {
        metasplice_bindings::set_option(options, &arguments.text(0), &arguments.text(1))
            .map_err(Fault::Argument)
    });
}

/// Takes `builtin` and a name, or `file` and its bytes. Gives the classes.
#[unsafe(no_mangle)]
extern "C" fn set_mapping() {
    call(|State { arguments, options, .. }| {
        let is_builtin = arguments.bytes(0) == b"builtin";
        let mapping = metasplice_bindings::mapping(is_builtin, arguments.bytes(1));
        let mapping = options.mapping.insert(mapping.map_err(Fault::Mapping)?);
        host::give_value(&findings::classes(mapping));
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn start() {
    STATE.with_borrow_mut(|state| state.pool = Pool::new(std::mem::take(&mut state.options)));
}

#[unsafe(no_mangle)]
extern "C" fn inject() {
    splice(false);
}

#[unsafe(no_mangle)]
extern "C" fn process() {
    splice(true);
}

fn splice(gives_findings: bool) {
    call(|State { arguments, pool, .. }| {
        Ok(run(pool, |engine| {
            let page = arguments.bytes(0);
            let spliced = arguments.with_hints(|hints| engine.process_with(page, hints))?;
            host::give_output(spliced.parts());
            if gives_findings {
                host::give_value(&findings::findings(spliced.extraction()));
            }
            Ok(())
        })?)
    });
}

#[unsafe(no_mangle)]
extern "C" fn extract() {
    call(|State { arguments, pool, .. }| {
        Ok(run(pool, |engine| {
            let page = arguments.bytes(0);
            let found = arguments.with_hints(|hints| engine.extract_with(page, hints))?;
            host::give_value(&findings::findings(found));
            Ok(())
        })?)
    });
}

/// Gives the stream's number.
#[unsafe(no_mangle)]
extern "C" fn open_extractor() {
    open(false);
}

#[unsafe(no_mangle)]
extern "C" fn open_injector() {
    open(true);
}

fn open(injects: bool) {
    STATE.with_borrow_mut(|State { arguments, pool, streams, last_stream, .. }| {
        *last_stream = last_stream.wrapping_add(1);
        streams.insert(*last_stream, arguments.with_hints(|it| Stream::new(pool, it, injects)));
        host::give_value(&last_stream.to_string());
    });
}

#[unsafe(no_mangle)]
extern "C" fn write(stream: u32) {
    call(|State { arguments, streams, .. }| {
        let stream = streams.get_mut(&stream).ok_or_else(ended)?;
        host::give_output([&stream.write(arguments.bytes(0))?, b"", b""]);
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn finish(stream: u32) {
    call(|state| {
        let mut stream = state.streams.remove(&stream).ok_or_else(ended)?;
        host::give_output([&stream.finish()?, b"", b""]);
        host::give_value(&stream.found(findings::findings)?);
        Ok(())
    });
}

#[unsafe(no_mangle)]
extern "C" fn abandon(stream: u32) {
    call(|state| {
        let mut stream = state.streams.remove(&stream).ok_or_else(ended)?;
        host::give_output([&stream.abandon()?, b"", b""]);
        Ok(())
    });
}

fn ended() -> Fault {
    Fault::Argument("the page has ended".into())
}
