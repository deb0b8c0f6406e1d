//! A value is one that an index accepts, says nothing that the page did not, and reads as itself.

use metasplice::internals;

use super::shapes::{is_date, is_number};

/// A date is in the calendar, has the page's year, and gains no time or zone.
pub fn date(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    let [strict, loose] = [false, true].map(|loosely| internals::date(text, loosely));
    if let (Some(strict), Some(loose)) = (&strict, &loose) {
        assert_eq!(loose, strict, "{text:?} has two readings");
    }
    let Some(date) = strict.or(loose) else { return };
    assert!(is_date(&date) && text.contains(&date[..4]), "{text:?} gives {date}");
    let time = date.get(10..).unwrap_or_default();
    let says = |word: &str| text.to_ascii_uppercase().contains(word);
    let is_invented = time.ends_with('Z') && !["Z", "UTC", "GMT"].into_iter().any(says)
        || time.get(4..6).is_some_and(|minutes| !text.contains(minutes))
        || time.contains('+') && !text.contains('+');
    assert!(!is_invented, "{text:?} gives {date}");
    assert_eq!(internals::date(&date, false), Some(date), "from {text:?}");
}

/// A number has the page's digits, all of them and in order. A whole number fits 64 bits.
pub fn number(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    let [strict, loose] = [false, true].map(|loosely| internals::number(text, loosely));
    assert!(strict.is_none() || strict == loose, "{text:?} gives {strict:?} and {loose:?}");
    if let Some(number) = loose {
        assert!(is_number(&number) && digits(&number).eq(digits(text)), "{text:?} gives {number}");
        assert_eq!(internals::number(&number, false), Some(number), "from {text:?}");
    }
    let Some(whole) = internals::integer(text) else { return };
    assert!(is_number(&whole) && whole.parse::<i64>().is_ok(), "{text:?} gives {whole}");
    // A whole number has no fraction, so to it `1.299` is thousands.
    if let Some(number) = strict.filter(|number| !number.contains('.')) {
        let values = [&whole, &number].map(|it| it.parse::<f64>());
        assert_eq!(values[0], values[1], "{text:?} as a whole number, and as any number");
    }
    assert_eq!(internals::integer(&whole), Some(whole), "from {text:?}");
}

/// A duration is a positive number of minutes. The last byte chooses what a bare number counts.
pub fn duration(input: &[u8]) {
    let Some((choice, text)) = input.split_last() else { return };
    let text = &*String::from_utf8_lossy(text);
    let Some(minutes) = internals::duration(text, choice % 2 == 1) else { return };
    let is_positive = minutes.parse().is_ok_and(|minutes: f64| minutes > 0.0);
    assert!(is_number(&minutes) && is_positive, "{text:?} gives {minutes}");
    assert_eq!(internals::duration(&format!("PT{minutes}M"), true), Some(minutes), "from {text:?}");
}

fn digits(text: &str) -> impl Iterator<Item = u8> {
    text.bytes().filter(u8::is_ascii_digit).skip_while(|&digit| digit == b'0')
}
