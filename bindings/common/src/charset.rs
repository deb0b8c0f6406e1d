//! Encodings as a host names them.

/// Python's and Java's names that are no labels of the Encoding Standard, each with its label.
const LABELS: [(&str, &str); 22] = [
    ("big5hkscs", "big5"),
    ("cp874", "windows-874"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("cp950", "big5"),
    ("iso2022-jp", "iso-2022-jp"),
    ("iso8859-16", "iso-8859-16"),
    ("latin-1", "latin1"),
    ("mac-cyrillic", "x-mac-cyrillic"),
    ("mac-roman", "macintosh"),
    ("utf-16-be", "utf-16be"),
    ("utf-16-le", "utf-16le"),
    ("utf-8-sig", "utf-8"),
    ("x-iso-8859-11", "windows-874"),
    ("x-maccyrillic", "x-mac-cyrillic"),
    ("x-macroman", "macintosh"),
    ("x-mswin-936", "gbk"),
    ("x-utf-16le-bom", "utf-16le"),
    ("x-windows-874", "windows-874"),
    ("x-windows-949", "euc-kr"),
    ("x-windows-950", "big5"),
];

/// The label for a name such as Scrapy's `response.encoding` or Java's `Charset.name()`. A label
/// stays as it is.
pub fn charset_label(name: &str) -> String {
    if encoding_rs::Encoding::for_label(name.trim().trim_matches(['"', '\'']).as_bytes()).is_some()
    {
        return name.to_owned();
    }
    // Python writes `euc_jp` and `euc-jp` alike.
    let name = name.trim().to_ascii_lowercase().replace('_', "-");
    LABELS.iter().find(|(known, _)| *known == name).map_or(name, |&(_, label)| label.to_owned())
}
