//! Opens an input.

use std::fs::{File, Metadata};
use std::io::{self, Cursor, Read};

use indicatif::ProgressBar;
use metasplice::warc::{Compression, Container};

use super::kind::{Kind, holds_nothing};
use super::walk::{Entry, is_stdin};

/// Room for a gzip header with a long file name, and the first compressed bytes.
const START_LEN: usize = 8 << 10;

pub type Stream = Box<dyn Read + Send + Sync>;

pub struct Opened {
    pub entry: Entry,
    pub kind: Kind,
    pub is_gzip: bool,
    pub is_empty: bool,
    /// What the file system said before the first byte was read.
    pub metadata: Option<Metadata>,
    /// All its bytes, still compressed.
    pub bytes: Stream,
}

impl Opened {
    pub fn new(entry: Entry, progress: &ProgressBar) -> io::Result<Self> {
        let (mut bytes, metadata): (Stream, _) = if is_stdin(&entry.path) {
            (Box::new(progress.wrap_read(io::stdin())), None)
        } else {
            let file = File::open(&entry.path)?;
            let metadata = file.metadata()?;
            (Box::new(progress.wrap_read(file)), Some(metadata))
        };
        let mut start = Vec::with_capacity(START_LEN);
        let mut has_ended =
            bytes.by_ref().take(START_LEN as u64).read_to_end(&mut start)? < START_LEN;
        if !has_ended && Kind::is_unclear(&entry, &start) {
            let more = Container::START_LEN - START_LEN;
            has_ended = bytes.by_ref().take(more as u64).read_to_end(&mut start)? < more;
            if !has_ended && Kind::may_be_damaged_crawl(&entry, &start) {
                has_ended = Container::read_start(&mut bytes, &mut start)?;
            }
        }

        let kind = Kind::of(&entry, &start)?;
        let (is_gzip, is_empty) =
            (Compression::of(&start) == Compression::Gzip, holds_nothing(&start));
        let start = Cursor::new(start);
        // A terminal would wait for a second end of input.
        bytes = if has_ended { Box::new(start) } else { Box::new(start.chain(bytes)) };
        Ok(Self { entry, kind, is_gzip, is_empty, metadata, bytes })
    }

    /// A second handle, unless it is a pipe.
    pub fn reopen(&self) -> Option<File> {
        self.metadata.as_ref().filter(|metadata| metadata.is_file())?;
        File::open(&self.entry.path).ok()
    }
}
