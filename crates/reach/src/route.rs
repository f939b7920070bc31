//! Routes, and the reasons that there is none.
//!
//! The only way to make a [`Route`] is to pass the check here, which works from the coordinates and shares no table of
//! moves with a search.

use std::fmt;

use ktour_problem::Seam;
use ktour_stop::Stopped;

use crate::terrain::{Geometry, Point, Terrain, Vector, square};

/// How many moves a route may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// The fewest.
    #[default]
    Fewest,
    /// The fewest, if they are at most this many.
    Within(u128),
    /// Exactly this many. Squares may be visited again.
    Exactly(u128),
}

/// Whether a piece can go from one square to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReachOutcome {
    /// It can.
    Found(Route),
    /// It cannot.
    Impossible(NoRoute),
    /// A limit ended the search.
    Unknown(Stopped),
}

/// A sequence of moves from one square to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) terrain: Terrain,
    moves: u128,
    path: Vec<Point>,
}

impl Route {
    /// A route of more moves than this is counted, but not listed.
    pub const MAX_LISTED: u128 = 1_000_000;

    /// The number of moves.
    pub fn moves(&self) -> u128 {
        self.moves
    }

    /// The squares, with both ends, unless there are over [`Route::MAX_LISTED`] moves. Every move has been checked.
    pub fn path(&self) -> Option<&[Point]> {
        (self.moves <= Self::MAX_LISTED).then_some(&self.path)
    }
}

/// Why there is no route. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoRoute {
    pub(crate) terrain: Terrain,
    pub(crate) kind: NoRouteKind,
    pub(crate) text: String,
    pub(crate) fewest: Option<u128>,
}

/// The causes of a [`NoRoute`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum NoRouteKind {
    /// No move leaves the first square, or none leads to the last.
    Isolated,
    /// The piece stays on one colour, and the last square has the other.
    Colour,
    /// No sequence of moves joins the squares.
    Disconnected,
    /// It takes more moves than were allowed.
    TooFar,
    /// Every route is even and the wanted length is odd, or the reverse.
    Parity,
    /// There are shorter routes, but none of the wanted length.
    Length,
}

impl NoRoute {
    /// The cause.
    pub fn kind(&self) -> NoRouteKind {
        self.kind
    }

    /// The cause as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        self.kind.into()
    }

    /// The fewest moves, if a route of some other length exists.
    pub fn fewest(&self) -> Option<u128> {
        self.fewest
    }
}

impl fmt::Display for NoRoute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(crate) fn in_words(moves: u128) -> String {
    format!("{moves} move{}", if moves == 1 { "" } else { "s" })
}

/// Whether a number of moves must be odd (1) or even (0), if that matters.
pub(crate) type Parity = Option<u8>;

pub(crate) fn has_parity(moves: u128, parity: Parity) -> bool {
    parity.is_none_or(|parity| moves % 2 == u128::from(parity))
}

/// What a method finds.
pub(crate) struct UncheckedRoute {
    pub moves: u128,
    /// The squares, with both ends. It is empty past [`Route::MAX_LISTED`] moves.
    pub path: Vec<Vector>,
}

impl UncheckedRoute {
    /// `path` is called only if the route is short enough to list.
    pub fn new(moves: u128, path: impl FnOnce() -> Vec<Vector>) -> Self {
        Self { moves, path: if moves <= Route::MAX_LISTED { path() } else { Vec::new() } }
    }

    /// Lengthens the route to `moves` by going round `cycle` as often as it takes. The last square of `cycle` must be
    /// on the route.
    pub fn padded(mut self, moves: u128, cycle: &[Vector]) -> Self {
        Self::new(moves, || {
            let after = self.path.iter().position(|at| Some(at) == cycle.last()).map_or(0, |at| at + 1);
            self.path.splice(after..after, cycle.iter().copied().cycle().take((moves - self.moves) as usize));
            self.path
        })
    }

    /// Accepts the route as one between these squares, or describes its fault.
    pub fn check(self, terrain: &Terrain, from: Vector, to: Vector) -> Result<Route, String> {
        let Self { moves, path } = self;
        let has_its_ends = path.first() == Some(&from) && path.last() == Some(&to);
        if moves <= Route::MAX_LISTED && !(has_its_ends && path.len() as u128 == moves + 1) {
            return Err("it has the wrong length or the wrong ends".into());
        }
        if let Some(pair) = path.windows(2).find(|pair| !is_move(terrain.geometry(), pair[0], pair[1])) {
            return Err(format!("{} to {} is no move", terrain.name(Point(pair[0])), terrain.name(Point(pair[1]))));
        }
        Ok(Route { terrain: terrain.clone(), moves, path: path.into_iter().map(Point).collect() })
    }
}

fn is_move(geometry: Geometry, from: Vector, to: Vector) -> bool {
    let (piece, seams, sides) = match geometry {
        Geometry::Graph(network) => return network.leads(from[1] as u32, to[1] as u32),
        Geometry::Cells(problem) => return ktour_verify::is_move(problem, square(from), square(to)),
        Geometry::Grid(grid) if !grid.board().contains(square(to)) => return false,
        Geometry::Grid(grid) => (grid.piece(), grid.seams(), [grid.board().rows(), grid.board().cols()]),
        Geometry::Infinite(piece) => (piece, [Seam::Open; 2], [0; 2]),
    };
    let spans = |axis: usize, leap: u32| {
        let (gap, leap, side) = (to[axis] - from[axis], i128::from(leap), i128::from(sides[axis]));
        match seams[axis] {
            Seam::Open => gap.abs() == leap,
            Seam::Twisted => false,
            Seam::Straight => (gap - leap) % side == 0 || (gap + leap) % side == 0,
        }
    };
    from != to && piece.leaps().iter().any(|&(a, b)| spans(0, a) && spans(1, b) || spans(0, b) && spans(1, a))
}
