//! `metasplice extract`.

use std::io::Write;
use std::process::ExitCode;

use metasplice::Options;

use super::scan::{Found, scan};
use crate::args::{Common, ExtractFlags, ExtractFormat};
use crate::error::Error;
use crate::output::fields::{Fields, OWN_TAGS_FIELD, SOURCE_FIELD};
use crate::output::{Sink, document};
use crate::run::Run;

pub fn extract(common: Common, flags: ExtractFlags) -> Result<ExitCode, Error> {
    let ExtractFlags { format, all_statuses, per_item, scalars, explain } = flags;
    let writes_documents = matches!(format, ExtractFormat::Json | ExtractFormat::Bulk);
    if format == ExtractFormat::Items && common.map.is_some() {
        return Err(Error::WrongCall("--format items has no classes; leave out --map".into()));
    } else if (per_item || scalars) && !writes_documents {
        return Err(Error::WrongCall("--per-item and --scalars need --format json or bulk".into()));
    }
    let mut options = common.options()?;
    (options.items, options.metadata) =
        (format == ExtractFormat::Items, format == ExtractFormat::Items);
    // A listing's values would not fit into scalars.
    (options.per_item, options.explain) = (per_item || scalars, explain);
    if writes_documents && !explain {
        check_free(&options, options.keep_own_tags.then_some(("--keep-own-tags", OWN_TAGS_FIELD)))?;
        let flag = if scalars { "--scalars" } else { "--per-item" };
        check_free(&options, options.per_item.then_some((flag, SOURCE_FIELD)))?;
    }
    let fields = Fields::new(options.mapping.as_ref(), format == ExtractFormat::Bulk, scalars);
    let is_mapped = options.mapping.is_some();
    // An index has one document for a URL, and a later error page must not replace it.
    let run = Run::new(common, options, format == ExtractFormat::Bulk && !all_statuses)?;
    let spell = move |out: &mut String, Found { source, is_alone, extraction }: Found<'_>| {
        let (heading, tags) = ((!is_alone).then_some(&*source.name), extraction.tags());
        match (format, extraction.explanation()) {
            (_, Some(text)) => document::explanation(out, heading, text),
            (ExtractFormat::Text, _) => document::text(out, heading, tags),
            (ExtractFormat::Items, _) => document::items_line(out, source, extraction),
            (ExtractFormat::Json, _) if !is_mapped => {
                document::json_line(out, source, tags, extraction.warnings())
            }
            (ExtractFormat::Json | ExtractFormat::Bulk, _) => {
                fields.write(out, &source.name, extraction)
            }
        }
    };
    let mut stdout = Sink::stdout();
    scan(&run, spell, |lines: String| stdout.write_all(lines.as_bytes()))?;
    stdout.commit()?;
    Ok(run.reporter.finish("with tags"))
}

/// Two fields of one name would make each document invalid.
fn check_free(options: &Options, flag_and_field: Option<(&str, &str)>) -> Result<(), Error> {
    let mut classes = options.mapping.iter().flat_map(|mapping| mapping.classes());
    match flag_and_field.filter(|(_, field)| classes.any(|class| class.name == *field)) {
        Some((flag, field)) => Err(Error::WrongCall(format!(
            "{flag} writes the field {field}; rename the class {field}"
        ))),
        None => Ok(()),
    }
}
