//! Generators that turn any bytes into structured input, so that a fuzzer or a seed can steer them.

mod json;
mod soup;

pub use json::json;
pub use soup::{soup, sparse_soup};

/// Bytes read as a series of choices. Past their end every choice is the first.
struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next().map_or(0, |&byte| usize::from(byte) % bound)
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    /// One of the `|`-separated alternatives.
    fn pick(&mut self, alternatives: &'static str) -> &'static str {
        let index = self.below(alternatives.split('|').count());
        alternatives.split('|').nth(index).unwrap_or_default()
    }

    fn are_left(&self) -> bool {
        self.0.len() > 0
    }
}
