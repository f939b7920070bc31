//! The cells that a run of moves covers, as bit masks. They let the verifier take up to 64 squares at a time.

use ktour_problem::{Board, Grid, Square};

/// The squares that a run of leaps visits, none twice, relative to the square that it sets out from.
pub(crate) struct Footprint {
    pub steps: u64,
    /// The least offsets in row and column, and the greatest.
    corners: [[i64; 2]; 2],
    /// The offset of the last square.
    last: [i64; 2],
    /// Offsets of cell indices, each with a bit for that cell and for the 63 after it.
    pub words: Vec<(i64, u64)>,
}

/// The square at an offset. One above or to the left of the board wraps round to a coordinate that no board has.
#[inline]
pub(crate) fn moved(square: Square, [down, across]: [i64; 2]) -> Square {
    Square::new(square.row().wrapping_add_signed(down), square.col().wrapping_add_signed(across))
}

impl Footprint {
    /// The footprint of `run`, unless one of its moves is no leap of the piece or it visits a square twice.
    pub fn of(run: &[[i8; 2]], grid: &Grid) -> Option<Self> {
        let cols = i64::try_from(grid.board().cols()).ok()?;
        let (mut at, mut corners, mut offsets) = ([0i64; 2], [[0; 2]; 2], Vec::with_capacity(run.len()));
        for step in run {
            let [a, b] = step.map(|gap| u32::from(gap.unsigned_abs()));
            grid.piece().leaps().contains(&(a.min(b), a.max(b))).then_some(())?;
            for axis in 0..2 {
                at[axis] += i64::from(step[axis]);
                corners[0][axis] = at[axis].min(corners[0][axis]);
                corners[1][axis] = at[axis].max(corners[1][axis]);
            }
            offsets.push(at[0].checked_mul(cols)?.checked_add(at[1])?);
        }
        offsets.sort_unstable();
        offsets.is_sorted_by(|a, b| a < b).then_some(())?;
        let mut words = Vec::<(i64, u64)>::new();
        for offset in offsets {
            match words.last_mut() {
                Some((first, bits)) if offset.abs_diff(*first) < 64 => *bits |= 1 << (offset - *first),
                _ => words.push((offset, 1)),
            }
        }
        Some(Self { steps: run.len() as u64, corners, last: at, words })
    }

    /// Where the run ends when it sets out from `from`, provided that it crosses no edge of the board.
    pub fn end(&self, from: Square, board: &Board) -> Option<Square> {
        let is_within = self.corners.iter().all(|&corner| board.index_of(moved(from, corner)).is_some());
        is_within.then(|| moved(from, self.last))
    }
}
