//! The 64 bytes that a search looks at in one step, whatever the width of a register.

use super::Simd;

/// 64 bytes, or their flags.
#[derive(Clone, Copy)]
pub(super) struct Block<S: Simd>(S, S::Registers);

/// Defines methods that apply an operation to each pair of two blocks' registers.
macro_rules! pairwise {
    ($($operation:ident),*) => {$(
        #[inline(always)]
        pub fn $operation(mut self, other: Self) -> Self {
            for (index, register) in self.1.as_mut().iter_mut().enumerate() {
                *register = self.0.$operation(*register, other.1.as_ref()[index]);
            }
            self
        }
    )*};
}

impl<S: Simd> Block<S> {
    /// The 64 bytes from `AT` on.
    #[inline(always)]
    pub fn load<const AT: usize, const N: usize>(simd: S, window: &[u8; N]) -> Self {
        const { assert!(AT + 64 <= N) };
        Self(simd, simd.load(window[AT..].first_chunk().expect("asserted above")))
    }

    pairwise!(or, and, xor, saturating_add, equals, is_less);

    #[inline(always)]
    fn splat(mut self, byte: u8) -> Self {
        for register in self.1.as_mut() {
            *register = self.0.splat(byte);
        }
        self
    }

    #[inline(always)]
    pub fn is(self, byte: u8) -> Self {
        self.equals(self.splat(byte))
    }

    /// Bytes that are not ASCII count as below.
    #[inline(always)]
    pub fn is_below(self, byte: u8) -> Self {
        self.is_less(self.splat(byte))
    }

    /// Sets bit 0x20, which puts letters in lower case.
    #[inline(always)]
    pub fn lower(self) -> Self {
        self.or(self.splat(0x20))
    }

    #[inline(always)]
    pub fn look_up(mut self, table: &[u8; 16]) -> Self {
        for register in self.1.as_mut() {
            *register = self.0.look_up(table, *register);
        }
        self
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let mut all = self.0.splat(0);
        for &register in self.1.as_ref() {
            all = self.0.or(all, register);
        }
        self.0.mask(all) != 0
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.bits(self.1)
    }
}
