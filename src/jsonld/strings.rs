//! What happens to a JSON string on its way to a tag.

use super::markup;
use crate::html::reference::{self, Context};
use crate::limits::Limit;
use crate::tags::Writer;
use crate::vector::Stops;

/// Templates escape a string once for each layer that it passes through.
const DECODING_ROUNDS: usize = 3;

#[derive(Default)]
pub(super) struct Strings {
    done: String,
    next: String,
}

impl Strings {
    #[inline]
    pub fn write(&mut self, string: &str, offset: u64, out: &mut Writer<'_>) -> Result<(), Limit> {
        let has = |byte, text: &str| Stops::at([byte]).find(text.as_bytes()) < text.len();
        let needs_work = has(b'&', string) || (out.options.strip_markup && has(b'<', string));
        if !needs_work {
            return out.write(string, offset).map(drop);
        }
        out.charge(string.len())?;
        string.clone_into(&mut self.done);
        for _ in 0..DECODING_ROUNDS {
            self.apply(|text, next| reference::decode(text, Context::Json, next));
            if self.done.len() == self.next.len() && self.done == self.next
                || !has(b'&', &self.done)
            {
                break;
            }
        }
        if out.options.strip_markup {
            self.apply(markup::strip);
        }
        out.write(&self.done, offset).map(drop)
    }

    fn apply(&mut self, step: impl Fn(&str, &mut String)) {
        self.next.clear();
        step(&self.done, &mut self.next);
        std::mem::swap(&mut self.done, &mut self.next);
        // Each buffer takes either part in turn, so both must have the room.
        self.next.reserve(self.done.len().saturating_sub(self.next.len()));
    }
}
