//! The bound on turns and on distance, by Lagrangian relaxation.
//!
//! Each vertex picks its cheapest two edges, whatever its neighbours pick. An edge has a *price* at either end, and the
//! two add up to its length, so in a tour the prices add up to the tour's. Whatever they are, the picks' total is thus a
//! lower bound, and subgradient steps move them towards where the two ends agree.

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::space::{ANY, Heading, Space, turns};

/// Fewer steps than the first figure give nothing, and more than the second little more.
const STEPS: std::ops::RangeInclusive<u64> = 8..=20_000;

#[derive(Clone)]
pub(crate) struct Prices {
    /// The heading and the price at each slot of the graph.
    slots: Vec<(Heading, i64)>,
    turn: i64,
    /// The cost of each vertex's pick.
    floors: Vec<i64>,
    pub total: i64,
}

impl Prices {
    /// The best prices that about so much work finds, unless that is too little or needlessly much.
    pub fn ascend(space: &Space, work: u64, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let graph = &space.graph;
        let steps = 2 * work / graph.slot_count().max(1) as u64;
        let steps = if space.count <= 100 { steps.max(200) } else { steps };
        if !STEPS.contains(&steps) {
            return Ok(None);
        }
        let shortest = space.lengths()[0];
        let halves = graph.vertices().flat_map(|a| graph.neighbours(a).iter().map(move |&b| (a, b)));
        let halved = |(a, b)| match space.leap(a, b) {
            _ if a == space.count => (ANY, -shortest / 2),
            _ if b == space.count => (ANY, shortest / 2),
            (heading, length) => (heading, length / 2),
        };
        let slots = halves.clone().map(halved).collect();
        let twins: Vec<_> = halves.map(|(a, b)| graph.slot(b, a).expect("an edge has two ends") as u32).collect();
        let mut now = Self { slots, turn: space.grain, floors: vec![0; graph.len()], total: i64::MIN };
        let (mut best, mut pushes) = (now.clone(), vec![0f32; twins.len()]);
        let (mut stride, decay) = (0.1 * space.grain as f32, 0.002f32.powf(1.0 / steps as f32));
        for _ in 0..steps {
            // Momentum damps the zigzag of plain subgradient steps.
            pushes.iter_mut().for_each(|push| *push = if push.abs() < 1e-6 { 0.0 } else { *push * 0.7 });
            for vertex in graph.vertices() {
                stop.check_at(vertex as usize)?;
                let (cost, picked) = now.pick(space, vertex);
                now.floors[vertex as usize] = cost;
                for slot in picked.into_iter().flatten() {
                    pushes[slot] += 1.0;
                    pushes[twins[slot] as usize] -= 1.0;
                }
            }
            now.total = now.floors.iter().sum();
            if now.total > best.total {
                best.clone_from(&now);
            }
            for (slot, &twin) in twins.iter().enumerate().filter(|&(slot, &twin)| slot < twin as usize) {
                let shift = (pushes[slot] * stride) as i64;
                now.slots[slot].1 += shift;
                now.slots[twin as usize].1 -= shift;
            }
            stride *= decay;
        }
        Ok(Some(best).filter(|_| space.count > 1))
    }

    /// The cheapest two slots of a vertex that include its forced edges, and their cost.
    fn pick(&self, space: &Space, vertex: Vertex) -> (i64, Option<[usize; 2]>) {
        let slots = space.graph.slots(vertex);
        let forced = &space.forced[space.forced.partition_point(|edge| edge.0 < vertex)..];
        let mut forced = forced.iter().take_while(|edge| edge.0 == vertex).filter_map(|e| space.graph.slot(e.0, e.1));
        let mut best = (i64::MAX, None);
        let mut weigh = |a: usize, b: usize| {
            let cost = self.pair(a, b);
            if cost < best.0 && a != b {
                best = (cost, Some([a, b]));
            }
        };
        // Where no pair makes a turn, the cheapest slot is in the cheapest pair.
        let cheapest = || slots.clone().min_by_key(|&slot| self.slots[slot].1).filter(|_| vertex == space.count);
        match (forced.next().or_else(cheapest), forced.next()) {
            (Some(a), Some(b)) => weigh(a, b),
            (Some(a), None) => slots.for_each(|b| weigh(a, b)),
            _ => slots.clone().for_each(|a| (a + 1..slots.end).for_each(|b| weigh(a, b))),
        }
        if best.1.is_some() { best } else { (0, None) }
    }

    #[inline]
    fn pair(&self, a: usize, b: usize) -> i64 {
        let (a, b) = (self.slots[a], self.slots[b]);
        a.1 + b.1 + if turns(a.0, b.0) { self.turn } else { 0 }
    }

    /// How much more than its pick a vertex pays for the edges in these two slots. A tour costs the total, and this at
    /// each vertex.
    pub fn excess(&self, vertex: Vertex, a: usize, b: usize) -> i64 {
        self.pair(a, b) - self.floors[vertex as usize]
    }
}
