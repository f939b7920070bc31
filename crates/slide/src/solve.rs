//! Solves a puzzle: in the fewest moves, or in any number.

use ktour_stop::Stopped;

use crate::puzzle::{Metric, Puzzle};
use crate::record::{Abort, Observer, Record, ReplayFailure};
use crate::report::{Aim, Report, SlideOutcome};
use crate::search::bound::LowerBound;
use crate::search::encoding::StateEncoding;
use crate::search::explored::Route;
use crate::search::frontier::FrontierSearch;
use crate::search::improve::{Ending, Improver};
use crate::search::{Limits, Space};
use crate::{hardest, parity};

/// A puzzle that plain search settles within this many positions needs nothing else.
const SMALL_SEARCH: u64 = 1 << 16;

/// The search for the fewest moves gives width search this many positions to find a first solution.
const FIRST_SOLUTION: u64 = 1 << 18;

/// Each iteration of deepening should take about this many times as long as the one before.
const GROWTH: f64 = 4.0;

/// The search for any solution ends once it has seen this many positions since it last found a shorter one, or twice as
/// many since it found the first.
const PATIENCE: u64 = 330_000;

/// Answers a question about a puzzle.
pub fn answer(
    puzzle: &Puzzle,
    metric: Metric,
    aim: Aim,
    limits: Limits,
    observe: Observer,
) -> Result<Report, ReplayFailure> {
    answer_after(SMALL_SEARCH, puzzle, metric, aim, limits, observe)
}

/// [`answer`], with this many positions of plain search before any other method.
pub(crate) fn answer_after(
    small_search: u64,
    puzzle: &Puzzle,
    metric: Metric,
    aim: Aim,
    limits: Limits,
    observe: Observer,
) -> Result<Report, ReplayFailure> {
    let mut record = Record::new(Report::open(puzzle.clone(), metric, aim), observe);
    let ending = match StateEncoding::new(puzzle) {
        Err(piece) => Ok(SlideOutcome::Blocked(piece)),
        Ok(_) if parity::rules_out(puzzle) => Ok(SlideOutcome::WrongParity),
        Ok(encoding) => {
            // With one empty cell every move is a single step, and steps have the better lower bound.
            let metric = if encoding.empty_cells() == 1 { Metric::Steps } else { puzzle.effective_metric(metric) };
            let space = Space { encoding: &encoding, metric, limits };
            match aim {
                Aim::Hardest => hardest::search(space, puzzle, &mut record),
                Aim::Fewest | Aim::Any => RouteSearch { space, puzzle, record: &mut record }.run(small_search),
            }
        }
    };
    match ending {
        Ok(outcome) => Ok(record.report.concluded(outcome)),
        Err(Abort::Stopped(stopped)) => Ok(record.report.stopped(stopped, 0)),
        Err(Abort::Bug(failure)) => Err(failure),
    }
}

struct RouteSearch<'a, 'r> {
    space: Space<'a>,
    puzzle: &'a Puzzle,
    record: &'a mut Record<'r>,
}

/// How a breadth-first search ended.
enum BfsEnding {
    /// It has settled the puzzle.
    Settled(SlideOutcome),
    /// It met no goal within its threshold or its budget.
    Open,
}

impl RouteSearch<'_, '_> {
    fn run(&mut self, small_search: u64) -> Result<SlideOutcome, Abort> {
        let (space, is_any) = (self.space, self.record.report.aim == Aim::Any);
        if let BfsEnding::Settled(outcome) = self.bfs(None, small_search)? {
            return Ok(outcome);
        }
        let (mut improver, mut taken) = (Improver::new(space), Vec::new());
        let first = match improver.first(if is_any { u64::MAX } else { FIRST_SOLUTION }) {
            // Plain search needs far less memory.
            Err(Stopped::Memory(_)) if space.limits.stop.check().is_ok() => Ending::OutOfBudget,
            ending => ending?,
        };
        self.record.report.positions = improver.work;
        let bound = LowerBound::new(space.encoding, space.metric);
        space.encoding.unpack(&space.encoding.start(), &mut taken);
        let (depth, least) = (self.record.report.bound as u32, bound.of(&taken));
        self.record.raise_bound(least);
        match first {
            Ending::Found(route) => {
                self.offer(&route)?;
                self.deepen(&bound, Some((improver, route)))
            }
            Ending::Exhausted => Ok(SlideOutcome::Exhausted),
            // A bound under two thirds of the depth prunes little, and repeating the search would only cost time.
            Ending::OutOfBudget if 3 * least.max(bound.distances.typical) >= 2 * depth => self.deepen(&bound, None),
            Ending::OutOfBudget => match self.bfs(None, u64::MAX)? {
                BfsEnding::Settled(outcome) => Ok(outcome),
                BfsEnding::Open => unreachable!("a search with no threshold and no budget is complete"),
            },
        }
    }

    fn offer(&mut self, route: &Route) -> Result<(), ReplayFailure> {
        self.record.offer(self.space.encoding, self.puzzle, route)
    }

    /// Breadth-first search from the start, until it has passed `budget` positions.
    fn bfs(&mut self, threshold: Option<(&LowerBound, u32)>, budget: u64) -> Result<BfsEnding, Abort> {
        let start = self.space.encoding.start();
        let mut search = FrontierSearch::new(self.space, &start);
        search.threshold = threshold;
        loop {
            self.record.report.positions = search.positions;
            if let Some(route) = search.route_to_goal(&start) {
                self.record.raise_bound(search.depth());
                self.offer(&route)?;
                return Ok(BfsEnding::Settled(self.record.solved()));
            }
            self.record.raise_bound(search.depth() + 1);
            if search.positions >= budget {
                return Ok(BfsEnding::Open);
            }
            let has_grown = search.advance(true).inspect_err(|_| self.record.report.positions = search.positions)?;
            match threshold.filter(|_| search.pruned) {
                _ if has_grown => {}
                Some((_, most)) => {
                    self.record.raise_bound(most + 1);
                    return Ok(BfsEnding::Open);
                }
                None => return Ok(BfsEnding::Settled(SlideOutcome::Exhausted)),
            }
        }
    }

    /// Zhou and Hansen's breadth-first iterative-deepening A*: any threshold that admits a solution yields a shortest
    /// one. If there is an `incumbent`, it is improved between the iterations, and no threshold need admit it.
    fn deepen(&mut self, bound: &LowerBound, mut incumbent: Option<(Improver, Route)>) -> Result<SlideOutcome, Abort> {
        let (mut schedule, mut searched, is_any) = (Schedule::default(), 0, self.record.report.aim == Aim::Any);
        loop {
            if let Some((improver, best)) = &mut incumbent {
                match self.improve(improver, best, if is_any { u64::MAX } else { searched / 3 }) {
                    Err(Abort::Stopped(Stopped::Memory(_))) if self.space.limits.stop.check().is_ok() => {}
                    ending => ending?,
                }
                if self.record.report.is_optimal() {
                    return Ok(self.record.solved());
                }
            }
            // A route has one position more than moves, and only a shorter one is of use.
            let last = incumbent.as_ref().map_or(u32::MAX, |(_, best)| best.len() as u32 - 2);
            let threshold = schedule.next(self.record.report.bound as u32, last);
            let budget = if is_any { SMALL_SEARCH } else { u64::MAX };
            if let BfsEnding::Settled(outcome) = self.bfs(Some((bound, threshold)), budget)? {
                return Ok(outcome);
            }
            searched += self.record.report.positions;
            schedule.past.push((threshold, self.record.report.positions));
            if self.record.report.is_optimal() || is_any && searched >= SMALL_SEARCH {
                return Ok(self.record.solved());
            }
        }
    }

    /// Shortens `best` until the improver has seen `work` positions in all, or that no longer pays.
    fn improve(&mut self, improver: &mut Improver, best: &mut Route, work: u64) -> Result<(), Abort> {
        let is_any = self.record.report.aim == Aim::Any;
        while improver.work < work && !self.record.report.is_optimal() && !(is_any && improver.has_stalled(PATIENCE)) {
            if improver.improve(best)? {
                self.offer(best)?;
            }
        }
        Ok(())
    }
}

/// Chooses the thresholds of iterative deepening from the growth of the work so far.
#[derive(Default)]
struct Schedule {
    /// The threshold and the positions of each iteration.
    past: Vec<(u32, u64)>,
}

impl Schedule {
    /// The factor by which one more move multiplies the positions, and the rise in the threshold that it is measured
    /// over. That spans two iterations, since on some puzzles only every second threshold admits more.
    fn growth(&self) -> (f64, u32) {
        let [.., (low, few), _, (high, many)] = self.past[..] else { return (GROWTH, 1) };
        ((many as f64 / few as f64).powf(1.0 / f64::from(high - low)).max(1.001), high - low)
    }

    /// The next threshold, which is at least `least`. `last` is the highest that could be needed, and is taken at once if
    /// it would cost little more than the planned one.
    fn next(&self, least: u32, last: u32) -> u32 {
        let (growth, span) = self.growth();
        let rise = (GROWTH.log(growth).round() as u32).clamp(1, span);
        let planned = self.past.last().map_or(least, |&(threshold, _)| least.max(threshold + rise));
        if last <= planned + rise { last } else { planned }
    }
}
