//! The rules of a Hamiltonian cycle, kept without clauses: two edges at each node, and no short cycle.
//!
//! They work on the *skeleton* of a circuit, in which each path of forced edges has shrunk to one link between its
//! ends. The edges taken form paths, and each end of a path knows the other.

use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_verify::proof::Subtour;

use super::trail::{Edge, Lit, Node, Reason, Trail};
use crate::repair::Factor;
use crate::repair::factor::VACANT;

/// In place of an edge, for a path of forced edges.
const LINK: Edge = Edge::MAX;

/// A way out of a node.
#[derive(Clone, Copy, Debug)]
struct Way {
    to: Node,
    edge: Edge,
}

#[derive(Clone, Copy, Debug)]
struct State {
    /// The first `taken` are the node's link and the edges taken, in order.
    mates: [Way; 2],
    taken: u32,
    /// How many more edges the node can lose.
    spare: i32,
    /// At an end of a path, the other end. Inside one, what that was when the node was last an end.
    far: Node,
    row: [u32; 2],
}

/// Why propagation broke off.
pub(super) enum Break {
    /// The reason demands this literal, whose opposite holds.
    Conflict(Lit, Reason),
    /// The edges taken make a Hamiltonian cycle.
    Closed,
}

#[derive(Debug)]
pub(super) struct Paths {
    vertices: Vec<Vertex>,
    ends: Vec<[Node; 2]>,
    ways: Vec<Way>,
    nodes: Vec<State>,
    /// The number of paths, lone nodes included.
    count: u32,
    /// How much of the trail the nodes reflect.
    done: usize,
    foresight: bool,
    /// For explanations: the nodes of a path, and for each node one more than its place there, or 0.
    path: Vec<Node>,
    places: Vec<u32>,
    /// The literals at the even nodes, at the odd ones, and on all the edges that leave.
    sides: [Vec<Lit>; 3],
    /// Which of them the last explanation gave.
    side: usize,
}

impl Paths {
    /// The skeleton of a circuit whose forced edges are followed up, so that nothing follows until an edge is settled.
    /// With `foresight`, an edge is dropped as soon as it would close a short cycle.
    pub fn new(circuit: &Circuit, foresight: bool) -> Self {
        let (graph, forced) = (&circuit.graph, Factor::new(circuit));
        let vertices: Vec<_> = graph.vertices().filter(|&vertex| forced.lacks(vertex) > 0).collect();
        let mut node_of = vec![VACANT; graph.len()];
        (0..).zip(&vertices).for_each(|(node, &vertex)| node_of[vertex as usize] = node);
        let open = graph.edges().filter(|&(a, b)| forced.lacks(a) > 0 && forced.lacks(b) > 0 && !forced.uses(a, b));
        let ends: Vec<_> = open.map(|(a, b)| [node_of[a as usize], node_of[b as usize]]).collect();
        let mut degrees = vec![0u32; vertices.len()];
        ends.iter().flatten().for_each(|&node| degrees[node as usize] += 1);
        let (mut nodes, mut start) = (Vec::with_capacity(vertices.len()), 0);
        for (&vertex, degree) in vertices.iter().zip(degrees) {
            let (far, taken) = (node_of[forced.far_end(vertex) as usize], 2 - forced.lacks(vertex) as u32);
            let mates = [Way { to: far, edge: LINK }; 2];
            nodes.push(State { mates, taken, spare: (degree + taken) as i32 - 2, far, row: [start; 2] });
            start += degree;
        }
        let mut ways = vec![Way { to: 0, edge: 0 }; start as usize];
        for (edge, &[a, b]) in (0..).zip(&ends) {
            for (from, to) in [(a, b), (b, a)] {
                let end = &mut nodes[from as usize].row[1];
                ways[*end as usize] = Way { to, edge };
                *end += 1;
            }
        }
        let count = nodes.len() as u32 - nodes.iter().map(|node| node.taken).sum::<u32>() / 2;
        let places = vec![0; nodes.len()];
        Self {
            vertices,
            ends,
            ways,
            nodes,
            count,
            done: 0,
            foresight,
            path: Vec::new(),
            places,
            sides: Default::default(),
            side: 0,
        }
    }

    pub fn edge_count(&self) -> usize {
        self.ends.len()
    }

    /// The ends of an edge in the circuit.
    pub fn edge(&self, edge: usize) -> (Vertex, Vertex) {
        self.ends[edge].map(|node| self.vertices[node as usize]).into()
    }

    #[inline]
    fn row(&self, node: Node) -> &[Way] {
        let [start, end] = self.nodes[node as usize].row;
        &self.ways[start as usize..end as usize]
    }

    /// Draws what follows from the new part of the trail.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Break> {
        while let Some(&lit) = trail.lits.get(self.done) {
            let [a, b] = self.ends[lit.edge()];
            if lit.takes() {
                self.take(lit.edge() as Edge, [a, b], trail)?;
                continue;
            }
            self.done += 1;
            self.nodes[a as usize].spare -= 1;
            self.nodes[b as usize].spare -= 1;
            for node in [a, b] {
                let state = &self.nodes[node as usize];
                if state.spare == 0 && state.taken < 2 {
                    self.tighten(node, trail)?;
                }
            }
        }
        Ok(())
    }

    /// Takes the last edges of a node that has none to spare.
    #[inline]
    fn tighten(&self, node: Node, trail: &mut Trail) -> Result<(), Break> {
        for way in self.row(node) {
            let lit = Lit::new(way.edge, true);
            match trail.value(lit) {
                0 => trail.assign(lit, Reason::Tight(node)),
                // It is dropped, and not yet counted.
                -1 if trail.origins[lit.edge()].place as usize >= self.done => {
                    return Err(Break::Conflict(lit, Reason::Tight(node)));
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, edge: Edge, [a, b]: [Node; 2], trail: &mut Trail) -> Result<(), Break> {
        let [far_a, far_b] = [a, b].map(|node| self.nodes[node as usize].far);
        if far_a == b {
            let short = Break::Conflict(Lit::new(edge, false), Reason::Shortcut);
            return Err(if self.count == 1 { Break::Closed } else { short });
        }
        self.done += 1;
        self.count -= 1;
        self.nodes[far_a as usize].far = far_b;
        self.nodes[far_b as usize].far = far_a;
        for (node, to) in [(a, b), (b, a)] {
            let state = &mut self.nodes[node as usize];
            state.mates[state.taken as usize] = Way { to, edge };
            state.taken += 1;
        }
        for node in [a, b] {
            let State { mates, taken: 2, .. } = self.nodes[node as usize] else { continue };
            for way in self.row(node) {
                let lit = Lit::new(way.edge, false);
                match trail.value(lit) {
                    0 => trail.assign(lit, Reason::Full(node)),
                    -1 if way.edge != edge && way.edge != mates[0].edge => {
                        return Err(Break::Conflict(lit, Reason::Full(node)));
                    }
                    _ => {}
                }
            }
        }
        if self.count > 1 && self.foresight {
            let (from, to) =
                if self.row(far_a).len() < self.row(far_b).len() { (far_a, far_b) } else { (far_b, far_a) };
            let closing = self.row(from).iter().find(|way| way.to == to).map(|way| Lit::new(way.edge, false));
            closing
                .filter(|&lit| trail.value(lit) == 0)
                .into_iter()
                .for_each(|lit| trail.assign(lit, Reason::Shortcut));
        }
        Ok(())
    }

    /// Forgets the trail from `place` on.
    pub fn retreat(&mut self, trail: &Trail, place: usize) {
        for lit in trail.lits[place.min(self.done)..self.done].iter().rev() {
            for node in self.ends[lit.edge()] {
                let state = &mut self.nodes[node as usize];
                if lit.takes() {
                    state.taken -= 1;
                    let far = if state.taken == 0 { node } else { state.far };
                    self.nodes[far as usize].far = node;
                } else {
                    state.spare += 1;
                }
            }
            self.count += u32::from(lit.takes());
        }
        self.done = self.done.min(place);
    }

    /// The literals whose failure made a node full.
    #[inline]
    pub fn why_full(&self, node: Node, out: &mut Vec<Lit>) {
        let mates = self.nodes[node as usize].mates.iter();
        out.extend(mates.filter(|way| way.edge != LINK).map(|way| Lit::new(way.edge, false)));
    }

    /// The literals whose failure left a node no choice but `lit`.
    #[inline]
    pub fn why_tight(&self, node: Node, lit: Lit, trail: &Trail, out: &mut Vec<Lit>) {
        let row = self.row(node).iter().map(|way| Lit::new(way.edge, true));
        out.extend(row.filter(|&other| other != lit && trail.value(other) < 0));
    }

    /// The literals whose failure rules out the edge of `lit`, which joins the ends of a path.
    ///
    /// That no edge leaves the path's inside is a better reason than its own edges, since it holds for every path
    /// through these nodes. Returns the work done.
    ///
    /// And if the cycle is even, colour its nodes by turns: when those of one colour have edges only to the
    /// other, they use up all that the other has, so their edges alone need be named.
    pub fn why_short(&mut self, lit: Lit, out: &mut Vec<Lit>) -> usize {
        let [first, last] = self.ends[lit.edge()];
        let Self { nodes, ways, path, places, sides, .. } = self;
        sides.iter_mut().for_each(Vec::clear);
        let (mut at, mut way) = (first, nodes[first as usize].mates[0]);
        path.clear();
        path.push(first);
        loop {
            path.push(way.to);
            if way.to == last {
                break;
            }
            let mates = nodes[way.to as usize].mates;
            (at, way) = (way.to, mates[usize::from(mates[0].to == at)]);
        }
        (1..).zip(&*path).for_each(|(place, &node)| places[node as usize] = place);
        for (place, &node) in (2u32..).zip(&path[1..path.len() - 1]) {
            let [start, end] = nodes[node as usize].row;
            for way in &ways[start as usize..end as usize] {
                let (there, lit) = (places[way.to as usize], Lit::new(way.edge, true));
                if there == 0 {
                    sides[2].push(lit);
                }
                if there == 0 || there % 2 == place % 2 && (there < place || way.to == last) {
                    sides[place as usize % 2].push(lit);
                }
            }
        }
        path.iter().for_each(|&node| places[node as usize] = 0);
        for (side, end) in [(1, first), (0, last)] {
            let own = nodes[end as usize].mates[0].edge;
            sides[side].extend((own != LINK).then(|| Lit::new(own, false)));
        }
        self.side = (path.len() % 2 * 2..3).min_by_key(|&side| sides[side].len()).unwrap_or(2);
        out.extend(&sides[self.side]);
        path.len()
    }

    /// The last reason that [`Self::why_short`] gave, as a proof states it, and its number of vertices.
    pub fn ring(&self) -> (Subtour, usize) {
        let mut path = self.path.clone();
        if self.side == 0 {
            path.reverse();
        }
        let set = |nodes: &[Node], step| {
            let mut set: Vec<_> = nodes.iter().step_by(step).map(|&node| self.vertices[node as usize]).collect();
            set.sort_unstable();
            set
        };
        let (first, last) = (path[0], path[path.len() - 1]);
        let ends = [first, last].map(|node| self.vertices[node as usize]);
        let ring = if self.side == 2 {
            Subtour::Closed { ends, inner: set(&path[1..path.len() - 1], 1) }
        } else {
            let lacks = 1 + usize::from(self.nodes[first as usize].mates[0].edge != LINK);
            let mates = set(&[last, path[1]][..lacks], 1);
            Subtour::Even { pivot: ends[0], mates, own: set(&path, 2), other: set(&path[1..], 2) }
        };
        (ring, path.len())
    }
}
