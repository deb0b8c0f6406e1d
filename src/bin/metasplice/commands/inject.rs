//! `metasplice inject`.

use std::process::ExitCode;
use std::sync::Arc;

use super::inject_page::inject_page;
use super::inject_warc::inject_warc;
use crate::args::{Common, OutputFlags};
use crate::error::{Error, is_closed_pipe};
use crate::input::Kind;
use crate::ordered::Ordered;
use crate::output::{Destination, interrupt};
use crate::report::Report;
use crate::run::Run;

pub fn inject(
    common: Common,
    flags: OutputFlags,
    keeps_originals: bool,
    replaces: bool,
) -> Result<ExitCode, Error> {
    if flags.in_place || flags.output.is_some() {
        interrupt::watch();
    }
    let mut options = common.options()?;
    options.replace = replaces;
    let mut run = Run::new(common, options, false)?;
    let destination = Destination::new(flags, &mut run.walk)?;
    run.streams_output = destination.is_stdout();

    let mut pages = Ordered::new(&run.pool, |report| {
        run.reporter.print(report);
        Ok::<(), Error>(())
    });
    for input in run.inputs() {
        let aimed = input.and_then(|input| match destination.target(&input) {
            Ok(target) => Ok((input, target)),
            Err(error) => Err(Report::of_fault(&input.entry.name, error)),
        });
        match aimed {
            Ok((input, target))
                if matches!(input.kind, Kind::Crawl(_)) && target.refusal.is_none() =>
            {
                pages.flush()?;
                let name = input.entry.name.clone();
                match inject_warc(&run, input, &target, keeps_originals) {
                    Ok(()) => {}
                    Err(error) if is_closed_pipe(&error) => return Err(error.into()),
                    Err(error) => run.reporter.print(Report::of_fault(&name, error)),
                }
            }
            Ok((input, target)) => {
                let converter = Arc::clone(&run.converter);
                pages.add(move || inject_page(&converter, input, &target))?;
            }
            Err(report) => pages.add(|| report)?,
        }
    }
    pages.flush()?;
    Ok(run.reporter.finish("changed"))
}
