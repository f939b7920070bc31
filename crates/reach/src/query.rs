//! Picks the method for a question about two squares, and explains why there is no route.

use ktour_problem::{Grid, Piece};
use ktour_stop::Stopped;

use crate::error::{MAX_LEAP, ReachError};
use crate::lattice::{self, LeapCounts};
use crate::limits::Limits;
use crate::network::{Cells, Walkable};
use crate::route::{Length, NoRoute, NoRouteKind, Parity, ReachOutcome, Route, UncheckedRoute, in_words};
use crate::terrain::{Geometry, Point, Terrain, Vector, add, leaps, square, vector};
use crate::{bitboard, directed, knight, network};

/// Finds a route of the wanted length, or the reason that there is none.
pub fn reach(
    terrain: &Terrain,
    from: Point,
    to: Point,
    length: Length,
    limits: Limits,
) -> Result<ReachOutcome, ReachError> {
    let (from, to) = (terrain.require(from)?, terrain.require(to)?);
    match (Query { terrain, from, to, limits }).route(length) {
        Ok(route) => route.check(terrain, from, to).map(ReachOutcome::Found).map_err(ReachError::Internal),
        Err(NotFound::Impossible(reason)) => Ok(ReachOutcome::Impossible(reason)),
        Err(NotFound::Stopped(stopped)) => Ok(ReachOutcome::Unknown(stopped)),
        Err(NotFound::Refused(error)) => Err(error),
    }
}

/// The ways in which a query ends without a route.
enum NotFound {
    Impossible(NoRoute),
    Stopped(Stopped),
    Refused(ReachError),
}

impl From<Stopped> for NotFound {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

struct Query<'a> {
    terrain: &'a Terrain,
    from: Vector,
    to: Vector,
    limits: Limits<'a>,
}

impl Query<'_> {
    fn route(&self, length: Length) -> Result<UncheckedRoute, NotFound> {
        let shortest = self.shortest(None)?.ok_or_else(|| self.explain_unreachable())?;
        let fewest = shortest.moves;
        match length {
            Length::Within(most) | Length::Exactly(most) if most < fewest => {
                let text = format!("it takes {} {}, which is more than {most}", in_words(fewest), self.ends());
                Err(self.impossible(NoRouteKind::TooFar, text, Some(fewest)))
            }
            Length::Exactly(moves) if moves > fewest => self.lengthen(shortest, moves),
            _ => Ok(shortest),
        }
    }

    fn shortest(&self, parity: Parity) -> Result<Option<UncheckedRoute>, NotFound> {
        let Self { from, to, limits, .. } = *self;
        Ok(match self.terrain.geometry() {
            Geometry::Graph(graph) => network::shortest(graph, from[1] as u32, to[1] as u32, parity, limits)?,
            Geometry::Cells(problem) if problem.board().rows() * problem.board().cols() > Cells::MAX => {
                return Err(NotFound::Refused(ReachError::TooManyCells));
            }
            Geometry::Cells(problem) => {
                let cells = Cells::new(problem);
                network::shortest(&cells, cells.index(from), cells.index(to), parity, limits)?
            }
            Geometry::Infinite(piece) if *piece == Piece::default() => knight::shortest(None, from, to, parity),
            Geometry::Infinite(piece) => self.leap_counts(piece, parity)?.map(|counts| {
                UncheckedRoute::new(counts.moves(), || counts.arrange(from, to, |_| true).unwrap_or_default())
            }),
            Geometry::Grid(grid) if knight::applies(grid) => knight::shortest(Some(grid), from, to, parity),
            Geometry::Grid(grid) if bitboard::fits(grid.board()) => {
                bitboard::shortest(grid, square(from), square(to), parity, limits)?
            }
            Geometry::Grid(grid) => self.on_huge_board(grid, parity)?,
        })
    }

    /// The leaps of a shortest route on the infinite board.
    fn leap_counts(&self, piece: &Piece, parity: Parity) -> Result<Option<LeapCounts>, NotFound> {
        if piece.leaps().iter().any(|&(_, long)| long > MAX_LEAP) {
            return Err(NotFound::Refused(ReachError::LeapTooLong(piece.clone())));
        }
        Ok(lattice::shortest(piece, add(self.to, self.from.map(|n| -n)), parity, self.limits)?)
    }

    /// Edges and holes can only lengthen a route, so a shortest route of the infinite board that avoids them will do.
    fn on_huge_board(&self, grid: &Grid, parity: Parity) -> Result<Option<UncheckedRoute>, NotFound> {
        if grid.is_flat() {
            let Some(counts) = self.leap_counts(grid.piece(), parity)? else { return Ok(None) };
            let (moves, on_board) = (counts.moves(), |at| grid.board().contains(square(at)));
            if moves <= Route::MAX_LISTED
                && let Some(path) = counts.arrange(self.from, self.to, on_board)
            {
                return Ok(Some(UncheckedRoute { moves, path }));
            }
        }
        Err(NotFound::Refused(ReachError::BoardTooLarge))
    }

    /// Finds a route of exactly `moves`, which are more than `shortest` has.
    ///
    /// Where moves can be taken back, the shortest route of the right parity is padded by going back and forth.
    fn lengthen(&self, shortest: UncheckedRoute, moves: u128) -> Result<UncheckedRoute, NotFound> {
        let (from, to, fewest, ends) = (self.from, self.to, shortest.moves, self.ends());
        let impossible = |kind, text| self.impossible(kind, text, Some(fewest));
        let Some(beside) = self.successor(from) else {
            return Err(impossible(NoRouteKind::Isolated, format!("no move leaves {}", self.name(from))));
        };
        if let Geometry::Graph(graph) = self.terrain.geometry()
            && graph.is_directed()
        {
            let text = format!("no walk {ends} has exactly {}; the shortest has {fewest}", in_words(moves));
            let route = directed::exactly(graph, from[1] as u32, to[1] as u32, moves, self.limits)?;
            return route.ok_or_else(|| impossible(NoRouteKind::Length, text));
        }
        let route = if moves % 2 == fewest % 2 { Some(shortest) } else { self.shortest(Some((moves % 2) as u8))? };
        let [asked, other] = [moves, fewest].map(|moves| if moves % 2 == 0 { "even" } else { "odd" });
        match route {
            Some(route) if route.moves <= moves => Ok(route.padded(moves, &[beside, from])),
            Some(route) => {
                let least = format!("an {asked} number of moves {ends} is at least {}", route.moves);
                Err(impossible(NoRouteKind::Length, format!("{least}, though {fewest} would do")))
            }
            None => {
                let rule = format!("every walk {ends} has an {other} number of moves, {fewest} at the least");
                Err(impossible(NoRouteKind::Parity, format!("{rule}, and {moves} is {asked}")))
            }
        }
    }

    /// Some square that is one move from `at`.
    fn successor(&self, at: Vector) -> Option<Vector> {
        match self.terrain.geometry() {
            Geometry::Infinite(piece) => leaps(piece).last().map(|&leap| add(at, leap)),
            Geometry::Grid(_) | Geometry::Cells(_) => {
                let problem = self.terrain.problem()?;
                problem.moves().from(square(at)).find(|&next| problem.board().contains(next)).map(vector)
            }
            Geometry::Graph(graph) => graph.successors(at[1] as u32).next().map(|next| graph.vector(next)),
        }
    }

    fn explain_unreachable(&self) -> NotFound {
        let (from, to) = (self.from, self.to);
        let is_colourbound = |piece: &Piece| piece.leaps().iter().all(|&(a, b)| a % 2 == b % 2);
        let (has_way_in, keeps_colour) = match self.terrain.geometry() {
            Geometry::Infinite(piece) => (true, is_colourbound(piece)),
            Geometry::Grid(grid) => (self.successor(to).is_some(), grid.is_flat() && is_colourbound(grid.piece())),
            Geometry::Cells(_) => (self.successor(to).is_some(), false),
            Geometry::Graph(graph) => (graph.before(to[1] as u32).next().is_some(), false),
        };
        let (start, end) = (self.name(from), self.name(to));
        let (kind, text) = if self.successor(from).is_none() {
            (NoRouteKind::Isolated, format!("no move leaves {start}, so {end} is unreachable"))
        } else if !has_way_in {
            (NoRouteKind::Isolated, format!("no move leads to {end}, so it is unreachable"))
        } else if keeps_colour && (from[0] + from[1] + to[0] + to[1]) % 2 != 0 {
            (NoRouteKind::Colour, format!("{end} is unreachable: the piece stays on the colour of {start}"))
        } else {
            (NoRouteKind::Disconnected, format!("{end} is unreachable: no sequence of moves leads there from {start}"))
        };
        self.impossible(kind, text, None)
    }

    fn impossible(&self, kind: NoRouteKind, text: String, fewest: Option<u128>) -> NotFound {
        NotFound::Impossible(NoRoute { terrain: self.terrain.clone(), kind, text, fewest })
    }

    fn name(&self, at: Vector) -> String {
        self.terrain.name(Point(at))
    }

    fn ends(&self) -> String {
        format!("from {} to {}", self.name(self.from), self.name(self.to))
    }
}
