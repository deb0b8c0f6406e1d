//! The formats that a crawl comes in.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Warc,
    Arc,
    /// A zip file of WARC files.
    Wacz,
}
