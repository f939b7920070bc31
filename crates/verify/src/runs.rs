//! A long tour, stored as a few runs of moves that are used again and again.

use ktour_problem::{Problem, Square};
use ktour_stop::{Stop, Stopped};

use crate::fault::Fault;
use crate::footprint::{Footprint, moved};
use crate::verifier::{Verified, Verifier};

/// A sequence of squares on a flat board. It is a claim until [`verify_runs`](crate::verify_runs) accepts it.
#[derive(Clone, Debug)]
pub struct Runs {
    /// The first square.
    pub first: Square,
    /// The distinct runs. A move is how far it goes down, and how far to the right.
    pub runs: Vec<Vec<[i8; 2]>>,
    /// Which run comes at each turn.
    pub order: Vec<u32>,
}

impl Runs {
    /// The squares, one by one.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let moves = self.order.iter().flat_map(|&run| &self.runs[run as usize]);
        let later = moves.scan(self.first, |at, step| {
            *at = moved(*at, step.map(i64::from));
            Some(*at)
        });
        std::iter::once(self.first).chain(later)
    }

    /// Verifies a whole run at a time where that is possible, and otherwise square by square.
    pub(crate) fn verify(&self, problem: &Problem, stop: &Stop) -> Result<Result<Verified, Fault>, Stopped> {
        let footprints: Vec<_> = self.runs.iter().map(|run| Footprint::of(run, problem.grid()?)).collect();
        let mut verifier = Verifier::new(problem);
        let mut stamped = verifier.visit(self.first).is_ok();
        for (turn, &run) in self.order.iter().enumerate() {
            if turn.is_multiple_of(256) {
                stop.report("verifying", turn as u64, Some(self.order.len() as u64));
                stop.check()?;
            }
            stamped = stamped && footprints[run as usize].as_ref().is_some_and(|footprint| verifier.stamp(footprint));
        }
        if !stamped {
            // Only a pass square by square can name the fault.
            verifier = Verifier::new(problem);
            for (turn, square) in self.squares().enumerate() {
                stop.check_at(turn)?;
                if let Err(fault) = verifier.visit(square) {
                    return Ok(Err(fault));
                }
            }
        }
        Ok(verifier.finish())
    }
}
