//! varisat, which is incremental but has no interrupt.
//!
//! It does give up when it cannot write its proof, so it writes one to a target that fails once the stop condition
//! holds. That leaves it unusable, and the next call builds another from the stored clauses. The length of
//! the proof also stands in for a budget of conflicts, since counting them takes a scan of it.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use ktour_cnf::{Lit, Sink};
use ktour_stop::{Counter, Stop};
use varisat::{ExtendFormula, ProofFormat};

use crate::solver::{Solver, SolverError, Verdict};
use crate::stored::{Stored, rotation};
use crate::varisat_proof::ConflictScanner;

/// Roughly what a conflict adds to the proof.
const BYTES_PER_CONFLICT: u64 = 2000;

pub(crate) struct Varisat {
    stored: Stored,
    seed: u64,
    tripwire: Tripwire,
    solver: varisat::Solver<'static>,
    /// How many of the stored clauses `solver` has. It is `None` if `solver` must be rebuilt.
    loaded: Option<usize>,
}

impl Varisat {
    pub(crate) fn new(seed: u64) -> Self {
        Self { stored: Stored::default(), seed, tripwire: Tripwire::default(), solver: <_>::default(), loaded: None }
    }

    /// Adds the clauses from `first` on, rotated by the seed. varisat orders its variables as it meets them.
    fn load(&mut self, first: usize, stop: &Stop) -> Result<(), SolverError> {
        let (formula, mut buffer) = (&self.stored.formula, Vec::new());
        let end = formula.clause_count();
        let middle = first + rotation(self.seed, end - first);
        for index in (middle..end).chain(first..middle) {
            stop.check_at(index)?;
            buffer.clear();
            let clause = formula.clause(index).iter();
            buffer.extend(clause.copied().map(literal));
            self.solver.add_clause(&buffer);
        }
        Ok(())
    }

    /// Returns `None` once the search has written `bytes` of proof.
    fn search(&mut self, bytes: u64, stop: &Stop) -> Result<Option<Verdict>, SolverError> {
        stop.check()?;
        let variables = self.stored.formula.variable_count();
        if variables > varisat::Var::max_count() {
            return Err(SolverError::Failed(format!("varisat cannot hold {variables} variables")));
        }
        self.tripwire.0.replace((stop.clone(), u64::MAX));
        if self.loaded.is_none() {
            self.solver = varisat::Solver::new();
            let scanner = stop.is_recording().then(ConflictScanner::default);
            // Only the native format allows clauses to be added after a solve.
            self.solver.write_proof(ProofTarget { tripwire: self.tripwire.clone(), scanner }, ProofFormat::Varisat);
        }
        let first = self.loaded.take().unwrap_or(0);
        self.load(first, stop)?;
        self.tripwire.0.borrow_mut().1 = bytes;
        let satisfiable = match self.solver.solve() {
            Ok(satisfiable) => satisfiable,
            Err(error) => {
                stop.check()?;
                let spent = self.tripwire.0.borrow().1 == 0;
                return if spent { Ok(None) } else { Err(SolverError::Failed(format!("varisat failed: {error}"))) };
            }
        };
        self.loaded = Some(self.stored.formula.clause_count());
        if !satisfiable {
            return Ok(Some(Verdict::Unsat));
        }
        let model = self.solver.model().ok_or_else(|| SolverError::Failed("varisat lost its model".into()))?;
        let mut values = vec![false; variables];
        model.iter().for_each(|lit| values[lit.index()] = lit.is_positive());
        Ok(Some(Verdict::Sat(self.stored.phases.assignment(|index| values[index]))))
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
        self.search(u64::MAX, stop)?.ok_or_else(|| SolverError::Failed("varisat gave up".into()))
    }

    fn solve_within(&mut self, conflicts: &mut u64, stop: &Stop) -> Result<Option<Verdict>, SolverError> {
        let allowed = conflicts.saturating_mul(BYTES_PER_CONFLICT);
        let verdict = self.search(allowed, stop)?;
        *conflicts -= (allowed - self.tripwire.0.borrow().1) / BYTES_PER_CONFLICT;
        Ok(verdict)
    }
}

pub(crate) fn literal(lit: Lit) -> varisat::Lit {
    varisat::Lit::from_index(lit.index(), lit.is_positive())
}

/// The stop condition of the current call, and the bytes of proof that it may still write.
#[derive(Clone, Default)]
struct Tripwire(Rc<RefCell<(Stop, u64)>>);

/// Discards the proof, and fails once the stop condition holds or the byte budget is spent.
struct ProofTarget {
    tripwire: Tripwire,
    /// Present if statistics are collected.
    scanner: Option<ConflictScanner>,
}

impl io::Write for ProofTarget {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (stop, left) = &mut *self.tripwire.0.borrow_mut();
        stop.check().map_err(io::Error::other)?;
        *left = left.saturating_sub(bytes.len() as u64);
        if *left == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        if let Some(scanner) = &mut self.scanner {
            stop.count(Counter::Conflicts, scanner.scan(bytes));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
