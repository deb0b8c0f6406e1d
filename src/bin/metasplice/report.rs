//! All that goes to standard error during a run: messages, progress and the summary.

use std::cell::Cell;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use metasplice::warc::Document;
use metasplice::{Tags, Warning, WarningKind};

use crate::converter::Source;
use crate::error::{Fault, is_closed_pipe, naming_flag};
use crate::ordered::Output;
use crate::text::printable;

/// More of one page's warnings would only bury those of the other pages.
const MAX_WARNINGS: usize = 100;

/// What became of some pages. A job fills one, and it is printed when that job's turn comes.
#[derive(Default)]
pub struct Report {
    /// Each line, and whether it is an error.
    messages: Vec<(String, bool)>,
    message_bytes: usize,
    counts: Counts,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    pages: u64,
    bytes: u64,
    changed: u64,
    tags: u64,
    repaired: u64,
    refused: u64,
    failed: u64,
}

/// A page that was converted.
pub struct Converted<'a> {
    pub len: u64,
    pub tags: Tags<'a>,
    pub warnings: &'a [Warning],
    pub is_changed: bool,
}

impl Output for Report {
    fn weight(&self) -> usize {
        self.message_bytes
    }
}

impl Report {
    pub fn of_fault(place: &str, fault: impl Into<Fault>) -> Self {
        let mut report = Self::default();
        report.fault(place, fault.into());
        report
    }

    /// What follows from faults that are counted already.
    pub fn of_note(place: &str, note: &str) -> Self {
        let mut report = Self::default();
        report.push(format!("{place}: error: {note}"), true);
        report
    }

    pub fn page(&mut self, source: &Source, page: &Converted<'_>) {
        let place = &source.place;
        let is_repair = |warning: &Warning| warning.kind() == WarningKind::JsonRepaired;
        self.counts.pages += 1;
        self.counts.bytes += page.len;
        self.counts.changed += u64::from(page.is_changed);
        self.counts.tags += page.tags.len() as u64;
        self.counts.repaired += u64::from(page.warnings.iter().any(is_repair));
        if source.capture.ends_early {
            self.warn_of(place, Document::ENDS_EARLY.1);
        }
        for warning in page.warnings.iter().take(MAX_WARNINGS) {
            let (line, column) = (warning.line(), warning.column());
            self.warn_of(&format!("{place}:{line}:{column}"), &message(warning));
        }
        if let more @ 1.. = page.warnings.len().saturating_sub(MAX_WARNINGS) {
            self.warn_of(place, &format!("and {}", count(more as u64, "more warning")));
        }
    }

    /// Moves the count of changed pages from the `other` report to this one.
    pub fn take_changes(&mut self, other: &mut Self) {
        self.counts.changed += std::mem::take(&mut other.counts.changed);
    }

    pub fn has_changes(&self) -> bool {
        self.counts.changed > 0
    }

    pub fn fault(&mut self, place: &str, fault: Fault) {
        if matches!(&fault, Fault::Io(error) if is_closed_pipe(error)) {
            return;
        }
        self.counts.pages += u64::from(fault.is_refusal());
        self.counts.refused += u64::from(fault.is_refusal());
        self.counts.failed += u64::from(!fault.is_refusal());
        let label = if fault.is_refusal() { "refused" } else { "error" };
        self.push(format!("{place}: {label}: {fault}"), true);
    }

    pub fn warn(&mut self, message: &str) {
        self.push(format!("warning: {message}"), false);
    }

    pub fn warn_of(&mut self, place: &str, message: &str) {
        self.push(format!("{place}: warning: {message}"), false);
    }

    fn push(&mut self, line: String, is_error: bool) {
        self.message_bytes += line.len();
        self.messages.push((line, is_error));
    }
}

/// A warning's words, for a user of the command.
pub fn message(warning: &Warning) -> String {
    match warning.kind() {
        WarningKind::JsonTooLarge => naming_flag(warning.to_string(), "max_json_bytes"),
        WarningKind::JsonTooDeep => naming_flag(warning.to_string(), "max_json_depth"),
        WarningKind::StaleTags => naming_flag(warning.to_string(), "replace"),
        _ => warning.to_string(),
    }
}

/// Prints reports and adds them up.
pub struct Reporter {
    /// Counts bytes of input. Hidden unless it is [shown](Self::show_progress).
    pub progress: ProgressBar,
    is_quiet: bool,
    is_crawl: Cell<bool>,
    totals: Cell<Counts>,
    start: Instant,
}

impl Reporter {
    pub fn new(is_quiet: bool) -> Self {
        Self {
            progress: ProgressBar::hidden(),
            is_quiet,
            is_crawl: Cell::new(false),
            totals: Cell::default(),
            start: Instant::now(),
        }
    }

    /// Says that there is more than one page, which earns a summary. True the first time.
    pub fn start_crawl(&self) -> bool {
        !self.is_crawl.replace(true) && !self.is_quiet
    }

    /// Shows the bar, and sets its length once `total` has found one.
    pub fn show_progress(&self, total: impl FnOnce() -> Option<u64> + Send + 'static) {
        let style = |template| ProgressStyle::with_template(template).expect("a valid template");
        let progress = self.progress.clone();
        progress.set_style(style("{spinner} {decimal_bytes}, {msg}"));
        progress.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        drop(std::thread::Builder::new().spawn(move || {
            if let Some(total) = total() {
                progress.set_length(total);
                progress.set_style(style(
                    "{wide_bar} {percent}% of {decimal_total_bytes}, {msg}, {eta} left",
                ));
            }
        }));
    }

    pub fn print(&self, report: Report) {
        let (mut totals, counts) = (self.totals.get(), report.counts);
        totals.pages += counts.pages;
        totals.bytes += counts.bytes;
        totals.changed += counts.changed;
        totals.tags += counts.tags;
        totals.repaired += counts.repaired;
        totals.refused += counts.refused;
        totals.failed += counts.failed;
        self.totals.set(totals);
        self.progress.set_message(count(totals.pages, "page"));

        let mut lines = String::new();
        for (message, _) in
            report.messages.iter().filter(|(_, is_error)| *is_error || !self.is_quiet)
        {
            _ = writeln!(lines, "{}", printable(message));
        }
        if !lines.is_empty() {
            // A closed standard error is no reason to stop.
            drop(self.progress.suspend(|| io::stderr().write_all(lines.as_bytes())));
        }
    }

    /// Prints the summary, in which `changed_label` names the pages that changed.
    pub fn finish(&self, changed_label: &str) -> ExitCode {
        self.progress.finish_and_clear();
        let Counts { pages, bytes, changed, tags, repaired, refused, failed } = self.totals.get();
        if self.is_crawl.get() && !self.is_quiet {
            let (pages, tags) = (count(pages, "page"), count(tags, "tag"));
            let rate = bytes as f64 / 1e6 / self.start.elapsed().as_secs_f64();
            drop(writeln!(
                io::stderr(),
                "{pages}, {changed} {changed_label}, {tags}, {repaired} repaired, \
                 {refused} refused, {failed} failed, {rate:.1} MB/s"
            ));
        }
        if refused + failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

impl Drop for Reporter {
    /// Jobs hold clones of the bar, so after an error it would outlive the run.
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}

pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
