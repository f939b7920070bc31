//! One interface to every encoding that can be written out whole.

use ktour_cnf::{Assignment, Lit, Sink, Size};
use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Problem, Square};
use ktour_stop::{Stop, Stopped};

use crate::route::Route;
use crate::schedule::Schedule;
use crate::step::{self, Positions};
use crate::successor::{self, Successors};
use crate::{ModelOptions, Scheme, breaking, drawing};

/// The version of the layout of the shown variables. Exported formulas carry it, and decode in every later release.
pub const VERSION: u32 = 1;

/// Literals are 32-bit numbers with a sign.
const MAX_VARIABLES: u64 = i32::MAX as u64;

/// An upper bound on the size of the formula, in constant time for a board and linear time for a graph.
/// It is close on a large board with few holes.
pub fn estimate(problem: &Problem, options: &ModelOptions) -> Size {
    let tours = match options.scheme {
        Scheme::Step => step::estimate(problem, options),
        Scheme::Binary | Scheme::Lfsr | Scheme::Crt => successor::estimate(problem, options),
    };
    tours + drawing::estimate(problem) + breaking::estimate(problem, options.breaking)
}

/// What the variables of an encoded problem mean.
#[derive(Clone, Debug)]
pub struct Model {
    route: Route,
    layout: Layout,
}

#[derive(Clone, Debug)]
enum Layout {
    /// Colours or distances leave no tour, and the formula is the empty clause.
    Empty,
    Positions(Positions),
    Successors(Successors, Scheme),
}

impl Model {
    /// Writes the formula of `problem`, the same each time, in memory that is linear in the moves of the board.
    ///
    /// Callers refuse a large problem by its [`estimate`]. One whose variables cannot even be numbered stops at once,
    /// as out of memory.
    pub fn encode(
        problem: &Problem,
        options: &ModelOptions,
        sink: &mut (impl Sink + ?Sized),
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let route = route(problem, options, stop)?;
        let layout = match (schedule(&route, options, stop)?, options.scheme) {
            (None, _) => {
                sink.add(&[]);
                Layout::Empty
            }
            (Some(schedule), Scheme::Step) => Layout::Positions(step::encode(&route, schedule, options, sink, stop)?),
            (Some(schedule), scheme) => {
                Layout::Successors(successor::encode(&route, &schedule, options, sink, stop)?, scheme)
            }
        };
        Ok(Self { route, layout })
    }

    /// What [`Model::encode`] gives for a sink without variables, in time that is linear in the moves of the board.
    pub fn layout(problem: &Problem, options: &ModelOptions, stop: &Stop) -> Result<Self, Stopped> {
        let route = route(problem, options, stop)?;
        let layout = match (schedule(&route, options, stop)?, options.scheme) {
            (None, _) => Layout::Empty,
            (Some(schedule), Scheme::Step) => Layout::Positions(Positions::new(schedule, 0)),
            (Some(schedule), scheme) => Layout::Successors(Successors::new(&route, &schedule, 0), scheme),
        };
        Ok(Self { route, layout })
    }

    /// The tour that a model stands for, read from the problem's start or up to its end. An assignment that is no
    /// model may give squares that are no tour, but never more than a tour has.
    pub fn decode(&self, assignment: &Assignment) -> Vec<Square> {
        let vertices = match &self.layout {
            Layout::Empty => Vec::new(),
            Layout::Positions(positions) => positions.decode(assignment),
            Layout::Successors(successors, _) => successors.decode(assignment),
        };
        let mut tour: Vec<_> = vertices.into_iter().map(|vertex| self.route.square(vertex)).collect();
        let place = |fixed: Option<Square>| tour.iter().position(|&square| Some(square) == fixed);
        let problem = &self.route.problem;
        if problem.is_closed() {
            let by_clue = problem.clues().first().and_then(|&(step, square)| {
                let ahead = problem.square_count() - (step - 1);
                Some((place(Some(square))? + ahead as usize) % tour.len())
            });
            let first = place(problem.start()).or(place(problem.end()).map(|last| last + 1)).or(by_clue);
            tour.rotate_left(first.unwrap_or(0));
        }
        tour
    }

    /// The variables that determine the tour, ascending and without gaps. The others are auxiliary.
    pub fn shown(&self) -> impl Iterator<Item = Lit> {
        let indices = match &self.layout {
            Layout::Empty => 0..0,
            Layout::Positions(positions) => positions.shown(),
            Layout::Successors(successors, _) => successors.shown(),
        };
        indices.map(Lit::positive)
    }

    /// Short lines that say what the shown variables mean, precisely enough to decode a model by hand.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![match self.route.problem.network() {
            None => "squares are in order row by row from the top left, without the holes".into(),
            Some(_) => "squares are the vertices in the order above, from 0; a move is an edge, either way".into(),
        }];
        match &self.layout {
            Layout::Empty => return vec!["colours, distances or size leave no tour: this is the empty clause".into()],
            Layout::Positions(positions) => lines.extend(positions.describe(&self.route)),
            Layout::Successors(successors, scheme) => {
                lines.extend(successors.describe());
                lines.push(successor::describe_counters(&self.route.problem, *scheme));
            }
        }
        let root = self.route.root().map(|root| self.route.name(root));
        lines.extend(root.map(|root| format!("the closed tour is rooted: step 0 is {root}, whatever its start")));
        lines.push("all later variables are auxiliary".into());
        lines
    }

    /// Where a closed tour is rooted: at its lowest clue, or else the first of the squares with the fewest moves.
    pub fn root(&self) -> Option<Square> {
        self.route.root().map(|root| self.route.square(root))
    }

    /// For each step of a walk from step 0 (the root, if the tour is closed), the literal that says that the step is
    /// made, or `None` if the layout rules it out. Symmetry breaking may still forbid a step that has a literal.
    pub fn walk_literals(&self, walk: &[Square]) -> Vec<Option<Lit>> {
        let literal = |step: usize| {
            let here = self.route.vertex(walk[step]).filter(|_| step < self.route.graph().len())?;
            match &self.layout {
                Layout::Empty => None,
                Layout::Positions(positions) => positions.get(here, step),
                Layout::Successors(successors, _) if step == 0 => successors.arrival(None, here),
                Layout::Successors(successors, _) => successors.arrival(Some(self.route.vertex(walk[step - 1])?), here),
            }
        };
        (0..walk.len()).map(literal).collect()
    }
}

fn schedule(route: &Route, options: &ModelOptions, stop: &Stop) -> Result<Option<Schedule>, Stopped> {
    Schedule::new(route, options.breaking).map(|schedule| schedule.follow_clues(route, stop)).transpose()
}

fn route(problem: &Problem, options: &ModelOptions, stop: &Stop) -> Result<Route, Stopped> {
    if estimate(problem, options).variables >= MAX_VARIABLES.into()
        || MoveGraph::slot_bound(problem) > Graph::MAX_SLOTS.into()
    {
        return Err(Stopped::Memory((MAX_VARIABLES + 1) * size_of::<Lit>() as u64));
    }
    Route::new(problem, stop)
}
