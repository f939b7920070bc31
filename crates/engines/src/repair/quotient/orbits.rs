//! The squares of a board, grouped with their images under a symmetry.

use ktour_graph::{Circuit, Graph, Legend, required_moves};
use ktour_problem::{Invariant, Problem, RuleKind, Square, Vertex};
use ktour_stop::{Stop, Stopped};

/// A symmetric board. Squares are the vertices of its plain circuit, and orbits are numbered by their first squares.
#[derive(Debug)]
pub(super) struct Orbits {
    /// The moves whose images are moves too. Vertices beyond the squares are to be ignored.
    moves: Graph,
    pub legend: Legend,
    images: Vec<Vertex>,
    /// The orbit of each square.
    labels: Vec<Vertex>,
    /// The first square of each orbit.
    pub firsts: Vec<Vertex>,
    /// How many times the symmetry must be applied to come back.
    pub order: usize,
    /// The moves that a closed tour must make, each in its direction.
    pub given: Vec<(Vertex, Vertex)>,
}

impl Orbits {
    /// `None` if the image of some square is a hole.
    pub fn new(problem: &Problem, invariant: Invariant, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let board = problem.board();
        if board.holes().any(|hole| board.contains(invariant.apply(hole, board))) {
            return Ok(None);
        }
        stop.report("listing moves", 0, None);
        let (Circuit { graph: mut moves, .. }, legend) = Circuit::plain(problem);
        stop.check()?;
        let images: Vec<_> = board.squares().map(|square| legend.vertex(invariant.apply(square, board))).collect();
        stop.check()?;
        let order = if invariant == Invariant::Rot90 { 4 } else { 2 };
        if !keeps_moves(problem, invariant) {
            let image = |(a, b): (Vertex, Vertex)| images.get(a as usize).copied().zip(images.get(b as usize).copied());
            let is_move = |edge: Option<(Vertex, Vertex)>| edge.is_some_and(|(a, b)| moves.adjacent(a, b));
            let orbit = |edge| std::iter::successors(Some(Some(edge)), |edge| Some(edge.and_then(image))).take(order);
            moves = Graph::from_edges(images.len(), moves.edges().filter(|&edge| orbit(edge).all(is_move)));
        }
        let (mut labels, mut firsts) = (vec![Vertex::MAX; images.len()], Vec::new());
        for first in 0..images.len() {
            stop.check_at(first)?;
            if labels[first] == Vertex::MAX {
                let members = std::iter::successors(Some(first), |&member| Some(images[member] as usize));
                members.take(order).for_each(|member| labels[member] = firsts.len() as Vertex);
                firsts.push(first as Vertex);
            }
        }
        let given =
            required_moves(problem).into_iter().map(|(from, to)| (legend.vertex(from), legend.vertex(to))).collect();
        Ok(Some(Self { moves, legend, images, labels, firsts, order, given }))
    }

    #[inline]
    pub fn image(&self, square: Vertex) -> Vertex {
        self.images[square as usize]
    }

    /// The orbit of a square.
    #[inline]
    pub fn label(&self, square: Vertex) -> Vertex {
        self.labels[square as usize]
    }

    /// The squares a move from `square`.
    #[inline]
    pub fn around(&self, square: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        self.moves.neighbours(square).iter().copied().filter(|&other| (other as usize) < self.labels.len())
    }

    /// The orbits whose first squares pass `test`, which is shown the square and its image.
    pub fn select(&self, test: impl Fn(Vertex, Vertex) -> bool) -> Vec<Vertex> {
        (0..).zip(&self.firsts).filter(|&(_, &first)| test(first, self.image(first))).map(|(orbit, _)| orbit).collect()
    }

    /// The orbit nearest to the centre of the board.
    pub fn innermost(&self) -> Vertex {
        let board = self.legend.problem().board();
        let offset = |at: Square| (2 * at.row() + 1).abs_diff(board.rows()) + (2 * at.col() + 1).abs_diff(board.cols());
        let first = self.firsts.iter().min_by_key(|&&first| self.legend.square(first).map(offset));
        first.map_or(0, |&first| self.label(first))
    }

    /// The quotient: a vertex for each orbit, and an edge where a move joins two.
    pub fn fold(&self) -> Graph {
        let mut row = Vec::new();
        Graph::from_rows(self.firsts.len(), self.moves.slot_count() / self.order, |orbit, rows| {
            row.clear();
            row.extend(self.around(self.firsts[orbit as usize]).map(|to| self.label(to)).filter(|&to| to != orbit));
            row.sort_unstable();
            row.dedup();
            rows.extend(&row);
        })
    }
}

/// Whether a symmetry is sure to take each move of a symmetric board to a move.
fn keeps_moves(problem: &Problem, invariant: Invariant) -> bool {
    // Taking rows to columns takes a move across the seam of a cylinder to no move.
    let keeps_seams = problem.grid().is_some_and(|grid| !invariant.transposes() || grid.seams()[0] == grid.seams()[1]);
    // Any other rule might remove a move and not its image.
    keeps_seams && problem.rule_outside(&[RuleKind::GivenMoves, RuleKind::Invariant]).is_none()
}
