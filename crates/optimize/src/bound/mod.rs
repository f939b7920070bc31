//! Lower bounds on the four objectives, which sharpen as they are given more work.

mod clusters;
mod prices;
mod steps;

use ktour_verify::Objective;
pub(crate) use prices::Prices;
pub(crate) use steps::Rim;

use crate::record::{Break, Referee};

/// The relaxation that suits a goal.
pub(crate) struct Relaxation<'a> {
    referee: &'a Referee<'a>,
    prices: Option<Prices>,
    /// The side of the next clusters.
    side: u64,
}

impl<'a> Relaxation<'a> {
    pub fn new(referee: &'a Referee<'a>) -> Self {
        Self { referee, prices: None, side: 2 }
    }

    pub fn prices(&self) -> Option<&Prices> {
        self.prices.as_ref()
    }

    /// Works on the bound, and says whether the prices have become so much better that a search should start afresh.
    pub fn run(&mut self, work: u64) -> Result<bool, Break> {
        let Referee { space, stop, .. } = self.referee;
        if space.is(Objective::EdgesLast) {
            let rim = Rim::of(space);
            self.referee.raise(rim.least(0, rim.inner.iter().filter(|&&inner| inner).count()))?;
        } else if space.is(Objective::Crossings) {
            while let Some(bound) = clusters::bound(space, self.side, work, stop)? {
                self.referee.raise(bound)?;
                self.side += 1;
            }
        } else if space.is(Objective::Turns) || space.is(Objective::Distance) {
            let Some(prices) = Prices::ascend(space, work, stop)? else { return Ok(false) };
            self.referee.raise(prices.total)?;
            if self.prices.as_ref().is_none_or(|old| prices.total > old.total + space.grain / 8) {
                self.prices = Some(prices);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
