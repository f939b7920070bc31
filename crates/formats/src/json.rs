//! The JSON results. Each is one object on one line, and a key keeps its meaning while `schema` stays the same.

use std::io::{self, Write};

use ktour_problem::{Origin, Problem, SerialProblem};
use ktour_stop::Encoded;
use ktour_verify::{Measures, Tour, Verified};
use serde::{Deserialize, Serialize};

pub(crate) use crate::steps::Steps;
use crate::{Answer, BoardTaken, Cause, Invalid, Objective, ReadError, spell};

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
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        partial: bool,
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

pub(crate) fn write_answer(
    mut out: impl Write,
    answer: &Answer,
    problem: Option<&Problem>,
    cost: Cost,
    objective: Option<Objective>,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(flatten)]
        status: Status<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        objective: Option<Objective>,
        seconds: f64,
        #[serde(flatten)]
        formula: Option<Formula>,
        #[serde(skip_serializing_if = "Option::is_none")]
        origin: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        problem: Option<SerialProblem>,
    }
    let status = match answer {
        Answer::Found { tour, engine } => {
            Status::Found { closed: tour.is_closed(), partial: tour.is_partial(), engine }
        }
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
    let body = Body { status, objective, seconds, formula, origin, problem: problem.map(SerialProblem::of) };
    let Answer::Found { tour, .. } = answer else { return write(out, body) };
    // The tour comes last, so that a reader who meets it knows the problem and need not hold it.
    let mut head = Vec::new();
    write(&mut head, body)?;
    out.write_all(&head[..head.len() - "}\n".len()])?;
    out.write_all(b",\"tour\":")?;
    write_steps(&mut out, tour)?;
    out.write_all(b"}\n")
}

/// Writes the value of a `tour` key: rows and columns, or the names of a graph's vertices.
pub fn write_steps(mut out: impl Write, tour: &Tour) -> io::Result<()> {
    match tour.problem().network() {
        Some(network) => spell::vertices(&mut out, tour, ["[", "]", ","], !network.is_numeric()),
        None => spell::pairs(&mut out, tour, ["[", "]", ","]),
    }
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
        Valid {
            valid: bool,
            closed: bool,
            squares: u64,
            board: &'a BoardTaken,
            #[serde(flatten)]
            measures: Option<Measures>,
        },
        Invalid {
            valid: bool,
            reason: &'a str,
            code: &'a str,
            step: Option<u64>,
            board: &'a BoardTaken,
        },
    }
    let body = match *verdict {
        Ok(Verified { closed, squares, measures }) => Body::Valid { valid: true, closed, squares, board, measures },
        Err(Invalid { ref reason, code, step }) => Body::Invalid { valid: false, reason, code, step, board },
    };
    write(out, body)
}

/// What `verify` needs of an answer. Only the tour is required, so that other programs can write one.
pub(crate) struct StoredTour {
    pub steps: Steps,
    pub is_partial: bool,
    pub origin: Option<Origin>,
    pub problem: Option<Problem>,
}

pub(crate) fn read_origin(first: u64) -> Result<Origin, Cause> {
    let origin = [Origin::Zero, Origin::One].into_iter().find(|origin| origin.first() == first);
    origin.ok_or_else(|| Cause::Json("\"origin\" must be 0 or 1".into()))
}

/// A [`StoredTour`] as it is parsed.
#[derive(Default, Deserialize)]
pub(crate) struct TourBody {
    pub schema: Option<u32>,
    pub reason: Option<String>,
    pub tour: Option<Steps>,
    pub partial: Option<bool>,
    pub origin: Option<u64>,
    pub problem: Option<SerialProblem>,
}

/// Reads a problem that stands alone, in a comment.
pub(crate) fn read_problem(json: &str) -> Result<Problem, Cause> {
    Ok(serde_json::from_str::<SerialProblem>(json).map_err(|error| Cause::json(&error))?.to_problem()?)
}

pub(crate) fn located(error: serde_json::Error) -> ReadError {
    if error.is_io() {
        return io::Error::from(error).into();
    }
    ReadError { column: Some(error.column()), ..Cause::json(&error).on_line(error.line()) }
}

pub(crate) fn read_tour(body: TourBody) -> Result<StoredTour, ReadError> {
    if let Some(schema) = body.schema.filter(|&schema| schema != SCHEMA) {
        return Err(Cause::Schema(schema).into());
    }
    let origin = body.origin.map(read_origin).transpose()?;
    let no_tour = || Cause::NoTour(body.reason.unwrap_or_else(|| "the JSON has no \"tour\" key".into()));
    let (is_partial, steps) = (body.partial == Some(true), body.tour.ok_or_else(no_tour)?);
    Ok(StoredTour {
        steps,
        is_partial,
        origin,
        problem: body.problem.as_ref().map(SerialProblem::to_problem).transpose()?,
    })
}
