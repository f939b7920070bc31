//! Retrograde analysis: it gathers the goals that the start can reach, and searches back from all of them at once.

use ktour_stop::Stopped;

use crate::puzzle::Puzzle;
use crate::record::{Abort, Record};
use crate::report::SlideOutcome;
use crate::search::Space;
use crate::search::explored::Route;
use crate::search::frontier::FrontierSearch;

/// The best so far is brought up to date once the search has seen this many more positions.
const OFFER_INTERVAL: u64 = 1 << 16;

/// Finds a start that is farthest from the goal. The record's best solution is that of the hardest start so far.
pub(crate) fn search(space: Space, puzzle: &Puzzle, record: &mut Record) -> Result<SlideOutcome, Abort> {
    let encoding = space.encoding;
    let goals = goals_in_reach(space, puzzle, record)?;
    if goals.is_empty() {
        return Ok(SlideOutcome::Exhausted);
    }
    let (mut search, mut offered) = (FrontierSearch::new(space, &goals), 0);
    loop {
        let has_grown = search.advance(false)?;
        let is_harder = record.report.best.as_ref().is_none_or(|best| best.moves().len() < search.depth() as usize);
        if !has_grown || is_harder && search.positions >= offered + OFFER_INTERVAL {
            // The search goes back from the goals, so a solution is its route in reverse.
            let route = Route::from_iter(search.route_to(0, &goals).into_iter().rev());
            record.offer(encoding, &encoding.starting_at(puzzle, &route[0]), &route)?;
            offered = search.positions;
        }
        if !has_grown {
            record.raise_bound(search.depth());
            return Ok(record.solved());
        }
    }
}

/// The goals that the start can reach, laid end to end. The start's own solution is recorded on the way.
fn goals_in_reach(space: Space, puzzle: &Puzzle, record: &mut Record) -> Result<Vec<u64>, Abort> {
    let start = space.encoding.start();
    let (mut search, mut goals) = (FrontierSearch::new(space, &start), Vec::new());
    loop {
        record.report.positions = search.positions;
        if record.report.best.is_none()
            && let Some(route) = search.route_to_goal(&start)
        {
            record.offer(space.encoding, puzzle, &route)?;
        }
        goals.extend(search.latest().filter(|key| space.encoding.is_goal(key)).flatten());
        if goals.len() as u64 * 24 > space.limits.memory {
            return Err(Stopped::Memory(space.limits.memory).into());
        }
        if !search.advance(false)? {
            return Ok(goals);
        }
    }
}
