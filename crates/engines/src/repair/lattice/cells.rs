//! A board as an implicit graph, in two bytes a cell. Every cell is a vertex, numbered by its index. A hole has no
//! edges.
//!
//! A cell stores the number of its [`Neighbourhood`] in a small table. The low byte has a bit for each move that the
//! cell has. The high byte is the cell's *class*: cells are of one class if their moves cross the seams in the same
//! way.

use std::collections::HashMap;
use std::sync::Arc;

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
    neighbourhoods: Arc<[Neighbourhood]>,
}

/// The 256 neighbourhoods of a class whose moves have these offsets.
fn neighbourhoods_of(offsets: &[i64]) -> impl Iterator<Item = Neighbourhood> {
    let mut bits: Vec<_> = (0..offsets.len()).collect();
    bits.sort_by_key(|&bit| offsets[bit]);
    (0..256).map(move |mask| {
        let mut neighbourhood = Neighbourhood::default();
        for &bit in bits.iter().filter(|&&bit| mask >> bit & 1 == 1) {
            neighbourhood.offsets[usize::from(neighbourhood.len)] = offsets[bit] as u32;
            neighbourhood.len += 1;
        }
        neighbourhood
    })
}

const TWISTED: &str = "repair by tiles takes no twisted board";

impl CellGraph {
    pub fn new(grid: &Grid, stop: &Stop) -> Result<Self, Stopped> {
        let (board, moves, [row_seam, col_seam]) = (grid.board(), Moves::on_grid(grid), grid.seams());
        let (rows, cols) = (board.rows() as u32, board.cols() as u32);
        let (leaps, cells) = (moves.offsets().to_vec(), Vec::with_capacity((rows * cols) as usize));
        let mut graph = Self { rows, cols, leaps, cells, neighbourhoods: Arc::default() };
        let (down, across) = (graph.spans(0, rows, row_seam), graph.spans(1, cols, col_seam));
        let (mut classes, mut neighbourhoods) = (HashMap::new(), Vec::new());
        for (height, steps_down) in &down {
            let mut line = Vec::with_capacity(cols as usize);
            for (width, steps_across) in &across {
                let offset = |(&down, &across): (&Option<i64>, &Option<i64>)| Some(down? * i64::from(cols) + across?);
                let offsets: Vec<_> = steps_down.iter().zip(steps_across).map(offset).collect();
                let mask = offsets.iter().rev().fold(0, |mask, offset| mask << 1 | u16::from(offset.is_some()));
                // A move that leaves the board is only masked out, so all cells of a flat board are of one class.
                let offsets: Vec<_> =
                    offsets.iter().zip(graph.flat_offsets(cols)).map(|(own, flat)| own.unwrap_or(flat)).collect();
                let class = *classes.entry(offsets).or_insert_with_key(|offsets| {
                    let first = neighbourhoods.len() as u16;
                    neighbourhoods.extend(neighbourhoods_of(offsets));
                    first
                });
                line.resize(line.len() + *width as usize, class | mask);
            }
            (0..*height).for_each(|_| graph.cells.extend(&line));
        }
        graph.neighbourhoods = neighbourhoods.into();
        let ways_back = graph.ways_back(grid.seams());
        for (turn, hole) in board.holes().enumerate() {
            stop.check_at(turn)?;
            for (out, back) in ways_back.iter().enumerate() {
                if let Some(near) = moves.leap(hole, out).map(|near| graph.vertex(near)) {
                    graph.cells[near as usize] &= !back;
                }
            }
            let hole = graph.vertex(hole);
            graph.cells[hole as usize] = 0;
        }
        Ok(graph)
    }

    /// For each move, the mask of the one that undoes it.
    fn ways_back(&self, seams: [Seam; 2]) -> Vec<u16> {
        let is_nowhere = |axis: usize, distance: i64| match seams[axis] {
            Seam::Open => distance == 0,
            Seam::Twisted => unreachable!("{TWISTED}"),
            Seam::Straight => distance % i64::from([self.rows, self.cols][axis]) == 0,
        };
        let way_back = |out: &[i64; 2]| self.mask(|back| (0..2).all(|axis| is_nowhere(axis, out[axis] + back[axis])));
        self.leaps.iter().map(way_back).collect()
    }

    /// A bit for each move that passes `test`.
    fn mask(&self, test: impl Fn(&[i64; 2]) -> bool) -> u16 {
        self.leaps.iter().rev().fold(0, |mask, leap| mask << 1 | u16::from(test(leap)))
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
            Seam::Twisted => unreachable!("{TWISTED}"),
            Seam::Straight => Some((from + by).rem_euclid(len) - from),
        };
        let span = |ends: &[i64]| {
            ((ends[1] - ends[0]) as u32, self.leaps.iter().map(|leap| step(ends[0], leap[axis])).collect())
        };
        borders.windows(2).map(span).collect()
    }

    /// The offset of each move on a flat board that is `cols` wide.
    pub fn flat_offsets(&self, cols: u32) -> Vec<i64> {
        self.leaps.iter().map(|[down, across]| down * i64::from(cols) + across).collect()
    }

    /// A tile of this size that has no holes.
    pub fn blank_tile(&self, rows: u32, cols: u32) -> Self {
        let within = |axis: usize, len: u32| {
            (0..len).map(move |at| self.mask(|leap| (0..len.into()).contains(&(i64::from(at) + leap[axis]))))
        };
        let across: Vec<_> = within(1, cols).collect();
        let cells = within(0, rows).flat_map(|down| across.iter().map(move |across| across & down)).collect();
        let neighbourhoods = neighbourhoods_of(&self.flat_offsets(cols)).collect();
        Self { rows, cols, leaps: self.leaps.clone(), cells, neighbourhoods }
    }

    /// The tile that `blank` covers when its first cell lies on `corner`, without the moves that leave it.
    pub fn tile(&self, blank: &Self, corner: Vertex) -> Self {
        let mut tile = blank.clone();
        for (line, start) in tile.cells.chunks_mut(blank.cols as usize).zip((corner..).step_by(self.cols as usize)) {
            line.iter_mut().zip(&self.cells[start as usize..]).for_each(|(cell, own)| *cell &= own);
        }
        tile
    }

    /// The piece's moves, ascending. The index of each is its bit.
    pub fn leaps(&self) -> &[[i64; 2]] {
        &self.leaps
    }

    /// A bit for each move that the cell has.
    #[inline]
    pub fn moves(&self, vertex: Vertex) -> u8 {
        self.cells[vertex as usize] as u8
    }

    /// The cells that those of `moves` lead to which the cell has.
    #[inline]
    pub fn targets(&self, vertex: Vertex, moves: u8) -> impl ExactSizeIterator<Item = Vertex> {
        let cell = self.cells[vertex as usize] & (0xff00 | u16::from(moves));
        let Neighbourhood { offsets, len } = &self.neighbourhoods[usize::from(cell)];
        offsets[..usize::from(*len)].iter().map(move |&offset| vertex.wrapping_add(offset))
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
