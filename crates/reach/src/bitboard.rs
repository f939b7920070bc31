//! Breadth-first search of a board, 64 cells of a row at a time.
//!
//! Only the words that hold the frontier are visited, so a search costs the area that it covers and not the area
//! times its depth. A cell keeps its distance modulo 3, which is enough to step back along a shortest path.

use ktour_problem::{Moves, Problem, Square};
use ktour_stop::Stopped;

use crate::Budget;
use crate::space::place;
use crate::walk::{Parity, Walk, fits};

/// The most words in a board: a little over 4 × 10^9 cells of a wide one.
pub(crate) const MAX_WORDS: u64 = 1 << 26;

/// The bit planes of a word. All zeros is a word of squares not yet reached, so untouched memory costs nothing.
type Word = [u64; 4];
/// Holes, and squares that were reached.
const CLOSED: usize = 0;
/// Squares reached on the level in the making.
const FRESH: usize = 1;
/// This plane and the next hold the distance modulo 3, plus 1.
const THIRDS: usize = 2;

pub(crate) fn words(problem: &Problem) -> u64 {
    problem.board().rows() * problem.board().cols().div_ceil(64)
}

/// Squares of one word, all at one distance.
#[derive(Clone, Copy)]
struct Run {
    row: u32,
    word: u32,
    bits: u64,
}

pub(crate) struct Flood<'a> {
    problem: &'a Problem,
    moves: Moves,
    rows: i64,
    /// Words in a row.
    width: i64,
    /// One board, or one for even and one for odd numbers of moves.
    layers: Vec<Vec<Word>>,
    /// Rows down, whole words across, and bits across. A leap round the cylinder is a second shift.
    shifts: Vec<(i64, i64, u32)>,
    frontier: Vec<Run>,
    spare: Vec<Run>,
    pub depth: u64,
    work: usize,
}

impl<'a> Flood<'a> {
    /// With `by_parity`, a square is reached once in an even and once in an odd number of moves.
    pub fn new(problem: &'a Problem, source: Square, by_parity: bool, budget: Budget) -> Result<Self, Stopped> {
        let (board, moves, count) = (problem.board(), problem.moves(), 1 + usize::from(by_parity));
        let (cols, width) = (board.cols() as i64, board.cols().div_ceil(64));
        budget.afford(words(problem) as usize * size_of::<Word>() * count)?;
        let layer = |_| {
            let mut layer = vec![[0; 4]; words(problem) as usize];
            for hole in board.holes() {
                layer[(hole.row() * width + hole.col() / 64) as usize][CLOSED] |= 1 << (hole.col() % 64);
            }
            layer
        };
        let mut shifts = Vec::new();
        for &[down, across] in moves.offsets() {
            let round = (problem.wrap().cols() && across != 0).then(|| across - cols * across.signum());
            shifts.extend([across].into_iter().chain(round).map(|by| (down, by >> 6, (by & 63) as u32)));
        }
        let first = Run { row: source.row() as u32, word: (source.col() / 64) as u32, bits: 1 << (source.col() % 64) };
        let mut layers: Vec<_> = (0..count).map(layer).collect();
        let word = &mut layers[0][(source.row() * width + source.col() / 64) as usize];
        word[CLOSED] |= first.bits;
        word[THIRDS] |= first.bits;
        let (rows, width, frontier) = (board.rows() as i64, width as i64, vec![first]);
        Ok(Self { problem, moves, rows, width, layers, shifts, frontier, spare: Vec::new(), depth: 0, work: 0 })
    }

    /// Makes one more move, and says whether it reached anything new.
    pub fn advance(&mut self, budget: Budget) -> Result<bool, Stopped> {
        self.depth += 1;
        let (rows, width, wraps) = (self.rows, self.width, self.problem.wrap().rows());
        let last_cells = u64::MAX >> (self.problem.board().cols().wrapping_neg() % 64);
        let layer = self.depth as usize % self.layers.len();
        let (layer, next) = (&mut self.layers[layer], &mut self.spare);
        next.clear();
        for run in &self.frontier {
            self.work += 1;
            budget.stop.check_at(self.work)?;
            for &(down, words, bits) in &self.shifts {
                let mut row = i64::from(run.row) + down;
                if !(0..rows).contains(&row) {
                    if !wraps {
                        continue;
                    }
                    row = row.rem_euclid(rows);
                }
                let (low, shifted) = (i64::from(run.word) + words, u128::from(run.bits) << bits);
                for (word, bits) in [(low, shifted as u64), (low + 1, (shifted >> 64) as u64)] {
                    if bits == 0 || !(0..width).contains(&word) {
                        continue;
                    }
                    let planes = &mut layer[(row * width + word) as usize];
                    let new = bits & !planes[CLOSED] & if word == width - 1 { last_cells } else { u64::MAX };
                    if planes[FRESH] == 0 && new != 0 {
                        next.push(Run { row: row as u32, word: word as u32, bits: 0 });
                    }
                    planes[FRESH] |= new;
                }
            }
        }
        let third = self.depth % 3 + 1;
        for run in next.iter_mut() {
            let planes = &mut layer[(i64::from(run.row) * width + i64::from(run.word)) as usize];
            run.bits = std::mem::take(&mut planes[FRESH]);
            planes[CLOSED] |= run.bits;
            planes[THIRDS] |= run.bits * (third & 1);
            planes[THIRDS + 1] |= run.bits * (third >> 1);
        }
        std::mem::swap(&mut self.frontier, &mut self.spare);
        if self.depth.is_multiple_of(64) {
            budget.stop.report("searching, at move", self.depth, None);
        }
        Ok(!self.frontier.is_empty())
    }

    /// The squares first reached by the latest move.
    pub fn frontier(&self) -> impl Iterator<Item = Square> + '_ {
        self.frontier.iter().flat_map(|run| {
            let rests = std::iter::successors(Some(run.bits), |bits| Some(bits & (bits - 1)).filter(|&rest| rest != 0));
            rests.map(|rest| Square::new(run.row.into(), u64::from(run.word) * 64 + u64::from(rest.trailing_zeros())))
        })
    }

    /// Whether `square` is at `depth`, given that it is not reached or within two moves of that.
    fn is_at(&self, square: Square, depth: u64) -> bool {
        let layer = &self.layers[depth as usize % self.layers.len()];
        let planes = layer[(square.row() * self.width as u64 + square.col() / 64) as usize];
        let bit = |plane: usize| planes[plane] >> (square.col() % 64) & 1;
        bit(THIRDS) + 2 * bit(THIRDS + 1) == depth % 3 + 1
    }
}

/// The shortest walk of that parity. The search starts from `to`, so that stepping back goes forwards.
pub(crate) fn shortest(
    problem: &Problem,
    from: Square,
    to: Square,
    parity: Parity,
    budget: Budget,
) -> Result<Option<Walk>, Stopped> {
    let mut flood = Flood::new(problem, to, parity.is_some(), budget)?;
    while !(fits(flood.depth.into(), parity) && flood.is_at(from, flood.depth)) {
        if !flood.advance(budget)? {
            return Ok(None);
        }
    }
    let nearer = |&(at, left): &(Square, u64)| {
        let left = left.checked_sub(1)?;
        flood.moves.from(at).find(|&next| flood.is_at(next, left)).map(|next| (next, left))
    };
    let path = || std::iter::successors(Some((from, flood.depth)), nearer).map(|(at, _)| place(at)).collect();
    Ok(Some(Walk::new(flood.depth.into(), path)))
}
