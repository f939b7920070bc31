//! The least that an answer can cost, given how it begins.

use ktour_problem::Vertex;
use ktour_verify::Objective;

use super::walk::Walk;
use crate::Goal;
use crate::bound::{Prices, Rim};
use crate::segment::Segment;
use crate::space::Space;

const HOPELESS: i64 = i64::MAX;

/// What is known of a path, to be carried on from step to step.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    cost: i64,
    inner_left: usize,
    /// A square with so few moves left that a tour must end on it.
    last: Option<Vertex>,
}

pub(super) struct Outlook<'a> {
    space: &'a Space,
    prices: Option<Prices>,
    rim: Option<Rim>,
    /// The moves of the path, if crossings count.
    lines: Vec<Segment>,
    seen: Vec<bool>,
    queue: Vec<Vertex>,
}

impl<'a> Outlook<'a> {
    pub fn new(space: &'a Space, prices: Option<Prices>) -> Self {
        let rim = space.is(Objective::EdgesLast).then(|| Rim::of(space));
        Self { space, prices, rim, lines: Vec::new(), seen: vec![false; space.count as usize], queue: vec![] }
    }

    /// Whether the cost depends on where a circuit is begun.
    pub fn counts_steps(&self) -> bool {
        self.rim.is_some()
    }

    /// The tally after the latest step, the least cost of an answer that begins so, and the work of finding that out.
    pub fn after_step(&mut self, walk: &Walk, before: Option<Tally>) -> (Tally, i64, u64) {
        let space = self.space;
        if space.goal == Goal::Longest {
            let reach = self.reach(walk).map(|more| i64::from(space.count) - (walk.path.len() + more) as i64);
            return (Tally::default(), reach.unwrap_or(HOPELESS), 2 + self.queue.len() as u64);
        }
        let mut tally = before.unwrap_or_else(|| self.at_outset());
        if self.strands(walk, &mut tally) {
            return (tally, HOPELESS, 2);
        }
        let (path, step) = (&walk.path, walk.path.len());
        let at = path[step - 1];
        if let Some(rim) = &self.rim {
            if rim.inner[at as usize] {
                (tally.cost, tally.inner_left) = (tally.cost + step as i64, tally.inner_left - 1);
            }
            return (tally, tally.cost + rim.least(step, tally.inner_left), 2);
        }
        let Some(&from) = path.iter().nth_back(1) else { return (tally, tally.cost, 2) };
        if let Some(line) = space.segment(from, at) {
            self.lines.truncate(step - 2);
            tally.cost += self.lines.iter().filter(|made| made.crosses(line)).count() as i64;
            self.lines.push(line);
        } else if let Some(prices) = &self.prices {
            let earlier = path.iter().nth_back(2).copied().or((!space.is_closed()).then_some(space.count));
            if let Some((a, b)) = earlier.and_then(|v| space.graph.slot(from, v)).zip(space.graph.slot(from, at)) {
                tally.cost += prices.excess(from, a, b);
            }
        }
        // Prices are fractions of a turn, but a tour's cost is not.
        let least = if space.is(Objective::Turns) { (tally.cost + space.grain - 1) & -space.grain } else { tally.cost };
        (tally, least, 3)
    }

    fn at_outset(&self) -> Tally {
        Tally {
            cost: self.prices.as_ref().map_or(0, |prices| prices.total),
            inner_left: self.rim.as_ref().map_or(0, |rim| rim.inner.iter().filter(|&&inner| inner).count()),
            last: self.space.end,
        }
    }

    /// Whether the latest step leaves a square that no tour can still pass through or end on.
    fn strands(&self, walk: &Walk, tally: &mut Tally) -> bool {
        let (space, path) = (self.space, &walk.path);
        let (first, at) = (path[0], path[path.len() - 1]);
        if path.len() == space.count as usize {
            return false;
        }
        if tally.last == Some(at) || space.is_closed() && walk.free[first as usize] == 0 {
            return true;
        }
        let Some(&left) = path.iter().nth_back(1) else { return false };
        space.around(left).iter().filter(|&&square| !walk.taken[square as usize]).any(|&square| {
            let free = walk.free[square as usize];
            let must_be_last = free < 2 && free + u32::from(space.graph.adjacent(square, at)) < 2;
            must_be_last
                && (*tally.last.get_or_insert(square) != square
                    || space.is_closed() && !space.graph.adjacent(square, first))
        })
    }

    /// The most squares that the path can still gain, going by their colours, if it can come to a lawful end at all.
    fn reach(&mut self, walk: &Walk) -> Option<usize> {
        let (space, first, at) = (self.space, walk.path[0], walk.path[walk.path.len() - 1]);
        self.queue.drain(..).for_each(|square| self.seen[square as usize] = false);
        self.queue.push(at);
        // By colour, that of the latest square first: the squares that can be passed through, and the dead ends.
        let (mut through, mut dead_ends, mut next) = ([0; 2], 0, 0);
        while let Some(&from) = self.queue.get(next).filter(|_| Some(at) != space.end) {
            for &to in space.around(from).iter().filter(|&&to| !walk.taken[to as usize] && space.leads(from, to)) {
                if !std::mem::replace(&mut self.seen[to as usize], true) {
                    self.queue.push(to);
                    let is_other = space.colours.as_ref().is_some_and(|c| c[to as usize] != c[at as usize]);
                    if walk.free[to as usize] + u32::from(next == 0) >= 2 {
                        through[usize::from(is_other)] += 1;
                    } else {
                        dead_ends = 1;
                    }
                }
            }
            next += 1;
        }
        let is_reached = |square: Vertex| square == at || self.seen[square as usize];
        let can_close = !space.is_closed() || space.around(first).iter().any(|&square| is_reached(square));
        let passed = match space.colours {
            Some(_) => (2 * through[1]).min(2 * through[0] + 1),
            None => through[0],
        };
        (can_close && space.required().all(|square| walk.taken[square as usize] || is_reached(square)))
            .then_some(passed + dead_ends)
    }
}
