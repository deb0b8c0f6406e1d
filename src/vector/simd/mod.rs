//! The few operations that the searches need from an instruction set, and a file for each set.
//!
//! Everything here is `#[inline(always)]` and free of closures, so that it lands in the function
//! that enables the instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "wasm32")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;

mod block;
mod searches;
mod stops;

#[cfg(target_arch = "aarch64")]
pub(super) use neon::Neon as Baseline;
#[cfg(target_arch = "wasm32")]
pub(super) use simd128::Simd128 as Baseline;
pub(super) use stops::find_stop;
#[cfg(target_arch = "x86_64")]
pub(super) use {avx2::Avx2, sse2::Sse2 as Baseline};

/// An instruction set. A value is proof that the CPU has it.
///
/// A comparison gives flags: a register whose bytes are each 0xFF or 0.
pub(crate) trait Simd: Copy {
    type Register: Copy;

    /// As many registers as hold 64 bytes.
    type Registers: Copy + AsRef<[Self::Register]> + AsMut<[Self::Register]>;

    /// How many bits of a [`mask`](Self::mask) stand for one byte.
    const MASK_BITS: usize = 1;

    fn load(self, bytes: &[u8; 64]) -> Self::Registers;

    fn splat(self, byte: u8) -> Self::Register;

    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn and(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn xor(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn saturating_add(self, a: Self::Register, b: Self::Register) -> Self::Register;

    fn equals(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// A signed comparison: bytes that are not ASCII are the least.
    fn is_less(self, a: Self::Register, b: Self::Register) -> Self::Register;

    /// The table's entry for each byte's low four bits, or 0 for a byte that is not ASCII.
    fn look_up(self, table: &[u8; 16], bytes: Self::Register) -> Self::Register;

    /// The flags of one register, the first byte's lowest.
    fn mask(self, flags: Self::Register) -> u64;

    /// One bit for each of 64 flags, the first byte's lowest.
    #[inline(always)]
    fn bits(self, flags: Self::Registers) -> u64 {
        const { assert!(Self::MASK_BITS == 1) };
        let mut bits = 0;
        for (index, &register) in flags.as_ref().iter().enumerate() {
            bits |= self.mask(register) << (index * size_of::<Self::Register>());
        }
        bits
    }

    /// Bit `n` of the result is the parity of bits `0..=n`.
    #[inline(always)]
    fn prefix_xor(self, mut bits: u64) -> u64 {
        for shift in [1, 2, 4, 8, 16, 32] {
            bits ^= bits << shift;
        }
        bits
    }

    /// Asks for the memory at this address, which need not be valid.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}
}

/// What the [`Baseline`] has besides, for strings shorter than a block.
trait Narrow: Simd {
    fn load_one(self, bytes: &[u8; 16]) -> Self::Register;

    /// Flags the bytes below `low` or above `high`, as unsigned numbers.
    fn is_outside(self, bytes: Self::Register, low: u8, high: u8) -> Self::Register;
}
