//! A whole page, read with every shortcut, gives what its chunks give with some or none.

use std::io::Write;

use metasplice::internals::Tuning;
use metasplice::{Engine, Extraction, Options, WarningKind};

use super::case::{Case, show};
use super::engines::Engines;

/// The shortcuts start after 1,024 bytes, so each of a page's first two `^` stands for this.
const GAP: &[u8] = &[b' '; 1030];

thread_local! {
    static WHOLE: Engines = Engines::default();
    static CHUNKED: Engines = Engines::default();
}

/// Checks any input: a byte that chooses the chunks and the way to read them, then a [`Case`].
pub fn check(input: &[u8]) {
    let Some((&choice, input)) = input.split_first() else { return };
    let case = Case::new(input);
    let page = Vec::from_iter(case.page.splitn(3, |&byte| byte == b'^')).join(GAP);
    let [asks_for_all, portable, full_scan, extracts] = [1, 2, 4, 8].map(|bit| choice & bit > 0);
    // At most some dozens of chunks for a short page, and some hundreds for a long one.
    let size =
        (1 + usize::from(choice >> 4)) * 3 + page.len() / 256 + GAP.len().min(page.len()) / 16;
    let ask =
        |options: &mut Options| (options.items, options.metadata) = (asks_for_all, asks_for_all);

    let compare = |whole: &mut Engine, chunked: &mut Engine| {
        let whole = whole.process_with(&page, case.hints);
        let in_chunks = if extracts {
            let mut extractor = chunked.extractor(case.hints);
            // `finish` repeats a refusal.
            _ = page.chunks(size).try_for_each(|chunk| extractor.write_all(chunk));
            extractor.finish()
        } else {
            let mut injector = chunked.injector(Vec::with_capacity(2 * page.len()), case.hints);
            page.chunks(size).for_each(|chunk| injector.write_all(chunk).unwrap());
            let (output, found) = injector.finish().unwrap();
            match (&whole, &found) {
                (_, Err(_)) => assert!(output == page, "a refused page changed"),
                (Ok(whole), _) => assert_eq!(show(&output), show(&whole.parts().concat())),
                _ => {}
            }
            found
        };
        let Ok(whole) = whole else { return };
        let [before, _, after] = whole.parts();
        assert!(page.split_at(before.len()) == (before, after), "the page changed");
        // Chunks and a full scan hold more, so a limit may refuse them sooner.
        if let Ok(in_chunks) = in_chunks {
            assert_same(whole.extraction(), in_chunks);
        }
    };
    WHOLE.with(|engines| {
        engines.with(
            (&case, choice & 1),
            |options, _| ask(options),
            |whole| {
                let vary = |options: &mut Options, tuning: &mut Tuning| {
                    ask(options);
                    *tuning = Tuning { portable, full_scan };
                };
                CHUNKED.with(|engines| {
                    engines.with((&case, choice & 7), vary, |it| compare(whole, it))
                });
            },
        );
    });
}

fn assert_same(whole: Extraction<'_>, in_chunks: Extraction<'_>) {
    let both = [whole, in_chunks];
    assert!(whole.tags().eq(in_chunks.tags()), "tags of {both:#?}");
    assert_eq!((whole.is_html(), whole.encoding()), (in_chunks.is_html(), in_chunks.encoding()));
    // Only a splice finds stale tags.
    let [one, other] =
        both.map(|it| it.warnings().iter().filter(|it| it.kind() != WarningKind::StaleTags));
    assert!(one.eq(other), "warnings of {both:#?}");
    let [one, other] =
        both.map(|it| (it.items().map(|it| it.to_json()), it.metadata().map(|it| it.to_json())));
    assert_eq!(one, other);
}
