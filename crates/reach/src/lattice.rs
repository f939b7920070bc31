//! Any leaper on the infinite board, in a time that does not grow with the distance.
//!
//! The order of the moves does not matter there, so this is an integer program, and Gomory's group relaxation (1965)
//! solves it. The *basis* is the two neighbouring corners of the leaps' convex hull between which the goal lies. It
//! solves the linear relaxation. Written in the basis, any other leap gains at most one move's worth, and its shortfall
//! is its *reduced cost*. Dijkstra's algorithm finds the other leaps of least cost that leave a whole number of each
//! basic leap to make. It keeps those two numbers modulo 1 only. If one comes out negative, the search is repeated with
//! that number kept exactly.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use ktour_problem::Piece;
use ktour_stop::Stopped;

use crate::limits::Limits;
use crate::route::{Parity, has_parity};
use crate::terrain::{Vector, add, leaps};

/// Each leap, and how often it is made.
pub(crate) struct LeapCounts(Vec<(Vector, u128)>);

fn cross(a: Vector, b: Vector) -> i128 {
    a[0] * b[1] - a[1] * b[0]
}

/// The leaps of the shortest walk of that parity that covers `gap`.
pub(crate) fn shortest(
    piece: &Piece,
    gap: Vector,
    parity: Parity,
    limits: Limits,
) -> Result<Option<LeapCounts>, Stopped> {
    let leaps = leaps(piece);
    let pairs = leaps.iter().flat_map(|&u| leaps.iter().map(move |&v| Basis([u, v])));
    let holds_goal = |basis: &Basis| basis.unit() > 0 && basis.express(gap).iter().all(|&n| n >= 0);
    let on_hull = |basis: &Basis| leaps.iter().all(|&leap| basis.reduced_cost(leap) >= 0);
    // The widest such pair are corners of the hull. With a narrower pair, leaps of cost 0 could be added for ever.
    let basis = pairs.filter(holds_goal).filter(on_hull).max_by_key(|basis| basis.unit());
    let basis = basis.expect("the hull of the leaps surrounds the origin");
    let mut exact = [false; 2];
    loop {
        let Some(others) = basis.search(&leaps, gap, exact, parity, limits)? else { return Ok(None) };
        let rest = basis.express(others.iter().fold(gap, |rest, &leap| add(rest, leaps[leap].map(|n| -n))));
        if let Some(short) = rest.iter().position(|&n| n < 0) {
            exact[short] = true;
            continue;
        }
        let count = |leap: usize| others.iter().filter(|&&other| other == leap).count() as u128;
        let basic = [0, 1].map(|side| (basis.0[side], (rest[side] / basis.unit()) as u128));
        let all = (0..leaps.len()).map(|leap| (leaps[leap], count(leap))).chain(basic);
        return Ok(Some(LeapCounts(all.filter(|&(_, count)| count > 0).collect())));
    }
}

/// The two basic leaps. Amounts of them are scaled by [`Basis::unit`], which makes all of them integers.
#[derive(Clone, Copy)]
struct Basis([Vector; 2]);

/// The amount of each basic leap that is left to make, and the parity of the whole moves in the cost so far.
type State = ([i32; 2], bool);

impl Basis {
    fn unit(self) -> i128 {
        cross(self.0[0], self.0[1])
    }

    /// The amounts of the basic leaps that add up to `gap`.
    fn express(self, gap: Vector) -> [i128; 2] {
        [cross(gap, self.0[1]), cross(self.0[0], gap)]
    }

    fn reduced_cost(self, leap: Vector) -> i128 {
        self.unit() - self.express(leap).iter().sum::<i128>()
    }

    /// Finds the leaps outside the basis, as indices into `leaps`.
    ///
    /// An amount that is kept `exact` fits in the state, because a few leaps were enough to make it negative.
    fn search(
        self,
        leaps: &[Vector],
        gap: Vector,
        exact: [bool; 2],
        parity: Parity,
        limits: Limits,
    ) -> Result<Option<Vec<usize>>, Stopped> {
        let (unit, amounts) = (self.unit() as i64, self.express(gap));
        let steps: Vec<_> =
            leaps.iter().map(|&leap| (self.express(leap).map(|n| n as i64), self.reduced_cost(leap) as i64)).collect();
        // By Steinitz's lemma, some order of any solution's leaps overshoots by no more than this.
        let floor = [0, 1].map(|side| -4 * steps.iter().map(|step| step.0[side].abs()).max().unwrap_or(0));
        let state = |left: [i64; 2], cost: i64| -> State {
            let left = [0, 1].map(|side| if exact[side] { left[side] } else { left[side].rem_euclid(unit) } as i32);
            (left, parity.is_some() && cost / unit % 2 == 1)
        };
        let start = [0, 1].map(|side| if exact[side] { amounts[side] } else { amounts[side] % self.unit() } as i64);
        let start = state(start, 0);
        let mut best = HashMap::from([(start, (0, 0, start))]);
        let mut queue = BinaryHeap::from([Reverse((0, start))]);
        let mut turn = 0;
        while let Some(Reverse((cost, at))) = queue.pop() {
            turn += 1;
            limits.afford(best.capacity() * 96 + queue.capacity() * 24)?;
            limits.stop.check_at(turn)?;
            if best[&at].0 < cost {
                continue;
            }
            let left = at.0.map(i64::from);
            let moves = || ((amounts[0] + amounts[1] + i128::from(cost)) / self.unit()) as u128;
            if left.iter().all(|&n| n >= 0 && n % unit == 0) && has_parity(moves(), parity) {
                let back = std::iter::successors(Some(at), |at| Some(best[at].2)).take_while(|&at| at != start);
                return Ok(Some(back.map(|at| usize::from(best[&at].1)).collect()));
            }
            for (leap, &(step, more)) in steps.iter().enumerate() {
                let (left, cost) = ([left[0] - step[0], left[1] - step[1]], cost + more);
                let next = state(left, cost);
                let needed = !self.0.contains(&leaps[leap]) && left[0] >= floor[0] && left[1] >= floor[1];
                if needed && best.get(&next).is_none_or(|known| cost < known.0) {
                    best.insert(next, (cost, leap as u8, at));
                    queue.push(Reverse((cost, next)));
                }
            }
        }
        Ok(None)
    }
}

impl LeapCounts {
    pub fn moves(&self) -> u128 {
        self.0.iter().map(|&(_, count)| count).sum()
    }

    /// Orders the leaps greedily into a path that keeps near the straight line. It fails if no leap is `allowed` next.
    pub fn arrange(mut self, from: Vector, to: Vector, allowed: impl Fn(Vector) -> bool) -> Option<Vec<Vector>> {
        let moves = self.moves() as i128;
        let (mut path, mut at) = (vec![from], from);
        for made in 1..=moves {
            let off_line = |next: Vector, axis: usize| {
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
