//! Injects into one file that is no crawl, or passes on one that cannot be rewritten.

use std::io::{self, BufReader, Read, Write};

use flate2::write::GzEncoder;
use metasplice::Engine;
use metasplice::warc::Compression;

use crate::converter::{Converter, Source};
use crate::error::Fault;
use crate::input::{Kind, Opened, Page, why_unread};
use crate::output::{Sink, Target};
use crate::report::{Converted, Report};

/// Whatever is not converted is passed on as it is.
pub fn inject_page(converter: &Converter, mut input: Opened, target: &Target) -> Report {
    let is_named = input.entry.is_named();
    let is_gzip = target.compression == Compression::Gzip;
    let mut job =
        Job { target, is_named, is_gzip, was_gzip: input.is_gzip, report: Report::default() };
    if let Some(refusal) = target.refusal {
        job.report.fault(&input.entry.name, io::Error::other(refusal).into());
    }
    // An empty file beside the pages of a folder is just one more file to mirror.
    let may_have_failed = input.is_empty && input.kind != Kind::Other;
    let checked = if may_have_failed { target.check_nothing_is_lost() } else { Ok(()) };
    let result = checked.and_then(|()| match converter.file_source(&input) {
        Some(source) => Page::read(&mut input, converter.max_held_bytes())
            .and_then(|page| converter.with_engine(|engine| job.convert(engine, page, &source))),
        None if is_gzip == input.is_gzip => job.copy(&mut input.bytes),
        None => Page::read(&mut input, 0).and_then(|page| job.pass_on(page)),
    });
    if let Err(error) = result {
        job.report.fault(&input.entry.name, Fault::Io(error));
    }
    job.report
}

struct Job<'a> {
    target: &'a Target,
    is_named: bool,
    is_gzip: bool,
    was_gzip: bool,
    report: Report,
}

impl Job<'_> {
    fn convert(&mut self, engine: &mut Engine, mut page: Page, source: &Source) -> io::Result<()> {
        if let Some(damage) = page.damage.take() {
            self.report.fault(&source.place, damage.into());
            self.target.check_nothing_is_lost()?;
            return self.copy(page.into_raw());
        } else if !page.is_whole {
            let is_html = source.is_html(engine, page.start());
            return if is_html {
                self.stream(engine, page, source)
            } else {
                self.pass_on_unread(page, source)
            };
        }
        match engine.process_with(page.start(), source.hints()) {
            Ok(spliced) if spliced.is_html() => {
                let is_changed = spliced.is_changed();
                if is_changed {
                    let (sink, ()) = self.write(|output| spliced.write_to(output))?;
                    sink.commit()?;
                }
                let (len, tags, warnings) =
                    (page.start().len() as u64, spliced.tags(), spliced.warnings());
                self.report.page(source, &Converted { len, tags, warnings, is_changed });
                if is_changed {
                    return Ok(());
                }
            }
            Ok(_) => return self.pass_on_unread(page, source),
            Err(refusal) => self.report.fault(&source.place, refusal.into()),
        }
        self.pass_on(page)
    }

    fn stream(&mut self, engine: &mut Engine, page: Page, source: &Source) -> io::Result<()> {
        let (sink, (len, written, result)) = self.write(|output| {
            let mut injector = engine.injector(Counted { output, len: 0 }, source.hints());
            let len = io::copy(&mut page.into_stream(), &mut injector);
            // Even after a failed read, what the injector holds goes out.
            let (counted, result) = injector.finish()?;
            Ok((len?, counted.len, result))
        })?;
        let is_changed = written != len;
        if is_changed || !self.target.is_the_input {
            sink.commit()?;
        }
        match result {
            Ok(found) => {
                let (tags, warnings) = (found.tags(), found.warnings());
                self.report.page(source, &Converted { len, tags, warnings, is_changed });
            }
            Err(refusal) => self.report.fault(&source.place, refusal.into()),
        }
        Ok(())
    }

    fn pass_on_unread(&mut self, page: Page, source: &Source) -> io::Result<()> {
        if self.is_named {
            let words = why_unread(page.start(), source.content_type.as_deref());
            self.report.warn_of(&source.place, &words);
        }
        self.pass_on(page)
    }

    /// Writes the page unchanged, compressed or not as the target asks.
    fn pass_on(&self, page: Page) -> io::Result<()> {
        if self.is_gzip == self.was_gzip {
            return self.copy(page.into_raw());
        }
        self.write(|output| io::copy(&mut page.into_stream(), output))?.0.commit()
    }

    fn copy(&self, file: impl Read) -> io::Result<()> {
        if self.target.is_the_input {
            return Ok(());
        }
        let mut sink = self.target.create()?;
        io::copy(&mut BufReader::with_capacity(128 << 10, file), &mut sink)?;
        sink.commit()
    }

    /// The sink is still to be committed.
    fn write<T>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<(Sink, T)> {
        let mut sink = self.target.create()?;
        if !self.is_gzip {
            return fill(&mut sink).map(|result| (sink, result));
        }
        let level = self.target.gzip_level.map(flate2::Compression::new);
        let mut encoder = GzEncoder::new(sink, level.unwrap_or_default());
        let result = fill(&mut encoder)?;
        Ok((encoder.finish()?, result))
    }
}

struct Counted<'a> {
    output: &'a mut dyn Write,
    len: u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes).inspect(|&len| self.len += len as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
