//! The best answer so far, where it outlives a search that is abandoned at a limit.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ktour_problem::Vertex;
use ktour_solve::{Solution, SolveError};
use ktour_stop::{Stop, Stopped};
use ktour_verify::{Objective, Tour};

use crate::Goal;
use crate::space::Space;

/// A verified tour or path, and what is known of how good it is.
#[derive(Clone, Debug)]
pub struct Best {
    /// The tour or the path.
    pub tour: Arc<Tour>,
    /// What found it: an engine of the planner, `anneal` or `exact`.
    pub engine: &'static str,
    /// Its value by the verifier's measures, or for [`Goal::Longest`] its number of squares.
    pub value: f64,
    /// No answer is better than this.
    pub bound: f64,
    /// Whether the value is proven to be the best. The bound then equals it.
    pub optimal: bool,
}

/// Where one search keeps its [`Best`]. Other threads may read it at any time.
#[derive(Debug, Default)]
pub struct Record(Mutex<Option<Best>>);

impl Record {
    /// The best answer so far.
    pub fn best(&self) -> Option<Best> {
        self.lock().clone()
    }

    /// Keeps the planner's tour. That takes no graph, so a limit that comes while one is built finds an answer here.
    pub(crate) fn begin(&self, found: Solution, goal: Goal) -> Result<Best, SolveError> {
        let (engine, tour) = (found.engine().name(), found.into_tour());
        let value = measure(&tour, goal)?;
        let optimal = match goal {
            Goal::Longest => true,
            Goal::Least(objective) => {
                value == 0.0 || objective == Objective::Distance && tour.problem().piece().leaps().len() == 1
            }
        };
        let best = Best { tour: Arc::new(tour), engine, value, bound: if optimal { value } else { 0.0 }, optimal };
        Ok(self.lock().insert(best).clone())
    }

    fn lock(&self) -> MutexGuard<'_, Option<Best>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn measure(tour: &Tour, goal: Goal) -> Result<f64, SolveError> {
    let Goal::Least(objective) = goal else { return Ok(tour.len() as f64) };
    objective.value(tour.problem(), &Vec::from_iter(tour.squares())).ok_or_else(|| {
        SolveError::TooLarge(format!("the leaps are too long to count {objective} on a board of this size"))
    })
}

/// Why a part of the search broke off.
pub(crate) enum Break {
    Stopped(Stopped),
    Failed(SolveError),
}

impl From<Stopped> for Break {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl From<SolveError> for Break {
    fn from(error: SolveError) -> Self {
        Self::Failed(error)
    }
}

/// The way into a [`Record`] once a search has begun. It takes nothing on trust, and raises its stop once value and bound meet.
pub(crate) struct Referee<'a> {
    pub space: &'a Space,
    pub stop: Stop,
    record: &'a Record,
    /// These two change only while the record is locked.
    cost: AtomicI64,
    bound: AtomicI64,
}

impl<'a> Referee<'a> {
    /// Goes on from the answer in `record`, if there is one.
    pub fn new(space: &'a Space, record: &'a Record, stop: &Stop) -> Self {
        // No path leaves out all the squares.
        let cost = if space.goal == Goal::Longest { space.count.into() } else { i64::MAX };
        let referee = Self { space, record, stop: stop.child(), cost: cost.into(), bound: space.round_up(0).into() };
        if let Some((path, best)) = referee.path().zip(record.best()) {
            referee.cost.store(space.cost(&path, best.value), Ordering::Relaxed);
        }
        referee
    }

    /// The cost to beat.
    pub fn cost(&self) -> i64 {
        self.cost.load(Ordering::Relaxed)
    }

    pub fn bound(&self) -> i64 {
        self.bound.load(Ordering::Relaxed)
    }

    pub fn is_settled(&self) -> bool {
        self.bound() >= self.cost()
    }

    /// The best path so far.
    pub fn path(&self) -> Option<Vec<Vertex>> {
        self.record.best()?.tour.squares().map(|square| self.space.vertex(square)).collect()
    }

    /// Keeps `path` if it obeys every rule and beats the best so far. One that obeys them has a cost.
    pub fn offer(&self, path: &[Vertex], engine: &'static str) -> Result<Option<i64>, SolveError> {
        let Space { problem, goal, .. } = self.space;
        let verify = if *goal == Goal::Longest { Tour::verify_partial } else { Tour::verify };
        let Ok(tour) = verify(problem, path.iter().map(|&vertex| self.space.square(vertex))) else { return Ok(None) };
        let value = measure(&tour, *goal)?;
        let cost = self.space.cost(path, value);
        let mut best = self.record.lock();
        if cost < self.cost() {
            self.cost.store(cost, Ordering::Relaxed);
            *best = Some(Best { tour: Arc::new(tour), engine, value, bound: 0.0, optimal: false });
        }
        self.review(&mut best).map(|()| Some(cost))
    }

    /// [`Referee::offer`] for a tour that the planner found.
    pub fn offer_found(&self, found: &Solution) -> Result<(), SolveError> {
        let path: Vec<_> = found.tour().squares().filter_map(|square| self.space.vertex(square)).collect();
        self.offer(&path, found.engine().name()).map(drop)
    }

    /// Notes that no answer costs less than `bound`.
    pub fn raise(&self, bound: i64) -> Result<(), SolveError> {
        let mut best = self.record.lock();
        self.bound.fetch_max(self.space.round_up(bound), Ordering::Relaxed);
        self.review(&mut best)
    }

    fn review(&self, best: &mut Option<Best>) -> Result<(), SolveError> {
        if self.is_settled() {
            self.stop.raise(Stopped::Cancelled);
        }
        let Some(best) = best else { return Ok(()) };
        best.optimal = self.bound() == self.cost();
        best.bound = if best.optimal { best.value } else { self.space.value(self.bound()) };
        if self.bound() > self.cost() {
            return Err(SolveError::Internal(format!("the bound {} passed the value {}", best.bound, best.value)));
        }
        Ok(())
    }
}
