//! The work and the memory that one join may use, and the ways in which it can end early.

use ktour_stop::{Stop, Stopped};

use super::edge_sets::EdgeSet;

/// Why a join gave no table.
pub(super) enum Interrupt {
    /// These edges are a Hamiltonian cycle.
    Cycle(EdgeSet),
    OutOfWork,
    TooLarge,
    Stopped(Stopped),
}

pub(super) struct Budget<'a> {
    pub spent: u64,
    max_work: u64,
    max_bytes: usize,
    /// The work at which `stop` is next checked.
    poll_at: u64,
    stop: &'a Stop,
}

impl<'a> Budget<'a> {
    pub fn new(max_work: u64, max_bytes: usize, stop: &'a Stop) -> Self {
        Self { spent: 0, max_work, max_bytes, poll_at: 0, stop }
    }

    /// Counts `work`, and checks the limits. The join now holds `bytes_held` bytes.
    #[inline]
    pub fn charge(&mut self, work: usize, bytes_held: usize) -> Result<(), Interrupt> {
        self.spent += work as u64;
        if self.spent >= self.poll_at {
            self.poll_at = self.spent + (1 << 14);
            self.stop.check().map_err(Interrupt::Stopped)?;
        }
        if bytes_held > self.max_bytes {
            return Err(Interrupt::TooLarge);
        }
        if self.spent > self.max_work { Err(Interrupt::OutOfWork) } else { Ok(()) }
    }
}
