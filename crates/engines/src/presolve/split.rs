//! Splits a circuit at its 2-edge cuts.
//!
//! A Hamiltonian cycle uses both edges of such a cut, and covers each side with one path. So each side is a subproblem,
//! in which a forced path of *stand-in* vertices replaces the other side, and cycles of the two make a cycle of the
//! whole.
//!
//! The cuts are found by cycle space sampling (Pritchard and Thurimella 2011). Each back edge of a depth-first tree
//! gets a random label, and each tree edge the XOR of those that span it. Two edges form a cut when their labels agree.

use fastrand::Rng;
use ktour_graph::{Circuit, Graph, Vertex, path_edges};
use ktour_stop::{Stop, Stopped};

use super::forced::propagate;
use super::journal::Journal;
use crate::halt::Halt;

/// A side is worth splitting off only if this many of its vertices are *branching*, that is, have three edges or more.
const LEAST_BRANCHING: u32 = 8;

/// Splitting stops once it has read the graph this many times over.
const PASSES: usize = 24;

/// In place of a vertex, or of its preorder number.
const NONE: u32 = u32::MAX;

/// A part of the circuit that cuts divide from the rest. Its forced edges have been propagated.
#[derive(Debug)]
pub struct Subproblem {
    /// The instance to solve.
    pub circuit: Circuit,
    /// The vertex of the whole circuit that each one is, or `NONE` for a stand-in.
    origins: Vec<Vertex>,
}

impl Subproblem {
    /// Those of `edges` that the whole circuit has too, as it numbers them.
    pub fn lift(&self, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> impl Iterator<Item = (Vertex, Vertex)> {
        let lifted = edges.into_iter().map(|(a, b)| (self.origins[a as usize], self.origins[b as usize]));
        lifted.filter(|&(a, b)| a != NONE && b != NONE)
    }

    /// The subproblem of the vertices whose entry in `sides` is `side`.
    fn side(&self, sides: &[bool], side: bool, cut: &[(Vertex, Vertex)]) -> Self {
        let Circuit { graph, forced, .. } = &self.circuit;
        let holds = |vertex: Vertex| sides[vertex as usize] == side;
        let members: Vec<_> = graph.vertices().filter(|&vertex| holds(vertex)).collect();
        let mut local = vec![NONE; graph.len()];
        (0..).zip(&members).for_each(|(number, &vertex)| local[vertex as usize] = number);
        let within = |(a, b)| (holds(a) && holds(b)).then(|| (local[a as usize], local[b as usize]));
        // The stand-ins keep the parity of the other side, so that a bipartite graph stays bipartite.
        let len = members.len() + 2 + (graph.len() - members.len()) % 2;
        let [first, last] = [cut[0], cut[1]].map(|(a, b)| local[if holds(a) { a } else { b } as usize]);
        let stand_in_path = || path_edges(first, members.len() as Vertex..len as Vertex, last);
        let forced = forced.iter().copied().filter_map(within).chain(stand_in_path()).collect();
        let graph = Graph::from_edges(len, graph.edges().filter_map(within).chain(stand_in_path()));
        let mut origins: Vec<_> = members.iter().map(|&vertex| self.origins[vertex as usize]).collect();
        origins.resize(len, NONE);
        Self { circuit: Circuit::new(graph, forced), origins }
    }
}

/// A circuit as independent subproblems.
#[derive(Debug, Default)]
pub struct Split {
    /// At least two, or none.
    pub subproblems: Vec<Subproblem>,
    /// The edges between the subproblems, all of which a Hamiltonian cycle uses.
    pub cut_edges: Vec<(Vertex, Vertex)>,
}

impl Split {
    /// Splits `circuit`, whose forced edges have been propagated. There are no subproblems if it has no cut worth
    /// making, or if propagation refutes one of them.
    pub fn new(circuit: &Circuit, rng: &mut Rng, stop: &Stop) -> Result<Self, Stopped> {
        let (mut split, mut budget) = (Self::default(), PASSES * circuit.graph.slot_count());
        let Some(sides) = best_cut(&circuit.graph, rng, stop)? else { return Ok(split) };
        let whole = Subproblem { circuit: circuit.clone(), origins: circuit.graph.vertices().collect() };
        let mut waiting = vec![(whole, sides)];
        while let Some((whole, sides)) = waiting.pop() {
            let cut: Vec<_> = cut_edges(&whole.circuit.graph, &sides).collect();
            split.cut_edges.extend(whole.lift(cut.iter().copied()));
            for side in [false, true] {
                let mut part = whole.side(&sides, side, &cut);
                if Halt::unless_refuted(propagate(&mut part.circuit, &mut Journal::default(), stop))?.is_none() {
                    return Ok(Self::default());
                }
                budget = budget.saturating_sub(part.circuit.graph.slot_count());
                match if budget > 0 { best_cut(&part.circuit.graph, rng, stop)? } else { None } {
                    Some(sides) => waiting.push((part, sides)),
                    None => split.subproblems.push(part),
                }
            }
        }
        Ok(split)
    }
}

fn cut_edges(graph: &Graph, sides: &[bool]) -> impl Iterator<Item = (Vertex, Vertex)> {
    graph.edges().filter(|&(a, b)| sides[a as usize] != sides[b as usize])
}

/// An edge's label, and the subtree below the edge as the preorder numbers `from..to`. A back edge has `NONE..NONE`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LabelledEdge {
    label: u64,
    from: u32,
    to: u32,
}

/// The side of each vertex in the most even 2-edge cut, if one is worth making.
fn best_cut(graph: &Graph, rng: &mut Rng, stop: &Stop) -> Result<Option<Vec<bool>>, Stopped> {
    // The label of a vertex becomes that of the edge to its parent.
    let (mut preorder, mut labels) = (vec![NONE; graph.len()], vec![0u64; graph.len()]);
    // For each preorder number, how many branching vertices come before it.
    let (mut branching_before, mut edges) = (vec![0], Vec::with_capacity(graph.slot_count() / 2));
    let (mut path, mut entering) = (Vec::<(Vertex, usize)>::new(), Some(0));
    for turn in 0.. {
        stop.check_at(turn)?;
        if let Some(vertex) = entering.take() {
            let number = branching_before.len() - 1;
            preorder[vertex as usize] = number as u32;
            branching_before.push(branching_before[number] + u32::from(graph.neighbours(vertex).len() > 2));
            path.push((vertex, 0));
        }
        let Some((vertex, index)) = path.pop() else { break };
        let (at, parent) = (vertex as usize, path.last().map(|frame| frame.0));
        if let Some(&next) = graph.neighbours(vertex).get(index) {
            path.push((vertex, index + 1));
            if preorder[next as usize] == NONE {
                entering = Some(next);
            } else if preorder[next as usize] < preorder[at] && Some(next) != parent {
                let label = rng.u64(..);
                labels[at] ^= label;
                labels[next as usize] ^= label;
                edges.push(LabelledEdge { label, from: NONE, to: NONE });
            }
        } else if let Some(parent) = parent {
            labels[parent as usize] ^= labels[at];
            edges.push(LabelledEdge { label: labels[at], from: preorder[at], to: branching_before.len() as u32 - 1 });
        }
    }
    edges.sort_unstable();
    let total = branching_before[branching_before.len() - 1];
    let below = |LabelledEdge { from, to, .. }| {
        if from == NONE { 0 } else { branching_before[to as usize] - branching_before[from as usize] }
    };
    let lighter_side = |[outer, inner]: [LabelledEdge; 2]| {
        let between = below(outer).abs_diff(below(inner));
        between.min(total - between)
    };
    // The subtrees below edges of one label are nested. Each edge is paired with the outermost and with the one before.
    let classes = edges.chunk_by(|a, b| a.label == b.label);
    let pairs = classes.flat_map(|class| class.windows(2).flat_map(|pair| [[class[0], pair[1]], [pair[0], pair[1]]]));
    let best = pairs.max_by_key(|&pair| lighter_side(pair)).filter(|&pair| lighter_side(pair) >= LEAST_BRANCHING);
    let sides = best.map(|[outer, inner]| {
        let between = |number| (outer.from..outer.to).contains(number) != (inner.from..inner.to).contains(number);
        preorder.iter().map(between).collect::<Vec<_>>()
    });
    // Labels may agree by chance, and those of bridges always do, so the cut is confirmed.
    Ok(sides.filter(|sides| cut_edges(graph, sides).count() == 2))
}
