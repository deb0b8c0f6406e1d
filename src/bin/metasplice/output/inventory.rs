//! Counts the tag names or the types of a crawl, for `names`.

use std::cmp::Reverse;
use std::fmt::Write;

use indexmap::IndexMap;
use metasplice::json;

use super::document::MAX_NAME_WIDTH;
use crate::ordered::Output;
use crate::text::{printable, shortened};

/// Some sites use ids as keys, so a crawl's names never end. This is room for about 400,000.
const MAX_BYTES: usize = 128 << 20;
/// What a row takes besides its name, at a guess.
const ROW_BYTES: usize = 256;
const MAX_SAMPLE_CHARS: usize = 60;

#[derive(Default)]
pub struct Inventory {
    rows: IndexMap<String, Row>,
    pages: u64,
    bytes: usize,
    /// Whether some names were left out.
    pub is_full: bool,
}

pub struct Row {
    pub pages: u64,
    pub values: u64,
    /// The start of its first value.
    pub sample: String,
    last_page: u64,
}

impl Output for Inventory {
    fn weight(&self) -> usize {
        self.bytes
    }
}

impl Inventory {
    /// Counts a page's names, each with its value.
    pub fn add_page<'a>(&mut self, names: impl Iterator<Item = (&'a str, &'a str)>) {
        self.pages += 1;
        let page = self.pages;
        for (name, value) in names {
            if let Some(row) = self.row(name, value) {
                row.values += 1;
                row.pages += u64::from(row.last_page != page);
                row.last_page = page;
            }
        }
    }

    /// Adds the inventory of the pages that follow.
    pub fn merge(&mut self, later: Self) {
        self.is_full |= later.is_full;
        for (name, counted) in later.rows {
            if let Some(row) = self.row(&name, &counted.sample) {
                row.pages += counted.pages;
                row.values += counted.values;
            }
        }
    }

    /// The rows, with the names on most pages first.
    pub fn into_rows(self) -> Vec<(String, Row)> {
        let mut rows: Vec<_> = self.rows.into_iter().collect();
        rows.sort_unstable_by(|(a, x), (b, y)| (Reverse(x.pages), a).cmp(&(Reverse(y.pages), b)));
        rows
    }

    fn row(&mut self, name: &str, value: &str) -> Option<&mut Row> {
        if let Some(index) = self.rows.get_index_of(name) {
            return Some(&mut self.rows[index]);
        } else if self.bytes > MAX_BYTES {
            self.is_full = true;
            return None;
        }
        self.bytes += name.len() + ROW_BYTES;
        let sample = shortened(value, MAX_SAMPLE_CHARS).into_owned();
        Some(self.rows.entry(name.to_owned()).or_insert(Row {
            pages: 0,
            values: 0,
            sample,
            last_page: 0,
        }))
    }
}

pub fn table(rows: &[(String, Row)]) -> String {
    let widest = |width: fn(&(String, Row)) -> usize| rows.iter().map(width).max().unwrap_or(0);
    let names = widest(|(name, _)| name.chars().count()).clamp("NAME".len(), MAX_NAME_WIDTH);
    let counts = widest(|(_, row)| row.values.to_string().len()).max("VALUES".len());
    let mut out =
        format!("{:>counts$}  {:>counts$}  {:names$}  SAMPLE\n", "PAGES", "VALUES", "NAME");
    for (name, Row { pages, values, sample, .. }) in rows {
        let (name, sample) = (printable(name), printable(sample));
        _ = writeln!(out, "{pages:counts$}  {values:counts$}  {name:names$}  {sample}");
    }
    out
}

pub fn json_lines(rows: &[(String, Row)]) -> String {
    let mut out = String::new();
    for (name, Row { pages, values, sample, .. }) in rows {
        out.push_str("{\"name\":");
        json::string(&mut out, name);
        _ = write!(out, ",\"pages\":{pages},\"values\":{values},\"sample\":");
        json::string(&mut out, sample);
        out.push_str("}\n");
    }
    out
}
