//! The move test: the one definition of a legal move, for the verifier and the proof checker alike.
//!
//! It decides from the coordinates and the piece's leaps alone, so it shares no table, and no mistake, with an engine.

use either::Either;
use ktour_problem::{Board, Domain, Grid, Network, Problem, Rule, Seam, Square, Vertex};

use crate::fault::Broken;

/// Succeeds if a tour may go straight from one square to another. The squares are distinct and on the board.
#[inline]
pub(crate) fn check_move(problem: &Problem, from: Square, to: Square) -> Result<(), Broken> {
    let is_joined = match problem.domain() {
        Domain::Grid(grid) => is_leap(grid, from, to),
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
        Rule::GivenMoves(_) | Rule::Clues(_) | Rule::Invariant(_) | Rule::FixedEdges(_) | Rule::AvoidedMoves(_) => {
            Ok(())
        }
    })
}

/// Whether one leap of the piece joins two cells, whatever the holes and the rules.
#[inline]
pub(crate) fn is_leap(grid: &Grid, from: Square, to: Square) -> bool {
    let spans = |gap: u64, leap: u64, side: u64, seam: Seam| match seam {
        Seam::Open => gap == leap,
        Seam::Straight => gap == leap || gap == leap % side || side - gap == leap % side,
    };
    let (board, [row_seam, col_seam]) = (grid.board(), grid.seams());
    let (down, across) = (from.row().abs_diff(to.row()), from.col().abs_diff(to.col()));
    let fits = |a: u32, b: u32| {
        spans(down, a.into(), board.rows(), row_seam) && spans(across, b.into(), board.cols(), col_seam)
    };
    grid.piece().leaps().iter().any(|&(a, b)| fits(a, b) || fits(b, a))
}

/// The cell that lies so far down and to the right of `from`, unless that is off the board.
#[inline]
pub(crate) fn shifted(board: &Board, seams: [Seam; 2], from: Square, [down, across]: [i64; 2]) -> Option<Square> {
    let along = |from: u64, offset: i64, side: u64, seam: Seam| match seam {
        Seam::Open => from.checked_add_signed(offset).filter(|&to| to < side),
        Seam::Straight => Some((from + offset.rem_euclid(side.cast_signed()).cast_unsigned()) % side),
    };
    let row = along(from.row(), down, board.rows(), seams[0])?;
    Some(Square::new(row, along(from.col(), across, board.cols(), seams[1])?))
}

/// The leaps of the piece in all their directions, as offsets down and to the right.
pub(crate) fn offsets(grid: &Grid) -> Vec<[i64; 2]> {
    let leaps = grid.piece().leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]).map(|leap| leap.map(i64::from));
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
        Self { domain, offsets: domain.grid().map(offsets).unwrap_or_default() }
    }

    /// Every cell that has a move to or from `square`. It may also give holes, repeats and the square itself.
    #[inline]
    pub fn near(&self, square: Square) -> impl Iterator<Item = Square> {
        match self.domain {
            Domain::Grid(grid) => {
                let (board, seams) = (grid.board(), grid.seams());
                Either::Left(self.offsets.iter().filter_map(move |&offset| shifted(board, seams, square, offset)))
            }
            Domain::Graph(network) => {
                Either::Right(network.neighbours(square.col() as Vertex).iter().copied().map(Network::square))
            }
        }
    }
}
