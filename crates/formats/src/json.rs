//! The JSON results. Each is one object on one line, and a key keeps its meaning while `schema` stays the same.

use std::io::{self, Write};

use ktour_board::{Origin, Problem, SerialProblem};
use ktour_stop::Encoded;
use ktour_verify::{Tour, Verified};
use serde::{Deserialize, Serialize, Serializer};

use crate::{Answer, BoardTaken, Cause, Invalid, ReadError};

/// The version of the results.
pub const SCHEMA: u32 = 1;

/// The code of a "none" that is only the word of an outside solver.
pub const SOLVER_UNSAT: &str = "solver-unsat";

pub(crate) fn write(mut out: impl Write, body: impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Versioned<T> {
        schema: u32,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_writer(&mut out, &Versioned { schema: SCHEMA, body })?;
    out.write_all(b"\n")
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Status<'a> {
    Found {
        closed: bool,
        #[serde(serialize_with = "pairs")]
        tour: &'a Tour,
        engine: &'a str,
    },
    None {
        reason: &'a str,
        code: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        verified: Option<bool>,
    },
    Unknown {
        reason: &'a str,
        code: &'a str,
    },
    Error {
        reason: &'a str,
        code: &'a str,
    },
}

fn pairs<S: Serializer>(tour: &Tour, serializer: S) -> Result<S::Ok, S::Error> {
    let first = tour.problem().origin().first();
    serializer.collect_seq(tour.squares().map(|square| [square.row() + first, square.col() + first]))
}

/// What an answer took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The wall-clock time.
    pub seconds: f64,
    /// The formula, if the SAT engine finished one.
    pub encoded: Option<Encoded>,
}

#[derive(Serialize)]
struct Formula {
    variables: u64,
    clauses: u64,
    encoding_seconds: f64,
}

pub(crate) fn write_answer(out: impl Write, answer: &Answer, problem: Option<&Problem>, cost: Cost) -> io::Result<()> {
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(flatten)]
        status: Status<'a>,
        seconds: f64,
        #[serde(flatten)]
        formula: Option<Formula>,
        #[serde(skip_serializing_if = "Option::is_none")]
        origin: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        problem: Option<SerialProblem>,
    }
    let status = match answer {
        Answer::Found { tour, engine } => Status::Found { closed: tour.is_closed(), tour, engine },
        Answer::None { code, reason } => {
            Status::None { reason, code, verified: (*code == SOLVER_UNSAT).then_some(false) }
        }
        Answer::Unknown { code, reason } => Status::Unknown { reason, code },
    };
    let rounded = |seconds: f64| (seconds * 1e6).round() / 1e6;
    let formula = cost.encoded.map(|Encoded { variables, clauses, time }| Formula {
        variables,
        clauses,
        encoding_seconds: rounded(time.as_secs_f64()),
    });
    let (seconds, origin) = (rounded(cost.seconds), problem.map(|problem| problem.origin().first()));
    write(out, Body { status, seconds, formula, origin, problem: problem.map(SerialProblem::of) })
}

/// Writes an error.
pub fn write_error(out: impl Write, code: &str, reason: &str) -> io::Result<()> {
    write(out, Status::Error { reason, code })
}

/// Writes the verdict on a tour.
pub fn write_verdict(out: impl Write, verdict: &Result<Verified, Invalid>, board: &BoardTaken) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Body<'a> {
        Valid { valid: bool, closed: bool, squares: u64, board: &'a BoardTaken },
        Invalid { valid: bool, reason: &'a str, code: &'a str, step: Option<u64>, board: &'a BoardTaken },
    }
    let body = match *verdict {
        Ok(Verified { closed, squares }) => Body::Valid { valid: true, closed, squares, board },
        Err(Invalid { ref reason, code, step }) => Body::Invalid { valid: false, reason, code, step, board },
    };
    write(out, body)
}

/// What `verify` needs of an answer. Only the tour is required, so that other programs can write one.
pub(crate) struct StoredTour {
    pub pairs: Vec<[u64; 2]>,
    pub origin: Option<Origin>,
    pub problem: Option<Problem>,
}

pub(crate) fn read_origin(first: u64) -> Result<Origin, Cause> {
    let origin = [Origin::Zero, Origin::One].into_iter().find(|origin| origin.first() == first);
    origin.ok_or_else(|| Cause::Json("\"origin\" must be 0 or 1".into()))
}

pub(crate) fn read_tour(text: &str) -> Result<StoredTour, ReadError> {
    #[derive(Deserialize)]
    struct Body {
        schema: Option<u32>,
        reason: Option<String>,
        tour: Option<Vec<[u64; 2]>>,
        origin: Option<u64>,
        problem: Option<SerialProblem>,
    }
    let body: Body = serde_json::from_str(text)
        .map_err(|error| ReadError { column: Some(error.column()), ..Cause::json(&error).on_line(error.line()) })?;
    if let Some(schema) = body.schema.filter(|&schema| schema != SCHEMA) {
        return Err(Cause::Schema(schema).into());
    }
    let origin = body.origin.map(read_origin).transpose()?;
    let no_tour = || Cause::NoTour(body.reason.unwrap_or_else(|| "the JSON has no \"tour\" key".into()));
    let pairs = body.tour.ok_or_else(no_tour)?;
    Ok(StoredTour { pairs, origin, problem: body.problem.as_ref().map(SerialProblem::to_problem).transpose()? })
}
