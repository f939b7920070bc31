//! Lower bounds on the moves that are left.

use ktour_graph::Bfs;

use super::corridors::{Corridors, Totals};
use super::encoding::{NOWHERE, PlacementId, StateEncoding};
use super::movegen::{PackedMove, move_generator};
use crate::puzzle::Metric;

/// The sum of the moves that the goal's pieces would need if each were alone.
pub(crate) struct Distances {
    /// For each placement, the moves from it to the nearest goal of its class. Zero where a piece may stay anywhere.
    costs: Vec<u32>,
    /// The mean of the bound over pieces scattered at random.
    pub typical: u32,
}

impl Distances {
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

/// The distances, and what the [`Corridors`] add to them.
pub(crate) struct LowerBound {
    pub distances: Distances,
    corridors: Option<Corridors>,
}

impl LowerBound {
    pub fn new(encoding: &StateEncoding, metric: Metric) -> Self {
        let distances = Distances::new(encoding, metric);
        Self { corridors: Corridors::new(encoding, &distances.costs), distances }
    }

    /// The bound of the position whose pieces have these placements.
    pub fn of(&self, taken: &[PlacementId]) -> u32 {
        let mut estimate = Estimate::default();
        estimate.begin(self, taken);
        estimate.distance + estimate.totals.least
    }
}

/// The bound of one position, in a form from which those of its children follow quickly.
#[derive(Default)]
pub(super) struct Estimate {
    distance: u32,
    totals: Totals,
    scratch: Totals,
}

impl Estimate {
    #[inline]
    pub fn begin(&mut self, bound: &LowerBound, taken: &[PlacementId]) {
        self.distance = bound.distances.of(taken);
        bound.corridors.iter().for_each(|corridors| corridors.add_up(taken.iter().copied(), &mut self.totals));
    }

    /// Whether more than `most` moves are needed after `mv`.
    #[inline]
    pub fn exceeds(&mut self, bound: &LowerBound, taken: &[PlacementId], mv: PackedMove, most: u32) -> bool {
        let costs = &bound.distances.costs;
        let Some(slack) = most.checked_sub(self.distance + costs[mv.to as usize] - costs[mv.from as usize]) else {
            return true;
        };
        match &bound.corridors {
            Some(corridors) if corridors.is_lead(mv.from) => {
                corridors.add_up(taken.iter().map(|&own| if own == mv.from { mv.to } else { own }), &mut self.scratch);
                self.scratch.least > slack
            }
            // The move adds at most one to a total.
            Some(corridors) => {
                self.totals.least >= slack && corridors.least_after(&self.totals, mv.from, mv.to) > slack
            }
            None => false,
        }
    }
}
