//! Solving a puzzle, and making the hardest one of its family.

use ktour_stop::Stopped;

use crate::bound::Bound;
use crate::layout::Layout;
use crate::mover::{Hop, mover};
use crate::search::Search;
use crate::{Budget, Metric, Puzzle, Solution, route};

/// A search that ends within this many positions has no need of a bound.
const TRIAL: u64 = 1 << 18;

/// What became of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution of the fewest moves.
    Solved(Solution),
    /// Every position that can be reached was seen, and none is the goal.
    Exhausted,
    /// The piece of this name could not reach its goal even if it were alone.
    Blocked(char),
    /// A limit was reached.
    Unknown(Stopped),
}

/// An outcome, with its question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The puzzle that was solved or made.
    pub puzzle: Puzzle,
    /// What was counted.
    pub metric: Metric,
    /// The answer.
    pub outcome: Outcome,
    /// The positions that were seen, like pieces taken as one.
    pub positions: u64,
}

/// A solution failed its replay, which is a bug.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a solution failed its replay: {0}")]
pub struct Unsound(String);

/// Finds a solution of the fewest moves, or proves that there is none.
pub fn solve(puzzle: &Puzzle, metric: Metric, budget: Budget) -> Result<Report, Unsound> {
    solve_by(puzzle, metric, budget, |search, bound| {
        // A bound far below the depth prunes little, and repeating the search would only cost.
        search.positions >= TRIAL && 3 * bound >= 2 * search.depth()
    })
}

/// `deepen` is asked after each level, with the size of the bound, whether to go on by it.
pub(crate) fn solve_by(
    puzzle: &Puzzle,
    metric: Metric,
    budget: Budget,
    deepen: fn(&Search, u32) -> bool,
) -> Result<Report, Unsound> {
    let mut positions = 0;
    let outcome = match Layout::new(puzzle) {
        Err(name) => Outcome::Blocked(name),
        Ok(layout) => match shortest(&layout, puzzle.counting(metric), budget, deepen, &mut positions) {
            Ok(Some(hops)) => {
                let ends = hops.iter().map(|hop| [hop.from, hop.to].map(|spot| layout.spots[spot as usize].first));
                Outcome::Solved(Solution::replay(puzzle, metric, route::moves(puzzle, metric, ends)).map_err(Unsound)?)
            }
            Ok(None) => Outcome::Exhausted,
            Err(stopped) => Outcome::Unknown(stopped),
        },
    };
    Ok(Report { puzzle: puzzle.clone(), metric, outcome, positions })
}

/// Plain search, and where the bound is worth it, searches under a rising ceiling (Zhou and Hansen's breadth-first
/// iterative deepening). Any ceiling that admits a solution yields a shortest one.
fn shortest(
    layout: &Layout,
    metric: Metric,
    budget: Budget,
    deepen: fn(&Search, u32) -> bool,
    positions: &mut u64,
) -> Result<Option<Vec<Hop>>, Stopped> {
    let (start, bound, mut taken) = (layout.start(), Bound::new(layout, &mut *mover(layout, metric)), Vec::new());
    layout.unpack(&start, &mut taken);
    let least = bound.of(&taken);
    let (mut ceiling, mut rise, mut before) = (None, 1, 0);
    loop {
        let mut search = Search::new(layout, metric, &start, budget);
        search.ceiling = ceiling.map(|most| (&bound, most));
        let next = loop {
            *positions = search.positions;
            if let Some(hops) = search.solution(&start) {
                return Ok(Some(hops));
            }
            match (search.advance(true)?, ceiling) {
                (false, Some(most)) if search.pruned => break most + rise,
                (false, _) => return Ok(None),
                (true, None) if deepen(&search, least.max(bound.typical)) => break least.max(search.depth()),
                (true, _) => {}
            }
        };
        // The work must grow quickly from one ceiling to the next, or the repeats would outweigh the last.
        if ceiling.is_some() && search.positions < 2 * before {
            rise *= 2;
        }
        (before, ceiling) = (ceiling.map_or(0, |_| search.positions), Some(next));
    }
}

/// Among the positions that the puzzle's start can reach, solves one that is farthest from the goal.
pub fn hardest(puzzle: &Puzzle, metric: Metric, budget: Budget) -> Result<Report, Unsound> {
    let mut positions = 0;
    let outcome = match Layout::new(puzzle) {
        Err(name) => Outcome::Blocked(name),
        Ok(layout) => match farthest(&layout, puzzle.counting(metric), budget, &mut positions) {
            Ok(Some((key, depth))) => {
                let report = solve(&layout.pose(puzzle, &key), metric, budget)?;
                match &report.outcome {
                    Outcome::Solved(solution) if solution.moves().len() == depth as usize => {
                        return Ok(Report { positions, ..report });
                    }
                    Outcome::Unknown(_) => report.outcome,
                    _ => return Err(Unsound(format!("the hardest start does not take the {depth} moves it should"))),
                }
            }
            Ok(None) => Outcome::Exhausted,
            Err(stopped) => Outcome::Unknown(stopped),
        },
    };
    Ok(Report { puzzle: puzzle.clone(), metric, outcome, positions })
}

/// Gathers the goals that the start can reach, and searches back from all of them at once.
fn farthest(
    layout: &Layout,
    metric: Metric,
    budget: Budget,
    positions: &mut u64,
) -> Result<Option<(Vec<u64>, u32)>, Stopped> {
    let (mut search, mut goals) = (Search::new(layout, metric, &layout.start(), budget), Vec::new());
    loop {
        goals.extend(search.latest().filter(|key| layout.is_goal(key)).flatten());
        *positions = search.positions;
        if goals.len() as u64 * 24 > budget.memory {
            return Err(Stopped::Memory(budget.memory));
        }
        if !search.advance(false)? {
            break;
        }
    }
    drop(search);
    let mut search = Search::new(layout, metric, &goals, budget);
    drop(goals);
    while search.advance(false)? {}
    Ok(search.latest().next().map(|key| (key.to_vec(), search.depth())))
}
