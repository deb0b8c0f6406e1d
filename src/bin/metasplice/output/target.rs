//! Decides where `inject` writes each input.

use std::collections::HashSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};

use super::sink::Sink;
use crate::args::Place;
use crate::error::Error;
use crate::input::{Opened, Walk, is_stdin};
use crate::text;

/// Where a run writes.
pub struct Destination {
    layout: Layout,
    /// The canonical paths of the arguments, less any that holds the output folder.
    protected: HashSet<PathBuf>,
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
    pub is_gzip: bool,
    /// If so it is written only if it changes, and only if all of it could be read.
    pub is_the_input: bool,
}

impl Destination {
    /// Also keeps the `walk` out of what must not be read or replaced.
    pub fn new(place: Place, walk: &mut Walk) -> Result<Self, Error> {
        let arguments = &walk.arguments;
        let is_one_file = matches!(&arguments[..], [only] if is_stdin(only) || !only.is_dir());
        let layout = match place.output.filter(|path| !is_stdin(path)) {
            None if place.in_place && arguments.iter().any(|path| is_stdin(path)) => {
                return wrong_call("--in-place needs files or folders, not standard input");
            }
            None if place.in_place => Layout::InPlace,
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
        Ok(Self { layout, protected: canonical.filter(|path| !holds_output(path)).collect() })
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.layout, Layout::Stdout)
    }

    pub fn target(&self, input: &Opened) -> io::Result<Target> {
        let (entry, mut is_gzip) = (&input.entry, input.is_gzip);
        let path = match &self.layout {
            Layout::Stdout if is_gzip && io::stdout().is_terminal() => {
                return Err(io::Error::other("the output would be gzip; give --output or a pipe"));
            }
            Layout::Stdout => return Ok(Target { path: None, is_gzip, is_the_input: false }),
            Layout::InPlace if entry.path.is_file() => entry.path.clone(),
            Layout::InPlace => return Err(io::Error::other("--in-place needs a regular file")),
            Layout::File(path) => {
                is_gzip = asks_for_gzip(path).unwrap_or(is_gzip);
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
        if is_the_input {
            is_gzip = input.is_gzip;
        } else if existing.is_some_and(is_protected) {
            let path = text::from_path(&path);
            return Err(io::Error::other(format!(
                "its output would replace {path}, which is an input"
            )));
        }
        Ok(Target { path: Some(path), is_gzip, is_the_input })
    }
}

impl Target {
    pub fn create(&self) -> io::Result<Sink> {
        self.path.as_deref().map_or_else(|| Ok(Sink::stdout()), Sink::file)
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

fn asks_for_gzip(path: &Path) -> Option<bool> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "gz" => Some(true),
        "warc" | "html" | "htm" | "xhtml" => Some(false),
        _ => None,
    }
}

fn wrong_call<T>(message: &str) -> Result<T, Error> {
    Err(Error::WrongCall(message.to_owned()))
}
