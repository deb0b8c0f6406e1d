//! The tags that an earlier run wrote.

/// Whether a `<meta>` tag looks like one. `source` is what stands between its name and its `>`.
///
/// The parser passes over such tags, or a second run would read another page than the first.
pub(crate) fn is_own_tag(source: &[u8]) -> bool {
    let name = source.strip_prefix(b" name=\"");
    name.is_some_and(|name| name.starts_with(b"microdata.") || name.starts_with(b"jsonld."))
}
