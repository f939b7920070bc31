//! The `cdcl` engine: conflict-driven clause learning on the edges of a circuit.

use fastrand::Rng;
use ktour_graph::{Circuit, Graph};
use ktour_problem::Problem;
use ktour_stop::{Counter, Stop};

use super::sharing::Mailbox;
use super::solver::{Cdcl, Configuration};
use crate::repair::Factor;
use crate::{Answer, Candidate, Capabilities, Domains, Engine, EngineKind, Job, Options, Refutation};
use crate::{SearchResult, SolveError, Termination, memory};

/// A CDCL search of one circuit.
pub struct CdclEngine<'a> {
    circuit: &'a Circuit,
    solver: Cdcl,
}

impl<'a> CdclEngine<'a> {
    /// Starts a search of `circuit`, whose forced edges must have been propagated. It first tries the edges of `hint`.
    ///
    /// It keeps about `room` bytes of learnt clauses. With `proof` it also keeps a record, and its refutation is
    /// clausal unless the record outgrows that room.
    pub fn new(
        circuit: &'a Circuit,
        hint: Option<&Factor>,
        configuration: Configuration,
        room: u64,
        proof: bool,
        rng: Rng,
    ) -> Self {
        let solver = Cdcl::new(circuit, hint, configuration, room, rng);
        Self { circuit, solver: if proof { solver.recording(room) } else { solver } }
    }

    /// Makes a new search that keeps no record share its best clauses with others.
    #[must_use]
    pub fn sharing(self, mailbox: Mailbox) -> Self {
        Self { solver: self.solver.sharing(mailbox), ..self }
    }

    /// Whether it keeps a record for a proof, and that has not outgrown its room.
    pub fn has_record(&self) -> bool {
        self.solver.has_record()
    }

    /// The bytes for the learnt clauses of all the searches that run at once.
    pub fn clause_room(options: &Options) -> u64 {
        options.memory / 16
    }

    /// How many searches of `graph` fit in half the memory.
    pub fn how_many_fit(graph: &Graph, options: &Options) -> usize {
        let bytes = Cdcl::BYTES_PER_EDGE * (graph.slot_count() as u64 / 2).max(1);
        usize::try_from(options.memory / 2 / bytes).unwrap_or(usize::MAX)
    }
}

impl Engine for CdclEngine<'_> {
    fn capabilities(_: &Problem, _: &Options) -> Capabilities {
        Capabilities {
            name: "the cdcl engine",
            domains: Domains::All,
            honours: Circuit::expresses,
            is_complete: true,
            gives_proofs: true,
        }
    }

    fn check_size(problem: &Problem, options: &Options) -> Result<(), SolveError> {
        // The bound on slots is that of the directed form, which has twice the edges of the plain one.
        let edges = Circuit::slot_bound(problem) / if Circuit::needs_direction(problem) { 2 } else { 4 };
        let bytes = edges.saturating_mul(Cdcl::BYTES_PER_EDGE.into());
        memory::check_engine(EngineKind::Cdcl, bytes, u64::MAX, problem, options)
    }

    fn counters(_: &Options) -> &'static [Counter] {
        &Cdcl::COUNTERS
    }

    fn solve(job: &mut Job) -> Result<Answer, Termination> {
        let Job { options, stop, .. } = *job;
        let (instance, rng) = job.presolve_or_propagate()?;
        let (configuration, room) = (Configuration::ALL[0], Self::clause_room(options));
        stop.report("searching", 0, None);
        CdclEngine::new(&instance.circuit, None, configuration, room, options.proof, rng.fork())
            .run(options.work_budget, stop)
    }

    fn step(&mut self, budget: u64, stop: &Stop) -> Result<Option<Answer>, Termination> {
        Ok(match self.solver.run(budget, stop)? {
            SearchResult::Tour(edges) => {
                let cycle = Factor::from_edges(self.circuit, edges);
                Some(Answer::Feasible(EngineKind::Cdcl, Candidate::Cycle(cycle)))
            }
            SearchResult::Infeasible => {
                let recorded = self.solver.refutation(self.circuit).map(Refutation::Clausal);
                let refutation = recorded.unwrap_or(Refutation::Exhausted { work: self.work() });
                Some(Answer::Infeasible(EngineKind::Cdcl, refutation))
            }
            SearchResult::Paused => None,
        })
    }

    fn work(&self) -> u64 {
        self.solver.work()
    }
}
