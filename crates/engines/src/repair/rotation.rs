//! Joins subtours by rotation and extension (Pósa 1976).
//!
//! One subtour is opened into a path. Its *head* takes an edge to some vertex, which gives up a mate, and that mate is
//! the new head. Within the path this is a rotation, and into another subtour it is an extension that takes the whole
//! subtour in. No move makes a new subtour, so this gets through graphs in which most flips would, such as
//! triangulations. The head goes where it has been least often, which takes it out of dead ends and, in the end, back
//! to the other end of the path.
//!
//! The path is kept as a cycle whose edge from the head to the *tail* need not be in the graph.

use std::num::NonZeroUsize;

use fastrand::Rng;
use ktour_graph::{Graph, Vertex};
use ktour_stop::{Stop, Stopped};

use super::adjacency::Adjacency;
use super::factor::Factor;
use super::subtours::Subtours;
use crate::luby::luby;

/// The work that it counts for to list the moves of the head, and to work out the effect of one.
const MOVE_WORK: u64 = 15;

/// The search starts again after this many moves for each vertex without an extension, times a term of Luby's sequence.
const PATIENCE: u64 = 100;

/// An extension is recent for this many moves for each vertex.
const RECENT: u64 = 20;

/// The most neighbours of the head that one move considers.
const MAX_PIVOTS: usize = 8;

/// Moves are ranked by how often their new head has been one, plus a random number below this.
const NOISE: u32 = 3;

/// The head and the tail change places once in this many moves.
const SWAP_ODDS: u32 = 16;

/// A random walk of the ends of a path.
pub struct Rotations<'a> {
    graph: &'a Graph,
    /// The vertices from this one on are the outside of an open tour.
    inside: Vertex,
    first: &'a Factor,
    factor: Factor,
    subtours: Subtours,
    /// The head and the tail, or `None` while the edge between them is in the graph.
    ends: Option<[Vertex; 2]>,
    /// How often each vertex has been the head.
    tries: Vec<u32>,
    /// A buffer for the moves of the head, each as its rank, its pivot and the new head.
    candidates: Vec<(u32, Vertex, Vertex)>,
    starts: u64,
    moves_since_extension: u64,
    /// The work done in the current run.
    work: u64,
    rng: Rng,
}

impl<'a> Rotations<'a> {
    /// Starts from a 2-factor of `graph`.
    pub fn new(graph: &'a Graph, inside: Vertex, first: &'a Factor, rng: Rng, stop: &Stop) -> Result<Self, Stopped> {
        let (factor, subtours) = (first.clone(), Subtours::new(first, &[graph.vertices()], NonZeroUsize::MIN, stop)?);
        let (tries, candidates) = (vec![0; graph.len()], Vec::new());
        let (ends, starts, moves_since_extension) = (None, 1, 0);
        Ok(Self {
            graph,
            inside,
            first,
            factor,
            subtours,
            ends,
            tries,
            candidates,
            starts,
            moves_since_extension,
            work: 0,
            rng,
        })
    }

    /// Whether the latest extension was recent, or the search has only just begun.
    pub fn is_advancing(&self) -> bool {
        self.moves_since_extension < RECENT * self.graph.len() as u64
    }

    /// Moves for about `budget` units of work, and returns a Hamiltonian cycle if it gets to one.
    pub fn run(&mut self, budget: u64, stop: &Stop) -> Result<Option<Factor>, Stopped> {
        if self.moves_since_extension > PATIENCE * self.graph.len() as u64 * luby(self.starts) {
            *self = Self {
                starts: self.starts + 1,
                ..Self::new(self.graph, self.inside, self.first, self.rng.fork(), stop)?
            };
        }
        self.work = 0;
        for turn in 0.. {
            stop.check_at(turn)?;
            if self.work >= budget {
                break;
            }
            self.work += MOVE_WORK;
            if self.ends.is_none() && self.subtours.ids().len() == 1 {
                return Ok(Some(self.factor.clone()));
            }
            self.moves_since_extension += 1;
            if let Some(mut ends) = self.ends.or_else(|| self.open()) {
                if ends[1] < self.inside && self.rng.u32(..SWAP_ODDS) == 0 {
                    ends.reverse();
                }
                let [head, tail] = [self.advance(ends).unwrap_or(ends[0]), ends[1]];
                self.ends = (!self.graph.adjacent(head, tail)).then_some([head, tail]);
            }
        }
        Ok(None)
    }

    /// Picks an edge at which to open a subtour, as the head and the tail.
    ///
    /// An open tour is nearly always opened at the outside, because its own ends can move and need not meet again.
    fn open(&mut self) -> Option<[Vertex; 2]> {
        let Self { graph, inside, factor, subtours, rng, .. } = self;
        let mut free_ends = (*inside..graph.vertices().end).filter(|&end| factor.releasable(end).next().is_some());
        let outside = if rng.bool() { free_ends.next() } else { free_ends.next_back() };
        let tail = outside.filter(|_| rng.usize(..8 * graph.len()) > 0).unwrap_or_else(|| {
            let subtour = subtours.ids()[rng.usize(..subtours.ids().len())];
            subtours.random_vertex(subtour, rng)
        });
        let head = if rng.bool() { factor.releasable(tail).next() } else { factor.releasable(tail).last() };
        Some([head?, tail])
    }

    /// Tries one rotation or extension at the head, and returns the new head.
    fn advance(&mut self, [head, tail]: [Vertex; 2]) -> Option<Vertex> {
        let Self { graph, factor, subtours, tries, candidates, rng, .. } = self;
        candidates.clear();
        for pivot in graph.rotated(head, rng.u32(..)).take(MAX_PIVOTS).filter(|&pivot| !factor.uses(head, pivot)) {
            let mates = factor.releasable(pivot).filter(|&mate| mate != tail && !factor.uses(mate, tail));
            candidates.extend(mates.map(|mate| (tries[mate as usize] + rng.u32(..NOISE), pivot, mate)));
        }
        candidates.sort_unstable();
        for &(_, pivot, mate) in &*candidates {
            let cycle = [head, pivot, mate, tail, head];
            self.work += MOVE_WORK;
            let effect = subtours.effect_of(&cycle);
            if effect.subtours_added() <= 0 {
                self.moves_since_extension *= u64::from(effect.subtours_added() == 0);
                tries[mate as usize] += 1;
                subtours.apply(&effect);
                factor.flip(&cycle);
                return Some(mate);
            }
        }
        None
    }
}
