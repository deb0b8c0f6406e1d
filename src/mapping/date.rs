//! Reads a date as pages write it, if it has only one reading.

use std::ops::RangeInclusive;

use super::Misfit;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// The date in ISO 8601's extended format, with no time or zone that the page did not give.
pub(super) fn read(value: &str) -> Result<String, Misfit> {
    let found = [year_first, year_last, basic, month_by_name].iter().find_map(|form| {
        let mut text = Cursor(value);
        Some((form(&mut text)?.map(Day::checked), text))
    });
    let Some(([day, other], mut rest)) = found else {
        return year_or_month(value).map(str::to_owned).ok_or(Misfit::Unreadable);
    };
    let time = if rest.0.is_empty() { Some(String::new()) } else { time(&mut rest) };
    match (day.or(other), time) {
        (Some(day), Some(_)) if other.is_some_and(|other| other != day) => Err(Misfit::Ambiguous),
        (Some(Day { year, month, day }), Some(time)) => {
            Ok(format!("{year:04}-{month:02}-{day:02}{time}"))
        }
        _ => Err(Misfit::Unreadable),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Day {
    year: u32,
    month: u32,
    day: u32,
}

/// The two ways to read a date. They differ only where day and month could change places.
type Readings = [Day; 2];

impl Day {
    fn checked(self) -> Option<Self> {
        let divides = |n: u32| self.year.is_multiple_of(n);
        let length = match self.month {
            2 => 28 + u32::from(divides(4) && !divides(100) || divides(400)),
            4 | 6 | 9 | 11 => 30,
            1..=12 => 31,
            _ => 0,
        };
        (self.year > 0 && (1..=length).contains(&self.day)).then_some(self)
    }
}

/// `2024-03-09`, `2024/3/9`
fn year_first(text: &mut Cursor<'_>) -> Option<Readings> {
    let (year, month, day) = text.three_numbers(4..=4, 1..=2)?;
    Some([Day { year, month, day }; 2])
}

/// `25/12/2024`, `12/25/2024`, `25.12.2024`
fn year_last(text: &mut Cursor<'_>) -> Option<Readings> {
    let (a, b, year) = text.three_numbers(1..=2, 4..=4)?;
    Some([Day { year, month: a, day: b }, Day { year, month: b, day: a }])
}

/// `20240309`
fn basic(text: &mut Cursor<'_>) -> Option<Readings> {
    let digits = text.number(8..=8)?;
    Some([Day { year: digits / 10_000, month: digits / 100 % 100, day: digits % 100 }; 2])
}

/// `Sat, 9 Mar 2024`, `March 9th, 2024`
fn month_by_name(text: &mut Cursor<'_>) -> Option<Readings> {
    text.name(&WEEKDAYS);
    let leading_month = text.name(&MONTHS);
    let day = text.number(1..=2)?;
    text.eat(&["st", "nd", "rd", "th"]);
    text.skip_punctuation();
    let month = leading_month.or_else(|| text.name(&MONTHS))?;
    Some([Day { year: text.number(4..=4)?, month, day }; 2])
}

/// `2024` and `2024-03` are ISO 8601 as they stand.
fn year_or_month(value: &str) -> Option<&str> {
    let mut text = Cursor(value);
    let year = text.number(4..=4)?;
    let month = if text.eat(&["-"]).is_some() { text.number(2..=2)? } else { 1 };
    Day { year, month, day: 1 }.checked().filter(|_| text.0.is_empty()).map(|_| value)
}

/// All that follows the day, as `Thh:mm:ss`, then any fraction and zone.
fn time(text: &mut Cursor<'_>) -> Option<String> {
    text.eat(&["T", " at ", ", ", " "])?;
    let mut hour = text.number(1..=2)?;
    text.eat(&[":"])?;
    let minute = text.number(2..=2)?;
    let (mut second, mut fraction) = (0, String::new());
    if text.eat(&[":"]).is_some() {
        second = text.number(2..=2)?;
        if text.eat(&[".", ","]).is_some() {
            // Indexes read nanoseconds at most.
            fraction = format!(".{:.9}", text.digits(1..=usize::MAX)?);
        }
    }
    if let Some(half) = text.eat(&[" am", " pm", "am", "pm"]) {
        let on_the_clock = (1..=12).contains(&hour).then_some(hour % 12)?;
        hour = on_the_clock + if half.ends_with("pm") { 12 } else { 0 };
    }
    let zone = zone(text)?;
    // JavaScript and mail follow the offset with the zone's name in brackets.
    let is_comment = !zone.is_empty() && text.0.starts_with(" (") && text.0.ends_with(')');
    ((text.0.is_empty() || is_comment) && hour < 24 && minute < 60 && second < 60)
        .then(|| format!("T{hour:02}:{minute:02}:{second:02}{fraction}{zone}"))
}

/// Other zone names are not read: IST is in India, Ireland and Israel.
fn zone(text: &mut Cursor<'_>) -> Option<String> {
    text.eat(&[" "]);
    let utc = text.eat(&["Z", "UTC", "GMT"]).map_or("", |_| "Z");
    let Some(sign) = text.eat(&["+", "-"]) else { return Some(utc.to_owned()) };
    let (hours, minutes) = match text.number(4..=4) {
        Some(both) => (both / 100, both % 100),
        None => (text.number(2..=2)?, text.eat(&[":"]).map_or(Some(0), |_| text.number(2..=2))?),
    };
    (minutes < 60 && (hours, minutes) <= (18, 0)).then(|| format!("{sign}{hours:02}:{minutes:02}"))
}

/// The text that is still to be read.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    /// Takes the first of these words that comes next, in any case.
    fn eat(&mut self, words: &[&'static str]) -> Option<&'static str> {
        words.iter().copied().find(|word| match self.0.split_at_checked(word.len()) {
            Some((start, rest)) if start.eq_ignore_ascii_case(word) => {
                self.0 = rest;
                true
            }
            _ => false,
        })
    }

    /// Takes a whole run of digits, if its length is in `count`.
    fn digits(&mut self, count: RangeInclusive<usize>) -> Option<&'a str> {
        let (digits, rest) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
        count.contains(&digits.len()).then(|| {
            self.0 = rest;
            digits
        })
    }

    fn number(&mut self, digits: RangeInclusive<usize>) -> Option<u32> {
        self.digits(digits)?.parse().ok()
    }

    fn three_numbers(
        &mut self,
        first_digits: RangeInclusive<usize>,
        last_digits: RangeInclusive<usize>,
    ) -> Option<(u32, u32, u32)> {
        let first = self.number(first_digits)?;
        let separator = self.eat(&["-", "/", "."])?;
        let middle = self.number(1..=2)?;
        self.eat(&[separator])?;
        Some((first, middle, self.number(last_digits)?))
    }

    /// Takes one of `names`, or three or more of its first letters, and gives its place from 1.
    fn name(&mut self, names: &[&str]) -> Option<u32> {
        let length = self.0.bytes().take_while(u8::is_ascii_alphabetic).count();
        let (word, rest) = self.0.split_at(length);
        let is_it = |name: &str| name.get(..length).is_some_and(|s| s.eq_ignore_ascii_case(word));
        let (place, _) = (1..).zip(names).find(|(_, name)| length >= 3 && is_it(name))?;
        self.0 = rest;
        self.skip_punctuation();
        Some(place)
    }

    fn skip_punctuation(&mut self) {
        self.0 = self.0.trim_start_matches([' ', ',', '.', '-']);
    }
}
