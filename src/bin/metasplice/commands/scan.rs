//! Reads the tags of every page, for `extract` and `names`.

use std::io;
use std::sync::Arc;

use metasplice::{Engine, Extraction};

use crate::converter::{Converter, RecordPage, Source};
use crate::error::Fault;
use crate::input::{Kind, Opened, Page};
use crate::pool::Ordered;
use crate::report::{Converted, Report};
use crate::run::{Batch, Run};

/// A page's tags, and where they are from.
pub struct Found<'a> {
    pub source: &'a str,
    /// Whether it is the run's only input.
    pub is_alone: bool,
    pub extraction: Extraction<'a>,
}

/// Has `add` gather the pages into parts, on any thread, and gives `take` the parts in order.
pub fn scan<P: Default + Send + 'static>(
    run: &Run,
    add: impl Fn(&mut P, Found<'_>) + Send + Sync + 'static,
    mut take: impl FnMut(P) -> io::Result<()>,
) -> io::Result<()> {
    let scanner = Arc::new(Scanner { converter: Arc::clone(&run.converter), add: Box::new(add) });
    let mut jobs = Ordered::new(&run.pool, |Gathered { part, report }| {
        run.reporter.print(report);
        take(part)
    });
    for input in run.inputs() {
        match input {
            Ok(Opened { kind: Kind::Warc, entry, bytes, is_gzip, .. }) => {
                for batch in run.batches(bytes, is_gzip, false) {
                    let (scanner, file) = (Arc::clone(&scanner), entry.name.clone());
                    jobs.add(batch.bytes, move || scanner.records(&file, batch))?;
                }
            }
            Ok(input) => {
                let Some(source) = run.converter.file_source(&input) else { continue };
                let is_alone = run.walk.arguments.len() == 1 && input.entry.within.is_none();
                let scanner = Arc::clone(&scanner);
                jobs.add(0, move || scanner.file(input, &source, is_alone))?;
            }
            Err(report) => jobs.add(0, || Gathered { part: P::default(), report })?,
        }
    }
    jobs.flush()
}

type Add<P> = dyn Fn(&mut P, Found<'_>) + Send + Sync;

struct Scanner<P> {
    converter: Arc<Converter>,
    add: Box<Add<P>>,
}

#[derive(Default)]
struct Gathered<P> {
    part: P,
    report: Report,
}

impl<P: Default> Scanner<P> {
    fn file(&self, mut input: Opened, source: &Source, is_alone: bool) -> Gathered<P> {
        let mut gathered = Gathered::default();
        let page = Page::read(&mut input, self.converter.max_held_bytes());
        self.converter.with_engine(|engine| {
            match page.map_err(Fault::Io).and_then(|page| extract(engine, page, source)) {
                // A file that was asked for by name gets an answer, if an empty one.
                Ok((extraction, _)) if !extraction.is_html() && input.entry.within.is_some() => {}
                Ok((extraction, len)) => {
                    self.gather(&mut gathered, source, is_alone, extraction, len)
                }
                Err(fault) => gathered.report.fault(&source.place, fault),
            }
        });
        gathered
    }

    fn records(&self, file: &str, batch: Batch) -> Gathered<P> {
        let mut gathered = Gathered::default();
        self.converter.with_engine(|engine| {
            for record in &batch.records {
                let Some(RecordPage { source, bytes, .. }) =
                    self.converter.record_page(engine, file, record)
                else {
                    continue;
                };
                match bytes
                    .and_then(|page| Ok((engine.extract_with(&page, source.hints())?, page.len())))
                {
                    Ok((extraction, _)) if !extraction.is_html() => {}
                    Ok((extraction, len)) => {
                        self.gather(&mut gathered, &source, false, extraction, len as u64)
                    }
                    Err(fault) => gathered.report.fault(&source.place, fault),
                }
            }
        });
        if let Some(damage) = batch.damage {
            gathered.report.fault(file, damage.into());
        }
        gathered
    }

    fn gather(
        &self,
        to: &mut Gathered<P>,
        source: &Source,
        is_alone: bool,
        extraction: Extraction<'_>,
        len: u64,
    ) {
        if extraction.is_html() {
            let (tags, warnings) = (extraction.tags(), extraction.warnings());
            to.report.page(
                &source.place,
                &Converted { len, is_changed: tags.len() > 0, tags, warnings },
            );
        }
        (self.add)(&mut to.part, Found { source: &source.name, is_alone, extraction });
    }
}

/// A page's tags and its length.
fn extract<'e>(
    engine: &'e mut Engine,
    mut page: Page,
    source: &Source,
) -> Result<(Extraction<'e>, u64), Fault> {
    if let Some(damage) = page.damage.take() {
        return Err(damage.into());
    }
    if page.is_whole || !source.is_html(engine, page.start()) {
        return Ok((engine.extract_with(page.start(), source.hints())?, page.start().len() as u64));
    }
    let mut extractor = engine.extractor(source.hints());
    let len = io::copy(&mut page.into_stream(), &mut extractor)?;
    Ok((extractor.finish()?, len))
}
