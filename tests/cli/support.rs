//! Runs the command in a folder of its own, and makes its inputs.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::Value;

use crate::checks;
pub use crate::checks::record;

pub const BINARY: &str = env!("CARGO_BIN_EXE_metasplice");
pub const NAME: &str = "microdata.schema-org.Book.name";

/// A page that gives one tag.
pub fn page(title: &str) -> String {
    format!("<head></head><p itemscope itemtype=Book><b itemprop=name>{title}</b></p>")
}

/// What `inject` makes of that page.
pub fn injected(title: &str) -> String {
    page(title)
        .replace("</head>", &format!("<meta name=\"{NAME}\" content=\"{title}\" />\n</head>"))
}

pub fn json_ld(block: &str) -> String {
    format!("<head></head><script type=application/ld+json>{block}</script>")
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    checks::gzip(bytes.as_ref(), 6)
}

pub fn gunzip(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    flate2::bufread::MultiGzDecoder::new(bytes).read_to_end(&mut plain).unwrap();
    plain
}

/// A response record with these HTTP `fields`, each with its line end.
pub fn response(url: &str, fields: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let message = [format!("HTTP/1.1 200 OK\r\n{fields}\r\n").as_bytes(), body.as_ref()].concat();
    let id = "WARC-Record-ID: <urn:example:1>\r\nWARC-Date: 2026-01-02T03:04:05Z";
    record(&format!("WARC-Type: response\r\n{id}\r\nWARC-Target-URI: {url}\r\n"), &message)
}

pub fn html_response(url: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    response(url, "Content-Type: text/html\r\n", body)
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Every file, hidden ones too.
    pub fn files(&self) -> Vec<String> {
        let entries = walkdir::WalkDir::new(self.0.path()).sort_by_file_name().into_iter();
        let files = entries.map(Result::unwrap).filter(|entry| !entry.file_type().is_dir());
        let name = |path: &Path| path.to_string_lossy().replace('\\', "/");
        files.map(|file| name(file.path().strip_prefix(self.0.path()).unwrap())).collect()
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the command with these arguments, which are split at spaces.
    pub fn run(&self, arguments: &str) -> Outcome {
        finish(self.command(BINARY).args(arguments.split(' ')), b"")
    }
}

/// Runs the command on standard input.
pub fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    finish(Folder::new().command(BINARY).args(arguments.split(' ')), input.as_ref())
}

pub fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let stderr = String::from_utf8(output.stderr).unwrap();
    Outcome { code: output.status.code(), stdout: output.stdout, stderr }
}

pub struct Outcome {
    code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} in {:?}", self.stderr);
        self
    }

    /// Exit 0, and nothing on standard error.
    #[track_caller]
    pub fn says_nothing(self) -> Self {
        assert_eq!(self.stderr, "");
        self.exits(0)
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }

    pub fn lines(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn sources(&self) -> Vec<String> {
        self.lines()
            .iter()
            .map(|line| line["source"].as_str().unwrap().replace('\\', "/"))
            .collect()
    }

    /// Every value of every line that `extract` wrote, sorted within a line.
    pub fn values(&self) -> Vec<String> {
        let of_line = |line: &Value| {
            let arrays = line["tags"].as_object().unwrap().values();
            let values = arrays.flat_map(|values| values.as_array().unwrap());
            let mut values: Vec<_> =
                values.map(|value| value.as_str().unwrap().to_owned()).collect();
            values.sort();
            values
        };
        self.lines().iter().flat_map(of_line).collect()
    }
}
