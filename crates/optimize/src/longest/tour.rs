//! Asks the solver for a whole tour, which would be a longest path.
//!
//! That question may be far too hard, so each attempt has a work budget, and later attempts have larger ones.

use std::num::NonZeroUsize;

use ktour_problem::Problem;
use ktour_solve::{Engine, Evidence, Options, Outcome, SatSolver, Solution, SolveError};
use ktour_stop::Stop;

use crate::incumbent::{Abort, Context};

/// The work budget of the first attempt, which is a few milliseconds.
const FIRST_BUDGET: u64 = 100_000;

pub(crate) struct TourSearch {
    /// Their work budget is that of the latest attempt.
    options: Options,
    /// The work that has been granted since then. It is saved up, so that the budgets can outgrow the longest turn.
    saved: u64,
    has_no_tour: bool,
}

impl TourSearch {
    pub fn new(options: &Options) -> Self {
        Self { options: Options { work_budget: None, ..options.clone() }, saved: 0, has_no_tour: false }
    }

    /// Whether an attempt ends with its budget. Of the SAT solvers, only batsat can count its conflicts.
    pub fn keeps_budget(&self) -> bool {
        self.options.engine != Engine::Sat || self.options.command.is_none() && self.options.solver == SatSolver::Batsat
    }

    pub fn first_attempt(&mut self, problem: &Problem, stop: &Stop) -> Result<Option<Solution>, SolveError> {
        self.attempt(problem, FIRST_BUDGET, stop)
    }

    /// Makes another attempt if it may end differently from the last, and tells the context what is known.
    pub fn run(&mut self, context: &Context, work: u64) -> Result<(), Abort> {
        let Context { instance, stop, .. } = context;
        stop.check()?;
        // The incomplete engines give up by a limit of their own, so a larger budget would not help them.
        let is_incomplete = matches!(self.options.engine, Engine::Warnsdorff | Engine::Repair);
        let may_retry = self.keeps_budget() && !is_incomplete && !self.has_no_tour;
        self.saved = self.saved.saturating_add(work);
        let is_due = self.options.work_budget.is_none_or(|last| may_retry && self.saved / 2 >= last);
        if is_due && let Some(solution) = self.attempt(&instance.problem, self.saved.max(FIRST_BUDGET), stop)? {
            context.offer(&instance.vertices_of(solution.tour()), solution.engine().name())?;
        }
        Ok(context.raise_bound(self.has_no_tour.into())?)
    }

    pub fn attempt(&mut self, problem: &Problem, work: u64, stop: &Stop) -> Result<Option<Solution>, SolveError> {
        (self.options.work_budget, self.saved) = (Some(work), 0);
        let outcome = ktour_solve::solve(problem, &self.options, stop)?;
        // Later attempts run inside the portfolio, whose other members use the other threads.
        self.options.threads = NonZeroUsize::MIN;
        // A bound must be true, so it does not rest on the word of an outside solver.
        self.has_no_tour = matches!(&outcome, Outcome::Impossible(why) if why.evidence() != Some(Evidence::Unverified));
        Ok(if let Outcome::Found(solution) = outcome { Some(solution) } else { None })
    }
}
