//! A problem as a directed graph with fixed first and last vertices.

use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Problem, Square, Symmetry, Vertex};
use ktour_stop::{Stop, Stopped};

/// What the tour may do, in vertices.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub(crate) problem: Problem,
    moves: MoveGraph,
    /// The vertex at step 0. A closed tour always has one, its root.
    pub(crate) first: Option<Vertex>,
    /// The vertex at the last step. A closed tour has none: its ends, if it has both, act as a given move.
    pub(crate) last: Option<Vertex>,
    /// Where there are clues, each step that is fixed with its vertex, ascending, the ends included. Steps count from
    /// 0, and in a closed tour from the root, which is the pin that has the lowest number.
    pub(crate) pins: Vec<(usize, Vertex)>,
    /// The moves from each vertex that no given move excludes.
    pub(crate) successors: Vec<Vec<Vertex>>,
    /// The same moves, by the vertex that they reach.
    pub(crate) predecessors: Vec<Vec<Vertex>>,
}

impl Route {
    pub(crate) fn new(problem: &Problem, stop: &Stop) -> Result<Self, Stopped> {
        let moves = MoveGraph::new(problem);
        let (graph, vertex) = (&moves.graph, |square| moves.squares.vertex(square));
        let leads = |from, to| problem.network().is_none_or(|network| network.leads(from, to));
        let rows = |keep: &dyn Fn(Vertex, Vertex) -> bool| -> Vec<Vec<_>> {
            let row = |own| graph.neighbours(own).iter().copied().filter(|&other| keep(own, other)).collect();
            graph.vertices().map(row).collect()
        };
        let (mut successors, mut predecessors) = (rows(&leads), rows(&|to, from| leads(from, to)));
        let closing = problem.end().zip(problem.start()).filter(|_| problem.is_closed());
        let given = problem.given_moves().iter().copied().chain(closing);
        for (from, to) in given.filter_map(|(from, to)| vertex(from).zip(vertex(to))) {
            stop.check()?;
            keep_only(&mut successors, &mut predecessors, from, to);
            keep_only(&mut predecessors, &mut successors, to, from);
        }
        let clues = if problem.clues().is_empty() { Vec::new() } else { problem.known_steps() };
        let offset = clues.first().filter(|_| problem.is_closed()).map_or(1, |clue| clue.0);
        let pins: Vec<_> =
            clues.iter().filter_map(|&(step, at)| Some(((step - offset) as usize, vertex(at)?))).collect();
        let (first, last) = if problem.is_closed() {
            let narrowest = || graph.vertices().min_by_key(|&root| graph.neighbours(root).len());
            (pins.first().map(|pin| pin.1).or_else(narrowest), None)
        } else {
            (problem.start().and_then(vertex), problem.end().and_then(vertex))
        };
        Ok(Self { problem: problem.clone(), moves, first, last, pins, successors, predecessors })
    }

    /// The moves, whatever their direction.
    pub(crate) fn graph(&self) -> &Graph {
        &self.moves.graph
    }

    /// The square as messages write it: `(row,column)` from the problem's origin. A graph's own names are
    /// any text, so its vertices go by their numbers.
    pub(crate) fn name(&self, vertex: Vertex) -> String {
        if self.problem.network().is_some() {
            return format!("square {vertex}");
        }
        let (square, origin) = (self.square(vertex), self.problem.origin().first());
        format!("({},{})", square.row() + origin, square.col() + origin)
    }

    /// The vertex at which a closed tour is rooted.
    pub(crate) fn root(&self) -> Option<Vertex> {
        self.first.filter(|_| self.problem.is_closed())
    }

    /// Whether the reverse of a tour with free ends is sure to be a tour too.
    pub(crate) fn is_reversible(&self) -> bool {
        self.pins.is_empty() && self.problem.network().is_none_or(|network| !network.is_directed())
    }

    /// If the drawing must be symmetric, the image of each vertex. That may be a hole.
    pub(crate) fn invariant_images(&self) -> Option<Vec<Option<Vertex>>> {
        let invariant = self.problem.invariant()?;
        let image = |vertex| self.vertex(invariant.apply(self.square(vertex), self.problem.board()));
        Some(self.graph().vertices().map(image).collect())
    }

    /// The vertex that a symmetry of the problem takes `vertex` to.
    pub(crate) fn image(&self, symmetry: Symmetry, vertex: Vertex) -> Vertex {
        self.vertex(symmetry.apply(self.square(vertex))).expect("a symmetry takes squares to squares")
    }

    pub(crate) fn square(&self, vertex: Vertex) -> Square {
        self.moves.squares.square(vertex)
    }

    pub(crate) fn vertex(&self, square: Square) -> Option<Vertex> {
        self.moves.squares.vertex(square)
    }
}

/// Drops every arc from `from` but the one to `to`, from both lists.
fn keep_only(forward: &mut [Vec<Vertex>], backward: &mut [Vec<Vertex>], from: Vertex, to: Vertex) {
    for other in forward[from as usize].extract_if(.., |&mut other| other != to) {
        backward[other as usize].retain(|&source| source != from);
    }
}

/// The fewest arcs from `source` to each vertex, if it reaches them all.
pub(crate) fn distances<'a>(len: usize, arcs: impl Fn(Vertex) -> &'a [Vertex], source: Vertex) -> Option<Vec<usize>> {
    let mut distances = vec![None; len];
    distances[source as usize] = Some(0);
    let mut queue = std::collections::VecDeque::from([(source, 0)]);
    while let Some((vertex, distance)) = queue.pop_front() {
        for &next in arcs(vertex) {
            if distances[next as usize].is_none() {
                distances[next as usize] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances.into_iter().collect()
}
