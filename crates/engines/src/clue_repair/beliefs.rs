//! Reinforced belief propagation over steps and squares, after Braunstein and Zecchina (2006).
//!
//! Each stretch keeps a probability for every square at every step. An update weighs each such node, and
//! [sums over the stretch's walks](super::forward_backward) to get new ones. A node's weight has four factors:
//!
//! | Factor | Purpose |
//! |---|---|
//! | The inverse of all the other belief in its square | The message of the constraint that a square has one step |
//! | Its square's appeal, which grows while the square is underused and shrinks while it is overused | A Lagrange multiplier, which lets only a tour be a fixed point |
//! | A power of its own belief | Reinforcement, which makes the beliefs settle on one walk |
//! | Noise | Breaks ties and cycles |
//!
//! Once most beliefs have settled, the work goes to the few places that have not. Unlikely nodes are pruned and added
//! again from time to time, and a stretch is mostly skipped while its squares are in balance.

use fastrand::Rng;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::forward_backward::{ForwardBackward, MAX_DEGREE};
use super::stretch::Outline;
use super::trellis::{Trellis, TrellisBuilder};
use crate::luby::luby;

// The constants were tuned on knight's grids from `instances/generators/clue_grid.py`.

/// Reinforcement, noise and the appeals' pace rise to their full strength over this many sweeps.
const WARM_UP: u32 = 7;

/// The power of a node's own belief, and what is added to the belief first.
const REINFORCEMENT: f32 = 0.35;
const BELIEF_FLOOR: f32 = 0.003;

/// What is added to the other belief in a square. It falls from 1 to this, by a factor at each sweep.
const SOFTNESS: f32 = 0.02;
const HARDENING: f32 = 0.7;

/// The noise is a factor from 1 to 1 plus this.
const NOISE: f32 = 2.4;

/// A sweep scales the binary logarithm of an appeal by `APPEAL_MEMORY`, and adds `APPEAL_STEP` times the belief that the
/// square lacks. A surplus counts up to `MAX_SURPLUS`.
const APPEAL_MEMORY: f32 = 0.996;
const APPEAL_STEP: f32 = 4.25;
const MAX_SURPLUS: f32 = 1.6;
const MAX_APPEAL: f32 = 20.0;

/// An empty square whose appeal has a logarithm above this lies outside the pruned trellises. At each sweep, a stretch
/// that can reach it gets all its nodes back with this probability.
const URGENT_APPEAL: f32 = 13.0;
const RECALL_RATE: f32 = 0.05;

/// After this many updates, a trellis gains the neighbours of nodes with a belief above `WIDEN_ABOVE`, and after the next
/// it loses those below `PRUNE_BELOW`. A layer of at most `NARROW` nodes gets them all back.
const WIDENING_PERIOD: usize = 4;
const WIDEN_ABOVE: f32 = 5e-4;
const PRUNE_BELOW: f32 = 1.5e-4;
const NARROW: usize = 12;

/// A stretch is updated with the probability of its imbalance divided by this.
const IMBALANCE_SCALE: f32 = 0.075;

/// The search restarts after this much work for each square, times the next term of the Luby sequence.
const RESTART_UNIT: u64 = 6000;

/// The message passing, which can be paused and resumed.
pub(super) struct BeliefPropagation<'a> {
    graph: &'a Graph,
    outline: Outline,
    stretches: Vec<StretchBeliefs>,
    squares: Vec<SquareBalance>,
    /// The stretches that can reach each square.
    reached_by: Vec<Vec<u32>>,
    sums: ForwardBackward,
    builder: TrellisBuilder,
    weights: Vec<f32>,
    rng: Rng,
    /// The sweeps since the last restart, and the softness that they have led to.
    sweeps: u32,
    softness: f32,
    restarts: u64,
    next_restart: u64,
    work: u64,
}

struct StretchBeliefs {
    /// Every node that a walk can use, and those that are in use now.
    reachable: Trellis,
    active: Trellis,
    updates: usize,
    /// Whether the next update is to use every reachable node.
    is_recalled: bool,
}

#[derive(Clone, Copy, Default)]
struct SquareBalance {
    /// The sum of the beliefs in the square.
    occupancy: f32,
    log_appeal: f32,
    /// How far the occupancy was from 1 after the last sweep.
    imbalance: f32,
}

/// Mitchell's approximation, which reads a float's bits as its logarithm. Unlike the library's, it is quick and the same
/// on every platform.
#[inline]
fn log2(x: f32) -> f32 {
    x.to_bits() as i32 as f32 / (1 << 23) as f32 - 127.0
}

/// The inverse of [`log2`].
#[inline]
fn exp2(x: f32) -> f32 {
    f32::from_bits(((x + 127.0) * (1 << 23) as f32) as i32 as u32)
}

impl<'a> BeliefPropagation<'a> {
    /// Whether the moves suit the method, as those of a knight do. With triangles or with four moves a square, too many
    /// of the walks that it sums over meet themselves.
    pub fn suits(graph: &Graph) -> bool {
        let degree = graph.vertices().map(|vertex| graph.neighbours(vertex).len()).max().unwrap_or(0);
        let in_triangle = |(a, b): (Vertex, Vertex)| graph.adjacent_to(a).any(|third| graph.adjacent(b, third));
        (5..=MAX_DEGREE).contains(&degree) && !graph.edges().any(in_triangle)
    }

    /// Returns `None` if some step has no square, or if the trellises would have more than `max_nodes`. The graph must
    /// [suit](Self::suits) the method.
    pub fn new(
        graph: &'a Graph,
        outline: Outline,
        max_nodes: usize,
        rng: Rng,
        stop: &Stop,
    ) -> Result<Option<Self>, Stopped> {
        let mut builder = TrellisBuilder::new(&outline);
        let Some(trellises) = builder.reachable(graph, &outline.stretches, max_nodes, stop)? else { return Ok(None) };
        let mut reached_by = vec![Vec::new(); graph.len()];
        for (index, trellis) in (0..).zip(&trellises) {
            for node in &trellis.nodes {
                let list = &mut reached_by[node.vertex as usize];
                list.extend((list.last() != Some(&index)).then_some(index));
            }
        }
        let beliefs = |(updates, reachable)| StretchBeliefs {
            reachable,
            active: Trellis::default(),
            updates,
            is_recalled: false,
        };
        Ok(Some(Self {
            graph,
            outline,
            stretches: trellises.into_iter().enumerate().map(beliefs).collect(),
            squares: vec![SquareBalance::default(); graph.len()],
            reached_by,
            sums: ForwardBackward::new(graph),
            builder,
            weights: Vec::new(),
            rng,
            sweeps: 0,
            softness: 1.0,
            restarts: 0,
            next_restart: 0,
            work: 0,
        }))
    }

    /// Searches for about `work` units, and returns the square of each step if the likeliest squares make a tour.
    pub fn run(&mut self, work: u64, stop: &Stop) -> Result<Option<Vec<Vertex>>, Stopped> {
        let limit = self.work.saturating_add(work);
        while self.work < limit {
            if self.work >= self.next_restart {
                self.restart();
            }
            for index in 0..self.stretches.len() {
                if self.needs_update(index) {
                    stop.check()?;
                    self.update(index);
                }
            }
            let emptiest = self.adjust_appeals();
            self.sweeps = self.sweeps.saturating_add(1);
            self.softness = SOFTNESS.max(self.softness * HARDENING);
            self.work += self.squares.len() as u64 / 4;
            if emptiest > 0.25
                && let Some(tour) = self.tour()
            {
                return Ok(Some(tour));
            }
        }
        Ok(None)
    }

    fn restart(&mut self) {
        self.stretches.iter_mut().for_each(|stretch| stretch.active.clone_from(&stretch.reachable));
        self.squares.fill(SquareBalance::default());
        (self.sweeps, self.softness, self.restarts) = (0, 1.0, self.restarts + 1);
        self.next_restart = self.work + RESTART_UNIT * luby(self.restarts) * self.squares.len() as u64;
    }

    /// How far the warm-up has come, from 0 to 1.
    fn strength(&self) -> f32 {
        self.sweeps.min(WARM_UP) as f32 / WARM_UP as f32
    }

    fn needs_update(&mut self, index: usize) -> bool {
        let stretch = &self.stretches[index];
        self.sweeps < WARM_UP || stretch.is_recalled || {
            // A square counts by the belief in it, and a little even with none.
            let threshold = IMBALANCE_SCALE * self.rng.f32();
            let mut nodes = stretch.active.nodes.iter();
            nodes.any(|node| self.squares[node.vertex as usize].imbalance * (node.belief + 0.03) > threshold)
        }
    }

    fn update(&mut self, index: usize) {
        self.stretches[index].updates += 1;
        let (stretch, strength) = (&self.stretches[index], self.strength());
        let widens = self.sweeps > 0 && (stretch.is_recalled || stretch.updates.is_multiple_of(WIDENING_PERIOD));
        if widens {
            self.widen(index);
        }
        let (active, squares) = (&mut self.stretches[index].active, &mut self.squares);
        self.weights.clear();
        self.weights.extend(active.nodes.iter().map(|node| {
            let SquareBalance { occupancy, log_appeal, .. } = squares[node.vertex as usize];
            let pull = exp2(log_appeal + strength * REINFORCEMENT * log2(node.belief + BELIEF_FLOOR));
            let noise = 1.0 + strength * NOISE * f32::from(self.rng.u16(..)) / 65536.0;
            pull * noise / ((occupancy - node.belief).max(0.0) + self.softness)
        }));
        self.sums.marginalise(&self.outline.stretches[index], active, &mut self.weights);
        self.work += active.nodes.len() as u64;
        let floor = if widens || self.sweeps < WARM_UP { PRUNE_BELOW } else { 0.0 };
        for (node, &marginal) in active.nodes.iter_mut().zip(&self.weights) {
            let belief = if marginal < floor { 0.0 } else { marginal };
            squares[node.vertex as usize].occupancy += belief - std::mem::replace(&mut node.belief, belief);
        }
        if floor > 0.0 {
            active.retain(|node| node.belief > 0.0);
        }
    }

    /// Adds nodes with no belief to a trellis.
    fn widen(&mut self, index: usize) {
        let StretchBeliefs { reachable, active, is_recalled, .. } = &mut self.stretches[index];
        for layer in 0..active.len() {
            active.layer(layer).iter().for_each(|node| self.builder.add(node.vertex, node.belief));
            if *is_recalled || reachable.layer(layer).len() <= NARROW {
                reachable.layer(layer).iter().for_each(|node| self.builder.add(node.vertex, 0.0));
            } else {
                for beside in [layer.wrapping_sub(1), layer + 1].into_iter().filter(|&at| at < active.len()) {
                    for node in active.layer(beside).iter().filter(|node| node.belief > WIDEN_ABOVE) {
                        self.graph.adjacent_to(node.vertex).for_each(|next| self.builder.add(next, 0.0));
                    }
                }
            }
            self.builder.close_layer();
        }
        self.builder.finish(active);
        *is_recalled = false;
    }

    /// Moves each square's appeal against its imbalance, and returns the least occupancy.
    fn adjust_appeals(&mut self) -> f32 {
        let (step, mut least) = (APPEAL_STEP * (1.0 + self.strength()) / 2.0, 1.0f32);
        for (vertex, square) in self.squares.iter_mut().enumerate().filter(|(at, _)| !self.outline.is_clue[*at]) {
            let lack = (1.0 - square.occupancy).max(-MAX_SURPLUS);
            square.log_appeal = (APPEAL_MEMORY * square.log_appeal + step * lack).clamp(-MAX_APPEAL, MAX_APPEAL);
            // An empty square counts for more, because the stretches that could fill it have little belief in it.
            square.imbalance = lack * lack * if lack > 0.0 { 5.0 } else { 1.0 };
            least = least.min(square.occupancy);
            if lack > 0.5 && square.log_appeal > URGENT_APPEAL {
                for &index in &self.reached_by[vertex] {
                    self.stretches[index as usize].is_recalled |= self.rng.f32() < RECALL_RATE;
                }
            }
        }
        least
    }

    /// The likeliest square of each step, if those make a tour.
    fn tour(&self) -> Option<Vec<Vertex>> {
        let mut is_used = vec![false; self.squares.len()];
        for (stretch, beliefs) in self.outline.stretches.iter().zip(&self.stretches) {
            let (mut at, mut steps) = (stretch.from, 0);
            for next in beliefs.active.likeliest() {
                if std::mem::replace(&mut is_used[next as usize], true) || !self.graph.adjacent(at, next) {
                    return None;
                }
                (at, steps) = (next, steps + 1);
            }
            if steps < stretch.len || stretch.to.is_some_and(|to| !self.graph.adjacent(at, to)) {
                return None;
            }
        }
        Some(self.outline.fill(|index| self.stretches[index].active.likeliest()))
    }
}
