//! Lower bounds on the four objectives, which get tighter as they are given more work.

mod crossings;
mod lagrangian;
mod rim;

use ktour_verify::Objective;
pub(crate) use lagrangian::Multipliers;
pub(crate) use rim::Rim;

use crate::incumbent::{Abort, Context};

/// Raises the lower bound by the relaxation that suits the goal.
pub(crate) struct Relaxation<'a> {
    context: &'a Context<'a>,
    /// The bound that was given by the multipliers that were last returned.
    lagrangian_bound: Option<i64>,
    /// The side of the tiles to try next for the bound on crossings.
    tile_side: u64,
}

impl<'a> Relaxation<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, lagrangian_bound: None, tile_side: 2 }
    }

    /// Does about `work`. Returns new multipliers if they are enough better to repay a restart of branch and bound.
    pub fn run(&mut self, work: u64) -> Result<Option<Multipliers>, Abort> {
        let Context { instance, stop, .. } = self.context;
        if let Some(rim) = Rim::of(instance) {
            self.context.raise_bound(rim.least(0, rim.inner_count()))?;
        } else if instance.is(Objective::Crossings) {
            while let Some(bound) = crossings::bound(instance, self.tile_side, work, stop)? {
                self.context.raise_bound(bound)?;
                self.tile_side += 1;
            }
        } else if instance.is(Objective::Turns) || instance.is(Objective::Distance) {
            let Some(multipliers) = Multipliers::ascend(instance, work, stop)? else { return Ok(None) };
            self.context.raise_bound(multipliers.bound)?;
            if self.lagrangian_bound.is_none_or(|old| multipliers.bound > old + instance.unit / 8) {
                self.lagrangian_bound = Some(multipliers.bound);
                return Ok(Some(multipliers));
            }
        }
        Ok(None)
    }
}
