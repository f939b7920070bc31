//! Chooses an elimination order, and turns it into a list of joins.

use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::border::{Border, Edges, Post};
use super::order::{self, Rule};

/// No wider order is looked at. Full tables fit in memory only far below this, but forced edges can leave few rows.
const MAX_WIDTH: usize = 80;

/// Past this width orders are slow to find, and their costs say little. So few are tried, and only on small graphs.
const WIDE: usize = 31;
const WIDE_ORDERS: u32 = 3;
const WIDE_EDGES: usize = 50_000;

/// No graph with more edges is looked at.
const MAX_EDGES: usize = 4_000_000;

/// Among at most this many parts, every pair is considered for the next join.
const FEW_PARTS: usize = 6;

/// The work that a join takes however small its tables are.
pub(crate) const JOIN_WORK: u64 = 40;

/// One more order is tried for each multiple of this that the best so far costs an edge.
const COST_PER_ORDER: f64 = 2000.0;

/// The edges of a circuit, each of which is a part.
#[derive(Clone, Debug)]
pub(crate) struct Leaves {
    /// With whether each is forced.
    pub edges: Vec<(Vertex, Vertex, bool)>,
    /// By vertex.
    pub totals: Vec<Edges>,
}

impl Leaves {
    fn of(Circuit { graph, forced, .. }: &Circuit) -> Self {
        let mut forced = forced.clone();
        forced.sort_unstable();
        let edges: Vec<_> = graph.edges().map(|(a, b)| (a, b, forced.binary_search(&(a, b)).is_ok())).collect();
        let mut totals = vec![Edges::default(); graph.len()];
        for (end, forced) in edges.iter().flat_map(|&(a, b, forced)| [(a, forced), (b, forced)]) {
            totals[end as usize].all += 1;
            totals[end as usize].forced += i32::from(forced);
        }
        Self { edges, totals }
    }

    pub fn border(&self, edge: usize) -> Border {
        let (a, b, forced) = self.edges[edge];
        let inside = Edges { all: 1, forced: forced.into() };
        let posts = [a, b].map(|vertex| Post { vertex, inside, total: self.totals[vertex as usize] });
        Border { posts: posts.to_vec(), finished: 0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub order: Vec<Vertex>,
    width: usize,
    /// The parts are numbered from 0: the edges, and then the results of these joins.
    pub joins: Vec<[usize; 2]>,
    cost: f64,
}

impl Schedule {
    /// Each vertex in turn joins all the parts that have it.
    fn new(leaves: &Leaves, order: Vec<Vertex>, width: usize, stop: &Stop) -> Option<Self> {
        let mut turns = vec![0; order.len()];
        order.iter().enumerate().for_each(|(turn, &vertex)| turns[vertex as usize] = turn);
        let next_turn = |border: &Border| border.posts.iter().map(|post| turns[post.vertex as usize]).min();
        let mut waiting = vec![Vec::new(); order.len()];
        for (edge, &(a, b, _)) in leaves.edges.iter().enumerate() {
            waiting[turns[a as usize].min(turns[b as usize])].push((edge, None));
        }
        let (mut joins, mut cost) = (Vec::with_capacity(leaves.edges.len()), 0.0);
        for turn in 0..order.len() {
            stop.check_at(turn).ok()?;
            let with_border = |(part, border): (_, Option<_>)| (part, border.unwrap_or_else(|| leaves.border(part)));
            let mut parts: Vec<_> = std::mem::take(&mut waiting[turn]).into_iter().map(with_border).collect();
            if parts.len() > FEW_PARTS {
                parts.sort_by_key(|(_, border)| std::cmp::Reverse(border.posts.len()));
            }
            while let Some((i, j)) = next_pair(&parts) {
                let ((b, second), (a, first)) = (parts.remove(j), parts.remove(i));
                // Half the patterns have an odd number of ends, and the first two ends double nothing.
                cost += JOIN_WORK as f64 + (first.size() + second.size() + first.join_size(&second)) / 4.0;
                parts.push((leaves.edges.len() + joins.len(), first.union(&second)));
                joins.push([a, b]);
            }
            if let Some((part, border)) = parts.pop()
                && let Some(next) = next_turn(&border).filter(|&next| next > turn)
            {
                waiting[next].push((part, Some(border)));
            }
        }
        Some(Self { order, width, joins, cost })
    }
}

fn next_pair(parts: &[(usize, Border)]) -> Option<(usize, usize)> {
    if !(3..=FEW_PARTS).contains(&parts.len()) {
        return parts.len().checked_sub(2).map(|i| (i, i + 1));
    }
    let pairs = (0..parts.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
    // Positive floats are ordered as their bits are.
    pairs.min_by_key(|&(i, j)| parts[i].1.join_size(&parts[j].1).to_bits())
}

/// How to decide a circuit. [`DynamicProgram`](super::DynamicProgram) carries it out.
#[derive(Clone, Debug)]
pub struct Decomposition {
    pub(crate) leaves: Leaves,
    pub(crate) schedule: Schedule,
}

impl Decomposition {
    /// The cheapest of at most `effort` seeded orders, and of fewer once more would cost more than they could save.
    /// 16 is a good effort. `None`, after one try, if the graph is too wide or too large, and also if `stop` holds.
    pub fn find(circuit: &Circuit, effort: u32, stop: &Stop) -> Option<Self> {
        let graph = &circuit.graph;
        let edges = graph.slot_count() / 2;
        let limit = if edges <= WIDE_EDGES { MAX_WIDTH } else { WIDE };
        if edges > MAX_EDGES.min(WIDE * graph.len()) {
            return None;
        }
        let rule = |seed: u64| Rule { least_fill: seed & 1 != 0, sweep: (seed + 1) & 2 != 0, seed };
        let (order, width) = order::eliminate(graph, rule(0), limit, stop)?;
        let leaves = Leaves::of(circuit);
        let mut best = Schedule::new(&leaves, order, width, stop)?;
        for seed in 1..effort {
            let is_cheap = best.cost < COST_PER_ORDER * f64::from(seed) * edges as f64;
            if is_cheap || best.width > WIDE && seed >= WIDE_ORDERS {
                break;
            }
            let found = order::eliminate(graph, rule(seed.into()), limit.min(best.width + 2), stop);
            let schedule = found.and_then(|(order, width)| Schedule::new(&leaves, order, width, stop));
            stop.check().ok()?;
            best = schedule.filter(|schedule| schedule.cost < best.cost).unwrap_or(best);
        }
        Some(Self { leaves, schedule: best })
    }

    /// The most neighbours that a vertex has when it is eliminated, which bounds the treewidth.
    pub fn width(&self) -> usize {
        self.schedule.width
    }

    /// An estimate of the work of a run, in the units of [`DynamicProgram::advance`](super::DynamicProgram::advance). It takes every
    /// table to be full, so it is mostly too high, and on wide graphs by far.
    pub fn cost(&self) -> u64 {
        self.schedule.cost as u64
    }
}
