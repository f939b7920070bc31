//! The longest uncrossed path.
//!
//! On a narrow board, a dynamic program sweeps over the cells in two passes. The first, `diagram`, ignores whether the
//! moves join up, and so learns for each frontier how many more moves can fit below it. The second, `connect`, follows
//! the fragments of the path too, and drops every state whose bound cannot beat the incumbent. Both passes are beam
//! searches. Their width grows from round to round, and a round that dropped no state for lack of room is a proof.
//!
//! `detours` is a local search for any board and any rules.

mod beam;
mod connect;
mod detours;
mod diagram;
mod frontier;

pub(crate) use detours::Detours;
use diagram::Diagram;
use frontier::Sweep;
use ktour_solve::Options;

use crate::incumbent::{Abort, Context};

/// The most states in a layer in the first round, and by how much that grows.
const FIRST_WIDTH: usize = 1000;
const GROWTH: usize = 4;

/// The memory that the two passes take for each state of each layer, and for each state of the layer at hand.
const BYTES_PER_STATE: u64 = 24;
const BYTES_AT_HAND: u64 = 600;

/// Runs ever wider rounds until the incumbent is optimal, or they would not fit in the memory or the work budget. It
/// does nothing unless the problem suits a [`Sweep`].
pub(crate) fn sweep(context: &Context, options: &Options) -> Result<(), Abort> {
    let Some(sweep) = Sweep::new(context.instance) else { return Ok(()) };
    let cells = sweep.len() as u64;
    let room = options.memory / (cells * BYTES_PER_STATE + BYTES_AT_HAND);
    let most = room.min(options.work_budget.map_or(u64::MAX, |work| work / cells)).min(diagram::MAX_WIDTH) as usize;
    let widths = std::iter::successors(Some(FIRST_WIDTH), |&width| (width < most).then_some(most.min(GROWTH * width)));
    let mut diagram = None::<Diagram>;
    for width in widths.filter(|&width| width <= most) {
        if !diagram.as_ref().is_some_and(Diagram::is_exact) {
            drop(diagram.take());
            diagram = Some(Diagram::new(&sweep, width, &context.stop)?);
        }
        if diagram.as_ref().map_or(Ok(false), |diagram| connect::search(context, &sweep, diagram, width))? {
            break;
        }
    }
    Ok(())
}
