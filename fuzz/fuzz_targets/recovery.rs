#![no_main]

#[path = "../../tests/cli/recovery.rs"]
mod recovery;

libfuzzer_sys::fuzz_target!(|input: &[u8]| recovery::recovery(input));
