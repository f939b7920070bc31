//! The position-at-step encoding: a variable for "the tour is on this square at this step".
//!
//! Each step has exactly one square, each square exactly one step, and consecutive squares are one move apart.
//! Positions of the wrong colour have no variable, and those too far from a fixed square are false.
//!
//! A closed tour is rooted: step 0 is a square with the fewest moves, whatever the start. Without symmetry breaking,
//! the models over the position variables are therefore the directed paths or the directed cycles, once each.

mod breaking;
mod estimate;
mod positions;
mod route;
mod transitions;

use ktour_board::{Graph, MoveGraph, Problem, Square, Vertex};
use ktour_cnf::{Amo, Assignment, Lit, Sink, exactly_one};
use ktour_stop::{Stop, Stopped};

use crate::{Breaking, StepOptions};
pub use estimate::estimate;
use positions::Positions;
use route::Route;

/// Literals are 32-bit numbers with a sign.
const MAX_VARIABLES: u64 = i32::MAX as u64;

/// What the variables of an encoded problem mean.
#[derive(Clone, Debug)]
pub struct Step {
    route: Route,
    /// `None` where the formula is just the empty clause.
    positions: Option<Positions>,
}

impl Step {
    /// Writes the formula of `problem`, in memory that is linear in the squares.
    ///
    /// Callers refuse a large problem by its [`estimate`]. One whose variables cannot even be numbered stops at once,
    /// as out of memory.
    pub fn encode(
        problem: &Problem,
        options: &StepOptions,
        sink: &mut (impl Sink + ?Sized),
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        if estimate(problem, options).variables >= MAX_VARIABLES.into()
            || MoveGraph::slot_bound(problem) > Graph::MAX_SLOTS.into()
        {
            return Err(Stopped::Memory((MAX_VARIABLES + 1) * size_of::<Lit>() as u64));
        }
        let route = Route::new(problem, stop)?;
        let positions = Positions::allocate(&route, options.breaking, sink, stop)?;
        match &positions {
            None => sink.add(&[]),
            Some(positions) => {
                permutation(positions, options.amo, sink, stop)?;
                transitions::encode(&route, positions, sink, stop)?;
                if options.breaking == Breaking::Fast {
                    breaking::fast(&route, positions, sink);
                }
            }
        }
        Ok(Self { route, positions })
    }

    /// The variables that determine the tour, ascending. The others are auxiliary.
    pub fn position_variables(&self) -> impl Iterator<Item = Lit> + '_ {
        self.positions.iter().flat_map(Positions::variables)
    }

    pub(crate) fn root(&self) -> Option<Square> {
        self.route.first.filter(|_| self.route.problem.is_closed()).map(|root| self.route.square(root))
    }

    pub(crate) fn literal(&self, square: Square, step: usize) -> Option<Lit> {
        self.positions.as_ref()?.get(self.route.vertex(square)?, step)
    }

    /// The tour that a model stands for, read from the problem's start or up to its end. An assignment that is no
    /// model may give squares that are no tour.
    pub fn decode(&self, assignment: &Assignment) -> Vec<Square> {
        let Some(positions) = &self.positions else { return Vec::new() };
        let vertex_at = |step| positions.at_step(step).find(|&(_, lit)| assignment.holds(lit));
        let mut tour: Vec<_> =
            (0..positions.steps()).filter_map(vertex_at).map(|(v, _)| self.route.square(v)).collect();
        let place = |fixed: Option<Square>| tour.iter().position(|&square| Some(square) == fixed);
        let problem = &self.route.problem;
        if problem.is_closed() {
            let first = place(problem.start()).or(place(problem.end()).map(|last| last + 1));
            tour.rotate_left(first.unwrap_or(0));
        }
        tour
    }
}

/// Exactly one square a step, and exactly one step a square.
fn permutation(positions: &Positions, amo: Amo, sink: &mut (impl Sink + ?Sized), stop: &Stop) -> Result<(), Stopped> {
    let steps = positions.steps();
    for step in 0..steps {
        stop.check()?;
        stop.report("encoding steps", step as u64, Some(steps as u64));
        exactly_one(sink, &positions.at_step(step).map(|(_, lit)| lit).collect::<Vec<_>>(), amo);
        stop.check()?;
        exactly_one(sink, &positions.of_vertex(step as Vertex).collect::<Vec<_>>(), amo);
    }
    Ok(())
}
