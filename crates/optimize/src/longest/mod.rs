//! What only the search for the longest path needs: a first path, upper bounds on the length, and long paths to start
//! annealing from.
//!
//! Two relaxations each give a bound, and a subgraph that is worth covering. `blocks` splits the graph at its
//! articulation points. `rooms` splits it further, into a `floor_plan`, and chooses an `itinerary` through that.
//! `cycle` then covers as much of the subgraph as it can, by `matching`, `trim` and the joining of subtours.

mod blocks;
mod cycle;
mod floor_plan;
mod itinerary;
mod matching;
mod rooms;
mod surplus;
mod tour;
mod trim;

use fastrand::Rng;
use ktour_solve::Options;
pub(crate) use rooms::RoomSearch;
pub(crate) use surplus::tour_without_surplus;
pub(crate) use tour::TourSearch;

use crate::branch::BranchAndBound;
use crate::incumbent::{Abort, Context};

/// The work of the first depth-first search for a path.
const FIRST_PROBE: u64 = 20_000;

/// Does all that comes before the portfolio.
pub(crate) fn begin(context: &Context, tour_search: &mut TourSearch, options: &Options) -> Result<(), Abort> {
    let instance = context.instance;
    // A short path comes first, so that there is an answer whenever the search is stopped.
    if let (Some(start), Some(end), false) = (instance.start, instance.end, instance.is_closed) {
        context.offer(&instance.shortest_path(start, &instance.distances_to(end)), "exact")?;
    }
    probe(context, FIRST_PROBE)?;
    // An attempt that may never return waits for its turn in the portfolio, which comes after the bound.
    if tour_search.keeps_budget() {
        tour_search.run(context, 0)?;
    }
    context.stop.check()?;
    blocks::search(context, options, &mut Rng::with_seed(options.seed))?;
    if context.cost() > i64::from(instance.count / 2) {
        probe(context, FIRST_PROBE + 8 * u64::from(instance.count))?;
    }
    Ok(())
}

/// Looks for any path at all, by depth-first search.
fn probe(context: &Context, work: u64) -> Result<(), Abort> {
    let count = context.instance.count as usize;
    // A long path is a good start, but only a short one is likely to be symmetric by chance.
    for depth in [count, 4, 8, 12] {
        if depth == count || context.cost() + 2 > count as i64 {
            BranchAndBound::probe(context, depth, if depth < count { 20 * work } else { work })?;
        }
    }
    Ok(())
}
