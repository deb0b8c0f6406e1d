//! Keeps the time for recovery linear in the size of a file.

/// Work that is done over again after damage, counted in bytes.
#[derive(Default)]
pub struct Allowance {
    spent: u64,
}

impl Allowance {
    pub fn spend(&mut self, bytes: u64) {
        self.spent = self.spent.saturating_add(bytes);
    }

    /// Whether more may be done, now that `read` bytes of the file are known. Only a file that was
    /// made for the purpose runs out.
    pub fn lasts(&self, read: u64) -> bool {
        self.spent <= read.saturating_mul(8).saturating_add(32 << 20)
    }
}
