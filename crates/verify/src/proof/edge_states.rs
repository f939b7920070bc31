//! Checks deductions and obstructions, and keeps track of the edges that they have forced and dropped.
//!
//! The invariant is that every Hamiltonian cycle uses all the forced edges and none of the dropped ones.

use ktour_problem::Vertex;
use rustc_hash::FxHashMap;

use super::graph::{Edge, ProofGraph, edge};
use super::steps::{Deduction, Obstruction, Pocket};

/// What is known of an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EdgeState {
    /// A Hamiltonian cycle may use it or not.
    Open,
    /// Every Hamiltonian cycle uses it.
    Forced,
    /// None does.
    Dropped,
}

use EdgeState::{Dropped, Forced, Open};

/// What the steps so far have shown about each edge of a graph.
#[derive(Clone)]
pub struct EdgeStates<'a> {
    graph: &'a ProofGraph<'a>,
    /// The edges that are not open.
    settled: FxHashMap<Edge, EdgeState>,
    /// The forced edges, in the order in which they were forced.
    forced: Vec<Edge>,
    /// Union-find over the forced edges. At a root, `sizes` counts the vertices and the edges of its component.
    parents: Vec<Vertex>,
    sizes: Vec<[u32; 2]>,
    /// Whether these states rest on the assumption that a pocket holds no end. Pockets do not nest.
    in_pocket: bool,
}

/// The result of a check, with the cause of a rejection.
type Checked<T = ()> = Result<T, String>;

fn require(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(cause()) }
}

impl<'a> EdgeStates<'a> {
    /// The states before any step.
    pub fn new(graph: &'a ProofGraph<'a>) -> Self {
        let (parents, sizes) = (graph.vertices().collect(), vec![[1, 0]; graph.len()]);
        let mut states =
            Self { graph, settled: FxHashMap::default(), forced: Vec::new(), parents, sizes, in_pocket: false };
        graph.forced().iter().for_each(|&(a, b)| states.settle(a, b, Forced));
        states
    }

    /// The graph.
    pub fn graph(&self) -> &'a ProofGraph<'a> {
        self.graph
    }

    pub(super) fn forced(&self) -> &[Edge] {
        &self.forced
    }

    /// The state of an edge of the graph.
    #[inline]
    pub fn state(&self, a: Vertex, b: Vertex) -> EdgeState {
        self.settled.get(&edge(a, b)).copied().unwrap_or(Open)
    }

    /// The neighbours of a vertex by live edges, ascending.
    pub fn neighbours(&self, vertex: Vertex) -> Vec<Vertex> {
        self.graph.neighbours(vertex).into_iter().filter(|&other| self.state(vertex, other) != Dropped).collect()
    }

    /// The neighbours of a vertex by edges in one state, ascending.
    pub fn neighbours_by(&self, vertex: Vertex, state: EdgeState) -> Vec<Vertex> {
        self.graph.neighbours(vertex).into_iter().filter(|&other| self.state(vertex, other) == state).collect()
    }

    /// The [neighbours](Self::neighbours) of every vertex.
    pub fn all_neighbours(&self) -> Vec<Vec<Vertex>> {
        self.graph.vertices().map(|vertex| self.neighbours(vertex)).collect()
    }

    /// Checks a deduction, and makes it.
    pub fn deduce(&mut self, deduction: &Deduction) -> Checked {
        match *deduction {
            Deduction::TwoMoves(vertex) => {
                let (open, forced) = self.edges_at(vertex)?;
                require(open.len() + forced == 2, || format!("vertex {vertex} has not just two live edges"))?;
                open.into_iter().for_each(|other| self.settle(vertex, other, Forced));
            }
            Deduction::Full(vertex) => {
                let (open, forced) = self.edges_at(vertex)?;
                require(forced == 2, || format!("vertex {vertex} has not two forced edges"))?;
                open.into_iter().for_each(|other| self.settle(vertex, other, Dropped));
            }
            Deduction::Shortcut(a, b) => {
                self.graph.require_set(&[a.max(b)])?;
                let is_open = self.graph.has_edge(a, b) && self.state(a, b) == Open;
                require(is_open, || format!("no open edge joins {a} and {b}"))?;
                let closes_subtour = self.root(a) == self.root(b) && self.component(a)[0] < self.graph.vertices().end;
                require(closes_subtour, || format!("no forced path that leaves vertices out joins {a} and {b}"))?;
                self.settle(a, b, Dropped);
            }
            Deduction::Pockets(ref pockets) => {
                let (ends, may_be_end) = self.count_ends(pockets)?;
                require(ends == 2, || "the pockets and the known ends do not make two".into())?;
                self.forbid_ends(|square| !may_be_end[square as usize]);
            }
            Deduction::Weights(ref listed) => {
                let (slack, edges) = self.weigh(listed.iter().copied())?;
                require(slack == 0, || "the weights do not add up exactly".into())?;
                for ((a, b), weight) in edges {
                    if weight != 0 && self.state(a, b) == Open {
                        self.settle(a, b, if weight > 0 { Forced } else { Dropped });
                    }
                }
            }
        }
        Ok(())
    }

    /// Succeeds only if `obstruction` rules out every Hamiltonian cycle.
    pub fn conclude(&self, obstruction: &Obstruction) -> Checked {
        let graph = self.graph;
        match *obstruction {
            Obstruction::FewSquares | Obstruction::EndsApart | Obstruction::Narrow | Obstruction::FourLines => {
                Err("this rule does not apply to the problem, or is not the only step".into())
            }
            Obstruction::OddShortage { .. } | Obstruction::WeightedCuts { .. } | Obstruction::EvenSubtours => {
                Err("this rule cannot be used within a pocket".into())
            }
            Obstruction::Colours => {
                let clash = graph.square_colours().is_some_and(|colours| graph.cannot_alternate(&colours));
                require(clash, || "the colours do not rule out a tour".into())
            }
            Obstruction::FewMoves(vertex) => {
                let (open, forced) = self.edges_at(vertex)?;
                require(open.len() + forced < 2, || format!("vertex {vertex} has two live edges or more"))
            }
            Obstruction::Overfull(vertex) => {
                require(self.edges_at(vertex)?.1 > 2, || format!("vertex {vertex} has two forced edges at most"))
            }
            Obstruction::Subtour(vertex) => {
                graph.require_set(&[vertex])?;
                // A component with as many edges as vertices has a cycle. It is a tour only if it has every vertex and
                // does not branch.
                let [vertices, edges] = self.component(vertex);
                let branches = || graph.vertices().any(|vertex| self.neighbours_by(vertex, Forced).len() > 2);
                let has_subtour = edges >= vertices && (vertices < graph.vertices().end || branches());
                require(has_subtour, || format!("the forced edges at vertex {vertex} close no subtour"))
            }
            Obstruction::Separator(ref set) => {
                graph.require_set(set)?;
                // Removing k vertices cuts a cycle into at most k paths, less one for each of its edges among them.
                let is_in_set = |vertex| set.binary_search(vertex).is_ok();
                let inner = self.forced.iter().filter(|(a, b)| is_in_set(a) && is_in_set(b)).count();
                let paths = set.len().saturating_sub(inner).max(1);
                let components = graph.components(set, |a, b| self.state(a, b) != Dropped).count;
                require(components > paths, || format!("a tour can pass through all {components} components left"))
            }
            Obstruction::Pockets(ref pockets) => {
                require(self.count_ends(pockets)?.0 > 2, || "the pockets and the known ends are two at most".into())
            }
            Obstruction::Shortage { ref needy, ref supply } => {
                let listed = needy.iter().map(|&vertex| (vertex, 1)).chain(supply.iter().map(|&vertex| (vertex, -1)));
                require(self.weigh(listed)?.0 < 0, || "there are enough edges for these vertices".into())
            }
        }
    }

    /// The neighbours by open edges of a vertex that a proof names, and its number of forced edges.
    fn edges_at(&self, vertex: Vertex) -> Checked<(Vec<Vertex>, usize)> {
        self.graph.require_set(&[vertex])?;
        let mut neighbours = self.neighbours(vertex);
        let live = neighbours.len();
        neighbours.retain(|&other| self.state(vertex, other) == Open);
        let forced = live - neighbours.len();
        Ok((neighbours, forced))
    }

    /// Checks that each pocket holds an end. Gives the number of pockets and known ends, and marks their squares.
    fn count_ends(&self, pockets: &[Pocket]) -> Checked<(usize, Vec<bool>)> {
        let (graph, inside) = (self.graph, self.graph.inside());
        require(!self.in_pocket && inside < graph.vertices().end, || {
            "there is no outside here to have pockets".into()
        })?;
        require(pockets.len() <= 3, || "three pockets are enough".into())?;
        let mut marked = vec![false; graph.len()];
        let known: Vec<_> = self.forced.iter().filter(|&&(a, b)| a < inside && b >= inside).collect();
        known.iter().for_each(|&&(end, _)| marked[end as usize] = true);
        for Pocket { squares, deductions, obstruction } in pockets {
            graph.require_set(squares)?;
            let is_disjoint = squares.iter().all(|&square| !std::mem::replace(&mut marked[square as usize], true));
            require(is_disjoint, || "a pocket holds a known end, or a square of another".into())?;
            let mut trial = self.without_ends_in(squares);
            deductions.iter().try_for_each(|deduction| trial.deduce(deduction))?;
            trial.conclude(obstruction)?;
        }
        Ok((known.len() + pockets.len(), marked))
    }

    /// The states under the assumption that no end lies among these squares, which are ascending.
    #[must_use]
    pub fn without_ends_in(&self, pocket: &[Vertex]) -> Self {
        let mut trial = Self { in_pocket: true, ..self.clone() };
        trial.forbid_ends(|square| pocket.binary_search(&square).is_ok());
        trial
    }

    /// Drops the open edges between the outside and the squares that are `forbidden`.
    fn forbid_ends(&mut self, forbidden: impl Fn(Vertex) -> bool) {
        let inside = self.graph.inside();
        for outside in inside..self.graph.vertices().end {
            for square in self.neighbours_by(outside, Open) {
                if square < inside && forbidden(square) {
                    self.settle(square, outside, Dropped);
                }
            }
        }
    }

    /// Gives each edge the sum of its ends' weights, so that a Hamiltonian cycle weighs twice the vertices' total.
    ///
    /// Returns the slack, which is how much more than that a choice of edges can weigh at most. It also returns the live
    /// edges at the listed vertices, ascending, with their weights. All other edges weigh nothing.
    fn weigh(&self, listed: impl Iterator<Item = (Vertex, i64)>) -> Checked<(i128, Vec<(Edge, i128)>)> {
        let mut weights = FxHashMap::default();
        for (vertex, weight) in listed {
            let is_new = weights.insert(vertex, i128::from(weight)).is_none_or(|earlier| earlier == 0);
            let exists = self.graph.vertices().contains(&vertex);
            require(is_new && exists, || format!("vertex {vertex} is listed twice, or does not exist"))?;
        }
        let mut edges = Vec::new();
        for (&a, &own) in &weights {
            edges.extend(self.neighbours(a).into_iter().map(|b| (edge(a, b), own + weights.get(&b).unwrap_or(&0))));
        }
        edges.sort_unstable();
        edges.dedup();
        let chosen = edges.iter().filter(|&&((a, b), weight)| weight > 0 || self.state(a, b) == Forced);
        Ok((chosen.map(|(_, weight)| weight).sum::<i128>() - 2 * weights.values().sum::<i128>(), edges))
    }

    /// Forces or drops an open edge.
    fn settle(&mut self, a: Vertex, b: Vertex, state: EdgeState) {
        self.settled.insert(edge(a, b), state);
        if state == Forced {
            self.forced.push(edge(a, b));
            let (a, b) = (self.root(a) as usize, self.root(b) as usize);
            let (small, large) = if self.sizes[a] < self.sizes[b] { (a, b) } else { (b, a) };
            let [vertices, edges] = if small == large { [0, 0] } else { self.sizes[small] };
            self.parents[small] = large as Vertex;
            self.sizes[large][0] += vertices;
            self.sizes[large][1] += edges + 1;
        }
    }

    fn root(&self, mut vertex: Vertex) -> Vertex {
        while self.parents[vertex as usize] != vertex {
            vertex = self.parents[vertex as usize];
        }
        vertex
    }

    /// The numbers of vertices and of edges in the component of forced edges that has `vertex`.
    fn component(&self, vertex: Vertex) -> [u32; 2] {
        self.sizes[self.root(vertex) as usize]
    }
}
