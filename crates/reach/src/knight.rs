//! The knight's distance in closed form, on the infinite board and on full rectangles.
//!
//! A move gains at most 2 along one axis, gains at most 3 along both together, and changes colour. The distance is the
//! least number of moves that meets these three bounds, except for a few pairs of squares that are close together. A
//! wrapped board is unrolled, which makes many copies of the goal, and the nearest copy is taken.

use std::collections::VecDeque;

use ktour_problem::{Grid, Piece, Seam};

use crate::route::{Parity, UncheckedRoute, has_parity};
use crate::terrain::{Vector, add};

const LEAPS: [Vector; 8] = [[1, 2], [2, 1], [-1, 2], [2, -1], [1, -2], [-2, 1], [-1, -2], [-2, -1]];

/// On three or four rows, the edges lengthen no path between squares that are more columns apart than this.
const NEAR: i128 = 6;

/// Such squares are at most 7 moves apart, so no shortest path strays more columns than this.
const MARGIN: i128 = 8;

/// The copies of the goal to try on each side. Beyond four cells, a farther copy of the same colour is never nearer.
const COPIES: i128 = 5;

/// The numbers of rows and of columns. An axis that is infinite or unrolled has none.
#[derive(Clone, Copy)]
struct Sides([Option<i128>; 2]);

/// Whether the closed form holds. On a torus of two cells it would count a leap onto the same square as a move.
pub(crate) fn applies(grid: &Grid) -> bool {
    *grid.piece() == Piece::default() && grid.board().holes().len() == 0 && grid.board().square_count() > 2
}

/// The shortest walk of that parity on a grid where the form [`applies`], or without a grid on the infinite board.
pub(crate) fn shortest(grid: Option<&Grid>, from: Vector, to: Vector, parity: Parity) -> Option<UncheckedRoute> {
    let (mut sides, mut periods) = (Sides([None; 2]), [None; 2]);
    if let Some(grid) = grid {
        for (axis, length) in [grid.board().rows(), grid.board().cols()].map(i128::from).into_iter().enumerate() {
            match grid.seams()[axis] {
                Seam::Open => sides.0[axis] = Some(length),
                Seam::Straight => periods[axis] = Some(length),
                Seam::Twisted => unreachable!("a twisted board is searched cell by cell"),
            }
        }
    }
    let copies = |axis: usize| {
        let reach = periods[axis].map_or(0, |_| COPIES);
        (-reach..=reach).map(move |turns| to[axis] + turns * periods[axis].unwrap_or(0))
    };
    let goals = copies(0).flat_map(|row| copies(1).map(move |col| [row, col]));
    let distances = goals.filter_map(|goal| Some((sides.distance(from, goal)?, goal)));
    let (moves, goal) = distances.filter(|&(moves, _)| has_parity(moves, parity)).min()?;
    let roll_up = |at: Vector| [0, 1].map(|axis| periods[axis].map_or(at[axis], |length| at[axis].rem_euclid(length)));
    Some(UncheckedRoute::new(moves, || sides.descend(from, goal, moves).map(roll_up).collect()))
}

/// The distance on the infinite board.
pub(crate) fn unbounded(from: Vector, to: Vector) -> u128 {
    let [down, across] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
    match (down.max(across), down.min(across)) {
        (1, 0) => 3,
        (2, 2) => 4,
        (long, short) => {
            let least = long.div_ceil(2).max((long + short).div_ceil(3));
            least + (least + long + short) % 2
        }
    }
}

impl Sides {
    fn contains(self, at: Vector) -> bool {
        self.0.iter().zip(at).all(|(side, n)| side.is_none_or(|side| (0..side).contains(&n)))
    }

    fn is_corner(self, at: Vector) -> bool {
        self.0.iter().zip(at).all(|(side, n)| side.is_some_and(|side| n == 0 || n == side - 1))
    }

    fn distance(self, from: Vector, to: Vector) -> Option<u128> {
        let [rows, cols] = self.0.map(|side| side.unwrap_or(i128::MAX));
        if rows > cols {
            return Self([self.0[1], self.0[0]]).distance([from[1], from[0]], [to[1], to[0]]);
        }
        let [down, across] = [0, 1].map(|axis| (from[axis] - to[axis]).abs());
        match rows {
            1 => (from == to).then_some(0),
            2 => (across % 4 == 2 * down).then_some(across as u128 / 2),
            3 | 4 if across <= NEAR => self.search_window(rows, from, to),
            _ if [down, across] == [1, 1] && (self.is_corner(from) || self.is_corner(to)) => Some(4),
            _ => Some(unbounded(from, to)),
        }
    }

    /// Breadth-first search of the few columns around two squares of a thin board. It runs for every step of a path,
    /// so it marks squares in one integer, where the general search would allocate a table.
    fn search_window(self, rows: i128, from: Vector, to: Vector) -> Option<u128> {
        let columns = from[1].min(to[1]) - MARGIN..=from[1].max(to[1]) + MARGIN;
        let bit = |at: Vector| 1u128 << ((at[1] - columns.start()) * rows + at[0]);
        let (mut queue, mut seen) = (VecDeque::from([(from, 0)]), bit(from));
        while let Some((at, moves)) = queue.pop_front() {
            if at == to {
                return Some(moves);
            }
            for next in LEAPS.map(|leap| add(at, leap)) {
                if self.contains(next) && columns.contains(&next[1]) && seen & bit(next) == 0 {
                    seen |= bit(next);
                    queue.push_back((next, moves + 1));
                }
            }
        }
        None
    }

    /// Lists a shortest path, by stepping each time to a square that is one move nearer.
    fn descend(self, from: Vector, to: Vector, moves: u128) -> impl Iterator<Item = Vector> {
        let nearer = move |&(at, left): &(Vector, u128)| {
            let left = left.checked_sub(1)?;
            let mut around = LEAPS.iter().map(|&leap| add(at, leap));
            around.find(|&next| self.contains(next) && self.distance(next, to) == Some(left)).map(|next| (next, left))
        };
        std::iter::successors(Some((from, moves)), nearer).map(|(at, _)| at)
    }
}
