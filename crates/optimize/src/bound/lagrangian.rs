//! The lower bound on turns and on distance, by Lagrangian relaxation.
//!
//! The constraint that both ends of an edge agree on using it is relaxed, so each vertex picks its cheapest two edges
//! by itself. An edge has a *multiplier* at each end, which is what that end pays for it. The two add up to the cost of
//! the edge, so a tour pays its true cost. The sum of the cheapest picks is therefore a lower bound for any
//! multipliers, and subgradient ascent moves them to where the two ends agree.

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::geometry::{ANY, Heading, turns};
use crate::instance::Instance;

/// Fewer iterations than this give no useful bound, and more add little to it.
const ITERATIONS: std::ops::RangeInclusive<u64> = 8..=20_000;

#[derive(Clone)]
pub(crate) struct Multipliers {
    /// The heading and the multiplier at each slot of the graph.
    slots: Vec<(Heading, i64)>,
    /// The cost of a turn.
    turn: i64,
    /// The cost of each vertex's pick.
    pick_costs: Vec<i64>,
    /// The sum of the pick costs.
    pub bound: i64,
}

impl Multipliers {
    /// The best multipliers that about `work` finds, or `None` if that would be outside the useful [`ITERATIONS`].
    pub fn ascend(instance: &Instance, work: u64, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let graph = &instance.graph;
        let iterations = 2 * work / graph.slot_count().max(1) as u64;
        let iterations = if instance.count <= 100 { iterations.max(200) } else { iterations };
        if !ITERATIONS.contains(&iterations) {
            return Ok(None);
        }
        let shortest = instance.move_costs[0];
        let halves = graph.vertices().flat_map(|a| graph.neighbours(a).iter().map(move |&b| (a, b)));
        let halved = |(a, b)| match instance.leap(a, b) {
            _ if a == instance.count => (ANY, -shortest / 2),
            _ if b == instance.count => (ANY, shortest / 2),
            (heading, length) => (heading, length / 2),
        };
        let slots = halves.clone().map(halved).collect();
        let opposite_slots: Vec<_> =
            halves.map(|(a, b)| graph.slot(b, a).expect("an edge has two ends") as u32).collect();
        let mut now = Self { slots, turn: instance.unit, pick_costs: vec![0; graph.len()], bound: i64::MIN };
        let (mut best, mut gradient) = (now.clone(), vec![0f32; opposite_slots.len()]);
        let (mut step_size, decay) = (0.1 * instance.unit as f32, 0.002f32.powf(1.0 / iterations as f32));
        for _ in 0..iterations {
            // Momentum damps the zigzag of plain subgradient steps.
            gradient.iter_mut().for_each(|slope| *slope = if slope.abs() < 1e-6 { 0.0 } else { *slope * 0.7 });
            for vertex in graph.vertices() {
                stop.check_at(vertex as usize)?;
                let (cost, picked) = now.pick(instance, vertex);
                now.pick_costs[vertex as usize] = cost;
                for slot in picked.into_iter().flatten() {
                    gradient[slot] += 1.0;
                    gradient[opposite_slots[slot] as usize] -= 1.0;
                }
            }
            now.bound = now.pick_costs.iter().sum();
            if now.bound > best.bound {
                best.clone_from(&now);
            }
            for (slot, &opposite) in
                opposite_slots.iter().enumerate().filter(|&(slot, &opposite)| slot < opposite as usize)
            {
                let shift = (gradient[slot] * step_size) as i64;
                now.slots[slot].1 += shift;
                now.slots[opposite as usize].1 -= shift;
            }
            step_size *= decay;
        }
        Ok(Some(best).filter(|_| instance.count > 1))
    }

    /// The cheapest two slots of a vertex that include its forced edges, and their cost.
    fn pick(&self, instance: &Instance, vertex: Vertex) -> (i64, Option<[usize; 2]>) {
        let slots = instance.graph.slots(vertex);
        let forced = &instance.forced[instance.forced.partition_point(|edge| edge.0 < vertex)..];
        let mut forced =
            forced.iter().take_while(|edge| edge.0 == vertex).filter_map(|e| instance.graph.slot(e.0, e.1));
        let mut best = (i64::MAX, None);
        let mut weigh = |a: usize, b: usize| {
            let cost = self.pair(a, b);
            if cost < best.0 && a != b {
                best = (cost, Some([a, b]));
            }
        };
        // No pair makes a turn at the outside, so its cheapest slot is in its cheapest pair.
        let cheapest = || slots.clone().min_by_key(|&slot| self.slots[slot].1).filter(|_| vertex == instance.count);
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

    /// How much more than its pick a vertex pays for the edges in these two slots. The cost of a tour is the bound plus
    /// the reduced costs of all its vertices.
    pub fn reduced_cost(&self, vertex: Vertex, a: usize, b: usize) -> i64 {
        self.pair(a, b) - self.pick_costs[vertex as usize]
    }
}
