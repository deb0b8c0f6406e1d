//! Prints the ratio table: `cargo bench --bench ratios [-- [ROW...] [--rounds=N]]`.
//!
//! The contestants take turns, so that a busy moment hits all alike. A turn is a pass over all of
//! the row's pages, so that nobody finds a page in the cache because another has just read it.

mod common;

use std::{env, time::Duration};

use common::{
    jobs::{Job, Worker},
    pages::{self, Class, Page},
};
use cpu_time::ThreadTime;

/// Name, pages, our job, the peer's job, and the ratio to reach.
struct Row(&'static str, Option<Class>, Job, Job, Option<f64>);

const ROWS: [Row; 9] = [
    Row("all", None, Job::Whole, Job::LolHtml, Some(5.0)),
    Row("microdata", Some(Class::Microdata), Job::Whole, Job::LolHtml, Some(3.5)),
    Row("jsonld", Some(Class::JsonLd), Job::Whole, Job::LolHtml, None),
    Row("injector", None, Job::Injector, Job::LolHtmlChunks, Some(3.0)),
    Row("extractor", None, Job::Extractor, Job::LolHtmlChunksNoOutput, Some(3.0)),
    Row("plain", Some(Class::Plain), Job::Whole, Job::Memcpy, Some(0.4)),
    Row("memcpy", None, Job::Whole, Job::Memcpy, None),
    Row("html5gum", None, Job::Whole, Job::Html5gum, None),
    Row("scraper", None, Job::Whole, Job::Scraper, None),
];

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let rounds = arguments.iter().find_map(|argument| argument.strip_prefix("--rounds="));
    let rounds = rounds.map_or(7, |rounds| rounds.parse().expect("--rounds takes a number"));
    let names: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    let is_chosen = |row: &&Row| names.is_empty() || names.iter().any(|name| *name == row.0);
    if !ROWS.iter().any(|row| is_chosen(&row)) {
        // No error: `cargo bench FILTER` hands its filter to every bench.
        return println!("no such row; the rows are {}", ROWS.map(|row| row.0).join(", "));
    }

    let pages = pages::load();
    println!("One thread, CPU time, best of {rounds}. Chunks are 16 KiB.\n");
    println!(
        "| Row       | Pages |    MB |  MB/s | Peer                  |  MB/s |  Ratio | Target |"
    );
    println!(
        "|-----------|------:|------:|------:|-----------------------|------:|-------:|-------:|"
    );
    for &Row(name, class, ours, peer, target) in ROWS.iter().filter(is_chosen) {
        let pages = pages::select(&pages, class);
        if pages.is_empty() {
            continue;
        }
        let (count, megabytes) = (pages.len(), pages::total_bytes(&pages) as f64 / 1e6);
        let [our_rate, peer_rate] =
            race([ours, peer], &pages, rounds).map(|time| megabytes / time.as_secs_f64());
        let (peer, ratio) = (format!("{peer:?}"), our_rate / peer_rate);
        let missed = if target.is_some_and(|target| ratio < target) { " missed" } else { "" };
        let target = target.map_or(String::new(), |target| format!("{target:.2}x"));
        println!(
            "| {name:9} | {count:5} | {megabytes:5.1} | {our_rate:5.0} | {peer:21} | {peer_rate:5.0} \
             | {ratio:5.2}x | {target:>6} |{missed}"
        );
    }
}

/// The best time of each job.
fn race(jobs: [Job; 2], pages: &[&Page], rounds: u32) -> [Duration; 2] {
    let mut worker = Worker::default();
    let checksums = jobs.map(|job| worker.check(job, pages));
    let mut best = [Duration::MAX; 2];
    for _ in 0..rounds.max(1) {
        for (index, job) in jobs.into_iter().enumerate() {
            let start = ThreadTime::now();
            let checksum = worker.run(job, pages);
            best[index] = best[index].min(start.elapsed());
            assert_eq!(checksum, checksums[index], "{job:?} changed its answer");
        }
    }
    best
}
