//! zstd, WACZ and ARC files, and files that are not read.

use std::io::{Cursor, Write};

use metasplice::warc::Compression;
use zip::write::SimpleFileOptions;

use crate::checks::pack;
use crate::support::*;

fn book(title: &str) -> Vec<u8> {
    html_response(&format!("https://example.com/{title}"), page(title))
}

fn wacz(entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
    // As crawlers write it: in one pass, so that each entry's length comes after its bytes.
    let mut zip = zip::ZipWriter::new_stream(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner().into_inner()
}

fn arc(url: &str, block: &str) -> String {
    format!("{url} 192.0.2.1 20100102030405 text/html {}\n{block}\n", block.len())
}

#[test]
fn zstd_is_read_and_written() {
    let frames = ["A", "B"].map(|title| pack(&book(title), Compression::Zstd, 1));
    let skippable = b"\x50\x2A\x4D\x18\x02\0\0\0ab";
    let folder = Folder::new().with("in", [&frames[0], &skippable[..], &frames[1]].concat());
    folder.run("inject in -o plain.warc").exits(0).says("2 changed");
    folder.run("inject plain.warc -o again.warc.zst").exits(0);
    folder.run("inject in --in-place").exits(0).says("2 changed");
    assert_eq!(Compression::of(&folder.read("in")), Compression::Zstd);
    assert!(folder.read("in") == folder.read("again.warc.zst"));
    assert_eq!(folder.run("extract in").exits(0).values(), ["A", "B"]);
}

/// The file was made with python-zstandard: a dictionary trained on such records, and three frames.
#[test]
fn a_zstd_dictionary_may_be_compressed_itself() {
    let file = include_bytes!("dictionary.warc.zst");
    let len = u32::from_le_bytes(file[4..8].try_into().unwrap()) as usize;
    let (dictionary, frames) = file[8..].split_at(len);
    let packed = pack(dictionary, Compression::Zstd, 1);
    let other = [&file[..4], &(packed.len() as u32).to_le_bytes(), &packed, frames].concat();
    for file in [&file[..], &other] {
        assert_eq!(pipe("extract", file).exits(0).values(), ["0", "1", "2"]);
        assert_eq!(pipe("extract", pipe("inject", file).stdout).exits(0).values(), ["0", "1", "2"]);
    }
}

#[test]
fn a_wacz_file_gives_the_records_of_its_warc_files() {
    let damaged = [&gzip(book("X"))[..50], &gzip(book("B"))].concat();
    let file = wacz(&[
        ("pages/", Vec::new()),
        ("pages/pages.jsonl", b"{}".into()),
        ("archive/a.warc.gz", gzip(book("A"))),
        ("archive/b.warc.gz", damaged),
        ("archive/c.warc", book("C")),
    ]);
    let folder = Folder::new().with("in/a", &file);
    for run in [folder.run("extract in"), pipe("extract", &file)] {
        let run = run.exits(1).says("record 2, bytes 0 to 50").says("of archive/b.warc.gz");
        assert_eq!(run.values(), ["A", "B", "C"]);
    }
    folder.run("inject in/a -o out.warc").exits(1).says("3 changed");
    for place in ["--in-place", "-o in/a", "-o b.wacz", "-o mirror/"] {
        folder.run(&format!("inject in/a {place}")).exits(1).says("WACZ file is not rewritten");
    }
    assert_eq!(folder.files(), ["in/a", "mirror/a", "out.warc"]);
    assert!(folder.read("in/a") == file && folder.read("mirror/a") == file);

    let cut = pipe("extract", &file[..file.len() - 60]).exits(1).says("zip file is cut off");
    assert_eq!(cut.values(), ["A", "B"]);
}

#[test]
fn an_arc_file_is_only_read() {
    let response = |title| format!("HTTP/1.0 200 OK\r\n\r\n{}", page(title));
    let version_2 = "text/html 200 - - 0 a.arc";
    let records = [
        arc("filedesc://a.arc", "1 0 Example\nURL IP-address Archive-date\n"),
        arc("http://example.com/a b", &response("A")),
        arc("dns:example.com", "192.0.2.1").replace("text/html", "text/dns"),
        arc("http://example.com/b", &response("B")).replace("text/html", version_2),
    ];
    for file in [records.concat().into_bytes(), records.iter().flat_map(gzip).collect()] {
        let folder = Folder::new().with("in", &file);
        let run = folder.run("extract in").exits(0);
        assert_eq!(run.sources(), ["http://example.com/a b", "http://example.com/b"]);
        assert_eq!(run.lines()[0]["date"], "2010-01-02T03:04:05Z");
        for place in ["--in-place", "-o out"] {
            folder.run(&format!("inject in {place}")).exits(1).says("an ARC file can only be read");
        }
        assert!(folder.files() == ["in"] && folder.read("in") == file);
    }
    let restarted = [&records[0], &records[1][..120], &records[3]].concat();
    assert_eq!(pipe("extract", restarted).exits(1).sources(), ["http://example.com/b"]);

    // The record that breaks off runs on into the next one's line.
    let cut = |text| arc("http://example.com/c", &format!("{text:99}")).trim_end().to_owned();
    let plain = [&records[0][..], &cut("<a href=http://example.org/>Text"), &records[3]].concat();
    let members = [&records[0], &cut("<a href=http://example.org/"), &records[3]].map(gzip);
    let in_line = [&records[0], &records[1][..55], &records[3]].concat();
    for file in [plain.into_bytes(), members.concat(), in_line.into_bytes()] {
        assert_eq!(pipe("extract", file).exits(1).sources(), ["http://example.com/b"]);
    }
}

#[test]
fn a_named_file_that_is_not_read_says_what_it_seems_to_be() {
    let tar = [&b"a.html"[..], &[0; 251], b"ustar\0", &[0; 249], page("A").as_bytes()].concat();
    let mhtml = format!("From: <Saved>\r\nContent-Type: multipart/related;\r\n\r\n{}", page("A"));
    for (file, seeming) in [
        (br#"{"log": {"version": "1.2", "entries": []}}"#.to_vec(), "a HAR file"),
        (gzip(&tar), "application/x-tar"),
        (wacz(&[("a.html", page("A").into())]), "application/zip"),
        (b"%PDF-1.7".to_vec(), "application/pdf"),
        (mhtml.into(), "multipart/related"),
        (b" CDX N b a m s k\ncom,example)/ 2026".to_vec(), "text/plain"),
        (gzip(b"ZIM\x04\x06\0\x01\0"), "application/octet-stream"),
    ] {
        let folder = Folder::new().with("in/a", &file);
        let words = format!("in/a: warning: it seems to be {seeming}");
        assert_eq!(folder.run("extract in/a").exits(0).says(&words).values(), [""; 0]);
        assert!(folder.run("inject in/a").exits(0).says(&words).stdout == file);
        folder.run("extract in -q").says_nothing();
    }
    let folder = Folder::new().with("a", format!("Notice:\0 {}", page("A")));
    assert_eq!(folder.run("extract a").says_nothing().values(), ["A"]);
}
