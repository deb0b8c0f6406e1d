#![no_main]
#![allow(dead_code, reason = "the command and the other target use the rest")]

#[path = "../../tests/cli/checks.rs"]
mod checks;
#[path = "../../src/bin/metasplice/pool.rs"]
mod pool;
#[path = "../../tests/cli/wreck.rs"]
mod wreck;

libfuzzer_sys::fuzz_target!(|input: &[u8]| checks::warc(input));
