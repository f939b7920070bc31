//! Best-first width search (Lipovetzky and Geffner 2017), which finds some solution quickly.
//!
//! A *feature* is a placement that is taken, or a cell that is empty. Positions are sorted into *partitions* by where the
//! goal's pieces are. The *novelty* of a position is 1 if it is the first in its partition to have some feature, 2 if it
//! is the first to have some pair of them, and otherwise 3. The search takes the lowest novelty first, and then the least
//! distance of the goal's pieces. It drops no position, so it is complete.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use fastrand::Rng;
use ktour_stop::Stopped;

use super::Space;
use super::bound::Distances;
use super::encoding::{Cells, PlacementId, StateEncoding, combine};
use super::explored::{Explored, Route};
use super::movegen::PackedMove;

/// Features beyond this many share their numbers, which bounds the size of a partition's table.
const MAX_FEATURES: usize = 1024;

/// With more empty cells than this, they are no features.
const MAX_EMPTY: u32 = 12;

/// The most bytes for the tables of all partitions. Beyond that, partitions share tables.
const MAX_TABLE_BYTES: usize = 64 << 20;

/// How the search ended.
pub(crate) enum Ending {
    Found(Route),
    /// It has seen every position.
    Exhausted,
    OutOfBudget,
}

/// The settings of one search.
pub(super) struct Width<'a> {
    pub space: Space<'a>,
    /// The distances in steps.
    pub distances: &'a Distances,
    /// The weight of those distances, against the moves made so far.
    pub greed: u32,
    /// It gives up once it has seen this many positions.
    pub budget: u64,
}

/// Searches from `start`, which is no goal, and says how many positions it saw. Ties are broken at random.
pub(super) fn search(width: Width, start: &[u64], rng: &mut Rng) -> Result<(Ending, u64), Stopped> {
    let Width { space, distances, greed, budget } = width;
    let (encoding, features) = (space.encoding, Features::new(space.encoding));
    let most_tables = (2 * MAX_TABLE_BYTES / features.count.pow(2)) as u32;
    let mut lone_goal = encoding.classes.iter().filter(|class| !class.goals.is_empty());
    let lone_goal = lone_goal.next().filter(|class| class.members.len() == 1 && lone_goal.next().is_none());
    let partition_of = |taken: &[PlacementId]| match lone_goal {
        Some(class) => taken.iter().copied().find(|placement| class.placements.contains(placement)).unwrap_or(0),
        None => distances.of(taken),
    };
    let (mut explored, mut parents) = (Explored::new(space, [start.to_vec()].iter()), vec![0]);
    let (mut tables, mut taken, mut all, mut fresh) = (HashMap::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut open, mut goal) = (BinaryHeap::from([Reverse((0u8, 0u32, 0u16, 0u32, 0u32))]), None);
    while goal.is_none() {
        let seen = parents.len() as u64;
        let Some(Reverse((.., parent, depth))) = open.pop() else { return Ok((Ending::Exhausted, seen)) };
        if seen >= budget {
            return Ok((Ending::OutOfBudget, seen));
        }
        if parent.is_multiple_of(1024) {
            space.limits.stop.report("positions", seen, None);
        }
        explored.expand(parent as usize, |child| {
            if !child.is_new {
                return;
            }
            parents.push(parent as usize);
            goal = goal.or(encoding.is_goal(child.key).then_some(child.number));
            taken.clear();
            taken.extend(child.before.iter().map(|&own| if own == child.mv.from { child.mv.to } else { own }));
            let partition = partition_of(&taken);
            let table = tables.entry(partition % most_tables).or_insert_with(|| NoveltyTable::new(features.count));
            features.list(&taken, &mut all);
            // The features and pairs that the child shares with its parent are in the parent's table already.
            let has_parents_table = parent != 0 && partition == partition_of(child.before);
            if has_parents_table {
                features.list_new(child.mv, &mut fresh)
            } else {
                fresh.clone_from(&all)
            }
            let cost = depth + 1 + greed * distances.of(&taken);
            open.push(Reverse((table.record(&fresh, &all), cost, rng.u16(..), child.number as u32, depth + 1)));
        })?;
    }
    let numbers = Vec::from_iter(std::iter::successors(goal, |&number| (number != 0).then(|| parents[number])));
    let route = numbers.into_iter().rev().map(|number| explored.key(number).to_vec()).collect();
    Ok((Ending::Found(route), parents.len() as u64))
}

/// Numbers the features: first the placements, and then the cells.
struct Features<'a> {
    encoding: &'a StateEncoding,
    /// The cells whose emptiness counts. There are none if so many are empty that they would only take time.
    cells: Cells,
    count: usize,
}

impl<'a> Features<'a> {
    fn new(encoding: &'a StateEncoding) -> Self {
        let cells = if encoding.empty_cells() <= MAX_EMPTY { encoding.floor() } else { [0; 4] };
        let words = cells.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        Self { encoding, cells, count: (encoding.placements.len() + 64 * words).min(MAX_FEATURES) }
    }

    fn cover(&self, placement: PlacementId) -> Cells {
        self.encoding.placements[placement as usize].cover
    }

    fn add_cells(&self, cells: Cells, features: &mut Vec<u32>) {
        for (word, mut bits) in (0..).zip(combine(cells, self.cells, |a, b| a & b)) {
            while bits != 0 {
                features.push(self.encoding.placements.len() as u32 + 64 * word + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }

    /// The features of the position that has these placements.
    fn list(&self, taken: &[PlacementId], features: &mut Vec<u32>) {
        taken.clone_into(features);
        self.add_cells(
            taken.iter().fold([u64::MAX; 4], |left, &own| combine(left, self.cover(own), |a, b| a & !b)),
            features,
        );
    }

    /// The features that a move brings.
    fn list_new(&self, mv: PackedMove, features: &mut Vec<u32>) {
        [mv.to].as_slice().clone_into(features);
        self.add_cells(combine(self.cover(mv.from), self.cover(mv.to), |a, b| a & !b), features);
    }
}

/// The pairs of features that the positions of one partition have had. A feature alone is its pair with itself.
struct NoveltyTable {
    seen: Vec<bool>,
}

impl NoveltyTable {
    fn new(features: usize) -> Self {
        Self { seen: vec![false; features * (features + 1) / 2] }
    }

    /// Records each of the `fresh` features with each of `all`, and returns the novelty.
    fn record(&mut self, fresh: &[u32], all: &[u32]) -> u8 {
        let mut novelty = 3;
        for (one, other) in fresh.iter().flat_map(|&one| all.iter().map(move |&other| (one, other))) {
            let [a, b] = [one, other].map(|feature| feature as usize % MAX_FEATURES);
            if !std::mem::replace(&mut self.seen[a.max(b) * (a.max(b) + 1) / 2 + a.min(b)], true) {
                novelty = novelty.min(if one == other { 1 } else { 2 });
            }
        }
        novelty
    }
}
