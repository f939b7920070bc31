//! The graph that a proof is about. Every tour of the problem is a Hamiltonian cycle of it through its forced edges.
//!
//! Its vertex numbers are part of the proof format. The engines build the same graph with their own code, so that a
//! missing edge cannot fool both sides. This one stores no edges between squares: it asks the verifier's move test each
//! time. A local witness is therefore cheap to check on any board.
//!
//! * The squares are numbered row by row. In the *plain* form, square `v` is vertex `v`. In the *directed* form, it is
//!   entered at vertex `2v` and left from `2v + 1`, and a forced edge joins the two.
//! * The vertices after those are the *outside*. An open tour becomes a cycle by passing through it.
//! * If the ends or a required move are impossible, the outside has a vertex without edges, so there is no cycle.

use std::collections::VecDeque;
use std::ops::Range;

use either::Either;
use ktour_problem::{Network, Problem, Square, Vertex};

use super::error::ProofError;
use super::geometry::cannot_alternate;
use crate::moves::{Candidates, check_move};

/// The most cells of a board. The checker takes about 30 bytes for each.
const MAX_CELLS: u64 = 1 << 28;

/// An edge, lower end first.
pub(super) type Edge = (Vertex, Vertex);

pub(super) fn edge(a: Vertex, b: Vertex) -> Edge {
    (a.min(b), a.max(b))
}

/// The graph of a problem, in the plain or the directed form.
pub struct ProofGraph<'a> {
    problem: &'a Problem,
    candidates: Candidates<'a>,
    /// The row and the column of each square.
    squares: Vec<[u32; 2]>,
    /// For each cell, the number of its square, or [`HOLE`].
    numbers: Vec<u32>,
    directed: bool,
    /// For each outside vertex, its neighbours among the lower vertices, ascending.
    outside: Vec<Vec<Vertex>>,
    /// Ascending and distinct.
    forced: Vec<Edge>,
}

const HOLE: u32 = u32::MAX;

/// What a breadth-first search of a subgraph finds.
pub struct Components {
    /// The number of components.
    pub count: usize,
    /// A 2-colouring, if the subgraph is bipartite. The lowest vertex of each component has the colour `false`.
    pub colours: Option<Vec<bool>>,
}

impl<'a> ProofGraph<'a> {
    /// The plain form, or the directed form if that is wanted and the direction of some move matters.
    pub fn new(problem: &'a Problem, wants_directed: bool) -> Result<Self, ProofError> {
        let board = problem.board();
        if board.rows() * board.cols() > MAX_CELLS {
            return Err(ProofError::TooLarge);
        }
        let mut numbers = vec![HOLE; (board.rows() * board.cols()) as usize];
        let mut squares = Vec::with_capacity(board.square_count() as usize);
        board.squares().for_each(|square| {
            numbers[(square.row() * board.cols() + square.col()) as usize] = squares.len() as u32;
            squares.push([square.row() as u32, square.col() as u32]);
        });
        // A cycle can be turned round to honour the direction of one move, but not of two.
        let has_directions = problem.network().is_some_and(Network::is_directed) || directed_moves(problem).len() >= 2;
        let directed = wants_directed && has_directions && (!problem.is_closed() || squares.len() >= 3);
        let candidates = Candidates::new(problem.domain());
        let mut graph =
            Self { problem, candidates, squares, numbers, directed, outside: Vec::new(), forced: Vec::new() };
        if directed {
            graph.forced.extend((0..graph.inside()).step_by(2).map(|entry| (entry, entry + 1)));
        }
        match (problem.is_closed(), directed) {
            (true, _) => {}
            (false, true) => graph.add_directed_outside(),
            (false, false) => graph.add_plain_outside(),
        }
        let required = required_moves(problem).into_iter().map(|(from, to)| edge(graph.exit(from), graph.entry(to)));
        let (possible, impossible): (Vec<_>, Vec<_>) = required.partition(|&(a, b)| graph.has_edge(a, b));
        if !impossible.is_empty() {
            graph.add_outside([]);
        }
        graph.forced.extend(possible);
        graph.forced.sort_unstable();
        graph.forced.dedup();
        Ok(graph)
    }

    fn add_outside(&mut self, neighbours: impl IntoIterator<Item = Vertex>) -> Vertex {
        let mut neighbours = Vec::from_iter(neighbours);
        neighbours.sort_unstable();
        self.outside.push(neighbours);
        self.vertices().end - 1
    }

    /// The outside is one more entry and exit. A tour goes from its end to that entry, and from that exit to its start.
    fn add_directed_outside(&mut self) {
        let all = |parity| (parity..self.inside()).step_by(2).collect();
        let lasts: Vec<_> = self.problem.end().map_or_else(|| all(1), |end| vec![self.exit(end)]);
        let firsts: Vec<_> = self.problem.start().map_or_else(|| all(0), |start| vec![self.entry(start)]);
        let entry = self.add_outside(lasts);
        let exit = self.add_outside(firsts.into_iter().chain([entry]));
        self.forced.push((entry, exit));
    }

    /// Joins the outside to every square that can be an end. On a bipartite board, counting fixes the ends' colours.
    fn add_plain_outside(&mut self) {
        let [start, end] = [self.problem.start(), self.problem.end()].map(|end| end.map(|at| self.number(at)));
        let (count, colours) = (self.inside(), self.square_colours());
        let colour = |square: Vertex| colours.as_ref().is_some_and(|colours| colours[square as usize]);
        let of_colour = |wanted| (0..count).filter(|&square| colour(square) == wanted).collect::<Vec<_>>();
        if colours.as_ref().is_some_and(|colours| self.cannot_alternate(colours)) {
            self.add_outside([]);
        } else if count == 1 {
            // A cycle needs three vertices.
            self.add_outside([0]);
            self.add_outside([0, 1]);
        } else if colours.is_some() && count.is_multiple_of(2) {
            // The ends differ in colour, so each gets its own outside vertex. If neither is given, a tour can be turned
            // round to start on either colour.
            let first = start.map(colour).or(end.map(|end| !colour(end))).unwrap_or(false);
            let before = self.add_outside(start.map_or_else(|| of_colour(first), |start| vec![start]));
            let lasts = end.map_or_else(|| of_colour(!first), |end| vec![end]);
            let after = self.add_outside(lasts.into_iter().chain([before]));
            self.forced
                .extend([(before, after)].into_iter().chain(start.zip(Some(before))).chain(end.zip(Some(after))));
        } else {
            // Both ends have the commoner colour. Without a 2-colouring, every square counts as having it.
            let commoner = 2 * of_colour(true).len() > count as usize;
            let outside = self.add_outside(start.zip(end).map_or_else(|| of_colour(commoner), |(a, b)| vec![a, b]));
            self.forced.extend(start.into_iter().chain(end).map(|given| (given, outside)));
        }
    }

    /// The problem.
    pub fn problem(&self) -> &'a Problem {
        self.problem
    }

    /// Whether this is the directed form.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    pub(super) fn forced(&self) -> &[Edge] {
        &self.forced
    }

    /// The number of vertices that stand for squares, which is also the first outside vertex.
    pub fn inside(&self) -> Vertex {
        (self.squares.len() as Vertex) << u8::from(self.directed)
    }

    pub(super) fn len(&self) -> usize {
        self.inside() as usize + self.outside.len()
    }

    /// All the vertices, the outside too.
    pub fn vertices(&self) -> Range<Vertex> {
        0..self.len() as Vertex
    }

    /// Fails unless `set` is vertices of this graph, in ascending order.
    pub fn require_set(&self, set: &[Vertex]) -> Result<(), String> {
        match set.last() {
            _ if !set.is_sorted_by(|a, b| a < b) => Err("the vertices are not in ascending order".into()),
            Some(last) if !self.vertices().contains(last) => Err(format!("there is no vertex {last}")),
            _ => Ok(()),
        }
    }

    /// The number of a square, which is its vertex in the plain form.
    #[inline]
    pub fn number(&self, square: Square) -> Vertex {
        self.numbers[(square.row() * self.problem.board().cols() + square.col()) as usize]
    }

    /// The vertex by which a tour enters a square.
    pub fn entry(&self, square: Square) -> Vertex {
        self.number(square) << u8::from(self.directed)
    }

    /// The vertex by which a tour leaves a square.
    pub fn exit(&self, square: Square) -> Vertex {
        self.entry(square) + Vertex::from(self.directed)
    }

    /// The square that a vertex stands for. An outside vertex has none.
    #[inline]
    pub fn square(&self, vertex: Vertex) -> Option<Square> {
        let &[row, col] = self.squares.get((vertex >> u8::from(self.directed)) as usize)?;
        Some(Square::new(row.into(), col.into()))
    }

    /// Whether an edge joins two vertices. This is the definition of the graph.
    #[inline]
    pub fn has_edge(&self, a: Vertex, b: Vertex) -> bool {
        let (low, high) = edge(a, b);
        let (Some(first), Some(second)) = (self.square(low), self.square(high)) else {
            return self.outside[(high - self.inside()) as usize].binary_search(&low).is_ok();
        };
        let is_move = |from, to| check_move(self.problem, from, to).is_ok();
        match (self.directed, low % 2, high % 2) {
            _ if first == second => low != high,
            (false, ..) => is_move(first, second) || is_move(second, first),
            (true, 1, 0) => is_move(first, second),
            (true, 0, 1) => is_move(second, first),
            (true, ..) => false,
        }
    }

    /// Every neighbour of `vertex`, among some other vertices and repeats.
    fn candidates(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let inside = match self.square(vertex) {
            Some(square) => {
                let near = self.candidates.near(square).map(|cell| self.number(cell)).filter(|&number| number != HOLE);
                // In the directed form, an exit adjoins only entries and an entry only exits.
                let near = near.map(move |number| if self.directed { 2 * number + 1 - vertex % 2 } else { number });
                Either::Left(near.chain(self.directed.then_some(vertex ^ 1)))
            }
            None => Either::Right(self.outside[(vertex - self.inside()) as usize].iter().copied()),
        };
        inside.chain(self.inside()..self.vertices().end)
    }

    /// The neighbours of a vertex, ascending.
    pub fn neighbours(&self, vertex: Vertex) -> Vec<Vertex> {
        let mut neighbours: Vec<_> = self.candidates(vertex).filter(|&other| self.has_edge(vertex, other)).collect();
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    }

    /// Searches the graph without the `removed` vertices, and with only the edges that `keeps` accepts.
    pub fn components(&self, removed: &[Vertex], keeps: impl Fn(Vertex, Vertex) -> bool) -> Components {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            Unseen,
            Removed,
            Coloured(bool),
        }
        let mut marks = vec![Mark::Unseen; self.len()];
        removed.iter().for_each(|&vertex| marks[vertex as usize] = Mark::Removed);
        let joins = |a, b| self.has_edge(a, b) && keeps(a, b);
        let (mut count, mut is_bipartite, mut queue) = (0, true, VecDeque::new());
        for root in self.vertices() {
            if marks[root as usize] == Mark::Unseen {
                marks[root as usize] = Mark::Coloured(false);
                queue.push_back((root, false));
                count += 1;
            }
            while let Some((vertex, colour)) = queue.pop_front() {
                self.candidates(vertex).for_each(|other| match marks[other as usize] {
                    Mark::Unseen if joins(vertex, other) => {
                        marks[other as usize] = Mark::Coloured(!colour);
                        queue.push_back((other, !colour));
                    }
                    Mark::Coloured(same) if same == colour => is_bipartite = is_bipartite && !joins(vertex, other),
                    _ => {}
                });
            }
        }
        let colours = is_bipartite.then(|| marks.into_iter().map(|mark| mark == Mark::Coloured(true)).collect());
        Components { count, colours }
    }

    /// A colour for each square such that every move changes colour, if there is one. The directed form gives none.
    pub fn square_colours(&self) -> Option<Vec<bool>> {
        let outside: Vec<_> = (self.inside()..self.vertices().end).collect();
        let mut colours = self.components(&outside, |_, _| true).colours.filter(|_| !self.directed)?;
        colours.truncate(self.squares.len());
        Some(colours)
    }

    /// Whether no tour can alternate these [colours](Self::square_colours).
    pub fn cannot_alternate(&self, colours: &[bool]) -> bool {
        let counts = [false, true].map(|wanted| colours.iter().filter(|&&colour| colour == wanted).count() as u64);
        cannot_alternate(self.problem, counts, |square| colours[self.number(square) as usize])
    }
}

/// The distinct moves of a closed tour whose directions a cycle must be turned round to honour.
///
/// The moves of a beginning are a path, so the first of them stands for all. The closing move may extend that path.
fn directed_moves(problem: &Problem) -> Vec<(Square, Square)> {
    let closing = problem.end().zip(problem.start());
    let first = problem.beginning().first_chunk().map(|&[from, to]| (from, to));
    let first = first.filter(|&(_, second)| problem.end().is_none_or(|end| end == second));
    let mut moves: Vec<_> = problem.given_moves().iter().copied().chain(closing).chain(first).collect();
    moves.retain(|_| problem.is_closed());
    moves.sort_unstable();
    moves.dedup();
    moves
}

/// Moves that every tour makes. Leaving out a rule that requires moves would only weaken the graph.
///
/// In the directed form each is made in the direction given here. A move to use then is an arc that goes only one way,
/// or else the beginning and the closing move contradict each other.
fn required_moves(problem: &Problem) -> Vec<(Square, Square)> {
    let fixed = problem.fixed_edges().iter().map(|&(from, to)| (Network::square(from), Network::square(to)));
    let begun = problem.beginning().windows(2).map(|pair| (pair[0], pair[1]));
    let goes_back =
        |a: Square, b: Square| problem.network().is_some_and(|it| !it.leads(a.col() as u32, b.col() as u32));
    let used = problem.used_moves().iter().map(|&(a, b)| if goes_back(a, b) { (b, a) } else { (a, b) });
    directed_moves(problem).into_iter().chain(fixed).chain(begun).chain(used).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use fastrand::Rng;
    use ktour_graph::Circuit;
    use ktour_testkit::{random_graph_problem, random_problem_without};

    use super::*;

    /// The two are written independently, and proofs pass from one to the other by their vertex numbers.
    #[test]
    fn the_graph_is_the_engines_circuit() {
        let (mut rng, mut shapes) = (Rng::with_seed(0), HashSet::new());
        for round in 0..6000 {
            let problem = match round % 3 {
                0 => random_graph_problem(&mut rng, 9),
                1 => random_problem_without(&mut rng, 6, &[]),
                _ => random_problem_without(&mut rng, 42, &[]),
            };
            for (directed, (circuit, legend)) in [(false, Circuit::plain(&problem)), (true, Circuit::exact(&problem))] {
                let graph = ProofGraph::new(&problem, directed).unwrap();
                assert_eq!(
                    (graph.vertices(), graph.forced()),
                    (circuit.graph.vertices(), &circuit.forced[..]),
                    "{problem:?}"
                );
                for a in graph.vertices() {
                    // Trying every pair shows that the candidates miss no edge.
                    let by_pairs: Vec<_> = graph.vertices().filter(|&b| graph.has_edge(a, b)).collect();
                    assert_eq!([&graph.neighbours(a)[..], &by_pairs], [circuit.graph.neighbours(a); 2], "{problem:?}");
                    assert_eq!(graph.square(a), legend.square(a), "{problem:?}");
                }
                assert_eq!(graph.components(&[], |_, _| true).colours, circuit.colours, "{problem:?}");
                let clash = graph.square_colours().is_some_and(|colours| graph.cannot_alternate(&colours));
                assert_eq!(clash, legend.clash().is_some(), "{problem:?}");
                shapes.insert((problem.is_closed(), graph.is_directed(), graph.vertices().end - graph.inside()));
            }
        }
        // Whether the tour is closed, whether the form is directed, and the size of the outside.
        let all = [
            (true, false, 0),
            (true, false, 1),
            (true, true, 0),
            (true, true, 1),
            (false, false, 1),
            (false, false, 2),
        ];
        assert!(all.iter().chain(&[(false, true, 2)]).all(|shape| shapes.contains(shape)), "{shapes:?}");
    }
}
