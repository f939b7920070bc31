//! The move test: the one definition of a legal move, for the verifier and the proof checker alike.
//!
//! It decides from the coordinates and the piece's leaps alone, so it shares no table, and no mistake, with an engine.

use either::Either;
use ktour_problem::{Board, Cuboid, Domain, Grid, Network, Piece, Problem, Rule, Seam, Square, Vertex};

use crate::fault::Broken;

/// Succeeds if a tour may go straight from one square to another. The squares are distinct and on the board.
#[inline]
pub(crate) fn check_move(problem: &Problem, from: Square, to: Square) -> Result<(), Broken> {
    let is_joined = match problem.domain() {
        Domain::Grid(grid) => is_leap(grid, from, to),
        Domain::Cuboid(cuboid) => is_leap_in(cuboid, from, to),
        Domain::Graph(network) => network.leads(from.col() as Vertex, to.col() as Vertex),
    };
    if !is_joined {
        return Err(Broken::NotAMove(from, to));
    }
    // A rule that forbids single moves is checked here. That also takes them out of the proof checker's graph.
    problem.rules().iter().try_for_each(|rule| match rule {
        Rule::AvoidedMoves(avoided) if avoided.binary_search(&(from.min(to), from.max(to))).is_ok() => {
            Err(Broken::Avoided(from, to))
        }
        Rule::GivenMoves(_) | Rule::Clues(_) | Rule::Invariant(_) | Rule::FixedEdges(_) => Ok(()),
        Rule::AvoidedMoves(_) | Rule::UsedMoves(_) | Rule::Beginning(_) | Rule::Order(_) => Ok(()),
        Rule::Magic | Rule::Uncrossed => Ok(()),
    })
}

/// Whether a walk may go straight from one cell to another.
pub fn is_move(problem: &Problem, from: Square, to: Square) -> bool {
    from != to && [from, to].iter().all(|&end| problem.board().contains(end)) && check_move(problem, from, to).is_ok()
}

/// Whether one leap of the piece joins two cells, whatever the holes and the rules.
#[inline]
pub(crate) fn is_leap(grid: &Grid, from: Square, to: Square) -> bool {
    let (board, [row_seam, col_seam]) = (grid.board(), grid.seams());
    let spans = |gap: u64, leap: u64, side: u64, seam: Seam| {
        let period = match seam {
            Seam::Open => return gap == leap,
            Seam::Straight => side,
            Seam::Twisted => 2 * side,
        };
        gap == leap || gap == leap % period || period - gap == leap % period
    };
    let reaches = |row: u64, col: u64| {
        let (down, across) = (from.row().abs_diff(row), from.col().abs_diff(col));
        let fits = |a: u32, b: u32| {
            spans(down, a.into(), board.rows(), row_seam) && spans(across, b.into(), board.cols(), col_seam)
        };
        grid.piece().leaps().iter().any(|&(a, b)| fits(a, b) || fits(b, a))
    };
    // Beyond a twisted seam lies the board upside down, and beyond that the board itself again.
    reaches(to.row(), to.col()) || grid.is_twisted() && reaches(board.rows() - 1 - to.row(), board.cols() + to.col())
}

/// Whether one leap, along two of the three axes, joins two cells of a box.
#[inline]
fn is_leap_in(cuboid: &Cuboid, from: Square, to: Square) -> bool {
    let (from, to) = (cuboid.board().locate(from), cuboid.board().locate(to));
    let mut gaps = [0, 1, 2].map(|axis| from[axis].abs_diff(to[axis]));
    gaps.sort_unstable();
    cuboid.piece().leaps().iter().any(|&(short, long)| gaps == [0, short.into(), long.into()])
}

/// Whether a move that goes so far `across` comes back upside down.
#[inline]
pub(crate) fn turns_over(board: &Board, seams: [Seam; 2], from: Square, across: i64) -> bool {
    let laps = || (i128::from(from.col()) + i128::from(across)).div_euclid(board.cols().into());
    seams[1] == Seam::Twisted && laps() % 2 != 0
}

/// The cell that lies so far down and to the right of `from`, unless that is off the board.
#[inline]
pub(crate) fn shifted(board: &Board, seams: [Seam; 2], from: Square, [down, across]: [i64; 2]) -> Option<Square> {
    let along = |from: u64, offset: i64, side: u64, seam: Seam| match seam {
        Seam::Open => from.checked_add_signed(offset).filter(|&to| to < side),
        Seam::Straight | Seam::Twisted => Some((from + offset.rem_euclid(side.cast_signed()).cast_unsigned()) % side),
    };
    let row = along(from.row(), down, board.rows(), seams[0])?;
    let row = if turns_over(board, seams, from, across) { board.rows() - 1 - row } else { row };
    Some(Square::new(row, along(from.col(), across, board.cols(), seams[1])?))
}

/// The leaps of the piece in all their directions, as offsets down and to the right.
pub(crate) fn offsets(piece: &Piece) -> Vec<[i64; 2]> {
    let leaps = piece.leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]).map(|leap| leap.map(i64::from));
    let mut offsets: Vec<_> = leaps.flat_map(|[a, b]| [[a, b], [a, -b], [-a, b], [-a, -b]]).collect();
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}

/// Lists the few cells near a square that are worth putting to [`check_move`].
pub(crate) struct Candidates<'a> {
    domain: &'a Domain,
    offsets: Vec<[i64; 2]>,
}

impl<'a> Candidates<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        let flat = domain.piece().map(offsets).unwrap_or_default();
        let Domain::Cuboid(cuboid) = domain else { return Self { domain, offsets: flat } };
        // The layers are stacked, so a leap through them is a long way down.
        let deep = |layers: i64| layers.checked_mul(cuboid.board().sides()[1].cast_signed());
        let planes =
            |[a, b]: [i64; 2]| [Some([a, b]), deep(a).map(|a| [a, b]), deep(a).map(|a| [a.saturating_add(b), 0])];
        Self { domain, offsets: flat.into_iter().flat_map(planes).flatten().collect() }
    }

    /// Every cell that has a move to or from `square`. It may also give holes, repeats and the square itself.
    #[inline]
    pub fn near(&self, square: Square) -> impl Iterator<Item = Square> {
        match self.domain {
            Domain::Grid(_) | Domain::Cuboid(_) => {
                let (board, seams) = (self.domain.board(), self.domain.grid().map_or([Seam::Open; 2], Grid::seams));
                Either::Left(self.offsets.iter().filter_map(move |&offset| shifted(board, seams, square, offset)))
            }
            Domain::Graph(network) => {
                Either::Right(network.neighbours(square.col() as Vertex).iter().copied().map(Network::square))
            }
        }
    }
}
