//! splr, which has no interrupt, and whose incremental mode is not relied on.
//!
//! Each call builds a new solver from the stored clauses, on a thread that a stop abandons. The thread heeds the stop
//! while it loads the clauses. Once it searches, only splr's own time limit ends it early, and that counts whole
//! seconds and overshoots.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ktour_cnf::{Formula, Lit, Sink};
use ktour_stop::Stop;
use splr::types::{CNFDescription, Instantiate};
use splr::{Certificate, Config, SatSolverIF, SolveIF};

use crate::stored::{Stored, rotation};
use crate::{Attempt, Solver, SolverError, Verdict};

const POLL_EVERY: Duration = Duration::from_millis(5);

/// splr always has a time limit. This one, in seconds, stands for none.
const FOREVER: f64 = 1e12;

pub(crate) struct Splr {
    stored: Stored,
    seed: u64,
}

impl Splr {
    pub(crate) fn new(seed: u64) -> Self {
        Self { stored: Stored::default(), seed }
    }
}

impl Sink for Splr {
    fn fresh(&mut self) -> Lit {
        self.fresh_hinted(false)
    }

    fn add(&mut self, clause: &[Lit]) {
        self.stored.add(clause);
    }
}

impl Solver for Splr {
    fn fresh_hinted(&mut self, value: bool) -> Lit {
        self.stored.fresh(value)
    }

    fn solve(&mut self, stop: &Stop) -> Result<Verdict, SolverError> {
        self.search(Vec::new(), stop)
    }

    fn solve_assuming(&mut self, assumed: &[Lit], _: u64, stop: &Stop) -> Result<Attempt, SolverError> {
        Ok(Attempt::by_units(self.search(self.stored.units(assumed), stop)?, assumed))
    }
}

impl Splr {
    fn search(&self, units: Vec<Lit>, stop: &Stop) -> Result<Verdict, SolverError> {
        stop.check()?;
        let (sender, receiver) = mpsc::channel();
        let (formula, seed, own_stop) = (Arc::clone(&self.stored.formula), self.seed, stop.clone());
        let thread = std::thread::Builder::new().name("splr".into());
        thread.spawn(move || drop(sender.send(run(formula, &units, seed, &own_stop)))).map_err(failure)?;
        loop {
            match receiver.recv_timeout(POLL_EVERY) {
                Ok(Ok(Some(values))) => return Ok(Verdict::Sat(self.stored.phases.assignment(|index| values[index]))),
                Ok(Ok(None)) => return Ok(Verdict::Unsat),
                Ok(Err(error)) => return Err(stop.check().map_or_else(Into::into, |()| error)),
                Err(RecvTimeoutError::Timeout) => stop.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(failure("it panicked")),
            }
        }
    }
}

/// The value of each variable in a model, if there is one.
fn run(formula: Arc<Formula>, units: &[Lit], seed: u64, stop: &Stop) -> Result<Option<Vec<bool>>, SolverError> {
    let variables = formula.variable_count();
    let shift = rotation(seed, variables);
    let place = |index: usize| (index + shift) % variables;
    let c_timeout = stop.remaining().map_or(FOREVER, |left| (left.as_secs_f64().ceil() + 1.0).min(FOREVER));
    let config = Config { c_timeout, quiet_mode: true, ..Config::default() };
    let description =
        CNFDescription { num_of_variables: variables, num_of_clauses: formula.clause_count(), ..<_>::default() };
    let mut solver = splr::Solver::instantiate(&config, &description);
    let mut buffer = Vec::new();
    for (turn, clause) in units.chunks(1).chain(formula.clauses()).enumerate() {
        stop.check_at(turn)?;
        buffer.clear();
        buffer.extend(clause.iter().map(|lit| (place(lit.index()) as i32 + 1) * lit.dimacs().signum()));
        match solver.add_clause(&buffer) {
            Ok(_) => {}
            Err(splr::SolverError::EmptyClause) => return Ok(None),
            Err(error) => return Err(failure(error)),
        }
    }
    drop(formula);
    match solver.solve().map_err(failure)? {
        Certificate::SAT(model) => Ok(Some((0..variables).map(|index| model[place(index)] > 0).collect())),
        Certificate::UNSAT => Ok(None),
    }
}

fn failure(cause: impl std::fmt::Display) -> SolverError {
    SolverError::Failed(format!("splr failed: {cause}"))
}
