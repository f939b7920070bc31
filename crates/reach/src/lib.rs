//! How far one square is from another.
//!
//! Every method yields a `Walk` of the wanted parity or length. [`reach`] checks it against the geometry before it
//! becomes a [`Route`].
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod bitboard;
mod check;
mod directed;
mod knight;
mod lattice;
mod plain;
mod plan;
mod space;
mod table;
#[cfg(test)]
mod tests;
mod walk;
pub mod write;

use ktour_stop::{Stop, Stopped};

pub use plan::{Answer, Miss, Route, reach};
pub use space::{Place, Space};
pub use table::Table;

/// A route of more moves than this is counted, and not listed.
pub const MAX_PATH: u128 = 1_000_000;

/// How many moves a route may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Length {
    /// The fewest.
    #[default]
    Fewest,
    /// The fewest, if they are at most this many.
    Within(u128),
    /// This many. Squares may be visited again.
    Exactly(u128),
}

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReachError {
    /// A square is badly written, a hole, or off the board.
    #[error("{0}")]
    BadSquare(String),
    /// The question is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// A limit on time or memory was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// A path failed its check, which is a bug.
    #[error("a path failed its check: {0}")]
    Internal(String),
}

/// What a search may spend.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    /// Polled by every long loop.
    pub stop: &'a Stop,
    /// The most bytes to allocate.
    pub memory: u64,
}

impl Budget<'_> {
    fn afford(self, bytes: usize) -> Result<(), Stopped> {
        if bytes as u64 > self.memory { Err(Stopped::Memory(self.memory)) } else { Ok(()) }
    }

    /// For a loop that holds `bytes` on this turn.
    fn poll(self, turn: usize, bytes: usize) -> Result<(), Stopped> {
        self.afford(bytes).and_then(|()| self.stop.check_at(turn))
    }
}
