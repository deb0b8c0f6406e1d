//! Injects into the pages of one WARC file.

use std::io::{self, Write};
use std::sync::Arc;

use metasplice::Engine;
use metasplice::warc::{Record, Writer};

use crate::converter::{Converter, RecordPage};
use crate::input::Opened;
use crate::output::Target;
use crate::pool::Ordered;
use crate::report::{Converted, Report};
use crate::run::Run;

/// A damaged file gives the records before the damage, unless they would replace the file itself.
pub fn inject_warc(
    run: &Run,
    input: Opened,
    target: &Target,
    keeps_originals: bool,
) -> io::Result<()> {
    let rewriter = Arc::new(Rewriter {
        converter: Arc::clone(&run.converter),
        file: input.entry.name,
        is_gzip: target.is_gzip,
        keeps_originals,
    });
    let mut sink = target.create()?;
    let (mut is_changed, mut damage) = (false, None);
    let mut jobs = Ordered::new(&run.pool, |rewritten: io::Result<Rewritten>| {
        let rewritten = rewritten?;
        run.reporter.print(rewritten.report);
        is_changed |= rewritten.is_changed;
        sink.write_all(&rewritten.writer.output)?;
        let mut writer = Writer { output: &mut sink, is_gzip: target.is_gzip };
        rewritten.too_large.iter().try_for_each(|record| writer.copy(record))
    });
    for batch in run.batches(input.bytes, input.is_gzip, true) {
        damage = batch.damage;
        let rewriter = Arc::clone(&rewriter);
        let is_spooled = batch.records.last().is_some_and(|record| !record.is_held());
        jobs.add(batch.bytes, move || rewriter.batch(batch.records))?;
        // One such record at a time, or they would fill the temporary folder.
        if is_spooled {
            jobs.flush()?;
        }
    }
    jobs.flush()?;
    drop(jobs);

    if !target.is_the_input || is_changed && damage.is_none() {
        sink.commit()?;
    }
    match damage {
        Some(damage) if target.is_the_input => {
            Err(io::Error::other(format!("{damage}, so the file is left as it was")))
        }
        Some(damage) => Err(damage),
        None => Ok(()),
    }
}

struct Rewriter {
    converter: Arc<Converter>,
    file: String,
    is_gzip: bool,
    keeps_originals: bool,
}

struct Rewritten {
    writer: Writer<Vec<u8>>,
    /// A record to copy after those in the `writer`, straight to the output.
    too_large: Option<Record>,
    is_changed: bool,
    report: Report,
}

impl Rewriter {
    fn batch(&self, records: Vec<Record>) -> io::Result<Rewritten> {
        let writer = Writer { output: Vec::new(), is_gzip: self.is_gzip };
        let mut out =
            Rewritten { writer, too_large: None, is_changed: false, report: Report::default() };
        self.converter.with_engine(|engine| {
            let mut records = records.into_iter().peekable();
            while let Some(record) = records.next() {
                if self.rewrite(engine, &record, records.peek(), &mut out)? {
                    out.is_changed = true;
                } else if record.is_held() {
                    out.writer.copy(&record)?;
                } else {
                    out.too_large = Some(record);
                }
            }
            Ok(out)
        })
    }

    /// Writes the record with its tags. False if there is nothing to change, and nothing written.
    fn rewrite(
        &self,
        engine: &mut Engine,
        record: &Record,
        next: Option<&Record>,
        out: &mut Rewritten,
    ) -> io::Result<bool> {
        let Some(RecordPage { source, payload, bytes }) =
            self.converter.record_page(engine, &self.file, record)
        else {
            return Ok(false);
        };
        let mut fail = |fault| {
            out.report.fault(&source.place, fault);
            Ok(false)
        };
        let page = match bytes {
            Ok(page) => page,
            Err(fault) => return fail(fault),
        };
        let spliced = match engine.process_with(&page, source.hints()) {
            Ok(spliced) if spliced.is_html() => spliced,
            Ok(_) => return Ok(false),
            Err(refusal) => return fail(refusal.into()),
        };

        let parts = spliced.parts();
        let has_conversion =
            self.keeps_originals && next.is_some_and(|next| next.is_conversion_of(record));
        let is_changed = !parts[1].is_empty() && !has_conversion;
        if is_changed && self.keeps_originals {
            out.writer.copy(record)?;
            out.writer.add_conversion(&payload, &parts)?;
        } else if is_changed {
            out.writer.replace(&payload, &parts)?;
        }
        let (len, tags, warnings) = (page.len() as u64, spliced.tags(), spliced.warnings());
        out.report.page(&source.place, &Converted { len, tags, warnings, is_changed });
        Ok(is_changed)
    }
}
