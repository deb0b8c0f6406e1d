//! Lists the files that the arguments name, in a fixed order.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use crate::text;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file to read, or standard input.
pub struct Entry {
    pub path: PathBuf,
    /// The path as text, for messages and output.
    pub name: String,
    /// Which of the arguments led here.
    pub argument: usize,
    /// Its path within that argument, if the argument is a folder.
    pub within: Option<PathBuf>,
}

impl Entry {
    /// Whether an argument names this very file. Standard input takes whatever comes.
    pub fn is_named(&self) -> bool {
        self.within.is_none() && !is_stdin(&self.path)
    }
}

/// The arguments, and how to go through the folders among them.
#[derive(Clone)]
pub struct Walk {
    pub arguments: Vec<PathBuf>,
    pub follows_links: bool,
    /// The canonical path of the output, which is no input even if it lies among them.
    pub excluded: Option<PathBuf>,
}

impl Walk {
    /// Each file, or the name of what cannot be listed and why.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry, (String, io::Error)>> {
        self.arguments.iter().enumerate().flat_map(move |(argument, root)| {
            let entry = move |path: PathBuf, within| Entry {
                name: text::from_path(&path),
                path,
                argument,
                within,
            };
            let is_folder = !is_stdin(root) && root.is_dir();
            let named = (!is_folder).then(|| Ok(entry(root.clone(), None)));
            let found = is_folder.then(|| self.files_in(root)).into_iter().flatten();
            named.into_iter().chain(found.map(move |path| {
                let path = path?;
                let within = path.strip_prefix(root).ok().map(Path::to_owned);
                Ok(entry(path, within))
            }))
        })
    }

    /// The bytes of all the files, unless one is a pipe.
    pub fn total_len(&self) -> Option<u64> {
        let len = |entry: Entry| match fs::metadata(&entry.path) {
            _ if is_stdin(&entry.path) => None,
            Ok(metadata) => metadata.is_file().then_some(metadata.len()),
            Err(_) => Some(0),
        };
        self.entries().flatten().map(len).sum()
    }

    /// Pipes and devices are left out: reading one might never end.
    fn files_in(&self, root: &Path) -> impl Iterator<Item = Result<PathBuf, (String, io::Error)>> {
        let walk = WalkDir::new(root).follow_links(self.follows_links).sort_by_file_name();
        walk.into_iter().filter_entry(|entry| !self.excludes(entry)).filter_map(|entry| match entry
        {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
            // What a link to an enclosing folder leads to is listed anyway.
            Err(error) if error.loop_ancestor().is_some() => None,
            Err(error) => {
                let name = error.path().map(text::from_path).unwrap_or_default();
                error.into_io_error().map(|error| Err((name, error)))
            }
        })
    }

    fn excludes(&self, entry: &DirEntry) -> bool {
        entry.depth() > 0
            && entry.file_type().is_dir()
            && self
                .excluded
                .as_ref()
                .is_some_and(|output| entry.path().canonicalize().is_ok_and(|path| path == *output))
    }
}
