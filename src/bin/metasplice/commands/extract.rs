//! `metasplice extract`.

use std::io::Write;
use std::process::ExitCode;

use metasplice::Options;

use super::scan::{Found, scan};
use crate::args::{Common, ExtractFormat};
use crate::error::Error;
use crate::ordered::Output;
use crate::output::{Sink, document};
use crate::run::Run;

pub fn extract(
    common: Common,
    format: ExtractFormat,
    all_statuses: bool,
) -> Result<ExitCode, Error> {
    // An index has one document for a URL, and a later error page must not replace it.
    let run = Run::new(common, format == ExtractFormat::Bulk && !all_statuses)?;
    if format != ExtractFormat::Text {
        check_own_tags_field(&run.converter.options)?;
    }
    let mapping = run.converter.options.mapping.clone();
    let spell = move |out: &mut String, Found { source, is_alone, extraction }: Found<'_>| {
        let (name, tags) = (&*source.name, extraction.tags());
        match (format, &mapping) {
            (ExtractFormat::Json, None) => {
                document::json_line(out, source, tags, extraction.warnings())
            }
            (ExtractFormat::Json, Some(mapping)) => document::flat(out, name, tags, mapping),
            (ExtractFormat::Text, _) => document::text(out, (!is_alone).then_some(name), tags),
            (ExtractFormat::Bulk, mapping) => document::bulk(out, name, tags, mapping.as_ref()),
        }
    };
    let mut stdout = Sink::stdout();
    scan(&run, spell, |lines: String| stdout.write_all(lines.as_bytes()))?;
    stdout.commit()?;
    Ok(run.reporter.finish("with tags"))
}

impl Output for String {
    fn weight(&self) -> usize {
        self.len()
    }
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
