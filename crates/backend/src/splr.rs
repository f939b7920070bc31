//! splr, which cannot be interrupted, and whose incremental mode is not relied on.
//!
//! Each call builds a new solver, on a thread that is abandoned when the stop condition holds. The thread checks that
//! condition while it loads the clauses. Once it searches, only splr's own time limit ends it early, and that limit
//! counts whole seconds and overshoots. This is the only thread and timer outside the `stop` crate.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ktour_cnf::Formula;
use ktour_stop::{Counter, Stop};
use splr::assign::property::Tusize;
use splr::types::{CNFDescription, Instantiate, PropertyDereference};
use splr::{Certificate, Config, SatSolverIF, SolveIF};

use crate::solver::{SolverError, Verdict};
use crate::stored::{OneShot, rotation};

const POLL_EVERY: Duration = Duration::from_millis(5);

/// splr always has a time limit. This one, in seconds, stands for none.
const FOREVER: f64 = 1e12;

#[derive(Clone)]
pub(crate) struct Splr {
    pub(crate) seed: u64,
    /// The file for its DRAT proof, if one is wanted.
    pub(crate) proof: Option<PathBuf>,
}

impl OneShot for Splr {
    fn decide(&self, formula: &Arc<Formula>, stop: &Stop) -> Result<Verdict, SolverError> {
        let (sender, receiver) = mpsc::channel();
        let (formula, settings, own_stop) = (Arc::clone(formula), self.clone(), stop.clone());
        let thread = std::thread::Builder::new().name("splr".into());
        thread.spawn(move || drop(sender.send(run(formula, settings, &own_stop)))).map_err(failure)?;
        loop {
            match receiver.recv_timeout(POLL_EVERY) {
                Ok(Ok(verdict)) => return Ok(verdict),
                Ok(Err(error)) => return Err(stop.check().map_or_else(Into::into, |()| error)),
                Err(RecvTimeoutError::Timeout) => stop.check()?,
                Err(RecvTimeoutError::Disconnected) => return Err(failure("it panicked")),
            }
        }
    }
}

fn run(formula: Arc<Formula>, Splr { seed, proof }: Splr, stop: &Stop) -> Result<Verdict, SolverError> {
    let variables = formula.variable_count();
    let shift = rotation(seed, variables);
    let place = |index: usize| (index + shift) % variables;
    let c_timeout = stop.remaining().map_or(FOREVER, |left| (left.as_secs_f64().ceil() + 1.0).min(FOREVER));
    let (use_certification, io_pfile) = (proof.is_some(), proof.unwrap_or_default());
    let config = Config { c_timeout, quiet_mode: true, use_certification, io_pfile, ..Config::default() };
    let description =
        CNFDescription { num_of_variables: variables, num_of_clauses: formula.clause_count(), ..<_>::default() };
    let mut solver = splr::Solver::instantiate(&config, &description);
    let mut buffer = Vec::new();
    for (turn, clause) in formula.clauses().enumerate() {
        stop.check_at(turn)?;
        buffer.clear();
        buffer.extend(clause.iter().map(|lit| (place(lit.index()) as i32 + 1) * lit.dimacs().signum()));
        match solver.add_clause(&buffer) {
            Ok(_) => {}
            Err(splr::SolverError::EmptyClause) => {
                finish(&mut solver, stop);
                return Ok(Verdict::Unsat);
            }
            Err(error) => return Err(failure(error)),
        }
    }
    drop(formula);
    let answer = solver.solve();
    finish(&mut solver, stop);
    match answer.map_err(failure)? {
        Certificate::SAT(model) => Ok(Verdict::Sat((0..variables).map(|index| model[place(index)] > 0).collect())),
        Certificate::UNSAT => Ok(Verdict::Unsat),
    }
}

/// Ends the proof, and counts the work. The counters can be read only between calls, so an abandoned call adds nothing.
fn finish(solver: &mut splr::Solver, stop: &Stop) {
    solver.save_certification();
    for (counter, property) in [
        (Counter::Conflicts, Tusize::NumConflict),
        (Counter::Decisions, Tusize::NumDecision),
        (Counter::Propagations, Tusize::NumPropagation),
        (Counter::Restarts, Tusize::NumRestart),
    ] {
        stop.count(counter, solver.asg.derefer(property) as u64);
    }
}

fn failure(cause: impl std::fmt::Display) -> SolverError {
    SolverError::Failed(format!("splr failed: {cause}"))
}
