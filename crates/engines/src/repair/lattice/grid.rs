//! A board as a graph in two bytes a cell. Every cell is a vertex, by its index; a hole has no edges.

use std::collections::HashMap;
use std::ops::Range;

use ktour_problem::{Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::repair::Adjacency;

/// The offsets from a cell to its neighbours, ascending as signed numbers.
#[derive(Clone, Copy, Debug, Default)]
struct Shape {
    offsets: [u32; 8],
    len: u8,
}

/// Cells whose moves wrap alike are of one *class*. A cell's shape is its class, and a bit for each move it has.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub rows: u32,
    pub cols: u32,
    /// The piece's moves, by bit.
    leaps: Vec<[i64; 2]>,
    cells: Vec<u16>,
    shapes: Vec<Shape>,
}

impl Grid {
    pub fn new(problem: &Problem, stop: &Stop) -> Result<Self, Stopped> {
        let (board, wrap, moves) = (problem.board(), problem.wrap(), problem.moves());
        let (rows, cols) = (board.rows() as u32, board.cols() as u32);
        let leaps = moves.offsets().to_vec();
        let mut grid =
            Self { rows, cols, leaps, cells: Vec::with_capacity((rows * cols) as usize), shapes: Vec::new() };
        let (down, across) = (grid.spans(0, rows, wrap.rows()), grid.spans(1, cols, wrap.cols()));
        let mut classes = HashMap::new();
        for (height, steps_down) in &down {
            let mut line = Vec::with_capacity(cols as usize);
            for (width, steps_across) in &across {
                let offsets: Vec<_> = steps_down
                    .iter()
                    .zip(steps_across)
                    .map(|(a, b)| a.zip(*b).map(|(a, b)| a * i64::from(cols) + b))
                    .collect();
                let mask = offsets.iter().rev().fold(0, |mask, offset| mask << 1 | u16::from(offset.is_some()));
                // Off a flat board a move is only masked out, so there all cells are of one class.
                let offsets: Vec<_> =
                    offsets.iter().zip(grid.flat_offsets(cols)).map(|(own, flat)| own.unwrap_or(flat)).collect();
                let class = *classes.entry(offsets).or_insert_with_key(|offsets| grid.add_class(offsets));
                line.resize(line.len() + *width as usize, class | mask);
            }
            (0..*height).for_each(|_| grid.cells.extend(&line));
        }
        let bits = 0..grid.leaps.len();
        for (turn, hole) in board.holes().enumerate() {
            stop.check_at(turn)?;
            for (out, near) in bits.clone().filter_map(|bit| Some((bit, moves.leap(hole, bit)?))) {
                // Opposite moves lie at opposite ends of the list, unless one wraps half way round.
                let bit =
                    bits.clone().rev().skip(out).chain(bits.clone()).find(|&bit| moves.leap(near, bit) == Some(hole));
                let near = grid.vertex(near) as usize;
                grid.cells[near] &= !bit.map_or(0, |bit| 1 << bit);
            }
            let hole = grid.vertex(hole) as usize;
            grid.cells[hole] = 0;
        }
        Ok(grid)
    }

    /// Runs of lines along an axis from which every move goes equally far, each with how far, if anywhere.
    fn spans(&self, axis: usize, len: u32, wraps: bool) -> Vec<(u32, Vec<Option<i64>>)> {
        let len = i64::from(len);
        let mut borders: Vec<_> = self.leaps.iter().map(|leap| (-leap[axis]).rem_euclid(len)).chain([0, len]).collect();
        borders.sort_unstable();
        borders.dedup();
        let step =
            |from: i64, by: i64| (wraps || (0..len).contains(&(from + by))).then(|| (from + by).rem_euclid(len) - from);
        let span = |ends: &[i64]| {
            ((ends[1] - ends[0]) as u32, self.leaps.iter().map(|leap| step(ends[0], leap[axis])).collect())
        };
        borders.windows(2).map(span).collect()
    }

    fn flat_offsets(&self, cols: u32) -> Vec<i64> {
        self.leaps.iter().map(|[down, across]| down * i64::from(cols) + across).collect()
    }

    /// Adds the 256 shapes of a class, and returns the first.
    fn add_class(&mut self, offsets: &[i64]) -> u16 {
        let first = self.shapes.len() as u16;
        let mut bits: Vec<_> = (0..offsets.len()).collect();
        bits.sort_by_key(|&bit| offsets[bit]);
        self.shapes.extend((0..256).map(|mask| {
            let mut shape = Shape::default();
            for &bit in bits.iter().filter(|&&bit| mask >> bit & 1 == 1) {
                shape.offsets[usize::from(shape.len)] = offsets[bit] as u32;
                shape.len += 1;
            }
            shape
        }));
        first
    }

    /// A grid to hold one tile after another, `cols` wide.
    pub fn scratch(&self, cols: u32) -> Self {
        let mut tile = Self { rows: 0, cols, leaps: self.leaps.clone(), cells: Vec::new(), shapes: Vec::new() };
        tile.add_class(&self.flat_offsets(cols));
        tile
    }

    /// Makes this scratch grid a tile of `whole`, without the moves that leave the tile.
    pub fn load(&mut self, whole: &Self, rows: Range<u32>, cols: Range<u32>) {
        let within = |axis: usize, at: u32, range: &Range<u32>| {
            let stays = |leap: &[i64; 2]| u32::try_from(i64::from(at) + leap[axis]).is_ok_and(|to| range.contains(&to));
            whole.leaps.iter().rev().fold(0, |mask, leap| mask << 1 | u16::from(stays(leap)))
        };
        let across: Vec<_> = cols.clone().map(|col| within(1, col, &cols)).collect();
        self.rows = rows.len() as u32;
        self.cells.clear();
        for row in rows.clone() {
            let (down, line) = (within(0, row, &rows), &whole.cells[(row * whole.cols + cols.start) as usize..]);
            self.cells.extend(line.iter().zip(&across).map(|(cell, across)| cell & across & down));
        }
    }

    /// The farthest that a move goes along either axis.
    pub fn reach(&self) -> u32 {
        self.leaps.iter().flatten().map(|step| step.unsigned_abs() as u32).max().unwrap_or(0)
    }

    pub fn vertex(&self, square: Square) -> Vertex {
        square.row() as u32 * self.cols + square.col() as u32
    }

    /// The colour of a cell. Every move changes it, unless it crosses the seam of an odd cylinder or torus.
    pub fn side(&self, vertex: Vertex) -> bool {
        (vertex / self.cols + vertex % self.cols) % 2 == 1
    }
}

impl Adjacency for Grid {
    #[inline]
    fn order(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn row(&self, vertex: Vertex) -> (Vertex, &[u32]) {
        let shape = &self.shapes[usize::from(self.cells[vertex as usize])];
        (vertex, &shape.offsets[..usize::from(shape.len)])
    }
}
