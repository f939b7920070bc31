//! What a piece moves on, and the names of the squares there.

use ktour_graph::MoveGraph;
use ktour_problem::{Domain, Grid, Network, Piece, Problem, Rule, Square, notation};

use crate::error::ReachError;

/// A row and a column, or the difference of two. Vertex `v` of a graph is `[0, v]`.
pub(crate) type Vector = [i128; 2];

/// A square of a [`Terrain`]. On a finite one it counts from 0 at the top left, as a [`Square`] does.
///
/// Its coordinates have 128 bits, because a route between 64-bit squares of the infinite board may step beyond them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point(pub(crate) Vector);

impl Point {
    /// The point in this row and column.
    pub fn new(row: i64, col: i64) -> Self {
        Self([row.into(), col.into()])
    }

    /// The row.
    pub fn row(self) -> i128 {
        self.0[0]
    }

    /// The column.
    pub fn col(self) -> i128 {
        self.0[1]
    }

    /// The same place as a square, unless a coordinate is negative or too large for one.
    pub fn to_square(self) -> Option<Square> {
        Some(Square::new(self.row().try_into().ok()?, self.col().try_into().ok()?))
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Self {
        Self(vector(square))
    }
}

pub(crate) fn vector(square: Square) -> Vector {
    [square.row().into(), square.col().into()]
}

/// A vector that is no square becomes a square that is off every board.
pub(crate) fn square(at: Vector) -> Square {
    Point(at).to_square().unwrap_or(Square::new(u64::MAX, u64::MAX))
}

pub(crate) fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1]]
}

/// The leaps of a piece in all their directions, ascending.
pub(crate) fn leaps(piece: &Piece) -> Vec<Vector> {
    let turned = piece.leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]).map(|leap| leap.map(i128::from));
    let mut all: Vec<_> = turned.flat_map(|[a, b]| [[a, b], [a, -b], [-a, b], [-a, -b]]).collect();
    all.sort_unstable();
    all.dedup();
    all
}

/// A piece on a board or on the infinite board, or a graph. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain(pub(crate) Extent);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Finite(Problem),
    Infinite(Piece),
}

/// The kinds of terrain, which need different methods.
#[derive(Clone, Copy)]
pub(crate) enum Geometry<'a> {
    Infinite(&'a Piece),
    Grid(&'a Grid),
    /// A box or a twisted board, which is searched cell by cell.
    Cells(&'a Problem),
    Graph(&'a Network),
}

impl Terrain {
    /// The board and the piece of a problem, or its graph. What the problem demands of a tour plays no part.
    ///
    /// # Errors
    /// If the problem has a rule that would change the distances.
    pub fn of(problem: &Problem) -> Result<Self, ReachError> {
        // The other rules constrain only a tour, and leave every move possible.
        match problem.rules().iter().map(Rule::kind).find(|&kind| MoveGraph::expresses(kind)) {
            Some(rule) => Err(ReachError::UnsupportedRule(rule.name())),
            None => Ok(Self(Extent::Finite(problem.clone()))),
        }
    }

    /// The board without edges.
    pub fn infinite(piece: Piece) -> Self {
        Self(Extent::Infinite(piece))
    }

    /// The problem that a finite terrain was made of.
    pub fn problem(&self) -> Option<&Problem> {
        if let Extent::Finite(problem) = &self.0 { Some(problem) } else { None }
    }

    /// Reads a square in any notation, the name of a vertex, or on the infinite board two 64-bit integers.
    ///
    /// # Errors
    /// If the text names no square of this terrain.
    pub fn parse(&self, text: &str) -> Result<Point, ReachError> {
        let square = match self.problem().map(|problem| (problem, problem.domain())) {
            None => {
                return parse_pair(text).ok_or_else(|| {
                    let help = format!("write row,column, such as -1,2, each from {} to {}", i64::MIN, i64::MAX);
                    ReachError::BadSquare(format!("{text:?} is not a square of the infinite board; {help}"))
                });
            }
            Some((_, Domain::Graph(network))) => (network.vertex(text).map(Network::square))
                .ok_or_else(|| ReachError::BadSquare(format!("the graph has no vertex named {text:?}"))),
            Some((problem, Domain::Grid(_) | Domain::Cuboid(_))) => {
                notation::parse(text, problem.board(), problem.origin()).map_err(|error| match parse_pair(text) {
                    Some(at) if at.row().min(at.col()) < 0 => ReachError::NegativeSquare(error.to_string()),
                    _ => ReachError::BadSquare(error.to_string()),
                })
            }
        };
        self.require(square?.into()).map(Point)
    }

    /// A square as messages show it, such as `b1 (8,2)`.
    pub fn name(&self, at: Point) -> String {
        match self.problem().zip(at.to_square()) {
            Some((problem, square)) => problem.name(square),
            None => format!("{},{}", at.row(), at.col()),
        }
    }

    /// Fails unless a route may start or end at this point.
    pub(crate) fn require(&self, Point(at): Point) -> Result<Vector, ReachError> {
        let fault = match self.problem() {
            None if at.iter().all(|&n| i64::try_from(n).is_ok()) => return Ok(at),
            None => "past the 64-bit integers".into(),
            Some(problem) if problem.board().contains(square(at)) => return Ok(at),
            Some(problem) => {
                let fault = if problem.board().index_of(square(at)).is_some() { "a hole" } else { "off the board" };
                format!("{fault}; {}", notation::help(problem.board(), problem.origin()))
            }
        };
        Err(ReachError::BadSquare(format!("{} is {fault}", self.name(Point(at)))))
    }

    pub(crate) fn geometry(&self) -> Geometry<'_> {
        match &self.0 {
            Extent::Infinite(piece) => Geometry::Infinite(piece),
            Extent::Finite(problem) => Geometry::of(problem),
        }
    }
}

impl<'a> Geometry<'a> {
    pub fn of(problem: &'a Problem) -> Self {
        match problem.domain() {
            Domain::Grid(grid) if !grid.is_twisted() => Self::Grid(grid),
            Domain::Grid(_) | Domain::Cuboid(_) => Self::Cells(problem),
            Domain::Graph(network) => Self::Graph(network),
        }
    }
}

fn parse_pair(text: &str) -> Option<Point> {
    let (row, col) = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',')?;
    Some(Point::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
}
