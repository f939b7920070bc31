//! The engines that need no SAT solver: obstructions, Warnsdorff's rule, repair, constraint propagation and
//! clause learning on edges.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.
//!
//! Repair looks for a Hamiltonian cycle in two stages. [`Factor`] picks two edges at each vertex, which covers the
//! graph with cycles, here called *rings*. [`Joiner`] then trades edges until one ring is left.

mod adjacency;
mod alternating;
mod closing;
pub mod construct;
pub mod cp;
mod factor;
mod filter;
mod forced;
mod greedy;
mod join;
mod journal;
pub mod lattice;
pub mod learn;
mod luby;
mod matching;
mod pockets;
mod push_relabel;
mod rings;
pub mod separator;
mod split;
mod swaps;
pub mod warnsdorff;
mod window;

use ktour_stop::Stopped;
use ktour_verify::Obstruction;

pub use adjacency::Adjacency;
pub use closing::closing;
pub use factor::Factor;
pub use filter::filter;
pub use forced::propagate;
pub use join::Joiner;
pub use journal::Journal;
pub use matching::complete;
pub use pockets::place_ends;
pub use split::{Part, Split};
pub use window::Window;

/// Why a step of reasoning did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// There is no tour.
    Refuted(Obstruction),
    /// The stop condition holds.
    Stopped(Stopped),
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl From<Obstruction> for Halt {
    fn from(obstruction: Obstruction) -> Self {
        Self::Refuted(obstruction)
    }
}
