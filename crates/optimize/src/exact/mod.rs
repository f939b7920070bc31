//! Depth-first branch and bound over paths, which can be broken off and taken up again.
//!
//! A *pass* looks at every answer that costs less than its ceiling and than the best known, so one that ends proves the
//! lesser of the two a bound. The ceiling then rises, in ever longer strides while passes stay cheap.

mod outlook;
mod walk;

use ktour_problem::{Symmetry, Vertex};
use outlook::{Outlook, Tally};
use walk::Walk;
pub(crate) use walk::distances_to;

use crate::Goal;
use crate::bound::Prices;
use crate::record::{Break, Referee};

/// A square of the path.
struct Frame {
    /// Where its steps begin.
    steps: usize,
    tally: Tally,
    is_promising: bool,
}

pub(crate) struct Search<'a> {
    referee: &'a Referee<'a>,
    walk: Walk<'a>,
    outlook: Outlook<'a>,
    /// The steps still to try: first squares at the bottom, then those of each frame.
    steps: Vec<Vertex>,
    frames: Vec<Frame>,
    ceiling: i64,
    stride: i64,
    /// The work of this pass and of the one before.
    spent: [u64; 2],
    /// The most squares of a path. With a limit the search is not complete.
    depth: Option<usize>,
}

impl<'a> Search<'a> {
    pub fn new(referee: &'a Referee<'a>, prices: Option<Prices>) -> Self {
        let space = referee.space;
        let (walk, outlook, stride) = (Walk::new(space), Outlook::new(space, prices), space.grain);
        let (steps, frames) = (Vec::new(), Vec::new());
        let mut search = Self { referee, walk, outlook, steps, frames, ceiling: 0, stride, spent: [0; 2], depth: None };
        search.begin_pass();
        search
    }

    /// Looks for any path of at most `depth` squares, for at most about `work`.
    pub fn probe(referee: &'a Referee<'a>, depth: usize, work: u64) -> Result<(), Break> {
        Self { depth: Some(depth), ceiling: i64::MAX, ..Self::new(referee, None) }.run(work)
    }

    /// Whether a circuit may be read from any of its squares, and so from its lowest.
    fn is_rootless(&self) -> bool {
        let space = self.referee.space;
        space.is_closed()
            && space.start.or(space.end).is_none()
            && space.clues.is_empty()
            && !self.outlook.counts_steps()
    }

    fn begin_pass(&mut self) {
        let space = self.referee.space;
        for square in 0..space.count {
            if self.walk.taken[square as usize] {
                self.walk.set_taken(square, false);
            }
        }
        let is_empty_handed = space.goal == Goal::Longest && self.referee.cost() == i64::from(space.count);
        self.ceiling = if is_empty_handed { i64::MAX } else { self.referee.bound().saturating_add(self.stride) };
        self.steps = match (space.start, space.end) {
            (Some(start), _) => vec![start],
            (None, Some(end)) if space.is_closed() => space.around(end).to_vec(),
            _ if self.is_rootless() && space.goal == Goal::Longest && space.forced.is_empty() => {
                (0..space.count).rev().collect()
            }
            _ if self.is_rootless() => vec![space.required().next().unwrap_or(0)],
            _ => {
                // No goal tells a path from its mirror image.
                let group: Vec<_> = Symmetry::all_of(&space.problem).into_iter().filter(|s| !s.reverses()).collect();
                let is_least = |&v: &Vertex| group.iter().all(|image| image.apply(space.square(v)) >= space.square(v));
                (0..space.count).rev().filter(is_least).collect()
            }
        };
    }

    /// Searches on for about `work`.
    pub fn run(&mut self, work: u64) -> Result<(), Break> {
        let (mut done, mut polled) = (0, 0);
        while done < work {
            if done >= polled {
                self.referee.stop.check()?;
                polled = done + 10_000;
            }
            let effort = if self.steps.len() > self.frames.last().map_or(0, |frame| frame.steps) {
                self.advance()
            } else if !self.frames.is_empty() {
                self.retreat()?
            } else if self.depth.is_none() {
                self.end_pass()?
            } else {
                break;
            };
            done += effort;
            self.spent[0] += effort;
        }
        Ok(())
    }

    fn end_pass(&mut self) -> Result<u64, Break> {
        self.referee.raise(self.ceiling.min(self.referee.cost()))?;
        self.referee.stop.check()?;
        if self.spent[0] < 8 * self.spent[1].max(10_000) {
            self.stride = self.stride.saturating_mul(2);
        }
        // A long pass that is hardly longer than the last has seen most of the tree, and the next may as well see it all.
        if (100_000..2 * self.spent[1]).contains(&self.spent[0]) {
            self.stride = i64::MAX;
        }
        self.spent = [0, self.spent[0]];
        self.begin_pass();
        Ok(self.referee.space.count.into())
    }

    fn advance(&mut self) -> u64 {
        if !self.steps.pop().is_some_and(|next| self.walk.push(next)) {
            return 1;
        }
        let (tally, least, effort) = match self.depth {
            Some(_) => (Tally::default(), 0, 2),
            None => self.outlook.after_step(&self.walk, self.frames.last().map(|frame| frame.tally)),
        };
        let is_promising = least < self.ceiling.min(self.referee.cost());
        self.frames.push(Frame { steps: self.steps.len(), tally, is_promising });
        if is_promising && self.depth.is_none_or(|depth| self.frames.len() < depth) {
            self.walk.list_steps(&mut self.steps);
        }
        effort
    }

    /// Takes back a step. A path is offered only now, after all the longer ones that begin with it.
    fn retreat(&mut self) -> Result<u64, Break> {
        let (space, path) = (self.referee.space, &self.walk.path);
        let missed = i64::from(space.count) - path.len() as i64;
        let is_promising = self.frames.pop().is_some_and(|frame| frame.is_promising);
        let is_long_enough = if space.goal == Goal::Longest { missed < self.referee.cost() } else { missed == 0 };
        let is_offered = is_promising && is_long_enough && self.walk.may_end();
        if is_offered {
            self.referee.offer(path, "exact")?;
        }
        let (first, effort) = (path[0], if is_offered { 4 * path.len() as u64 } else { 1 });
        self.walk.pop();
        if self.frames.is_empty() && self.is_rootless() {
            self.walk.set_taken(first, true);
        }
        Ok(effort)
    }
}
