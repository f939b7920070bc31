//! The one rule of an easy puzzle, like a "single" in Sudoku: a number goes on the only empty square that is a move
//! from the placed numbers next to it.
//!
//! The rule is monotone: with more numbers placed, it places no fewer. So when a clue is taken away, only the
//! deductions that rested on it need be withdrawn and tried again, as in the delete-and-rederive method for database
//! views (Gupta, Mumick and Subrahmanian 1993).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::RangeInclusive;

use ktour_graph::Graph;
use ktour_problem::Vertex;

/// The time of a square that has no number. That of a clue is 0.
const UNPLACED: u64 = u64::MAX;

/// An order in which the rule numbers every square of a path. Steps count from 0.
pub(crate) struct Singles<'a> {
    graph: &'a Graph,
    path: &'a [Vertex],
    /// The squares before and after each on the path. An end of an open path has its one neighbour twice.
    sides: Vec<[Vertex; 2]>,
    /// When each square is numbered. The rule finds its number from those that are placed earlier.
    times: Vec<u64>,
    clock: u64,
    /// Whether each square is in the queue of the method that is running.
    is_queued: Vec<bool>,
}

/// A square that has lost its number, and the time that it had.
type Withdrawn = (Vertex, u64);

impl<'a> Singles<'a> {
    /// Begins with every step as a clue.
    pub fn new(graph: &'a Graph, closed: bool, path: &'a [Vertex]) -> Self {
        let (len, mut sides) = (path.len(), vec![[0; 2]; path.len()]);
        for (step, &square) in path.iter().enumerate() {
            let (before, after) = (path[(step + len - 1) % len], path[(step + 1) % len]);
            sides[square as usize] = match step {
                0 if !closed => [after; 2],
                _ if !closed && step + 1 == len => [before; 2],
                _ => [before, after],
            };
        }
        Self { graph, path, sides, times: vec![0; len], clock: 0, is_queued: vec![false; len] }
    }

    /// Whether the rule places every number without the clues at `steps`.
    pub fn suffice_without(mut self, steps: impl Iterator<Item = usize>) -> bool {
        let withdrawn: Vec<_> = steps.map(|step| self.withdraw(self.path[step])).collect();
        self.place_again(&withdrawn)
    }

    /// [`Singles::remove_clue`] for all of these clues, or for none.
    pub fn remove_clues(&mut self, steps: &[usize], limit: usize) -> Option<bool> {
        let verdict = steps.iter().map(|&step| self.remove_clue(step, limit)).find(|&verdict| verdict != Some(true));
        // A number that is known sooner spoils no deduction, so the times of the others can stay.
        verdict.iter().flat_map(|_| steps).for_each(|&step| self.times[self.path[step] as usize] = 0);
        verdict.unwrap_or(Some(true))
    }

    /// Takes away the clue at `step` if the rule then still places every number, and returns whether it did. There may
    /// be no answer if more than `limit` numbers rest on the clue.
    fn remove_clue(&mut self, step: usize, limit: usize) -> Option<bool> {
        let (withdrawn, is_all) = self.withdraw_with_dependants(self.path[step], limit);
        let is_stuck = !self.place_again(&withdrawn);
        if is_stuck || !is_all {
            withdrawn.iter().for_each(|&(square, time)| self.times[square as usize] = time);
        }
        // If the rule is stuck while some dependants are still placed, it is also stuck without them.
        (is_stuck || is_all).then_some(!is_stuck)
    }

    fn withdraw(&mut self, square: Vertex) -> Withdrawn {
        (square, std::mem::replace(&mut self.times[square as usize], UNPLACED))
    }

    /// Withdraws a clue and then, earliest first, up to `limit` numbers that no longer follow at their time. Also
    /// returns whether those were all.
    fn withdraw_with_dependants(&mut self, clue: Vertex, limit: usize) -> (Vec<Withdrawn>, bool) {
        let (mut withdrawn, mut doubted) = (Vec::new(), BinaryHeap::from([Reverse((0, clue))]));
        while withdrawn.len() <= limit
            && let Some(Reverse((time, square))) = doubted.pop()
        {
            self.is_queued[square as usize] = false;
            if square == clue || !self.follows(square, time) {
                withdrawn.push(self.withdraw(square));
                self.enqueue_influenced(square, time + 1..=UNPLACED - 1, |entry| doubted.push(Reverse(entry)));
            }
        }
        doubted.iter().for_each(|&Reverse((_, square))| self.is_queued[square as usize] = false);
        (withdrawn, doubted.is_empty())
    }

    /// Places as many of the `withdrawn` numbers as the rule can, and returns whether that is all of them.
    fn place_again(&mut self, withdrawn: &[Withdrawn]) -> bool {
        let mut queue: VecDeque<_> = withdrawn.iter().map(|&(square, _)| square).collect();
        queue.iter().for_each(|&square| self.is_queued[square as usize] = true);
        let mut left = withdrawn.len();
        while let Some(square) = queue.pop_front() {
            self.is_queued[square as usize] = false;
            if self.follows(square, UNPLACED) {
                self.clock += 1;
                self.times[square as usize] = self.clock;
                left -= 1;
                self.enqueue_influenced(square, UNPLACED..=UNPLACED, |(_, other)| queue.push_back(other));
            }
        }
        left == 0
    }

    /// Whether the rule numbers `square` from the numbers that are placed before `time`.
    fn follows(&self, square: Vertex, time: u64) -> bool {
        let is_placed = |at: &Vertex| self.times[*at as usize] < time;
        let mut known = self.sides[square as usize].into_iter().filter(is_placed);
        let (Some(one), other) = (known.next(), known.next()) else { return false };
        // The square itself always fits, so no other may.
        let mut rivals = self.graph.adjacent_to(one).filter(|at| *at != square && !is_placed(at));
        !rivals.any(|rival| other.is_none_or(|at| self.graph.neighbours(at).contains(&rival)))
    }

    /// Enqueues the squares with a time in `times` that the number on `square` may help to place. They are those beside
    /// it on the path, and those whose numbers would fit on it if it were empty.
    fn enqueue_influenced(&mut self, square: Vertex, times: RangeInclusive<u64>, mut push: impl FnMut((u64, Vertex))) {
        for anchor in self.graph.adjacent_to(square).chain([square]) {
            for other in self.sides[anchor as usize] {
                let time = self.times[other as usize];
                let is_anchored = anchor == square || self.times[anchor as usize] < time;
                if times.contains(&time) && is_anchored && !std::mem::replace(&mut self.is_queued[other as usize], true)
                {
                    push((time, other));
                }
            }
        }
    }
}
