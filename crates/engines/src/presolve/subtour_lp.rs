//! The subtour relaxation (Dantzig, Fulkerson and Johnson 1954), which may use an edge in part.
//!
//! It is a linear program: each edge is used to an extent from 0 to 1, each vertex has two edges in all, and at least
//! two leave each set of vertices. Where even that is impossible, the reason is a count, which a search may need
//! exponential time to rediscover.
//!
//! The method is least squares: coordinate descent, with over-relaxation, on the sum of the squared violations. If the
//! least sum is not zero, the violations at the minimum are the multipliers of Farkas's lemma. They are rounded to
//! integers and tested exactly, so floating point decides nothing. Cuts are added as they are found to be violated,
//! among the components that Kruskal's algorithm forms from the most used edges.

use ktour_graph::{Circuit, Graph, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Obstruction;

/// Each step of the descent goes this many times as far as the minimum along its coordinate.
const OVER_RELAXATION: f64 = 1.8;

/// The passes over the edges between two searches for cuts.
const SWEEPS: usize = 24;

/// A cut is added if it lacks this much.
const LEAST_VIOLATION: f64 = 0.02;

/// The relaxation counts as feasible once no cut is violated and the squared violations add up to less than this.
const TOLERANCE: f64 = 1e-5;

/// The largest multiplier is scaled to each of these in turn, so that a witness has small numbers if it can.
const SCALES: [f64; 6] = [1.0, 4.0, 24.0, 720.0, 65536.0, 16_777_216.0];

/// An edge that is not forced, and how much of it is used.
#[derive(Clone, Copy, Debug)]
struct Share {
    ends: [Vertex; 2],
    used: f64,
}

/// The constraint that two edges leave a set of vertices.
#[derive(Debug)]
struct Cut {
    /// Ascending.
    members: Vec<Vertex>,
    /// The indices of the unforced edges that leave.
    leaving: Vec<u32>,
    /// Two, less the forced edges that leave.
    demand: f64,
}

/// Where the relaxation stands after a round.
#[derive(Debug, PartialEq, Eq)]
pub enum Relaxed {
    /// It is infeasible, and so is the circuit.
    Refuted(Obstruction),
    /// It seems to be feasible, which shows nothing.
    Feasible,
    /// More rounds may tell.
    Undecided,
}

/// The subtour relaxation of a circuit, on its way to being solved.
#[derive(Debug)]
pub struct SubtourLp<'a> {
    circuit: &'a Circuit,
    edges: Vec<Share>,
    /// The index in `edges` for each slot of the graph, or `None` for a forced edge.
    indices: Vec<Option<u32>>,
    /// For each vertex, two less its forced edges.
    demands: Vec<f64>,
    /// What each vertex lacks of its demand. It is negative where a vertex has too much.
    vertex_lacks: Vec<f64>,
    cuts: Vec<Cut>,
    cut_lacks: Vec<f64>,
    work: u64,
}

impl<'a> SubtourLp<'a> {
    /// Starts with each vertex's demand spread evenly over its edges.
    pub fn new(circuit: &'a Circuit) -> Self {
        let graph = &circuit.graph;
        let (mut demands, mut indices) = (vec![2.0; graph.len()], vec![Some(0); graph.slot_count()]);
        for (a, b) in circuit.forced.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            demands[a as usize] -= 1.0;
            graph.slot(a, b).into_iter().for_each(|slot| indices[slot] = None);
        }
        let (mut edges, mut vertex_lacks) = (Vec::new(), demands.clone());
        for (a, b) in graph.edges() {
            for slot in [graph.slot(a, b), graph.slot(b, a)].into_iter().flatten() {
                indices[slot] = indices[slot].map(|_| edges.len() as u32);
            }
            if graph.slot(a, b).is_some_and(|slot| indices[slot].is_some()) {
                let used = 2.0 / graph.neighbours(a).len().max(graph.neighbours(b).len()).max(2) as f64;
                vertex_lacks[a as usize] -= used;
                vertex_lacks[b as usize] -= used;
                edges.push(Share { ends: [a, b], used });
            }
        }
        Self { circuit, edges, indices, demands, vertex_lacks, cuts: Vec::new(), cut_lacks: Vec::new(), work: 0 }
    }

    /// The units of work done so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Descends for a while, and then looks for a witness and for more cuts.
    pub fn round(&mut self, stop: &Stop) -> Result<Relaxed, Stopped> {
        self.descend(stop)?;
        if let Some(witness) = self.witness() {
            return Ok(Relaxed::Refuted(witness));
        }
        let lacks = self.vertex_lacks.iter().copied().chain(self.cut_lacks.iter().map(|lack| lack.max(0.0)));
        let violation: f64 = lacks.map(|lack| lack * lack).sum();
        let is_added = self.renew_cuts();
        Ok(if is_added || violation > TOLERANCE { Relaxed::Undecided } else { Relaxed::Feasible })
    }

    fn descend(&mut self, stop: &Stop) -> Result<(), Stopped> {
        let mut crossed = vec![Vec::new(); self.edges.len()];
        for (index, cut) in self.cuts.iter().enumerate() {
            cut.leaving.iter().for_each(|&edge| crossed[edge as usize].push(index));
        }
        let Self { edges, vertex_lacks, cut_lacks, .. } = self;
        for _ in 0..SWEEPS {
            stop.check()?;
            for (Share { ends: [a, b], used }, cuts) in edges.iter_mut().zip(&crossed) {
                let slope = vertex_lacks[*a as usize]
                    + vertex_lacks[*b as usize]
                    + cuts.iter().map(|&cut| cut_lacks[cut].max(0.0)).sum::<f64>();
                let step = (*used + OVER_RELAXATION * slope / (2 + cuts.len()) as f64).clamp(0.0, 1.0) - *used;
                *used += step;
                vertex_lacks[*a as usize] -= step;
                vertex_lacks[*b as usize] -= step;
                cuts.iter().for_each(|&cut| cut_lacks[cut] -= step);
            }
        }
        let entries = 4 * edges.len() + self.cuts.iter().map(|cut| cut.leaving.len()).sum::<usize>();
        self.work += (SWEEPS * entries) as u64 / 16;
        Ok(())
    }

    /// The violations as integer multipliers, if they show that the relaxation is infeasible.
    fn witness(&self) -> Option<Obstruction> {
        let largest = self.vertex_lacks.iter().map(|lack| lack.abs()).chain(self.cut_lacks.iter().copied());
        let largest = largest.fold(f64::MIN_POSITIVE, f64::max);
        let refuting = |scale: f64| {
            let round = |lack: f64| (lack / largest * scale).round() as i64;
            let vertices: Vec<_> = self.vertex_lacks.iter().map(|&lack| round(lack)).collect();
            let cuts: Vec<_> = self.cut_lacks.iter().map(|&lack| round(lack.max(0.0))).collect();
            self.is_refuted_by(&vertices, &cuts).then_some((vertices, cuts))
        };
        refuting(SCALES[SCALES.len() - 1])?;
        let (vertices, cuts) = SCALES.into_iter().find_map(refuting)?;
        let cuts = self.cuts.iter().zip(cuts).filter(|(_, weight)| *weight > 0);
        Some(Obstruction::WeightedCuts {
            weights: (0..).zip(vertices).filter(|&(_, weight)| weight != 0).collect(),
            cuts: cuts.map(|(cut, weight)| (cut.members.clone(), weight as u32)).collect(),
        })
    }

    /// Whether the constraints, added up with these multipliers, demand more than all the edges can give.
    fn is_refuted_by(&self, vertices: &[i64], cuts: &[i64]) -> bool {
        let of_ends = |edge: &Share| edge.ends.iter().map(|&end| vertices[end as usize]).sum();
        let mut gains: Vec<i64> = self.edges.iter().map(of_ends).collect();
        let mut demand: i64 = vertices.iter().zip(&self.demands).map(|(weight, &demand)| weight * demand as i64).sum();
        for (cut, &weight) in self.cuts.iter().zip(cuts) {
            demand += weight * cut.demand as i64;
            cut.leaving.iter().for_each(|&edge| gains[edge as usize] += weight);
        }
        gains.into_iter().filter(|&gain| gain > 0).sum::<i64>() < demand
    }

    /// Drops the cuts that hold with room to spare, adds violated ones, and says whether there were any.
    fn renew_cuts(&mut self) -> bool {
        let mut lacks = self.cut_lacks.iter();
        self.cuts.retain(|_| lacks.next().is_some_and(|&lack| lack > -0.5));
        self.cut_lacks.retain(|&lack| lack > -0.5);
        let (graph, known) = (&self.circuit.graph, self.cuts.len());
        let used = |slot: usize| self.indices[slot].map_or(1.0, |edge| self.edges[edge as usize].used);
        for members in weak_clusters(graph, used) {
            if self.cuts[..known].iter().any(|cut| cut.members == members) {
                continue;
            }
            let slots = members.iter().flat_map(|&member| graph.slots(member));
            let slots: Vec<_> = slots.filter(|&slot| members.binary_search(&graph.target(slot)).is_err()).collect();
            let leaving: Vec<_> = slots.iter().filter_map(|&slot| self.indices[slot]).collect();
            self.work += members.len() as u64;
            self.cut_lacks.push(2.0 - slots.iter().map(|&slot| used(slot)).sum::<f64>());
            self.cuts.push(Cut { demand: 2.0 - (slots.len() - leaving.len()) as f64, members, leaving });
        }
        self.work += 2 * graph.slot_count() as u64;
        self.cuts.len() > known
    }
}

/// A set of vertices that Kruskal's algorithm has joined.
#[derive(Clone, Default)]
struct Cluster {
    members: Vec<Vertex>,
    /// How much is used of the edges that leave it.
    border: f64,
}

/// Sets of vertices, each ascending, that too little leaves. `used` says how much is used of the edge in a slot.
///
/// The edges join clusters from the most used down. Of the nested clusters that lack the same, only the first is given.
fn weak_clusters(graph: &Graph, used: impl Fn(usize) -> f64) -> Vec<Vec<Vertex>> {
    let of_vertex = |vertex| Cluster { members: vec![vertex], border: graph.slots(vertex).map(&used).sum() };
    let mut clusters: Vec<_> = graph.vertices().map(of_vertex).collect();
    let mut labels: Vec<_> = (0..graph.len()).collect();
    let slots = graph.vertices().flat_map(|a| graph.slots(a).map(move |slot| (a, slot)));
    let mut edges: Vec<_> = slots.filter(|&(a, slot)| a < graph.target(slot) && used(slot) > 0.0).collect();
    edges.sort_by_cached_key(|&(_, slot)| std::cmp::Reverse(used(slot).to_bits()));
    let mut weak = Vec::new();
    for (a, slot) in edges {
        let mut pair = [a, graph.target(slot)].map(|end| labels[end as usize]);
        if pair[0] == pair[1] {
            continue;
        }
        pair.sort_by_key(|&label| clusters[label].members.len());
        let (small, large) = (std::mem::take(&mut clusters[pair[0]]), &mut clusters[pair[1]]);
        let slots = small.members.iter().flat_map(|&member| graph.slots(member));
        let between: f64 = slots.filter(|&slot| labels[graph.target(slot) as usize] == pair[1]).map(&used).sum();
        let border = small.border + large.border - 2.0 * between;
        let is_weak = border < small.border.min(large.border).min(2.0) - LEAST_VIOLATION;
        small.members.iter().for_each(|&member| labels[member as usize] = pair[1]);
        large.members.extend(small.members);
        large.border = border;
        if is_weak && large.members.len() < graph.len() {
            let mut members = large.members.clone();
            members.sort_unstable();
            weak.push(members);
        }
    }
    weak
}
