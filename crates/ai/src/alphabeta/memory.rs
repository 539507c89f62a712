//! The transposition table: what was found out about positions, which many orders of moves reach.

use super::later;

/// At 12 bytes each, 24 MB.
const MOST_ENTRIES: u64 = 1 << 21;

/// One place for each hash. The newest entry takes it.
pub struct Memory(Vec<Entry>);

impl Memory {
    /// A table that suits searches of this many positions.
    pub fn for_nodes(nodes: u64) -> Self {
        Self(vec![Entry::default(); nodes.clamp(1 << 10, MOST_ENTRIES).next_power_of_two() as usize])
    }

    #[inline]
    pub fn recall(&self, key: u64) -> Option<Entry> {
        let entry = self.0[key as usize & (self.0.len() - 1)];
        (entry.check == check(key)).then_some(entry)
    }

    #[inline]
    pub fn keep(&mut self, key: u64, entry: Entry) {
        let place = key as usize & (self.0.len() - 1);
        self.0[place] = Entry { check: check(key), ..entry };
    }
}

/// The part of a key that its place does not tell. Never 0, which marks an empty place.
#[inline]
fn check(key: u64) -> u32 {
    (key >> 32) as u32 | 1
}

/// The result of searching one position.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    check: u32,
    /// The best move's slot.
    slot: u16,
    /// Wins are counted from this position, not from the root, which changes.
    value: i16,
    depth: i16,
    /// Whether the true value is at least `value`, and at most. Both, if it is exact.
    is_floor: bool,
    is_ceiling: bool,
}

impl Entry {
    #[inline]
    pub fn new(slot: usize, depth: i32, ply: i32, value: i32, [alpha, beta]: [i32; 2]) -> Self {
        Self {
            check: 0,
            slot: slot as u16,
            value: later(value, -ply) as i16,
            depth: depth as i16,
            is_floor: value > alpha,
            is_ceiling: value < beta,
        }
    }

    #[inline]
    pub fn slot(self) -> usize {
        self.slot.into()
    }

    /// The value, if this says on which side of `beta` a search to `depth` would end.
    #[inline]
    pub fn settles(self, depth: i32, ply: i32, beta: i32) -> Option<i32> {
        let value = later(self.value.into(), ply);
        let is_telling = if value >= beta { self.is_floor } else { self.is_ceiling };
        (is_telling && i32::from(self.depth) >= depth).then_some(value)
    }
}
