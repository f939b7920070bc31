//! Breadth-first search that keeps only three levels of positions, as in Korf's frontier search.
//!
//! Every move can be undone, so the neighbours of a position lie on its own level or on one beside it. An older
//! position keeps only six bytes: its parent, and which of the parent's moves led to it. The positions are far too
//! many to number in advance, so the search in `graph` would not serve.

use std::ops::ControlFlow;

use ktour_stop::Stopped;

use super::bound::LowerBound;
use super::encoding::{NOWHERE, StateEncoding};
use super::expand::{Children, Expander, Level, ParentLink};
use super::explored::Route;
use super::movegen::{PackedMove, move_generator};
use super::parallel::map_in_order;
use super::table::{CAPACITY, TranspositionTable, hash};
use super::{Limits, Space};
use crate::puzzle::Metric;

/// The number of children whose table entries are prefetched together.
const BATCH: usize = 256;

/// The number of parents in one job of a thread.
const CHUNK: usize = 256;

/// A level of fewer chunks is not worth a second thread.
const SHARED_CHUNKS: usize = 16;

pub(crate) struct FrontierSearch<'a> {
    encoding: &'a StateEncoding,
    metric: Metric,
    /// One for each thread that has been needed.
    expanders: Vec<Expander<'a>>,
    limits: Limits<'a>,
    table: TranspositionTable,
    /// Where in `table` the latest level begins.
    level: usize,
    /// For each level after the first, how each position was reached.
    links_by_level: Vec<Vec<ParentLink>>,
    /// The move that led to each position of the latest level.
    arrivals: Vec<PackedMove>,
    /// Drop the positions from which the bound allows no solution of at most this length.
    pub threshold: Option<(&'a LowerBound, u32)>,
    /// Whether the threshold dropped any.
    pub pruned: bool,
    /// How many positions have been reached.
    pub positions: u64,
}

impl<'a> FrontierSearch<'a> {
    /// Begins with the distinct positions in `roots`, laid end to end.
    pub fn new(Space { encoding, metric, limits }: Space<'a>, roots: &[u64]) -> Self {
        let mut table = TranspositionTable::new(encoding.width);
        table.rebuild_index(roots.len() / encoding.width);
        let positions = roots.chunks(encoding.width).filter(|root| table.insert(root, hash(root))).count() as u64;
        Self {
            encoding,
            metric,
            expanders: Vec::new(),
            limits,
            table,
            level: 0,
            links_by_level: Vec::new(),
            arrivals: Vec::new(),
            threshold: None,
            pruned: false,
            positions,
        }
    }

    pub fn depth(&self) -> u32 {
        self.links_by_level.len() as u32
    }

    /// The positions of the latest level.
    pub fn latest(&self) -> impl Iterator<Item = &[u64]> {
        (self.level..self.table.len()).map(|index| self.table.key(index))
    }

    /// Makes the next level, and says whether it has any position. If not, the latest level stays as it was. With
    /// `to_goal`, the level ends at its first goal.
    pub fn advance(&mut self, to_goal: bool) -> Result<bool, Stopped> {
        let (encoding, metric, parents) = (self.encoding, self.metric, self.level..self.table.len());
        self.make_room(parents.len() * 5 / 4)?;
        let chunks = parents.len().div_ceil(CHUNK);
        let threads = if chunks < SHARED_CHUNKS { 1 } else { self.limits.threads.clamp(1, 2) };
        let mut expanders = std::mem::take(&mut self.expanders);
        expanders.resize_with(expanders.len().max(threads), || Expander::new(encoding, metric));
        // The keys are copied, since the table grows while the other thread reads them.
        let (keys, before) = (self.table.keys_from(parents.start).to_vec(), std::mem::take(&mut self.arrivals));
        let level = Level { keys: &keys, arrivals: &before, depth: self.depth(), threshold: self.threshold };
        let (mut links, mut arrivals) = (Vec::new(), Vec::new());
        let expand = |expander: &mut Expander, chunk: usize| {
            expander.expand(&level, chunk * CHUNK..parents.len().min((chunk + 1) * CHUNK))
        };
        let ended = map_in_order(chunks, &mut expanders[..threads], expand, |children| {
            let held = size_of_val(&*keys) + size_of_val(&*before) + size_of_val(&*arrivals);
            match self.check_limits(held).and_then(|()| self.admit(&children, to_goal, &mut links, &mut arrivals)) {
                Ok(false) => ControlFlow::Continue(()),
                ended => ControlFlow::Break(ended),
            }
        });
        self.expanders = expanders;
        ended.break_value().transpose()?;
        if links.is_empty() {
            return Ok(false);
        }
        links.shrink_to_fit();
        self.links_by_level.push(links);
        self.arrivals = arrivals;
        self.table.drop_oldest(parents.start);
        self.level = parents.len();
        Ok(true)
    }

    /// Keeps the children that are new. With `to_goal` it stops at the first goal, and says whether it met one.
    fn admit(
        &mut self,
        children: &Children,
        to_goal: bool,
        links: &mut Vec<ParentLink>,
        arrivals: &mut Vec<PackedMove>,
    ) -> Result<bool, Stopped> {
        self.pruned |= children.pruned;
        if !self.table.has_room(children.hashes.len()) {
            self.make_room(children.hashes.len())?;
        }
        let mut entries = children.keys.chunks_exact(self.encoding.width).zip(&children.origins);
        for hashes in children.hashes.chunks(BATCH) {
            self.table.prefetch(hashes);
            for (&hash, (key, &(link, mv))) in hashes.iter().zip(&mut entries) {
                if self.table.insert(key, hash) {
                    links.push(link);
                    arrivals.push(mv);
                    self.positions += 1;
                    if to_goal && self.encoding.is_goal(key) {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn make_room(&mut self, more: usize) -> Result<(), Stopped> {
        let expected = self.table.len() + more;
        if expected > CAPACITY {
            return Err(Stopped::Memory(self.table.bytes() as u64));
        }
        self.check_limits(expected * 16)?;
        self.table.rebuild_index(expected);
        Ok(())
    }

    fn check_limits(&self, more_bytes: usize) -> Result<(), Stopped> {
        let Limits { stop, memory, .. } = self.limits;
        stop.report("positions", self.positions, None);
        let bytes = (self.table.bytes() + size_of_val(&*self.arrivals) + more_bytes) as u64
            + self.positions * size_of::<ParentLink>() as u64;
        if bytes > memory { Err(Stopped::Memory(memory)) } else { stop.check() }
    }

    /// The route from a root to the first goal on the latest level, if that has one.
    pub fn route_to_goal(&self, roots: &[u64]) -> Option<Route> {
        self.latest().position(|key| self.encoding.is_goal(key)).map(|number| self.route_to(number, roots))
    }

    /// The route from a root to the position that has this index within the latest level.
    pub fn route_to(&self, mut number: usize, roots: &[u64]) -> Route {
        let (encoding, mut choices) = (self.encoding, Vec::new());
        for level in self.links_by_level.iter().rev() {
            let [low, high, choice] = level[number].map(usize::from);
            number = high << 16 | low;
            choices.push(choice);
        }
        let (mut taken, mut generator, mut landed) = (Vec::new(), move_generator(encoding, self.metric), NOWHERE);
        let child = |parent: &Vec<u64>| {
            let (choice, mut key) = (choices.pop()?, parent.clone());
            encoding.unpack(&key, &mut taken);
            let mv = generator.moves(&taken, landed)[choice];
            landed = mv.to;
            encoding.toggle(&mut key, mv.from);
            encoding.toggle(&mut key, mv.to);
            Some(key)
        };
        std::iter::successors(Some(roots[number * encoding.width..][..encoding.width].to_vec()), child).collect()
    }
}
