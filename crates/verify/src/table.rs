//! Bytes that stand for moves. The table comes from the file under test, so nothing in it is taken on trust.

use ktour_problem::{Problem, Square};

/// What each byte stands for, made for one problem.
#[derive(Clone, Debug)]
pub struct MoveTable {
    pub(crate) problem: Problem,
    /// How far the byte claims to go down, and to the right.
    pub(crate) claimed: [Option<[i64; 2]>; 256],
    /// The change in row, column and index, modulo 2^64. A byte that is no plain leap of the piece has [`DETOUR`].
    pub(crate) leaps: [[u64; 3]; 256],
}

/// Leaves every board, which sends the move to the check that takes one square at a time.
const DETOUR: [u64; 3] = [1 << 63, 0, 0];

impl MoveTable {
    /// A table of bytes, each with its step down and to the right. One that is no move is a fault where it is used.
    pub fn new(problem: &Problem, entries: impl IntoIterator<Item = (u8, [i64; 2])>) -> Self {
        let (mut claimed, mut leaps) = ([None; 256], [DETOUR; 256]);
        for (byte, step) in entries {
            let [a, b] = step.map(i64::unsigned_abs);
            let sides = (a.min(b), a.max(b));
            let is_leap = problem.network().is_none()
                && problem.piece().leaps().iter().any(|&(short, long)| (short.into(), long.into()) == sides);
            let [down, across] = step.map(i64::cast_unsigned);
            let index = down.wrapping_mul(problem.board().cols()).wrapping_add(across);
            claimed[usize::from(byte)] = Some(step);
            leaps[usize::from(byte)] = if is_leap { [down, across, index] } else { DETOUR };
        }
        Self { problem: problem.clone(), claimed, leaps }
    }

    /// Where `byte` claims to lead from `from`, if it is in the table and that is on the rectangle.
    pub fn claim(&self, from: Square, byte: u8) -> Option<Square> {
        self.land(from, self.claimed[usize::from(byte)]?)
    }

    /// Where `step` leads from `from`, unless it leaves the rectangle.
    pub(crate) fn land(&self, from: Square, [down, across]: [i64; 2]) -> Option<Square> {
        let (board, wrap) = (self.problem.board(), self.problem.wrap());
        let along = |from: u64, step: i64, side: u64, wraps: bool| {
            let step = if wraps { step.rem_euclid(side.cast_signed()) } else { step };
            from.checked_add_signed(step).map(|to| if wraps { to % side } else { to }).filter(|&to| to < side)
        };
        let row = along(from.row(), down, board.rows(), wrap.rows())?;
        Some(Square::new(row, along(from.col(), across, board.cols(), wrap.cols())?))
    }
}
