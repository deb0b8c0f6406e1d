//! Decides where `inject` writes each input.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read};
use std::path::{self, Path, PathBuf};

use metasplice::warc::{Compression, Container, Format};

use super::sink::Sink;
use crate::args::OutputFlags;
use crate::error::Error;
use crate::input::{Kind, Opened, Walk, holds_nothing, is_stdin};
use crate::text;

const ARC_REFUSAL: &str = "an ARC file can only be read, with extract or names";
const WACZ_REFUSAL: &str = "a WACZ file is not rewritten, since its indexes and hashes would be \
wrong; give this file alone and an --output such as crawl.warc.gz for its records";

/// Where a run writes.
pub struct Destination {
    layout: Layout,
    /// The canonical paths of the arguments, less any that holds the output folder.
    protected: HashSet<PathBuf>,
    gzip_level: Option<u32>,
}

enum Layout {
    Stdout,
    InPlace,
    File(PathBuf),
    /// Where each argument goes.
    Mirror(Vec<PathBuf>),
}

/// Where one input goes.
pub struct Target {
    /// None for standard output.
    path: Option<PathBuf>,
    pub compression: Compression,
    pub gzip_level: Option<u32>,
    /// If so it is written only if it changes, and only if all of it could be read.
    pub is_the_input: bool,
    /// The input before it was read, if it is to be replaced.
    as_read: Option<Metadata>,
    /// Why a crawl can only be copied as it is.
    pub refusal: Option<&'static str>,
}

impl Destination {
    /// Also keeps the `walk` out of what must not be read or replaced.
    pub fn new(flags: OutputFlags, walk: &mut Walk) -> Result<Self, Error> {
        let arguments = &walk.arguments;
        let is_one_file = matches!(&arguments[..], [only] if is_stdin(only) || !only.is_dir());
        let layout = match flags.output.filter(|path| !is_stdin(path)) {
            None if flags.in_place && arguments.iter().any(|path| is_stdin(path)) => {
                return wrong_call("--in-place needs files or folders, not standard input");
            }
            None if flags.in_place => Layout::InPlace,
            None if is_one_file => Layout::Stdout,
            None => return wrong_call("a folder or several inputs need --output or --in-place"),
            Some(path) if is_one_file && !names_a_folder(&path) => Layout::File(path),
            Some(folder) => {
                let roots = mirror(arguments, &folder)?;
                let name = text::from_path(&folder);
                let cannot =
                    |error| io::Error::other(format!("cannot make the folder {name}: {error}"));
                walk.excluded = Some(
                    fs::create_dir_all(&folder)
                        .and_then(|()| folder.canonicalize())
                        .map_err(cannot)?,
                );
                Layout::Mirror(roots)
            }
        };
        // A link in a folder may lead out of it, to files that nobody asked to change.
        walk.follows_links = !matches!(layout, Layout::InPlace);
        let holds_output = |path: &PathBuf| {
            walk.excluded.as_ref().is_some_and(|output| output != path && output.starts_with(path))
        };
        let canonical = arguments.iter().filter_map(|path| path.canonicalize().ok());
        let protected = canonical.filter(|path| !holds_output(path)).collect();
        Ok(Self { layout, protected, gzip_level: flags.gzip_level })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.layout, Layout::Stdout)
    }

    pub fn target(&self, input: &Opened) -> io::Result<Target> {
        let (entry, own) = (&input.entry, own_compression(input));
        let mut target = Target {
            path: None,
            compression: own,
            gzip_level: self.gzip_level,
            is_the_input: false,
            as_read: None,
            refusal: self.refusal(input),
        };
        // A mirror is whole, with what cannot be converted as it is.
        if let Some(refusal) = target.refusal {
            if !matches!(self.layout, Layout::Mirror(_)) {
                return Err(io::Error::other(refusal));
            }
            target.compression = if input.is_gzip { Compression::Gzip } else { Compression::None };
        }
        let path = match &self.layout {
            Layout::Stdout if own != Compression::None && io::stdout().is_terminal() => {
                let message =
                    format!("the output would be {}; give --output or a pipe", own.name());
                return Err(io::Error::other(message));
            }
            Layout::Stdout => return Ok(target),
            Layout::InPlace if entry.path.is_file() => entry.path.clone(),
            Layout::InPlace => return Err(io::Error::other("--in-place needs a regular file")),
            Layout::File(path) => {
                target.compression = compression_by_name(path, input.kind).unwrap_or(own);
                path.clone()
            }
            Layout::Mirror(roots) => {
                let root = &roots[entry.argument];
                entry.within.as_ref().map_or_else(|| root.clone(), |within| root.join(within))
            }
        };
        let existing = path.canonicalize().ok().filter(|path| path.is_file());
        let is_the_input = existing.is_some() && existing == entry.path.canonicalize().ok();
        let is_protected =
            |path: PathBuf| path.ancestors().any(|path| self.protected.contains(path));
        if is_the_input && is_wacz(input) {
            return Err(io::Error::other(WACZ_REFUSAL));
        } else if is_the_input {
            (target.compression, target.as_read) = (own, input.metadata.clone());
        } else if existing.is_some_and(is_protected) {
            let path = text::from_path(&path);
            return Err(io::Error::other(format!(
                "its output would replace {path}, which is an input"
            )));
        } else if !matches!(input.kind, Kind::Crawl(_)) && is_warc_file(&path) {
            // A download that failed may be a page that says so.
            let path = text::from_path(&path);
            return Err(io::Error::other(format!(
                "no crawl was read, so {path} is left as it was"
            )));
        }
        Ok(Target { path: Some(path), is_the_input, ..target })
    }

    fn refusal(&self, input: &Opened) -> Option<&'static str> {
        let takes_records = match &self.layout {
            Layout::Stdout => true,
            Layout::File(path) => {
                path.extension().is_none_or(|it| !it.eq_ignore_ascii_case("wacz"))
            }
            Layout::InPlace | Layout::Mirror(_) => false,
        };
        match input.kind {
            Kind::Crawl(Container { format: Format::Arc, .. }) => Some(ARC_REFUSAL),
            _ => (is_wacz(input) && !takes_records).then_some(WACZ_REFUSAL),
        }
    }
}

impl Target {
    pub fn create(&self) -> io::Result<Sink> {
        let file = |path| Sink::file(path, self.as_read.clone());
        self.path.as_deref().map_or_else(|| Ok(Sink::stdout()), file)
    }

    /// For an input that gave nothing, such as a download that failed.
    pub fn check_nothing_is_lost(&self) -> io::Result<()> {
        let has_bytes = |path: &&Path| !holds_nothing(&start_of(path));
        match self.path.as_deref().filter(has_bytes).map(text::from_path) {
            Some(name) => {
                Err(io::Error::other(format!("nothing was read, so {name} is left as it was")))
            }
            None => Ok(()),
        }
    }
}

/// The name is asked first, so that the outputs of pages need not be read.
fn is_warc_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().contains(".warc"))
        && Container::of(&start_of(path)).is_some()
}

/// Nothing, unless it is a regular file.
fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let len = Container::START_LEN as u64;
        drop(File::open(path).and_then(|file| file.take(len).read_to_end(&mut start)));
    }
    start
}

fn is_wacz(input: &Opened) -> bool {
    matches!(input.kind, Kind::Crawl(Container { format: Format::Wacz, .. }))
}

fn own_compression(input: &Opened) -> Compression {
    match input.kind {
        _ if input.is_gzip || is_wacz(input) => Compression::Gzip,
        Kind::Crawl(container) => container.compression,
        _ => Compression::None,
    }
}

/// One folder's contents go into `folder`. Of several inputs, each goes there under its own name.
fn mirror(arguments: &[PathBuf], folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if arguments.iter().any(|path| is_stdin(path)) {
        return wrong_call("standard input has no name to take in a folder; give --output a file");
    } else if folder.exists() && !folder.is_dir() {
        return wrong_call("for a folder or several inputs, --output must be a folder");
    } else if matches!(arguments, [only] if only.is_dir()) {
        return Ok(vec![folder.to_owned()]);
    }
    let mut taken = HashSet::new();
    let root = |argument: &PathBuf| {
        // `.` and `..` go by the names of the folders that they stand for.
        let named =
            if argument.file_name().is_some() { None } else { argument.canonicalize().ok() };
        let root = folder.join(named.as_ref().unwrap_or(argument).file_name().unwrap_or_default());
        if taken.insert(root.clone()) {
            return Ok(root);
        }
        let root = text::from_path(&root);
        wrong_call(&format!("two inputs would be written to {root}; give a folder that holds both"))
    };
    arguments.iter().map(root).collect()
}

fn names_a_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator)
}

fn compression_by_name(path: &Path, kind: Kind) -> Option<Compression> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "gz" => Some(Compression::Gzip),
        "zst" if matches!(kind, Kind::Crawl(_)) => Some(Compression::Zstd),
        "warc" | "html" | "htm" | "xhtml" => Some(Compression::None),
        _ => None,
    }
}

fn wrong_call<T>(message: &str) -> Result<T, Error> {
    Err(Error::WrongCall(message.to_owned()))
}
