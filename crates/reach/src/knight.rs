//! The knight's distance in closed form, on the infinite board and on full rectangles.
//!
//! A move gains at most 2 along one axis and 3 along both, and changes colour. The least number that meets these
//! three bounds is the distance, but for a few squares close together. A wrapped board is unrolled, which makes
//! many copies of the goal, and the nearest is taken.

use std::collections::VecDeque;

use ktour_problem::Problem;

use crate::Place;
use crate::space::add;
use crate::walk::{Parity, Walk, fits};

const LEAPS: [Place; 8] = [[1, 2], [2, 1], [-1, 2], [2, -1], [1, -2], [-2, 1], [-1, -2], [-2, -1]];

/// On three or four rows, the edges lengthen no path between squares that are more columns apart than this.
const NEAR: i128 = 6;

/// Such squares are at most 7 moves apart, so no shortest path strays more columns than this.
const MARGIN: i128 = 8;

/// The copies of the goal to try on each side. From four cells away, a farther one of the same colour is no nearer.
const COPIES: i128 = 5;

/// The rows and the columns, where they end.
#[derive(Clone, Copy)]
struct Sides([Option<i128>; 2]);

/// The shortest walk of that parity on the full rectangle of `problem`, or without one on the infinite board.
pub(crate) fn shortest(problem: Option<&Problem>, from: Place, to: Place, parity: Parity) -> Option<Walk> {
    let lengths = problem.map(|problem| [problem.board().rows(), problem.board().cols()].map(i128::from));
    let wraps = problem.map_or([false; 2], |problem| [problem.wrap().rows(), problem.wrap().cols()]);
    let sides = Sides([0, 1].map(|axis| lengths.filter(|_| !wraps[axis]).map(|lengths| lengths[axis])));
    let round = [0, 1].map(|axis| lengths.filter(|_| wraps[axis]).map(|lengths| lengths[axis]));
    let copies = |axis: usize| {
        let reach = round[axis].map_or(0, |_| COPIES);
        (-reach..=reach).map(move |turns| to[axis] + turns * round[axis].unwrap_or(0))
    };
    let goals = copies(0).flat_map(|row| copies(1).map(move |col| [row, col]));
    let distances = goals.filter_map(|goal| Some((sides.distance(from, goal)?, goal)));
    let (moves, goal) = distances.filter(|&(moves, _)| fits(moves, parity)).min()?;
    let roll_up = |at: Place| [0, 1].map(|axis| round[axis].map_or(at[axis], |length| at[axis].rem_euclid(length)));
    Some(Walk::new(moves, || sides.descend(from, goal, moves).map(roll_up).collect()))
}

pub(crate) fn unbounded(from: Place, to: Place) -> u128 {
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
    fn contains(self, at: Place) -> bool {
        self.0.iter().zip(at).all(|(side, n)| side.is_none_or(|side| (0..side).contains(&n)))
    }

    fn is_corner(self, at: Place) -> bool {
        self.0.iter().zip(at).all(|(side, n)| side.is_some_and(|side| n == 0 || n == side - 1))
    }

    fn distance(self, from: Place, to: Place) -> Option<u128> {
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

    /// Breadth-first search of the few columns round two squares of a thin board.
    fn search_window(self, rows: i128, from: Place, to: Place) -> Option<u128> {
        let columns = from[1].min(to[1]) - MARGIN..=from[1].max(to[1]) + MARGIN;
        let bit = |at: Place| 1u128 << ((at[1] - columns.start()) * rows + at[0]);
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

    /// Steps to a square that is one move nearer, for as long as there is one.
    fn descend(self, from: Place, to: Place, moves: u128) -> impl Iterator<Item = Place> {
        let nearer = move |&(at, left): &(Place, u128)| {
            let left = left.checked_sub(1)?;
            let mut around = LEAPS.iter().map(|&leap| add(at, leap));
            around.find(|&next| self.contains(next) && self.distance(next, to) == Some(left)).map(|next| (next, left))
        };
        std::iter::successors(Some((from, moves)), nearer).map(|(at, _)| at)
    }
}
