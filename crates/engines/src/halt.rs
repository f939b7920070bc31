//! How a step of reasoning can end early.

use ktour_stop::Stopped;
use ktour_verify::Obstruction;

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
