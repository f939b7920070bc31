//! A problem's rules as a walk meets them, one square at a time. Warnsdorff's rule and backtracking share them.

use ktour_graph::{Graph, MoveGraph, forced_moves};
use ktour_problem::{Network, Problem, Rule, Square, Vertex};
use ktour_verify::Tour;

/// Which move a walk may make next, and whether a whole walk is a tour.
#[derive(Debug)]
pub(crate) struct WalkRules<'a> {
    pub problem: &'a Problem,
    pub moves: &'a MoveGraph,
    /// The problem's graph, if it is directed.
    digraph: Option<&'a Network>,
    /// The square where a walk must begin.
    pub first: Option<Vertex>,
    /// The square that is kept for the last step.
    pub last: Option<Vertex>,
    /// Whether walks run from the end, because only that is given.
    pub backward: bool,
    /// The given moves in the direction of the walk, and the same moves reversed. Both lists are sorted.
    given: [Vec<(Vertex, Vertex)>; 2],
    /// The clues, as the number of squares walked before each and its vertex, ascending.
    clues: Vec<(usize, Vertex)>,
    /// Whether each vertex has a clue. It is empty if none has.
    has_clue: Vec<bool>,
    /// The edges of the forced moves, if there are any. Only [`WalkRules::is_tour`] enforces them.
    pub fixed: Option<Graph>,
}

impl<'a> WalkRules<'a> {
    /// `moves` is the move graph of `problem`.
    pub fn new(problem: &'a Problem, moves: &'a MoveGraph) -> Self {
        let vertex = |square| moves.squares.vertex(square);
        let (start, end) = (problem.start().and_then(vertex), problem.end().and_then(vertex));
        let backward = start.is_none() && end.is_some();
        let (first, last) = if backward { (end, None) } else { (start, end) };
        let (len, digraph) = (moves.graph.len(), problem.network().filter(|network| network.is_directed()));
        let (mut forward, mut clues, mut has_clue) = (Vec::new(), Vec::new(), Vec::new());
        let edge = |(a, b): (Square, Square)| vertex(a).zip(vertex(b));
        for rule in problem.rules() {
            match rule {
                Rule::GivenMoves(pairs) => forward.extend(pairs.iter().copied().filter_map(edge)),
                Rule::Beginning(path) => forward.extend(path.windows(2).filter_map(|pair| edge((pair[0], pair[1])))),
                Rule::Clues(steps) => {
                    let before = |step: u64| if backward { len - step as usize } else { step as usize - 1 };
                    clues = steps.iter().filter_map(|&(step, at)| Some((before(step), vertex(at)?))).collect();
                    clues.sort_unstable();
                    has_clue = vec![false; len];
                    clues.iter().for_each(|&(_, vertex)| has_clue[vertex as usize] = true);
                }
                // The move graph already lacks these.
                Rule::AvoidedMoves(_) => {}
                // These are among the forced moves.
                Rule::FixedEdges(_) | Rule::UsedMoves(_) => {}
                // A walk does not aim for these. The verifier rejects a tour that breaks one.
                Rule::Invariant(_) | Rule::Order(_) | Rule::Magic | Rule::Uncrossed => {}
            }
        }
        let reverse = forward.iter().map(|&(a, b)| (b, a)).collect();
        let mut given: [Vec<_>; 2] = if backward { [reverse, forward] } else { [forward, reverse] };
        given.iter_mut().for_each(|moves| moves.sort_unstable());
        let forced = Vec::from_iter(forced_moves(problem).into_iter().filter_map(edge));
        let fixed = (!forced.is_empty()).then(|| Graph::from_edges(len, forced.iter().copied()));
        Self { problem, moves, digraph, first, last, backward, given, clues, has_clue, fixed }
    }

    /// Lets a closed tour without clues begin anywhere. The move from a given end to a given start becomes a given move.
    pub fn free_ends(&mut self) {
        if std::mem::take(&mut self.backward) {
            self.given.reverse();
        }
        if let (Some(first), Some(last)) = (self.first.take(), self.last.take()) {
            for (given, closing) in self.given.iter_mut().zip([(last, first), (first, last)]) {
                given.insert(given.partition_point(|&other| other < closing), closing);
            }
        }
    }

    /// Whether a walk can take the edge in this direction.
    #[inline]
    pub fn leads(&self, from: Vertex, to: Vertex) -> bool {
        let (from, to) = if self.backward { (to, from) } else { (from, to) };
        self.digraph.is_none_or(|network| network.leads(from, to))
    }

    /// Whether the given moves and the direction of an arc leave this move open.
    #[inline]
    pub fn allows(&self, from: Vertex, to: Vertex) -> bool {
        let agrees = |given: &[(Vertex, Vertex)], key, other| {
            given[given.partition_point(|m| m.0 < key)..].iter().take_while(|m| m.0 == key).all(|m| m.1 == other)
        };
        let [forward, reverse] = &self.given;
        self.leads(from, to) && (forward.is_empty() || agrees(forward, from, to) && agrees(reverse, to, from))
    }

    /// The square that a clue demands after this many squares.
    #[inline]
    pub fn clue_after(&self, walked: usize) -> Option<Vertex> {
        self.clues.binary_search_by_key(&walked, |clue| clue.0).ok().map(|at| self.clues[at].1)
    }

    /// Whether `to` may come next where `due` must. Where no square is due, any may that has no clue.
    #[inline]
    pub fn is_in_turn(&self, to: Vertex, due: Option<Vertex>) -> bool {
        due.map_or(self.has_clue.get(to as usize) != Some(&true), |due| due == to)
    }

    /// The squares of a walk, in the direction of the tour.
    pub fn squares(&self, walk: &[Vertex]) -> Vec<Square> {
        let mut squares: Vec<_> = walk.iter().map(|&vertex| self.moves.squares.square(vertex)).collect();
        if self.backward {
            squares.reverse();
        }
        squares
    }

    /// Whether a walk is a tour. It must be made of allowed moves, and keep to `first` and `last`.
    pub fn is_tour(&self, walk: &[Vertex]) -> bool {
        let (first, last) = (walk[0], walk[walk.len() - 1]);
        let closes = || walk.len() >= 3 && self.moves.graph.adjacent(last, first) && self.allows(last, first);
        // On a board with no rules, a walk over every square is a tour by construction.
        let keeps_rules = || Tour::verify(self.problem, self.squares(walk)).is_ok();
        walk.len() == self.moves.graph.len()
            && (!self.problem.is_closed() || closes())
            && ((self.problem.network().is_none() && self.problem.rules().is_empty()) || keeps_rules())
    }
}
