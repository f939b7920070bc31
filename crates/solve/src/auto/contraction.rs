//! The member of a portfolio that contracts the [parts](ktour_engines::presolve::parts) of a circuit.
//!
//! It is abstraction refinement. If the skeleton has no cycle, neither has the circuit. If it has one, each part is
//! solved for the way in which that cycle crosses its border. A part for which this fails is put back as it is, and the
//! next turn solves the larger skeleton.

use std::num::NonZeroUsize;

use ktour_engines::presolve::parts::{Expansion, Part, Skeleton, find_parts};
use ktour_engines::{Answer, Candidate, EngineKind, Instance, Job, Options, Refutation, SolveError, Termination};
use ktour_graph::{Circuit, cycle_problem, cycle_vertices};
use ktour_stop::{Stop, Stopped, Verbosity};

use super::{Ending, as_turn, unless_too_large};
use crate::conclude::Settled;
use crate::portfolio::Turn;
use crate::prove::Prover;
use crate::{Outcome, Reason};

/// The work budget of the first attempt on the skeleton. It doubles after each attempt that spends it.
const FIRST_BUDGET: u64 = 200_000;

/// The work budget for one part.
const PART_BUDGET: u64 = 100_000;

/// Setting up a small problem and its first repair cost about this much work for each vertex.
const SETUP_WORK: u64 = 200;

/// Solves the skeleton or one part.
pub(super) type SolveSmall = fn(&mut Job) -> Settled;

pub(super) struct Contraction<'a> {
    instance: &'a Instance,
    options: &'a Options,
    solve_small: SolveSmall,
    /// The parts that are still contracted, once the first turn has found them.
    parts: Option<Vec<Part>>,
    budget: u64,
}

impl<'a> Contraction<'a> {
    pub fn new(instance: &'a Instance, options: &'a Options, solve_small: SolveSmall) -> Self {
        Self { instance, options, solve_small, parts: None, budget: FIRST_BUDGET }
    }

    /// Makes one attempt. Its work is an estimate, since the small problems do not report theirs.
    pub fn turn(&mut self, stop: &Stop) -> Result<Turn<Ending>, Stopped> {
        let Instance { circuit, legend, .. } = self.instance;
        let mut parts = self.parts.take().map_or_else(|| find_parts(circuit, legend.inside(), stop), Ok)?;
        if parts.is_empty() {
            return Ok(Turn::Retired);
        }
        stop.trace(Verbosity::Plan, format_args!("trying the graph with {} parts contracted", parts.len()));
        let work = self.budget + SETUP_WORK * circuit.graph.len() as u64;
        let step = self.attempt(&mut parts, stop);
        self.parts = Some(parts);
        as_turn(step, work)
    }

    fn attempt(&mut self, parts: &mut Vec<Part>, stop: &Stop) -> Result<Option<Answer>, Termination> {
        let skeleton = Skeleton::new(&self.instance.circuit, parts);
        let (engine, cycle) = match self.solve(&skeleton.circuit, self.budget, self.options.proof, stop)? {
            Outcome::Found(found) => (found.engine, cycle_vertices(found.tour.squares())),
            Outcome::Impossible(reason) => return self.refuted(std::mem::take(parts), &reason, stop),
            Outcome::Unknown(_) => {
                self.budget = self.budget.saturating_mul(2);
                return Ok(None);
            }
        };
        let solve_part = |part: &Circuit| match self.solve(part, PART_BUDGET, false, stop)? {
            Outcome::Found(found) => Ok::<_, Termination>(Some(cycle_vertices(found.tour.squares()))),
            Outcome::Impossible(_) | Outcome::Unknown(_) => Ok(None),
        };
        match skeleton.expand(&cycle, solve_part)? {
            Expansion::Cycle(cycle) => Ok(Some(Answer::Feasible(engine, Candidate::Cycle(cycle)))),
            Expansion::Failed(failed) => {
                failed.into_iter().rev().for_each(|index| _ = parts.remove(index));
                Ok(None)
            }
        }
    }

    /// Looks for a Hamiltonian cycle of a small circuit, on one thread.
    fn solve(&self, circuit: &Circuit, budget: u64, proof: bool, stop: &Stop) -> Result<Outcome, Termination> {
        let problem = cycle_problem(circuit.graph.len(), &Vec::from_iter(circuit.graph.edges()), &circuit.forced)
            .map_err(|error| SolveError::Internal(format!("a contracted graph: {error}")))?;
        let (threads, work_budget) = (NonZeroUsize::MIN, Some(budget));
        let options = Options { proof, threads, work_budget, memory: self.options.memory / 8, ..self.options.clone() };
        let settled = (self.solve_small)(&mut Job::new(&problem, &options, &stop.unrecorded()));
        stop.check()?;
        match settled {
            Ok(Some(outcome)) => Ok(outcome),
            Err(error @ SolveError::Internal(_)) => Err(error.into()),
            // The problem or its proof is too large for the memory, so this member gives up.
            Ok(None) | Err(_) => Err(ktour_engines::GaveUp::Stalled.into()),
        }
    }

    /// The answer that follows from a skeleton without a cycle. There is none if a proof is wanted and cannot be made.
    fn refuted(&self, parts: Vec<Part>, reason: &Reason, stop: &Stop) -> Result<Option<Answer>, Termination> {
        let refutation = match reason.proof() {
            None if self.options.proof => return Ok(None),
            None => Refutation::Exhausted { work: 0 },
            Some(rest) => {
                let parts = parts.into_iter().map(|part| part.members).collect();
                let proof = Prover::new(self.instance.legend.problem(), stop).contraction(self.instance, parts, rest);
                let Some(proof) = unless_too_large(proof)? else { return Ok(None) };
                Refutation::Checked(proof)
            }
        };
        Ok(Some(Answer::Infeasible(reason.engine().unwrap_or(EngineKind::Repair), refutation)))
    }
}
