//! The counts of all states between two transitions, packed into words.

use super::limits::Charged;
use super::pairing::key_words;
use super::patterns::Patterns;

/// The number of patterns in a chunk. A thread fills one chunk at a time, and memory is freed by whole chunks.
pub(super) const CHUNK: usize = 256;

/// The groups of [`CHUNK`] patterns. A group is one word for the number of limbs in each count, and then its entries.
pub(super) struct Chunk {
    pub words: Charged<u32>,
    /// Where each group begins, and where the last ends.
    pub starts: Charged<usize>,
}

pub(super) struct Layer {
    pub patterns: Patterns,
    /// A chunk becomes `None` after its last use.
    pub chunks: Vec<Option<Chunk>>,
}

/// The states of one pattern that have a count. Each entry is the key of a pairing, followed by its count in 32-bit
/// limbs, the lowest first.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    /// The number of path ends in the pattern.
    pub ends: usize,
    pub limbs: usize,
    pub words: &'a [u32],
}

impl Layer {
    #[inline]
    pub fn group(&self, index: usize, ends: usize) -> Group<'_> {
        let chunk = self.chunks[index / CHUNK].as_ref().expect("a chunk is freed only after its last use");
        let words = &chunk.words[chunk.starts[index % CHUNK]..chunk.starts[index % CHUNK + 1]];
        Group { ends, limbs: words[0] as usize, words: &words[1..] }
    }

    pub fn bytes(&self) -> u64 {
        self.chunks
            .iter()
            .flatten()
            .map(|chunk| size_of_val(&*chunk.words) + size_of_val(&*chunk.starts))
            .sum::<usize>() as u64
    }
}

impl<'a> Group<'a> {
    /// Each key with its count.
    #[inline]
    pub fn entries(self) -> impl Iterator<Item = (&'a [u32], &'a [u32])> {
        let key = key_words(self.ends);
        self.words.chunks_exact(key + self.limbs).map(move |entry| entry.split_at(key))
    }
}
