//! Any leaper on the infinite board, in a time that does not grow with the distance.
//!
//! The order of the moves does not matter there, so this is an integer program, solved by Gomory's group relaxation.
//! Take the two neighbouring corners of the leaps' convex hull between which the goal lies: the *main* leaps. Written
//! in those, every other leap gains at most one move's worth, and what it falls short is its *waste*. Dijkstra's
//! search finds the other leaps of least waste that leave a whole number of each main leap. It needs those two
//! numbers only modulo 1, unless one comes out negative: then the search is made again with that number kept whole.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use ktour_problem::Piece;
use ktour_stop::Stopped;

use crate::space::{add, leaps};
use crate::walk::{Parity, fits};
use crate::{Budget, Place};

/// The longest leap. The search grows with its fourth power.
pub(crate) const MAX_LEAP: u32 = 50;

/// Each leap, and how often it is made.
pub(crate) struct Tally(Vec<(Place, u128)>);

fn cross(a: Place, b: Place) -> i128 {
    a[0] * b[1] - a[1] * b[0]
}

/// The leaps of the shortest walk of that parity that covers `gap`.
pub(crate) fn shortest(piece: &Piece, gap: Place, parity: Parity, budget: Budget) -> Result<Option<Tally>, Stopped> {
    let leaps = leaps(piece);
    let pairs = leaps.iter().flat_map(|&u| leaps.iter().map(move |&v| Basis([u, v])));
    let holds_goal = |basis: &Basis| basis.unit() > 0 && basis.express(gap).iter().all(|&n| n >= 0);
    let on_hull = |basis: &Basis| leaps.iter().all(|&leap| basis.waste(leap) >= 0);
    // The widest pair are corners. With any other, a leap of no waste could add to an amount for ever.
    let basis = pairs.filter(holds_goal).filter(on_hull).max_by_key(|basis| basis.unit());
    let basis = basis.expect("the hull of the leaps surrounds the origin");
    let mut whole = [false; 2];
    loop {
        let Some(others) = basis.search(&leaps, gap, whole, parity, budget)? else { return Ok(None) };
        let rest = basis.express(others.iter().fold(gap, |rest, &leap| add(rest, leaps[leap].map(|n| -n))));
        if let Some(short) = rest.iter().position(|&n| n < 0) {
            whole[short] = true;
            continue;
        }
        let count = |leap: usize| others.iter().filter(|&&other| other == leap).count() as u128;
        let main = [0, 1].map(|side| (basis.0[side], (rest[side] / basis.unit()) as u128));
        let all = (0..leaps.len()).map(|leap| (leaps[leap], count(leap))).chain(main);
        return Ok(Some(Tally(all.filter(|&(_, count)| count > 0).collect())));
    }
}

/// The two main leaps. Amounts of them are scaled by [`Basis::unit`], which makes all of them integers.
#[derive(Clone, Copy)]
struct Basis([Place; 2]);

/// What is left of each main leap, and which of the two parities the waste so far leads to.
type State = ([i32; 2], bool);

impl Basis {
    fn unit(self) -> i128 {
        cross(self.0[0], self.0[1])
    }

    fn express(self, gap: Place) -> [i128; 2] {
        [cross(gap, self.0[1]), cross(self.0[0], gap)]
    }

    fn waste(self, leap: Place) -> i128 {
        self.unit() - self.express(leap).iter().sum::<i128>()
    }

    /// The other leaps, as indices. An amount kept `whole` is small, since a few leaps once outweighed it.
    fn search(
        self,
        leaps: &[Place],
        gap: Place,
        whole: [bool; 2],
        parity: Parity,
        budget: Budget,
    ) -> Result<Option<Vec<usize>>, Stopped> {
        let (unit, amounts) = (self.unit() as i64, self.express(gap));
        let steps: Vec<_> =
            leaps.iter().map(|&leap| (self.express(leap).map(|n| n as i64), self.waste(leap) as i64)).collect();
        // By Steinitz's lemma, some order of any solution's leaps overshoots by no more than this.
        let floor = [0, 1].map(|side| -4 * steps.iter().map(|step| step.0[side].abs()).max().unwrap_or(0));
        let state = |left: [i64; 2], waste: i64| -> State {
            let left = [0, 1].map(|side| if whole[side] { left[side] } else { left[side].rem_euclid(unit) } as i32);
            (left, parity.is_some() && waste / unit % 2 == 1)
        };
        let start = [0, 1].map(|side| if whole[side] { amounts[side] } else { amounts[side] % self.unit() } as i64);
        let start = state(start, 0);
        let mut best = HashMap::from([(start, (0, 0, start))]);
        let mut queue = BinaryHeap::from([Reverse((0, start))]);
        let mut turn = 0;
        while let Some(Reverse((waste, at))) = queue.pop() {
            turn += 1;
            budget.poll(turn, best.capacity() * 96 + queue.capacity() * 24)?;
            if best[&at].0 < waste {
                continue;
            }
            let left = at.0.map(i64::from);
            let moves = || ((amounts[0] + amounts[1] + i128::from(waste)) / self.unit()) as u128;
            if left.iter().all(|&n| n >= 0 && n % unit == 0) && fits(moves(), parity) {
                let back = std::iter::successors(Some(at), |at| Some(best[at].2)).take_while(|&at| at != start);
                return Ok(Some(back.map(|at| usize::from(best[&at].1)).collect()));
            }
            for (leap, &(step, more)) in steps.iter().enumerate() {
                let (left, waste) = ([left[0] - step[0], left[1] - step[1]], waste + more);
                let next = state(left, waste);
                let needed = !self.0.contains(&leaps[leap]) && left[0] >= floor[0] && left[1] >= floor[1];
                if needed && best.get(&next).is_none_or(|known| waste < known.0) {
                    best.insert(next, (waste, leap as u8, at));
                    queue.push(Reverse((waste, next)));
                }
            }
        }
        Ok(None)
    }
}

impl Tally {
    pub fn moves(&self) -> u128 {
        self.0.iter().map(|&(_, count)| count).sum()
    }

    /// The leaps as a path that keeps near the straight line and on `allowed` places, if greed finds one.
    pub fn arrange(mut self, from: Place, to: Place, allowed: impl Fn(Place) -> bool) -> Option<Vec<Place>> {
        let moves = self.moves() as i128;
        let (mut path, mut at) = (vec![from], from);
        for made in 1..=moves {
            let off_line = |next: Place, axis: usize| {
                ((next[axis] - from[axis]) * moves - (to[axis] - from[axis]) * made).unsigned_abs().pow(2)
            };
            let open = self.0.iter_mut().filter(|(leap, count)| *count > 0 && allowed(add(at, *leap)));
            let (leap, count) =
                open.min_by_key(|(leap, _)| off_line(add(at, *leap), 0) + off_line(add(at, *leap), 1))?;
            *count -= 1;
            at = add(at, *leap);
            path.push(at);
        }
        Some(path)
    }
}
