//! Repair on a large board, in close to linear time and with no stored graph.
//!
//! Holes leave each region with more squares of one colour than of the other. A matching has to carry that surplus
//! across the board, which augmenting paths do slowly. So the board is cut into tiles, and the work goes in four
//! stages:
//!
//! 1. `currents` works out how many moves must cross each border to balance every tile, and `crossings` chooses them.
//! 2. `tiles` matches each tile alone and joins the subtours within it, in the cache and on several threads.
//! 3. Augmenting paths deal with the few vertices that are still deficient.
//! 4. The [`Joiner`] patches the subtours that are left.
//!
//! This is a first attempt and proves nothing. If it stalls, the general engines start from the moves that it chose.

mod cells;
mod crossings;
mod currents;
mod ends;
mod residual;
mod tiles;
mod tiling;

use std::num::NonZeroUsize;

use cells::{CellGraph, MAX_MOVES};
use ends::Ends;
use fastrand::Rng;
use ktour_problem::{Grid, Moves, Problem, RuleKind, Square, Vertex};
use ktour_stop::{Stop, Stopped, threads};
use ktour_verify::Leaps;

use super::adjacency::Adjacency;
use super::factor::Factor;
use super::join::Joiner;
use super::matching::{FEW_DEFICIENT, augment_within};
use super::push_relabel;

/// The rules that the lattice serves. It reads its moves from the piece, so it would not see any rule.
const RULES: &[RuleKind] = &[];

/// On a smaller board the general engine is as quick.
const LEAST_SQUARES: u64 = 10_000;

/// A problem that suits repair by tiles.
#[derive(Clone, Copy, Debug)]
pub struct LatticeRepair<'a> {
    problem: &'a Problem,
    grid: &'a Grid,
}

/// What the attempt came to.
#[derive(Debug)]
pub enum Attempt {
    /// A tour, which is yet to be verified.
    Tour(Leaps),
    /// The moves chosen so far, between the vertices of the problem's move graph.
    Stalled(Vec<(Vertex, Vertex)>),
}

impl<'a> LatticeRepair<'a> {
    /// `None` unless the board is large, not twisted and mostly squares, and the piece has at most eight moves, which
    /// change colour.
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let grid = problem.grid().filter(|grid| !grid.is_twisted() && problem.rule_outside(RULES).is_none())?;
        let (squares, cells) = (grid.board().square_count(), grid.board().rows() * grid.board().cols());
        let suits = (LEAST_SQUARES..1 << 30).contains(&squares)
            && cells < 2 * squares
            && grid.piece().leaps().iter().all(|(a, b)| a % 2 != b % 2)
            && Moves::on_grid(grid).max_degree() <= MAX_MOVES;
        suits.then_some(Self { problem, grid })
    }

    /// Looks for a tour. The result does not depend on the number of threads.
    pub fn attempt(self, threads: NonZeroUsize, rng: &mut Rng, stop: &Stop) -> Result<Attempt, Stopped> {
        let graph = CellGraph::new(self.grid, stop)?;
        let mut factor = Factor::empty_on_threads(graph.vertex_count(), threads);
        let holes = || self.grid.board().holes().map(|hole| graph.vertex(hole));
        holes().for_each(|hole| factor.remove(hole));
        let Some(ends) = Ends::choose(self.problem, &graph, &factor) else { return Ok(Attempt::Stalled(Vec::new())) };
        let mut pinned = Vec::new();
        if let Ends::Pinned { first, last } = ends {
            factor.pin(first, last);
            pinned = vec![first, last];
        }
        let tiling = tiling::Tiling::new(&graph);
        crossings::cross_borders(&graph, &tiling, &mut factor, holes().chain(pinned), stop)?;
        tiles::match_each(&graph, &tiling, &mut factor, threads, rng, stop)?;
        if !finish_matching(&graph, &mut factor, stop)? {
            return Ok(stalled(&factor));
        }
        let mut joiner = Joiner::after_exchanges(&graph, factor, &tiling.blocks(), threads, rng.fork(), stop)?;
        joiner.exchange_nearby(stop)?;
        if !joiner.run(200_000 + self.problem.square_count() / 2, stop)? {
            return Ok(stalled(joiner.factor()));
        }
        let mut tour = joiner.into_subtour(ends.anchor());
        ends.arrange(&mut tour);
        Ok(Attempt::Tour(leaps(self.grid, &tour, threads)))
    }
}

/// The moves from each of the cells of a tour to the next. A step that is no move gets a byte that names none.
fn leaps(grid: &Grid, tour: &[Vertex], thread_count: NonZeroUsize) -> Leaps {
    const PART: usize = 1 << 16;
    let (moves, cols) = (Moves::on_grid(grid), grid.board().cols() as u32);
    let square = |cell: Vertex| Square::new((cell / cols).into(), (cell % cols).into());
    let mut order = vec![0; tour.len() - 1];
    threads::map(thread_count, order.chunks_mut(PART).enumerate(), |(index, part)| {
        let mut from = square(tour[index * PART]);
        for (leap, to) in part.iter_mut().zip(tour[index * PART + 1..].iter().copied().map(square)) {
            *leap = moves.index_between(from, to).map_or(u8::MAX, |index| index as u8);
            from = to;
        }
    });
    Leaps { first: square(tour[0]), offsets: moves.offsets().to_vec(), order }
}

/// The chosen moves, renumbered as in the move graph, which has no vertices for holes.
fn stalled(factor: &Factor) -> Attempt {
    let count =
        |before: &mut Vertex, cell| Some(std::mem::replace(before, *before + Vertex::from(factor.is_present(cell))));
    let vertices: Vec<_> = (0..factor.mates.len() as Vertex).scan(0, count).collect();
    Attempt::Stalled(factor.edges().map(|(a, b)| (vertices[a as usize], vertices[b as usize])).collect())
}

/// Completes the 2-factor at the few vertices that the tiles left deficient, and says whether that worked.
fn finish_matching(graph: &CellGraph, factor: &mut Factor, stop: &Stop) -> Result<bool, Stopped> {
    stop.report("choosing the last moves", 0, None);
    // Short searches go first, so that a vertex does not take a partner that is nearer to another.
    let mut left = 0;
    for limit in [2_000, 16_000, 128_000] {
        left = augment_within(graph, factor, limit, stop)?;
        if left == 0 {
            return Ok(true);
        }
    }
    if left > FEW_DEFICIENT {
        let colours: Vec<_> = graph.vertices().map(|vertex| graph.colour(vertex)).collect();
        push_relabel::maximise(graph, factor, &colours, graph.vertices().end, stop)?;
    }
    Ok(factor.deficient().count() <= FEW_DEFICIENT && augment_within(graph, factor, usize::MAX, stop)? == 0)
}
