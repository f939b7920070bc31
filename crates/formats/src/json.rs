//! What the readers of JSON share, and a problem as JSON of its own.

use std::io::{self, BufReader, Read, Write};

use ktour_problem::{Origin, Problem, SerialProblem};
use serde_json::de::{Deserializer, IoRead};

use crate::decode::{self, BOARD_LIMIT};
use crate::error::{Cause, ReadError};

/// The version of the JSON results.
pub const SCHEMA: u32 = 1;

/// Starts the comment that carries the problem, in a format that has no other place for it.
pub(crate) const PROBLEM_TAG: &str = "ktour-problem";

/// Writes a problem as one line of JSON, in the form that results, proofs and formulas carry it in.
///
/// # Errors
/// If `out` fails.
pub fn write_problem(out: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string(&SerialProblem::of(problem))?)
}

/// Reads what [`write_problem`] writes.
///
/// # Errors
/// If the input cannot be read, is not a stored problem, or has a rule that this version does not know.
pub fn read_problem(input: impl Read) -> Result<Problem, ReadError> {
    let text = decode::read_text(input, BOARD_LIMIT)?;
    decode::require_decoded(&text)?;
    parse_problem(&text)
}

pub(crate) fn parse_problem(json: &str) -> Result<Problem, ReadError> {
    Ok(serde_json::from_str::<SerialProblem>(json).map_err(located)?.to_problem()?)
}

/// A parser of a stream. It takes single bytes, which is fast only from a `BufReader` that it owns.
pub(crate) fn stream_parser(input: &mut dyn Read) -> Deserializer<IoRead<BufReader<&mut dyn Read>>> {
    Deserializer::from_reader(BufReader::new(input))
}

/// The origin that the value of an `origin` key stands for.
pub(crate) fn origin(first: u64) -> Result<Origin, Cause> {
    let origin = [Origin::Zero, Origin::One].into_iter().find(|origin| origin.first() == first);
    origin.ok_or_else(|| Cause::Json("\"origin\" must be 0 or 1".into()))
}

/// A JSON error as a [`ReadError`] with the same position.
pub(crate) fn located(error: serde_json::Error) -> ReadError {
    if error.is_io() {
        io::Error::from(error).into()
    } else {
        Cause::json(&error).at(error.line(), Some(error.column()))
    }
}
