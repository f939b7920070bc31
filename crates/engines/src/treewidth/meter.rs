//! What a join may use, and how it ends early.

use ktour_stop::{Stop, Stopped};

use super::trail::Trail;

/// Why a join gave no table.
pub(crate) enum Halt {
    /// These edges are a Hamiltonian cycle.
    Cycle(Trail),
    OutOfWork,
    TooLarge,
    Stopped(Stopped),
}

pub(crate) struct Meter<'a> {
    pub spent: u64,
    allowed: u64,
    bytes: usize,
    /// When `stop` is next looked at.
    poll_at: u64,
    stop: &'a Stop,
}

impl<'a> Meter<'a> {
    pub fn new(allowed: u64, bytes: usize, stop: &'a Stop) -> Self {
        Self { spent: 0, allowed, bytes, poll_at: 0, stop }
    }

    /// Counts work, at a moment when the join holds so many bytes.
    #[inline]
    pub fn charge(&mut self, work: usize, bytes_held: usize) -> Result<(), Halt> {
        self.spent += work as u64;
        if self.spent >= self.poll_at {
            self.poll_at = self.spent + (1 << 14);
            self.stop.check().map_err(Halt::Stopped)?;
        }
        if bytes_held > self.bytes {
            return Err(Halt::TooLarge);
        }
        if self.spent > self.allowed { Err(Halt::OutOfWork) } else { Ok(()) }
    }
}
