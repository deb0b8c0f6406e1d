//! A call's results in one byte array, which `Reply.java` reads. One array crosses JNI far faster
//! than hundreds of strings, and needs no modified UTF-8.

use metasplice::{Extraction, Family, Items, Metadata, Tags, Value};
use metasplice_bindings::Numbering;

/// Big-endian 64-bit numbers, and byte strings that follow their length.
#[derive(Default)]
pub struct Reply(pub Vec<u8>);

impl Reply {
    pub fn number(&mut self, number: u64) {
        self.0.extend(number.to_be_bytes());
    }

    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.number(bytes.as_ref().len() as u64);
        self.0.extend(bytes.as_ref());
    }

    pub fn findings(&mut self, found: Extraction<'_>) {
        let warnings = found.warnings();
        self.tags(found.tags());
        self.number(warnings.len() as u64);
        for warning in warnings {
            self.bytes(warning.kind().name());
            self.bytes(warning.to_string());
            self.number(warning.offset());
            self.number(warning.line());
            self.number(warning.column());
        }
        self.number(found.is_html().into());
        self.optional(found.items(), Self::items);
        self.optional(found.metadata(), Self::metadata);
        self.list(found.documents(), |reply, document| {
            reply.bytes(document.id());
            reply.tags(document.tags());
        });
        self.optional(found.explanation(), Self::bytes);
        self.optional(found.encoding(), Self::bytes);
    }

    fn tags(&mut self, tags: Tags<'_>) {
        self.number(tags.len() as u64);
        for tag in tags {
            self.bytes(tag.name());
            self.bytes(tag.value());
            self.optional(tag.family(), Self::family);
        }
    }

    fn family(&mut self, family: Family) {
        self.number((family == Family::JsonLd).into());
    }

    /// All items without their values, and then the values, which name an item by its number.
    fn items(&mut self, items: Items<'_>) {
        let numbering = Numbering::new(items);
        self.list(items.all(), |reply, item| {
            reply.family(item.family());
            reply.list(item.types(), Self::bytes);
            reply.optional(item.id(), Self::bytes);
            reply.number(item.offset());
        });
        for item in items.all() {
            self.optional(item.value(), |reply, value| reply.value(value, &numbering));
            self.list(item.properties(), |reply, property| {
                reply.bytes(property.name());
                reply.value(property.value(), &numbering);
            });
        }
        self.list(items.top_level(), |reply, item| reply.number(numbering.of(item) as u64));
        self.list(items.blocks(), |reply, block| {
            reply.bytes(block.text());
            reply.number(block.offset());
            reply.number(block.is_repaired().into());
        });
        self.bytes(items.to_json());
    }

    /// The ordinal of its `Value.Kind`, and then an item's number, or else its text and any label.
    fn value<'a>(&mut self, value: Value<'a>, numbering: &Numbering<'a>) {
        self.number(match value {
            Value::Number(_) => 1,
            Value::Boolean(_) => 2,
            Value::Link { .. } => 3,
            Value::Item(_) => 4,
            _ => 0,
        });
        match value {
            Value::Item(item) => self.number(numbering.of(item) as u64),
            Value::Link { url, label, .. } => {
                [url, label].into_iter().for_each(|it| self.bytes(it))
            }
            _ => self.bytes(value.as_str().unwrap_or_default()),
        }
    }

    /// By tags, so that one with many names has its attributes once.
    fn metadata(&mut self, metadata: Metadata<'_>) {
        for text in [metadata.title(), metadata.lang(), metadata.canonical()] {
            self.optional(text, Self::bytes);
        }
        let all = Vec::from_iter(metadata.meta());
        self.list(all.chunk_by(|one, next| one.offset() == next.offset()), |reply, names| {
            reply.number(names[0].offset());
            reply.list(names[0].attributes(), |reply, (name, value)| {
                reply.bytes(name);
                reply.bytes(value);
            });
            reply.list(names.iter(), |reply, meta| {
                reply.bytes(meta.name());
                reply.bytes(meta.value());
            });
        });
        self.bytes(metadata.to_json());
    }

    pub fn list<T>(
        &mut self,
        elements: impl Iterator<Item = T> + Clone,
        mut write: impl FnMut(&mut Self, T),
    ) {
        self.number(elements.clone().count() as u64);
        elements.for_each(|element| write(self, element));
    }

    fn optional<T: Clone>(&mut self, value: Option<T>, write: impl FnMut(&mut Self, T)) {
        self.list(value.into_iter(), write);
    }
}
