//! The counts between two steps, and the memory that they take.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ktour_stop::Stopped;

use super::pairing::key_words;
use super::patterns::Patterns;

/// The patterns in a chunk, which is the unit of a thread's work and of freeing memory.
pub(super) const CHUNK: usize = 256;

/// The bytes in use, and their limit.
pub(super) struct Meter {
    used: Arc<AtomicU64>,
    limit: u64,
}

/// An array that counts against a [`Meter`] while it lives.
pub(super) struct Held<T> {
    items: Box<[T]>,
    used: Arc<AtomicU64>,
}

impl Meter {
    pub fn new(limit: u64) -> Self {
        Self { used: Arc::default(), limit }
    }

    /// Fails unless there is room for so many more bytes. An eighth is left for tables and for the allocator's waste.
    pub fn afford(&self, bytes: usize) -> Result<(), Stopped> {
        let fits = self.used.load(Ordering::Relaxed) + bytes as u64 <= self.limit - self.limit / 8;
        if fits { Ok(()) } else { Err(Stopped::Memory(self.limit)) }
    }

    pub fn hold<T>(&self, items: Vec<T>) -> Result<Held<T>, Stopped> {
        let bytes = size_of_val(&items[..]);
        self.afford(bytes)?;
        self.used.fetch_add(bytes as u64, Ordering::Relaxed);
        Ok(Held { items: items.into(), used: Arc::clone(&self.used) })
    }
}

impl<T> std::ops::Deref for Held<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> Drop for Held<T> {
    fn drop(&mut self) {
        self.used.fetch_sub(size_of_val(&*self.items) as u64, Ordering::Relaxed);
    }
}

/// The groups of [`CHUNK`] patterns. Each is the number of limbs in its counts, and then its entries.
pub(super) struct Chunk {
    pub words: Held<u32>,
    /// Where each group begins, and where the last ends.
    pub starts: Held<usize>,
}

pub(super) struct Layer {
    pub patterns: Patterns,
    /// `None` once a chunk is needed no more.
    pub chunks: Vec<Option<Chunk>>,
}

/// The pairings of one pattern that occur. Each entry is a key, and a count in 32-bit limbs with the lowest first.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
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
