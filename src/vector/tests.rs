//! The CPU's searches against their twins, at every length and alignment.

use super::*;
use crate::html::{Attributes, TagScan, starts_ignoring_case};

/// Seeded texts of these pieces, from dense to mostly filler.
fn texts(pieces: &'static [&'static str]) -> impl Iterator<Item = Vec<u8>> {
    let mut state = 0x2545_F491_4F6C_DD1D_u64;
    let mut below = move |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    (0..120).map(move |round| {
        let mut text = Vec::new();
        while text.len() < 210 {
            text.resize(text.len() + below(1 + round), b'x');
            text.extend(pieces[below(pieces.len())].bytes());
        }
        text
    })
}

fn slices(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    (0..64).flat_map(move |start| (start..=text.len()).map(move |end| &text[start..end]))
}

struct Searches;

impl Task for Searches {
    type Output = ();

    fn run<V: Vector>(self, vector: V) {
        for text in
            texts(&["<", "</S", "<!-", "<scrI", "<é", "mscoP", "Mprop", "m", "\u{1C}\u{1}\r", "-"])
                .step_by(3)
        {
            for bytes in slices(&text) {
                assert_eq!(vector.find_less_than(bytes), Portable.find_less_than(bytes));
                assert_eq!(vector.find_markup(bytes, *b"s-"), Portable.find_markup(bytes, *b"s-"));
                assert_eq!(vector.rfind_clue::<true>(bytes), Portable.rfind_clue::<true>(bytes));
                assert_eq!(vector.rfind_clue::<false>(bytes), Portable.rfind_clue::<false>(bytes));
            }
        }
    }
}

#[test]
fn searches_agree_with_their_twins() {
    Cpu::detect().run(Searches);
}

#[test]
fn stops_agree_with_their_twin() {
    let stops = Stops { bytes: *b"&<", within: (b' ', 0xC2), second_space: true };
    for text in texts(&[" ", " ", "  ", "&", "<", "\n", "é", "§"]).step_by(3) {
        for bytes in slices(&text) {
            assert_eq!(stops.find(bytes), stops.find_portable(bytes));
            assert_eq!(
                Stops::at([b'&']).find(bytes),
                memchr::memchr(b'&', bytes).unwrap_or(bytes.len())
            );
        }
    }
}

/// Counts the tags that the vector code took on.
struct PlainTags;

impl Task for PlainTags {
    type Output = usize;

    fn run<V: Vector>(self, vector: V) -> usize {
        let pieces = &[
            " a=\"b\"",
            " Id=\">\"",
            "c=\"\"item",
            " x-id",
            " e='\">'",
            "/it",
            " d=\" id='\"",
            ">",
            ">",
            "=",
            "\"",
            "'",
            " ",
        ];
        let mut count = 0;
        for text in texts(pieces) {
            for bytes in slices(&text).filter(|bytes| matches!(bytes.first(), Some(b' ' | b'/'))) {
                let Some(plain) = vector.plain_tag(bytes) else { continue };
                let end = TagScan::default().find_end(bytes).expect("the tag has an end");
                let has = |start: &[u8]| {
                    Attributes::new(&bytes[..end])
                        .any(|(name, _)| starts_ignoring_case(name, start))
                };
                assert_eq!(
                    plain,
                    PlainTag { end, has_id: has(b"id"), has_item: has(b"it") },
                    "{}",
                    bytes.escape_ascii()
                );
                count += 1;
            }
        }
        count
    }
}

#[test]
fn plain_tags_agree_with_the_exact_scan() {
    let cpu = Cpu::detect();
    let count = cpu.run(PlainTags);
    assert!(matches!(cpu, Cpu::Portable) || count > 1000, "only {count} tags were plain");
}
