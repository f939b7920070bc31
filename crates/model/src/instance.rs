//! A problem as every encoding sees it: a directed graph, with some steps of the tour fixed.

use ktour_graph::{Graph, MoveGraph, Numbering, required_moves};
use ktour_problem::{Domain, Problem, Rule, Square, Symmetry, Vertex, notation};
use ktour_stop::{Stop, Stopped};

#[derive(Clone, Debug)]
pub(crate) struct EncoderInput {
    pub(crate) problem: Problem,
    moves: MoveGraph,
    /// The vertex at step 0. A closed tour always has one, called its root.
    pub(crate) first: Option<Vertex>,
    /// The vertex at the last step. A closed tour has none: if both its ends are given, they act as a given move.
    pub(crate) last: Option<Vertex>,
    /// The squares whose steps are known, ascending. This may be empty although an end is given. Steps count from 0,
    /// and in a closed tour the lowest of these is step 0.
    pub(crate) fixed_steps: Vec<(usize, Vertex)>,
    /// The step, from 0, that the root has in the tour as it is decoded, if it is among the fixed steps. Otherwise 0.
    pub(crate) root_step: usize,
    /// Whether the reverse of a tour with free ends is sure to be a tour too.
    pub(crate) is_reversible: bool,
    /// The arcs from each vertex that no given move excludes.
    pub(crate) successors: Vec<Vec<Vertex>>,
    /// The same arcs, by the vertex that they reach.
    pub(crate) predecessors: Vec<Vec<Vertex>>,
}

impl EncoderInput {
    /// `known_steps` are the steps to fix, from 1 and ascending. A clue that is not among them is not enforced.
    pub(crate) fn new(problem: &Problem, known_steps: &[(u64, Square)], stop: &Stop) -> Result<Self, Stopped> {
        let moves = MoveGraph::new(problem);
        let (graph, vertex) = (&moves.graph, |square| moves.squares.vertex(square));
        let digraph = problem.network().filter(|network| network.is_directed());
        let mut is_reversible = digraph.is_none() && known_steps.is_empty();
        for rule in problem.rules() {
            match rule {
                // They are among the required moves, whose competing arcs are removed below.
                Rule::GivenMoves(_) => is_reversible = false,
                Rule::Clues(_) | Rule::Beginning(_) | Rule::Order(_) => is_reversible = false,
                // The move graph already lacks these.
                Rule::AvoidedMoves(_) => {}
                // These have clauses of their own, in `rules`.
                Rule::Invariant(_) | Rule::FixedEdges(_) | Rule::UsedMoves(_) | Rule::Magic | Rule::Uncrossed => {}
            }
        }
        let leads = |from, to| digraph.is_none_or(|network| network.leads(from, to));
        let rows = |keep: &dyn Fn(Vertex, Vertex) -> bool| -> Vec<Vec<_>> {
            graph.vertices().map(|own| graph.adjacent_to(own).filter(|&other| keep(own, other)).collect()).collect()
        };
        let (mut successors, mut predecessors) = (rows(&leads), rows(&|to, from| leads(from, to)));
        for (from, to) in required_moves(problem).into_iter().filter_map(|(from, to)| vertex(from).zip(vertex(to))) {
            stop.check()?;
            keep_only(&mut successors, &mut predecessors, from, to);
            keep_only(&mut predecessors, &mut successors, to, from);
        }
        let offset = known_steps.first().filter(|_| problem.is_closed()).map_or(1, |clue| clue.0);
        let fixed_steps: Vec<_> =
            known_steps.iter().filter_map(|&(step, at)| Some(((step - offset) as usize, vertex(at)?))).collect();
        let (first, last) = if problem.is_closed() {
            let least_degree = || graph.vertices().min_by_key(|&root| graph.neighbours(root).len());
            let first_in_order = problem.order().first().and_then(|&square| vertex(square));
            (fixed_steps.first().map(|fixed| fixed.1).or(first_in_order).or_else(least_degree), None)
        } else {
            (problem.start().and_then(vertex), problem.end().and_then(vertex))
        };
        let (problem, root_step) = (problem.clone(), offset as usize - 1);
        Ok(Self { problem, moves, first, last, fixed_steps, root_step, is_reversible, successors, predecessors })
    }

    pub(crate) fn moves(&self) -> &MoveGraph {
        &self.moves
    }

    /// The moves, whatever their direction.
    pub(crate) fn graph(&self) -> &Graph {
        &self.moves.graph
    }

    /// Which square each vertex is.
    pub(crate) fn squares(&self) -> &Numbering {
        &self.moves.squares
    }

    pub(crate) fn square(&self, vertex: Vertex) -> Square {
        self.squares().square(vertex)
    }

    pub(crate) fn is_directed(&self) -> bool {
        self.problem.network().is_some_and(|network| network.is_directed())
    }

    /// A vertex as the comments of a formula name it. A graph's own names may be any text, so its numbers are used.
    pub(crate) fn name(&self, vertex: Vertex) -> String {
        match self.problem.domain() {
            Domain::Grid(_) | Domain::Cuboid(_) => {
                format!("({})", notation::coordinates(self.square(vertex), self.problem.board(), self.problem.origin()))
            }
            Domain::Graph(_) => format!("square {vertex}"),
        }
    }

    /// The vertex at step 0, if the tour is closed.
    pub(crate) fn root(&self) -> Option<Vertex> {
        self.first.filter(|_| self.problem.is_closed())
    }

    /// The line of a DIMACS comment that names the root, if the tour is closed.
    pub(crate) fn describe_root(&self) -> Option<String> {
        self.root().map(|root| format!("the closed tour is rooted: step 0 is {}", self.name(root)))
    }

    /// The image of `vertex` under a symmetry of the problem.
    pub(crate) fn image(&self, symmetry: Symmetry, vertex: Vertex) -> Vertex {
        self.squares().vertex(symmetry.apply(self.square(vertex))).expect("a symmetry takes squares to squares")
    }
}

/// Drops every arc from `from` but the one to `to`, from both lists.
fn keep_only(forward: &mut [Vec<Vertex>], backward: &mut [Vec<Vertex>], from: Vertex, to: Vertex) {
    for other in forward[from as usize].extract_if(.., |&mut other| other != to) {
        backward[other as usize].retain(|&source| source != from);
    }
}
