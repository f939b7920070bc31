//! One interface to every encoding that can be written out whole.

use std::sync::Arc;

use ktour_cnf::{Assignment, Lit, Sink, Size};
use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Domain, Problem, Square};
use ktour_stop::{Stop, Stopped};

use crate::arcs::Arcs;
use crate::encoding::{Context, Encoder, Layout};
use crate::instance::EncoderInput;
use crate::options::{ModelOptions, Scheme};
use crate::schedule::Schedule;
use crate::step::{StepEncoding, TextbookEncoding};
use crate::successor::SuccessorEncoding;
use crate::{breaking, rules};

/// The latest version of the layout of the shown variables. Exported formulas carry theirs, and decode in every later
/// release. In version 1, `step` rooted a closed tour without clues at a square with the fewest moves, even if an end
/// was given. Nothing else differs.
pub const VERSION: u32 = 2;

/// Literals are 32-bit numbers with a sign.
const MAX_VARIABLES: u64 = i32::MAX as u64;

/// The one place where a scheme gets its code.
fn encoding<S: Sink + ?Sized>(scheme: Scheme) -> Box<dyn Encoder<S>> {
    match scheme {
        Scheme::Step => Box::new(StepEncoding),
        Scheme::Binary => Box::new(SuccessorEncoding::BINARY),
        Scheme::Lfsr => Box::new(SuccessorEncoding::LFSR),
        Scheme::Crt => Box::new(SuccessorEncoding::CRT),
        Scheme::Textbook => Box::new(TextbookEncoding),
        Scheme::Elimination => Box::new(SuccessorEncoding::Elimination),
    }
}

/// An upper bound on the size of the formula, in constant time for a board and linear time for a graph.
/// It is close on a large board with few holes. [`Scheme::Elimination`] has to find its elimination order first.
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
    layout: Arc<dyn Layout>,
    /// The move variables, which only [`Model::encode`] knows.
    moves: Option<Arc<Arcs>>,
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
        Self::encode_with_steps(problem, &known_steps(problem, options.scheme, VERSION), options, sink, stop)
    }

    /// [`Model::encode`] for the tours that keep to `steps`, which count from 1 and ascend. A solver has far less to
    /// load, since the formula leaves out what those steps rule out.
    ///
    /// The steps must include all that the problem fixes. For a closed tour without clues they may instead count from
    /// any square, whatever its ends.
    pub fn encode_with_steps(
        problem: &Problem,
        steps: &[(u64, Square)],
        options: &ModelOptions,
        sink: &mut (impl Sink + ?Sized),
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let (instance, schedule) = prepare(problem, steps, options, stop)?;
        let context = Context { instance: &instance, schedule: &schedule, options, stop };
        let variables = encoding(options.scheme).encode(context, sink)?;
        rules::encode(context, &variables.moves, sink)?;
        breaking::encode(context, &variables, sink)?;
        Ok(Self { instance, layout: variables.layout, moves: Some(variables.moves) })
    }

    /// The shown variables of a formula that was written in this `version`, in time that is linear in the moves of the
    /// board.
    pub fn layout(problem: &Problem, options: &ModelOptions, version: u32, stop: &Stop) -> Result<Self, Stopped> {
        let (instance, schedule) = prepare(problem, &known_steps(problem, options.scheme, version), options, stop)?;
        Ok(Self { layout: encoding::<Size>(options.scheme).layout(&instance, &schedule), instance, moves: None })
    }

    /// The tour that a model stands for, read from the problem's start or up to its end. An assignment that is no
    /// model may give squares that are no tour, but never more than a tour has.
    pub fn decode(&self, assignment: &Assignment) -> Vec<Square> {
        let mut tour: Vec<_> = self.layout.decode(assignment).into_iter().map(|at| self.instance.square(at)).collect();
        let place = |fixed: Option<Square>| tour.iter().position(|&square| Some(square) == fixed);
        let problem = &self.instance.problem;
        if problem.is_closed() {
            let by_clue = problem.clues().first().and_then(|&(step, square)| {
                let ahead = problem.square_count() - (step - 1);
                Some((place(Some(square))? + ahead as usize) % tour.len())
            });
            let first = place(problem.start()).or(place(problem.end()).map(|last| last + 1)).or(by_clue);
            let first =
                first.or_else(|| first_magic_rotation(problem, &tour)).or(place(problem.order().first().copied()));
            tour.rotate_left(first.unwrap_or(0));
        }
        tour
    }

    /// The variables that determine the tour, ascending and without gaps. The others are auxiliary.
    pub fn shown(&self) -> impl Iterator<Item = Lit> {
        self.layout.shown().map(Lit::positive)
    }

    /// Short lines that say what the shown variables mean, precisely enough to decode a model by hand.
    pub fn describe(&self) -> Vec<String> {
        let mut lines = vec![match self.instance.problem.domain() {
            Domain::Grid(_) => "squares are in order row by row from the top left, without the holes".into(),
            Domain::Cuboid(_) => "squares are in order layer by layer and row by row, without the holes".into(),
            Domain::Graph(_) => {
                "squares are the vertices in the order above, from 0; a move is an edge, either way".into()
            }
        }];
        lines.extend(self.layout.describe(&self.instance));
        lines.push("all later variables are auxiliary".into());
        lines
    }

    /// Each variable that says that the tour is on a square at a step, ascending. The step counts from 1 in the tour
    /// that [`Model::decode`] gives. A closed magic tour has none unless a step is known, as it may begin anywhere.
    pub fn positions(&self) -> Box<dyn Iterator<Item = (Lit, Square, u64)> + '_> {
        let problem = &self.instance.problem;
        let is_unrooted = problem.is_closed() && problem.is_magic() && problem.known_steps().is_empty();
        let positions = self.layout.positions(&self.instance).take_while(move |_| !is_unrooted);
        Box::new(positions.map(|(lit, vertex, step)| (lit, self.instance.square(vertex), step as u64 + 1)))
    }

    /// Each variable that says that the tour goes from one square straight to another, ascending.
    pub fn moves(&self) -> Box<dyn Iterator<Item = (Lit, Square, Square)> + '_> {
        let (graph, square) = (self.instance.graph(), |vertex| self.instance.square(vertex));
        Box::new(self.moves.iter().flat_map(move |moves| {
            graph.vertices().flat_map(move |from| {
                let leaving = moves.leaving_to_squares(from, graph.len()).iter();
                leaving.map(move |&(to, made)| (made, square(from), square(to)))
            })
        }))
    }
}

/// Where a cycle must begin for its numbering to keep the rules, if it is to be magic.
fn first_magic_rotation(problem: &Problem, cycle: &[Square]) -> Option<usize> {
    let (rows, cols) = (problem.board().rows() as usize, problem.board().cols() as usize);
    (0..cycle.len()).filter(|_| problem.is_magic()).find(|&first| {
        let (rotated, mut sums) = (cycle[first..].iter().chain(&cycle[..first]), [vec![0; rows], vec![0; cols]]);
        for (step, square) in rotated.clone().enumerate() {
            sums[0][square.row() as usize] += step;
            sums[1][square.col() as usize] += step;
        }
        sums.iter().all(|lines| lines.iter().all(|&sum| sum == lines[0]))
            && rotated.filter(|square| problem.order().contains(square)).eq(problem.order())
    })
}

/// The earliest version in which this formula has its present layout. A file carries that one, so that as many
/// releases as possible can decode it.
pub fn earliest_version(problem: &Problem, options: &ModelOptions) -> u32 {
    let steps = |version| known_steps(problem, options.scheme, version).len();
    if steps(1) == steps(VERSION) { 1 } else { VERSION }
}

/// The steps that the formula fixes, other than the ends of an open tour without clues.
///
/// Where the variables speak of steps, a given end is the root of a closed tour. Their steps would otherwise not be
/// those of the decoded tour.
fn known_steps(problem: &Problem, scheme: Scheme, version: u32) -> Vec<(u64, Square)> {
    let is_rooted_at_an_end = match scheme {
        Scheme::Step => version >= 2,
        Scheme::Textbook => true,
        Scheme::Binary | Scheme::Lfsr | Scheme::Crt | Scheme::Elimination => false,
    };
    let fixes = !problem.clues().is_empty() || problem.is_closed() && is_rooted_at_an_end;
    if fixes { problem.known_steps() } else { Vec::new() }
}

/// What the encoders read, for a problem that is small enough for its variables to be numbered.
fn prepare(
    problem: &Problem,
    steps: &[(u64, Square)],
    options: &ModelOptions,
    stop: &Stop,
) -> Result<(EncoderInput, Arc<Schedule>), Stopped> {
    if estimate(problem, options).variables >= MAX_VARIABLES.into()
        || MoveGraph::slot_bound(problem) > Graph::MAX_SLOTS.into()
    {
        return Err(Stopped::Memory((MAX_VARIABLES + 1) * size_of::<Lit>() as u64));
    }
    let instance = EncoderInput::new(problem, steps, stop)?;
    let prunes = encoding::<Size>(options.scheme).prunes();
    let schedule =
        if prunes { Schedule::pruned(&instance, options.breaking, stop)? } else { Schedule::unpruned(&instance) };
    Ok((instance, Arc::new(schedule)))
}
