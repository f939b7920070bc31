//! A lower bound on the cost of every answer that begins with a given path. It is updated step by step.

use ktour_graph::Bfs;
use ktour_graph::Segment;
use ktour_problem::Vertex;
use ktour_verify::Objective;

use super::path::PartialPath;
use crate::bound::{Multipliers, Rim};
use crate::instance::{Goal, Instance};

const INFEASIBLE: i64 = i64::MAX;

/// What the bound knows of a path. It is carried on from each step to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct PathCost {
    /// The cost so far. With multipliers, it is their bound plus the reduced costs so far.
    cost: i64,
    /// For `edges-last`, the inner squares that are still to come.
    inner_left: usize,
    /// A square with so few moves left that a tour must end on it.
    last: Option<Vertex>,
}

pub(super) struct LowerBound<'a> {
    instance: &'a Instance,
    multipliers: Option<Multipliers>,
    rim: Option<Rim>,
    /// The moves of the path, if crossings count.
    lines: Vec<Segment>,
    /// The search for the squares that the path can still reach.
    bfs: Bfs<bool>,
}

impl<'a> LowerBound<'a> {
    pub fn new(instance: &'a Instance, multipliers: Option<Multipliers>) -> Self {
        Self {
            instance,
            multipliers,
            rim: Rim::of(instance),
            lines: Vec::new(),
            bfs: Bfs::new(instance.count as usize),
        }
    }

    /// Whether the cost depends on where a cycle begins.
    pub fn counts_steps(&self) -> bool {
        self.rim.is_some()
    }

    /// Returns the [`PathCost`] after the latest step, the lower bound, and the work that computing it took.
    pub fn after_step(&mut self, path: &PartialPath, before: Option<PathCost>) -> (PathCost, i64, u64) {
        let instance = self.instance;
        if instance.goal == Goal::Longest {
            let reach = self.reach(path).map(|more| i64::from(instance.count) - (path.squares.len() + more) as i64);
            return (PathCost::default(), reach.unwrap_or(INFEASIBLE), 2 + self.bfs.reached().len() as u64);
        }
        let mut path_cost = before.unwrap_or_else(|| self.of_empty_path());
        if self.strands_a_square(path, &mut path_cost) {
            return (path_cost, INFEASIBLE, 2);
        }
        let (squares, step) = (&path.squares, path.squares.len());
        let at = squares[step - 1];
        if let Some(rim) = &self.rim {
            if rim.inner[at as usize] {
                (path_cost.cost, path_cost.inner_left) = (path_cost.cost + step as i64, path_cost.inner_left - 1);
            }
            return (path_cost, path_cost.cost + rim.least(step, path_cost.inner_left), 2);
        }
        let Some(&from) = squares.iter().nth_back(1) else { return (path_cost, path_cost.cost, 2) };
        if let Some(line) = instance.segment(from, at) {
            self.lines.truncate(step - 2);
            path_cost.cost += self.lines.iter().filter(|made| made.crosses(line)).count() as i64;
            self.lines.push(line);
        } else if let Some(multipliers) = &self.multipliers {
            let earlier = squares.iter().nth_back(2).copied().or((!instance.is_closed).then_some(instance.count));
            if let Some((a, b)) = earlier.and_then(|v| instance.graph.slot(from, v)).zip(instance.graph.slot(from, at))
            {
                path_cost.cost += multipliers.reduced_cost(from, a, b);
            }
        }
        // Multipliers are fractions of a turn, but a tour's cost is not.
        let least = if instance.is(Objective::Turns) {
            (path_cost.cost + instance.unit - 1) & -instance.unit
        } else {
            path_cost.cost
        };
        (path_cost, least, 3)
    }

    fn of_empty_path(&self) -> PathCost {
        PathCost {
            cost: self.multipliers.as_ref().map_or(0, |multipliers| multipliers.bound),
            inner_left: self.rim.as_ref().map_or(0, Rim::inner_count),
            last: self.instance.end,
        }
    }

    /// Whether the latest step leaves a square that no tour can still pass through or end on.
    fn strands_a_square(&self, path: &PartialPath, path_cost: &mut PathCost) -> bool {
        let (instance, squares) = (self.instance, &path.squares);
        let (first, at) = (squares[0], squares[squares.len() - 1]);
        if squares.len() == instance.count as usize {
            return false;
        }
        if path_cost.last == Some(at) || instance.is_closed && path.free[first as usize] == 0 {
            return true;
        }
        let Some(&left) = squares.iter().nth_back(1) else { return false };
        instance.around(left).iter().filter(|&&square| !path.taken[square as usize]).any(|&square| {
            let free = path.free[square as usize];
            let must_be_last = free < 2 && free + u32::from(instance.graph.adjacent(square, at)) < 2;
            must_be_last
                && (*path_cost.last.get_or_insert(square) != square
                    || instance.is_closed && !instance.graph.adjacent(square, first))
        })
    }

    /// An upper bound on the squares that the path can still gain, or `None` if it cannot reach a square that it needs.
    fn reach(&mut self, path: &PartialPath) -> Option<usize> {
        let (instance, first, at) = (self.instance, path.squares[0], path.squares[path.squares.len() - 1]);
        self.bfs.restart([at]);
        // The squares that can be passed through are counted by colour, that of the latest square first. A path can
        // use at most one dead end.
        let (mut through, mut dead_ends) = ([0; 2], 0);
        while let Some((from, _)) = self.bfs.pop().filter(|_| Some(at) != instance.end) {
            for &to in instance.around(from).iter().filter(|&&to| !path.taken[to as usize] && instance.leads(from, to))
            {
                if self.bfs.reach(to, true) {
                    let is_other = instance.colours.as_ref().is_some_and(|c| c[to as usize] != c[at as usize]);
                    if path.free[to as usize] + u32::from(from == at) >= 2 {
                        through[usize::from(is_other)] += 1;
                    } else {
                        dead_ends = 1;
                    }
                }
            }
        }
        let is_reached = |square: Vertex| self.bfs.depth(square).is_some();
        let can_close = !instance.is_closed || instance.around(first).iter().any(|&square| is_reached(square));
        let passed = match instance.colours {
            Some(_) => (2 * through[1]).min(2 * through[0] + 1),
            None => through[0],
        };
        (can_close && instance.required().all(|square| path.taken[square as usize] || is_reached(square)))
            .then_some(passed + dead_ends)
    }
}
