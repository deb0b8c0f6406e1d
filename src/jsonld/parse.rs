//! One block onto the tape: simd-json first, and repair only if that refuses.

use bumpalo::Bump;
use simd_json::{Buffers, ErrorType, Node, StaticNode, Tape};

use super::repair::Repairer;
use crate::warning::WarningKind;

pub(super) struct Parser {
    max_depth: usize,
    buffers: Buffers,
    /// Repair wraps a block's values in an array, so these allow one more level.
    repair_buffers: Buffers,
    repairer: Repairer,
    tape: Option<Tape<'static>>,
}

impl Parser {
    pub fn new(max_depth: usize) -> Self {
        Self {
            max_depth,
            buffers: Buffers::with_max_depth(0, max_depth),
            repair_buffers: Buffers::with_max_depth(0, max_depth.saturating_add(1)),
            repairer: Repairer::default(),
            tape: None,
        }
    }

    /// The size of its tape, which grows with simd-json's buffers, also for a block that fails.
    pub fn held_bytes(&self) -> usize {
        self.tape.as_ref().map_or(0, |tape| tape.0.capacity() * size_of::<Node<'_>>() / 2)
    }

    /// Appends the block's nodes, with each number as the string that spells it.
    pub fn parse<'a>(
        &mut self,
        block: &str,
        copies: &'a Bump,
        nodes: &mut Vec<Node<'a>>,
    ) -> Option<WarningKind> {
        if block.trim_ascii().is_empty() {
            return None;
        }
        let mut tape = self.tape.take().map_or(Tape(Vec::new()), Tape::reset);
        let (is_parsed, warning) = if self.parse_valid(block.as_bytes(), copies, &mut tape) {
            spell_numbers(block, self.buffers.structural_indexes(), copies, &mut tape.0);
            (true, None)
        } else if let Some(repaired) = self.repairer.repair(block, self.max_depth) {
            let copy = copies.alloc_slice_copy(repaired.as_bytes());
            (
                simd_json::fill_tape(copy, &mut self.repair_buffers, &mut tape).is_ok(),
                Some(WarningKind::JsonRepaired),
            )
        } else {
            (false, Some(WarningKind::JsonTooDeep))
        };
        if is_parsed {
            nodes.extend_from_slice(&tape.0);
        }
        self.tape = Some(tape.reset());
        warning
    }

    /// Each try has its own copy, since simd-json unescapes in place even when it then fails.
    fn parse_valid<'a>(&mut self, block: &[u8], copies: &'a Bump, tape: &mut Tape<'a>) -> bool {
        let Err(error) =
            simd_json::fill_tape(copies.alloc_slice_copy(block), &mut self.buffers, tape)
        else {
            return true;
        };
        if !matches!(
            error.error(),
            ErrorType::InvalidNumber | ErrorType::InvalidExponent | ErrorType::Overflow
        ) {
            return false;
        }
        // JSON has no largest number, but simd-json has. Only the spelling is used, so zeros will do.
        let copy = copies.alloc_slice_copy(block);
        for (at, len) in numbers(block, self.buffers.structural_indexes()) {
            copy[at..at + len].fill(b' ');
            copy[at] = b'0';
        }
        simd_json::fill_tape(copy, &mut self.buffers, tape).is_ok()
    }
}

/// The tape has lost the numbers' spelling, but has them in the order of the structural indexes.
fn spell_numbers<'a>(
    block: &str,
    structural_indexes: &[u32],
    copies: &'a Bump,
    nodes: &mut [Node<'a>],
) {
    let is_number = |node: &&mut Node<'_>| {
        matches!(node, Node::Static(StaticNode::I64(_) | StaticNode::U64(_) | StaticNode::F64(_)))
    };
    for (node, (at, len)) in
        nodes.iter_mut().filter(is_number).zip(numbers(block.as_bytes(), structural_indexes))
    {
        *node = Node::String(copies.alloc_str(&block[at..at + len]));
    }
}

/// The start and length of each number. One that is malformed counts up to its fault.
fn numbers(block: &[u8], structural_indexes: &[u32]) -> impl Iterator<Item = (usize, usize)> {
    structural_indexes.iter().filter_map(|&at| {
        let rest = block.get(at as usize..)?;
        matches!(rest.first()?, b'-' | b'0'..=b'9')
            .then(|| (at as usize, number_len(rest)))
            .filter(|&(_, len)| len > 0)
    })
}

fn number_len(bytes: &[u8]) -> usize {
    // The end of the digits at `from`, if there are any.
    let digits = |from: usize| {
        let count = bytes.iter().skip(from).take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(from + count)
    };
    let after = |at: usize, any_of: &[u8]| {
        bytes.get(at).filter(|byte| any_of.contains(byte)).map(|_| at + 1)
    };
    let sign = after(0, b"-").unwrap_or(0);
    let Some(integer) = after(sign, b"0").or_else(|| digits(sign)) else { return 0 };
    let fraction = after(integer, b".").and_then(digits).unwrap_or(integer);
    after(fraction, b"eE").and_then(|at| digits(after(at, b"+-").unwrap_or(at))).unwrap_or(fraction)
}
