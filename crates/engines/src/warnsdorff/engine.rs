//! The `warnsdorff` engine: a bounded number of greedy walks, any of which may be a tour.

use ktour_graph::{Circuit, MoveGraph};
use ktour_problem::{Problem, RuleKind};
use ktour_stop::{Counter, Stop};

use super::walker::Walker;
use crate::{Answer, Candidate, Capabilities, Domains, Engine, EngineKind, Job, Options};
use crate::{SolveError, Termination, memory};

/// Walks by Warnsdorff's rule. They end by themselves, so one step makes them all and counts no work.
#[derive(Debug)]
pub struct WarnsdorffEngine<'a> {
    walker: Walker<'a>,
    options: &'a Options,
}

impl Engine for WarnsdorffEngine<'_> {
    fn capabilities(_: &Problem, _: &Options) -> Capabilities {
        Capabilities {
            name: "the warnsdorff engine",
            domains: Domains::All,
            honours: |kind| Circuit::expresses(kind) || kind == RuleKind::Clues,
            is_complete: false,
            gives_proofs: false,
        }
    }

    fn check_size(problem: &Problem, options: &Options) -> Result<(), SolveError> {
        memory::check_graph(problem, options)
    }

    fn counters(_: &Options) -> &'static [Counter] {
        &[Counter::Attempts]
    }

    fn solve(job: &mut Job) -> Result<Answer, Termination> {
        job.test_obstructions()?;
        let moves = MoveGraph::new(job.problem);
        let walker = Walker::new(job.problem, &moves, job.options.seed);
        WarnsdorffEngine { walker, options: job.options }.run(None, job.stop)
    }

    fn step(&mut self, _budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
        let squares = self.walker.find_tour(self.options, stop)?;
        Ok(Some(Answer::Feasible(EngineKind::Warnsdorff, Candidate::Squares(squares))))
    }

    fn work(&self) -> u64 {
        0
    }
}
