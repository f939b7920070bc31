//! The time and memory that a search may take.

use ktour_stop::{Stop, Stopped};

/// The limits of a search.
#[derive(Clone, Copy, Debug)]
pub struct Limits<'a> {
    /// Polled by every long loop.
    pub stop: &'a Stop,
    /// The most bytes to allocate.
    pub memory: u64,
}

impl Limits<'_> {
    /// Fails if `bytes` are more than the memory limit.
    pub(crate) fn afford(self, bytes: usize) -> Result<(), Stopped> {
        if bytes as u64 > self.memory { Err(Stopped::Memory(self.memory)) } else { Ok(()) }
    }
}
