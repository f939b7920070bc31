//! Splits a circuit where two edges alone hold it together.
//!
//! A Hamiltonian cycle uses both, and crosses each side in one path. So each side is a problem of its own, with a few
//! stand-ins on forced edges in place of the other, and cycles of the sides make a cycle of the whole.
//!
//! The pairs are found by Pritchard and Thurimella's method: each edge off a depth-first tree gets a random label,
//! each edge on it the XOR of those that span it, and two edges are a cut when their labels agree.

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::Halt;
use crate::presolve::{Journal, propagate};
use crate::repair::factor::VACANT;

/// A side with fewer vertices that have a choice of edges is not worth splitting off.
const LEAST_CHOICES: u32 = 8;

/// Splitting stops once it has read the graph this many times over.
const PASSES: usize = 24;

/// One side of some cuts, as a circuit whose forced edges are followed up.
#[derive(Debug)]
pub struct Part {
    /// The problem to solve.
    pub circuit: Circuit,
    /// The vertex of the whole circuit that each one is, or `VACANT` for a stand-in.
    origins: Vec<Vertex>,
}

impl Part {
    /// Those of `edges` that the whole circuit has too, as it numbers them.
    pub fn lift(&self, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> impl Iterator<Item = (Vertex, Vertex)> {
        let lifted = edges.into_iter().map(|(a, b)| (self.origins[a as usize], self.origins[b as usize]));
        lifted.filter(|&(a, b)| a != VACANT && b != VACANT)
    }

    /// The part that holds the vertices whose entry in `sides` is `side`.
    fn side(&self, sides: &[bool], side: bool, cut: &[(Vertex, Vertex)]) -> Self {
        let Circuit { graph, forced, .. } = &self.circuit;
        let holds = |vertex: Vertex| sides[vertex as usize] == side;
        let members: Vec<_> = graph.vertices().filter(|&vertex| holds(vertex)).collect();
        let mut local = vec![VACANT; graph.len()];
        (0..).zip(&members).for_each(|(place, &vertex)| local[vertex as usize] = place);
        let within = |(a, b)| (holds(a) && holds(b)).then(|| (local[a as usize], local[b as usize]));
        // The stand-ins keep the parity of the other side, and with it any two colours of the graph.
        let len = members.len() + 2 + (graph.len() - members.len()) % 2;
        let [first, last] = [cut[0], cut[1]].map(|(a, b)| local[if holds(a) { a } else { b } as usize]);
        let detour: Vec<_> = [first].into_iter().chain(members.len() as Vertex..len as Vertex).chain([last]).collect();
        let detour = detour.windows(2).map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1])));
        let forced = forced.iter().copied().filter_map(within).chain(detour.clone()).collect();
        let graph = Graph::from_edges(len, graph.edges().filter_map(within).chain(detour));
        let mut origins: Vec<_> = members.iter().map(|&vertex| self.origins[vertex as usize]).collect();
        origins.resize(len, VACANT);
        Self { circuit: Circuit { colours: graph.two_colouring(), graph, forced }, origins }
    }
}

/// A circuit in parts.
#[derive(Debug, Default)]
pub struct Split {
    /// At least two, or none.
    pub parts: Vec<Part>,
    /// The edges between the parts.
    pub seams: Vec<(Vertex, Vertex)>,
}

impl Split {
    /// Splits `circuit`, whose forced edges have been followed up. There are no parts if it has no such cut, or if
    /// forced edges show that a part has no cycle.
    pub fn new(circuit: &Circuit, rng: &mut Rng, stop: &Stop) -> Result<Self, Stopped> {
        let (mut split, mut budget) = (Self::default(), PASSES * circuit.graph.slot_count());
        let Some(sides) = best_cut(&circuit.graph, rng, stop)? else { return Ok(split) };
        let mut waiting = vec![(Part { circuit: circuit.clone(), origins: circuit.graph.vertices().collect() }, sides)];
        while let Some((whole, sides)) = waiting.pop() {
            let cut: Vec<_> = crossing(&whole.circuit.graph, &sides).collect();
            split.seams.extend(whole.lift(cut.iter().copied()));
            for side in [false, true] {
                let mut part = whole.side(&sides, side, &cut);
                match propagate(&mut part.circuit, &mut Journal::default(), stop) {
                    Ok(()) => budget = budget.saturating_sub(part.circuit.graph.slot_count()),
                    Err(Halt::Refuted(_)) => return Ok(Self::default()),
                    Err(Halt::Stopped(stopped)) => return Err(stopped),
                }
                match if budget > 0 { best_cut(&part.circuit.graph, rng, stop)? } else { None } {
                    Some(sides) => waiting.push((part, sides)),
                    None => split.parts.push(part),
                }
            }
        }
        Ok(split)
    }
}

fn crossing(graph: &Graph, sides: &[bool]) -> impl Iterator<Item = (Vertex, Vertex)> {
    graph.edges().filter(|&(a, b)| sides[a as usize] != sides[b as usize])
}

/// The side of each vertex in the most even cut of two edges, if one is worth making.
fn best_cut(graph: &Graph, rng: &mut Rng, stop: &Stop) -> Result<Option<Vec<bool>>, Stopped> {
    // A subtree is a range of places in the order of the search. An edge off the tree has the empty range.
    let (mut places, mut labels) = (vec![VACANT; graph.len()], vec![0u64; graph.len()]);
    let (mut edges, mut choices_before) = (Vec::with_capacity(graph.slot_count() / 2), vec![0]);
    let (mut path, mut entering) = (Vec::<(Vertex, usize)>::new(), Some(0));
    for turn in 0.. {
        stop.check_at(turn)?;
        if let Some(vertex) = entering.take() {
            let place = choices_before.len() - 1;
            places[vertex as usize] = place as u32;
            choices_before.push(choices_before[place] + u32::from(graph.neighbours(vertex).len() > 2));
            path.push((vertex, 0));
        }
        let Some((vertex, choice)) = path.pop() else { break };
        let (at, parent) = (vertex as usize, path.last().map(|step| step.0));
        if let Some(&next) = graph.neighbours(vertex).get(choice) {
            path.push((vertex, choice + 1));
            if places[next as usize] == VACANT {
                entering = Some(next);
            } else if places[next as usize] < places[at] && Some(next) != parent {
                let label = rng.u64(..);
                labels[at] ^= label;
                labels[next as usize] ^= label;
                edges.push((label, VACANT, VACANT));
            }
        } else if let Some(parent) = parent {
            labels[parent as usize] ^= labels[at];
            edges.push((labels[at], places[at], choices_before.len() as u32 - 1));
        }
    }
    edges.sort_unstable();
    let total = choices_before[choices_before.len() - 1];
    let weight = |(_, from, to): (u64, u32, u32)| {
        if from == VACANT { 0 } else { choices_before[to as usize] - choices_before[from as usize] }
    };
    // Edges of one label are nested subtrees. The outermost is paired with each other one, and each with the next.
    let classes = edges.chunk_by(|a, b| a.0 == b.0);
    let pairs = classes.flat_map(|class| class.windows(2).flat_map(|pair| [[class[0], pair[1]], [pair[0], pair[1]]]));
    let lighter = |[outer, inner]: [_; 2]| {
        let between = weight(outer).abs_diff(weight(inner));
        between.min(total - between)
    };
    let best = pairs.max_by_key(|&pair| lighter(pair)).filter(|&pair| lighter(pair) >= LEAST_CHOICES);
    let sides = best.map(|[outer, inner]| {
        let between = |place| (outer.1..outer.2).contains(place) != (inner.1..inner.2).contains(place);
        places.iter().map(between).collect::<Vec<_>>()
    });
    // Labels may agree by chance, and do on bridges.
    Ok(sides.filter(|sides| crossing(graph, sides).count() == 2))
}
