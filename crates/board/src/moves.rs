//! From geometry to a graph: where a piece can go from each square.

use std::sync::Arc;

use crate::{Board, Graph, Network, Piece, Problem, Square, Vertex, Wrap};

/// The moves of a piece on a rectangle, holes aside, or the edges of a graph. No two lead to one cell, and none stays in place.
#[derive(Clone, Debug)]
pub struct Moves {
    axes: [Axis; 2],
    /// Ascending. Along an axis that wraps, an offset is reduced to the one nearest 0.
    offsets: Vec<[i64; 2]>,
    /// A graph has no offsets.
    network: Option<Arc<Network>>,
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    len: i64,
    wraps: bool,
}

impl Axis {
    fn reduce(self, offset: i64) -> Option<i64> {
        if !self.wraps {
            return (offset.abs() < self.len).then_some(offset);
        }
        let ahead = offset.rem_euclid(self.len);
        Some(if 2 * ahead > self.len { ahead - self.len } else { ahead })
    }

    #[inline]
    fn step(self, from: u64, offset: i64) -> Option<u64> {
        let to = from as i64 + offset;
        if (0..self.len).contains(&to) { Some(to as u64) } else { self.wraps.then(|| to.rem_euclid(self.len) as u64) }
    }
}

impl Moves {
    /// The moves of a problem's piece.
    pub fn of(problem: &Problem) -> Self {
        Self::on(problem.board(), problem.piece(), problem.wrap(), problem.shared_network())
    }

    pub(crate) fn on(board: &Board, piece: &Piece, wrap: Wrap, network: Option<Arc<Network>>) -> Self {
        let down = Axis { len: board.rows() as i64, wraps: wrap.rows() };
        let across = Axis { len: board.cols() as i64, wraps: wrap.cols() };
        let leaps = piece.leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]).map(|leap| leap.map(i64::from));
        let mut offsets: Vec<_> = leaps
            .flat_map(|[a, b]| [[a, b], [a, -b], [-a, b], [-a, -b]])
            .filter_map(|[a, b]| Some([down.reduce(a)?, across.reduce(b)?]))
            .filter(|&offset| offset != [0, 0] && network.is_none())
            .collect();
        offsets.sort_unstable();
        offsets.dedup();
        Self { axes: [down, across], offsets, network }
    }

    /// The most moves that any square has.
    pub fn max_degree(&self) -> usize {
        let widest = |graph: &Graph| graph.vertices().map(|vertex| graph.neighbours(vertex).len()).max();
        self.network.as_ref().and_then(|network| widest(network.graph())).unwrap_or(self.offsets.len())
    }

    /// The moves as steps down and to the right, ascending. Along an axis that wraps, each is the shortest.
    pub fn offsets(&self) -> &[[i64; 2]] {
        &self.offsets
    }

    /// Where the move at `index` of [`Moves::offsets`] leads from `square`, if it stays on the rectangle.
    #[inline]
    pub fn leap(&self, square: Square, index: usize) -> Option<Square> {
        let ([down, across], [a, b]) = (self.axes, self.offsets[index]);
        Some(Square::new(down.step(square.row(), a)?, across.step(square.col(), b)?))
    }

    /// The cells one move from `square`, holes included.
    #[inline]
    pub fn from(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        let edges = self.network.iter().flat_map(move |network| network.successors(square.col() as Vertex));
        (0..self.offsets.len()).filter_map(move |index| self.leap(square, index)).chain(edges.map(Network::square))
    }
}

/// The squares of a problem as vertices, numbered row by row, with an edge for each move.
#[derive(Clone, Debug)]
pub struct MoveGraph {
    /// The moves. An arc of a directed graph is an edge here too, and [`Network::leads`] tells its direction.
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
    pub fn vertex(&self, square: Square) -> Option<Vertex> {
        let cell = u32::try_from(self.board.index_of(square)?).ok()?;
        self.cells.binary_search(&cell).ok().map(|vertex| vertex as Vertex)
    }
}

impl MoveGraph {
    /// An upper bound on the slots of the graph. It must not pass [`Graph::MAX_SLOTS`] when the graph is built.
    pub fn slot_bound(problem: &Problem) -> u128 {
        let cells = problem.board().rows() * problem.board().cols();
        if let Some(network) = problem.network() {
            return u128::from(cells).max(network.graph().slot_count() as u128);
        }
        u128::from(cells) * Moves::of(problem).max_degree().max(1) as u128
    }

    /// Builds the graph, in about `8 + 4 × degree` bytes a square.
    pub fn new(problem: &Problem) -> Self {
        const HOLE: Vertex = Vertex::MAX;
        assert!(Self::slot_bound(problem) <= Graph::MAX_SLOTS.into(), "callers refuse a board this large");
        let (board, moves) = (problem.board(), Moves::of(problem));
        let cell = |square: Square| (square.row() * board.cols() + square.col()) as usize;
        let mut vertex_at = vec![HOLE; (board.rows() * board.cols()) as usize];
        let mut cells = Vec::with_capacity(board.square_count() as usize);
        for square in board.squares() {
            vertex_at[cell(square)] = cells.len() as Vertex;
            cells.push(cell(square) as u32);
        }
        let squares = Numbering { board: board.clone(), cells };
        if let Some(network) = problem.network() {
            return Self { graph: network.graph().clone(), squares };
        }
        let graph = Graph::from_rows(squares.count(), squares.count() * moves.max_degree(), |vertex, row| {
            let from = squares.square(vertex);
            let leaps = (0..moves.offsets.len()).filter_map(|index| moves.leap(from, index));
            row.extend(leaps.map(|to| vertex_at[cell(to)]).filter(|&to| to != HOLE));
        });
        Self { graph, squares }
    }
}

#[cfg(test)]
mod tests {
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
