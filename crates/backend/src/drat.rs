//! A refutation by batsat, as a DRAT proof of the clauses that it learns and deletes.

use batsat::{Callbacks, ClauseKind, SolverInterface, lbool};
use ktour_cnf::Formula;
use ktour_stop::{Stop, Stopped};

/// A line of a DRAT proof, with literals numbered as in DIMACS.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DratLine {
    /// Whether the clause is deleted, rather than learnt.
    pub delete: bool,
    /// The clause.
    pub literals: Vec<i32>,
}

/// The lines that lead from `formula` to the empty clause, which is the last. `None` if the formula has a model.
pub fn refute(formula: &Formula, stop: &Stop) -> Result<Option<Vec<DratLine>>, Stopped> {
    let mut solver = batsat::Solver::new(crate::batsat::options(0), Log { stop, lines: Vec::new() });
    let variables: Vec<_> = (0..formula.variable_count()).map(|_| solver.new_var_default()).collect();
    for (turn, clause) in formula.clauses().enumerate() {
        stop.check_at(turn)?;
        let literals = clause.iter().map(|lit| batsat::Lit::new(variables[lit.index()], lit.is_positive()));
        solver.add_clause_reuse(&mut literals.collect());
    }
    if solver.solve_limited(&[]) != lbool::FALSE {
        return stop.check().map(|()| None);
    }
    let mut lines = std::mem::take(&mut solver.cb_mut().lines);
    lines.retain(|line| !line.literals.is_empty());
    lines.push(DratLine { delete: false, literals: Vec::new() });
    Ok(Some(lines))
}

struct Log<'a> {
    stop: &'a Stop,
    lines: Vec<DratLine>,
}

impl Log<'_> {
    fn note(&mut self, delete: bool, clause: &[batsat::Lit]) {
        let number = |lit: &batsat::Lit| (lit.var().idx() as i32 + 1) * if lit.sign() { 1 } else { -1 };
        self.lines.push(DratLine { delete, literals: clause.iter().map(number).collect() });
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
