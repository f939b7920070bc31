//! A lower bound on the moves that are left: what the goal's pieces would need if each were alone.
//!
//! A move shifts one piece, so it changes the bound by at most one. The bound is thus consistent, and a search that
//! prunes by it still meets every position first at its true depth.

use std::collections::VecDeque;

use crate::layout::{Layout, NOWHERE, SpotId};
use crate::mover::Mover;

pub(crate) struct Bound {
    /// For each spot, the moves from it to the nearest goal of its class. Zero where a piece may stay anywhere.
    pub costs: Vec<u32>,
    /// The bound of pieces scattered at random.
    pub typical: u32,
}

impl Bound {
    pub fn new(layout: &Layout, mover: &mut dyn Mover) -> Self {
        let (mut costs, mut typical) = (vec![0; layout.spots.len()], 0.0);
        let mut seen = vec![false; costs.len()];
        for class in layout.classes.iter().filter(|class| class.goals.len() == class.members.len()) {
            let mut queue: VecDeque<SpotId> = class.goals.iter().copied().collect();
            class.goals.iter().for_each(|&goal| seen[goal as usize] = true);
            while let Some(at) = queue.pop_front() {
                for hop in
                    mover.hops(&[at], NOWHERE).iter().filter(|hop| !std::mem::replace(&mut seen[hop.to as usize], true))
                {
                    costs[hop.to as usize] = costs[at as usize] + 1;
                    queue.push_back(hop.to);
                }
            }
            let total: u32 = class.spots.clone().map(|spot| costs[spot as usize]).sum();
            typical += f64::from(total) * class.members.len() as f64 / class.spots.len() as f64;
        }
        Self { costs, typical: typical as u32 }
    }

    pub fn of(&self, taken: &[SpotId]) -> u32 {
        taken.iter().map(|&spot| self.costs[spot as usize]).sum()
    }
}
