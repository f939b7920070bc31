//! Checking a proof under a solver's limits, and handing its clausal part to other checkers.

use std::io::{self, Write};

use ktour_formats::proof::{write_drat, write_formula};
use ktour_problem::Problem;
use ktour_verify::proof::{self, Clausal, Proof, ProofError};

use crate::solver::Solver;

impl Solver {
    /// Does what [`Proof::check`] does, under this solver's time limit and handle. No engine and no SAT solver runs.
    ///
    /// # Errors
    /// If the proof does not show that its problem has no tour, if it is too large to check, and at a limit.
    pub fn check(&self, proof: &Proof) -> Result<CheckedProof, ProofError> {
        let clausal = proof::check(proof, &self.stop())?;
        Ok(CheckedProof { problem: proof.problem().clone(), drat: clausal.map(Drat) })
    }
}

/// What is left of a proof that the checker has accepted.
#[derive(Debug)]
pub struct CheckedProof {
    problem: Problem,
    drat: Option<Drat>,
}

impl CheckedProof {
    /// The problem that has no tour.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The clausal part. A proof that is only a witness, such as a count of colours, has none.
    pub fn drat(&self) -> Option<&Drat> {
        self.drat.as_ref()
    }
}

/// A CNF formula and its refutation, for any DRAT checker.
///
/// Such a checker takes the formula as given, subtour elimination clauses included. Only [`Solver::check`] has checked
/// that those follow from the problem.
#[derive(Debug)]
pub struct Drat(Clausal);

impl Drat {
    /// Writes the formula as DIMACS. It makes many small writes, so `out` should be buffered.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_formula(&self, out: &mut dyn Write) -> io::Result<()> {
        write_formula(out, &self.0)
    }

    /// Writes the refutation as DRAT text. It makes many small writes, so `out` should be buffered.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_refutation(&self, out: &mut dyn Write) -> io::Result<()> {
        write_drat(out, &self.0)
    }
}
