//! Short ways to say what a page should give.

use std::{fs, path::Path, path::PathBuf};

use metasplice::internals::{self, Tuning};
use metasplice::{Engine, Extraction, Hints, Limits, Options, WarningKind};

use crate::checks::run::{self, Converted};

/// One test for each `name: input => expected;`, which compares `$read(input)`.
macro_rules! cases {
    ($read:expr; $($name:ident: $input:expr => $expected:expr;)+) => {$(
        #[test]
        fn $name() {
            assert_eq!($read($input), $expected);
        }
    )+};
}

pub const NONE: [&str; 0] = [];

/// An item that gives the one tag `T.n=v`.
pub const ITEM: &str = "<i itemscope itemtype=T><b itemprop=n>v</b></i>";

/// What is written for [`ITEM`].
pub const ITEM_BLOCK: &str = "<meta name=\"microdata.schema-org.T.n\" content=\"v\" />\n";

/// Converts a page, and asserts that asking for items and metadata too changes nothing else.
pub fn convert_with(page: impl AsRef<[u8]>, options: Options, hints: Hints<'_>) -> Converted {
    let (page, mut asking) = (page.as_ref(), run::asking_for_all(&options));
    let whole = convert_every_way(page, options, hints);
    // They cost more, so a page at a limit needs room for them.
    let (limits, roomy) = (&mut asking.limits, Limits::default());
    limits.max_tag_bytes = limits.max_tag_bytes.max(roomy.max_tag_bytes);
    limits.max_held_bytes = limits.max_held_bytes.max(roomy.max_held_bytes);
    run::assert_only_adds(&whole, &convert_every_way(page, asking, hints));
    whole
}

/// Converts a page, and asserts that every way to scan it and every split in two agree.
fn convert_every_way(page: &[u8], options: Options, hints: Hints<'_>) -> Converted {
    let mut engine = internals::engine(options.clone(), Tuning::default());
    let whole = run::whole(&mut engine, page, hints).expect("the page is within the limits");
    for (portable, full_scan) in [(true, false), (false, true), (true, true)] {
        let tuning = Tuning { portable, full_scan };
        let tuned = run::whole(&mut internals::engine(options.clone(), tuning), page, hints);
        assert_eq!(tuned.as_ref(), Ok(&whole), "{tuning:?}");
    }
    run::assert_chunks_agree(&mut engine, &Vec::from_iter(page.chunks(1)), hints, &whole);
    // Every byte of a page of up to 1 KB, and as much work for a longer one.
    for at in (0..=page.len()).step_by(1 + page.len().pow(2) / 1_000_000) {
        run::assert_chunks_agree(&mut engine, &[&page[..at], &page[at..]], hints, &whole);
    }
    whole
}

pub fn convert(page: impl AsRef<[u8]>) -> Converted {
    convert_with(page, Options::default(), Hints::default())
}

pub fn hinted(page: impl AsRef<[u8]>, hints: Hints<'_>) -> Converted {
    convert_with(page, Options::default(), hints)
}

/// Reads a page's items or metadata, once every way to convert it has agreed.
pub fn read<T>(page: impl AsRef<[u8]>, options: Options, read: impl Fn(Extraction<'_>) -> T) -> T {
    convert_with(&page, options.clone(), Hints::default());
    read(Engine::new(run::asking_for_all(&options)).extract(page.as_ref()).unwrap())
}

pub fn tags(page: impl AsRef<[u8]>) -> Vec<String> {
    convert(page).tags()
}

pub fn options(set: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    set(&mut options);
    options
}

pub fn script(block: &str) -> String {
    format!("<script type=application/ld+json>{block}</script>")
}

/// The markup as the content of an item of type `T`.
pub fn item(markup: &str) -> String {
    format!("<!DOCTYPE html><main itemscope itemtype=T>{markup}")
}

/// The tags of [`item`], without the type.
pub fn properties(markup: &str) -> Vec<String> {
    let tags = tags(item(markup)).into_iter();
    tags.map(|tag| tag.strip_prefix("T.").map_or(tag.clone(), String::from)).collect()
}

impl Converted {
    /// `NAME=VALUE`, less the family and a vocabulary of schema.org.
    pub(crate) fn tags(&self) -> Vec<String> {
        let short = |(name, value): &(String, String)| {
            let (_family, name) = name.split_once('.').expect("a family");
            format!("{}={value}", name.strip_prefix("schema-org.").unwrap_or(name))
        };
        self.found.tags.iter().map(short).collect()
    }

    pub(crate) fn warnings(&self) -> Vec<WarningKind> {
        self.found.warnings.iter().map(|warning| warning.kind()).collect()
    }

    pub(crate) fn block(&self) -> &[u8] {
        &self.output[self.block.clone().unwrap_or_default()]
    }
}

pub fn utf_16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// The files, with their content, in a folder of the project.
pub fn files(folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.is_file() && !path.ends_with("README.md"));
    paths.sort();
    assert!(!paths.is_empty(), "{folder} is empty");
    paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}
