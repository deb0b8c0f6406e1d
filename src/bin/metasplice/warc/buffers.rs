//! Buffers that are used again: fresh memory costs a page fault for every 4 KiB.

use std::mem;
use std::sync::{Arc, Mutex};

use bytes::Bytes;

use crate::pool::lock;

/// Spare buffers of one capacity.
#[derive(Clone)]
pub struct Buffers {
    spare: Arc<Mutex<Vec<Vec<u8>>>>,
    capacity: usize,
}

/// Goes back to its [`Buffers`] when dropped.
pub struct Buffer {
    pub bytes: Vec<u8>,
    home: Buffers,
}

impl Buffers {
    pub fn new(capacity: usize) -> Self {
        Self { spare: Arc::default(), capacity }
    }

    pub fn take(&self) -> Buffer {
        let bytes = lock(&self.spare).pop().unwrap_or_else(|| Vec::with_capacity(self.capacity));
        Buffer { bytes, home: self.clone() }
    }
}

impl Buffer {
    pub fn freeze(self) -> Bytes {
        Bytes::from_owner(self)
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // Or else, in a long run, every buffer would end up as large as the largest record.
        self.bytes.clear();
        self.bytes.shrink_to(self.home.capacity);
        lock(&self.home.spare).push(mem::take(&mut self.bytes));
    }
}
