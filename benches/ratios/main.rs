//! Prints the ratio table: `cargo bench --bench ratios [-- [ROW...] [--rounds=N] [--against=COMMIT]]`.

mod builds;
#[path = "../common/mod.rs"]
mod common;
mod duel;
#[cfg(feature = "toml")]
#[expect(dead_code, reason = "a program of its own, named here so that it is linted")]
mod runner;

use std::{env, time::Duration};

use Race::{Commit, Mapping, Peer};
use common::{
    jobs::{Job, Worker},
    pages::{self, Class, Page},
};
use cpu_time::ThreadTime;

/// The commit that the `release/` rows run against.
const RELEASE: &str = "426c2aa";

/// Name, pages, what is compared, and the ratio to reach.
struct Row(&'static str, Option<Class>, Race, Option<f64>);

#[derive(Clone, Copy)]
enum Race {
    /// Our job and a peer's.
    Peer(Job, Job),
    /// One job, in the working tree and at a commit.
    Commit(duel::Job),
    /// The whole job, with the `articles` mapping and without.
    Mapping,
}

const ROWS: [Row; 13] = [
    Row("all", None, Peer(Job::Whole, Job::LolHtml), Some(5.0)),
    Row("microdata", Some(Class::Microdata), Peer(Job::Whole, Job::LolHtml), Some(3.5)),
    Row("jsonld", Some(Class::JsonLd), Peer(Job::Whole, Job::LolHtml), None),
    Row("injector", None, Peer(Job::Injector, Job::LolHtmlChunks), Some(3.0)),
    Row("extractor", None, Peer(Job::Extractor, Job::LolHtmlChunksNoOutput), Some(3.0)),
    Row("plain", Some(Class::Plain), Peer(Job::Whole, Job::Memcpy), Some(0.4)),
    Row("memcpy", None, Peer(Job::Whole, Job::Memcpy), None),
    Row("html5gum", None, Peer(Job::Whole, Job::Html5gum), None),
    Row("scraper", None, Peer(Job::Whole, Job::Scraper), None),
    Row("release/all", None, Commit(duel::Job::Whole), Some(1.35)),
    Row("release/microdata", Some(Class::Microdata), Commit(duel::Job::Whole), Some(1.3)),
    Row("release/extractor", None, Commit(duel::Job::Extractor), Some(1.4)),
    Row("mapping", None, Mapping, Some(0.85)),
];

fn main() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let flag = |name| arguments.iter().find_map(|argument| argument.strip_prefix(name));
    let rounds = flag("--rounds=").map_or(7, |it| it.parse().expect("--rounds takes a number"));
    let (rounds, against) = (u32::max(rounds, 1), flag("--against=").unwrap_or(RELEASE));
    let names: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    let is_named =
        |row: &str, name: &str| row == name || name.ends_with('/') && row.starts_with(name);
    let is_chosen = |row: &&Row| names.is_empty() || names.iter().any(|it| is_named(row.0, it));
    if !ROWS.iter().any(|row| is_chosen(&row)) {
        // No error: `cargo bench FILTER` hands its filter to every bench.
        return println!("no such row; the rows are {}", ROWS.map(|row| row.0).join(", "));
    }

    let pages = pages::load();
    println!("One thread, {rounds} rounds. Chunks are 16 KiB.\n");
    println!(
        "| Row               | Pages |    MB |  MB/s | Against               |  MB/s |  Ratio | Target |\n\
         |-------------------|------:|------:|------:|-----------------------|------:|-------:|-------:|"
    );
    for &Row(name, class, race, target) in ROWS.iter().filter(is_chosen) {
        let pages = pages::select(&pages, class);
        if pages.is_empty() {
            continue;
        }
        let (peer, times) = match race {
            Peer(ours, peer) => (format!("{peer:?}"), against_peer([ours, peer], &pages, rounds)),
            Mapping => ("no mapping".to_owned(), against_no_mapping(&pages, rounds)),
            Commit(job) => match against_commit(against, job, &pages, rounds) {
                Some(times) => (against.to_owned(), times),
                None => {
                    eprintln!("{name}: skipped, since git finds no commit {against} here");
                    continue;
                }
            },
        };
        let (count, megabytes) = (pages.len(), pages::total_bytes(&pages) as f64 / 1e6);
        let [our_rate, peer_rate] = times.map(|time| megabytes / time.as_secs_f64());
        let ratio = our_rate / peer_rate;
        let target = target.filter(|_| against == RELEASE || !matches!(race, Commit(_)));
        let missed = if target.is_some_and(|target| ratio < target) { " missed" } else { "" };
        let target = target.map_or(String::new(), |target| format!("{target:.2}x"));
        println!(
            "| {name:17} | {count:5} | {megabytes:5.1} | {our_rate:5.0} | {peer:21} | {peer_rate:5.0} \
             | {ratio:5.2}x | {target:>6} |{missed}"
        );
    }
}

/// The best CPU time of each job. They take turns, so that a busy moment hits both alike. A turn is
/// a pass over all pages, so that neither finds a page in the cache because the other just read it.
fn against_peer(jobs: [Job; 2], pages: &[&Page], rounds: u32) -> [Duration; 2] {
    let mut worker = Worker::default();
    let checksums = jobs.map(|job| worker.check(job, pages));
    let mut best = [Duration::MAX; 2];
    for _ in 0..rounds {
        for (index, job) in jobs.into_iter().enumerate() {
            let start = ThreadTime::now();
            let checksum = worker.run(job, pages);
            best[index] = best[index].min(start.elapsed());
            assert_eq!(checksum, checksums[index], "{job:?} changed its answer");
        }
    }
    best
}

fn against_commit(
    commit: &str,
    job: duel::Job,
    pages: &[&Page],
    rounds: u32,
) -> Option<[Duration; 2]> {
    let (theirs, ours) = (builds::commit(commit)?, builds::working_tree());
    let scores = duel::run([(&ours, job), (&theirs, job)], pages, rounds);
    // No failure: a later version may correct an answer.
    let differs = |at: &usize| scores[0].checksums[*at] != scores[1].checksums[*at];
    let changed: Vec<_> = (0..pages.len()).filter(differs).map(|at| &pages[at].name).collect();
    if let Some(first) = changed.first() {
        eprintln!("{commit} answers differently on {} pages, such as {first}", changed.len());
    }
    Some(scores.map(|score| score.time))
}

fn against_no_mapping(pages: &[&Page], rounds: u32) -> [Duration; 2] {
    let ours = builds::working_tree();
    duel::run([(&ours, duel::Job::Articles), (&ours, duel::Job::Whole)], pages, rounds)
        .map(|score| score.time)
}
