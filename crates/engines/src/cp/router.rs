//! Local search for a numbering that fits the clues, by negotiated congestion (McMurchie and Ebeling 1995).
//!
//! The state is a walk that makes only legal moves and meets every clue, but may visit some squares twice and others
//! never. A short stretch near such a square is routed afresh at least cost. A square gets dearer while it is crowded
//! and cheaper while it is missed, which drives the faults about until they cancel. It never proves anything.

use fastrand::Rng;
use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};

use super::Reach;

/// What it costs to enter a square that is in use, beside its price.
const CROWDING: i32 = 1024;

/// How much a price changes when its fault is picked. Prices that rise faster make more faults than they mend.
const RISE: i32 = 8;

/// Prices lose an eighth after this many turns for each square.
const FADING: usize = 4;

/// Each entry to a square costs a random amount below this, so that equal stretches take turns.
const NOISE: i32 = 256;

/// The most places by which a stretch extends either way.
const REACH: usize = 6;

const NOWHERE: u32 = u32::MAX;

/// A search that can be made in spells.
pub struct Router<'a> {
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
    /// The stretches being compared, as a tree in layers, and each square's latest node in it.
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

impl<'a> Router<'a> {
    /// Lays a first walk. There is none if the problem has no clue, or two that no walk joins.
    pub fn new(problem: &Problem, moves: &'a MoveGraph, rng: Rng, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let (len, clues) = (moves.graph.len(), problem.known_steps());
        let Some(&(first, _)) = clues.first() else { return Ok(None) };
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
        Ok(router.lay_all(stop)?.then_some(router))
    }

    /// The walk as it stands, from its first step.
    pub fn squares(&self) -> Vec<Square> {
        let mut squares: Vec<_> =
            self.walk[..self.visits.len()].iter().map(|&at| self.moves.squares.square(at)).collect();
        squares.rotate_right(self.offset);
        squares
    }

    /// Works for about `work` units, and says whether the walk is a tour.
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
            if self.turns.is_multiple_of(self.prices.len() * FADING) {
                self.prices.iter_mut().for_each(|price| *price -= *price / 8);
            }
            let missed = self.visits[vertex].is_empty();
            self.prices[vertex] += if missed { -RISE } else { RISE };
            let near =
                if missed { self.rng.choice(self.moves.graph.neighbours(vertex as Vertex)).copied() } else { None };
            if let Some(&place) = self.rng.choice(&self.visits[near.map_or(vertex, |near| near as usize)]) {
                self.mend_around(place as usize);
            }
        }
        Ok(true)
    }

    fn place(&mut self, place: usize, vertex: Vertex) {
        self.walk[place] = vertex;
        self.visits[vertex as usize].push(place as u32);
        self.list(vertex);
    }

    fn lift(&mut self, place: usize) {
        let vertex = self.walk[place];
        self.visits[vertex as usize].retain(|&own| own as usize != place);
        self.list(vertex);
    }

    fn list(&mut self, vertex: Vertex) {
        if !std::mem::replace(&mut self.is_listed[vertex as usize], true) {
            self.faults.push(vertex);
        }
    }

    /// Lays the stretches between clues, shortest first, and then those to free ends.
    fn lay_all(&mut self, stop: &Stop) -> Result<bool, Stopped> {
        let anchors: Vec<_> = (0..self.walk.len()).filter(|&place| self.is_clue[place]).collect();
        let mut gaps: Vec<_> = anchors.windows(2).map(|pair| (pair[0], pair[1])).collect();
        gaps.sort_by_key(|(from, to)| to - from);
        let mut reach = Reach::new(self.visits.len());
        for (from, to) in gaps {
            stop.check()?;
            reach.spread(&self.moves.graph, self.walk[to], to - from);
            if !reach.arrives(self.walk[from], to - from) {
                return Ok(false);
            }
            for place in from + 1..to {
                self.lay(place, place - 1, |vertex| reach.arrives(vertex, to - place));
            }
        }
        let (first, last) = (anchors[0], anchors[anchors.len() - 1]);
        let before = (0..first).rev().map(|place| (place, place + 1));
        let after = (last + 1..self.walk.len()).map(|place| (place, place - 1));
        Ok(before.chain(after).all(|(place, from)| self.lay(place, from, |_| true)))
    }

    /// One move by Warnsdorff's rule.
    fn lay(&mut self, place: usize, from: usize, is_allowed: impl Fn(Vertex) -> bool) -> bool {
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

    /// Routes afresh a stretch of random length at `place`, or beside it if that is a clue.
    fn mend_around(&mut self, place: usize) {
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
        let longest = self.rng.usize(1..=REACH);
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

    /// Turns round a stretch that begins at `place`, if its ends allow. That changes no cost, and gives the squares
    /// there other neighbours in the walk.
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
        (low..=high).for_each(|at| self.lift(at));
        (low..=high).rev().zip(old).for_each(|(at, vertex)| self.place(at, vertex));
        self.work += (high - low) as u64 / 4;
    }

    /// Fills `places` with a cheap stretch from `from` to `to`, or to anywhere. It keeps one best way to each square
    /// in each layer, as in Viterbi's algorithm, so it may miss the cheapest.
    fn reroute(&mut self, places: &[usize], from: Vertex, to: Option<Vertex>) {
        let graph: &Graph = &self.moves.graph;
        let (mut old_cost, mut old_crowded) = (0, 0);
        for &place in places {
            self.lift(place);
            let vertex = self.walk[place] as usize;
            let crowded = !self.visits[vertex].is_empty();
            old_cost += self.prices[vertex] + CROWDING * i32::from(crowded) + NOISE / 2;
            old_crowded += u32::from(crowded);
        }
        self.nodes.clear();
        self.nodes.push(Node { vertex: from, parent: NOWHERE, cost: 0, crowded: 0 });
        let mut layer = 0..1;
        for _ in places {
            for parent in layer.clone() {
                let node = self.nodes[parent];
                for &vertex in graph.neighbours(node.vertex) {
                    let crowded = !self.visits[vertex as usize].is_empty() || self.passes(node.parent, vertex);
                    if node.crowded + u32::from(crowded) > old_crowded + 1 {
                        continue;
                    }
                    let toll = self.prices[vertex as usize] + CROWDING * i32::from(crowded) + self.rng.i32(0..NOISE);
                    let (cost, crowded) = (node.cost + toll, node.crowded + u32::from(crowded));
                    let new = Node { vertex, parent: parent as u32, cost, crowded };
                    let latest = self.latest[vertex as usize] as usize;
                    match self.nodes.get_mut(latest).filter(|rival| latest >= layer.end && rival.vertex == vertex) {
                        Some(rival) if rival.cost <= cost => {}
                        Some(rival) => *rival = new,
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

    /// Whether the stretch that ends at `node` visits `vertex`.
    #[inline]
    fn passes(&self, mut node: u32, vertex: Vertex) -> bool {
        while let Some(at) = self.nodes.get(node as usize) {
            if at.vertex == vertex {
                return true;
            }
            node = at.parent;
        }
        false
    }
}
