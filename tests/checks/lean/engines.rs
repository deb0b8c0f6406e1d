//! Engines that last from input to input, as a crawler's do.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

use metasplice::internals::{self, Tuning};
use metasplice::{Engine, Options};

use super::case::Case;

/// One for each choice of options, and each variant of those that a target has.
#[derive(Default)]
pub struct Engines(RefCell<BTreeMap<(u8, u8), Engine>>);

impl Engines {
    /// `vary` makes the variant of the case's options, the first time that it is needed.
    pub fn with<T>(
        &self,
        (case, variant): (&Case<'_>, u8),
        vary: impl FnOnce(&mut Options, &mut Tuning),
        work: impl FnOnce(&mut Engine) -> T,
    ) -> T {
        work(self.0.borrow_mut().entry((case.choice_of_options, variant)).or_insert_with(|| {
            let (mut options, mut tuning) = (case.options.clone(), Tuning::default());
            // Otherwise the pages that expand would take most of the time.
            options.limits.max_tag_bytes = options.limits.max_tag_bytes.min(1 << 15);
            vary(&mut options, &mut tuning);
            internals::engine(options, tuning)
        }))
    }
}

/// A page that starts as JSON does is put in a script, which ends at its first `<<` if it has one.
pub fn with_script(page: &[u8]) -> Cow<'_, [u8]> {
    if !matches!(page, [b'{' | b'[', ..]) {
        return Cow::Borrowed(page);
    }
    let end = page.windows(2).position(|pair| pair == b"<<");
    let (block, rest) = end.map_or((page, &[][..]), |end| (&page[..end], &page[end + 1..]));
    Cow::Owned([b"<script type=application/ld+json>", block, b"</script>", rest].concat())
}
