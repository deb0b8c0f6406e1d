//! Standard output, or a file that appears whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::interrupt::temporary_names;
use crate::text;

/// Dropped without a [`commit`](Self::commit), a file leaves no trace. Errors name the output.
pub struct Sink {
    name: String,
    outlet: Outlet,
}

enum Outlet {
    Stdout,
    /// A pipe or a device, which cannot be replaced.
    Special(File),
    Draft {
        file: File,
        temporary: Option<Temporary>,
        path: PathBuf,
        is_replacement: bool,
        /// How the file at the path must still be, if the draft was made from it.
        as_read: Option<Box<Metadata>>,
    },
}

/// A draft's name, which an interrupt removes too.
struct Temporary(TempPath);

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut known = temporary_names();
        drop(fs::remove_file(&self.0));
        known.retain(|name| *name != *self.0);
    }
}

impl Sink {
    pub fn stdout() -> Self {
        Self { name: "standard output".into(), outlet: Outlet::Stdout }
    }

    pub fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
        let mut sink = Self::stdout();
        sink.write_all(bytes)?;
        sink.commit()
    }

    /// Starts a file, and makes the folders that lead to it. If it is made from the file that is
    /// there, it replaces that only if that is still `as_read`.
    pub fn file(path: &Path, as_read: Option<Metadata>) -> io::Result<Self> {
        let name = text::from_path(path);
        let outlet = Outlet::file(path, as_read).map_err(|error| naming(&name, &error))?;
        Ok(Self { name, outlet })
    }

    pub fn commit(self) -> io::Result<()> {
        self.outlet.commit().map_err(|error| naming(&self.name, &error))
    }

    fn with<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.outlet {
            Outlet::Stdout => act(&mut io::stdout()),
            Outlet::Special(file) | Outlet::Draft { file, .. } => act(file),
        };
        result.map_err(|error| naming(&self.name, &error))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|output| output.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with(|output| output.flush())
    }
}

impl Outlet {
    fn file(path: &Path, as_read: Option<Metadata>) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return File::options().write(true).open(path).map(Self::Special);
        }
        // A link stays a link, and what it leads to is replaced.
        let path = if old.is_some() { path.canonicalize() } else { std::path::absolute(path) }?;
        let folder = folder_of(&path);
        fs::create_dir_all(folder)?;
        let (file, temporary) = match unnamed::create(folder) {
            Some(file) => (file, None),
            None => {
                let mut known = temporary_names();
                let (file, temporary) =
                    names().make_in(folder, |path| File::create_new(path))?.into_parts();
                known.push(temporary.to_path_buf());
                (file, Some(Temporary(temporary)))
            }
        };
        if let Some(old) = &old {
            // Only root may give a file away, and some file systems have no modes.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                drop(
                    fchown(&file, Some(old.uid()), Some(old.gid()))
                        .or_else(|_| fchown(&file, None, Some(old.gid()))),
                );
            }
            drop(file.set_permissions(old.permissions()));
        }
        let (is_replacement, as_read) = (old.is_some(), as_read.map(Box::new));
        Ok(Self::Draft { file, temporary, path, is_replacement, as_read })
    }

    fn commit(self) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().flush(),
            Self::Special(_) => Ok(()),
            Self::Draft { file, temporary, path, is_replacement, as_read } => {
                // The old bytes go only once the new ones are on the disk.
                if is_replacement {
                    file.sync_data()?;
                }
                if as_read
                    .is_some_and(|then| !fs::metadata(&path).is_ok_and(|now| is_same(&then, &now)))
                {
                    return Err(io::Error::other("it has changed since it was read"));
                }
                if let Some(Temporary(temporary)) = &temporary {
                    return fs::rename(temporary, path);
                }
                // No call gives an unnamed file a name that is taken, so it has another in between.
                let _uninterrupted = temporary_names();
                let linked = names().make_in(folder_of(&path), |to| unnamed::link(&file, to))?;
                Ok(linked.into_temp_path().persist(path)?)
            }
        }
    }
}

fn is_same(then: &Metadata, now: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        // A program can set the time of modification back, but not that of the last change. That
        // one also moves when another hard link of the file is replaced.
        let changed = |file: &Metadata| (file.ctime(), file.ctime_nsec());
        if then.ino() != now.ino() || then.nlink() == 1 && changed(then) != changed(now) {
            return false;
        }
    }
    then.len() == now.len() && then.modified().ok() == now.modified().ok()
}

fn names() -> Builder<'static, 'static> {
    let mut names = Builder::new();
    names.prefix(".metasplice-").suffix(".tmp");
    names
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn naming(output: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {output}: {error}"))
}

/// A file with no name until it is whole, so that not even a kill leaves a part of one.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?.into();
        Path::new(&handle(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, to: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, to, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
