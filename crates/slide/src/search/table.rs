//! The transposition table: positions in the order they were found, and a hash index of them with linear probing.

/// The most positions that the index can number, with its spare slots.
pub(super) const CAPACITY: usize = 1 << 29;

pub(super) struct TranspositionTable {
    width: usize,
    keys: Vec<u64>,
    len: usize,
    /// Zero if empty. Otherwise the bits of `number_mask` hold a position's number from 1, and the other
    /// bits hold part of its hash.
    slots: Vec<u32>,
    number_mask: u32,
}

#[inline]
pub(super) fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
    })
}

impl TranspositionTable {
    pub fn new(width: usize) -> Self {
        Self { width, keys: Vec::new(), len: 0, slots: Vec::new(), number_mask: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn key(&self, index: usize) -> &[u64] {
        &self.keys[index * self.width..][..self.width]
    }

    /// The positions from this one on, laid end to end.
    pub fn keys_from(&self, index: usize) -> &[u64] {
        &self.keys[index * self.width..]
    }

    pub fn bytes(&self) -> usize {
        self.keys.len() * 8 + self.slots.len() * 4
    }

    /// Whether `more` positions can be added before the next [`Self::rebuild_index`].
    pub fn has_room(&self, more: usize) -> bool {
        (self.len + more) * 4 < self.slots.len() * 3
    }

    /// Drops the oldest positions, and with them the index.
    pub fn drop_oldest(&mut self, count: usize) {
        self.keys.drain(..count * self.width);
        self.len -= count;
        self.slots.clear();
    }

    /// Builds the index anew, for about `expected` positions. A small one is kept sparse, which saves branches.
    pub fn rebuild_index(&mut self, expected: usize) {
        let size = (expected * 4).max((expected * 6).min(1 << 16)) + 8;
        self.slots.clear();
        self.slots.resize(size, 0);
        self.number_mask = (size.next_power_of_two() as u64 - 1) as u32;
        for index in 0..self.len {
            let hash = hash(self.key(index));
            let mut slot = self.home(hash);
            while self.slots[slot] != 0 {
                slot = if slot + 1 == size { 0 } else { slot + 1 };
            }
            self.slots[slot] = self.tag(hash) | (index as u32 + 1);
        }
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.number_mask
    }

    /// Reads the memory that inserting these will need. The reads have no branch between them, so that their
    /// cache misses overlap.
    pub fn prefetch(&self, hashes: &[u64]) {
        if self.slots.len() > 1 << 16 {
            let word = |&hash: &u64| {
                let slot = self.slots[self.home(hash)];
                let number = if slot & !self.number_mask == self.tag(hash) { slot & self.number_mask } else { 0 };
                self.keys.get((number as usize).saturating_sub(1) * self.width).copied().unwrap_or(0)
            };
            std::hint::black_box(hashes.iter().fold(0, |all, &hash| all ^ self.slots[self.home(hash)]));
            std::hint::black_box(hashes.iter().map(word).fold(0, |all, word| all ^ word));
        }
    }

    /// Adds a position, and says whether it is new. There must be room.
    #[inline]
    pub fn insert(&mut self, key: &[u64], hash: u64) -> bool {
        let len = self.len;
        self.intern(key, hash) == len
    }

    /// The index of a position, which is added if it is new. There must be room.
    #[inline]
    pub fn intern(&mut self, key: &[u64], hash: u64) -> usize {
        let (mut slot, tag) = (self.home(hash), self.tag(hash));
        while self.slots[slot] != 0 {
            let number = self.slots[slot] ^ tag;
            if number <= self.number_mask && self.key(number as usize - 1).iter().zip(key).all(|(a, b)| a == b) {
                return number as usize - 1;
            }
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        key.iter().for_each(|&word| self.keys.push(word));
        self.len += 1;
        self.slots[slot] = tag | self.len as u32;
        self.len - 1
    }
}
