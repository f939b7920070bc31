//! A problem as a graph: a vertex for each square, and an edge for each move.

use ktour_problem::{Board, Domain, Invariant, Problem, Rule, RuleKind, Square, Vertex};

use crate::graph::Graph;

/// The squares of a problem as vertices, numbered row by row, with an edge for each move.
#[derive(Clone, Debug)]
pub struct MoveGraph {
    /// The moves. An arc of a directed graph is an edge here too, and `Network::leads` tells its direction.
    pub graph: Graph,
    /// Which square each vertex is.
    pub squares: Numbering,
}

/// The correspondence between squares and vertices.
#[derive(Clone, Debug)]
pub struct Numbering {
    board: Board,
    /// The index of each vertex's cell, ascending.
    cells: Vec<u32>,
}

impl Numbering {
    /// The number of squares.
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// The square that a vertex stands for.
    #[inline]
    pub fn square(&self, vertex: Vertex) -> Square {
        self.board.square_at(self.cells[vertex as usize].into())
    }

    /// The vertex of a square. A hole, or a square off the board, has none.
    #[inline]
    pub fn vertex(&self, square: Square) -> Option<Vertex> {
        let cell = u32::try_from(self.board.index_of(square)?).ok()?;
        // Up to the first hole, a square's vertex is the index of its cell.
        if self.cells.get(cell as usize) == Some(&cell) {
            return Some(cell);
        }
        self.cells.binary_search(&cell).ok().map(|vertex| vertex as Vertex)
    }

    /// Where a symmetry of the drawing takes each vertex in turn. The image of one may be a hole.
    pub fn images(&self, invariant: Invariant) -> impl Iterator<Item = Option<Vertex>> + '_ {
        (0..self.count() as Vertex).map(move |vertex| self.vertex(invariant.apply(self.square(vertex), &self.board)))
    }
}

impl MoveGraph {
    /// Whether the graph alone enforces a rule, so that every path in it keeps the rule.
    pub fn expresses(kind: RuleKind) -> bool {
        match kind {
            RuleKind::AvoidedMoves => true,
            RuleKind::GivenMoves | RuleKind::Clues | RuleKind::Invariant | RuleKind::FixedEdges => false,
            RuleKind::UsedMoves | RuleKind::Beginning | RuleKind::Order | RuleKind::Magic | RuleKind::Uncrossed => {
                false
            }
        }
    }

    /// An upper bound on the slots of the graph. It must not pass [`Graph::MAX_SLOTS`] when the graph is built.
    pub fn slot_bound(problem: &Problem) -> u128 {
        let cells = problem.board().rows() * problem.board().cols();
        match problem.domain() {
            Domain::Grid(_) | Domain::Cuboid(_) => u128::from(cells) * problem.moves().max_degree().max(1) as u128,
            Domain::Graph(network) => u128::from(cells).max(network.degree_sum() as u128),
        }
    }

    /// Builds the graph, in about `8 + 4 × degree` bytes a square.
    pub fn new(problem: &Problem) -> Self {
        const HOLE: Vertex = Vertex::MAX;
        assert!(Self::slot_bound(problem) <= Graph::MAX_SLOTS.into(), "callers refuse a board this large");
        let (board, moves) = (problem.board(), problem.moves());
        let cell = |square: Square| (square.row() * board.cols() + square.col()) as usize;
        let mut vertex_at = vec![HOLE; (board.rows() * board.cols()) as usize];
        let mut cells = Vec::with_capacity(board.square_count() as usize);
        for square in board.squares() {
            vertex_at[cell(square)] = cells.len() as Vertex;
            cells.push(cell(square) as u32);
        }
        let squares = Numbering { board: board.clone(), cells };
        let mut graph = match problem.domain() {
            Domain::Graph(network) => Graph::from_rows(squares.count(), network.degree_sum(), |vertex, row| {
                row.extend(network.neighbours(vertex));
            }),
            Domain::Grid(_) | Domain::Cuboid(_) => {
                Graph::from_rows(squares.count(), squares.count() * moves.max_degree(), |vertex, row| {
                    let from = squares.square(vertex);
                    let leaps = (0..moves.offsets().len()).filter_map(|index| moves.leap(from, index));
                    row.extend(leaps.map(|to| vertex_at[cell(to)]).filter(|&to| to != HOLE));
                })
            }
        };
        for rule in problem.rules() {
            match rule {
                // Vertices are numbered in the order of their squares, so the lower end is the lower square.
                Rule::AvoidedMoves(avoided) => graph.retain_edges(|low, high| {
                    avoided.binary_search(&(squares.square(low), squares.square(high))).is_err()
                }),
                Rule::GivenMoves(_) | Rule::Clues(_) | Rule::Invariant(_) | Rule::FixedEdges(_) => {}
                Rule::UsedMoves(_) | Rule::Beginning(_) | Rule::Order(_) | Rule::Magic | Rule::Uncrossed => {}
            }
        }
        Self { graph, squares }
    }
}

#[cfg(test)]
mod tests {
    use ktour_problem::Wrap;

    use super::*;

    fn edge_count(rows: u64, cols: u64, piece: &str, wrap: Wrap) -> usize {
        let problem = Problem::builder(Board::new(rows, cols).unwrap()).piece(piece.parse().unwrap()).wrap(wrap);
        MoveGraph::new(&problem.build().unwrap()).graph.edges().count()
    }

    #[test]
    fn the_chessboard_has_its_known_moves() {
        assert_eq!(edge_count(8, 8, "knight", Wrap::None), 168);
        assert_eq!(edge_count(8, 8, "king", Wrap::None), 210);
        assert_eq!(edge_count(8, 8, "knight", Wrap::Both), 256);
    }

    #[test]
    fn wrapping_drops_loops_and_repeats() {
        // The knight's graph of the 4x4 torus is the four-dimensional cube.
        assert_eq!(edge_count(4, 4, "knight", Wrap::Both), 32);
        assert_eq!(edge_count(1, 2, "knight", Wrap::Both), 1);
        assert_eq!(edge_count(1, 1, "king", Wrap::Both), 0);
        assert_eq!(edge_count(1, 5, "wazir", Wrap::Cols), 5);
        assert_eq!(edge_count(1, 5, "wazir", Wrap::Rows), 4);
    }
}
