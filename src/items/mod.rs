//! The model of items, between what reads a page and what is made of it.

mod view;

pub(crate) use view::{
    Content, JsonLdEntries, JsonLdView, Key, MicrodataEntries, MicrodataView, View,
};
