//! Splits one text that holds a whole list.

/// Gives each entry: the lines, or else what running numbers divide. Entries lose their marks.
pub(in crate::mapping) fn split<E>(
    text: &str,
    mut each: impl FnMut(&str) -> Result<(), E>,
) -> Result<(), E> {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let mut next = 1;
    if lines.clone().nth(1).is_some() {
        for line in lines {
            let numbered = after_number(line, next);
            next += usize::from(numbered.is_some());
            each(numbered.unwrap_or_else(|| without_bullet(line)))?;
        }
        return Ok(());
    }
    let text = text.trim();
    let Some(mut rest) = after_number(text, 1).filter(|rest| find_number(rest, 2).is_some()) else {
        return each(text);
    };
    while let Some((entry, after)) = find_number(rest, next + 1) {
        each(entry)?;
        (rest, next) = (after, next + 1);
    }
    each(rest)
}

fn without_bullet(line: &str) -> &str {
    line.strip_prefix(['•', '·', '▢'])
        .or(line.strip_prefix("- "))
        .or(line.strip_prefix("* "))
        .unwrap_or(line)
}

/// The text after `3.`, `3)` or `Step 3`, if it starts so. `3.5 cups` does not.
fn after_number(text: &str, number: usize) -> Option<&str> {
    let step =
        text.split_at_checked("step ".len()).filter(|(word, _)| word.eq_ignore_ascii_case("step "));
    let text = step.map_or(text, |(_, rest)| rest);
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let rest =
        rest.strip_prefix(['.', ')']).or(step.map(|_| rest.strip_prefix(':').unwrap_or(rest)))?;
    (digits.parse() == Ok(number) && !rest.starts_with(char::is_numeric)).then(|| rest.trim_start())
}

/// The text before and after that number. One that follows the end of a sentence goes first, since
/// `Set it to mark 2. 2. Bake.` has two.
fn find_number(text: &str, number: usize) -> Option<(&str, &str)> {
    let mut first = None;
    for (at, gap) in text.match_indices([' ', '.', '!']) {
        let (before, rest) = text.split_at(at + gap.len());
        let is_decimal = gap == "." && text[..at].ends_with(char::is_numeric);
        if !is_decimal && let Some(after) = after_number(rest, number) {
            if before.trim_end().ends_with(['.', '!', '?', ')']) {
                return Some((before, after));
            }
            first.get_or_insert((before, after));
        }
        // The next entry's number ends the search, which keeps it linear.
        if first.is_some() && after_number(rest, number + 1).is_some() {
            break;
        }
    }
    first
}
