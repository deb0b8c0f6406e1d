//! What the speed benches share: pages, and the jobs that are timed on them.
#![allow(dead_code, reason = "each bench uses a part")]

pub mod generator;
pub mod jobs;
pub mod pages;
pub mod peers;
