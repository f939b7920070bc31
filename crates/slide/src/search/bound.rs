//! A lower bound on the moves that are left: the sum of what the goal's pieces would need if each were alone.
//!
//! A move shifts one piece, so it changes the bound by at most one. The bound is thus a consistent heuristic, and a
//! search that prunes by it still meets every position first at its true depth.

use ktour_graph::Bfs;

use super::encoding::{NOWHERE, PlacementId, StateEncoding};
use super::movegen::move_generator;
use crate::puzzle::Metric;

pub(crate) struct LowerBound {
    /// For each placement, the moves from it to the nearest goal of its class. Zero where a piece may stay anywhere.
    pub costs: Vec<u32>,
    /// The mean of the bound over pieces scattered at random.
    pub typical: u32,
}

impl LowerBound {
    pub fn new(encoding: &StateEncoding, metric: Metric) -> Self {
        let bounded = || encoding.classes.iter().filter(|class| class.goals.len() == class.members.len());
        let (mut bfs, mut generator) = (Bfs::<u32>::new(encoding.placements.len()), move_generator(encoding, metric));
        bfs.restart(bounded().flat_map(|class| class.goals.iter().copied()));
        while let Some((at, cost)) = bfs.pop() {
            generator.moves(&[at], NOWHERE).iter().for_each(|mv| _ = bfs.reach(mv.to, cost + 1));
        }
        let costs: Vec<_> =
            (0..encoding.placements.len() as PlacementId).map(|at| bfs.depth(at).unwrap_or(0)).collect();
        let means = bounded().map(|class| {
            let total: u32 = class.placements.clone().map(|at| costs[at as usize]).sum();
            f64::from(total) * class.members.len() as f64 / class.placements.len() as f64
        });
        Self { typical: means.sum::<f64>() as u32, costs }
    }

    /// The bound of the position whose pieces have these placements.
    pub fn of(&self, taken: &[PlacementId]) -> u32 {
        taken.iter().map(|&placement| self.costs[placement as usize]).sum()
    }
}
