//! HTML, as the WHATWG standard reads it with scripting off.
//!
//! The [`Tokenizer`] turns bytes into tokens, and the [`TreeBuilder`] tells a [`TreeSink`] which
//! element holds what. Both work on undecoded bytes of any encoding that keeps ASCII as it is.

mod ascii;
mod attributes;
mod charset;
mod doctype;
mod head;
mod name;
mod newlines;
pub(crate) mod reference;
mod token;
mod tokenizer;
mod tree;

pub(crate) use ascii::{find_ignoring_case, starts_ignoring_case};
pub(crate) use attributes::Attributes;
pub(crate) use charset::{charset_parameter, encoding_for};
pub(crate) use head::{DECLARATION_BYTES, Head};
pub(crate) use name::{Category, Element, Name};
pub(crate) use newlines::{push_with_line_feeds, split_lines};
pub(crate) use token::{Content, Tag, TokenSink};
pub(crate) use tokenizer::{TagScan, Tokenizer, Unclosed, is_tag};
pub(crate) use tree::{
    Handle, InsertionPlace, Notes, Shortcut, Text, TextKind, TreeBuilder, TreeSink, TreeState,
};
