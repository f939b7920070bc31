//! Local search for a tour that meets the clues, by negotiated congestion, as in the PathFinder router for FPGAs
//! (McMurchie and Ebeling 1995).
//!
//! The state is a walk that makes only legal moves and meets every clue. A *fault* is a square that it visits more than
//! once, or never. Each turn rips up a short segment near a fault, and reroutes it at least cost. The price of a square
//! rises while it is overused and falls while it is missed, which moves the faults about until they cancel. This search
//! is incomplete: it can find a tour, but never show that there is none.

use fastrand::Rng;
use ktour_graph::{MoveGraph, WalkLengths};
use ktour_problem::{Problem, RuleKind, Square, Vertex};
use ktour_stop::{Stop, Stopped};

/// The cost of entering a square that is already in use, on top of its price.
const CONGESTION: i32 = 1024;

/// How much a price changes when its fault is picked. Larger steps create more faults than they remove.
const PRICE_STEP: i32 = 8;

/// Prices lose an eighth after this many turns for each square.
const DECAY_PERIOD: usize = 4;

/// Each entry to a square costs a random amount below this, which breaks ties between segments.
const NOISE: i32 = 256;

/// The most places by which a rerouted segment extends in each direction.
const MAX_EXTENT: usize = 6;

const NOWHERE: u32 = u32::MAX;

/// The local search, which can be paused and resumed. A *place* is an index into its walk.
pub struct ClueRouter<'a> {
    moves: &'a MoveGraph,
    /// The square at each place. A closed walk begins at its first clue, and repeats that at its end.
    walk: Vec<Vertex>,
    is_clue: Vec<bool>,
    /// The step, from 0, of the first place.
    offset: usize,
    /// The places at which each square is visited.
    visits: Vec<Vec<u32>>,
    prices: Vec<i32>,
    /// Every square that is not visited once, and perhaps others.
    faults: Vec<Vertex>,
    is_listed: Vec<bool>,
    /// The candidate segments of a rerouting, as a tree with a layer for each place, and each square's latest node.
    nodes: Vec<Node>,
    latest: Vec<u32>,
    rng: Rng,
    turns: usize,
    work: u64,
}

#[derive(Clone, Copy)]
struct Node {
    vertex: Vertex,
    parent: u32,
    cost: i32,
    /// How many squares in use it has entered.
    crowded: u32,
}

impl<'a> ClueRouter<'a> {
    /// Whether the router keeps this kind of rule.
    pub fn supports(kind: RuleKind) -> bool {
        kind == RuleKind::Clues || MoveGraph::expresses(kind)
    }

    /// Routes a first walk. Returns `None` if no step is known, if no walk joins two of the clues, or if the problem has
    /// a rule that is not supported.
    pub fn new(problem: &Problem, moves: &'a MoveGraph, rng: Rng, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let (len, clues) = (moves.graph.len(), problem.known_steps());
        let is_supported = problem.rules().iter().all(|rule| Self::supports(rule.kind()));
        let Some(&(first, _)) = clues.first().filter(|_| is_supported) else { return Ok(None) };
        let offset = if problem.is_closed() { first as usize - 1 } else { 0 };
        let mut walk = vec![NOWHERE; len];
        let mut visits = vec![Vec::new(); len];
        for (step, square) in clues {
            let (place, Some(vertex)) = (step as usize - 1 - offset, moves.squares.vertex(square)) else { continue };
            walk[place] = vertex;
            visits[vertex as usize].push(place as u32);
        }
        if problem.is_closed() {
            walk.push(walk[0]);
        }
        let mut router = Self {
            moves,
            is_clue: walk.iter().map(|&vertex| vertex != NOWHERE).collect(),
            walk,
            offset,
            visits,
            prices: vec![0; len],
            faults: moves.graph.vertices().collect(),
            is_listed: vec![true; len],
            nodes: Vec::new(),
            latest: vec![NOWHERE; len],
            rng,
            turns: 0,
            work: 0,
        };
        Ok(router.route_all(stop)?.then_some(router))
    }

    /// The walk as it stands, from its first step.
    pub fn squares(&self) -> Vec<Square> {
        let mut squares: Vec<_> =
            self.walk[..self.visits.len()].iter().map(|&at| self.moves.squares.square(at)).collect();
        squares.rotate_right(self.offset);
        squares
    }

    /// Searches for about `work` units, and returns whether the walk is a tour.
    pub fn run(&mut self, work: u64, stop: &Stop) -> Result<bool, Stopped> {
        let limit = self.work.saturating_add(work);
        while !self.faults.is_empty() {
            let pick = self.rng.usize(..self.faults.len());
            let vertex = self.faults[pick] as usize;
            if self.visits[vertex].len() == 1 {
                self.is_listed[self.faults.swap_remove(pick) as usize] = false;
                continue;
            }
            stop.check()?;
            if self.work >= limit {
                return Ok(false);
            }
            self.work += 4;
            self.turns += 1;
            if self.turns.is_multiple_of(self.prices.len() * DECAY_PERIOD) {
                self.prices.iter_mut().for_each(|price| *price -= *price / 8);
            }
            let missed = self.visits[vertex].is_empty();
            self.prices[vertex] += if missed { -PRICE_STEP } else { PRICE_STEP };
            let near =
                if missed { self.rng.choice(self.moves.graph.neighbours(vertex as Vertex)).copied() } else { None };
            if let Some(&place) = self.rng.choice(&self.visits[near.map_or(vertex, |near| near as usize)]) {
                self.reroute_around(place as usize);
            }
        }
        Ok(true)
    }

    fn place(&mut self, place: usize, vertex: Vertex) {
        self.walk[place] = vertex;
        self.visits[vertex as usize].push(place as u32);
        self.mark_fault(vertex);
    }

    fn rip_up(&mut self, place: usize) {
        let vertex = self.walk[place];
        self.visits[vertex as usize].retain(|&own| own as usize != place);
        self.mark_fault(vertex);
    }

    fn mark_fault(&mut self, vertex: Vertex) {
        if !std::mem::replace(&mut self.is_listed[vertex as usize], true) {
            self.faults.push(vertex);
        }
    }

    /// Routes the segments between clues, shortest first, and then those that lead to free ends.
    fn route_all(&mut self, stop: &Stop) -> Result<bool, Stopped> {
        let clues: Vec<_> = (0..self.walk.len()).filter(|&place| self.is_clue[place]).collect();
        let mut gaps: Vec<_> = clues.windows(2).map(|pair| (pair[0], pair[1])).collect();
        gaps.sort_by_key(|(from, to)| to - from);
        let mut lengths = WalkLengths::new(self.visits.len());
        for (from, to) in gaps {
            stop.check()?;
            lengths.measure(&self.moves.graph, self.walk[to], to - from);
            // The second test fails only on a square with no moves, which is at distance 0 from itself.
            let arrives = |vertex, place| lengths.arrives(vertex, to - place);
            if !arrives(self.walk[from], from)
                || !(from + 1..to).all(|place| self.extend(place, place - 1, |vertex| arrives(vertex, place)))
            {
                return Ok(false);
            }
        }
        let (first, last) = (clues[0], clues[clues.len() - 1]);
        let before = (0..first).rev().map(|place| (place, place + 1));
        let after = (last + 1..self.walk.len()).map(|place| (place, place - 1));
        Ok(before.chain(after).all(|(place, from)| self.extend(place, from, |_| true)))
    }

    /// Fills `place` with a neighbour of the square at `from`, by Warnsdorff's rule. Returns whether there was one.
    fn extend(&mut self, place: usize, from: usize, is_allowed: impl Fn(Vertex) -> bool) -> bool {
        let (graph, visits) = (&self.moves.graph, &self.visits);
        let onward = |at| graph.neighbours(at).iter().filter(|&&next| visits[next as usize].is_empty()).count();
        let choices = graph.neighbours(self.walk[from]).iter().copied().filter(|&at| is_allowed(at));
        let rank = |at: Vertex| match visits[at as usize].len() {
            0 => (0, onward(at)),
            used => (used, usize::MAX - onward(at)),
        };
        let best = choices.min_by_key(|&at| (rank(at), self.rng.u32(..)));
        best.map(|vertex| self.place(place, vertex)).is_some()
    }

    /// Reroutes a segment of random length at `place`, or beside it if that is a clue.
    fn reroute_around(&mut self, place: usize) {
        let len = self.walk.len();
        let place = match self.is_clue[place] {
            true if self.rng.bool() => place + 1,
            true if place == 0 && len > self.visits.len() => len - 2,
            true => place.wrapping_sub(1),
            false => place,
        };
        if self.is_clue.get(place) != Some(&false) {
            return;
        }
        if self.rng.u8(..5) == 0 {
            return self.reverse_from(place);
        }
        let longest = self.rng.usize(1..=MAX_EXTENT);
        let (back, on) = (self.rng.usize(..=longest), self.rng.usize(..=longest));
        let low =
            (place.saturating_sub(back)..=place).rev().take_while(|&at| !self.is_clue[at]).last().unwrap_or(place);
        let high = (place..len.min(place + on + 1)).take_while(|&at| !self.is_clue[at]).last().unwrap_or(place);
        let mut places: Vec<_> = (low..=high).collect();
        let mut ends =
            [low.checked_sub(1), Some(high + 1).filter(|&at| at < len)].map(|end| end.map(|at| self.walk[at]));
        if ends[0].is_none() || ends[1].is_some() && self.rng.bool() {
            places.reverse();
            ends.reverse();
        }
        if let [Some(from), to] = ends {
            self.reroute(&places, from, to);
        }
    }

    /// Reverses a segment that begins at `place`, if its ends allow that (a 2-opt move). The cost stays the same, but
    /// the squares at the ends get new neighbours in the walk.
    fn reverse_from(&mut self, place: usize) {
        let graph = &self.moves.graph;
        let forward = self.rng.bool();
        let beside = |at: usize, up: bool| self.walk.get(if up { at + 1 } else { at.wrapping_sub(1) }).copied();
        let Some(pivot) = beside(place, !forward) else { return };
        let fits = |&other: &usize| {
            other != place
                && (other > place) == forward
                && beside(other, forward).is_none_or(|beyond| graph.adjacent(beyond, self.walk[place]))
                && !self.is_clue[place.min(other)..=place.max(other)].contains(&true)
        };
        let others = graph.neighbours(pivot).iter().flat_map(|&next| &self.visits[next as usize]);
        let others: Vec<_> = others.map(|&other| other as usize).filter(fits).collect();
        let Some(&other) = self.rng.choice(&others) else { return };
        let (low, high) = (place.min(other), place.max(other));
        let old = self.walk[low..=high].to_vec();
        (low..=high).for_each(|at| self.rip_up(at));
        (low..=high).rev().zip(old).for_each(|(at, vertex)| self.place(at, vertex));
        self.work += (high - low) as u64 / 4;
    }

    /// Fills `places` with a cheap segment from `from` to `to`, or to anywhere if that is `None`. As in Viterbi's
    /// algorithm, each layer keeps only the best segment to each square, so the cheapest of all may be missed.
    fn reroute(&mut self, places: &[usize], from: Vertex, to: Option<Vertex>) {
        let graph = &self.moves.graph;
        let (mut old_cost, mut old_crowded) = (0, 0);
        for &place in places {
            self.rip_up(place);
            let vertex = self.walk[place] as usize;
            let crowded = !self.visits[vertex].is_empty();
            old_cost += self.prices[vertex] + CONGESTION * i32::from(crowded) + NOISE / 2;
            old_crowded += u32::from(crowded);
        }
        self.nodes.clear();
        self.nodes.push(Node { vertex: from, parent: NOWHERE, cost: 0, crowded: 0 });
        let mut layer = 0..1;
        for _ in places {
            for parent in layer.clone() {
                let node = self.nodes[parent];
                for &vertex in graph.neighbours(node.vertex) {
                    let crowded = !self.visits[vertex as usize].is_empty() || self.segment_visits(node.parent, vertex);
                    if node.crowded + u32::from(crowded) > old_crowded + 1 {
                        continue;
                    }
                    let entry_cost =
                        self.prices[vertex as usize] + CONGESTION * i32::from(crowded) + self.rng.i32(0..NOISE);
                    let (cost, crowded) = (node.cost + entry_cost, node.crowded + u32::from(crowded));
                    let new = Node { vertex, parent: parent as u32, cost, crowded };
                    let latest = self.latest[vertex as usize] as usize;
                    match self.nodes.get_mut(latest).filter(|other| latest >= layer.end && other.vertex == vertex) {
                        Some(other) if other.cost <= cost => {}
                        Some(other) => *other = new,
                        None => {
                            self.latest[vertex as usize] = self.nodes.len() as u32;
                            self.nodes.push(new);
                        }
                    }
                }
            }
            layer = layer.end..self.nodes.len();
        }
        self.work += layer.start as u64;
        let arrivals = layer.filter(|&last| to.is_none_or(|to| graph.adjacent(self.nodes[last].vertex, to)));
        let mut best =
            arrivals.min_by_key(|&last| self.nodes[last].cost).filter(|&last| self.nodes[last].cost <= old_cost);
        for &place in places.iter().rev() {
            self.place(place, best.map_or(self.walk[place], |node| self.nodes[node].vertex));
            best = best.map(|node| self.nodes[node].parent as usize);
        }
    }

    /// Whether the segment that ends at `node` visits `vertex`.
    #[inline]
    fn segment_visits(&self, mut node: u32, vertex: Vertex) -> bool {
        while let Some(at) = self.nodes.get(node as usize) {
            if at.vertex == vertex {
                return true;
            }
            node = at.parent;
        }
        false
    }
}
