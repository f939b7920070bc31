//! Simulated annealing on an uncrossed path. A step takes out a few squares in a row, and walks at random until it
//! meets the other side of the gap. At a free end it just walks.

use std::ops::RangeInclusive;

use fastrand::Rng;
use ktour_problem::Vertex;

use crate::incumbent::{Abort, Context};
use crate::instance::NONE;

/// The most squares that a step takes out, and the most that it may gain.
const MAX_REMOVED: usize = 8;
const MAX_GAIN: usize = 4;

/// The nodes of the depth-first search for one detour.
const SEARCH_NODES: u32 = 60;

/// A step that loses squares is made with this probability for each, at the start of a round of cooling.
const FIRST_ODDS: f64 = 0.3;

/// The first round takes this much work for each square, and each later one twice as much as the one before.
const FIRST_ROUND: u64 = 500;

pub(crate) struct Detours<'a> {
    context: &'a Context<'a>,
    rng: Rng,
    /// The square after each one of the path, or [`NONE`]. An open path goes on through the outside.
    next: Vec<Vertex>,
    /// The squares of the path, in no order. Some that have left it may still be here.
    members: Vec<Vertex>,
    len: usize,
    /// Whether the path is longer than the incumbent, and has not been offered yet.
    is_record: bool,
    /// The work left in this round of cooling, and its whole length.
    round: [u64; 2],
}

impl<'a> Detours<'a> {
    pub fn new(context: &'a Context<'a>, rng: Rng) -> Self {
        let (next, count) = (vec![NONE; context.instance.count as usize + 1], u64::from(context.instance.count));
        let round = [0, FIRST_ROUND * count / 2];
        Self { context, rng, next, members: Vec::new(), len: 0, is_record: false, round }
    }

    /// Searches for about `work` nodes.
    pub fn run(&mut self, work: u64) -> Result<(), Abort> {
        let mut done = 0;
        for turn in 0.. {
            self.context.stop.check_at(turn)?;
            if done >= work || self.round[0] == 0 && !self.restart() {
                break;
            }
            let nodes = u64::from(self.step()) + 1;
            (done, self.round[0]) = (done + nodes, self.round[0].saturating_sub(nodes));
            // Offering a path takes a pass over it, so on a long one it waits.
            if self.is_record && turn.is_multiple_of(self.len / 64 + 1) {
                self.offer()?;
            }
        }
        Ok(())
    }

    /// Begins a round from the incumbent, if there is one.
    fn restart(&mut self) -> bool {
        let Some(path) = self.context.incumbent_path() else { return false };
        self.next.fill(NONE);
        let outside = Vec::from_iter((!self.context.instance.is_closed).then_some(self.context.instance.count));
        self.link(&[&outside[..], &path, &outside[..], &path[..1]].concat());
        (self.len, self.round) = (path.len(), [2 * self.round[1]; 2]);
        self.members = [path, outside].concat();
        true
    }

    fn link(&mut self, stretch: &[Vertex]) {
        stretch.windows(2).for_each(|pair| self.next[pair[0] as usize] = pair[1]);
    }

    fn offer(&mut self) -> Result<(), Abort> {
        let instance = self.context.instance;
        let after = |last: Vertex| self.next[last as usize];
        let any = || self.members.iter().copied().find(|&square| after(square) != NONE);
        let last = if instance.is_closed { instance.end } else { Some(instance.count) };
        let first = instance.start.or(last.map(after)).or(instance.order.first().copied()).or_else(any);
        let path = Vec::from_iter(std::iter::successors(first, |&at| Some(after(at))).take(self.len));
        // The steps keep only the simpler rules, so a path that breaks another ends the round.
        if self.context.offer(&path, "anneal")?.is_none() {
            self.round = [0, self.round[1] / 2];
        }
        self.is_record = false;
        Ok(())
    }

    /// Tries to replace one stretch, and returns the nodes that it searched.
    fn step(&mut self) -> u32 {
        let (instance, place) = (self.context.instance, self.rng.usize(..self.members.len()));
        let from = self.members[place];
        if self.next[from as usize] == NONE {
            self.members.swap_remove(place);
            return 0;
        }
        let removed =
            self.rng.usize(..=MAX_REMOVED.min(self.len.saturating_sub(if instance.is_closed { 3 } else { 1 })));
        let mut old = vec![from];
        while old.len() < removed + 2 && (old.len() == 1 || !self.must_stay(old[old.len() - 1])) {
            old.push(self.next[old[old.len() - 1] as usize]);
        }
        if old.windows(2).any(|pair| instance.is_forced(pair[0], pair[1])) {
            return 0;
        }
        old[..old.len() - 1].iter().for_each(|&square| self.next[square as usize] = NONE);
        let odds = FIRST_ODDS * self.round[0] as f64 / self.round[1] as f64;
        let loss = (0..old.len() - 2).take_while(|_| self.rng.f64() < odds).count();
        // A walk to the outside can end anywhere, so one from there is made backwards.
        let is_backwards = from == instance.count;
        let ends = if is_backwards { [old[old.len() - 1], from] } else { [from, old[old.len() - 1]] };
        let (mut new, mut nodes) = (vec![ends[0]], SEARCH_NODES);
        if self.walk(&mut new, ends[1], old.len() - loss..=old.len() + MAX_GAIN, &old, &mut nodes) {
            if is_backwards {
                new.reverse();
            }
            self.members.extend(new.iter().filter(|square| !old.contains(square)));
            self.len = self.len + new.len() - old.len();
            self.link(&new);
            self.is_record = i64::from(instance.count) - (self.len as i64) < self.context.cost();
        } else {
            self.link(&old);
        }
        if self.members.len() > 4 * (self.len + 1) {
            self.members.sort_unstable();
            self.members.dedup();
            self.members.retain(|&square| self.next[square as usize] != NONE);
        }
        SEARCH_NODES - nodes
    }

    /// Whether a stretch may end at this vertex, but not take it out.
    fn must_stay(&self, vertex: Vertex) -> bool {
        let instance = self.context.instance;
        vertex == instance.count
            || [instance.start, instance.end].contains(&Some(vertex))
            || instance.order.contains(&vertex)
    }

    /// Extends `walk` to `goal`, with one of these `lengths` and otherwise than `old`, and says whether it could.
    fn walk(
        &mut self,
        walk: &mut Vec<Vertex>,
        goal: Vertex,
        lengths: RangeInclusive<usize>,
        old: &[Vertex],
        nodes: &mut u32,
    ) -> bool {
        let (instance, at) = (self.context.instance, walk[walk.len() - 1]);
        let around = instance.graph.neighbours(at);
        let first = self.rng.usize(..around.len().max(1));
        for &to in around[first..].iter().chain(&around[..first]) {
            let is_free = self.next[to as usize] == NONE && to != instance.count && !walk.contains(&to);
            let fits = if to == goal {
                lengths.contains(&(walk.len() + 1))
            } else {
                is_free && walk.len() + 1 < *lengths.end()
            };
            if *nodes == 0 || !fits || to != instance.count && self.crosses(walk, to) {
                continue;
            }
            *nodes -= 1;
            walk.push(to);
            if if to == goal { walk != old } else { self.walk(walk, goal, lengths.clone(), old, nodes) } {
                return true;
            }
            walk.pop();
        }
        false
    }

    /// Whether the move from the end of `walk` to a square crosses the path or the walk.
    fn crosses(&self, walk: &[Vertex], to: Vertex) -> bool {
        let is_made = |a: Vertex, b: Vertex| self.next[a as usize] == b || walk.windows(2).any(|pair| pair == [a, b]);
        self.context.instance.crossed_by(walk[walk.len() - 1], to).any(|(a, b)| is_made(a, b) || is_made(b, a))
    }
}
