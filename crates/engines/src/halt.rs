//! The two ways in which presolve or matching can end early.

use ktour_stop::Stopped;
use ktour_verify::Obstruction;

/// Why presolve or matching did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// There is no tour, and this is the witness.
    Obstructed(Obstruction),
    /// The stop condition holds.
    Stopped(Stopped),
}

impl Halt {
    /// Turns a refutation into `None`, for a caller that worked under a guess and so has refuted only the guess.
    pub fn unless_refuted<T>(result: Result<T, Self>) -> Result<Option<T>, Stopped> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Self::Obstructed(_)) => Ok(None),
            Err(Self::Stopped(stopped)) => Err(stopped),
        }
    }
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl From<Obstruction> for Halt {
    fn from(obstruction: Obstruction) -> Self {
        Self::Obstructed(obstruction)
    }
}
