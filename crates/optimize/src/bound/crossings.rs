//! The lower bound on crossings. Squares near the rim have so few moves that some of those moves must cross.
//!
//! Such squares are grouped into *clusters* by square tiles. Branch and bound finds the fewest crossings among the
//! moves of each cluster. Each move is counted for one cluster only, so the sum of these minima is a lower bound.

use std::collections::{BTreeMap, HashMap};

use ktour_graph::Segment;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::instance::Instance;

const LARGEST_SIDE: u64 = 24;

/// The bound from tiles of this side, unless it takes more than about `work`.
pub(super) fn bound(instance: &Instance, side: u64, work: u64, stop: &Stop) -> Result<Option<i64>, Stopped> {
    if side > LARGEST_SIDE || work < instance.count.into() {
        return Ok(None);
    }
    let most = instance.max_degree();
    let tile = |square: Vertex| {
        let at = instance.square(square);
        (2 * instance.around(square).len() <= most).then_some((at.row() / side, at.col() / side))
    };
    let mut clusters = BTreeMap::<_, Vec<_>>::new();
    for square in 0..instance.count {
        tile(square).into_iter().for_each(|tile| clusters.entry(tile).or_default().push(square));
    }
    let (mut work_left, mut total, mut savings) = (4 * work as i64, 0, Vec::new());
    for members in clusters.values() {
        let mut places: HashMap<_, _> = members.iter().copied().zip(0..).collect();
        let mut moves_of = |&from: &Vertex| -> Vec<_> {
            let later = instance.around(from).iter().filter(|&&to| to > from || tile(to) != tile(from));
            let described = later.map(|&to| {
                let fresh = places.len();
                let is_own = to > from || tile(to).is_none();
                (*places.entry(to).or_insert(fresh), instance.segment(from, to).filter(|_| is_own))
            });
            described.collect()
        };
        let moves: Vec<_> = members.iter().map(&mut moves_of).collect();
        let mut search = ClusterSearch {
            moves: &moves,
            degrees: vec![0; places.len()],
            made: Vec::new(),
            fewest: i64::MAX,
            work_left,
        };
        let mut minima = Vec::new();
        for ends in 0..if instance.is_closed { 1 } else { 3 } {
            search.extend(0, 0, 0, ends, stop)?;
            minima.push(search.fewest);
        }
        work_left = search.work_left;
        if work_left <= 0 {
            return Ok(None);
        }
        // `minima` is indexed by how many ends of the tour the cluster may hold. The first that is feasible counts.
        let possible = minima.iter().copied().find(|&fewest| fewest < i64::MAX).unwrap_or(0);
        total += possible;
        savings.extend(minima[1..].iter().map(|&fewest| (possible - fewest).max(0)));
    }
    // The two ends save most either together in one cluster, or singly in two.
    let mut singles: Vec<_> = savings.iter().copied().step_by(2).collect();
    singles.sort_unstable();
    Ok(Some(total - savings.into_iter().max().unwrap_or(0).max(singles.iter().rev().take(2).sum())))
}

struct ClusterSearch<'a> {
    /// The moves of each member, except those to earlier members. Each is the index of its other end, with its segment
    /// if it counts for this cluster.
    moves: &'a [Vec<(usize, Option<Segment>)>],
    degrees: Vec<u8>,
    made: Vec<Segment>,
    fewest: i64,
    work_left: i64,
}

impl ClusterSearch<'_> {
    /// Tries every way to give `member` the rest of its two moves, from those at index `next` and later, and then goes
    /// on to the next member. Up to `ends` members may have only one move.
    fn extend(&mut self, member: usize, next: usize, crossings: i64, ends: u8, stop: &Stop) -> Result<(), Stopped> {
        if crossings >= self.fewest || self.work_left <= 0 {
            return Ok(());
        }
        let Some(moves) = self.moves.get(member) else {
            self.fewest = crossings;
            return Ok(());
        };
        if self.degrees[member] == 2 {
            return self.extend(member + 1, 0, crossings, ends, stop);
        }
        if self.degrees[member] == 1 && ends > 0 {
            self.extend(member + 1, 0, crossings, ends - 1, stop)?;
        }
        for (choice, &(other, line)) in moves.iter().enumerate().skip(next) {
            self.work_left -= 4;
            stop.check_at(self.work_left.unsigned_abs() as usize / 4)?;
            if self.degrees[other] < 2 {
                let added = line.map_or(0, |line| self.made.iter().filter(|made| made.crosses(line)).count());
                let before = self.made.len();
                self.made.extend(line);
                [member, other].into_iter().for_each(|end| self.degrees[end] += 1);
                self.extend(member, choice + 1, crossings + added as i64, ends, stop)?;
                [member, other].into_iter().for_each(|end| self.degrees[end] -= 1);
                self.made.truncate(before);
            }
        }
        Ok(())
    }
}
