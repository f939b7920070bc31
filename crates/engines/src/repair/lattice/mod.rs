//! Repair on a large board, in close to linear time and with no stored graph.
//!
//! Holes leave each region with more squares of one colour than of the other, and a matching has to carry that
//! surplus across the board, which augmenting paths do slowly. Here the board is cut into tiles, `network` works out
//! how many moves must cross each border to balance them all, and each tile is then matched alone, in cache and on
//! threads. It is a first attempt and proves nothing: whatever it leaves goes to the general engines.

mod flux;
mod grid;
mod network;
mod tiles;

use std::num::NonZeroUsize;

use fastrand::Rng;
use ktour_problem::{Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::repair::matching::{FEW, lacking, serve_within};
use crate::repair::{Adjacency, Factor, Joiner, push_relabel};
use grid::Grid;

/// On a smaller board the general engine is as quick.
const LEAST_SQUARES: u64 = 10_000;

/// What the attempt came to.
#[derive(Debug)]
pub enum Attempt {
    /// The indices of the squares of a tour, in order.
    Tour(Vec<u32>),
    /// The moves chosen so far, between the vertices of the problem's move graph.
    Stalled(Vec<(Vertex, Vertex)>),
}

/// Whether a problem suits: a large board, mostly squares, for a piece of at most eight moves that change colour.
pub fn suits(problem: &Problem) -> bool {
    let (squares, cells) = (problem.square_count(), problem.board().rows() * problem.board().cols());
    (LEAST_SQUARES..1 << 30).contains(&squares)
        && cells < 2 * squares
        && (problem.grid().is_some() && problem.rules().is_empty())
        && problem.piece().leaps().iter().all(|(a, b)| a % 2 != b % 2)
        && problem.moves().max_degree() <= 8
}

/// Looks for a tour of a problem that [`suits`].
pub fn attempt(problem: &Problem, threads: NonZeroUsize, rng: &mut Rng, stop: &Stop) -> Result<Attempt, Stopped> {
    let grid = Grid::new(problem, stop)?;
    let mut factor = Factor::empty(grid.order());
    for hole in problem.board().holes().map(|hole| grid.vertex(hole)) {
        (factor.mates[hole as usize], factor.pinned[hole as usize]) = ([hole; 2], 2);
    }
    let Some(plan) = Ends::choose(problem, &grid, &factor) else { return Ok(Attempt::Stalled(Vec::new())) };
    if let Ends::Joined { first, last } = plan {
        factor.pin(first, last);
    }
    let tiling = tiles::Tiling::new(&grid);
    flux::cross_borders(&grid, &tiling, &mut factor, stop)?;
    tiles::match_each(&grid, &tiling, &mut factor, threads, rng, stop)?;
    if !finish_matching(&grid, &mut factor, stop)? {
        return Ok(stalled(&factor));
    }
    let mut joiner = Joiner::new(&grid, factor, rng.fork(), stop)?;
    if !joiner.run(200_000 + problem.square_count() / 2, stop)? {
        return Ok(stalled(joiner.factor()));
    }
    let (Ends::Closed { first: anchor } | Ends::Joined { first: anchor, .. } | Ends::ClosedTo { last: anchor }) = plan;
    let mut tour = joiner.into_ring(anchor);
    let place = tour.iter().position(|&vertex| vertex == anchor).unwrap_or(0);
    tour.rotate_left(place + usize::from(matches!(plan, Ends::ClosedTo { .. })));
    if matches!(plan, Ends::Joined { last, .. } if tour[1] == last) {
        tour[1..].reverse();
    }
    Ok(Attempt::Tour(tour))
}

fn stalled(factor: &Factor) -> Attempt {
    let count =
        |before: &mut Vertex, cell| Some(std::mem::replace(before, *before + Vertex::from(factor.is_present(cell))));
    let vertices: Vec<_> = (0..factor.mates.len() as Vertex).scan(0, count).collect();
    Attempt::Stalled(factor.edges().map(|(a, b)| (vertices[a as usize], vertices[b as usize])).collect())
}

/// Serves the few vertices that the tiles left short, and says whether that worked.
fn finish_matching(grid: &Grid, factor: &mut Factor, stop: &Stop) -> Result<bool, Stopped> {
    stop.report("choosing the last moves", 0, None);
    // Short searches go first, so that a vertex does not take the partner of one nearer to it.
    let mut left = 0;
    for limit in [2_000, 16_000, 128_000] {
        left = serve_within(grid, factor, limit, stop)?;
    }
    if left > FEW {
        let sides: Vec<_> = (0..grid.order() as Vertex).map(|vertex| grid.side(vertex)).collect();
        push_relabel::maximise(grid, factor, &sides, grid.order() as Vertex, stop)?;
    }
    Ok(left == 0 || lacking(grid, factor).len() <= FEW && serve_within(grid, factor, usize::MAX, stop)? == 0)
}

/// Where the tour begins and ends.
#[derive(Clone, Copy)]
enum Ends {
    Closed {
        first: Vertex,
    },
    ClosedTo {
        last: Vertex,
    },
    /// The ends are pinned together, by a move if the tour is closed and by no real edge if it is open.
    Joined {
        first: Vertex,
        last: Vertex,
    },
}

impl Ends {
    /// `None` if a square is plainly short of moves. Free ends go to the squares with the fewest.
    fn choose(problem: &Problem, grid: &Grid, factor: &Factor) -> Option<Self> {
        let [start, end] = [problem.start(), problem.end()].map(|end| end.map(|square: Square| grid.vertex(square)));
        let squares = || (0..grid.order() as Vertex).filter(|&vertex| factor.is_present(vertex));
        let ends = match (problem.is_closed(), start, end) {
            (true, Some(first), Some(last)) => {
                Some(Self::Joined { first, last }).filter(|_| grid.joins(first, last))?
            }
            (true, None, Some(last)) => Self::ClosedTo { last },
            (true, first, None) => Self::Closed { first: first.or_else(|| squares().next())? },
            (false, start, end) => {
                let odd = squares().filter(|&vertex| grid.side(vertex)).count() as u64;
                let (equal, commoner) = (2 * odd == problem.square_count(), 2 * odd > problem.square_count());
                let partner = |other: Option<Vertex>| {
                    let side = if equal { other.map(|other| !grid.side(other)) } else { Some(commoner) };
                    let fitting =
                        squares().filter(|&v| Some(v) != other && side.is_none_or(|side| grid.side(v) == side));
                    fitting.min_by_key(|&vertex| grid.around(vertex).len())
                };
                let first = start.or_else(|| partner(end))?;
                Self::Joined { first, last: end.or_else(|| partner(Some(first)))? }
            }
        };
        let is_open_end =
            |v| !problem.is_closed() && matches!(ends, Self::Joined { first, last } if v == first || v == last);
        squares().all(|vertex| grid.around(vertex).len() + usize::from(is_open_end(vertex)) >= 2).then_some(ends)
    }
}
