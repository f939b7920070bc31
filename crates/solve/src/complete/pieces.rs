//! The rivals that work on the whole circuit or on one part of it: clause learning, and the dynamic program.
//!
//! Proofs know nothing of parts. So when a part has no cycle, work on the parts ends and the whole has to show it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use ktour_board::Vertex;
use ktour_narrow::{Outcome, Plan, Run};
use ktour_search::learn::{Learner, Search, Style};
use ktour_search::{Factor, Split};
use ktour_stop::Stop;
use ktour_verify::Circuit;

use super::race::{Rival, Turn};
use crate::case::{Case, End};
use crate::{Engine, Options, explain, prove};

/// A turn is no longer than this, since another thread may solve the part meanwhile.
const LONGEST_TURN: u64 = 1_000_000;

/// How many elimination orders are tried at most.
const ORDERS: u32 = 16;

/// What the rivals on the pieces share.
pub(super) struct Field<'a> {
    case: &'a Case,
    split: &'a Split,
    hint: Option<&'a Factor>,
    options: &'a Options,
    /// The edges that each part gives to the cycle of the whole.
    solved: Vec<OnceLock<Vec<(Vertex, Vertex)>>>,
    /// Whether a part has no cycle.
    doomed: AtomicBool,
}

impl<'a> Field<'a> {
    pub fn new(case: &'a Case, split: &'a Split, hint: Option<&'a Factor>, options: &'a Options) -> Self {
        Self { case, split, hint, options, solved: vec![OnceLock::new(); split.parts.len()], doomed: false.into() }
    }

    /// The parts, and then the whole.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        (0..self.solved.len()).map(Some).chain([None]).map(|part| Piece { field: self, part })
    }
}

/// The whole circuit, or one of its parts.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    field: &'a Field<'a>,
    part: Option<usize>,
}

impl<'a> Piece<'a> {
    pub fn is_whole(self) -> bool {
        self.part.is_none()
    }

    pub fn edge_count(self) -> u64 {
        self.circuit().graph.slot_count() as u64 / 2
    }

    fn circuit(self) -> &'a Circuit {
        self.part.map_or(&self.field.case.circuit, |part| &self.field.split.parts[part].circuit)
    }

    /// This piece's fraction of so many bytes.
    fn room(self, bytes: u64) -> u64 {
        let whole = Self { part: None, ..self };
        (u128::from(bytes) * u128::from(self.edge_count()) / u128::from(whole.edge_count().max(1))) as u64
    }

    fn is_settled(self) -> bool {
        let Field { solved, doomed, .. } = self.field;
        self.part.is_some_and(|part| solved[part].get().is_some() || doomed.load(Ordering::Relaxed))
    }

    /// Takes the edges of a cycle of the piece. The forced ones may be left out.
    fn solve(self, edges: Vec<(Vertex, Vertex)>, engine: Engine) -> Turn {
        let Field { case, split, solved, .. } = self.field;
        let found = |edges: Vec<_>| Turn::Found((Factor::from_edges(&case.circuit, edges), engine));
        let Some(part) = self.part else { return found(edges) };
        let edges = edges.into_iter().chain(self.circuit().forced.iter().copied());
        solved[part].get_or_init(|| split.parts[part].lift(edges).collect());
        // Two threads that finish at once must not each miss the other's part.
        std::sync::atomic::fence(Ordering::SeqCst);
        let all: Option<Vec<_>> = solved.iter().map(OnceLock::get).chain([Some(&split.seams)]).collect();
        all.map_or(Turn::Retired, |all| found(all.into_iter().flatten().copied().collect()))
    }

    fn doom(self) -> Turn {
        self.field.doomed.store(true, Ordering::Relaxed);
        Turn::Retired
    }
}

/// Clause learning on a piece.
pub(super) struct Learning<'a> {
    piece: Piece<'a>,
    style: Style,
    rng: Rng,
    learner: Option<Learner>,
}

impl<'a> Learning<'a> {
    pub fn new(piece: Piece<'a>, style: Style, rng: Rng) -> Self {
        Self { piece, style, rng, learner: None }
    }
}

impl Rival for Learning<'_> {
    fn turn(&mut self, effort: u64, stop: &Stop) -> Result<Turn, End> {
        let Self { piece, style, ref mut rng, .. } = *self;
        let Field { hint, options, .. } = piece.field;
        if piece.is_settled() {
            return Ok(Turn::Retired);
        }
        let (hint, room) =
            (hint.filter(|_| piece.is_whole()), piece.room(options.memory / 16 / options.threads.get() as u64));
        let learner = self.learner.get_or_insert_with(|| Learner::new(piece.circuit(), hint, style, room, rng.fork()));
        let before = learner.work();
        match learner.run(effort.min(LONGEST_TURN), stop)? {
            Search::Cycle(edges) => Ok(piece.solve(edges, Engine::Sat)),
            Search::Paused => Ok(Turn::Worked(learner.work() - before)),
            Search::Exhausted if piece.is_whole() && !options.proof => {
                Err(End::Refuted(explain::searched_in(piece.field.case.legend.problem())))
            }
            Search::Exhausted => Ok(piece.doom()),
        }
    }
}

/// The dynamic program on a piece.
pub(super) struct Narrowing<'a> {
    piece: Piece<'a>,
    run: Option<Run>,
}

impl<'a> Narrowing<'a> {
    pub fn new(piece: Piece<'a>) -> Self {
        Self { piece, run: None }
    }

    /// The none of the whole circuit, unless a proof is wanted and this one is too wide for the checker.
    fn refute(&self, order: Vec<Vertex>, stop: &Stop) -> Result<Turn, End> {
        let Field { case, options, .. } = self.piece.field;
        match options.proof.then(|| prove::elimination(case, order, stop)).transpose() {
            Ok(proof) => Err(End::Refuted(explain::searched_in(case.legend.problem()).with_proof(proof))),
            Err(End::Failed(_)) => Ok(self.piece.doom()),
            Err(end) => Err(end),
        }
    }
}

impl Rival for Narrowing<'_> {
    fn turn(&mut self, effort: u64, stop: &Stop) -> Result<Turn, End> {
        let (piece, effort) = (self.piece, effort.min(LONGEST_TURN));
        if piece.is_settled() {
            return Ok(Turn::Retired);
        }
        let Some(run) = &mut self.run else {
            let plan = Plan::find(piece.circuit(), ORDERS, stop);
            stop.check()?;
            self.run = plan.map(|plan| Run::new(plan, piece.room(piece.field.options.memory / 4)));
            return Ok(if self.run.is_some() { Turn::Worked(100 * piece.edge_count()) } else { Turn::Retired });
        };
        match run.advance(effort, stop)? {
            Outcome::Cycle(cycle) => {
                let edges = cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1));
                Ok(piece.solve(edges.collect(), Engine::Cp))
            }
            Outcome::Refuted(order) if piece.is_whole() => self.refute(order, stop),
            Outcome::Refuted(_) => Ok(piece.doom()),
            Outcome::Paused => Ok(Turn::Worked(effort)),
            Outcome::TooLarge => Ok(Turn::Retired),
        }
    }
}
