//! The rivals that work on the whole circuit or on one part of it: clause learning, and the dynamic program.
//!
//! Proofs know nothing of parts or guesses. So when one has no cycle, work on it ends and the whole has to show it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use ktour_board::Vertex;
use ktour_narrow::{Outcome, Plan, Run};
use ktour_search::learn::{Learner, Search, Style};
use ktour_search::{Factor, Split};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Circuit;

use super::race::{Entry, Rival, Turn};
use crate::case::{Case, End};
use crate::{Engine, Options, explain, prove};

/// A turn is no longer than this, since another thread may solve the part meanwhile.
const LONGEST_TURN: u64 = 1_000_000;

/// How many elimination orders are tried at most.
const ORDERS: u32 = 16;

/// Up to this width the dynamic program is all but sure to end, and past the second all but sure not to.
const WIDTHS: [usize; 2] = [12, 31];

/// A circuit in parts, and what the rivals on them share.
pub(super) struct Field<'a> {
    case: &'a Case,
    /// The case's circuit with some edges ruled out on a guess, if that is what is searched.
    guess: Option<&'a Circuit>,
    split: Split,
    hint: Option<&'a Factor>,
    options: &'a Options,
    /// How many learners each piece gets.
    learners: usize,
    /// The edges that each part gives to the cycle of the whole.
    solved: Vec<OnceLock<Vec<(Vertex, Vertex)>>>,
    /// Whether a piece has no cycle.
    doomed: AtomicBool,
}

impl<'a> Field<'a> {
    /// A field that takes no more memory than `room` learners of the whole.
    pub fn new(
        case: &'a Case,
        guess: Option<&'a Circuit>,
        hint: Option<&'a Factor>,
        room: usize,
        options: &'a Options,
        (rng, stop): (&mut Rng, &Stop),
    ) -> Result<Self, Stopped> {
        let split = if room > 2 { Split::new(guess.unwrap_or(&case.circuit), rng, stop)? } else { Split::default() };
        let learners = options.threads.get().min(if split.parts.is_empty() { room } else { room - 2 });
        let solved = vec![OnceLock::new(); split.parts.len()];
        Ok(Self { case, guess, split, hint, options, learners, solved, doomed: false.into() })
    }

    fn circuit(&self) -> &Circuit {
        self.guess.unwrap_or(&self.case.circuit)
    }

    /// Enters the rivals for each piece.
    pub fn enter(&'a self, entries: &mut Vec<Entry<'a>>, rng: &mut Rng) {
        for part in (0..self.solved.len()).map(Some).chain([None]) {
            let piece = Piece { field: self, part };
            // Beside its parts, the whole is needed only for a none.
            let is_spare = part.is_none() && !self.solved.is_empty();
            let (share, learners) = if is_spare { (1, piece.is_decisive().into()) } else { (8, self.learners) };
            entries.extend(
                (learners > 0).then(|| Entry::new(Narrowing { piece, run: None }, share, 20 * piece.edge_count())),
            );
            for (rank, &style) in (1..).zip(Style::ALL.iter().cycle().take(learners)) {
                let learning = Learning { piece, style, rng: rng.fork(), learner: None };
                entries.push(Entry::new(learning, share, rank * 10 * piece.edge_count()));
            }
        }
    }
}

/// The whole circuit, or one of its parts.
#[derive(Clone, Copy)]
struct Piece<'a> {
    field: &'a Field<'a>,
    part: Option<usize>,
}

impl<'a> Piece<'a> {
    /// Whether this is the case's own circuit, whose none is the answer.
    fn is_decisive(self) -> bool {
        self.part.is_none() && self.field.guess.is_none()
    }

    fn edge_count(self) -> u64 {
        self.circuit().graph.slot_count() as u64 / 2
    }

    fn circuit(self) -> &'a Circuit {
        self.part.map_or(self.field.circuit(), |part| &self.field.split.parts[part].circuit)
    }

    /// This piece's fraction of so many bytes.
    fn room(self, bytes: u64) -> u64 {
        let whole = Self { part: None, ..self };
        (u128::from(bytes) * u128::from(self.edge_count()) / u128::from(whole.edge_count().max(1))) as u64
    }

    fn is_settled(self) -> bool {
        let Field { solved, doomed, .. } = self.field;
        self.part.is_some_and(|part| solved[part].get().is_some())
            || !self.is_decisive() && doomed.load(Ordering::Relaxed)
    }

    /// Takes the edges of a cycle of the piece. The forced ones may be left out.
    fn solve(self, edges: Vec<(Vertex, Vertex)>, engine: Engine) -> Turn {
        let Field { case, split, solved, .. } = self.field;
        let found = |edges: Vec<_>| Turn::Found((Factor::from_edges(&case.circuit, edges), engine));
        let edges = edges.into_iter().chain(self.circuit().forced.iter().copied());
        let Some(part) = self.part else { return found(edges.collect()) };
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
struct Learning<'a> {
    piece: Piece<'a>,
    style: Style,
    rng: Rng,
    learner: Option<Learner>,
}

impl Rival for Learning<'_> {
    fn turn(&mut self, effort: u64, stop: &Stop) -> Result<Turn, End> {
        let Self { piece, style, ref mut rng, .. } = *self;
        let Field { hint, options, .. } = piece.field;
        if piece.is_settled() {
            return Ok(Turn::Retired);
        }
        let (hint, room) =
            (hint.filter(|_| piece.is_decisive()), piece.room(options.memory / 16 / options.threads.get() as u64));
        let learner = self.learner.get_or_insert_with(|| Learner::new(piece.circuit(), hint, style, room, rng.fork()));
        let before = learner.work();
        match learner.run(effort.min(LONGEST_TURN), stop)? {
            Search::Cycle(edges) => Ok(piece.solve(edges, Engine::Sat)),
            Search::Paused => Ok(Turn::Worked(learner.work() - before)),
            Search::Exhausted if piece.is_decisive() && !options.proof => {
                Err(End::Refuted(explain::searched_in(piece.field.case.legend.problem())))
            }
            Search::Exhausted => Ok(piece.doom()),
        }
    }
}

/// The dynamic program on a piece.
struct Narrowing<'a> {
    piece: Piece<'a>,
    /// With what four units of its work count for, which is less the likelier it is to end.
    run: Option<(Run, u64)>,
}

impl Narrowing<'_> {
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
        let Some((run, price)) = &mut self.run else {
            let plan = Plan::find(piece.circuit(), ORDERS, stop);
            stop.check()?;
            self.run = plan.map(|plan| {
                let price = [1, 4, 16][WIDTHS.partition_point(|&width| width < plan.width())];
                (Run::new(plan, piece.room(piece.field.options.memory / 6)), price)
            });
            return Ok(if self.run.is_some() { Turn::Worked(100 * piece.edge_count()) } else { Turn::Retired });
        };
        match run.advance(effort, stop)? {
            Outcome::Cycle(cycle) => {
                let edges = cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1));
                Ok(piece.solve(edges.collect(), Engine::Cp))
            }
            Outcome::Refuted(order) if piece.is_decisive() => self.refute(order, stop),
            Outcome::Refuted(_) => Ok(piece.doom()),
            Outcome::Paused => Ok(Turn::Worked(effort * *price / 4)),
            Outcome::TooLarge => Ok(Turn::Retired),
        }
    }
}
