//! Bytes that stand for moves, as in the `moves` format. The table comes from the file under test, so nothing in it
//! is taken on trust.

use ktour_problem::{Grid, Problem, Seam, Square};

use crate::moves::{offsets, shifted};

/// The move that each byte stands for, made for one board and piece.
#[derive(Clone, Debug)]
pub struct MoveTable {
    problem: Problem,
    /// How far each byte claims to go down, and to the right.
    pub(crate) claimed: [Option<[i64; 2]>; 256],
    /// The change in row, column and cell index, modulo 2^64. A byte that is no leap of the piece has [`NO_LEAP`].
    pub(crate) leaps: [[u64; 3]; 256],
}

/// An offset that leaves every board. It ends the verifier's fast path, so that the move gets the full check.
const NO_LEAP: [u64; 3] = [1 << 63, 0, 0];

impl MoveTable {
    /// A table of bytes, each with its offset down and to the right. An offset that is no move is a fault when used.
    pub fn new(problem: &Problem, entries: impl IntoIterator<Item = (u8, [i64; 2])>) -> Self {
        let legal = problem.grid().map(Grid::piece).map(offsets).unwrap_or_default();
        let (mut claimed, mut leaps) = ([None; 256], [NO_LEAP; 256]);
        for (byte, offset) in entries {
            let [down, across] = offset.map(i64::cast_unsigned);
            let index = down.wrapping_mul(problem.board().cols()).wrapping_add(across);
            claimed[usize::from(byte)] = Some(offset);
            leaps[usize::from(byte)] = if legal.contains(&offset) { [down, across, index] } else { NO_LEAP };
        }
        Self { problem: problem.clone(), claimed, leaps }
    }

    /// Where `byte` claims to lead from `from`, if it is in the table and that cell is on the board.
    #[inline]
    pub fn claim(&self, from: Square, byte: u8) -> Option<Square> {
        let seams = self.problem.grid().map_or([Seam::Open; 2], Grid::seams);
        shifted(self.problem.board(), seams, from, self.claimed[usize::from(byte)]?)
    }

    /// Whether `problem` has the sides, the gluing and the piece that the table was made for.
    pub(crate) fn suits(&self, problem: &Problem) -> bool {
        let [own, other] = [&self.problem, problem].map(|problem| {
            (problem.board().rows(), problem.board().cols(), problem.grid().map(|grid| (grid.seams(), grid.piece())))
        });
        own == other
    }
}
