//! Where a tour runs: on a grid or in a box, where a piece makes the moves, or on a graph, which lists them.

use std::sync::Arc;

use crate::{Board, Network, Piece, Wrap};

/// The squares of a problem, and the moves between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    /// A piece on a board.
    Grid(Grid),
    /// A piece in a box.
    Cuboid(Cuboid),
    /// A graph. Its vertices stand for squares, but they have no geometry.
    Graph(Arc<Network>),
}

impl Domain {
    /// A piece on a rectangle whose edges are glued as `wrap` says, or in a box, which has no gluing.
    pub fn of_board(board: Board, piece: Piece, wrap: Wrap) -> Self {
        match board.layers() {
            Some(_) => Self::Cuboid(Cuboid { board, piece }),
            None => Self::Grid(Grid::new(board, piece, wrap)),
        }
    }

    /// The gluing as users name it. A box and a graph have none. To reason about it, use [`Grid::seams`].
    pub fn wrap(&self) -> Wrap {
        self.grid().map_or(Wrap::None, Grid::wrap)
    }

    /// The piece, unless this is a graph.
    #[inline]
    pub fn piece(&self) -> Option<&Piece> {
        match self {
            Self::Grid(grid) => Some(grid.piece()),
            Self::Cuboid(cuboid) => Some(cuboid.piece()),
            Self::Graph(_) => None,
        }
    }

    /// The squares. Those of a graph lie in one row.
    #[inline]
    pub fn board(&self) -> &Board {
        match self {
            Self::Grid(grid) => grid.board(),
            Self::Cuboid(cuboid) => cuboid.board(),
            Self::Graph(network) => network.board(),
        }
    }

    /// The grid, if this is one.
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        match self {
            Self::Grid(grid) => Some(grid),
            Self::Cuboid(_) | Self::Graph(_) => None,
        }
    }

    /// The graph, if this is one.
    #[inline]
    pub fn network(&self) -> Option<&Network> {
        match self {
            Self::Grid(_) | Self::Cuboid(_) => None,
            Self::Graph(network) => Some(network),
        }
    }
}

/// A box, and the piece that moves in it. A leap goes along any two of the three axes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cuboid {
    board: Board,
    piece: Piece,
}

impl Cuboid {
    /// The layers and their holes.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }
}

/// A rectangle, the gluing of its edges, and the piece that moves on it. Code that argues from geometry takes a `&Grid`,
/// so it cannot be given a box or a graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    board: Board,
    piece: Piece,
    wrap: Wrap,
}

/// How two opposite edges of a board are glued.
///
/// Code that depends on the gluing matches on this, with no wildcard, so that the compiler lists it for a new seam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seam {
    /// They are not glued, and a move cannot cross them.
    Open,
    /// A move that leaves by one edge comes back at the same place on the other.
    Straight,
    /// It comes back upside down. Only the seam between the columns can be twisted.
    Twisted,
}

impl Grid {
    /// A piece on a board whose edges are glued as `wrap` says.
    pub fn new(board: Board, piece: Piece, wrap: Wrap) -> Self {
        Self { board, piece, wrap }
    }

    /// The rectangle and its holes.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    #[inline]
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The gluing as users name it. To reason about it, use [`Grid::seams`].
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// The seam between the last row and the first, and the one between the last column and the first.
    #[inline]
    pub fn seams(&self) -> [Seam; 2] {
        match self.wrap {
            Wrap::None => [Seam::Open, Seam::Open],
            Wrap::Cols => [Seam::Open, Seam::Straight],
            Wrap::Rows => [Seam::Straight, Seam::Open],
            Wrap::Both => [Seam::Straight, Seam::Straight],
            Wrap::Moebius => [Seam::Open, Seam::Twisted],
            Wrap::Klein => [Seam::Straight, Seam::Twisted],
        }
    }

    /// Whether a move can come back upside down.
    #[inline]
    pub fn is_twisted(&self) -> bool {
        self.seams().contains(&Seam::Twisted)
    }

    /// Whether no edges are glued.
    #[inline]
    pub fn is_flat(&self) -> bool {
        self.seams() == [Seam::Open; 2]
    }
}
