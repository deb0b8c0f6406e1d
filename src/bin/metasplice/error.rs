//! What ends a run, and what ends one page.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

use metasplice::warc::DecodeError;
use metasplice::{Limit, Refusal};

use crate::text::printable;

pub const WRONG_CALL: u8 = 2;

/// What ends a run.
pub enum Error {
    WrongCall(String),
    /// Standard output failed.
    Output(io::Error),
}

impl Error {
    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            // The reader has what it wanted.
            Self::Output(error) if is_closed_pipe(&error) => return ExitCode::SUCCESS,
            Self::Output(error) => (error.to_string(), ExitCode::FAILURE),
            Self::WrongCall(message) => (message, WRONG_CALL.into()),
        };
        drop(writeln!(io::stderr(), "error: {}", printable(&message)));
        code
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Why a page was not converted. The run goes on.
pub enum Fault {
    Refused(Refusal),
    Payload(DecodeError),
    Io(io::Error),
}

impl Fault {
    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused(_) | Self::Payload(DecodeError::TooLarge(_)))
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<io::Error> for Fault {
    /// An extractor's `write` fails with its refusal inside.
    fn from(error: io::Error) -> Self {
        error.downcast().map_or_else(Self::Io, Self::Refused)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) => {
                f.write_str(&naming_flag(refusal.to_string(), refusal.limit().name()))
            }
            Self::Payload(error @ DecodeError::TooLarge(_)) => {
                f.write_str(&naming_flag(error.to_string(), Limit::HeldBytes.name()))
            }
            Self::Payload(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

/// A message of the library's, with the flag in place of the `field` that it sets.
pub fn naming_flag(message: String, field: &str) -> String {
    message.replace(field, &format!("--{}", field.replace('_', "-")))
}
