//! DRAT proofs from the built-in solvers: the clauses that they learn and delete.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::Arc;

use batsat::{Callbacks, ClauseKind, SolverInterface, lbool};
use ktour_cnf::{Formula, Lit};
use ktour_stop::{Counter, Stop, Stopped};
use varisat::{ExtendFormula, ProofFormat};

use crate::scratch::Scratch;
use crate::solver::{SolverError, Verdict};
use crate::stored::{OneShot, rotation};

/// A line of a DRAT proof, with literals numbered as in DIMACS.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DratLine {
    /// Whether the clause is deleted, rather than learnt.
    pub delete: bool,
    /// The clause.
    pub literals: Vec<i32>,
}

/// batsat's lines from `formula` to the empty clause, which is the last. `None` if the formula has a model.
pub fn refute(formula: &Formula, stop: &Stop) -> Result<Option<Vec<DratLine>>, Stopped> {
    let mut lines = Vec::new();
    let verdict = run_batsat(formula, 0, &stop.unrecorded(), &mut |line| lines.push(line))?;
    Ok((verdict == Verdict::Unsat).then_some(lines))
}

/// The signature of a solver's run that writes its proof as text.
type Run = fn(&Arc<Formula>, u64, &mut dyn Write, &Stop) -> Result<Verdict, SolverError>;

/// A solver that writes its proof as it goes. The text is a proof only if the verdict is UNSAT.
pub(crate) struct Proving<'a> {
    pub run: Run,
    pub seed: u64,
    pub out: RefCell<&'a mut dyn Write>,
}

impl OneShot for Proving<'_> {
    fn decide(&self, formula: &Arc<Formula>, stop: &Stop) -> Result<Verdict, SolverError> {
        (self.run)(formula, self.seed, *self.out.borrow_mut(), stop)
    }
}

pub(crate) fn batsat(
    formula: &Arc<Formula>,
    seed: u64,
    out: &mut dyn Write,
    stop: &Stop,
) -> Result<Verdict, SolverError> {
    let (stop, mut failure) = (&stop.child(), None);
    let verdict = run_batsat(formula, seed, stop, &mut |line| {
        if let Err(error) = ktour_cnf::write_drat_line(out, line.delete, line.literals) {
            failure = Some(error);
            stop.raise(Stopped::Cancelled);
        }
    });
    failure.map_or_else(|| Ok(verdict?), |error| Err(unwritable(error)))
}

pub(crate) fn varisat(
    formula: &Arc<Formula>,
    seed: u64,
    out: &mut dyn Write,
    stop: &Stop,
) -> Result<Verdict, SolverError> {
    let (mut solver, mut clauses) = (varisat::Solver::new(), varisat::CnfFormula::new());
    solver.write_proof(Stoppable { out, stop }, ProofFormat::Drat);
    // It numbers the variables of its proof as it is given them only if it has them all before any clause.
    clauses.set_var_count(formula.variable_count());
    let first = rotation(seed, formula.clause_count());
    for index in (first..formula.clause_count()).chain(0..first) {
        stop.check_at(index)?;
        clauses.add_clause(&Vec::from_iter(formula.clause(index).iter().copied().map(crate::varisat::literal)));
    }
    solver.add_formula(&{ clauses });
    match solver.solve().and_then(|satisfiable| solver.close_proof().map(|()| satisfiable)) {
        Ok(true) => {
            let mut values = vec![false; formula.variable_count()];
            solver.model().into_iter().flatten().for_each(|lit| values[lit.index()] = lit.is_positive());
            Ok(Verdict::Sat(values.into_iter().collect()))
        }
        Ok(false) => Ok(Verdict::Unsat),
        Err(error) => Err(stop.check().map_or_else(Into::into, |()| unwritable(error))),
    }
}

/// splr writes its proof only to a file, and with its own numbers for the variables.
pub(crate) fn splr(
    formula: &Arc<Formula>,
    seed: u64,
    out: &mut dyn Write,
    stop: &Stop,
) -> Result<Verdict, SolverError> {
    let scratch = Scratch::new(".drat").map_err(unwritable)?;
    let verdict = crate::splr::Splr { seed, proof: Some(scratch.path().into()) }.decide(formula, stop)?;
    let count = formula.variable_count();
    let own = |lit: Lit| ((lit.index() + count - rotation(seed, count)) % count + 1) as i32 * lit.dimacs().signum();
    let mut is_whole = verdict != Verdict::Unsat;
    for line in BufReader::new(scratch.file()).lines().filter(|_| verdict == Verdict::Unsat) {
        stop.check()?;
        let line = line.map_err(unwritable)?;
        let lits = line.split(' ').filter_map(|word| Lit::from_dimacs(word.parse().ok()?));
        ktour_cnf::write_drat_line(out, line.starts_with('d'), lits.map(own)).map_err(unwritable)?;
        is_whole = line == "0";
    }
    // splr ignores a write that fails.
    if is_whole { Ok(verdict) } else { Err(unwritable("splr's temporary file is cut short")) }
}

fn unwritable(cause: impl std::fmt::Display) -> SolverError {
    SolverError::Failed(format!("cannot write the DRAT proof: {cause}"))
}

/// Shows `note` each line of the proof. The empty clause comes only once, and last.
fn run_batsat(formula: &Formula, seed: u64, stop: &Stop, note: &mut dyn FnMut(DratLine)) -> Result<Verdict, Stopped> {
    let mut solver = batsat::Solver::new(crate::batsat::options(seed), Log { stop, note });
    let variables: Vec<_> = (0..formula.variable_count()).map(|_| solver.new_var_default()).collect();
    for (turn, clause) in formula.clauses().enumerate() {
        stop.check_at(turn)?;
        let literals = clause.iter().map(|lit| batsat::Lit::new(variables[lit.index()], lit.is_positive()));
        solver.add_clause_reuse(&mut literals.collect());
    }
    let answer = solver.solve_limited(&[]);
    stop.count(Counter::Conflicts, solver.num_conflicts());
    stop.count(Counter::Decisions, solver.num_decisions());
    stop.count(Counter::Propagations, solver.num_propagations());
    if answer == lbool::FALSE {
        (solver.cb_mut().note)(DratLine { delete: false, literals: Vec::new() });
        return Ok(Verdict::Unsat);
    }
    stop.check()?;
    Ok(Verdict::Sat(variables.iter().map(|&variable| solver.value_var(variable) == lbool::TRUE).collect()))
}

/// batsat's callbacks.
struct Log<'a> {
    stop: &'a Stop,
    note: &'a mut dyn FnMut(DratLine),
}

impl Log<'_> {
    fn note(&mut self, delete: bool, clause: &[batsat::Lit]) {
        let number = |lit: &batsat::Lit| (lit.var().idx() as i32 + 1) * if lit.sign() { 1 } else { -1 };
        if !clause.is_empty() {
            (self.note)(DratLine { delete, literals: clause.iter().map(number).collect() });
        }
    }
}

impl Callbacks for Log<'_> {
    fn on_new_clause(&mut self, clause: &[batsat::Lit], kind: ClauseKind) {
        if !matches!(kind, ClauseKind::Axiom) {
            self.note(false, clause);
        }
    }

    fn on_delete_clause(&mut self, clause: &[batsat::Lit]) {
        self.note(true, clause);
    }

    fn stop(&self) -> bool {
        self.stop.check().is_err()
    }
}

/// A writer that fails once the stop condition holds, which is the only way to stop varisat.
struct Stoppable<'a> {
    out: &'a mut dyn Write,
    stop: &'a Stop,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stop.check().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
