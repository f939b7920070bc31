//! Routes stretches along short paths that share no square, by negotiated congestion, as the PathFinder router for FPGAs
//! does (McMurchie and Ebeling 1995).
//!
//! A wazir's moves cannot cross, so this decides on which side of each clue a stretch passes, which short detours
//! cannot change. The stretches come out too short, and the router's other moves fill them out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::walk::{ElasticWalk, Side};

/// A step costs this much at first, and half as much again whenever its stretch comes out too long.
const STEP_COST: u64 = 16;
const MAX_STEP_COST: u64 = 1 << 20;

/// A step also costs a random amount below this, so that each attempt tries other routes.
const NOISE: u64 = 40;

/// The cost of a square for each visit that it has, in the first round. It grows by one in three rounds.
const CONGESTION: u64 = 24;

/// What a square's cost gains for good whenever it is found shared.
const HISTORY_STEP: u64 = 14;

/// The negotiation ends after this many rounds, or this much work for each square.
const MAX_ROUNDS: u64 = 400;
const MAX_WORK: u64 = 400;

const UNREACHED: Vertex = Vertex::MAX;

/// One negotiation.
pub(super) struct Untangler {
    /// The cost of a step for each stretch that has been routed.
    step_costs: Vec<Option<u64>>,
    history: Vec<u64>,
    congestion: u64,
    /// The tree of Dijkstra's algorithm, as the next square towards the goal, and the squares in it.
    towards: Vec<Vertex>,
    reached: Vec<Vertex>,
    work: u64,
}

impl Untangler {
    pub fn new(walk: &ElasticWalk) -> Self {
        let (len, step_costs) = (walk.graph.len(), vec![None; walk.outline.stretches.len()]);
        let (history, towards) = (vec![0; len], vec![UNREACHED; len]);
        Self { step_costs, history, congestion: CONGESTION, towards, reached: Vec::new(), work: 0 }
    }

    /// Routes every stretch once. Returns `false` if the clues wall one in.
    pub fn route_all(&mut self, walk: &mut ElasticWalk, rng: &mut Rng, stop: &Stop) -> Result<bool, Stopped> {
        for stretch in 0..self.step_costs.len() {
            if !self.route(walk, stretch, rng, stop)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Routes again each stretch that shares a square, or that was routed too long, until none is left or a limit is
    /// reached. Returns the work done.
    pub fn negotiate(mut self, walk: &mut ElasticWalk, rng: &mut Rng, stop: &Stop) -> Result<u64, Stopped> {
        for round in 0..MAX_ROUNDS {
            self.congestion = CONGESTION + round / 3;
            let mut is_settled = true;
            for stretch in 0..self.step_costs.len() {
                if self.penalise(walk, stretch) {
                    is_settled = false;
                    self.route(walk, stretch, rng, stop)?;
                }
            }
            self.work += self.history.len() as u64 / 16;
            if is_settled || self.work > MAX_WORK * self.history.len() as u64 {
                break;
            }
        }
        Ok(self.work)
    }

    /// Raises the costs of what is wrong with a stretch, and returns whether there was anything.
    fn penalise(&mut self, walk: &ElasticWalk, stretch: usize) -> bool {
        let mut is_faulty = false;
        if let Some(cost) = self.step_costs[stretch].as_mut().filter(|_| walk.excess(stretch) > 0) {
            (*cost, is_faulty) = (MAX_STEP_COST.min(*cost + *cost / 2), true);
        }
        for vertex in walk.squares(stretch).filter(|&vertex| walk.visits(vertex).len() > 1) {
            self.history[vertex as usize] += HISTORY_STEP;
            is_faulty = true;
        }
        is_faulty
    }

    /// Replaces a stretch with a cheapest path, and returns whether there is one. A free end shrinks to nothing.
    fn route(&mut self, walk: &mut ElasticWalk, stretch: usize, rng: &mut Rng, stop: &Stop) -> Result<bool, Stopped> {
        walk.checkpoint();
        walk.rip_up(stretch);
        let step_cost = *self.step_costs[stretch].get_or_insert(STEP_COST);
        let (from, Some(goal)) = (walk.outline.stretches[stretch].from, walk.outline.stretches[stretch].to) else {
            return Ok(true);
        };
        self.reached.drain(..).for_each(|vertex| self.towards[vertex as usize] = UNREACHED);
        let mut queue = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((cost, vertex))) = queue.pop() {
            stop.check_at(self.work as usize)?;
            self.work += 3;
            if walk.graph.neighbours(vertex).contains(&from) {
                let path = std::iter::successors(Some(vertex), |&at| Some(self.towards[at as usize]));
                path.take_while(|&at| at != goal)
                    .fold(walk.start(stretch), |last, at| walk.insert(last, Side::After, at));
                return Ok(true);
            }
            // A step's cost depends only on the square that it enters, so the first way to reach a square is the best.
            for &next in walk.graph.neighbours(vertex) {
                if self.towards[next as usize] == UNREACHED && !walk.outline.is_clue[next as usize] {
                    self.towards[next as usize] = vertex;
                    self.reached.push(next);
                    let crowding = self.history[next as usize] + self.congestion * walk.visits(next).len() as u64;
                    queue.push(Reverse((cost + step_cost + crowding + rng.u64(..NOISE), next)));
                }
            }
        }
        Ok(false)
    }
}
