//! What each row and column still lacks of its magic sum, and whether the steps that are left could make that up.

use std::ops::RangeInclusive;

use ktour_problem::{Board, Vertex};

/// Steps count from 0, and a vertex is the index of its square.
#[derive(Clone)]
pub(super) struct Sums {
    /// The rows, and then the columns.
    lines: Vec<Line>,
    /// The row and the column of each square, and the parity of its step. That is 0 for all if it is not known.
    squares: Vec<([usize; 2], usize)>,
    knows_parity: bool,
}

#[derive(Clone, Copy, Default)]
struct Line {
    lacks: i32,
    /// How many of its squares have no step yet, by their parity.
    empty: [i32; 2],
    /// The XOR of those squares, which names the last one.
    empty_squares: Vertex,
}

impl Sums {
    /// `is_odd` says which squares take the odd steps, if that is known. A sum that is no whole number is rounded.
    pub fn new(board: &Board, is_odd: Option<&[bool]>) -> Self {
        let (rows, cols) = (board.rows() as usize, board.cols() as usize);
        let line = |len: usize| Line { lacks: (len * (rows * cols - 1) / 2) as i32, ..Line::default() };
        let mut lines = [vec![line(cols); rows], vec![line(rows); cols]].concat();
        let parity = |square: usize| is_odd.map_or(0, |is_odd| usize::from(is_odd[square]));
        let squares = Vec::from_iter((0..rows * cols).map(|at| ([at / cols, rows + at % cols], parity(at))));
        for (square, &(own, parity)) in (0..).zip(&squares) {
            for line in own {
                lines[line].empty[parity] += 1;
                lines[line].empty_squares ^= square;
            }
        }
        Self { lines, squares, knows_parity: is_odd.is_some() }
    }

    /// Puts a step on a square if `sign` is 1, and takes it off again if that is −1.
    #[inline]
    pub fn change(&mut self, square: Vertex, step: usize, sign: i32) {
        let (own, parity) = self.squares[square as usize];
        for line in own {
            let line = &mut self.lines[line];
            line.lacks -= sign * step as i32;
            line.empty[parity] -= sign;
            line.empty_squares ^= square;
        }
    }

    /// Whether every line can be completed from the `free` steps. `may_take` is asked about the last square of a line,
    /// with the step that it needs.
    #[inline]
    pub fn are_feasible(&self, free: RangeInclusive<i32>, may_take: impl Fn(Vertex, i32) -> bool) -> bool {
        let (low, high, stride) = (*free.start(), *free.end(), 1 + i32::from(self.knows_parity));
        let lowest = [0, 1].map(|parity| low + ((low ^ parity) & (stride - 1)));
        let highest = [0, 1].map(|parity| high - ((high ^ parity) & (stride - 1)));
        self.lines.iter().all(|&Line { lacks, empty: [even, odd], empty_squares }| {
            // The steps of one parity are distinct, and so lie at least a stride apart.
            let spread = stride * (even * (even - 1) + odd * (odd - 1)) / 2;
            let (least, most) = (even * lowest[0] + odd * lowest[1], even * highest[0] + odd * highest[1]);
            (least + spread..=most - spread).contains(&lacks) && (even + odd != 1 || may_take(empty_squares, lacks))
        })
    }

    /// Whether every line has an odd sum just if it has an odd number of odd steps.
    pub fn parities_fit(&self) -> bool {
        !self.knows_parity || self.lines.iter().all(|line| (line.lacks - line.empty[1]) % 2 == 0)
    }
}
