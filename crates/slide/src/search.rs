//! Breadth-first search that keeps only three levels of positions.
//!
//! Every move can be undone, so the neighbours of a position lie on its own level or one beside it (Korf's frontier
//! search). Of older positions there stay six bytes each: the parent, and which of its moves was made.

use std::ops::ControlFlow;

use ktour_stop::{Stop, Stopped};

use crate::Metric;
use crate::bound::Bound;
use crate::expand::{Brood, Expander, Level, Trace};
use crate::layout::{Layout, NOWHERE};
use crate::mover::{Hop, mover};
use crate::relay::relay;
use crate::seen::{CAPACITY, Seen, hash};

/// The children that are looked up together.
const BATCH: usize = 256;

/// The parents that are expanded together.
const CHUNK: usize = 256;

/// A level of fewer chunks is not worth a second thread.
const SHARED_CHUNKS: usize = 16;

/// What a search may spend.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    /// Polled throughout.
    pub stop: &'a Stop,
    /// The most bytes for positions.
    pub memory: u64,
    /// The most threads. Two are used at most, and the answer does not depend on it.
    pub threads: usize,
}

pub(crate) struct Search<'a> {
    layout: &'a Layout,
    metric: Metric,
    /// One for each thread that has been needed.
    expanders: Vec<Expander<'a>>,
    budget: Budget<'a>,
    seen: Seen,
    /// Where in `seen` the latest level begins.
    level: usize,
    /// For each level after the first, how each position was reached.
    trail: Vec<Vec<Trace>>,
    /// The move that made each position of the latest level.
    arrivals: Vec<Hop>,
    /// Drop the positions from which the bound allows no solution of at most this length.
    pub ceiling: Option<(&'a Bound, u32)>,
    /// Whether the ceiling dropped any.
    pub pruned: bool,
    pub positions: u64,
}

impl<'a> Search<'a> {
    /// Begins with the positions in `roots`, laid end to end.
    pub fn new(layout: &'a Layout, metric: Metric, roots: &[u64], budget: Budget<'a>) -> Self {
        let mut seen = Seen::new(layout.width);
        seen.index(roots.len() / layout.width);
        let positions = roots.chunks(layout.width).filter(|root| seen.add(root, hash(root))).count() as u64;
        Self {
            layout,
            metric,
            expanders: Vec::new(),
            budget,
            seen,
            level: 0,
            trail: Vec::new(),
            arrivals: Vec::new(),
            ceiling: None,
            pruned: false,
            positions,
        }
    }

    pub fn depth(&self) -> u32 {
        self.trail.len() as u32
    }

    /// The positions of the latest level.
    pub fn latest(&self) -> impl Iterator<Item = &[u64]> {
        (self.level..self.seen.len()).map(|index| self.seen.key(index))
    }

    /// Makes the next level, or with `to_goal` its part up to a goal. If it is empty, the latest stays as it was.
    pub fn advance(&mut self, to_goal: bool) -> Result<bool, Stopped> {
        let (layout, metric, parents) = (self.layout, self.metric, self.level..self.seen.len());
        self.make_room(parents.len() * 5 / 4)?;
        let chunks = parents.len().div_ceil(CHUNK);
        let threads = if chunks < SHARED_CHUNKS { 1 } else { self.budget.threads.clamp(1, 2) };
        let mut expanders = std::mem::take(&mut self.expanders);
        expanders.resize_with(expanders.len().max(threads), || Expander::new(layout, metric));
        // A copy, since the table grows while the other thread reads.
        let (keys, before) = (self.seen.keys_from(parents.start).to_vec(), std::mem::take(&mut self.arrivals));
        let level = Level { keys: &keys, arrivals: &before, depth: self.depth(), ceiling: self.ceiling };
        let (mut trail, mut arrivals) = (Vec::new(), Vec::new());
        let expand = |expander: &mut Expander, chunk: usize| {
            expander.expand(&level, chunk * CHUNK..parents.len().min((chunk + 1) * CHUNK))
        };
        let ended = relay(chunks, &mut expanders[..threads], expand, |brood| {
            let held = size_of_val(&*keys) + size_of_val(&*before) + size_of_val(&*arrivals);
            match self.check_limits(held).and_then(|()| self.admit(&brood, to_goal, &mut trail, &mut arrivals)) {
                Ok(false) => ControlFlow::Continue(()),
                ended => ControlFlow::Break(ended),
            }
        });
        self.expanders = expanders;
        ended.break_value().transpose()?;
        if trail.is_empty() {
            return Ok(false);
        }
        trail.shrink_to_fit();
        self.trail.push(trail);
        self.arrivals = arrivals;
        self.seen.forget(parents.start);
        self.level = parents.len();
        Ok(true)
    }

    /// Keeps the children that are new. With `to_goal` it ends at a goal, and says whether it did.
    fn admit(
        &mut self,
        brood: &Brood,
        to_goal: bool,
        trail: &mut Vec<Trace>,
        arrivals: &mut Vec<Hop>,
    ) -> Result<bool, Stopped> {
        self.pruned |= brood.pruned;
        if !self.seen.has_room(brood.hashes.len()) {
            self.make_room(brood.hashes.len())?;
        }
        let mut children = brood.keys.chunks_exact(self.layout.width).zip(&brood.origins);
        for hashes in brood.hashes.chunks(BATCH) {
            self.seen.warm(hashes);
            for (&hash, (key, &(trace, hop))) in hashes.iter().zip(&mut children) {
                if self.seen.add(key, hash) {
                    trail.push(trace);
                    arrivals.push(hop);
                    self.positions += 1;
                    if to_goal && self.layout.is_goal(key) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn make_room(&mut self, more: usize) -> Result<(), Stopped> {
        let expected = self.seen.len() + more;
        if expected > CAPACITY {
            return Err(Stopped::Memory(self.seen.bytes() as u64));
        }
        self.check_limits(expected * 16)?;
        self.seen.index(expected);
        Ok(())
    }

    fn check_limits(&self, more_bytes: usize) -> Result<(), Stopped> {
        let Budget { stop, memory, .. } = self.budget;
        stop.report("positions", self.positions, None);
        let bytes = (self.seen.bytes() + size_of_val(&*self.arrivals) + more_bytes) as u64
            + self.positions * size_of::<Trace>() as u64;
        if bytes > memory { Err(Stopped::Memory(memory)) } else { stop.check() }
    }

    /// The moves to a goal on the latest level, if it has one, where the search began with `start` alone.
    pub fn solution(&self, start: &[u64]) -> Option<Vec<Hop>> {
        let mut number = self.latest().position(|key| self.layout.is_goal(key))?;
        let mut choices = Vec::new();
        for level in self.trail.iter().rev() {
            let [low, high, choice] = level[number].map(usize::from);
            number = high << 16 | low;
            choices.push(choice);
        }
        let (mut key, mut taken, mut mover) = (start.to_vec(), Vec::new(), mover(self.layout, self.metric));
        let mut landed = NOWHERE;
        let make = |choice: usize| {
            self.layout.unpack(&key, &mut taken);
            let hop = mover.hops(&taken, landed)[choice];
            landed = hop.to;
            self.layout.toggle(&mut key, hop.from);
            self.layout.toggle(&mut key, hop.to);
            hop
        };
        Some(choices.into_iter().rev().map(make).collect())
    }
}
