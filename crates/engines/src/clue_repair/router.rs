//! Routing: local search on a [walk](super::walk) whose stretches may have the wrong lengths.
//!
//! The stretches begin as short paths that share no square. Each turn then picks a fault, moves a price against it, and
//! tries one move near it. The search alternates between two phases:
//!
//! - In the *strict* phase no square stays shared. A detour that enters squares in use starts an ejection chain, which
//!   pushes the older visits aside, and is rolled back unless it soon ends. So stretches never come to cross.
//! - In the *loose* phase a shared square is one more fault, so a stretch can pass to the other side of a clue. What
//!   still crosses afterwards is untangled.

use fastrand::Rng;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::costs::{Costs, Weights};
use super::detour::DetourSearch;
use super::exchange::{OrOpt, two_opt};
use super::stretch::Outline;
use super::untangle::Untangler;
use super::walk::{ElasticWalk, Fault, Side, Visit};

/// The settings of a phase. They were tuned on grids from `instances/generators/clue_grid.py`.
struct Phase {
    is_strict: bool,
    /// The work that it lasts, for each square.
    duration: u64,
    weights: Weights,
    /// The percentages of turns that try a 2-opt move and an Or-opt move. The others try a detour.
    two_opts: u32,
    or_opts: u32,
    /// The most visits by which a detour's segment extends in each direction.
    extent: usize,
    /// The percentage of detours that may enter two more squares in use. The others may enter one more.
    bold_detours: u32,
}

const STRICT: Phase = Phase {
    is_strict: true,
    duration: 900,
    weights: Weights {
        missed: 300,
        shared: 350,
        length: 60,
        length_squared: 45,
        square_step: 40,
        stretch_step: 2,
        noise: 125,
    },
    two_opts: 4,
    or_opts: 52,
    extent: 1,
    bold_detours: 100,
};

const LOOSE: Phase = Phase {
    is_strict: false,
    duration: 1500,
    weights: Weights {
        missed: 420,
        shared: 1150,
        length: 300,
        length_squared: 65,
        square_step: 20,
        stretch_step: 7,
        noise: 235,
    },
    two_opts: 13,
    or_opts: 33,
    extent: 2,
    bold_detours: 19,
};

/// An ejection chain is rolled back after this many detours.
const MAX_CHAIN: usize = 65;

/// One in this many of a chain's detours may add to the shared squares. The others only move them.
const CHAIN_BRANCHING: u32 = 20;

/// Prices decay after this many turns for each square.
const DECAY_PERIOD: usize = 2;

/// The work that picking a fault counts for.
const WORK_PER_PICK: u64 = 4;

/// The local search, which can be paused and resumed.
pub(super) struct Router<'a> {
    walk: ElasticWalk<'a>,
    costs: Costs,
    detours: DetourSearch,
    or_opt: OrOpt,
    phase: &'static Phase,
    /// The work at which the phase ends.
    phase_end: u64,
    rng: Rng,
    turns: usize,
    work: u64,
}

impl<'a> Router<'a> {
    /// Routes a first walk. Returns `None` if no walk joins two of the clues.
    pub fn new(graph: &'a Graph, outline: Outline, mut rng: Rng, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let mut walk = ElasticWalk::new(graph, outline);
        let mut untangler = Untangler::new(&walk);
        if !untangler.route_all(&mut walk, &mut rng, stop)? {
            return Ok(None);
        }
        untangler.negotiate(&mut walk, &mut rng, stop)?;
        let (costs, phase_end) = (Costs::new(&walk, STRICT.weights), STRICT.duration * graph.len() as u64);
        let (detours, or_opt) = (DetourSearch::new(graph.len()), OrOpt::new(graph.len()));
        Ok(Some(Self { walk, costs, detours, or_opt, phase: &STRICT, phase_end, rng, turns: 0, work: 0 }))
    }

    /// Searches for about `work` units, and returns the square of each step if the walk has become a tour.
    pub fn run(&mut self, work: u64, stop: &Stop) -> Result<Option<Vec<Vertex>>, Stopped> {
        let limit = self.work.saturating_add(work);
        while let Some(fault) = self.walk.random_fault(&mut self.rng) {
            stop.check_at(self.turns * 16)?;
            if self.work >= limit {
                return Ok(None);
            }
            self.take_turn(fault);
            if self.work >= self.phase_end {
                self.change_phase(stop)?;
            }
        }
        Ok(Some(self.walk.outline.fill(|stretch| self.walk.squares(stretch))))
    }

    fn change_phase(&mut self, stop: &Stop) -> Result<(), Stopped> {
        self.phase = if self.phase.is_strict { &LOOSE } else { &STRICT };
        self.costs.weights = self.phase.weights;
        if self.phase.is_strict {
            self.work += Untangler::new(&self.walk).negotiate(&mut self.walk, &mut self.rng, stop)?;
        }
        self.phase_end = self.work + self.phase.duration * self.walk.graph.len() as u64;
        Ok(())
    }

    fn take_turn(&mut self, fault: Fault) {
        self.work += WORK_PER_PICK;
        self.turns += 1;
        if self.turns.is_multiple_of(DECAY_PERIOD * self.walk.graph.len()) {
            self.costs.decay();
        }
        self.costs.penalise(&self.walk, fault);
        self.walk.checkpoint();
        let visit = match fault {
            Fault::Missed(vertex) => self.visit_near(vertex),
            Fault::Shared(vertex) => self.rng.choice(self.walk.visits(vertex)).copied(),
            Fault::Length(stretch) => Some(self.walk.random_visit(stretch, &mut self.rng)),
        };
        let Some(visit) = visit else { return };
        let (side, choice) = (self.random_side(visit), self.rng.u32(..100));
        if choice < self.phase.two_opts {
            self.work += two_opt(&mut self.walk, visit, side, &mut self.rng);
        } else if choice < self.phase.two_opts + self.phase.or_opts {
            // A stretch that is too short must take its squares from a neighbour.
            let pivot = self.walk.vertex(visit).filter(|_| self.rng.bool()).and_then(|at| self.visit_near(at));
            let pivot = pivot.unwrap_or(visit);
            let side = self.random_side(pivot);
            self.work += self.or_opt.transfer(&mut self.walk, pivot, side, &self.costs, &mut self.rng);
        } else {
            let overlaps = 1 + u32::from(self.rng.u32(..100) < self.phase.bold_detours);
            self.detour(visit, side, overlaps);
            if self.phase.is_strict {
                self.eject();
            }
        }
    }

    /// A random visit to a random neighbour of a square.
    fn visit_near(&mut self, vertex: Vertex) -> Option<Visit> {
        let &near = self.rng.choice(self.walk.graph.neighbours(vertex))?;
        self.rng.choice(self.walk.visits(near)).copied()
    }

    /// A random side on which the stretch goes on from `visit`.
    fn random_side(&mut self, visit: Visit) -> Side {
        let side = Side::random(&mut self.rng);
        if self.walk.beside(visit, side) == visit { side.opposite() } else { side }
    }

    /// Reroutes a segment of random length around the move from `visit` to one side. If the square of `visit` is shared,
    /// the segment includes it.
    fn detour(&mut self, visit: Visit, side: Side, overlaps: u32) {
        let walk = &mut self.walk;
        let is_shared = walk.vertex(visit).is_some_and(|vertex| walk.visits(vertex).len() > 1);
        let extent = self.rng.usize(1..=self.phase.extent);
        let (back, on) = (usize::from(is_shared) + self.rng.usize(..=extent), 1 + self.rng.usize(..=extent));
        let reach = |side, steps| (0..steps).fold(visit, |at, _| walk.beside(at, side));
        let (from, to) = (reach(side.opposite(), back), reach(side, on));
        let segment = if walk.vertex(from).is_some() { (from, side, to) } else { (to, side.opposite(), from) };
        self.work += self.detours.reroute(walk, segment, overlaps, &self.costs, &mut self.rng);
    }

    /// Pushes the older visits off the squares that have become shared, or else undoes the turn.
    fn eject(&mut self) {
        for _ in 0..MAX_CHAIN {
            let Some(vertex) = self.walk.random_newly_shared(&mut self.rng) else { return };
            self.work += WORK_PER_PICK;
            self.costs.penalise(&self.walk, Fault::Shared(vertex));
            let (side, branches) = (Side::random(&mut self.rng), self.rng.u32(..CHAIN_BRANCHING) == 0);
            self.detour(self.walk.visits(vertex)[0], side, if branches { 2 } else { 0 });
        }
        self.walk.roll_back();
    }
}
