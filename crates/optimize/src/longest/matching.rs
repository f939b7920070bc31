//! A 2-matching: at most two edges at each vertex. Every path and circuit is one, so the largest bounds their length.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, complete};
use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::space::NONE;

/// The parent of a vertex that has been dropped.
const DROPPED: Vertex = NONE - 1;

/// How often a vertex that must stay takes an edge from another, before the attempt is given up.
const SHOVES: usize = 1000;

pub(super) struct Matching<'a> {
    graph: &'a Graph,
    mates: Vec<[Vertex; 2]>,
    /// The vertex from which a search reached each, or [`NONE`].
    parents: Vec<Vertex>,
    reached: Vec<Vertex>,
}

impl<'a> Matching<'a> {
    /// A largest 2-matching if the graph has two colours, and otherwise a large one.
    pub fn new(graph: &'a Graph, rng: &mut Rng, stop: &Stop) -> Result<Self, Stopped> {
        let len = graph.len();
        let mut own = Self { graph, mates: vec![[NONE; 2]; len], parents: vec![NONE; len], reached: Vec::new() };
        // Repair chooses nearly all the edges far faster than one search for each would.
        let circuit = Circuit { graph: graph.clone(), forced: Vec::new(), colours: graph.two_colouring() };
        let mut factor = Factor::new(&circuit);
        if let Err(Halt::Stopped(stopped)) = complete(&circuit, &mut factor, len as Vertex, rng, stop) {
            return Err(stopped);
        }
        factor.edges().for_each(|(a, b)| own.exchange(a, b, true));
        for vertex in graph.vertices().filter(|&v| circuit.colours.as_ref().is_none_or(|colours| colours[v as usize])) {
            stop.check_at(vertex as usize)?;
            while own.lacks(vertex) && own.parents[vertex as usize] == NONE {
                // What a failed search has reached is of no use to any later one, so its marks stay.
                let kept = own.reached.len();
                if own.augment(vertex) {
                    own.forget(kept);
                    stop.check()?;
                }
            }
        }
        own.forget(0);
        Ok(own)
    }

    /// The most edges that a 2-matching of `graph` can have, or a little more.
    pub fn bound(graph: &Graph, rng: &mut Rng, stop: &Stop) -> Result<usize, Stopped> {
        if graph.two_colouring().is_some() {
            return Ok(Matching::new(graph, rng, stop)?.edges().count());
        }
        // The double cover has two colours, and two copies of each 2-matching.
        let doubled = Graph::from_rows(2 * graph.len(), 2 * graph.slot_count(), |copy, row| {
            row.extend(graph.neighbours(copy / 2).iter().map(|other| 2 * other + 1 - copy % 2));
        });
        Ok(Matching::new(&doubled, rng, stop)?.edges().count() / 2)
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> {
        let rows = (0..).zip(&self.mates);
        rows.flat_map(|(a, mates)| mates.iter().filter(move |&&b| a < b && b != NONE).map(move |&b| (a, b)))
    }

    fn lacks(&self, vertex: Vertex) -> bool {
        self.mates[vertex as usize].contains(&NONE)
    }

    fn exchange(&mut self, a: Vertex, b: Vertex, chosen: bool) {
        for (end, other) in [(a, b), (b, a)] {
            let (mates, (old, new)) =
                (&mut self.mates[end as usize], if chosen { (NONE, other) } else { (other, NONE) });
            mates[usize::from(mates[0] != old)] = new;
        }
    }

    fn forget(&mut self, kept: usize) {
        self.reached.drain(kept..).for_each(|vertex| self.parents[vertex as usize] = NONE);
    }

    /// Gives `root` one more edge along a shortest alternating path, if there is one. It leaves its marks.
    fn augment(&mut self, root: Vertex) -> bool {
        let mut takers = std::collections::VecDeque::from([root]);
        self.mark(root, root);
        while let Some(taker) = takers.pop_front() {
            for &giver in self.graph.neighbours(taker) {
                if self.mates[taker as usize].contains(&giver) || !self.mark(giver, taker) {
                    continue;
                }
                if self.lacks(giver) {
                    let parent = |&at: &Vertex| (at != root).then(|| self.parents[at as usize]);
                    let path: Vec<_> = std::iter::successors(Some(giver), parent).collect();
                    path[1..].chunks_exact(2).for_each(|edge| self.exchange(edge[0], edge[1], false));
                    path.chunks_exact(2).for_each(|edge| self.exchange(edge[0], edge[1], true));
                    return true;
                }
                takers.extend(self.mates[giver as usize].into_iter().filter(|&mate| self.mark(mate, giver)));
            }
        }
        false
    }

    fn mark(&mut self, vertex: Vertex, parent: Vertex) -> bool {
        let is_new = self.parents[vertex as usize] == NONE;
        if is_new {
            self.parents[vertex as usize] = parent;
            self.reached.push(vertex);
        }
        is_new
    }

    /// Drops vertices, none of them `required`, until all the others have two edges, and returns those others.
    pub fn trim(&mut self, required: &[bool], rng: &mut Rng, stop: &Stop) -> Result<Option<Vec<Vertex>>, Stopped> {
        // Those that lack an edge from the outset are known to have no way of getting one.
        let mut waiting: Vec<_> = self.graph.vertices().filter(|&v| self.lacks(v)).map(|v| (v, false)).collect();
        let mut shoves = 0;
        while let Some((vertex, may_search)) = waiting.pop() {
            stop.check()?;
            if !self.lacks(vertex) || self.parents[vertex as usize] == DROPPED {
                continue;
            }
            let is_served = may_search && self.augment(vertex);
            self.forget(0);
            if is_served {
                waiting.push((vertex, true));
            } else if required[vertex as usize] {
                shoves += 1;
                let Some(&giver) = rng.choice(self.graph.neighbours(vertex)).filter(|_| shoves < SHOVES) else {
                    return Ok(None);
                };
                waiting.push((vertex, true));
                let evicted = self.mates[giver as usize][rng.usize(..2)];
                if evicted != NONE && !self.mates[vertex as usize].contains(&giver) {
                    self.exchange(giver, evicted, false);
                    self.exchange(vertex, giver, true);
                    waiting.push((evicted, true));
                }
            } else {
                self.parents[vertex as usize] = DROPPED;
                for mate in self.mates[vertex as usize].into_iter().filter(|&mate| mate != NONE) {
                    self.exchange(vertex, mate, false);
                    waiting.push((mate, true));
                }
            }
        }
        Ok(Some(self.graph.vertices().filter(|&vertex| !self.lacks(vertex)).collect()))
    }
}
