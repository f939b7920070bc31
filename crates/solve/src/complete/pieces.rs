//! The rivals that work on the whole circuit or on one part of it: clause learning, and the dynamic program.
//!
//! Where a part has no cycle, the whole has none. But proofs know nothing of parts, so if one is wanted the whole mostly
//! has to show it again. A guess that has no cycle shows nothing.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use ktour_engines::cdcl::{Cdcl, CdclResult, Configuration};
use ktour_engines::presolve::Split;
use ktour_engines::repair::Factor;
use ktour_engines::treewidth::{Decomposition, DpResult, DynamicProgram};
use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};
use ktour_verify::Proof;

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
            // Beside its parts, the whole is needed only for a proof.
            let is_spare = part.is_none() && !self.solved.is_empty();
            let (share, learners) = if is_spare { (1, piece.is_decisive().into()) } else { (8, self.learners) };
            entries.extend(
                (learners > 0).then(|| Entry::new(Narrowing { piece, run: None }, share, 20 * piece.edge_count())),
            );
            for (rank, &style) in (1..).zip(Configuration::ALL.iter().cycle().take(learners)) {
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
    /// Whether this is the case's own circuit, which proofs are about.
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

    /// An elimination order that refutes the whole, from one that refutes the piece. A part gives one if just two edges
    /// leave it, since the replay then runs out of rows before it reaches any other vertex.
    fn order_of_whole(self, order: Vec<Vertex>) -> Option<Vec<Vertex>> {
        let Some(part) = self.part else { return Some(order) };
        let (graph, loops) = (&self.field.circuit().graph, order.into_iter().map(|vertex| (vertex, vertex)));
        let mut order: Vec<_> = self.field.split.parts[part].lift(loops).map(|(vertex, _)| vertex).collect();
        let mut holds = vec![false; graph.len()];
        order.iter().for_each(|&vertex| holds[vertex as usize] = true);
        order.extend(graph.vertices().filter(|&vertex| !holds[vertex as usize]));
        (graph.edges().filter(|&(a, b)| holds[a as usize] != holds[b as usize]).count() == 2).then_some(order)
    }

    /// The none that follows where the piece has no cycle. If it is of a guess, or a proof is wanted and `prove` has
    /// none within the checker's limits, the other rivals go on.
    fn refute(self, prove: impl FnOnce(&Case) -> Option<Result<Proof, End>>) -> Result<Turn, End> {
        let Field { case, guess, options, .. } = *self.field;
        if guess.is_some() {
            return Ok(self.doom());
        }
        let proof = match options.proof.then(|| prove(case)) {
            None => None,
            Some(None | Some(Err(End::Failed(_)))) => return Ok(self.doom()),
            Some(Some(proof)) => Some(proof?),
        };
        Err(End::Refuted(explain::searched_in(case.legend.problem()).with_proof(proof)))
    }

    fn doom(self) -> Turn {
        self.field.doomed.store(true, Ordering::Relaxed);
        Turn::Retired
    }
}

/// Clause learning on a piece.
struct Learning<'a> {
    piece: Piece<'a>,
    style: Configuration,
    rng: Rng,
    learner: Option<Cdcl>,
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
        let learner = self.learner.get_or_insert_with(|| {
            let learner = Cdcl::new(piece.circuit(), hint, style, room, rng.fork());
            if options.proof && piece.is_decisive() { learner.recording(room) } else { learner }
        });
        let before = learner.work();
        match learner.run(effort.min(LONGEST_TURN), stop)? {
            CdclResult::Cycle(edges) => Ok(piece.solve(edges, Engine::Sat)),
            CdclResult::Paused => Ok(Turn::Worked(learner.work() - before)),
            CdclResult::Exhausted => piece.refute(|case| prove::learning(case, self.learner.take()?, stop)),
        }
    }
}

/// The dynamic program on a piece.
struct Narrowing<'a> {
    piece: Piece<'a>,
    /// With what four units of its work count for, which is less the likelier it is to end.
    run: Option<(DynamicProgram, u64)>,
}

impl Rival for Narrowing<'_> {
    fn turn(&mut self, effort: u64, stop: &Stop) -> Result<Turn, End> {
        let (piece, effort) = (self.piece, effort.min(LONGEST_TURN));
        if piece.is_settled() {
            return Ok(Turn::Retired);
        }
        let Some((run, price)) = &mut self.run else {
            let plan = Decomposition::find(piece.circuit(), ORDERS, stop);
            stop.check()?;
            self.run = plan.map(|plan| {
                let price = [1, 4, 16][WIDTHS.partition_point(|&width| width < plan.width())];
                (DynamicProgram::new(plan, piece.room(piece.field.options.memory / 6)), price)
            });
            return Ok(if self.run.is_some() { Turn::Worked(100 * piece.edge_count()) } else { Turn::Retired });
        };
        match run.advance(effort, stop)? {
            DpResult::Cycle(cycle) => {
                let edges = cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1));
                Ok(piece.solve(edges.collect(), Engine::Cp))
            }
            DpResult::Refuted(order) => {
                piece.refute(|case| Some(prove::elimination(case, piece.order_of_whole(order)?, stop)))
            }
            DpResult::Paused => Ok(Turn::Worked(effort * *price / 4)),
            DpResult::TooLarge => Ok(Turn::Retired),
        }
    }
}
