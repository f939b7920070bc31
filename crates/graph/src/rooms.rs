//! The rooms of a graph, such as those of a floor plan.
//!
//! Edges that lie on a common cycle of three or four belong to one *room*, and an edge on no such cycle is a room by
//! itself. Blocks are defined in the same way by cycles of any length, so rooms are parts of blocks. A *door* is a vertex
//! with edges in several rooms, and so a local cut vertex (Diestel, Jacobs, Knappe and Kurkofka 2022).

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::disjoint::UnionFind;
use crate::graph::Graph;

/// Finding the rooms looks at each two edges that meet. A graph with more such pairs than this for each vertex is too
/// dense to have narrow doors.
const MAX_PAIRS: u64 = 1000;

/// A division of a graph's edges into rooms.
#[derive(Debug)]
pub struct Rooms {
    /// The room of the edge in each slot.
    pub of_slots: Vec<u32>,
    /// The number of rooms.
    pub count: usize,
}

impl Graph {
    /// The rooms, unless the graph is too dense.
    pub fn rooms(&self, stop: &Stop) -> Result<Option<Rooms>, Stopped> {
        let pairs: u64 = self.vertices().map(|vertex| (self.neighbours(vertex).len() as u64).pow(2)).sum();
        if pairs > MAX_PAIRS * self.len() as u64 {
            return Ok(None);
        }
        let mut sets = UnionFind::new(self.slot_count());
        // For each vertex, the latest `first` that reached it in one or two moves, and the slots of those moves.
        let mut ways = vec![(Vertex::MAX, [0; 2]); self.len()];
        for first in self.vertices() {
            stop.check_at(first as usize)?;
            // Each cycle is found from its least vertex, as two ways to the vertex opposite.
            let later =
                |from| self.slots(from).map(|slot| (slot as u32, self.target(slot))).filter(|move_| move_.1 > first);
            later(first).for_each(|(slot, next)| ways[next as usize] = (first, [slot; 2]));
            for (slot, next) in later(first) {
                sets.union(slot, self.slot(next, first).expect("an edge has two ends") as u32);
                for (onward, opposite) in later(next) {
                    match ways[opposite as usize] {
                        (from, [a, b]) if from == first => {
                            [onward, a, b].into_iter().for_each(|other| _ = sets.union(slot, other))
                        }
                        _ => ways[opposite as usize] = (first, [slot, onward]),
                    }
                }
            }
        }
        let (mut labels, mut count) = (Vec::with_capacity(self.slot_count()), 0);
        for slot in 0..self.slot_count() as u32 {
            let root = sets.find(slot);
            labels.push(if root == slot { count } else { labels[root as usize] });
            count += u32::from(root == slot);
        }
        Ok(Some(Rooms { of_slots: labels, count: count as usize }))
    }
}
