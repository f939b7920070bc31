//! What every method finds.

use crate::{MAX_PATH, Place};

/// A sequence of moves, not yet checked.
pub(crate) struct Walk {
    pub moves: u128,
    /// Both ends included. It is empty past [`MAX_PATH`] moves.
    pub path: Vec<Place>,
}

impl Walk {
    /// `path` is called only if the walk is short enough to list.
    pub fn new(moves: u128, path: impl FnOnce() -> Vec<Place>) -> Self {
        Self { moves, path: if moves <= MAX_PATH { path() } else { Vec::new() } }
    }

    /// This walk with as many rounds of `circuit` as make it `moves` long. The circuit ends where it begins, on a
    /// place of the walk that it lists last.
    pub fn padded(mut self, moves: u128, circuit: &[Place]) -> Self {
        Self::new(moves, || {
            let after = self.path.iter().position(|at| Some(at) == circuit.last()).map_or(0, |at| at + 1);
            self.path.splice(after..after, circuit.iter().copied().cycle().take((moves - self.moves) as usize));
            self.path
        })
    }
}

/// Whether a number of moves is odd (1) or even (0), where that matters.
pub(crate) type Parity = Option<u8>;

pub(crate) fn fits(moves: u128, parity: Parity) -> bool {
    parity.is_none_or(|parity| moves % 2 == u128::from(parity))
}
