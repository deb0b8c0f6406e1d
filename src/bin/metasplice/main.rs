//! The `metasplice` command.

use std::error::Error;
use std::io::{self, Read};
use std::{fs, path::PathBuf};

use clap::Parser;
use metasplice::Engine;

#[derive(Parser)]
#[command(version, about)]
enum Command {
    /// Write a page with its meta tags
    Inject { file: Option<PathBuf> },
    /// Write a page's tags
    Extract { file: Option<PathBuf> },
}

fn main() -> Result<(), Box<dyn Error>> {
    let command = Command::parse();
    let (Command::Inject { file } | Command::Extract { file }) = &command;
    let mut page = Vec::new();
    match file {
        Some(path) => fs::File::open(path)?.read_to_end(&mut page)?,
        None => io::stdin().read_to_end(&mut page)?,
    };
    let mut engine = Engine::default();
    match command {
        Command::Inject { .. } => engine.process(&page)?.write_to(&mut io::stdout())?,
        Command::Extract { .. } => println!("{:#?}", engine.extract(&page)?.tags()),
    }
    Ok(())
}
