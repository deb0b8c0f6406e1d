//! A search for any of a few bytes, for strings that are too short to pay for a choice of CPU.

/// The bytes to stop at.
#[derive(Clone, Copy)]
pub(crate) struct Stops<const N: usize> {
    pub bytes: [u8; N],
    /// Also any byte outside this range.
    pub within: (u8, u8),
    /// Also a space that follows a space.
    pub second_space: bool,
}

impl<const N: usize> Stops<N> {
    pub const fn at(bytes: [u8; N]) -> Self {
        Self { bytes, within: (0, u8::MAX), second_space: false }
    }

    /// The index of the first stop, or the length.
    #[inline(always)]
    pub fn find(self, bytes: &[u8]) -> usize {
        match super::simd::find_stop(self, bytes) {
            Some(index) => index,
            None => self.find_portable(bytes),
        }
    }

    #[inline(always)]
    pub(super) fn find_portable(self, bytes: &[u8]) -> usize {
        let mut previous = 0;
        let stops = |&byte: &u8| {
            let is_second_space = self.second_space
                & (std::mem::replace(&mut previous, byte) == b' ')
                & (byte == b' ');
            self.bytes.contains(&byte)
                || byte < self.within.0
                || byte > self.within.1
                || is_second_space
        };
        bytes.iter().position(stops).unwrap_or(bytes.len())
    }
}

/// The bytes as text, if they are ASCII and none is `stop` or 0. One search does for three.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn ascii_without(stop: u8, bytes: &[u8]) -> Option<&str> {
    let is_ascii = Stops { within: (1, 0x7F), ..Stops::at([stop]) }.find(bytes) == bytes.len();
    // SAFETY: ASCII is UTF-8.
    is_ascii.then(|| unsafe { str::from_utf8_unchecked(bytes) })
}
