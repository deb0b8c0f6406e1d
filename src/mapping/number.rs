//! Reads a number as pages write it, if it has only one reading.

use super::Misfit;

/// A longer sign stands before any that it starts or ends with.
const CURRENCIES: [&str; 38] = [
    "US$", "R$", "$", "€", "£", "¥", "￥", "₹", "₽", "₩", "₺", "₪", "₴", "₫", "฿", "zł", "Kč",
    "AUD", "BRL", "CAD", "CHF", "CNY", "CZK", "DKK", "EUR", "GBP", "HKD", "HUF", "INR", "JPY",
    "KRW", "MXN", "NOK", "NZD", "PLN", "RUB", "SEK", "USD",
];

/// The number in JSON's syntax, with its digits as they were written.
pub(super) fn read(value: &str) -> Result<String, Misfit> {
    let (negative, unsigned) = split_sign(value);
    let amount = without_currency(unsigned);
    let (digits, exponent) = match amount {
        Some(amount) => (amount, ""),
        None => unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len())),
    };
    let (whole, fraction) = split_fraction(digits, amount.is_some())?;
    let has_digits = fraction.map_or(!whole.is_empty(), is_digits);
    if !has_digits || !(whole.is_empty() || is_digits(whole) || is_grouped(whole)) {
        return Err(Misfit::Unreadable);
    }

    let mut number = String::from(if negative { "-" } else { "" });
    number.extend(whole.trim_start_matches('0').chars().filter(char::is_ascii_digit));
    if !number.ends_with(|c: char| c.is_ascii_digit()) {
        number.push('0');
    }
    number.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
    number.push_str(exponent);
    // This checks the exponent too. An index refuses the whole document over `1e999`.
    if number.parse().is_ok_and(f64::is_finite) { Ok(number) } else { Err(Misfit::Unreadable) }
}

/// One spelling for `19.9` and `19.90`, to find repeats by. All but a plain decimal stays as it is.
pub(super) fn without_trailing_zeros(value: &str) -> &str {
    match value.split_once('.') {
        Some((_, fraction)) if is_digits(fraction) => {
            value.trim_end_matches('0').trim_end_matches('.')
        }
        _ => value,
    }
}

fn split_sign(value: &str) -> (bool, &str) {
    match value.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (true, rest),
        None => (false, value.strip_prefix('+').unwrap_or(value)),
    }
}

fn without_currency(value: &str) -> Option<&str> {
    let strip = |sign: &&str| value.strip_prefix(sign).or_else(|| value.strip_suffix(sign));
    CURRENCIES.iter().find_map(strip).map(str::trim)
}

/// Splits at the decimal mark, if there is one.
fn split_fraction(digits: &str, is_money: bool) -> Result<(&str, Option<&str>), Misfit> {
    let Some((whole, fraction)) = digits.rsplit_once(['.', ',']) else { return Ok((digits, None)) };
    let mark = if digits[whole.len()..].starts_with('.') { '.' } else { ',' };
    if whole.contains(mark) {
        return Ok((digits, None));
    }
    // schema.org and JSON make the full stop the decimal mark, but an amount with a currency sign
    // was written for people, and `$3.499` is thousands in Argentina.
    if is_grouped(digits) && (mark == ',' || is_money) {
        return Err(Misfit::Ambiguous);
    }
    Ok((whole, Some(fraction)))
}

/// Whether these are digits in threes, or as India groups them (`12,34,567`), with one separator.
fn is_grouped(whole: &str) -> bool {
    let separators = [',', '.', ' ', '\'', '\u{2019}', '\u{2009}', '\u{202F}'];
    let Some(separator) = whole.chars().find(|c| separators.contains(c)) else { return false };
    let mut groups = whole.split(separator);
    let (Some(first), Some(last)) = (groups.next(), groups.next_back()) else { return false };
    let middle_has = |len: usize| groups.clone().all(|group| group.len() == len);
    whole.split(separator).all(is_digits)
        && !first.starts_with('0')
        && last.len() == 3
        && (first.len() <= 3 && middle_has(3)
            || separator == ',' && first.len() <= 2 && middle_has(2))
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
