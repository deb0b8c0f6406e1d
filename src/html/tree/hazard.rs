//! When a start tag is only a push, which lets the skipped stack take it.

use crate::html::name::{Category, Element};

/// Bits for what may be open, and would make some start tag more than a push. A bit that is set
/// without need only costs time.
pub(super) struct Hazard;

impl Hazard {
    /// Always set, for the elements that always take the rules.
    pub const ALWAYS: u32 = 1;
    /// No start tag is only a push here.
    const ANY: u32 = 1 << 1;
    /// Text matters here too.
    pub const TEXT: u32 = 1 << 2;
    /// The current node is an SVG element. This bit is exact.
    pub const SVG: u32 = 1 << 3;
    pub const P: u32 = 1 << 4;
    pub const LIST_ITEM: u32 = 1 << 5;
    pub const HEADING: u32 = 1 << 6;
    pub const IMPLIED_END: u32 = 1 << 7;
    pub const BUTTON: u32 = 1 << 8;
    pub const SELECT: u32 = 1 << 9;

    /// An active formatting element of this name. Some names share a bit.
    pub const fn formatting(element: Element) -> u32 {
        1 << (16 + element as u32 % 16)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rule {
    /// The hazards under which the start tag is more than a push.
    pub avoids: u32,
    pub keeps: u32,
    pub adds: u32,
    /// Whether the element stays open after `>` and after `/>`.
    pub opens: [bool; 2],
}

impl Rule {
    const NEVER: Self = Self { avoids: Hazard::ALWAYS, keeps: !0, adds: 0, opens: [true; 2] };

    const fn push(avoids: u32, adds: u32) -> Self {
        Self { avoids: avoids | Hazard::ANY, keeps: !Hazard::IMPLIED_END, adds, opens: [true; 2] }
    }

    const fn in_body(element: Element) -> Self {
        use Element::*;
        let mut rule = match element {
            P => Self::push(Hazard::P, Hazard::P | Hazard::IMPLIED_END),
            Li | Dd | Dt => {
                Self::push(Hazard::P | Hazard::LIST_ITEM, Hazard::LIST_ITEM | Hazard::IMPLIED_END)
            }
            Option => Self::push(Hazard::IMPLIED_END, Hazard::IMPLIED_END),
            Button => Self::push(Hazard::BUTTON, Hazard::BUTTON),
            Area | Br | Img | Link | Meta | Source | Track | Wbr => {
                Self { opens: [false; 2], ..Self::push(0, 0) }
            }
            Input => Self { opens: [false; 2], ..Self::push(Hazard::SELECT, 0) },
            Iframe | Noscript | Script | Style => Self::push(0, 0),
            Svg => Self { opens: [true, false], ..Self::push(0, Hazard::SVG) },
            Image | Math | Nobr => Self::NEVER,
            _ if element.is(Category::HEADING) => {
                Self::push(Hazard::P | Hazard::HEADING, Hazard::HEADING)
            }
            _ if element.is(Category::BLOCK) => Self::push(Hazard::P, 0),
            _ if element.is(Category::FORMATTING) => {
                Self::push(Hazard::formatting(element), Hazard::formatting(element))
            }
            _ if element.is(Category::SPECIAL | Category::IMPLIED_END) => Self::NEVER,
            _ => Self::push(0, 0),
        };
        if matches!(element, Ul | Ol | Dl) {
            rule.keeps &= !Hazard::LIST_ITEM;
        }
        rule
    }

    const fn in_svg(element: Element) -> Self {
        match element {
            Element::Font => Self::NEVER,
            _ if element.is(Category::BREAKS_OUT) => Self::NEVER,
            Element::Desc | Element::ForeignObject | Element::Title => {
                Self { opens: [true, false], ..Self::push(0, Hazard::ANY) }
            }
            _ => Self { opens: [true, false], ..Self::push(0, 0) },
        }
    }
}

/// By whether the current node is SVG, and by element.
pub(super) static RULES: [[Rule; 256]; 2] = {
    let (mut rules, mut number) = ([[Rule::NEVER; 256]; 2], 0);
    while let Some(element) = Element::numbered(number) {
        (rules[0][number], rules[1][number]) = (Rule::in_body(element), Rule::in_svg(element));
        number += 1;
    }
    rules
};
