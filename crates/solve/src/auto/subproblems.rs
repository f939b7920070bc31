//! The complete searches of a portfolio (CDCL, treewidth and look-ahead), on a circuit that may split into subproblems.
//!
//! Where two edges alone join two sides of a circuit, each side is a subproblem. The whole has a Hamiltonian cycle just
//! if every subproblem has one. Proofs know nothing of subproblems, so if one is wanted, the unsplit circuit must
//! usually be refuted again.
//!
//! The circuit may also be a *guess*: the instance with some edges removed on a hunch. A cycle of a guess is a cycle of
//! the instance, but a guess without one shows nothing.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fastrand::Rng;
use ktour_engines::cdcl::engine::CdclEngine;
use ktour_engines::cdcl::{Configuration, Mailbox};
use ktour_engines::gadgets::GadgetSearch;
use ktour_engines::presolve::Split;
use ktour_engines::repair::Factor;
use ktour_engines::treewidth::engine::TreewidthEngine;
use ktour_engines::{Answer, Candidate, Engine, EngineKind, Instance, Options, Refutation, SearchResult};
use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped, Verbosity};

use super::{Ending, as_turn, take_turn, unless_too_large};
use crate::portfolio::{Portfolio, Turn};
use crate::prove::{ProveError, Prover};

/// No turn is longer than this, since another thread may solve the subproblem meanwhile.
const LONGEST_TURN: u64 = 1_000_000;

/// Looking for gadgets costs about this much work, and this much more for each edge.
const CONTRACTION_WORK: u64 = 500_000;
const CONTRACTION_WORK_PER_EDGE: u64 = 200;

/// While it is promising, look-ahead gets this many times the work of CDCL.
const LOOKAHEAD_MULTIPLE: u64 = 16;

/// A circuit with its subproblems, and what the engines on them have found so far.
pub(super) struct Subproblems<'a> {
    instance: &'a Instance,
    guess: Option<&'a Circuit>,
    /// It has no subproblems if the circuit does not split.
    split: Split,
    hint: Option<&'a Factor>,
    options: &'a Options,
    /// The number of CDCL searches on each subproblem.
    cdcl_count: usize,
    /// The edges that each solved subproblem gives to the cycle of the whole.
    solved: Vec<OnceLock<Vec<(Vertex, Vertex)>>>,
    /// The look-ahead search of each subproblem and then of the whole, once a member has looked for its gadgets.
    lookaheads: Vec<OnceLock<Option<GadgetSearch>>>,
    /// Whether the circuit is known to have no cycle. Only engines that could prove that of the instance then go on.
    is_refuted: AtomicBool,
}

impl<'a> Subproblems<'a> {
    /// Splits `guess`, or else the instance. The engines will take no more memory than `room` CDCL searches of the
    /// whole: one for the whole, one for the copies that the subproblems are, and the rest for searches of those.
    pub fn new(
        instance: &'a Instance,
        guess: Option<&'a Circuit>,
        hint: Option<&'a Factor>,
        room: usize,
        options: &'a Options,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let split =
            if room > 2 { Split::new(guess.unwrap_or(&instance.circuit), rng, stop)? } else { Split::default() };
        if let count @ 1.. = split.subproblems.len() {
            let what = if guess.is_some() { "a guess at the tour's edges" } else { "the graph" };
            stop.trace(Verbosity::Plan, format_args!("{what} splits into {count} subproblems"));
        }
        let cdcl_count = (options.threads.get() + 1).min(if split.subproblems.is_empty() { room } else { room - 2 });
        let solved = vec![OnceLock::new(); split.subproblems.len()];
        let lookaheads = (0..=solved.len()).map(|_| OnceLock::new()).collect();
        Ok(Self { instance, guess, split, hint, options, cdcl_count, solved, lookaheads, is_refuted: false.into() })
    }

    fn whole(&self) -> &Circuit {
        self.guess.unwrap_or(&self.instance.circuit)
    }

    /// Adds the engines for each subproblem, and for the whole. Each one's delay is about the cost of setting it up.
    pub fn enter(&'a self, portfolio: &mut Portfolio<'a, Ending>, rng: &mut Rng) {
        for index in (0..self.solved.len()).map(Some).chain([None]) {
            let target = Target { all: self, index };
            // Beside its subproblems, the whole is needed only for a proof.
            let is_spare = index.is_none() && !self.solved.is_empty();
            let (share, cdcl_count) = if is_spare { (1, target.is_instance().into()) } else { (8, self.cdcl_count) };
            if cdcl_count > 0 {
                let mut engine = TreewidthEngine::new(target.circuit(), target.share_of(self.options.memory / 6));
                portfolio.add("treewidth", share, 20 * target.edge_count(), move |budget, stop| {
                    target.treewidth_turn(&mut engine, budget, stop)
                });
            }
            target.enter_cdcl(portfolio, share, cdcl_count, rng);
            if self.options.presolve && !is_spare {
                let delay = LOOKAHEAD_MULTIPLE * (CONTRACTION_WORK + CONTRACTION_WORK_PER_EDGE * target.edge_count());
                for rank in 0..cdcl_count.min(self.options.threads.get()) {
                    portfolio.add("look-ahead", LOOKAHEAD_MULTIPLE * share, delay, move |budget, stop| {
                        target.lookahead_turn(rank == 0, budget.min(LONGEST_TURN), stop)
                    });
                }
            }
        }
    }
}

/// What one engine works on.
#[derive(Clone, Copy)]
struct Target<'a> {
    all: &'a Subproblems<'a>,
    /// The subproblem, or `None` for the whole.
    index: Option<usize>,
}

impl<'a> Target<'a> {
    /// Whether this is the instance's own circuit, which proofs are about.
    fn is_instance(self) -> bool {
        self.index.is_none() && self.all.guess.is_none()
    }

    fn circuit(self) -> &'a Circuit {
        self.index.map_or(self.all.whole(), |index| &self.all.split.subproblems[index].circuit)
    }

    fn edge_count(self) -> u64 {
        self.circuit().graph.slot_count() as u64 / 2
    }

    /// This target's share of `bytes`, by its edges.
    fn share_of(self, bytes: u64) -> u64 {
        let whole = Self { index: None, ..self };
        (u128::from(bytes) * u128::from(self.edge_count()) / u128::from(whole.edge_count().max(1))) as u64
    }

    /// Whether more work on this target would be of no use.
    fn is_settled(self) -> bool {
        self.index.is_some_and(|index| self.all.solved[index].get().is_some())
            || !self.is_instance() && self.all.is_refuted.load(Ordering::Relaxed)
    }

    /// Adds `count` CDCL searches. Of several, the last has the second configuration and half the share. The others pass
    /// each other their best clauses, unless they must keep a record for a proof.
    fn enter_cdcl(self, portfolio: &mut Portfolio<'a, Ending>, share: u64, count: usize, rng: &mut Rng) {
        let Subproblems { hint, options, .. } = *self.all;
        let room = self.share_of(CdclEngine::clause_room(options) / (options.threads.get() as u64 + 1));
        let (hint, proof) = (hint.filter(|_| self.is_instance()), options.proof && self.is_instance());
        let [first, second] = Configuration::ALL;
        let alike = Mailbox::group(count - usize::from(count > 1)).map(|mailbox| (first, share, Some(mailbox)));
        let other = (count > 1).then_some((second, share / 2, None));
        for (rank, (configuration, share, mailbox)) in (1..).zip(alike.chain(other)) {
            let (mut engine, mut mailbox, mut rng) = (None, mailbox.filter(|_| !proof), rng.fork());
            portfolio.add("cdcl", share, rank * 10 * self.edge_count(), move |budget, stop| {
                if self.is_settled() {
                    return Ok(Turn::Retired);
                }
                let engine = engine.get_or_insert_with(|| {
                    let engine = CdclEngine::new(self.circuit(), hint, configuration, room, proof, rng.fork());
                    mailbox.take().into_iter().fold(engine, CdclEngine::sharing)
                });
                self.turn(engine, budget, stop)
            });
        }
    }

    /// A turn of the look-ahead search that the threads share. Its `leader` first looks for gadgets, and until
    /// that is done the other members pass.
    fn lookahead_turn(self, leader: bool, budget: u64, stop: &Stop) -> Result<Turn<Ending>, Stopped> {
        if self.is_settled() || self.all.is_refuted.load(Ordering::Relaxed) {
            return Ok(Turn::Retired);
        }
        // A contraction that is stopped gives no search, and the portfolio then ends at its next check.
        let contract = || GadgetSearch::new(self.circuit(), &mut Rng::with_seed(self.all.options.seed), stop).ok()?;
        let slot = &self.all.lookaheads[self.index.unwrap_or(self.all.solved.len())];
        let search = match if leader { Some(slot.get_or_init(contract)) } else { slot.get() } {
            Some(Some(search)) => search,
            Some(None) => return Ok(Turn::Retired),
            None => return Ok(Turn::Worked(budget)),
        };
        match search.run(budget, stop)? {
            SearchResult::Tour(edges) => Ok(self.solved(EngineKind::Cp, Factor::from_edges(self.circuit(), edges))),
            SearchResult::Infeasible => self.refuted(EngineKind::Cp, Refutation::Exhausted { work: 0 }, stop),
            SearchResult::Paused if search.is_promising() => Ok(Turn::Worked(budget)),
            SearchResult::Paused => Ok(Turn::Worked(4 * LOOKAHEAD_MULTIPLE * budget)),
        }
    }

    /// The dynamic program's work counts for less, and so it gets more turns, the likelier it is to finish.
    fn treewidth_turn(self, engine: &mut TreewidthEngine, budget: u64, stop: &Stop) -> Result<Turn<Ending>, Stopped> {
        if self.is_settled() {
            return Ok(Turn::Retired);
        }
        let width = engine.width();
        Ok(match (self.turn(engine, budget, stop)?, width) {
            (Turn::Worked(work), Some(..=12)) => Turn::Worked(work / 12),
            (Turn::Worked(work), Some(32..)) => Turn::Worked(work * 4),
            (turn, _) => turn,
        })
    }

    /// Has `engine` take a turn, and says what its answer about this target means for the instance.
    fn turn(self, engine: &mut impl Engine, budget: u64, stop: &Stop) -> Result<Turn<Ending>, Stopped> {
        match take_turn(engine, budget.min(LONGEST_TURN), stop)? {
            Turn::Done(Ok(Answer::Feasible(engine, Candidate::Cycle(cycle)))) => Ok(self.solved(engine, cycle)),
            Turn::Done(Ok(Answer::Infeasible(engine, refutation))) => self.refuted(engine, refutation, stop),
            turn => Ok(turn),
        }
    }

    /// Takes a refutation of this target, which ends the portfolio if it can stand for the instance.
    fn refuted(self, engine: EngineKind, refutation: Refutation, stop: &Stop) -> Result<Turn<Ending>, Stopped> {
        match unless_too_large(self.lift(refutation, stop)).map(Option::flatten) {
            Ok(None) => {
                self.all.is_refuted.store(true, Ordering::Relaxed);
                Ok(Turn::Retired)
            }
            lifted => as_turn(lifted.map(|lifted| lifted.map(|refutation| Answer::Infeasible(engine, refutation))), 0),
        }
    }

    /// Takes a cycle of this target. The engine that solves the last subproblem is credited with the whole.
    fn solved(self, engine: EngineKind, cycle: Factor) -> Turn<Ending> {
        let Subproblems { instance, split, solved, .. } = self.all;
        let done = |cycle| Turn::Done(Ok(Answer::Feasible(engine, Candidate::Cycle(cycle))));
        let Some(index) = self.index else { return done(cycle) };
        solved[index].get_or_init(|| split.subproblems[index].lift(cycle.edges()).collect());
        // Two threads that finish at once must not each miss the other's subproblem.
        std::sync::atomic::fence(Ordering::SeqCst);
        let edges: Option<Vec<_>> = solved.iter().map(OnceLock::get).chain([Some(&split.cut_edges)]).collect();
        edges.map_or(Turn::Retired, |edges| {
            done(Factor::from_edges(&instance.circuit, edges.into_iter().flatten().copied()))
        })
    }

    /// A refutation of the instance, from one of this target. There is none from a guess, and none if a proof is wanted
    /// and this refutation cannot be made into one.
    fn lift(self, refutation: Refutation, stop: &Stop) -> Result<Option<Refutation>, ProveError> {
        let Subproblems { instance: Instance { legend, journal, .. }, guess, options, .. } = *self.all;
        match refutation {
            _ if guess.is_some() => Ok(None),
            _ if !options.proof => Ok(Some(Refutation::Exhausted { work: 0 })),
            Refutation::Clausal(_) if self.is_instance() => Ok(Some(refutation)),
            // The proof is made here because the checker may find it too wide, and the other engines must then go on.
            Refutation::Elimination(order) => {
                let Some(order) = self.order_of_whole(order) else { return Ok(None) };
                let proof = Prover::new(legend.problem(), stop).elimination(legend, journal, order)?;
                Ok(Some(Refutation::Checked(proof)))
            }
            _ => Ok(None),
        }
    }

    /// An elimination order that refutes the whole, from one that refutes this target. A subproblem gives one if just
    /// two edges leave it, since the checker's tables then become empty before it reaches any other vertex.
    fn order_of_whole(self, order: Vec<Vertex>) -> Option<Vec<Vertex>> {
        let Some(index) = self.index else { return Some(order) };
        // A subproblem can lift only edges, so each vertex is lifted as a loop.
        let (graph, loops) = (&self.all.whole().graph, order.into_iter().map(|vertex| (vertex, vertex)));
        let mut order: Vec<_> = self.all.split.subproblems[index].lift(loops).map(|(vertex, _)| vertex).collect();
        let mut holds = vec![false; graph.len()];
        order.iter().for_each(|&vertex| holds[vertex as usize] = true);
        order.extend(graph.vertices().filter(|&vertex| !holds[vertex as usize]));
        (graph.edges().filter(|&(a, b)| holds[a as usize] != holds[b as usize]).count() == 2).then_some(order)
    }
}
