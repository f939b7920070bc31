//! The `treewidth` engine: finds a tree decomposition of a circuit, and runs the dynamic program over it.

use ktour_graph::Circuit;
use ktour_problem::Problem;
use ktour_stop::Stop;

use super::decomposition::Decomposition;
use super::program::{DpResult, DynamicProgram};
use crate::repair::Factor;
use crate::{Answer, Candidate, Capabilities, Domains, Engine, EngineKind, GaveUp, Job, Options, Refutation};
use crate::{SolveError, Termination, memory};

/// The most elimination orders that are tried.
const ORDERS: u32 = 16;

/// Finding a decomposition costs about this much work for each edge.
const DECOMPOSITION_WORK: u64 = 100;

/// The dynamic program on one circuit.
#[derive(Debug)]
pub struct TreewidthEngine<'a> {
    circuit: &'a Circuit,
    memory: u64,
    /// The program and the width of its decomposition, which the first step finds.
    program: Option<(DynamicProgram, usize)>,
    work: u64,
}

impl<'a> TreewidthEngine<'a> {
    /// Starts a search of `circuit` that gives up if its tables would pass about `memory` bytes.
    pub fn new(circuit: &'a Circuit, memory: u64) -> Self {
        Self { circuit, memory, program: None, work: 0 }
    }

    /// The width of the decomposition, once the first step has found one. The cost is exponential in it.
    pub fn width(&self) -> Option<usize> {
        self.program.as_ref().map(|&(_, width)| width)
    }
}

impl Engine for TreewidthEngine<'_> {
    fn capabilities(_: &Problem, _: &Options) -> Capabilities {
        Capabilities {
            name: "the treewidth engine",
            domains: Domains::All,
            honours: Circuit::expresses,
            is_complete: false,
            gives_proofs: true,
        }
    }

    /// The size of the tables is not known beforehand, so the search itself keeps them within the limit.
    fn check_size(problem: &Problem, options: &Options) -> Result<(), SolveError> {
        memory::check_graph(problem, options)
    }

    fn solve(job: &mut Job) -> Result<Answer, Termination> {
        let Job { options, stop, .. } = *job;
        let (instance, _) = job.presolve_or_propagate()?;
        stop.report("searching", 0, None);
        TreewidthEngine::new(&instance.circuit, options.memory / 2).run(options.work_budget, stop)
    }

    fn step(&mut self, budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
        let Some((program, _)) = &mut self.program else {
            let decomposition = Decomposition::find(self.circuit, ORDERS, stop);
            stop.check()?;
            let decomposition = decomposition.ok_or(GaveUp::TooWide)?;
            let width = decomposition.width();
            self.program = Some((DynamicProgram::new(decomposition, self.memory), width));
            self.work = DECOMPOSITION_WORK * (self.circuit.graph.slot_count() as u64 / 2);
            return Ok(None);
        };
        match program.advance(budget, stop)? {
            DpResult::Cycle(cycle) => {
                let edges = cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1));
                let cycle = Factor::from_edges(self.circuit, edges);
                Ok(Some(Answer::Feasible(EngineKind::Treewidth, Candidate::Cycle(cycle))))
            }
            DpResult::Refuted(order) => {
                Ok(Some(Answer::Infeasible(EngineKind::Treewidth, Refutation::Elimination(order))))
            }
            DpResult::TooLarge => Err(GaveUp::TooWide.into()),
            DpResult::Paused => {
                // The program saves what it cannot use of a budget for a later step, so all of it counts.
                self.work = self.work.saturating_add(budget);
                Ok(None)
            }
        }
    }

    fn work(&self) -> u64 {
        self.work
    }
}
