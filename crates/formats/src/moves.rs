//! The moves format, the most compact form of a tour: a line of JSON, then one printable byte for each move.
//!
//! The header carries the problem, the first square, and the offset that each letter stands for.

use std::io::{self, Write};

use ktour_problem::{Grid, SerialProblem};
use ktour_verify::{Tour, leaps_of, runs_of};
use serde::{Deserialize, Serialize};

use crate::write::Buffered;

pub(crate) const VERSION: u64 = 1;

/// Every printable byte but the blank, in the order in which they are given to the moves.
pub(crate) const ALPHABET: &str =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!#$%&()*+,-./:;<=>?@[]^_{|}~`'\"\\";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredHeader {
    #[serde(rename = "ktour-moves")]
    pub version: u64,
    pub origin: u64,
    pub problem: SerialProblem,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    pub first: [u64; 2],
    pub length: u64,
    pub letters: String,
    pub moves: Vec<[i64; 2]>,
}

pub(crate) fn write(out: &mut Buffered, tour: &Tour) -> io::Result<()> {
    let (problem, moves) = (tour.problem(), tour.problem().moves());
    let unwritable = || io::Error::other("the tour has a move with no letter");
    let letters = ALPHABET.get(..moves.max_degree()).ok_or_else(unwritable)?;
    let mut squares = tour.squares();
    let mut at = squares.next().ok_or_else(unwritable)?;
    let header = StoredHeader {
        version: VERSION,
        origin: problem.origin().first(),
        problem: SerialProblem::of(problem),
        partial: tour.is_partial(),
        first: [at.row() + 1, at.col() + 1],
        length: tour.len() - 1,
        letters: letters.into(),
        moves: moves.offsets().into(),
    };
    writeln!(out, "{}", serde_json::to_string(&header)?)?;
    let letter = |index: usize| letters.as_bytes()[index];
    let find = |step: [i64; 2]| moves.offsets().binary_search(&step).ok();
    // A constructed tour repeats a few runs of moves, so each run is turned into letters only once.
    if let Some(runs) = runs_of(tour).filter(|_| problem.grid().is_some_and(Grid::is_flat)) {
        let to_letters = |run: &Vec<[i8; 2]>| run.iter().map(|step| find(step.map(i64::from)).map(letter)).collect();
        let lettered: Vec<Option<Vec<u8>>> = runs.runs.iter().map(to_letters).collect();
        for &run in &runs.order {
            out.write_all(lettered[run as usize].as_ref().ok_or_else(unwritable)?)?;
        }
    } else if let Some(leaps) = leaps_of(tour).filter(|leaps| leaps.offsets == moves.offsets()) {
        for part in leaps.order.chunks(1 << 16) {
            out.write_all(&part.iter().map(|&leap| letter(leap.into())).collect::<Vec<_>>())?;
        }
    } else {
        for to in squares {
            out.write_all(&[letter(moves.index_between(at, to).ok_or_else(unwritable)?)])?;
            at = to;
        }
    }
    out.write_all(b"\n")
}
