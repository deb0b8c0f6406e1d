//! Injects into the pages of one crawl.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::Arc;

use metasplice::Engine;
use metasplice::warc::{Packing, Record, Writer};

use crate::converter::{Converter, RecordPage};
use crate::input::{Batch, Opened};
use crate::ordered::{Ordered, Output};
use crate::output::Target;
use crate::report::{Converted, Report};
use crate::run::Run;

/// An unchanged record of more bytes goes straight to the output, and is not held a second time.
const MAX_BUFFERED: usize = 8 << 20;

const STALE_CONVERSION: &str =
    "its conversion record has other tags than today's; set --replace to renew it";

/// A damaged file gives its sound records, unless they would replace the file itself.
pub fn inject_warc(
    run: &Run,
    input: Opened,
    target: &Target,
    keeps_originals: bool,
) -> io::Result<()> {
    let packing = Packing { compression: target.compression, gzip_level: target.gzip_level };
    let rewriter = Arc::new(Rewriter {
        converter: Arc::clone(&run.converter),
        file: input.entry.name.clone(),
        packing,
        keeps_originals,
    });
    let mut writer = Writer { output: target.create()?, packing };
    // Pages count as changed only once the output is whole.
    let mut changes = Report::default();
    let mut jobs = Ordered::new(&run.pool, |mut rewritten: Rewritten| {
        changes.take_changes(&mut rewritten.report);
        run.reporter.print(rewritten.report);
        rewritten.error.map_or(Ok(()), Err)?;
        let mut start = 0;
        for (end, record) in rewritten.large {
            writer.output.write_all(&rewritten.bytes[start..end])?;
            writer.copy(&record)?;
            start = end;
        }
        writer.output.write_all(&rewritten.bytes[start..])
    });
    let (mut has_records, mut is_damaged) = (false, false);
    for mut batch in run.batches(input, true) {
        has_records |= !batch.records.is_empty();
        is_damaged |= batch.damage.is_some();
        let rewriter = Arc::clone(&rewriter);
        let is_spooled = batch.records.back().is_some_and(|record| !record.is_held());
        jobs.add_steps(batch.bytes, move |out| rewriter.step(&mut batch, out))?;
        // One such record at a time, or they would fill the temporary folder.
        if is_spooled {
            jobs.flush()?;
        }
    }
    jobs.flush()?;
    drop(jobs);

    if target.is_the_input && is_damaged {
        run.reporter
            .print(Report::of_note(&rewriter.file, "it is damaged, so it is left as it was"));
    } else if !target.is_the_input || changes.has_changes() {
        if !has_records {
            target.check_nothing_is_lost()?;
        }
        if has_records || !is_damaged {
            writer.output.commit()?;
        }
        run.reporter.print(changes);
    }
    Ok(())
}

struct Rewriter {
    converter: Arc<Converter>,
    file: String,
    packing: Packing,
    keeps_originals: bool,
}

#[derive(Default)]
struct Rewritten {
    bytes: Vec<u8>,
    /// Records to copy straight to the output, each after so many of the `bytes`.
    large: Vec<(usize, Record)>,
    report: Report,
    error: Option<io::Error>,
}

impl Output for Rewritten {
    fn weight(&self) -> usize {
        self.bytes.len() + self.report.weight()
    }
}

impl Rewriter {
    /// Does the batch's next record. False if there was none.
    fn step(&self, batch: &mut Batch, out: &mut Rewritten) -> bool {
        let Some(record) = batch.records.pop_front() else {
            if let Some(gap) = batch.damage.take() {
                out.report.fault(&self.file, gap.into());
            }
            return false;
        };
        let mut writer = Writer { output: &mut out.bytes, packing: self.packing };
        let is_written = self.converter.with_engine(|engine| {
            self.rewrite(engine, &record, &mut batch.records, &mut writer, &mut out.report)
        });
        out.error = match is_written {
            Ok(false) if record.is_held() && record.held_bytes() <= MAX_BUFFERED => {
                writer.copy(&record).err()
            }
            Ok(false) => {
                out.large.push((out.bytes.len(), record));
                None
            }
            written => written.err(),
        };
        out.error.is_none()
    }

    /// Writes the record with its tags. False if there is nothing to change, and nothing written.
    fn rewrite(
        &self,
        engine: &mut Engine,
        record: &Record,
        later: &mut VecDeque<Record>,
        writer: &mut Writer<&mut Vec<u8>>,
        report: &mut Report,
    ) -> io::Result<bool> {
        let Some(RecordPage { source, payload, bytes }) =
            self.converter.record_page(engine, &self.file, record)
        else {
            return Ok(false);
        };
        let mut fail = |fault| {
            report.fault(&source.place, fault);
            Ok(false)
        };
        let page = match bytes {
            Ok(page) => page,
            Err(fault) => return fail(fault),
        };
        let replaces = engine.options().replace;
        let spliced = match engine.process_with(&page, source.hints()) {
            Ok(spliced) if spliced.is_html() => spliced,
            Ok(_) => return Ok(false),
            Err(refusal) => return fail(refusal.into()),
        };

        let parts = spliced.parts();
        let mut is_changed = spliced.is_changed();
        let is_own = |next: &&Record| self.keeps_originals && next.is_conversion_of(record);
        if let Some(conversion) = later.front().filter(is_own) {
            let is_stale = !conversion.holds(&parts);
            is_changed = is_stale && replaces;
            if is_changed {
                later.pop_front();
            } else if is_stale {
                report.warn_of(&source.place, STALE_CONVERSION);
            }
        }
        if is_changed && self.keeps_originals {
            writer.copy(record)?;
            if spliced.is_changed() {
                writer.add_conversion(&payload, &parts, source.capture.ends_early)?;
            }
        } else if is_changed {
            writer.replace(&payload, &parts, source.capture.ends_early)?;
        }
        let (len, tags, warnings) = (page.len() as u64, spliced.tags(), spliced.warnings());
        report.page(&source, &Converted { len, tags, warnings, is_changed });
        Ok(is_changed)
    }
}
