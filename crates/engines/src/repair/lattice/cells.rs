//! A board as an implicit graph, in two bytes a cell. Every cell is a vertex, numbered by its index. A hole has no
//! edges.
//!
//! A cell stores the number of its [`Neighbourhood`] in a small table. The low byte has a bit for each move that the
//! cell has. The high byte is the cell's *class*: cells are of one class if their moves cross the seams in the same
//! way.

use std::collections::HashMap;
use std::ops::Range;

use ktour_graph::Vertex;
use ktour_problem::{Grid, Moves, Seam, Square};
use ktour_stop::{Stop, Stopped};

use crate::repair::adjacency::Adjacency;

/// The most moves that a piece may have, since each takes a bit of a byte.
pub(super) const MAX_MOVES: usize = 8;

/// The offsets from a cell to its neighbours, ascending as signed numbers.
#[derive(Clone, Copy, Debug, Default)]
struct Neighbourhood {
    offsets: [u32; MAX_MOVES],
    len: u8,
}

/// The move graph of a grid, or of one tile of it.
#[derive(Clone, Debug)]
pub(super) struct CellGraph {
    pub rows: u32,
    pub cols: u32,
    /// The piece's moves, by bit.
    leaps: Vec<[i64; 2]>,
    cells: Vec<u16>,
    neighbourhoods: Vec<Neighbourhood>,
}

impl CellGraph {
    pub fn new(grid: &Grid, stop: &Stop) -> Result<Self, Stopped> {
        let (board, moves, [row_seam, col_seam]) = (grid.board(), Moves::on_grid(grid), grid.seams());
        let (rows, cols) = (board.rows() as u32, board.cols() as u32);
        let (leaps, cells) = (moves.offsets().to_vec(), Vec::with_capacity((rows * cols) as usize));
        let mut graph = Self { rows, cols, leaps, cells, neighbourhoods: Vec::new() };
        let (down, across) = (graph.spans(0, rows, row_seam), graph.spans(1, cols, col_seam));
        let mut classes = HashMap::new();
        for (height, steps_down) in &down {
            let mut line = Vec::with_capacity(cols as usize);
            for (width, steps_across) in &across {
                let offset = |(&down, &across): (&Option<i64>, &Option<i64>)| Some(down? * i64::from(cols) + across?);
                let offsets: Vec<_> = steps_down.iter().zip(steps_across).map(offset).collect();
                let mask = offsets.iter().rev().fold(0, |mask, offset| mask << 1 | u16::from(offset.is_some()));
                // A move that leaves the board is only masked out, so all cells of a flat board are of one class.
                let offsets: Vec<_> =
                    offsets.iter().zip(graph.flat_offsets(cols)).map(|(own, flat)| own.unwrap_or(flat)).collect();
                let class = *classes.entry(offsets).or_insert_with_key(|offsets| graph.add_class(offsets));
                line.resize(line.len() + *width as usize, class | mask);
            }
            (0..*height).for_each(|_| graph.cells.extend(&line));
        }
        for (turn, hole) in board.holes().enumerate() {
            stop.check_at(turn)?;
            graph.isolate(hole, &moves);
        }
        Ok(graph)
    }

    /// Removes the moves to and from a hole.
    fn isolate(&mut self, hole: Square, moves: &Moves) {
        let bits = 0..self.leaps.len();
        for (out, near) in bits.clone().filter_map(|bit| Some((bit, moves.leap(hole, bit)?))) {
            // The move back is as far from the end of the list as this one is from its start, unless it wraps half way
            // round the board. So that place is tried first.
            let back =
                bits.clone().rev().skip(out).chain(bits.clone()).find(|&bit| moves.leap(near, bit) == Some(hole));
            let near = self.vertex(near) as usize;
            self.cells[near] &= !back.map_or(0, |bit| 1 << bit);
        }
        let hole = self.vertex(hole) as usize;
        self.cells[hole] = 0;
    }

    /// Divides an axis into spans of lines from which the moves behave alike. Each span comes with its number of lines,
    /// and with how far each move goes along the axis, or `None` if it leaves the board.
    fn spans(&self, axis: usize, len: u32, seam: Seam) -> Vec<(u32, Vec<Option<i64>>)> {
        let len = i64::from(len);
        let mut borders: Vec<_> = self.leaps.iter().map(|leap| (-leap[axis]).rem_euclid(len)).chain([0, len]).collect();
        borders.sort_unstable();
        borders.dedup();
        let step = |from: i64, by: i64| match seam {
            Seam::Open => (0..len).contains(&(from + by)).then_some(by),
            Seam::Straight => Some((from + by).rem_euclid(len) - from),
        };
        let span = |ends: &[i64]| {
            ((ends[1] - ends[0]) as u32, self.leaps.iter().map(|leap| step(ends[0], leap[axis])).collect())
        };
        borders.windows(2).map(span).collect()
    }

    /// The offset of each move on a flat board that is `cols` wide.
    fn flat_offsets(&self, cols: u32) -> Vec<i64> {
        self.leaps.iter().map(|[down, across]| down * i64::from(cols) + across).collect()
    }

    /// Adds the 256 neighbourhoods of a class, and returns the number of the first.
    fn add_class(&mut self, offsets: &[i64]) -> u16 {
        let first = self.neighbourhoods.len() as u16;
        let mut bits: Vec<_> = (0..offsets.len()).collect();
        bits.sort_by_key(|&bit| offsets[bit]);
        self.neighbourhoods.extend((0..256).map(|mask| {
            let mut neighbourhood = Neighbourhood::default();
            for &bit in bits.iter().filter(|&&bit| mask >> bit & 1 == 1) {
                neighbourhood.offsets[usize::from(neighbourhood.len)] = offsets[bit] as u32;
                neighbourhood.len += 1;
            }
            neighbourhood
        }));
        first
    }

    /// An empty graph that can hold one tile after another, each `cols` wide.
    pub fn tile_buffer(&self, cols: u32) -> Self {
        let mut tile = Self { rows: 0, cols, leaps: self.leaps.clone(), cells: Vec::new(), neighbourhoods: Vec::new() };
        tile.add_class(&self.flat_offsets(cols));
        tile
    }

    /// Makes this buffer a tile of `whole`, without the moves that leave the tile.
    pub fn load_tile(&mut self, whole: &Self, rows: Range<u32>, cols: Range<u32>) {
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
    pub fn colour(&self, vertex: Vertex) -> bool {
        (vertex / self.cols + vertex % self.cols) % 2 == 1
    }
}

impl Adjacency for CellGraph {
    #[inline]
    fn vertex_count(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn row(&self, vertex: Vertex) -> (Vertex, &[u32]) {
        let neighbourhood = &self.neighbourhoods[usize::from(self.cells[vertex as usize])];
        (vertex, &neighbourhood.offsets[..usize::from(neighbourhood.len)])
    }
}
