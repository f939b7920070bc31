//! Depth-first branch and bound over paths, with iterative deepening on the cost. It can be paused and resumed.
//!
//! A *pass* visits every answer that costs less than both its ceiling and the incumbent. A finished pass therefore
//! proves that the lesser of those two is a lower bound. The ceiling then rises, by a stride that doubles while passes
//! stay cheap.

mod lower_bound;
mod path;

use ktour_problem::{Symmetry, Vertex};
use lower_bound::{LowerBound, PathCost};
use path::PartialPath;

use crate::bound::Multipliers;
use crate::incumbent::{Abort, Context};
use crate::instance::Goal;

/// The node of the search tree that belongs to one square of the path.
struct Frame {
    /// Where its candidates begin on the stack.
    candidates: usize,
    path_cost: PathCost,
    /// Whether its lower bound was below the ceiling and the incumbent.
    is_promising: bool,
}

pub(crate) struct BranchAndBound<'a> {
    context: &'a Context<'a>,
    path: PartialPath<'a>,
    lower_bound: LowerBound<'a>,
    /// The squares still to try, as a stack. The first squares are at the bottom, and then come those of each frame.
    candidates: Vec<Vertex>,
    frames: Vec<Frame>,
    ceiling: i64,
    stride: i64,
    /// The work of this pass and of the one before.
    spent: [u64; 2],
    /// The most squares of a path. With a limit the search is not complete.
    depth: Option<usize>,
}

impl<'a> BranchAndBound<'a> {
    pub fn new(context: &'a Context<'a>, multipliers: Option<Multipliers>) -> Self {
        let instance = context.instance;
        let (path, lower_bound, stride) =
            (PartialPath::new(instance), LowerBound::new(instance, multipliers), instance.unit);
        let (candidates, frames) = (Vec::new(), Vec::new());
        let mut search =
            Self { context, path, lower_bound, candidates, frames, ceiling: 0, stride, spent: [0; 2], depth: None };
        search.begin_pass();
        search
    }

    /// Looks for any path of at most `depth` squares, for at most about `work`.
    pub fn probe(context: &'a Context<'a>, depth: usize, work: u64) -> Result<(), Abort> {
        Self { depth: Some(depth), ceiling: i64::MAX, ..Self::new(context, None) }.run(work)
    }

    /// Whether a cycle may begin at any of its squares at the same cost, so that one first square serves for all.
    fn may_rotate(&self) -> bool {
        let instance = self.context.instance;
        instance.is_closed
            && instance.start.or(instance.end).is_none()
            && !instance.problem.has_rule_about_steps()
            && !self.lower_bound.counts_steps()
    }

    fn begin_pass(&mut self) {
        let instance = self.context.instance;
        for square in 0..instance.count {
            if self.path.taken[square as usize] {
                self.path.set_taken(square, false);
            }
        }
        self.ceiling =
            if self.context.lacks_incumbent() { i64::MAX } else { self.context.bound().saturating_add(self.stride) };
        self.candidates = match (instance.start, instance.end) {
            (Some(start), _) => vec![start],
            (None, Some(end)) if instance.is_closed => instance.around(end).to_vec(),
            _ if self.may_rotate() && instance.goal == Goal::Longest && instance.forced.is_empty() => {
                (0..instance.count).rev().collect()
            }
            _ if self.may_rotate() => vec![instance.required().next().unwrap_or(0)],
            _ => {
                // A path costs the same as its mirror images, so one first square of each orbit is enough.
                let group: Vec<_> = Symmetry::all_of(&instance.problem).into_iter().filter(|s| !s.reverses()).collect();
                let is_least =
                    |&v: &Vertex| group.iter().all(|image| image.apply(instance.square(v)) >= instance.square(v));
                (0..instance.count).rev().filter(is_least).collect()
            }
        };
    }

    /// Searches on for about `work`.
    pub fn run(&mut self, work: u64) -> Result<(), Abort> {
        let (mut done, mut polled) = (0, 0);
        while done < work {
            if done >= polled {
                self.context.stop.check()?;
                polled = done + 10_000;
            }
            let effort = if self.candidates.len() > self.frames.last().map_or(0, |frame| frame.candidates) {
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

    fn end_pass(&mut self) -> Result<u64, Abort> {
        self.context.raise_bound(self.ceiling.min(self.context.cost()))?;
        self.context.stop.check()?;
        if self.spent[0] < 8 * self.spent[1].max(10_000) {
            self.stride = self.stride.saturating_mul(2);
        }
        // A long pass that is hardly longer than the last has seen most of the tree, and the next may as well see it
        // all.
        if (100_000..2 * self.spent[1]).contains(&self.spent[0]) {
            self.stride = i64::MAX;
        }
        self.spent = [0, self.spent[0]];
        self.begin_pass();
        Ok(self.context.instance.count.into())
    }

    fn advance(&mut self) -> u64 {
        if !self.candidates.pop().is_some_and(|next| self.path.push(next)) {
            return 1;
        }
        let (path_cost, least, effort) = match self.depth {
            Some(_) => (PathCost::default(), 0, 2),
            None => self.lower_bound.after_step(&self.path, self.frames.last().map(|frame| frame.path_cost)),
        };
        let is_promising = least < self.ceiling.min(self.context.cost());
        self.frames.push(Frame { candidates: self.candidates.len(), path_cost, is_promising });
        if is_promising && self.depth.is_none_or(|depth| self.frames.len() < depth) {
            self.path.list_candidates(&mut self.candidates);
        }
        effort
    }

    /// Takes back a step. A path is offered only now, after all the longer ones that begin with it.
    fn retreat(&mut self) -> Result<u64, Abort> {
        let (instance, path) = (self.context.instance, &self.path.squares);
        let missed = i64::from(instance.count) - path.len() as i64;
        let is_promising = self.frames.pop().is_some_and(|frame| frame.is_promising);
        let is_long_enough = if instance.goal == Goal::Longest { missed < self.context.cost() } else { missed == 0 };
        let is_offered = is_promising && is_long_enough && self.path.may_end();
        if is_offered {
            self.context.offer(path, "exact")?;
        }
        let (first, effort) = (path[0], if is_offered { 4 * path.len() as u64 } else { 1 });
        self.path.pop();
        if self.frames.is_empty() && self.may_rotate() {
            // Every cycle through this square has now been seen.
            self.path.set_taken(first, true);
        }
        Ok(effort)
    }
}
