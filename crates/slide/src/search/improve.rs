//! Finds some solution, and then ever shorter ones, by large neighbourhood search.
//!
//! Each turn keeps a beginning of the best route, finds a new way on from there by width search, and shortens the whole.

use fastrand::Rng;
use ktour_stop::Stopped;

use super::Space;
use super::bound::Distances;
use super::explored::Route;
use super::shorten::shorten;
pub(crate) use super::width::Ending;
use super::width::{self, Width};
use crate::puzzle::Metric;

/// The greed of the first search, which is the quickest, and those that later ones choose from.
const FIRST_GREED: u32 = 1000;
const GREEDS: [u32; 4] = [1, 2, 3, 5];

/// A turn's width search may see this many positions, or twice as many as the first one did.
const LEAST_BUDGET: u64 = 40_000;

/// A route is shortened among this many positions for each of its own.
const NEIGHBOURHOOD: usize = 150;

/// A new route that comes within this many moves of the best is shortened once more, among more positions.
const PROMISING: usize = 3;
const WIDER: usize = 6;

pub(crate) struct Improver<'a> {
    space: Space<'a>,
    steps: Distances,
    rng: Rng,
    /// The positions seen in all searches.
    pub work: u64,
    /// The same when the first route was found, and when the last shorter one was.
    first_work: u64,
    last_work: u64,
}

impl<'a> Improver<'a> {
    pub fn new(space: Space<'a>) -> Self {
        let steps = Distances::new(space.encoding, Metric::Steps);
        Self { space, steps, rng: Rng::with_seed(0), work: 0, first_work: 0, last_work: 0 }
    }

    /// Looks for any route from the start, among at most `budget` positions.
    pub fn first(&mut self, budget: u64) -> Result<Ending, Stopped> {
        let ending = self.search(&self.space.encoding.start(), FIRST_GREED, budget)?;
        (self.first_work, self.last_work) = (self.work, self.work);
        Ok(ending)
    }

    fn search(&mut self, start: &[u64], greed: u32, budget: u64) -> Result<Ending, Stopped> {
        let width = Width { space: self.space, distances: &self.steps, greed, budget };
        let (ending, seen) = width::search(width, start, &mut self.rng)?;
        self.work += seen;
        Ok(ending)
    }

    /// Shortens a route until that gains nothing, among `factor` times the usual number of positions.
    fn polish(&mut self, mut route: Route, factor: usize) -> Result<Route, Stopped> {
        loop {
            let (before, size) = (route.len(), factor * NEIGHBOURHOOD * route.len());
            route = shorten(self.space, &route, size)?;
            self.work += size as u64;
            // A long route can go on losing a move or two for a great many rounds.
            if route.len() + before / 50 >= before {
                return Ok(route);
            }
        }
    }

    /// Makes one turn, and says whether that shortened `best`. The first turn only polishes it.
    pub fn improve(&mut self, best: &mut Route) -> Result<bool, Stopped> {
        let mut route = best.clone();
        if self.work > self.first_work {
            let kept = if self.rng.bool() { 0 } else { self.rng.usize(..best.len() * 2 / 3) };
            let (greed, budget) = (GREEDS[self.rng.usize(..GREEDS.len())], LEAST_BUDGET.max(2 * self.first_work));
            let Ending::Found(rest) = self.search(&best[kept], greed, budget)? else { return Ok(false) };
            route.splice(kept.., rest);
        }
        route = self.polish(route, 1)?;
        if route.len() <= best.len() + PROMISING {
            route = self.polish(route, WIDER)?;
        }
        let is_shorter = route.len() < best.len();
        self.last_work = if is_shorter { self.work } else { self.last_work };
        if route.len() <= best.len() {
            *best = route;
        }
        Ok(is_shorter)
    }

    /// Whether it has seen `patience` positions since the last shorter route, or twice as many since the first route.
    pub fn has_stalled(&self, patience: u64) -> bool {
        self.work - self.last_work >= patience || self.work - self.first_work >= 2 * patience
    }
}
