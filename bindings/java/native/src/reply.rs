//! A call's results in one byte array, which `Reply.java` reads. One array crosses JNI far faster
//! than hundreds of strings, and needs no modified UTF-8.

use metasplice::{Tags, Warning};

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

    pub fn findings(&mut self, tags: Tags<'_>, warnings: &[Warning], is_html: bool) {
        self.number(tags.len() as u64);
        for tag in tags {
            self.bytes(tag.name());
            self.bytes(tag.value());
        }
        self.number(warnings.len() as u64);
        for warning in warnings {
            self.bytes(warning.kind().name());
            self.bytes(warning.to_string());
            self.number(warning.offset());
            self.number(warning.line());
            self.number(warning.column());
        }
        self.number(is_html.into());
    }
}
