//! Reads the tags of every page, for `extract` and `names`.

use std::io;
use std::sync::Arc;

use metasplice::{Engine, Extraction};

use crate::converter::{Converter, RecordPage, Source};
use crate::error::Fault;
use crate::input::{Batch, Kind, Opened, Page, why_unread};
use crate::ordered::{Ordered, Output};
use crate::report::{Converted, Report};
use crate::run::Run;

/// A page's tags, and where they are from.
pub struct Found<'a> {
    pub source: &'a Source,
    /// Whether it is the run's only input.
    pub is_alone: bool,
    pub extraction: Extraction<'a>,
}

/// Has `add` gather the pages into parts, on any thread, and gives `take` the parts in order.
pub fn scan<P: Output>(
    run: &Run,
    add: impl Fn(&mut P, Found<'_>) + Send + Sync + 'static,
    mut take: impl FnMut(P) -> io::Result<()>,
) -> io::Result<()> {
    let gatherer = Arc::new(Gatherer { converter: Arc::clone(&run.converter), add: Box::new(add) });
    let mut jobs = Ordered::new(&run.pool, |Gathered { part, report }| {
        run.reporter.print(report);
        take(part)
    });
    for input in run.inputs() {
        match input {
            Ok(input @ Opened { kind: Kind::Crawl(_), .. }) => {
                let file = input.entry.name.clone();
                for mut batch in run.batches(input, false) {
                    let (gatherer, file) = (Arc::clone(&gatherer), file.clone());
                    jobs.add_steps(batch.bytes, move |to| gatherer.step(&file, &mut batch, to))?;
                }
            }
            Ok(input) => {
                let Some(source) = run.converter.file_source(&input) else { continue };
                let is_alone = run.walk.arguments.len() == 1 && input.entry.within.is_none();
                let gatherer = Arc::clone(&gatherer);
                jobs.add(move || gatherer.file(input, &source, is_alone))?;
            }
            Err(report) => jobs.add(|| Gathered { part: P::default(), report })?,
        }
    }
    jobs.flush()
}

type Add<P> = dyn Fn(&mut P, Found<'_>) + Send + Sync;

struct Gatherer<P> {
    converter: Arc<Converter>,
    add: Box<Add<P>>,
}

#[derive(Default)]
struct Gathered<P> {
    part: P,
    report: Report,
}

impl<P: Output> Output for Gathered<P> {
    fn weight(&self) -> usize {
        self.part.weight() + self.report.weight()
    }
}

impl<P: Default> Gatherer<P> {
    fn file(&self, mut input: Opened, source: &Source, is_alone: bool) -> Gathered<P> {
        let mut gathered = Gathered::default();
        let page = Page::read(&mut input, self.converter.max_held_bytes());
        self.converter.with_engine(|engine| {
            let found = page.map_err(Fault::Io).and_then(|page| {
                let opening = page.start()[..page.start().len().min(1024)].to_vec();
                let (extraction, len) = extract(engine, page, source)?;
                if !extraction.is_html() && input.entry.is_named() {
                    let words = why_unread(&opening, source.content_type.as_deref());
                    gathered.report.warn_of(&source.place, &words);
                }
                Ok((extraction, len))
            });
            match found {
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

    /// Does the batch's next record. False if there was none.
    fn step(&self, file: &str, batch: &mut Batch, to: &mut Gathered<P>) -> bool {
        let Some(record) = batch.records.pop_front() else {
            if let Some(gap) = batch.damage.take() {
                to.report.fault(file, gap.into());
            }
            return false;
        };
        self.converter.with_engine(|engine| {
            let Some(RecordPage { source, bytes, .. }) =
                self.converter.record_page(engine, file, &record)
            else {
                return;
            };
            match bytes
                .and_then(|page| Ok((engine.extract_with(&page, source.hints())?, page.len())))
            {
                Ok((extraction, _)) if !extraction.is_html() => {}
                Ok((extraction, len)) => self.gather(to, &source, false, extraction, len as u64),
                Err(fault) => to.report.fault(&source.place, fault),
            }
        });
        true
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
            to.report.page(source, &Converted { len, is_changed: tags.len() > 0, tags, warnings });
        }
        (self.add)(&mut to.part, Found { source, is_alone, extraction });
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
