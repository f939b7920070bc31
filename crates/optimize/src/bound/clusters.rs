//! The bound on crossings: near the rim, squares have so few moves that some of them must cross.
//!
//! Such squares are grouped by tiles. The fewest crossings among the moves of one group are found by search, and since
//! each move is counted for one group only, the minima add up.

use std::collections::{BTreeMap, HashMap};

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::segment::Segment;
use crate::space::Space;

const LARGEST_SIDE: u64 = 24;

/// The bound from tiles of this side, unless it takes more than about `work`.
pub(super) fn bound(space: &Space, side: u64, work: u64, stop: &Stop) -> Result<Option<i64>, Stopped> {
    if side > LARGEST_SIDE || work < space.count.into() {
        return Ok(None);
    }
    let most = (0..space.count).map(|square| space.around(square).len()).max().unwrap_or(0);
    let tile = |square: Vertex| {
        let at = space.square(square);
        (2 * space.around(square).len() <= most).then_some((at.row() / side, at.col() / side))
    };
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for square in 0..space.count {
        tile(square).into_iter().for_each(|tile| groups.entry(tile).or_default().push(square));
    }
    let (mut left, mut total, mut savings) = (4 * work as i64, 0, Vec::new());
    for members in groups.values() {
        let mut places: HashMap<_, _> = members.iter().copied().zip(0..).collect();
        let mut moves_of = |&from: &Vertex| -> Vec<_> {
            let later = space.around(from).iter().filter(|&&to| to > from || tile(to) != tile(from));
            let described = later.map(|&to| {
                let fresh = places.len();
                let is_own = to > from || tile(to).is_none();
                (*places.entry(to).or_insert(fresh), space.segment(from, to).filter(|_| is_own))
            });
            described.collect()
        };
        let moves: Vec<_> = members.iter().map(&mut moves_of).collect();
        let mut group =
            Group { moves: &moves, degrees: vec![0; places.len()], made: Vec::new(), fewest: i64::MAX, left };
        let mut minima = Vec::new();
        for ends in 0..if space.is_closed() { 1 } else { 3 } {
            group.extend(0, 0, 0, ends, stop)?;
            minima.push(group.fewest);
        }
        left = group.left;
        if left <= 0 {
            return Ok(None);
        }
        // A group that is impossible without the ends of the tour is worth what it is worth with them.
        let possible = minima.iter().copied().find(|&fewest| fewest < i64::MAX).unwrap_or(0);
        total += possible;
        savings.extend(minima[1..].iter().map(|&fewest| (possible - fewest).max(0)));
    }
    // The two ends lie in one group, or in two.
    let mut singles: Vec<_> = savings.iter().copied().step_by(2).collect();
    singles.sort_unstable();
    Ok(Some(total - savings.into_iter().max().unwrap_or(0).max(singles.iter().rev().take(2).sum())))
}

struct Group<'a> {
    /// For each member, its moves but those to earlier members: the place of the other end, and the line if it counts.
    moves: &'a [Vec<(usize, Option<Segment>)>],
    degrees: Vec<u8>,
    made: Vec<Segment>,
    fewest: i64,
    left: i64,
}

impl Group<'_> {
    /// Gives `member` its remaining moves, from its `next` on, and then the later members theirs.
    fn extend(&mut self, member: usize, next: usize, crossings: i64, ends: u8, stop: &Stop) -> Result<(), Stopped> {
        if crossings >= self.fewest || self.left <= 0 {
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
            self.left -= 4;
            stop.check_at(self.left.unsigned_abs() as usize / 4)?;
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
