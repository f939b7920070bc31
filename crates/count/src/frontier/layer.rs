//! The counts of all states between two transitions, packed into words.

use super::group::Group;
use super::limits::Charged;
use super::patterns::Patterns;

/// The number of patterns in a chunk. A thread fills one chunk at a time, and memory is freed by whole chunks.
pub(super) const CHUNK: usize = 256;

/// The groups of [`CHUNK`] patterns.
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

impl Layer {
    #[inline]
    pub fn group(&self, index: usize, ends: usize) -> Group<'_> {
        let chunk = self.chunks[index / CHUNK].as_ref().expect("a chunk is freed only after its last use");
        Group::read(&chunk.words[chunk.starts[index % CHUNK]..chunk.starts[index % CHUNK + 1]], ends)
    }

    pub fn bytes(&self) -> u64 {
        self.chunks
            .iter()
            .flatten()
            .map(|chunk| size_of_val(&*chunk.words) + size_of_val(&*chunk.starts))
            .sum::<usize>() as u64
    }
}
