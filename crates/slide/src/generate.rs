//! Makes new trays, whose fewest moves lie in a given range.
//!
//! A *layout* is a tray with a block of 2×2 on its goal, among other pieces. Retrograde analysis finds how far from the goal
//! the positions of its family can be. Hill climbing takes pieces out and puts others in, until that is far enough.

use std::ops::RangeInclusive;

use fastrand::Rng;
use ktour_stop::Stopped;

use crate::hardest::goals_in_reach;
use crate::puzzle::{Block, Cell, Metric, Movement, Puzzle, add};
use crate::record::{Abort, ReplayFailure};
use crate::report::{Aim, Report, SlideOutcome};
use crate::search::encoding::StateEncoding;
use crate::search::frontier::FrontierSearch;
use crate::search::{Limits, Space};
use crate::solve::answer;

/// The sides that a new tray may have.
const SIDES: RangeInclusive<u64> = 3..=8;

/// A layout whose family has more positions is dropped. The limit rises by a fiftieth with each fresh start.
const FAMILY_LIMIT: u64 = 2_500;

/// After this many changes without a gain, the climb starts afresh.
const PATIENCE: u32 = 300;

/// The sizes of the other pieces, each as often as it should be drawn.
const SIZES: [usize; 10] = [1, 1, 2, 2, 2, 3, 3, 3, 3, 4];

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
        let (puzzle, moves) = match self.climb(&mut Rng::with_seed(seed), limits) {
            Ok(made) => made,
            Err(Abort::Stopped(stopped)) => return Ok(Err(stopped)),
            Err(Abort::Bug(failure)) => return Err(failure),
        };
        let report = answer(&puzzle, self.metric, Aim::Fewest, limits, &mut |_| {})?;
        match report.outcome {
            SlideOutcome::Unknown(stopped) => Ok(Err(stopped)),
            _ if report.is_optimal() && report.bound == u64::from(moves) => Ok(Ok(report)),
            _ => Err(ReplayFailure(format!("a new tray does not take the {moves} moves that it should"))),
        }
    }

    /// A start in the range, with its fewest moves.
    fn climb(&self, rng: &mut Rng, limits: Limits) -> Result<(Puzzle, u32), Abort> {
        let mut family_limit = FAMILY_LIMIT;
        loop {
            let (mut layout, mut height, mut idle) = (self.bare_layout(rng), 0, 0);
            while idle < PATIENCE {
                limits.stop.check()?;
                let changed = change(&layout, rng);
                idle += 1;
                let Some((start, moves)) = self.farthest(&changed, family_limit, limits)? else { continue };
                if self.moves.contains(&moves) {
                    return Ok((start, moves));
                }
                idle = if moves > height { 0 } else { idle };
                if moves >= height {
                    (layout, height) = (changed, moves);
                }
            }
            family_limit += family_limit / 50;
        }
    }

    /// The block alone on its goal, which is somewhere along the bottom edge.
    fn bare_layout(&self, rng: &mut Rng) -> Puzzle {
        let corner = [self.size[0] - 2, rng.i32(0..self.size[1] - 1)];
        let block = Block { name: 'A', cells: [[0, 0], [0, 1], [1, 0], [1, 1]].map(|cell| add(corner, cell)).into() };
        let (pieces, goal) = (vec![block.clone()], vec![block]);
        Puzzle { size: self.size, walls: Vec::new(), pieces, goal, movement: Movement::Blocks }
    }

    /// The farthest start of the layout's family that does not pass the range, with its fewest moves. In it the block
    /// must be clear of its goal, if the tray is large enough for that.
    fn farthest(&self, layout: &Puzzle, family_limit: u64, limits: Limits) -> Result<Option<(Puzzle, u32)>, Abort> {
        let encoding = StateEncoding::new(layout).expect("the block is on its goal");
        let space = Space { encoding: &encoding, metric: self.metric, limits };
        let Some(goals) = goals_in_reach(space, |search| Ok(search.positions <= family_limit))? else {
            return Ok(None);
        };
        let (mut search, mut farthest, mut taken) = (FrontierSearch::new(space, &goals), None, Vec::new());
        let lead = encoding.classes.iter().find(|class| !class.goals.is_empty()).expect("the block has a goal");
        let cover = |placement: u32| encoding.placements[placement as usize].cover[0];
        let mut is_clear = |key: &&[u64]| {
            encoding.unpack(key, &mut taken);
            let overlaps = |&own: &u32| lead.placements.contains(&own) && cover(own) & cover(lead.goals[0]) != 0;
            self.size == [3, 3] || !taken.iter().any(overlaps)
        };
        while search.depth() < *self.moves.end() && search.advance(false)? {
            farthest = search.latest().find(&mut is_clear).map(|key| (key.to_vec(), search.depth())).or(farthest);
        }
        let start = |key: &[u64]| named(encoding.starting_at(layout, key));
        Ok(Some(farthest.map_or_else(|| (layout.clone(), 0), |(key, depth)| (start(&key), depth))))
    }
}

/// Gives the pieces their names in reading order, after the block's.
fn named(mut puzzle: Puzzle) -> Puzzle {
    let others = puzzle.pieces.iter_mut().filter(|piece| piece.name != 'A');
    others.zip(NAMES.chars().skip(1)).for_each(|(piece, name)| piece.name = name);
    puzzle
}

/// Takes out up to three pieces, and puts in random ones until only a few cells are empty.
fn change(layout: &Puzzle, rng: &mut Rng) -> Puzzle {
    let mut changed = layout.clone();
    for _ in 0..rng.usize(1..=3).min(changed.pieces.len() - 1) {
        changed.pieces.swap_remove(rng.usize(1..changed.pieces.len()));
    }
    let mut empty = changed.floor();
    let spare = rng.usize(1..=3) + (empty.len() / 18).max(1);
    empty.retain(|cell| !changed.pieces.iter().any(|piece| piece.cells.contains(cell)));
    while empty.len() > spare {
        let size = SIZES[rng.usize(..SIZES.len())].min(empty.len() - spare);
        let mut cells = vec![empty.swap_remove(rng.usize(..empty.len()))];
        while cells.len() < size {
            let adjoins = |&at: &usize| {
                cells.iter().any(|own| own[0].abs_diff(empty[at][0]) + own[1].abs_diff(empty[at][1]) == 1)
            };
            let Some(next) = rng.choice(Vec::from_iter((0..empty.len()).filter(adjoins))) else { break };
            cells.push(empty.swap_remove(next));
        }
        cells.sort_unstable();
        changed.pieces.push(Block { name: 'B', cells });
    }
    changed
}
