//! Makes new trays, whose fewest moves lie in a given range.
//!
//! A tray that can only just be solved tends to need many moves. So a loose tray, of small pieces round a block of 2×2,
//! is *tightened*: neighbouring pieces are joined at random, for as long as width search still finds a solution. If the
//! result takes too few moves, two pieces are broken up and it is tightened again, as in iterated local search.

use std::ops::RangeInclusive;

use fastrand::Rng;
use ktour_stop::Stopped;

use crate::puzzle::{Block, Cell, Metric, Movement, Puzzle, add};
use crate::record::ReplayFailure;
use crate::report::{Aim, Report, SlideOutcome};
use crate::search::encoding::StateEncoding;
use crate::search::explored::Route;
use crate::search::frontier::FrontierSearch;
use crate::search::improve::{Ending, Improver};
use crate::search::{Limits, Space};
use crate::solve::answer;

/// The sides that a new tray may have.
const SIDES: RangeInclusive<u64> = 3..=8;

/// The most cells of a piece.
const MAX_SIZE: usize = 5;

/// The block starts at most this many rows and columns from its goal. Farther off, the fewest moves are too dear to prove.
const MAX_DISTANCE: i32 = 4;

/// Width search may see this many positions of a candidate. The number rises by a fiftieth with each fresh start.
const BUDGET: u64 = 10_000;

/// The search for the fewest moves may see this many times as many.
const EXACT_FACTOR: u64 = 8;

/// Tightening ends when this many joins in a row have left no solution to be found.
const MAX_FAILURES: u32 = 20;

/// After this many rounds without a gain, the search starts afresh.
const MAX_IDLE_ROUNDS: u32 = 10;

/// The names of the pieces. The first is that of the block with a goal.
const NAMES: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// What a new tray should be like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    size: Cell,
    moves: RangeInclusive<u32>,
    metric: Metric,
}

/// Why no tray can be asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// A side is too short or too long.
    #[error("a new tray has sides from {} to {}", SIDES.start(), SIDES.end())]
    Size,
    /// The range of moves is empty, or has only 0.
    #[error("the range of moves must go upwards, and allow at least one move")]
    Moves,
}

impl Recipe {
    /// A tray of so many rows and columns, whose shortest solution has a number of `moves` in this range.
    ///
    /// # Errors
    /// If a side is not from 3 to 8, or the range holds no positive number.
    pub fn new(rows: u64, cols: u64, moves: RangeInclusive<u32>, metric: Metric) -> Result<Self, RecipeError> {
        let moves = *moves.start().max(&1)..=*moves.end();
        (SIDES.contains(&rows) && SIDES.contains(&cols)).then_some(()).ok_or(RecipeError::Size)?;
        (!moves.is_empty())
            .then_some(Self { size: [rows as i32, cols as i32], moves, metric })
            .ok_or(RecipeError::Moves)
    }

    /// Searches until it has a tray, and solves that afresh. At a limit it gives the reason instead.
    #[doc(hidden)]
    pub fn make(&self, seed: u64, limits: Limits) -> Result<Result<Report, Stopped>, ReplayFailure> {
        let (puzzle, moves) = match self.search(&mut Rng::with_seed(seed), limits) {
            Ok(made) => made,
            Err(stopped) => return Ok(Err(stopped)),
        };
        let report = answer(&puzzle, self.metric, Aim::Fewest, limits, &mut |_| {})?;
        match report.outcome {
            SlideOutcome::Unknown(stopped) => Ok(Err(stopped)),
            _ if report.is_optimal() && report.bound == u64::from(moves) => Ok(Ok(report)),
            _ => Err(ReplayFailure(format!("a new tray does not take the {moves} moves that it should"))),
        }
    }

    /// A start in the range, with its fewest moves.
    fn search(&self, rng: &mut Rng, limits: Limits) -> Result<(Puzzle, u32), Stopped> {
        let mut screen = Screen { budget: BUDGET, limits };
        loop {
            let (mut tray, mut length, mut idle) = (self.solvable_tray(rng, screen)?, 0, 0);
            while idle < MAX_IDLE_ROUNDS {
                let changed = tighten(break_up(&tray, rng), rng, screen)?;
                let encoding = encoding_of(&changed);
                idle += 1;
                let Some(route) = screen.shortest_route(&encoding, self.metric)? else { continue };
                let moves = route.len() as u32 - 1;
                if moves >= *self.moves.start() {
                    // The end of a shortest route is a shortest route too.
                    let wanted = if self.moves.contains(&moves) { moves } else { rng.u32(self.moves.clone()) };
                    return Ok((named(encoding.starting_at(&changed, &route[(moves - wanted) as usize])), wanted));
                }
                idle = if moves > length { 0 } else { idle };
                if moves >= length {
                    (tray, length) = (changed, moves);
                }
            }
            screen.budget = screen.budget.saturating_add(screen.budget / 50);
        }
    }

    /// A loose tray that has a solution. The first joins seldom spoil one, so they are tested together. Each tray that
    /// they do spoil leaves the next a little looser.
    fn solvable_tray(&self, rng: &mut Rng, screen: Screen) -> Result<Puzzle, Stopped> {
        let mut spoilt = 0;
        loop {
            let tray = self.tiled_tray(rng);
            let joins = (tray.pieces.len() * 2 / 3).saturating_sub(spoilt / 16);
            let tray = (0..joins).fold(tray, |tray, _| join(&tray, rng).unwrap_or(tray));
            if screen.finds_solution(&tray)? {
                return Ok(tray);
            }
            spoilt += 1;
        }
    }

    /// The block, with its goal on the bottom edge, and single tiles in all but a few other cells.
    fn tiled_tray(&self, rng: &mut Rng) -> Puzzle {
        let block_at = |corner| {
            vec![Block { name: 'A', cells: [[0, 0], [0, 1], [1, 0], [1, 1]].map(|cell| add(corner, cell)).into() }]
        };
        let [row, col] = [self.size[0] - 2, rng.i32(0..self.size[1] - 1)];
        let start = [
            (row - MAX_DISTANCE).max(0),
            rng.i32((col - MAX_DISTANCE).max(0)..=(col + MAX_DISTANCE).min(self.size[1] - 2)),
        ];
        let (pieces, goal) = (block_at(start), block_at([row, col]));
        let mut tray = Puzzle { size: self.size, walls: Vec::new(), pieces, goal, movement: Movement::Blocks };
        let mut cells = tray.floor();
        cells.retain(|cell| !tray.pieces[0].cells.contains(cell));
        rng.shuffle(&mut cells);
        let empty = ((cells.len() + 6) / 9).clamp(2, 4) + rng.usize(..2);
        tray.pieces.extend(cells[empty..].iter().copied().map(tile));
        tray
    }
}

/// Tests candidates within a work budget.
#[derive(Clone, Copy)]
struct Screen<'a> {
    /// The positions for a width search.
    budget: u64,
    limits: Limits<'a>,
}

impl Screen<'_> {
    fn finds_solution(self, tray: &Puzzle) -> Result<bool, Stopped> {
        self.limits.stop.check()?;
        let space = Space { encoding: &encoding_of(tray), metric: Metric::Steps, limits: self.limits };
        Ok(matches!(Improver::new(space).first(self.budget)?, Ending::Found(_)))
    }

    fn shortest_route(self, encoding: &StateEncoding, metric: Metric) -> Result<Option<Route>, Stopped> {
        let (start, budget) = (encoding.start(), self.budget.saturating_mul(EXACT_FACTOR));
        let mut search = FrontierSearch::new(Space { encoding, metric, limits: self.limits }, &start);
        while search.route_to_goal(&start).is_none() && search.positions < budget && search.advance(true)? {}
        Ok(search.route_to_goal(&start))
    }
}

fn encoding_of(tray: &Puzzle) -> StateEncoding {
    StateEncoding::new(tray).expect("the block alone can reach its goal")
}

/// Joins pieces of a tray that has a solution, and keeps each join after which one is still found.
fn tighten(mut tray: Puzzle, rng: &mut Rng, screen: Screen) -> Result<Puzzle, Stopped> {
    let mut failures = 0;
    while failures < MAX_FAILURES
        && let Some(joined) = join(&tray, rng)
    {
        (tray, failures) = if screen.finds_solution(&joined)? { (joined, 0) } else { (tray, failures + 1) };
    }
    Ok(tray)
}

/// Pieces get their own names last. Until then, all but the block have this one.
fn tile(cell: Cell) -> Block {
    Block { name: 'B', cells: vec![cell] }
}

/// Gives the pieces their names in reading order, after the block's.
fn named(mut puzzle: Puzzle) -> Puzzle {
    let others = puzzle.pieces.iter_mut().filter(|piece| piece.name != 'A');
    others.zip(NAMES.chars().skip(1)).for_each(|(piece, name)| piece.name = name);
    puzzle
}

/// The tray with two neighbours joined into one piece, if any are small enough. The block is the first piece.
fn join(tray: &Puzzle, rng: &mut Rng) -> Option<Puzzle> {
    let fits = |&(a, b): &(usize, usize)| {
        let [own, other] = [a, b].map(|piece| &tray.pieces[piece].cells);
        let adjoins = |cell: &Cell| other.iter().any(|by| cell[0].abs_diff(by[0]) + cell[1].abs_diff(by[1]) == 1);
        own.len() + other.len() <= MAX_SIZE && own.iter().any(adjoins)
    };
    let pairs = (1..tray.pieces.len()).flat_map(|b| (1..b).map(move |a| (a, b)));
    let ((a, b), mut joined) = (rng.choice(Vec::from_iter(pairs.filter(fits)))?, tray.clone());
    let cells = joined.pieces.swap_remove(b).cells;
    joined.pieces[a].cells.extend(cells);
    joined.pieces[a].cells.sort_unstable();
    Some(joined)
}

/// The tray with two of its pieces broken up into single tiles.
fn break_up(tray: &Puzzle, rng: &mut Rng) -> Puzzle {
    let mut broken = tray.clone();
    for _ in 0..2 {
        let piece = broken.pieces.swap_remove(rng.usize(1..broken.pieces.len()));
        broken.pieces.extend(piece.cells.into_iter().map(tile));
    }
    broken
}
