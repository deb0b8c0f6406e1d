//! The `metasplice` command, run as a user runs it, and the checks of its WARC reader.

mod containers;
mod damage;
mod files;
mod formats;
mod fuzzed;
mod large;
mod pages;
mod records;
mod recovery;
mod support;
mod threads;
mod warc_files;

// The command is no library, so its pool is compiled again to be checked from within.
mod checks;
#[allow(dead_code, reason = "the command uses the rest")]
#[path = "../../src/bin/metasplice/pool.rs"]
mod pool;
mod wreck;
