//! Picks the order in which the nodes of the quotient are finished, which decides how many states there are.
//!
//! Straight sweeps and greedy orders are compared by an estimate of their states. If the count will take long enough to
//! repay it, the best is then improved by simulated annealing.

use fastrand::Rng;
use ktour_stop::{Stop, Stopped};

use super::quotient::{DegreeRange, Quotient};
use super::transition::MAX_WIDTH;
use crate::circuit::IndexedCircuit;
use crate::propagate::EdgeStates;
use crate::restriction::Restriction;

/// The directions in which a board is swept, as weights of the row and the column.
const SWEEPS: [[i64; 2]; 8] = [[1, 0], [0, 1], [1, 1], [1, -1], [2, 1], [1, 2], [2, -1], [1, -2]];

/// How many nodes are looked at in all, by the greedy orders and by annealing.
const GREEDY_WORK: usize = 2_000;
const ANNEALING_WORK: f64 = 2e7;

/// The most edges of a circuit on which it pays to compare sizes. A longer board has many large layers, and no one edge
/// shrinks them all.
const MAX_COMPARED_EDGES: usize = 1000;

/// The order in which to finish the nodes of a restricted circuit.
///
/// It also serves once more edges are decided. The states are then among those of the whole, so a part of the cycles
/// never costs more than all of them, as it might in an order of its own.
pub(crate) struct Order<'a> {
    pub(super) circuit: &'a IndexedCircuit,
    pub(super) restriction: &'a Restriction,
    pub(super) nodes: Vec<usize>,
}

impl<'a> Order<'a> {
    /// `states` must follow from `restriction`. It gives `None` if the frontier is too wide in every order found.
    pub fn new(
        circuit: &'a IndexedCircuit,
        restriction: &'a Restriction,
        states: &EdgeStates,
        stop: &Stop,
    ) -> Result<Option<Self>, Stopped> {
        stop.report("ordering squares", 0, None);
        let nodes = best(circuit, &Quotient::new(circuit, restriction, states), stop)?;
        Ok(nodes.map(|nodes| Self { circuit, restriction, nodes }))
    }

    /// Whether the circuit is small enough to ask for an [`Order::size`] for each of its edges.
    pub fn can_compare(circuit: &IndexedCircuit) -> bool {
        circuit.ends.len() <= MAX_COMPARED_EDGES
    }

    /// One estimate for both the time and the memory of a count: the root of the sum of the squares of the layers'
    /// states.
    pub fn size(&self, states: &EdgeStates) -> f64 {
        Frontier::new(&Quotient::new(self.circuit, self.restriction, states)).size(&self.nodes)
    }
}

/// The best order found, or `None` if none keeps the frontier within [`MAX_WIDTH`].
fn best(circuit: &IndexedCircuit, quotient: &Quotient, stop: &Stop) -> Result<Option<Vec<usize>>, Stopped> {
    let mut frontier = Frontier::new(quotient);
    let mut best = (f64::INFINITY, Vec::new());
    let mut consider = |frontier: &mut Frontier, mut order: Vec<usize>| {
        for _ in 0..2 {
            let cost = frontier.cost(&order, best.0);
            if cost < best.0 {
                best = (cost, order.clone());
            }
            order.reverse();
            // The outside of an open tour is next to most squares, so it stays last.
            order.sort_by_key(|&node| quotient.members[node][0] >= circuit.legend.inside());
        }
        stop.check()
    };
    let sweeps = if circuit.legend.problem().grid().is_some() { &SWEEPS } else { &SWEEPS[..1] };
    for &direction in sweeps {
        consider(&mut frontier, sweep(circuit, quotient, direction))?;
    }
    let tries = (GREEDY_WORK / quotient.len()).clamp(2, 16).min(quotient.len());
    let mut first = 0;
    for attempt in 0..tries {
        let order = frontier.greedy(first, stop)?;
        // An order tends to end at a peripheral node, which is a good place for the next to begin.
        first =
            order.last().copied().filter(|_| attempt % 2 == 0).unwrap_or((attempt + 1) * quotient.len() / (tries + 1));
        if order.len() == quotient.len() {
            consider(&mut frontier, order)?;
        }
    }
    let (cost, order) = best;
    if cost.is_finite() { frontier.anneal(order, cost, stop).map(Some) } else { Ok(None) }
}

fn sweep(circuit: &IndexedCircuit, quotient: &Quotient, [down, across]: [i64; 2]) -> Vec<usize> {
    let place = |&vertex| {
        let along = |row, col| (down * row + across * col, row, col);
        circuit.legend.square(vertex).map_or((i64::MAX, 0, 0), |at| along(at.row() as i64, at.col() as i64))
    };
    let mut order: Vec<_> = (0..quotient.len()).collect();
    order.sort_by_cached_key(|&node| quotient.members[node].iter().map(place).min());
    order
}

/// The frontier part of the way through an order, with an estimate of its states.
struct Frontier<'a> {
    quotient: &'a Quotient,
    finished: Vec<bool>,
    /// For each node, the degree that its edges to finished nodes can give it.
    done: Vec<DegreeRange>,
    width: usize,
    states: f64,
}

impl<'a> Frontier<'a> {
    fn new(quotient: &'a Quotient) -> Self {
        let (finished, done) = (vec![false; quotient.len()], vec![DegreeRange::default(); quotient.len()]);
        Self { quotient, finished, done, width: 0, states: 1.0 }
    }

    fn reset(&mut self) {
        self.finished.fill(false);
        self.done.fill(DegreeRange::default());
        (self.width, self.states) = (0, 1.0);
    }

    /// The factor by which a frontier node multiplies the states. A node that may be the end of a path weighs most,
    /// since an end can be paired in many ways.
    fn weight(&self, node: usize, done: DegreeRange) -> f64 {
        let whole = self.quotient.degree_ranges[node];
        let degrees = done.degrees(whole);
        let ways = match (*degrees.start(), *degrees.end()) {
            (0, 2) => 4.5,
            (0, 1) | (1, 2) => 3.0,
            (1, 1) => 1.5,
            _ => return 1.0,
        };
        // If a node has few finished or few unfinished edges, many of its possible states never occur.
        let slack = |edges: u32| [1.0, 0.75, 0.85, 0.95, 1.0][edges.min(4) as usize];
        ways * slack(done.most) * slack(whole.most - done.most)
    }

    /// The factor by which finishing `node` would change the states.
    fn growth(&self, node: usize) -> f64 {
        if (self.quotient.degree_ranges[node].most - self.done[node].most) as usize > 2 * MAX_WIDTH {
            return f64::INFINITY;
        }
        let onward =
            self.quotient.edge_orbits[node].iter().filter(|orbit| orbit.there > 0 && !self.finished[orbit.other]);
        let factors = onward.map(|orbit| {
            let mut after = self.done[orbit.other];
            after.add(orbit.there, orbit.forced);
            self.weight(orbit.other, after) / self.weight(orbit.other, self.done[orbit.other])
        });
        factors.product::<f64>() / self.weight(node, self.done[node])
    }

    /// Finishes `node`, and says whether that transition is narrow enough.
    fn finish(&mut self, node: usize) -> bool {
        self.finished[node] = true;
        self.width -= usize::from(self.done[node].most > 0);
        let (mut gained, mut lost) = (1.0, self.weight(node, self.done[node]));
        for orbit in &self.quotient.edge_orbits[node] {
            if !self.finished[orbit.other] {
                let before = self.done[orbit.other];
                self.width += usize::from(before.most == 0);
                self.done[orbit.other].add(orbit.there, orbit.forced);
                gained *= self.weight(orbit.other, self.done[orbit.other]);
                lost *= self.weight(orbit.other, before);
            }
        }
        self.states *= gained / lost;
        self.width < MAX_WIDTH
    }

    /// The estimated states of all layers, or infinity if the order is too wide or they pass `limit`.
    fn cost(&mut self, order: &[usize], limit: f64) -> f64 {
        self.reset();
        let mut cost = 0.0;
        for &node in order {
            if !self.finish(node) || cost > limit {
                return f64::INFINITY;
            }
            cost += self.states;
        }
        cost
    }

    fn size(mut self, order: &[usize]) -> f64 {
        let squared_states = |&node: &usize| {
            self.finish(node);
            self.states * self.states
        };
        order.iter().map(squared_states).sum::<f64>().sqrt()
    }

    /// Always finishes the node at or next to the frontier that adds least. It ends early if it gets too wide.
    fn greedy(&mut self, first: usize, stop: &Stop) -> Result<Vec<usize>, Stopped> {
        self.reset();
        let edge_orbits = &self.quotient.edge_orbits;
        let (mut order, mut near, mut is_near) = (Vec::new(), vec![first], vec![false; edge_orbits.len()]);
        is_near[first] = true;
        loop {
            stop.check_at(order.len())?;
            let growths = near.iter().map(|&node| self.growth(node)).enumerate();
            let Some((place, _)) = growths.min_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(order) };
            let node = near.remove(place);
            if !self.finish(node) {
                return Ok(order);
            }
            order.push(node);
            for next in edge_orbits[node].iter().map(|orbit| orbit.other) {
                // A hub would bring in the whole graph.
                let beyond = if edge_orbits[next].len() < MAX_WIDTH { &edge_orbits[next][..] } else { &[] };
                let found = std::iter::once(next).chain(beyond.iter().map(|orbit| orbit.other));
                near.extend(found.filter(|&other| !std::mem::replace(&mut is_near[other], true)));
            }
        }
    }

    /// Simulated annealing, in which a move takes one node to a nearby place. The seed is fixed, since the order
    /// changes only the time that a count takes.
    fn anneal(&mut self, mut order: Vec<usize>, mut cost: f64, stop: &Stop) -> Result<Vec<usize>, Stopped> {
        let (len, mut rng) = (order.len(), Rng::with_seed(0));
        let mut best = (cost, order.clone());
        let rounds = ((cost / 2000.0).min(ANNEALING_WORK) / len as f64) as usize;
        for round in 0..if rounds > len { rounds } else { 0 } {
            stop.check()?;
            let from = rng.usize(..len);
            let to = rng.usize(from.saturating_sub(MAX_WIDTH)..len.min(from + MAX_WIDTH));
            let node = order.remove(from);
            order.insert(to, node);
            let temperature = 0.03 * (1.0 - round as f64 / rounds as f64);
            let limit = cost * (1.0 - temperature * (1.0 - rng.f64()).ln());
            match self.cost(&order, limit) {
                moved if moved <= limit => cost = moved,
                _ => {
                    order.remove(to);
                    order.insert(from, node);
                }
            }
            if cost < best.0 {
                best = (cost, order.clone());
            }
        }
        Ok(best.1)
    }
}
