//! Breadth-first search of a board, 64 cells of a row at a time.
//!
//! This is its own search, and not the one in `graph`, because it moves whole words and takes half a byte a cell. Only
//! the words that hold the frontier are visited, so a search costs the area that it covers, and not the area times its
//! depth. A cell keeps its distance modulo 3, which is enough to step back along a shortest path.

use ktour_graph::UNREACHED;
use ktour_problem::{Board, Grid, Moves, Seam, Square};
use ktour_stop::Stopped;

use crate::limits::Limits;
use crate::route::{Parity, UncheckedRoute, has_parity};
use crate::terrain::vector;

/// The most words in a board: a little over 4 × 10^9 cells of a wide one.
const MAX_WORDS: u64 = 1 << 26;

/// The bit planes of a word. All zeros is a word of squares not yet reached, so untouched memory costs nothing.
type Word = [u64; 4];
/// Holes, and squares that were reached.
const CLOSED: usize = 0;
/// Squares reached on the level that is being built.
const FRESH: usize = 1;
/// This plane and the next hold the distance modulo 3, plus 1.
const THIRDS: usize = 2;

fn words(board: &Board) -> u64 {
    board.rows() * board.cols().div_ceil(64)
}

/// Whether a board is small enough to search.
pub(crate) fn fits(board: &Board) -> bool {
    words(board) <= MAX_WORDS
}

/// Squares of one word, all at one distance.
#[derive(Clone, Copy)]
struct FrontierWord {
    row: u32,
    word: u32,
    bits: u64,
}

struct BitboardBfs<'a> {
    grid: &'a Grid,
    moves: Moves,
    rows: i64,
    /// Words in a row.
    width: i64,
    /// One board, or one for even and one for odd numbers of moves.
    layers: Vec<Vec<Word>>,
    /// Each leap as rows down, whole words across and bits across. A leap that can cross the seam has a second shift.
    shifts: Vec<(i64, i64, u32)>,
    frontier: Vec<FrontierWord>,
    spare: Vec<FrontierWord>,
    depth: u64,
    work: usize,
}

impl<'a> BitboardBfs<'a> {
    /// With two layers, a square is reached once in an even and once in an odd number of moves.
    fn new(grid: &'a Grid, source: Square, layer_count: usize, limits: Limits) -> Result<Self, Stopped> {
        let (board, moves, [_, col_seam]) = (grid.board(), Moves::on_grid(grid), grid.seams());
        let (cols, width) = (board.cols() as i64, board.cols().div_ceil(64));
        limits.afford(words(board) as usize * size_of::<Word>() * layer_count)?;
        let layer = |_| {
            let mut layer = vec![[0; 4]; words(board) as usize];
            for hole in board.holes() {
                layer[(hole.row() * width + hole.col() / 64) as usize][CLOSED] |= 1 << (hole.col() % 64);
            }
            layer
        };
        let mut shifts = Vec::new();
        for &[down, across] in moves.offsets() {
            let wrapped = match col_seam {
                Seam::Open => None,
                Seam::Straight => (across != 0).then(|| across - cols * across.signum()),
                Seam::Twisted => unreachable!("a twisted board is searched cell by cell"),
            };
            shifts.extend([across].into_iter().chain(wrapped).map(|by| (down, by >> 6, (by & 63) as u32)));
        }
        let first =
            FrontierWord { row: source.row() as u32, word: (source.col() / 64) as u32, bits: 1 << (source.col() % 64) };
        let mut layers: Vec<_> = (0..layer_count).map(layer).collect();
        let word = &mut layers[0][(source.row() * width + source.col() / 64) as usize];
        word[CLOSED] |= first.bits;
        word[THIRDS] |= first.bits;
        let (rows, width, frontier) = (board.rows() as i64, width as i64, vec![first]);
        Ok(Self { grid, moves, rows, width, layers, shifts, frontier, spare: Vec::new(), depth: 0, work: 0 })
    }

    /// Makes one more move, and says whether it reached anything new.
    fn advance(&mut self, limits: Limits) -> Result<bool, Stopped> {
        self.depth += 1;
        let (rows, width, [row_seam, _]) = (self.rows, self.width, self.grid.seams());
        let last_cells = u64::MAX >> (self.grid.board().cols().wrapping_neg() % 64);
        let layer = self.depth as usize % self.layers.len();
        let (layer, next) = (&mut self.layers[layer], &mut self.spare);
        next.clear();
        for entry in &self.frontier {
            self.work += 1;
            limits.stop.check_at(self.work)?;
            for &(down, words, bits) in &self.shifts {
                let mut row = i64::from(entry.row) + down;
                if !(0..rows).contains(&row) {
                    match row_seam {
                        Seam::Open => continue,
                        Seam::Straight | Seam::Twisted => row = row.rem_euclid(rows),
                    }
                }
                let (low, shifted) = (i64::from(entry.word) + words, u128::from(entry.bits) << bits);
                for (word, bits) in [(low, shifted as u64), (low + 1, (shifted >> 64) as u64)] {
                    if bits == 0 || !(0..width).contains(&word) {
                        continue;
                    }
                    let planes = &mut layer[(row * width + word) as usize];
                    let new = bits & !planes[CLOSED] & if word == width - 1 { last_cells } else { u64::MAX };
                    if planes[FRESH] == 0 && new != 0 {
                        next.push(FrontierWord { row: row as u32, word: word as u32, bits: 0 });
                    }
                    planes[FRESH] |= new;
                }
            }
        }
        let third = self.depth % 3 + 1;
        for entry in next.iter_mut() {
            let planes = &mut layer[(i64::from(entry.row) * width + i64::from(entry.word)) as usize];
            entry.bits = std::mem::take(&mut planes[FRESH]);
            planes[CLOSED] |= entry.bits;
            planes[THIRDS] |= entry.bits * (third & 1);
            planes[THIRDS + 1] |= entry.bits * (third >> 1);
        }
        std::mem::swap(&mut self.frontier, &mut self.spare);
        if self.depth.is_multiple_of(64) {
            limits.stop.report("searching, at move", self.depth, None);
        }
        Ok(!self.frontier.is_empty())
    }

    /// The squares first reached by the latest move.
    fn frontier(&self) -> impl Iterator<Item = Square> + '_ {
        self.frontier.iter().flat_map(|entry| {
            let rests =
                std::iter::successors(Some(entry.bits), |bits| Some(bits & (bits - 1)).filter(|&rest| rest != 0));
            rests.map(|rest| {
                Square::new(entry.row.into(), u64::from(entry.word) * 64 + u64::from(rest.trailing_zeros()))
            })
        })
    }

    /// Whether `square` is at `depth`, given that it is either unreached or within two moves of that depth.
    fn is_at(&self, square: Square, depth: u64) -> bool {
        let layer = &self.layers[depth as usize % self.layers.len()];
        let planes = layer[(square.row() * self.width as u64 + square.col() / 64) as usize];
        let bit = |plane: usize| planes[plane] >> (square.col() % 64) & 1;
        bit(THIRDS) + 2 * bit(THIRDS + 1) == depth % 3 + 1
    }
}

/// The fewest moves to each cell, row by row, or [`UNREACHED`]. With two `layers`, the table of even walks is followed
/// by that of odd ones.
pub(crate) fn distances(grid: &Grid, source: Square, layers: usize, limits: Limits) -> Result<Vec<u32>, Stopped> {
    let (board, cols) = (grid.board(), grid.board().cols());
    let cells = (board.rows() * cols) as usize;
    limits.afford((cells * size_of::<u32>() + words(board) as usize * size_of::<Word>()) * layers)?;
    let (mut bfs, mut tables) = (BitboardBfs::new(grid, source, layers, limits)?, vec![UNREACHED; cells * layers]);
    loop {
        let table = &mut tables[bfs.depth as usize % layers * cells..];
        bfs.frontier().for_each(|at| table[(at.row() * cols + at.col()) as usize] = bfs.depth as u32);
        if !bfs.advance(limits)? {
            return Ok(tables);
        }
    }
}

/// The shortest walk of that parity. The search starts from `to`, so that stepping back goes forwards.
pub(crate) fn shortest(
    grid: &Grid,
    from: Square,
    to: Square,
    parity: Parity,
    limits: Limits,
) -> Result<Option<UncheckedRoute>, Stopped> {
    let mut bfs = BitboardBfs::new(grid, to, 1 + usize::from(parity.is_some()), limits)?;
    while !(has_parity(bfs.depth.into(), parity) && bfs.is_at(from, bfs.depth)) {
        if !bfs.advance(limits)? {
            return Ok(None);
        }
    }
    let nearer = |&(at, left): &(Square, u64)| {
        let left = left.checked_sub(1)?;
        bfs.moves.from(at).find(|&next| bfs.is_at(next, left)).map(|next| (next, left))
    };
    let path = || std::iter::successors(Some((from, bfs.depth)), nearer).map(|(at, _)| vector(at)).collect();
    Ok(Some(UncheckedRoute::new(bfs.depth.into(), path)))
}
