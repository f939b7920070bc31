//! Lowers the cost by annealing one window after another, and keeping each result that is no worse.

mod anneal;
mod cover;
mod field;
mod patch;
mod window;

use anneal::{Cooling, Worm};
use cover::Cover;
pub(crate) use cover::Reader;
use fastrand::Rng;
use ktour_verify::Objective;
use patch::Patch;

use crate::Goal;
use crate::record::{Break, Referee};

/// Boards of at least this many squares start from parallel lines.
const COMBED: u32 = 200;

pub(crate) struct Improver<'a> {
    referee: &'a Referee<'a>,
    reader: Reader<'a>,
    rng: Rng,
    cover: Option<Cover>,
    /// The cost of the cover when it was last offered. While it has faults, there is none.
    cost: Option<i64>,
    /// What a fault weighs, in grains. It grows until none is left.
    fault: f64,
    /// The work allowed so far, and the work done.
    allowed: u64,
    done: u64,
}

impl<'a> Improver<'a> {
    pub fn new(referee: &'a Referee<'a>, rng: Rng) -> Self {
        let reader = Reader::new(referee.space);
        Self { referee, reader, rng, cover: None, cost: Some(i64::MAX), fault: 1.0, allowed: 0, done: 0 }
    }

    /// Works for about so many steps, from the referee's path if that is better than its own.
    pub fn run(&mut self, work: u64) -> Result<(), Break> {
        let (referee, space) = (self.referee, self.referee.space);
        let is_free = space.goal != Goal::Longest && !self.reader.counts_steps() && space.image.is_empty();
        if self.allowed == 0 && is_free && space.count >= COMBED {
            self.cover = field::comb(referee, &mut self.reader, &mut self.rng)?;
            self.cost = self.cost.filter(|_| self.cover.is_none());
        }
        if self.cost.is_some_and(|cost| referee.cost() < cost) {
            self.cost = Some(referee.cost());
            self.cover = referee.path().and_then(|path| Cover::of_path(space, path));
        }
        self.allowed += work;
        let (mut offered, mut is_better) = (self.done, false);
        while self.done < self.allowed && self.cover.is_some() {
            is_better |= self.anneal_window()?;
            // An offer is verified and measured, which takes as long as a good many steps for each square.
            if is_better && (self.done >= self.allowed || self.done - offered > 200 * u64::from(space.count)) {
                (offered, is_better) = (self.done, false);
                if let Some(path) = self.cover.as_ref().and_then(|cover| cover.path(&mut self.reader)) {
                    self.cost = referee.offer(&path, "anneal")?.or(self.cost);
                }
            }
        }
        Ok(())
    }

    /// Says whether the cover got better.
    fn anneal_window(&mut self) -> Result<bool, Break> {
        let (Referee { space, stop, .. }, Some(cover)) = (self.referee, &mut self.cover) else { return Ok(false) };
        stop.check()?;
        let count = f64::from(space.count);
        let size = if self.reader.counts_steps() { count } else { 60.0 * 3f64.powf(self.rng.f64()) };
        let mut patch = Patch::new(space, cover, window::choose(space, cover, size as usize, &mut self.rng));
        // The longer the search has gone on, the more slowly it cools.
        let sweeps = (5.0 * (self.done as f64 / count).sqrt()).clamp(100.0, 50_000.0);
        let steps = (sweeps * patch.vertices.len() as f64) as u64;
        let (hot, cold) = match space.goal {
            Goal::Least(Objective::EdgesLast) => (0.3 * count.sqrt() * self.rng.f64() + 0.5, 0.4),
            Goal::Least(Objective::Crossings) => (0.6, 0.25),
            Goal::Least(_) => (0.45, 0.2),
            Goal::Longest => (0.4, 0.15),
        };
        let grain = space.grain as f64;
        let fault = if self.cost.is_some() { 1e6 } else { self.fault };
        let cooling = Cooling { steps, hot: hot * grain, cold: cold * grain, fault: (fault * grain) as i64 };
        let annealed =
            Worm::new(&mut patch, &mut self.reader, space.is_directed(), &mut self.rng).anneal(&cooling, stop)?;
        self.done += steps + u64::from(space.count);
        self.fault = (self.fault * (1.0 + 0.02 * patch.vertices.len() as f64 / count)).min(1e3);
        Ok(annealed.is_some_and(|annealed| {
            patch.write(&annealed.ports, cover);
            annealed.is_better
        }))
    }
}
