//! Fetches a page and writes it to standard output, with its meta tags and without its scripts.

use std::error::Error;
use std::process::ExitCode;

use metasplice::{Options, Pool};

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Some(url) = std::env::args().nth(1) else {
        eprintln!("usage: metasplice-fetch URL");
        return ExitCode::from(2);
    };
    let Err(error) = run(&url).await else { return ExitCode::SUCCESS };
    let causes = std::iter::successors(Some(&*error as &dyn Error), |&error| error.source());
    eprintln!("{}", causes.map(ToString::to_string).collect::<Vec<_>>().join(": "));
    ExitCode::FAILURE
}

async fn run(url: &str) -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut options = Options::default();
    options.resolve_urls = true;
    let (client, pool) = (reqwest::Client::builder().build()?, Pool::new(options));

    let found = metasplice_fetch::fetch(&client, &pool, url, &mut tokio::io::stdout()).await??;
    for warning in found.warnings() {
        eprintln!("{url}:{}:{}: {warning}", warning.line(), warning.column());
    }
    Ok(())
}
