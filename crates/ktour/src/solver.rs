//! The settings and limits that every long task runs under. Each task's module adds its own methods to [`Solver`].

use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::Arc;
use std::time::Duration;

use ktour_problem::Problem;
use ktour_solve::{
    AtMostOne, Encoding, Engine, Options, Outcome, SatSolver, SolveError, SolverCommand, SymmetryBreaking, TieBreak,
};
use ktour_stop::{Recorder, Statistics, Stop, threads};

use crate::cancel::CancelHandle;
use crate::machine;

/// The settings and limits of a search. One solver can serve any number of tasks, on any number of problems.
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
        let portable = Options::default();
        let options =
            Options { threads: threads::cores(), memory: machine::available_memory(portable.memory), ..portable };
        Self { options, timeout: None, cancel: CancelHandle::new() }
    }

    /// Chooses the method of search.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.options.engine = engine;
        self
    }

    /// Chooses the encoding that [`Engine::Sat`] and [`Solver::encode`] use.
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.options.encoding = encoding;
        self
    }

    /// Chooses the at-most-one encoding that [`Engine::Sat`] and [`Solver::encode`] use, in place of
    /// [`Encoding::default_amo`].
    pub fn amo(mut self, amo: AtMostOne) -> Self {
        self.options.amo = Some(amo);
        self
    }

    /// Chooses the built-in SAT solver that [`Engine::Sat`] uses, in place of any outside one.
    pub fn solver(mut self, solver: SatSolver) -> Self {
        self.options.solver = solver;
        self.options.command = None;
        self
    }

    /// Makes [`Engine::Sat`] run an outside solver. Its tours are verified, but its UNSAT is not: that gives an
    /// [`Outcome::Impossible`] whose evidence is [`Evidence::Unverified`](crate::Evidence::Unverified).
    pub fn solver_command(mut self, command: SolverCommand) -> Self {
        self.options.command = Some(command);
        self
    }

    /// Whether a Warnsdorff walk guides [`Engine::Sat`] or [`Engine::Cp`]. It is off by default.
    pub fn warm_start(mut self, warm_start: bool) -> Self {
        self.options.warm_start = warm_start;
        self
    }

    /// Chooses the symmetry breaking that [`Engine::Sat`] and [`Solver::encode`] use, in place of
    /// [`Encoding::default_symmetry_breaking`].
    pub fn break_symmetry(mut self, symmetry: SymmetryBreaking) -> Self {
        self.options.symmetry = Some(symmetry);
        self
    }

    /// Chooses how [`Engine::Warnsdorff`] breaks ties. By default its walks take Roth's rule and chance in turn.
    pub fn tie_break(mut self, tie_break: TieBreak) -> Self {
        self.options.tie_break = Some(tie_break);
        self
    }

    /// Makes [`Engine::Warnsdorff`] give up after this many walks, with the longest as the
    /// [reason's walk](crate::Reason::walk). By default it makes about four million steps in all.
    pub fn attempts(mut self, walks: NonZeroU64) -> Self {
        self.options.attempts = Some(walks);
        self
    }

    /// Whether to test for obstructions before the engine runs. It is on by default.
    pub fn presolve(mut self, presolve: bool) -> Self {
        self.options.presolve = presolve;
        self
    }

    /// Whether every [`Outcome::Impossible`] from [`Solver::solve`] must come with a [proof](crate::Reason::proof). It is
    /// off by default.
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

    /// Ends each task once it has taken this long. A search then gives [`Outcome::Unknown`].
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }

    /// Refuses a problem that is estimated to need more bytes than this. The process's memory is not measured.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.options.memory = bytes;
        self
    }

    /// Ends each task once `handle` is cancelled, and reports its progress there. A search then gives
    /// [`Outcome::Unknown`].
    pub fn cancel_on(mut self, handle: &CancelHandle) -> Self {
        self.cancel = handle.clone();
        self
    }

    /// The bytes that a task may take, as [`Solver::memory`] set them or else as the machine has them.
    pub fn memory_limit(&self) -> u64 {
        self.options.memory
    }

    /// Finds a tour of `problem`, or the reason that there is none.
    ///
    /// # Errors
    /// If the problem is too large for the engine or the memory, if the chosen engine does not support it, or if a SAT
    /// solver fails.
    pub fn solve(&self, problem: &Problem) -> Result<Outcome, SolveError> {
        ktour_solve::solve(problem, &self.options, &self.stop())
    }

    /// [`Solver::solve`], with the time of each phase and the engine's counters. An outcome of any kind has them.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn solve_with_statistics(&self, problem: &Problem) -> Result<(Outcome, Statistics), SolveError> {
        let recorder = Arc::new(Recorder::default());
        let outcome = ktour_solve::solve(problem, &self.options, &self.stop().recording(Arc::clone(&recorder)))?;
        Ok((outcome, recorder.statistics()))
    }

    /// Answers `problem` by a built-in SAT solver alone, with no presolve. If the outcome is [`Outcome::Impossible`], then
    /// `out` holds that solver's DRAT proof of the formula that [`Solver::encode`] makes. Otherwise its text means
    /// nothing. It makes many small writes, so `out` should be buffered.
    ///
    /// # Errors
    /// As for [`Solver::solve`], and if `out` fails. Also for [`Encoding::Edge`], an outside solver or a warm start.
    pub fn solve_with_drat(&self, problem: &Problem, out: &mut dyn Write) -> Result<Outcome, SolveError> {
        ktour_solve::solve_with_drat(problem, &self.options, out, &self.stop())
    }

    /// The settings, in the form that the internal crates take.
    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// The stop condition of one task. The time limit runs from this call, so a task makes it only once.
    pub(crate) fn stop(&self) -> Stop {
        self.cancel.0.child().within(self.timeout.unwrap_or(Duration::MAX))
    }
}
