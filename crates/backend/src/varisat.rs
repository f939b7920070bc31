//! varisat, which is incremental but has no interrupt.
//!
//! It does give up when it cannot write its proof, so it writes one to a target that fails once the stop condition
//! holds. That leaves it unusable, and the next call builds another from the stored clauses.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use ktour_cnf::{Lit, Sink};
use ktour_stop::Stop;
use varisat::{ExtendFormula, ProofFormat};

use crate::stored::{Stored, rotation};
use crate::{Solver, SolverError, Verdict};

pub(crate) struct Varisat {
    stored: Stored,
    seed: u64,
    tripwire: Tripwire,
    solver: varisat::Solver<'static>,
    /// How many of the stored clauses `solver` has. `None` while it is not fit for use.
    loaded: Option<usize>,
}

impl Varisat {
    pub(crate) fn new(seed: u64) -> Self {
        Self { stored: Stored::default(), seed, tripwire: Tripwire::default(), solver: <_>::default(), loaded: None }
    }

    /// Hands over the clauses from `first` on. varisat orders its variables as it meets them, so the seed counts.
    fn load(&mut self, first: usize, stop: &Stop) -> Result<(), SolverError> {
        let (formula, mut buffer) = (&self.stored.formula, Vec::new());
        let end = formula.clause_count();
        let middle = first + rotation(self.seed, end - first);
        for index in (middle..end).chain(first..middle) {
            stop.check_at(index)?;
            buffer.clear();
            let clause = formula.clause(index).iter();
            buffer.extend(clause.map(|lit| varisat::Lit::from_index(lit.index(), lit.is_positive())));
            self.solver.add_clause(&buffer);
        }
        Ok(())
    }
}

impl Sink for Varisat {
    fn fresh(&mut self) -> Lit {
        self.fresh_hinted(false)
    }

    fn add(&mut self, clause: &[Lit]) {
        self.stored.add(clause);
    }
}

impl Solver for Varisat {
    fn fresh_hinted(&mut self, value: bool) -> Lit {
        self.stored.fresh(value)
    }

    fn solve(&mut self, stop: &Stop) -> Result<Verdict, SolverError> {
        stop.check()?;
        let variables = self.stored.formula.variable_count();
        if variables > varisat::Var::max_count() {
            return Err(SolverError::Failed(format!("varisat cannot hold {variables} variables")));
        }
        self.tripwire.0.replace(stop.clone());
        if self.loaded.is_none() {
            self.solver = varisat::Solver::new();
            // Only the native format allows clauses to be added after a solve.
            self.solver.write_proof(self.tripwire.clone(), ProofFormat::Varisat);
        }
        let first = self.loaded.take().unwrap_or(0);
        self.load(first, stop)?;
        let satisfiable = self.solver.solve().map_err(|error| match stop.check() {
            Err(cause) => cause.into(),
            Ok(()) => SolverError::Failed(format!("varisat failed: {error}")),
        })?;
        self.loaded = Some(self.stored.formula.clause_count());
        if !satisfiable {
            return Ok(Verdict::Unsat);
        }
        let model = self.solver.model().ok_or_else(|| SolverError::Failed("varisat lost its model".into()))?;
        let mut values = vec![false; variables];
        model.iter().for_each(|lit| values[lit.index()] = lit.is_positive());
        Ok(Verdict::Sat(self.stored.phases.assignment(|index| values[index])))
    }
}

/// Discards what it is given, until the stop condition holds.
#[derive(Clone, Default)]
struct Tripwire(Rc<RefCell<Stop>>);

impl io::Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow().check().map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
