//! Random boards with holes. Manifests name them by their seed, so a seed's board never changes.

use crate::Board;

/// The largest map that is made.
const MAX_CELLS: u64 = 100_000_000;

/// The mark of a hole, and of the frame round the board. Any other cell holds its number of moves.
const HOLE: u8 = u8::MAX;

/// The frame is as wide as a knight's leap, so that no move needs a test for the edge.
const FRAME: usize = 2;

/// Why no board was made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The map would be too large.
    #[error("the board is too large: a generated map has at most {MAX_CELLS} cells")]
    TooLarge,
    /// A side is under 3.
    #[error("the board is too thin: a knight needs three rows and three columns to have two moves from a corner")]
    TooThin,
    /// The share is no percentage.
    #[error("the share of holes must be at least 0 and under 100 percent")]
    Percent,
    /// No more holes fit.
    #[error("only {placed} of {wanted} holes fit without leaving a square short of moves; ask for fewer")]
    Crowded {
        /// The holes made.
        placed: u64,
        /// The holes asked for.
        wanted: u64,
    },
    /// The size is that of a box.
    #[error("random boards are flat; give the rows and the columns, and not the size of a box")]
    Box,
}

/// The map of a rectangle of this size less `percent` of its squares, to within one.
///
/// The colours are balanced, and a knight has at least two moves from each square. Until no other place is left, no
/// hole takes a square below three moves, since squares with two force their moves and soon rule out a tour.
pub fn random_map(size: &Board, percent: f64, seed: u64) -> Result<String, GenerateError> {
    let cells = size.rows() * size.cols();
    if size.layers().is_some() {
        return Err(GenerateError::Box);
    } else if cells > MAX_CELLS {
        return Err(GenerateError::TooLarge);
    } else if size.rows().min(size.cols()) < 3 {
        return Err(GenerateError::TooThin);
    } else if !(0.0..100.0).contains(&percent) {
        return Err(GenerateError::Percent);
    }
    let pairs = ((cells as f64 * percent / 100.0 - (cells % 2) as f64) / 2.0).round() as u64;
    let pairs = pairs.min(cells / 2 - 1);
    let (rows, cols) = (size.rows() as usize, size.cols() as usize);
    let mut grid = MoveCounts::full(rows, cols, [pairs + cells % 2, pairs]);
    if (rows, cols) == (3, 3) {
        // The only square of a rectangle this wide that has no move.
        grid.dig(1, 1, 3);
    }
    let mut state = seed;
    for _ in 0..2 * cells {
        if grid.wanted == [0, 0] {
            break;
        }
        let bits = split_mix(&mut state);
        let below = |bits: u64, bound: usize| (((bits & 0xffff_ffff) * bound as u64) >> 32) as usize;
        grid.dig(below(bits >> 32, rows), below(bits, cols), 3);
    }
    for floor in [3, 2] {
        if grid.wanted != [0, 0] {
            (0..rows).for_each(|row| (0..cols).for_each(|col| grid.dig(row, col, floor)));
        }
    }
    let wanted = 2 * pairs + cells % 2;
    match grid.wanted[0] + grid.wanted[1] {
        0 => Ok(grid.map(rows, cols)),
        missing => Err(GenerateError::Crowded { placed: wanted - missing, wanted }),
    }
}

/// SplitMix64. A crate's generator may change its numbers between versions.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

struct MoveCounts {
    cells: Vec<u8>,
    width: usize,
    /// The holes still to make, of the corner's colour and of the other.
    wanted: [u64; 2],
}

impl MoveCounts {
    fn full(rows: usize, cols: usize, wanted: [u64; 2]) -> Self {
        let width = cols + 2 * FRAME;
        let mut grid = Self { cells: vec![HOLE; (rows + 2 * FRAME) * width], width, wanted };
        let ways = |at: usize, len: usize, step: usize| u8::from(at >= step) + u8::from(at + step < len);
        for row in 0..rows {
            let (first, near, far) = (grid.index(row, 0), ways(row, rows, 1), ways(row, rows, 2));
            for (col, cell) in grid.cells[first..first + cols].iter_mut().enumerate() {
                *cell = near * ways(col, cols, 2) + far * ways(col, cols, 1);
            }
        }
        grid
    }

    fn index(&self, row: usize, col: usize) -> usize {
        (row + FRAME) * self.width + col + FRAME
    }

    /// Makes a hole, if its colour needs one and each square around it keeps `floor` moves.
    fn dig(&mut self, row: usize, col: usize, floor: u8) {
        let (at, colour) = (self.index(row, col), (row + col) % 2);
        if self.wanted[colour] == 0 || self.cells[at] == HOLE {
            return;
        }
        let leaps = [self.width - 2, self.width + 2, 2 * self.width - 1, 2 * self.width + 1];
        let around = leaps.map(|leap| [at - leap, at + leap]);
        if around.as_flattened().iter().all(|&other| self.cells[other] > floor) {
            for &other in around.as_flattened() {
                self.cells[other] -= u8::from(self.cells[other] != HOLE);
            }
            self.cells[at] = HOLE;
            self.wanted[colour] -= 1;
        }
    }

    fn map(&self, rows: usize, cols: usize) -> String {
        let mut text = String::with_capacity(rows * (cols + 1));
        for first in (0..rows).map(|row| self.index(row, 0)) {
            text.extend(self.cells[first..first + cols].iter().map(|&cell| if cell == HOLE { '#' } else { '.' }));
            text.push('\n');
        }
        text
    }
}
