//! The router's moves that keep the visits to every square, and change only their order: 2-opt and Or-opt.

use fastrand::Rng;
use ktour_problem::Vertex;

use super::costs::Costs;
use super::walk::{ElasticWalk, Side, Visit};

/// The most visits that a 2-opt move reverses.
const MAX_REVERSAL: usize = 1000;

/// The most visits that an Or-opt move carries.
const MAX_TRANSFER: usize = 60;

/// Reverses a segment that begins beside `pivot`, if the moves allow that. At a free end this is a backbite move. The
/// cost stays the same, but some squares get new neighbours in the walk. Returns the work done.
pub(super) fn two_opt(walk: &mut ElasticWalk, pivot: Visit, side: Side, rng: &mut Rng) -> u64 {
    let first = walk.beside(pivot, side);
    let Some((at, first_at)) = walk.vertex(pivot).zip(walk.vertex(first)).filter(|_| !walk.is_end(first)) else {
        return 0;
    };
    let (neighbours, mut steps) = (walk.graph.neighbours(at), 0);
    let (early, late) = neighbours.split_at(rng.usize(..=neighbours.len()));
    let mut candidates = late.iter().chain(early).filter_map(|&next| walk.visits(next).first().copied());
    let last = candidates.find(|&last| {
        walk.stretch(last) == walk.stretch(pivot)
            && ![first, walk.beside(pivot, side.opposite())].contains(&last)
            && walk.can_join(first_at, walk.beside(last, side))
            && walk.onward(pivot, side).take(MAX_REVERSAL).inspect(|_| steps += 1).any(|visit| visit == last)
    });
    last.into_iter().for_each(|last| walk.reverse(pivot, side, last));
    steps / 8
}

/// The Or-opt move, which cuts a segment out of one stretch and splices it into the same or another. This is how
/// stretches trade many squares at once.
pub(super) struct OrOpt {
    segment: Vec<(Visit, Vertex)>,
    in_segment: Vec<bool>,
}

/// A place to splice the segment in: beside a visit, and from the segment's square of index `first` on.
struct Splice {
    visit: Visit,
    side: Side,
    first: usize,
}

impl OrOpt {
    pub fn new(len: usize) -> Self {
        Self { segment: Vec::new(), in_segment: vec![false; len] }
    }

    /// Moves a random segment that begins beside `pivot`, unless that would cost more. Returns the work done.
    pub fn transfer(&mut self, walk: &mut ElasticWalk, pivot: Visit, side: Side, costs: &Costs, rng: &mut Rng) -> u64 {
        let Some(at) = walk.vertex(pivot) else { return 0 };
        let (mut len, mut cuts) = (0, 0);
        self.segment.clear();
        for visit in walk.onward(pivot, side).take(rng.usize(2..=MAX_TRANSFER)) {
            self.segment.extend(walk.vertex(visit).map(|vertex| (visit, vertex)));
            if walk.can_join(at, walk.beside(visit, side)) {
                // Reservoir sampling picks one of the segments whose gap a move closes.
                cuts += 1;
                len = if rng.u32(..cuts) == 0 { self.segment.len() } else { len };
            }
        }
        let work = (self.segment.len() / 4 + len) as u64;
        self.segment.truncate(len);
        self.segment.iter().for_each(|&(_, vertex)| self.in_segment[vertex as usize] = true);
        let splice = self.cheapest_splice(walk, costs, rng);
        self.segment.iter().for_each(|&(_, vertex)| self.in_segment[vertex as usize] = false);
        if let Some(Splice { mut visit, side, first }) = splice {
            self.segment.iter().for_each(|&(old, _)| walk.remove(old));
            self.segment.rotate_left(first);
            self.segment.iter().for_each(|&(_, vertex)| visit = walk.insert(visit, side, vertex));
        }
        work
    }

    /// A segment whose ends are a move apart is a cycle, and may be opened anywhere.
    fn cheapest_splice(&self, walk: &ElasticWalk, costs: &Costs, rng: &mut Rng) -> Option<Splice> {
        let (len, (head, _), (_, tail)) = (self.segment.len(), *self.segment.first()?, *self.segment.last()?);
        let (source, is_cycle) = (walk.stretch(head), len > 2 && walk.can_join(tail, head));
        let removal = costs.of_growth(walk, source, -(len as i64));
        let is_outside = |visit: &Visit| walk.vertex(*visit).is_none_or(|at| !self.in_segment[at as usize]);
        // A move that changes no cost is mostly taken.
        let (mut best_cost, mut best) = (costs.weights.noise / 4, None);
        for first in 0..if is_cycle { len } else { 1 } {
            let (entry, exit) = (self.segment[first].1, self.segment[(first + len - 1) % len].1);
            let near = walk.graph.neighbours(entry).iter().flat_map(|&next| walk.visits(next));
            for visit in near.copied().filter(is_outside) {
                for side in [Side::Before, Side::After] {
                    let (other, target) = (walk.beside(visit, side), walk.stretch(visit));
                    if other == visit || !is_outside(&other) || !walk.can_join(exit, other) {
                        continue;
                    }
                    let change = if target == source { 0 } else { removal + costs.of_growth(walk, target, len as i64) };
                    let cost = change + costs.noise(rng);
                    if cost < best_cost {
                        (best_cost, best) = (cost, Some(Splice { visit, side, first }));
                    }
                }
            }
        }
        best
    }
}
