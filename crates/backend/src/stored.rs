//! A copy of the formula, for solvers that have to be built again and have no seed of their own.

use std::sync::Arc;

use ktour_cnf::{Formula, Lit, Sink};

use crate::phases::Phases;

/// The clauses in the solver's own literals, and the hints that translate them.
#[derive(Debug, Default)]
pub(crate) struct Stored {
    /// Shared with a thread that loads it, and copied only if it grows meanwhile.
    pub(crate) formula: Arc<Formula>,
    pub(crate) phases: Phases,
    buffer: Vec<Lit>,
}

impl Stored {
    pub(crate) fn fresh(&mut self, hint: bool) -> Lit {
        Arc::make_mut(&mut self.formula).fresh();
        self.phases.fresh(hint)
    }

    pub(crate) fn add(&mut self, clause: &[Lit]) {
        self.buffer.clear();
        self.buffer.extend(clause.iter().map(|&lit| self.phases.inner(lit)));
        Arc::make_mut(&mut self.formula).add(&self.buffer);
    }

    /// Assumptions in the solver's own literals.
    pub(crate) fn units(&self, assumed: &[Lit]) -> Vec<Lit> {
        assumed.iter().map(|&lit| self.phases.inner(lit)).collect()
    }
}

/// How far `seed` rotates a list of `len` items. Unlike a shuffle, a rotation changes the search and still keeps
/// together what the encoder put together. Seed 0 keeps the encoder's order.
pub(crate) fn rotation(seed: u64, len: usize) -> usize {
    if seed == 0 || len == 0 { 0 } else { fastrand::Rng::with_seed(seed).u64(..len as u64) as usize }
}
