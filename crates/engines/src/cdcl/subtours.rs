//! Degree and subtour propagation: each vertex has exactly two edges, and no cycle closes before the last edge.
//!
//! It works on the *contracted graph*, in which each path of forced edges is one link between its two ends. The
//! vertices that remain are called nodes. The links and the true edges always form paths, and each end of a path knows
//! the other end, so a subtour is recognised in constant time (Caseau and Laburthe 1997). This does not use
//! the graph crate's `PathEnds`, so that all of a node's state shares one cache line.

use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_verify::proof::Subtour;

use super::trail::{Conflict, Lit, Node, Reason, Trail};
use crate::repair::Factor;

/// Stands for the variable of a link, which has none.
const LINK: u32 = u32::MAX;

/// The index of the subtour explanation that ignores parity. Those for the even and the odd nodes are at 0 and 1.
const WHOLE_CUT: usize = 2;

/// An edge or a link, as seen from one end.
#[derive(Clone, Copy, Debug)]
struct HalfEdge {
    to: Node,
    var: u32,
}

#[derive(Clone, Copy, Debug)]
struct NodeState {
    /// The first `degree` entries are the node's link, if it has one, and then its true edges in the trail's order.
    chosen: [HalfEdge; 2],
    degree: u32,
    /// How many more of its edges can become false.
    slack: i32,
    /// At an end of a path, the other end. An inner node keeps the value that it last had as an end, for backtracking.
    other_end: Node,
    /// The bounds of its row in `half_edges`.
    row: [u32; 2],
}

#[derive(Debug, Default)]
pub(super) struct CyclePropagator {
    /// The circuit's vertex for each node.
    vertices: Vec<Vertex>,
    /// The ends of each variable's edge.
    ends: Vec<[Node; 2]>,
    half_edges: Vec<HalfEdge>,
    nodes: Vec<NodeState>,
    /// The number of paths. A node of degree 0 is a path too.
    path_count: u32,
    /// The length of the part of the trail that has been propagated.
    propagated: usize,
    eager_subtours: bool,
    /// The nodes of the subtour that was explained last, in order.
    path: Vec<Node>,
    /// During an explanation, each node's position in `path`, counted from 1. It is 0 at all other times and nodes.
    positions: Vec<u32>,
    /// The three possible explanations of that subtour, and the index of the one that was given.
    explanations: [Vec<Lit>; 3],
    explanation: usize,
}

impl CyclePropagator {
    /// Contracts a circuit whose forced edges have been propagated, so that nothing follows from the empty trail.
    /// With `eager_subtours`, an edge becomes false as soon as it would close a subtour.
    pub fn new(circuit: &Circuit, eager_subtours: bool) -> Self {
        let (graph, forced) = (&circuit.graph, Factor::new(circuit));
        let vertices: Vec<_> = graph.vertices().filter(|&vertex| forced.lacks(vertex) > 0).collect();
        let mut node_of = vec![Node::MAX; graph.len()];
        (0..).zip(&vertices).for_each(|(node, &vertex)| node_of[vertex as usize] = node);
        let free = graph.edges().filter(|&(a, b)| forced.lacks(a) > 0 && forced.lacks(b) > 0 && !forced.uses(a, b));
        let ends: Vec<_> = free.map(|(a, b)| [node_of[a as usize], node_of[b as usize]]).collect();
        let mut row_lens = vec![0u32; vertices.len()];
        ends.iter().flatten().for_each(|&node| row_lens[node as usize] += 1);
        let (mut nodes, mut start) = (Vec::with_capacity(vertices.len()), 0);
        for (&vertex, row_len) in vertices.iter().zip(row_lens) {
            let (other_end, degree) = (node_of[forced.far_end(vertex) as usize], 2 - forced.lacks(vertex) as u32);
            let chosen = [HalfEdge { to: other_end, var: LINK }; 2];
            nodes.push(NodeState { chosen, degree, slack: (row_len + degree) as i32 - 2, other_end, row: [start; 2] });
            start += row_len;
        }
        let mut half_edges = vec![HalfEdge { to: 0, var: 0 }; start as usize];
        for (var, &[a, b]) in (0..).zip(&ends) {
            for (from, to) in [(a, b), (b, a)] {
                let row_end = &mut nodes[from as usize].row[1];
                half_edges[*row_end as usize] = HalfEdge { to, var };
                *row_end += 1;
            }
        }
        let path_count = nodes.len() as u32 - nodes.iter().map(|node| node.degree).sum::<u32>() / 2;
        let positions = vec![0; nodes.len()];
        Self { vertices, ends, half_edges, nodes, path_count, eager_subtours, positions, ..Self::default() }
    }

    pub fn var_count(&self) -> usize {
        self.ends.len()
    }

    /// The circuit's edge for a variable.
    pub fn edge(&self, var: usize) -> (Vertex, Vertex) {
        self.ends[var].map(|node| self.vertices[node as usize]).into()
    }

    #[inline]
    fn row(&self, node: Node) -> &[HalfEdge] {
        let [start, end] = self.nodes[node as usize].row;
        &self.half_edges[start as usize..end as usize]
    }

    /// Propagates the new part of the trail.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        while let Some(&lit) = trail.lits.get(self.propagated) {
            let [a, b] = self.ends[lit.var()];
            if lit.is_positive() {
                self.join_paths(lit.var() as u32, [a, b], trail)?;
                continue;
            }
            self.propagated += 1;
            self.nodes[a as usize].slack -= 1;
            self.nodes[b as usize].slack -= 1;
            for node in [a, b] {
                let state = &self.nodes[node as usize];
                if state.slack == 0 && state.degree < 2 {
                    self.force_remaining_edges(node, trail)?;
                }
            }
        }
        Ok(())
    }

    /// Makes the remaining edges of a node true, because it has no slack.
    #[inline]
    fn force_remaining_edges(&self, node: Node, trail: &mut Trail) -> Result<(), Conflict> {
        for edge in self.row(node) {
            let lit = Lit::new(edge.var, true);
            match trail.value(lit) {
                0 => trail.assign(lit, Reason::AtLeastTwo(node)),
                // This edge is false but not yet propagated, so the slack still counts on it.
                -1 if trail.info(lit).position as usize >= self.propagated => {
                    return Err(Conflict(lit, Reason::AtLeastTwo(node)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Propagates a true edge between the nodes `a` and `b`, each of which ends a path.
    #[inline]
    fn join_paths(&mut self, var: u32, [a, b]: [Node; 2], trail: &mut Trail) -> Result<(), Conflict> {
        let [end_a, end_b] = [a, b].map(|node| self.nodes[node as usize].other_end);
        if end_a == b && self.path_count > 1 {
            return Err(Conflict(Lit::new(var, false), Reason::Subtour));
        }
        self.propagated += 1;
        self.path_count -= 1;
        self.nodes[end_a as usize].other_end = end_b;
        self.nodes[end_b as usize].other_end = end_a;
        for (node, to) in [(a, b), (b, a)] {
            let state = &mut self.nodes[node as usize];
            state.chosen[state.degree as usize] = HalfEdge { to, var };
            state.degree += 1;
        }
        for node in [a, b] {
            let NodeState { chosen, degree: 2, .. } = self.nodes[node as usize] else { continue };
            for edge in self.row(node) {
                let lit = Lit::new(edge.var, false);
                match trail.value(lit) {
                    0 => trail.assign(lit, Reason::AtMostTwo(node)),
                    -1 if edge.var != var && edge.var != chosen[0].var => {
                        return Err(Conflict(lit, Reason::AtMostTwo(node)));
                    }
                    _ => {}
                }
            }
        }
        if self.path_count > 1 && self.eager_subtours {
            let (from, to) =
                if self.row(end_a).len() < self.row(end_b).len() { (end_a, end_b) } else { (end_b, end_a) };
            let closing = self.row(from).iter().find(|edge| edge.to == to).map(|edge| Lit::new(edge.var, false));
            if let Some(lit) = closing.filter(|&lit| trail.value(lit) == 0) {
                trail.assign(lit, Reason::Subtour);
            }
        }
        Ok(())
    }

    /// Undoes what was propagated beyond the first `trail_len` literals.
    pub fn backtrack(&mut self, trail: &Trail, trail_len: usize) {
        for lit in trail.lits[trail_len.min(self.propagated)..self.propagated].iter().rev() {
            for node in self.ends[lit.var()] {
                let state = &mut self.nodes[node as usize];
                if lit.is_positive() {
                    state.degree -= 1;
                    let other_end = if state.degree == 0 { node } else { state.other_end };
                    self.nodes[other_end as usize].other_end = node;
                } else {
                    state.slack += 1;
                }
            }
            self.path_count += u32::from(lit.is_positive());
        }
        self.propagated = self.propagated.min(trail_len);
    }

    /// Explains [`Reason::AtMostTwo`] by the node's true edges.
    #[inline]
    pub fn explain_at_most_two(&self, node: Node, out: &mut Vec<Lit>) {
        let chosen = self.nodes[node as usize].chosen.iter();
        out.extend(chosen.filter(|edge| edge.var != LINK).map(|edge| Lit::new(edge.var, false)));
    }

    /// Explains [`Reason::AtLeastTwo`] by the node's false edges.
    #[inline]
    pub fn explain_at_least_two(&self, node: Node, lit: Lit, trail: &Trail, out: &mut Vec<Lit>) {
        let row = self.row(node).iter().map(|edge| Lit::new(edge.var, true));
        out.extend(row.filter(|&other| other != lit && trail.value(other) < 0));
    }

    /// Explains why the edge of `lit`, which joins the two ends of a path, is false. Returns the work done.
    ///
    /// The explanation is a cut: every edge from an inner node to a node off the path is false. That is stronger than
    /// naming the path's own edges, because it holds for every path through these nodes.
    ///
    /// If the subtour has even length, colour its nodes alternately. When the nodes of one colour have edges only to
    /// the other colour, they use up all the degree of that colour. So it is enough to name the edges of one colour.
    /// The shortest of the three explanations is given.
    pub fn explain_subtour(&mut self, lit: Lit, out: &mut Vec<Lit>) -> usize {
        let [first, last] = self.ends[lit.var()];
        let Self { nodes, half_edges, path, positions, explanations, .. } = self;
        explanations.iter_mut().for_each(Vec::clear);
        let (mut previous, mut at) = (first, nodes[first as usize].chosen[0].to);
        path.clear();
        path.extend([first, at]);
        while at != last {
            let chosen = nodes[at as usize].chosen;
            (previous, at) = (at, chosen[usize::from(chosen[0].to == previous)].to);
            path.push(at);
        }
        (1..).zip(&*path).for_each(|(position, &node)| positions[node as usize] = position);
        for (here, &node) in (2u32..).zip(&path[1..path.len() - 1]) {
            let [start, end] = nodes[node as usize].row;
            for edge in &half_edges[start as usize..end as usize] {
                let (there, lit) = (positions[edge.to as usize], Lit::new(edge.var, true));
                if there == 0 {
                    explanations[WHOLE_CUT].push(lit);
                }
                // An edge between two inner nodes of one colour is named once, from its later end.
                if there == 0 || there % 2 == here % 2 && (there < here || edge.to == last) {
                    explanations[here as usize % 2].push(lit);
                }
            }
        }
        path.iter().for_each(|&node| positions[node as usize] = 0);
        // An end has edges only to the other colour if its edge in the path stays true.
        for (parity, end) in [(1, first), (0, last)] {
            let var = nodes[end as usize].chosen[0].var;
            explanations[parity].extend((var != LINK).then(|| Lit::new(var, false)));
        }
        let valid = if path.len() % 2 == 0 { 0 } else { WHOLE_CUT }..=WHOLE_CUT;
        self.explanation = valid.min_by_key(|&index| explanations[index].len()).unwrap_or(WHOLE_CUT);
        out.extend(&explanations[self.explanation]);
        path.len()
    }

    /// The last result of [`Self::explain_subtour`] as a proof states it, and the length of that subtour.
    pub fn last_subtour(&self) -> (Subtour, usize) {
        let mut path = self.path.clone();
        if self.explanation == 0 {
            path.reverse();
        }
        let set = |nodes: &[Node], step| {
            let mut set: Vec<_> = nodes.iter().step_by(step).map(|&node| self.vertices[node as usize]).collect();
            set.sort_unstable();
            set
        };
        let (first, last) = (path[0], path[path.len() - 1]);
        let ends = [first, last].map(|node| self.vertices[node as usize]);
        let subtour = if self.explanation == WHOLE_CUT {
            Subtour::Closed { ends, inner: set(&path[1..path.len() - 1], 1) }
        } else {
            let unforced_edges = 1 + usize::from(self.nodes[first as usize].chosen[0].var != LINK);
            let mates = set(&[last, path[1]][..unforced_edges], 1);
            Subtour::Even { pivot: ends[0], mates, own: set(&path, 2), other: set(&path[1..], 2) }
        };
        (subtour, path.len())
    }
}
