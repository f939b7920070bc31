//! The library's way to choose how a search runs.

use std::num::NonZeroUsize;
use std::time::Duration;

use ktour_solve::Options;
use ktour_stop::{Stop, Stopped};

use crate::{
    AtMostOne, Encoding, Engine, Outcome, Problem, SatSolver, SolveError, SolverCommand, SymmetryBreaking, defaults,
};

/// Settings for a search. One solver can answer any number of problems.
///
/// ```
/// use std::time::Duration;
/// use ktour::{Board, Engine, Outcome, Problem, Solver};
///
/// let problem = Problem::builder(Board::new(5, 5)?).closed(true).build()?;
/// let solver = Solver::new().engine(Engine::Sat).timeout(Duration::from_secs(60));
/// assert!(matches!(solver.solve(&problem)?, Outcome::Impossible(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    options: Options,
    timeout: Option<Duration>,
    cancel: CancelHandle,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// The default settings: [`Engine::Auto`], seed 0, all the cores and memory, and no time limit.
    pub fn new() -> Self {
        Self { options: defaults::options(), timeout: None, cancel: CancelHandle::new() }
    }

    /// Chooses the method of search.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.options.engine = engine;
        self
    }

    /// Chooses the encoding that [`Engine::Sat`] uses.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = encoding;
        self
    }

    /// Chooses the at-most-one encoding that [`Engine::Sat`] uses.
    pub fn amo(mut self, amo: AtMostOne) -> Self {
        self.options.amo = amo;
        self
    }

    /// Chooses the built-in SAT solver that [`Engine::Sat`] uses, in place of any outside one.
    pub fn solver(mut self, solver: SatSolver) -> Self {
        self.options.solver = solver;
        self.options.command = None;
        self
    }

    /// Makes [`Engine::Sat`] run an outside solver. Its tours are verified, but an [`Outcome::Impossible`] with the
    /// code `solver-unsat` is only its word.
    pub fn solver_command(mut self, command: SolverCommand) -> Self {
        self.options.command = Some(command);
        self
    }

    /// Whether a Warnsdorff walk guides [`Engine::Sat`] or [`Engine::Cp`]. It is off by default.
    pub fn warm_start(mut self, warm_start: bool) -> Self {
        self.options.warm_start = warm_start;
        self
    }

    /// Chooses the symmetry breaking that [`Engine::Sat`] uses.
    pub fn break_symmetry(mut self, symmetry: SymmetryBreaking) -> Self {
        self.options.symmetry = symmetry;
        self
    }

    /// Whether to test for obstructions before the engine runs. It is on by default.
    pub fn presolve(mut self, presolve: bool) -> Self {
        self.options.presolve = presolve;
        self
    }

    /// Whether every [`Outcome::Impossible`] must come with a [proof](crate::Reason::proof). It is off by default.
    pub fn proof(mut self, proof: bool) -> Self {
        self.options.proof = proof;
        self
    }

    /// Decides every random choice. Within one version, one thread and one seed always give the same tour.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Searches on at most this many threads.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.options.threads = threads;
        self
    }

    /// Ends each search with [`Outcome::Unknown`] once it has taken this long.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }

    /// Refuses a problem that is estimated to need more bytes than this. The memory in use is not measured.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.options.memory = bytes;
        self
    }

    /// Ends each search with [`Outcome::Unknown`] once `handle` is cancelled.
    pub fn cancel_on(mut self, handle: &CancelHandle) -> Self {
        self.cancel = handle.clone();
        self
    }

    /// Answers `problem`.
    ///
    /// # Errors
    /// If the problem is too large for the engine or the memory, or if a SAT solver fails.
    pub fn solve(&self, problem: &Problem) -> Result<Outcome, SolveError> {
        let stop = self.cancel.0.child().within(self.timeout.unwrap_or(Duration::MAX));
        ktour_solve::solve(problem, &self.options, &stop)
    }
}

/// Ends searches from another thread. Clones are one handle.
///
/// ```
/// use ktour::{Board, CancelHandle, Outcome, Problem, Solver};
///
/// let handle = CancelHandle::new();
/// let solver = Solver::new().cancel_on(&handle);
/// handle.cancel();
/// let outcome = solver.solve(&Problem::builder(Board::new(100, 100)?).build()?)?;
/// assert!(matches!(outcome, Outcome::Unknown(reason) if reason.code() == "interrupted"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelHandle(Stop);

impl CancelHandle {
    /// A handle that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search that has this handle, now and later.
    pub fn cancel(&self) {
        self.0.raise(Stopped::Cancelled);
    }
}
