//! `metasplice extract`.

use std::io::Write;
use std::process::ExitCode;

use metasplice::Options;

use super::scan::{Found, scan};
use crate::args::{Common, ExtractFormat};
use crate::error::Error;
use crate::output::{Sink, document};
use crate::run::Run;

pub fn extract(common: Common, format: ExtractFormat) -> Result<ExitCode, Error> {
    let run = Run::new(common)?;
    if format != ExtractFormat::Text {
        check_own_tags_field(&run.converter.options)?;
    }
    let mapping = run.converter.options.mapping.clone();
    let spell = move |out: &mut String, Found { source, is_alone, extraction }: Found<'_>| {
        let tags = extraction.tags();
        match (format, &mapping) {
            (ExtractFormat::Json, None) => {
                document::json_line(out, source, tags, extraction.warnings())
            }
            (ExtractFormat::Json, Some(mapping)) => document::flat(out, source, tags, mapping),
            (ExtractFormat::Text, _) => document::text(out, (!is_alone).then_some(source), tags),
            (ExtractFormat::Bulk, mapping) => document::bulk(out, source, tags, mapping.as_ref()),
        }
    };
    let mut stdout = Sink::stdout();
    scan(&run, spell, |lines: String| stdout.write_all(lines.as_bytes()))?;
    stdout.commit()?;
    Ok(run.reporter.finish("with tags"))
}

/// Two fields of one name would make each document invalid.
fn check_own_tags_field(options: &Options) -> Result<(), Error> {
    let field = document::OWN_TAGS_FIELD;
    let mut classes = options.mapping.iter().flat_map(|mapping| mapping.classes());
    if options.keep_own_tags && classes.any(|class| class.name == field) {
        let message = format!("--keep-own-tags writes the field {field}; rename the class {field}");
        return Err(Error::WrongCall(message));
    }
    Ok(())
}
