//! A clause-learning search made for Hamiltonian cycles.
//!
//! It is a SAT solver whose variables are the open edges, and whose formula is never written out: `paths` keeps the
//! degrees and catches a short cycle as it forms, and gives its reasons only when a conflict asks for them. Forced
//! paths cost nothing, and neither does a vertex of a thousand edges.

mod analysis;
mod clauses;
pub mod engine;
mod order;
mod paths;
mod record;
mod trail;

use std::cmp::Reverse;

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::luby::luby;

use crate::repair::Factor;
use analysis::Analysis;
use clauses::Clauses;
use order::Order;
use paths::{Break, Paths};
use record::Record;
use trail::{Lit, Reason, Trail};

/// The conflicts between restarts are Luby's sequence times this.
const RESTART_UNIT: u64 = 100;

/// The conflicts between culls are this times the root of their number.
const CULL_UNIT: u64 = 700;

/// The glue at which a cut is kept, which lets it lie idle for a while.
const CUT_GLUE: u32 = 3;

/// The work between two looks at the clock.
const POLL_EVERY: u64 = 50_000;

/// A way to search. Each is many times quicker than the other on some graphs.
#[derive(Clone, Copy, Debug)]
pub struct Configuration {
    /// Whether an edge that would close a short cycle is dropped at once, or is a conflict when it is taken.
    foresight: bool,
    /// Cuts of at most so many edges are kept as clauses.
    longest_cut: usize,
    /// What a conflict leaves of the edges' scores.
    decay: f64,
}

impl Configuration {
    /// Every style, the best all round first.
    pub const ALL: [Self; 2] = [
        Self { foresight: true, longest_cut: 0, decay: 0.92 },
        Self { foresight: false, longest_cut: 100, decay: 0.95 },
    ];
}

/// What a spell of search came to.
#[derive(Debug, PartialEq, Eq)]
pub enum CdclResult {
    /// These edges and the forced ones make a Hamiltonian cycle.
    Cycle(Vec<(Vertex, Vertex)>),
    /// There is none.
    Exhausted,
    /// The work allowed is spent.
    Paused,
}

/// A search that can be broken off and taken up again.
#[derive(Debug)]
pub struct Cdcl {
    paths: Paths,
    trail: Trail,
    clauses: Clauses,
    order: Order,
    analysis: Analysis,
    record: Option<Record>,
    style: Configuration,
    /// Whether each edge was last taken.
    phases: Vec<bool>,
    exhausted: bool,
    work: u64,
    conflicts: u64,
    restarts: Timer,
    culls: Timer,
}

/// How often something was done, and at how many conflicts it is next due.
#[derive(Debug)]
struct Timer {
    count: u64,
    due: u64,
}

impl Timer {
    fn reset(&mut self, now: u64, gap: impl Fn(u64) -> u64) {
        self.count += 1;
        self.due = now + gap(self.count);
    }
}

impl Cdcl {
    /// The bytes that a search takes for each edge, learnt clauses aside.
    pub const BYTES_PER_EDGE: u64 = 200;

    /// A search of `circuit`, whose forced edges must have been [followed up](crate::presolve::propagate). It first tries the
    /// edges of `hint`, and keeps about `room` bytes of clauses at most.
    pub fn new(circuit: &Circuit, hint: Option<&Factor>, style: Configuration, room: u64, mut rng: Rng) -> Self {
        let paths = Paths::new(circuit, style.foresight);
        let edges = paths.edge_count();
        let hinted = |(a, b)| hint.is_none_or(|factor| factor.uses(a, b));
        Self {
            phases: (0..edges).map(|edge| hinted(paths.edge(edge))).collect(),
            paths,
            trail: Trail::new(edges),
            clauses: Clauses::new(edges, room),
            order: Order::new((0..edges).map(|_| rng.f64() * 1e-3).collect()),
            analysis: Analysis::new(edges),
            record: None,
            style,
            exhausted: false,
            work: 0,
            conflicts: 0,
            restarts: Timer { count: 1, due: RESTART_UNIT },
            culls: Timer { count: 4, due: 2 * CULL_UNIT },
        }
    }

    /// The work done so far. A unit is about one edge settled, or some tens of nanoseconds.
    pub fn work(&self) -> u64 {
        self.work + self.clauses.work
    }

    /// Searches for about `effort` units of work.
    pub fn run(&mut self, effort: u64, stop: &Stop) -> Result<CdclResult, Stopped> {
        let (limit, mut poll) = (self.work().saturating_add(effort), 0);
        while !self.exhausted {
            if self.work() >= poll {
                poll = self.work() + POLL_EVERY;
                stop.check()?;
            }
            let propagated = self.propagate();
            self.update_record();
            match propagated {
                Err(Break::Closed) => return Ok(self.cycle()),
                Err(Break::Conflict(lit, reason)) => self.learn(lit, reason),
                Ok(()) if self.work() >= limit => return Ok(CdclResult::Paused),
                Ok(()) => match self.choose() {
                    Some(edge) => self.trail.decide(Lit::new(edge as u32, self.phases[edge])),
                    // The forced edges left nothing open.
                    None => return Ok(self.cycle()),
                },
            }
        }
        Ok(CdclResult::Exhausted)
    }

    fn cycle(&self) -> CdclResult {
        CdclResult::Cycle(
            self.trail.lits.iter().filter(|lit| lit.takes()).map(|lit| self.paths.edge(lit.edge())).collect(),
        )
    }

    fn propagate(&mut self) -> Result<(), Break> {
        loop {
            self.paths.propagate(&mut self.trail)?;
            if !self.clauses.propagate(&mut self.trail)? {
                return Ok(());
            }
        }
    }

    fn best(&mut self) -> Option<usize> {
        self.order.best(|edge| self.trail.value(Lit::new(edge, true)) == 0)
    }

    /// The edge to decide next, after any cull or restart that is due.
    fn choose(&mut self) -> Option<usize> {
        self.work += 4;
        if self.conflicts >= self.culls.due || self.clauses.is_full() {
            self.culls.reset(self.conflicts, |count| CULL_UNIT * count.isqrt());
            self.retreat(0);
            self.clauses.cull(&self.trail, self.record.as_mut());
        }
        if self.conflicts >= self.restarts.due {
            self.restarts.reset(self.conflicts, |count| RESTART_UNIT * luby(count));
            // Decisions that would be made again stay.
            let score = self.best().map(|edge| self.order.score(edge))?;
            let better = |&&place: &&u32| self.order.score(self.trail.lits[place as usize].edge()) > score;
            self.retreat(self.trail.decisions.iter().take_while(better).count() as u32);
        }
        self.best()
    }

    fn learn(&mut self, lit: Lit, reason: Reason) {
        let Some(glue) = self.analyse(lit, reason) else {
            self.exhausted = true;
            return;
        };
        self.conflicts += 1;
        self.order.decay(self.style.decay);
        self.retreat(self.analysis.clause.get(1).map_or(0, |&second| self.trail.level_of(second)));
        // A cut had two literals of the conflict's level, which are now open.
        for mut cut in self.analysis.cuts.drain(..) {
            let failed_at = |&lit: &Lit| if self.trail.value(lit) < 0 { self.trail.level_of(lit) } else { u32::MAX };
            cut.retain(|lit| failed_at(lit) > 0);
            cut.sort_unstable_by_key(|lit| Reverse(failed_at(lit)));
            if cut.get(1).is_some_and(|second| failed_at(second) == u32::MAX) {
                self.clauses.add(&cut, CUT_GLUE.min(cut.len() as u32));
            }
        }
        let clause = &self.analysis.clause;
        if let Some(record) = &mut self.record {
            record.clause(clause, true);
        }
        let reason = if clause.len() > 1 { Reason::Clause(self.clauses.add(clause, glue)) } else { Reason::None };
        self.trail.assign(clause[0], reason);
    }

    fn retreat(&mut self, level: u32) {
        let Some(&place) = self.trail.decisions.get(level as usize) else { return };
        self.work += (self.trail.lits.len() as u64 - u64::from(place)) / 2;
        self.paths.retreat(&self.trail, place as usize);
        self.clauses.retreat(place as usize);
        self.trail.retreat(level, |lit| {
            self.phases[lit.edge()] = lit.takes();
            self.order.insert(lit.edge());
        });
    }
}

#[cfg(test)]
mod tests {
    use ktour_graph::Graph;

    use super::*;
    use crate::presolve::{Journal, propagate};

    /// A ring with random chords. With `step` 2 they join two colours, and with 3 they are arcs in disguise.
    fn planted(len: u32, step: u32, rng: &mut Rng) -> Circuit {
        let mut ends: Vec<_> = (0..len).step_by(step as usize).collect();
        let mut edges: Vec<_> = (0..len).map(|from| (from, (from + 1) % len)).collect();
        for _ in 0..rng.u32(1..=step) {
            rng.shuffle(&mut ends);
            let chords = ends.iter().zip(0..).map(|(&from, to)| (from, to * step + step - 1));
            edges.extend(chords.filter(|&(a, b)| a != b && (step > 1 || a % 2 == 0)));
        }
        let mut circuit = Circuit { graph: Graph::from_edges(len as usize, edges), forced: Vec::new(), colours: None };
        propagate(&mut circuit, &mut Journal::default(), &Stop::never()).expect("the ring is a cycle");
        circuit
    }

    /// An unsound clause seldom rules out every cycle of a graph, but soon rules out a given one.
    #[test]
    fn all_that_is_learnt_holds_of_a_planted_cycle() {
        let mut checked = 0;
        for seed in 0..20_000 {
            let mut rng = Rng::with_seed(seed);
            let len = 6 * rng.u32(2..30);
            let circuit = planted(len, rng.u32(1..=3), &mut rng);
            let mut learner = Cdcl::new(&circuit, None, Configuration::ALL[seed as usize % 2], 0, rng.fork());
            learner.culls.due = 10;
            let outcome = learner.run(200_000, &Stop::never());
            assert_ne!(outcome, Ok(CdclResult::Exhausted), "seed {seed}");
            let holds = |lit: &Lit| {
                let (a, b) = learner.paths.edge(lit.edge());
                lit.takes() == [1, len - 1].contains(&a.abs_diff(b))
            };
            let mut units = learner.trail.lits.iter().filter(|&&lit| learner.trail.level_of(lit) == 0);
            let clauses = learner.clauses.all();
            assert!(units.all(holds), "seed {seed}");
            assert!(clauses.iter().all(|&clause| learner.clauses.lits(clause).iter().any(holds)), "seed {seed}");
            checked += clauses.len();
        }
        assert!(checked > 10_000, "{checked}");
    }
}
