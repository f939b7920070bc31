//! Measures the formula that a solver is given.

use ktour_backend::{Solver, SolverError, Verdict};
use ktour_cnf::{Lit, Sink};
use ktour_stop::{Encoded, Phase, Stop, Stopwatch, Verbosity};

/// A solver that reports its formula when it is first asked to solve. Clauses added later are not counted.
pub(super) struct Metered<'a> {
    solver: Box<dyn Solver + 'a>,
    encoded: Encoded,
    /// Times the encoding. The report takes it away, so that there is only one.
    started: Option<Stopwatch>,
}

impl<'a> Metered<'a> {
    pub fn new(solver: Box<dyn Solver + 'a>) -> Self {
        Self { solver, encoded: Encoded::default(), started: Some(Stopwatch::start()) }
    }

    fn ready(&mut self, stop: &Stop) -> &mut dyn Solver {
        if let Some(started) = self.started.take() {
            stop.report_encoded(Encoded { time: started.elapsed(), ..self.encoded });
            let Encoded { variables, clauses, .. } = self.encoded;
            stop.trace(Verbosity::Plan, format_args!("the formula has {variables} variables and {clauses} clauses"));
            stop.enter(Phase::Search);
        }
        &mut *self.solver
    }
}

impl Sink for Metered<'_> {
    fn fresh(&mut self) -> Lit {
        self.encoded.variables += 1;
        self.solver.fresh()
    }

    fn fresh_dependent(&mut self) -> Lit {
        self.encoded.variables += 1;
        self.solver.fresh_dependent()
    }

    fn add(&mut self, clause: &[Lit]) {
        self.encoded.clauses += 1;
        self.solver.add(clause);
    }
}

impl Solver for Metered<'_> {
    fn fresh_hinted(&mut self, value: bool) -> Lit {
        self.encoded.variables += 1;
        self.solver.fresh_hinted(value)
    }

    fn solve(&mut self, stop: &Stop) -> Result<Verdict, SolverError> {
        self.ready(stop).solve(stop)
    }

    fn solve_within(&mut self, conflicts: &mut u64, stop: &Stop) -> Result<Option<Verdict>, SolverError> {
        self.ready(stop).solve_within(conflicts, stop)
    }
}
