//! The incumbent, which is the best answer so far, and the best lower bound. All the methods share them.
//!
//! No method is trusted. A path becomes the incumbent only after the verifier has accepted and measured it, and a lower
//! bound that passes the incumbent's cost is an internal error.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ktour_problem::Vertex;
use ktour_solve::SolveError;
use ktour_stop::{Stop, Stopped};
use ktour_verify::{Objective, Tour};

use crate::instance::{Goal, Instance};

/// A verified tour or path, and what is known of how good it is. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Best {
    tour: Arc<Tour>,
    engine: &'static str,
    value: f64,
    bound: f64,
    is_optimal: bool,
    pub(crate) stopped: Option<Stopped>,
}

impl Best {
    /// The tour or the path.
    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    /// The tour or the path, to keep.
    pub fn into_tour(self) -> Tour {
        Arc::unwrap_or_clone(self.tour)
    }

    /// What found it: the name of an engine, `anneal` for simulated annealing, or `exact` for branch and bound.
    pub fn engine(&self) -> &'static str {
        self.engine
    }

    /// Its value of the objective, or for [`Goal::Longest`] its number of squares.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// A value that no answer can beat: no tour has less, or no path has more squares.
    pub fn bound(&self) -> f64 {
        self.bound
    }

    /// Whether the value is proven to be the best. The bound then equals it.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// The limit that ended the search before it had proven this answer optimal.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    fn unproven(tour: Tour, engine: &'static str, goal: Goal) -> Result<Self, SolveError> {
        let value = match goal {
            Goal::Longest => tour.len() as f64,
            Goal::Minimize(objective) => {
                objective.value(tour.problem(), &Vec::from_iter(tour.squares())).ok_or_else(|| {
                    SolveError::TooLarge(format!("the leaps are too long to count {objective} on a board of this size"))
                })?
            }
        };
        Ok(Self { tour: Arc::new(tour), engine, value, bound: 0.0, is_optimal: false, stopped: None })
    }

    /// The solver's tour as a first answer. It needs no [`Instance`], which takes long to build on a large board.
    /// For a longest path, it must be known to be one.
    pub(crate) fn first(tour: Tour, engine: &'static str, goal: Goal) -> Result<Self, SolveError> {
        let best = Self::unproven(tour, engine, goal)?;
        let has_one_leap = best.tour.problem().grid().is_some_and(|grid| grid.piece().leaps().len() == 1);
        let is_optimal = match goal {
            Goal::Longest => true,
            Goal::Minimize(objective) => best.value == 0.0 || objective == Objective::Distance && has_one_leap,
        };
        Ok(Self { bound: if is_optimal { best.value } else { 0.0 }, is_optimal, ..best })
    }
}

/// Why a method broke off its turn.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) enum Abort {
    Stopped(#[from] Stopped),
    Failed(#[from] SolveError),
}

/// A function that is shown the incumbent whenever it or its bound improves, and that may end the search.
pub(crate) type Observer<'a> = &'a (dyn Fn(&Best) -> ControlFlow<()> + Sync);

/// All that the methods of one search share.
pub(crate) struct Context<'a> {
    pub instance: &'a Instance,
    /// It is also raised once the lower bound meets the incumbent, or the observer breaks.
    pub stop: Stop,
    observer: Observer<'a>,
    incumbent: Mutex<Option<Best>>,
    /// The incumbent's cost and the lower bound. They change only while the incumbent is locked.
    cost: AtomicI64,
    bound: AtomicI64,
}

impl<'a> Context<'a> {
    pub fn new(
        instance: &'a Instance,
        first: Option<Best>,
        observer: Observer<'a>,
        stop: &Stop,
    ) -> Result<Self, SolveError> {
        // Without an incumbent, the cost to beat is that of leaving out every square.
        let cost = first
            .as_ref()
            .map_or(instance.count.into(), |best| instance.cost(&instance.vertices_of(&best.tour), best.value));
        let (cost, bound) = (cost.into(), instance.round_up(0).into());
        let context = Self { instance, stop: stop.child(), observer, incumbent: Mutex::new(first), cost, bound };
        context.publish(&mut context.lock())?;
        Ok(context)
    }

    /// The cost to beat.
    pub fn cost(&self) -> i64 {
        self.cost.load(Ordering::Relaxed)
    }

    /// No answer costs less than this.
    pub fn bound(&self) -> i64 {
        self.bound.load(Ordering::Relaxed)
    }

    /// Whether the incumbent is optimal, or there is none and can be none.
    pub fn is_proven(&self) -> bool {
        self.bound() >= self.cost()
    }

    /// Whether there is no incumbent yet. Only a search for the longest path begins without one.
    pub fn lacks_incumbent(&self) -> bool {
        self.instance.goal == Goal::Longest && self.cost() == i64::from(self.instance.count)
    }

    pub fn incumbent(&self) -> Option<Best> {
        self.lock().clone()
    }

    pub fn incumbent_path(&self) -> Option<Vec<Vertex>> {
        self.incumbent().map(|best| self.instance.vertices_of(&best.tour))
    }

    /// Makes `path` the incumbent if it is better. Returns its cost, or `None` if it breaks a rule.
    pub fn offer(&self, path: &[Vertex], engine: &'static str) -> Result<Option<i64>, SolveError> {
        let Instance { problem, goal, .. } = self.instance;
        let verify = if *goal == Goal::Longest { Tour::verify_partial } else { Tour::verify };
        let Ok(tour) = verify(problem, path.iter().map(|&vertex| self.instance.square(vertex))) else {
            return Ok(None);
        };
        let candidate = Best::unproven(tour, engine, *goal)?;
        let (cost, mut incumbent) = (self.instance.cost(path, candidate.value), self.lock());
        if cost < self.cost.fetch_min(cost, Ordering::Relaxed) {
            *incumbent = Some(candidate);
            self.publish(&mut incumbent)?;
        }
        Ok(Some(cost))
    }

    /// Notes that no answer costs less than `bound`.
    pub fn raise_bound(&self, bound: i64) -> Result<(), SolveError> {
        let (bound, mut incumbent) = (self.instance.round_up(bound), self.lock());
        if bound > self.bound.fetch_max(bound, Ordering::Relaxed) { self.publish(&mut incumbent) } else { Ok(()) }
    }

    /// Gives the incumbent the current bound, shows it to the observer, and ends the search if it is proven.
    fn publish(&self, incumbent: &mut Option<Best>) -> Result<(), SolveError> {
        if self.is_proven() {
            self.stop.raise(Stopped::Cancelled);
        }
        let Some(best) = incumbent else { return Ok(()) };
        best.is_optimal = self.bound() == self.cost();
        best.bound = if best.is_optimal { best.value } else { self.instance.value(self.bound()) };
        if self.bound() > self.cost() {
            return Err(SolveError::Internal(format!("the bound {} passed the value {}", best.bound, best.value)));
        }
        if (self.observer)(best).is_break() {
            self.stop.raise(Stopped::Cancelled);
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Option<Best>> {
        self.incumbent.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
