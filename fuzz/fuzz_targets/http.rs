#![no_main]
#![allow(dead_code, unused_imports, reason = "the command and the other target use the rest")]

#[path = "../../tests/cli/checks.rs"]
mod checks;
#[path = "../../src/bin/metasplice/pool.rs"]
mod pool;
#[path = "../../src/bin/metasplice/warc/mod.rs"]
mod warc;

libfuzzer_sys::fuzz_target!(|input: &[u8]| checks::http(input));
