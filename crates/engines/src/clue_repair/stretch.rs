//! The parts into which clues cut a tour.

use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Vertex};

/// The steps between two consecutive clues, or between a clue and a free end of the tour. It has at least one.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// The clue that it leaves.
    pub from: Vertex,
    /// The clue that it reaches, unless it ends the tour.
    pub to: Option<Vertex>,
    /// The number of its steps, without the clues.
    pub len: usize,
    /// The step of `from`, counted from 0.
    origin: usize,
    /// Whether its steps descend, as they do from the first clue to a free start.
    descends: bool,
}

/// A tour's clues and the stretches between them.
#[derive(Clone)]
pub(super) struct Outline {
    pub stretches: Vec<Stretch>,
    /// Whether each square has a clue.
    pub is_clue: Vec<bool>,
    /// The step, from 0, and the square of each clue.
    clues: Vec<(usize, Vertex)>,
}

impl Outline {
    /// Returns `None` if no step is known, or if two clues with consecutive numbers are not a move apart.
    pub fn new(problem: &Problem, moves: &MoveGraph) -> Option<Self> {
        let len = moves.graph.len();
        let known = problem.known_steps().into_iter();
        let clues: Vec<_> =
            known.filter_map(|(step, square)| Some((step as usize - 1, moves.squares.vertex(square)?))).collect();
        let (first, last) = (*clues.first()?, *clues.last()?);
        let onward =
            |(origin, from), to, next: usize| Stretch { from, to, len: next - origin - 1, origin, descends: false };
        let mut stretches: Vec<_> = clues.windows(2).map(|pair| onward(pair[0], Some(pair[1].1), pair[1].0)).collect();
        if problem.is_closed() {
            stretches.push(onward(last, Some(first.1), first.0 + len));
        } else {
            stretches.push(onward(last, None, len));
            stretches.push(Stretch { from: first.1, to: None, len: first.0, origin: first.0, descends: true });
        }
        let is_direct = |stretch: &Stretch| stretch.to.is_none_or(|to| moves.graph.adjacent(stretch.from, to));
        if !stretches.extract_if(.., |stretch| stretch.len == 0).all(|stretch| is_direct(&stretch)) {
            return None;
        }
        let mut is_clue = vec![false; len];
        clues.iter().for_each(|&(_, vertex)| is_clue[vertex as usize] = true);
        Some(Self { stretches, is_clue, clues })
    }

    /// The square of each step, given the squares of each stretch by its index.
    pub fn fill<I: Iterator<Item = Vertex>>(&self, squares_of: impl Fn(usize) -> I) -> Vec<Vertex> {
        let len = self.is_clue.len();
        let mut path = vec![0; len];
        self.clues.iter().for_each(|&(step, vertex)| path[step] = vertex);
        for (index, &Stretch { origin, descends, .. }) in self.stretches.iter().enumerate() {
            for (offset, vertex) in (1..).zip(squares_of(index)) {
                path[if descends { origin - offset } else { (origin + offset) % len }] = vertex;
            }
        }
        path
    }
}
