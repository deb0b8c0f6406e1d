//! The ids of elements that have no node. Each serves only to shadow a later duplicate.

use bumpalo::Bump;

use super::arena::ArenaVec;

/// For each: the offset after its tag, its length, and the id, undecoded.
#[derive(Default)]
pub(crate) struct PassedIds<'arena>(ArenaVec<'arena, u8>);

impl<'arena> PassedIds<'arena> {
    pub(super) fn clear(&mut self) {
        self.0.truncate(0);
    }

    /// The limit on held bytes keeps an id under 4 GiB.
    pub(super) fn push(&mut self, arena: &'arena Bump, id: &[u8], end: u64) {
        self.0.extend(arena, &end.to_le_bytes());
        self.0.extend(arena, &(id.len() as u32).to_le_bytes());
        self.0.extend(arena, id);
    }

    pub(super) fn moved<'new>(
        &self,
        arena: &'new Bump,
        room: fn(usize) -> usize,
    ) -> PassedIds<'new> {
        PassedIds(self.0.moved(arena, room(self.0.len())))
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.0.len()
    }

    /// Each id, and the offset from which it shadows others.
    pub fn iter(&self) -> impl Iterator<Item = (&[u8], u64)> {
        let mut rest = &*self.0;
        std::iter::from_fn(move || {
            let (end, after) = rest.split_first_chunk()?;
            let (len, after) = after.split_first_chunk()?;
            let (id, after) = after.split_at_checked(u32::from_le_bytes(*len) as usize)?;
            rest = after;
            Some((id, u64::from_le_bytes(*end)))
        })
    }
}
