//! One interface to every encoding that can be written out whole.

use std::sync::Arc;

use ktour_cnf::{Assignment, Lit, Sink, Size};
use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Domain, Problem, Square};
use ktour_stop::{Stop, Stopped};

use crate::encoding::{Context, Encoder, Layout};
use crate::instance::EncoderInput;
use crate::options::{ModelOptions, Scheme};
use crate::schedule::Schedule;
use crate::step::StepEncoding;
use crate::successor::SuccessorEncoding;
use crate::{breaking, rules};

/// The version of the layout of the shown variables. Exported formulas carry it, and decode in every later release.
pub const VERSION: u32 = 1;

/// Literals are 32-bit numbers with a sign.
const MAX_VARIABLES: u64 = i32::MAX as u64;

/// The one place where a scheme gets its code.
fn encoding<S: Sink + ?Sized>(scheme: Scheme) -> Box<dyn Encoder<S>> {
    match scheme {
        Scheme::Step => Box::new(StepEncoding),
        Scheme::Binary => Box::new(SuccessorEncoding::BINARY),
        Scheme::Lfsr => Box::new(SuccessorEncoding::LFSR),
        Scheme::Crt => Box::new(SuccessorEncoding::CRT),
    }
}

/// An upper bound on the size of the formula, in constant time for a board and linear time for a graph.
/// It is close on a large board with few holes.
pub fn estimate(problem: &Problem, options: &ModelOptions) -> Size {
    let encoding = encoding::<Size>(options.scheme);
    encoding.estimate(problem, options)
        + rules::estimate(problem, encoding.fixed_step_size(problem))
        + breaking::estimate(problem, options.breaking)
}

/// What the variables of an encoded problem mean.
#[derive(Clone, Debug)]
pub struct Model {
    instance: EncoderInput,
    /// This is `None` where colours or distances leave no tour, and the formula is the empty clause.
    layout: Option<Arc<dyn Layout>>,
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
        let instance = instance(problem, options, stop)?;
        let Some(schedule) = Schedule::with_clues(&instance, options.breaking, stop)?.map(Arc::new) else {
            sink.add(&[]);
            return Ok(Self { instance, layout: None });
        };
        let context = Context { instance: &instance, schedule: &schedule, options, stop };
        let variables = encoding(options.scheme).encode(context, sink)?;
        rules::encode(context, &variables.moves, sink)?;
        breaking::encode(context, &variables, sink)?;
        Ok(Self { instance, layout: Some(variables.layout) })
    }

    /// What [`Model::encode`] gives for a sink without variables, in time that is linear in the moves of the board.
    pub fn layout(problem: &Problem, options: &ModelOptions, stop: &Stop) -> Result<Self, Stopped> {
        let instance = instance(problem, options, stop)?;
        let schedule = Schedule::with_clues(&instance, options.breaking, stop)?.map(Arc::new);
        let layout = schedule.map(|schedule| encoding::<Size>(options.scheme).layout(&instance, &schedule));
        Ok(Self { instance, layout })
    }

    /// The tour that a model stands for, read from the problem's start or up to its end. An assignment that is no
    /// model may give squares that are no tour, but never more than a tour has.
    pub fn decode(&self, assignment: &Assignment) -> Vec<Square> {
        let vertices = self.layout.iter().flat_map(|layout| layout.decode(assignment));
        let mut tour: Vec<_> = vertices.map(|vertex| self.instance.square(vertex)).collect();
        let place = |fixed: Option<Square>| tour.iter().position(|&square| Some(square) == fixed);
        let problem = &self.instance.problem;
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
        self.layout.as_ref().map_or(0..0, |layout| layout.shown()).map(Lit::positive)
    }

    /// Short lines that say what the shown variables mean, precisely enough to decode a model by hand.
    pub fn describe(&self) -> Vec<String> {
        let Some(layout) = &self.layout else {
            return vec!["colours, distances or size leave no tour: this is the empty clause".into()];
        };
        let mut lines = vec![match self.instance.problem.domain() {
            Domain::Grid(_) => "squares are in order row by row from the top left, without the holes".into(),
            Domain::Graph(_) => {
                "squares are the vertices in the order above, from 0; a move is an edge, either way".into()
            }
        }];
        lines.extend(layout.describe(&self.instance));
        let root = self.instance.root().map(|root| self.instance.name(root));
        lines.extend(root.map(|root| format!("the closed tour is rooted: step 0 is {root}, whatever its start")));
        lines.push("all later variables are auxiliary".into());
        lines
    }

    /// Where a closed tour is rooted: at its lowest clue, or else the first of the squares with the fewest moves.
    pub fn root(&self) -> Option<Square> {
        self.instance.root().map(|root| self.instance.square(root))
    }

    /// For each step of a walk from step 0 (the root, if the tour is closed), the literal that says that the step is
    /// made, or `None` if the layout rules it out. Symmetry breaking may still forbid a step that has a literal.
    pub fn walk_literals(&self, walk: &[Square]) -> Vec<Option<Lit>> {
        let vertex = |step: usize| self.instance.squares().vertex(walk[step]);
        let literal = |step: usize| {
            let here = vertex(step).filter(|_| step < self.instance.graph().len())?;
            self.layout.as_ref()?.arrival(step, step.checked_sub(1).and_then(vertex), here)
        };
        (0..walk.len()).map(literal).collect()
    }
}

/// The instance of a problem that is small enough for its variables to be numbered.
fn instance(problem: &Problem, options: &ModelOptions, stop: &Stop) -> Result<EncoderInput, Stopped> {
    if estimate(problem, options).variables >= MAX_VARIABLES.into()
        || MoveGraph::slot_bound(problem) > Graph::MAX_SLOTS.into()
    {
        return Err(Stopped::Memory((MAX_VARIABLES + 1) * size_of::<Lit>() as u64));
    }
    EncoderInput::new(problem, stop)
}
