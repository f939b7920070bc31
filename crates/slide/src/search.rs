//! Breadth-first search that keeps only three levels of positions.
//!
//! Every move can be undone, so the neighbours of a position lie on its own level or one beside it (Korf's frontier
//! search). Of older positions there stay six bytes each: the parent, and which of its moves was made.

use ktour_stop::{Stop, Stopped};

use crate::Metric;
use crate::bound::Bound;
use crate::layout::{Layout, NOWHERE};
use crate::mover::{Hop, Mover, mover};
use crate::seen::{CAPACITY, Seen, hash};

/// The children that are looked up together.
const BATCH: usize = 256;

/// What a search may spend.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    /// Polled throughout.
    pub stop: &'a Stop,
    /// The most bytes for positions.
    pub memory: u64,
}

/// The parent's number within its level, in two halves, and the move's among the parent's. On a floor of 256 cells
/// no position has 2^16 moves.
type Trace = [u16; 3];

pub(crate) struct Search<'a> {
    layout: &'a Layout,
    mover: Box<dyn Mover>,
    budget: Budget<'a>,
    seen: Seen,
    /// Where in `seen` the latest level begins.
    level: usize,
    /// For each level after the first, how each position was reached.
    trail: Vec<Vec<Trace>>,
    /// The move that made each position of the latest level.
    arrivals: Vec<Hop>,
    roams: bool,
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
        let (mover, arrivals, roams) = (mover(layout, metric), Vec::new(), metric == Metric::Moves);
        Self {
            layout,
            mover,
            budget,
            seen,
            level: 0,
            trail: Vec::new(),
            arrivals,
            roams,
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
        let (layout, width) = (self.layout, self.layout.width);
        let (parents, mut trail, mut arrivals) = (self.level..self.seen.len(), Vec::new(), Vec::new());
        self.make_room(parents.len() * 5 / 4)?;
        let (mut taken, mut hops, mut keys, mut hashes, mut traces) = (vec![], vec![], vec![], vec![], vec![]);
        for parent in parents.clone() {
            let (key, number) = (self.seen.key(parent), parent - parents.start);
            layout.unpack(key, &mut taken);
            hops.clear();
            self.mover.hops(&taken, &mut hops);
            let ceiling = self.ceiling.map(|(bound, most)| (bound, self.depth() + 1 + bound.of(&taken), most));
            let [left, landed] = self.arrivals.get(number).copied().unwrap_or([NOWHERE; 2]);
            for (choice, &[from, to]) in hops.iter().enumerate() {
                // This undoes the last move, or prolongs it to where it could have gone at once.
                if from == landed && (self.roams || to == left) {
                    continue;
                }
                if let Some((bound, least, most)) = ceiling
                    && least + bound.costs[to as usize] - bound.costs[from as usize] > most
                {
                    self.pruned = true;
                    continue;
                }
                let at = keys.len();
                key.iter().for_each(|&word| keys.push(word));
                let child = &mut keys[at..];
                layout.toggle(child, from);
                layout.toggle(child, to);
                hashes.push(hash(child));
                traces.push(([number as u16, (number >> 16) as u16, choice as u16], [from, to]));
            }
            if hashes.len() < BATCH && parent + 1 < parents.end {
                continue;
            }
            self.check_limits(0)?;
            if !self.seen.has_room(hashes.len()) {
                self.make_room(hashes.len())?;
            }
            self.seen.warm(&hashes);
            let mut arrived = false;
            for ((key, hash), (trace, hop)) in keys.chunks_exact(width).zip(hashes.drain(..)).zip(traces.drain(..)) {
                if self.seen.add(key, hash) {
                    trail.push(trace);
                    arrivals.push(hop);
                    self.positions += 1;
                    arrived |= layout.is_goal(key);
                }
            }
            keys.clear();
            if arrived && to_goal {
                break;
            }
        }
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
        let Budget { stop, memory } = self.budget;
        stop.report("positions", self.positions, None);
        let bytes = (self.seen.bytes() + 2 * size_of_val(&*self.arrivals) + more_bytes) as u64
            + self.positions * size_of::<Trace>() as u64;
        if bytes > memory { Err(Stopped::Memory(memory)) } else { stop.check() }
    }

    /// The moves to a goal on the latest level, if it has one, where the search began with `start` alone.
    pub fn solution(&mut self, start: &[u64]) -> Option<Vec<Hop>> {
        let mut number = self.latest().position(|key| self.layout.is_goal(key))?;
        let mut choices = Vec::new();
        for level in self.trail.iter().rev() {
            let [low, high, choice] = level[number].map(usize::from);
            number = high << 16 | low;
            choices.push(choice);
        }
        let (mut key, mut taken) = (start.to_vec(), Vec::new());
        let make = |choice: usize| {
            let mut hops = Vec::new();
            self.layout.unpack(&key, &mut taken);
            self.mover.hops(&taken, &mut hops);
            hops[choice].iter().for_each(|&spot| self.layout.toggle(&mut key, spot));
            hops[choice]
        };
        Some(choices.into_iter().rev().map(make).collect())
    }
}
