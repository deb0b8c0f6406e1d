//! `metasplice names`.

use std::process::ExitCode;

use metasplice::Item;

use super::scan::{Found, scan};
use crate::args::{Common, NamesFormat};
use crate::error::Error;
use crate::output::inventory::{self, Inventory};
use crate::output::{Sink, starter};
use crate::report::Report;
use crate::run::Run;

pub fn names(common: Common, format: NamesFormat, counts_types: bool) -> Result<ExitCode, Error> {
    if format == NamesFormat::Mapping && common.map.is_some() {
        let message = "--format mapping needs the names as pages give them; leave out --map";
        return Err(Error::WrongCall(message.into()));
    } else if format == NamesFormat::Mapping && counts_types {
        return Err(Error::WrongCall("--types needs --format text or json".into()));
    }
    let mut options = common.options()?;
    options.items = counts_types;
    let mut run = Run::new(common, options, false)?;
    run.streams_output = false;
    let mut all = Inventory::default();
    let add = |part: &mut Inventory, found: Found<'_>| match found.extraction.items() {
        Some(items) => part.add_page(items.all().flat_map(types)),
        None => part.add_page(found.extraction.tags().map(|tag| (tag.name(), tag.value()))),
    };
    scan(&run, add, |part| {
        all.merge(part);
        Ok(())
    })?;

    let mut report = Report::default();
    if all.is_full {
        report.warn("there are too many names to count, so those met last are left out");
    }
    let rows = all.into_rows();
    if format == NamesFormat::Mapping && rows.is_empty() {
        report.warn("no page has tags, so the mapping has no classes");
    }
    run.reporter.print(report);
    run.reporter.progress.finish_and_clear();
    let spell = match format {
        NamesFormat::Text => inventory::table,
        NamesFormat::Json => inventory::json_lines,
        NamesFormat::Mapping => starter::mapping,
    };
    Sink::write_to_stdout(spell(&rows).as_bytes())?;
    Ok(run.reporter.finish("with tags"))
}

/// An item's types as a mapping would name them, each with the item's name.
fn types(item: Item<'_>) -> impl Iterator<Item = (&str, &str)> {
    let names = item.values("name").chain(item.values("headline"));
    let name = names.filter_map(|value| value.as_str()).next().unwrap_or_default().trim();
    item.types()
        .map(move |url| (url.split_once("schema.org/").map_or(url, |(_, short)| short), name))
}
