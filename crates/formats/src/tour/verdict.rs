//! The verdict on a tour that was read, and how it is reported.

use std::io::{self, Write};

use ktour_problem::{Board, Domain, Problem};
use ktour_verify::{Fault, MAX_MEASURED_SQUARES, Objective, Verified, Verifier};
use serde::Serialize;

use super::measures::Measures;
use crate::describe::with_holes;
use crate::envelope::Envelope;
use crate::message::{Message, Notes, Setting, counted, message};

/// Whether a tour that was read is valid, and for which problem.
#[derive(Clone, Debug)]
pub struct Verdict {
    pub(super) problem: Problem,
    pub(super) board: BoardUsed,
    pub(super) notes: Notes,
    pub(super) result: Result<Verified, InvalidTour>,
}

impl Verdict {
    /// Whether the verifier accepted the tour.
    pub fn is_valid(&self) -> bool {
        self.result.is_ok()
    }

    /// The first fault of an invalid tour.
    pub fn fault(&self) -> Option<&InvalidTour> {
        self.result.as_ref().err()
    }

    /// How many squares a valid tour visits.
    pub fn squares(&self) -> Option<u64> {
        self.result.as_ref().ok().map(|verified| verified.squares)
    }

    /// Whether the tour is valid and ends one move from its start.
    pub fn is_closed(&self) -> bool {
        self.result.as_ref().is_ok_and(|verified| verified.closed)
    }

    /// The measures of a valid tour, unless it is in a box, a graph or a very large board.
    pub fn measures(&self) -> Option<Measures> {
        self.result.as_ref().ok()?.measures.map(Measures)
    }

    /// Whether a valid tour of a full rectangle is magic: the steps of each row have one sum, and so have those of each
    /// column. There is no answer for other boards, nor for a path that leaves squares out.
    pub fn is_magic(&self) -> Option<bool> {
        self.result.as_ref().ok()?.magic
    }

    /// The problem that the tour was checked against.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// How an unusual input was read.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// A report of several lines: the verdict, the board that was used, and the measures of a valid tour.
    pub fn message(&self) -> Message {
        let board = message!["\nboard: ", self.board.message()];
        let Verified { squares, closed, measures, magic } = match &self.result {
            Ok(verified) => *verified,
            Err(fault) => return message!["invalid: ", fault.message(), board],
        };
        let (kind, total) = (if closed { "a closed" } else { "an open" }, self.problem.square_count());
        let all = counted(total, if self.problem.network().is_none() { "square" } else { "vertex" });
        let extent =
            if squares < total { format!("path through {squares} of {all}") } else { format!("tour of {all}") };
        let magic = if magic == Some(true) { "\nmagic: all rows have one sum, and so have all columns" } else { "" };
        let report = message![format!("valid: {kind} {extent}"), board, magic];
        match measures {
            Some(measures) if closed && !self.problem.is_closed() => {
                let caveat = message!["\nmeasured without the closing move, which ", Setting::Closed, " would count"];
                message![report, caveat, self.describe_measures(measures)]
            }
            Some(measures) => message![report, self.describe_measures(measures)],
            None if self.problem.grid().is_some() => {
                message![report, format!("\nnot measured: the board has more than {MAX_MEASURED_SQUARES} squares")]
            }
            None => report,
        }
    }

    fn describe_measures(&self, measures: ktour_verify::Measures) -> String {
        let ktour_verify::Measures { edges_last, turns, crossings, distance, symmetries, .. } = measures;
        let why_not = || Objective::Crossings.misfit(&self.problem).unwrap_or("the leaps are too long");
        let crossings =
            crossings.map_or_else(|| format!("not counted, since {}", why_not()), |count| count.to_string());
        format!(
            "\nedges-last: {edges_last}\nturns: {turns}\ncrossings: {crossings}\ndistance: {distance:.6}\n\
             symmetries: {symmetries}"
        )
    }

    /// Writes the verdict as one line of JSON, with any fault put into words by `word`.
    #[doc(hidden)]
    pub fn write_json(&self, out: &mut dyn Write, word: fn(&Message) -> String) -> io::Result<()> {
        let line = Envelope::new().with("valid", self.is_valid());
        match &self.result {
            Ok(Verified { closed, squares, measures, magic }) => {
                let line = line.with("closed", closed).with("squares", squares).with("board", self.board);
                line.with_all(measures).with_some("magic", *magic).write(out)
            }
            Err(InvalidTour { code, step, reason }) => line
                .with("reason", word(reason))
                .with("code", code)
                .with("step", step)
                .with("board", self.board)
                .write(out),
        }
    }
}

/// The verifier's last word on the squares that it has visited. With `partial`, they need not be all the squares.
pub(super) fn finish(verifier: Verifier, partial: bool) -> Result<Verified, InvalidTour> {
    Ok(if partial { verifier.finish_partial() } else { verifier.finish() }?)
}

/// Why what was read is not a tour. It covers the verifier's faults and those of the notation, such as a grid in which
/// a number appears twice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct InvalidTour {
    code: &'static str,
    step: Option<u64>,
    reason: Message,
}

impl InvalidTour {
    /// A fault that lies at no single step.
    pub(super) fn new(code: &'static str, reason: String) -> Self {
        Self { code, step: None, reason: reason.into() }
    }

    pub(super) fn at_step(step: u64, code: &'static str, reason: impl Into<Message>) -> Self {
        Self { code, step: Some(step), reason: message![format!("step {step}: "), reason] }
    }

    /// The rule that is broken, as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The step at fault, counted from 1, if there is a single one.
    pub fn step(&self) -> Option<u64> {
        self.step
    }

    /// The fault in words. `Display` shows this.
    pub fn message(&self) -> Message {
        self.reason.clone()
    }
}

impl From<Fault> for InvalidTour {
    fn from(fault: Fault) -> Self {
        Self { step: Some(fault.step()).filter(|&step| step > 0), ..Self::new(fault.code(), fault.to_string()) }
    }
}

/// Where the board that a tour is checked on came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum BoardSource {
    /// The caller gave it.
    #[serde(rename = "flag")]
    Caller,
    /// The tour's file carries its problem.
    File,
    /// The tour is a grid, and has a shape of its own.
    Grid,
    /// The smallest rectangle around the squares of a list.
    BoundingRectangle,
}

/// The board that a tour is checked on, as a verdict reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(super) enum BoardUsed {
    Cuboid { layers: u64, rows: u64, cols: u64, holes: usize, source: BoardSource },
    Grid { rows: u64, cols: u64, holes: usize, source: BoardSource },
    Graph { vertices: u64, source: BoardSource },
}

impl BoardUsed {
    pub fn grid(board: &Board, source: BoardSource) -> Self {
        Self::Grid { rows: board.rows(), cols: board.cols(), holes: board.holes().len(), source }
    }

    pub fn of(problem: &Problem, source: BoardSource) -> Self {
        match problem.domain() {
            Domain::Grid(grid) => Self::grid(grid.board(), source),
            Domain::Cuboid(cuboid) => {
                let [layers, rows, cols] = cuboid.board().sides();
                Self::Cuboid { layers, rows, cols, holes: cuboid.board().holes().len(), source }
            }
            Domain::Graph(network) => Self::Graph { vertices: network.vertex_count(), source },
        }
    }

    fn message(self) -> Message {
        let (shape, source) = match self {
            Self::Grid { rows, cols, holes, source } => (format!("{rows}x{cols}{}", with_holes(holes)), source),
            Self::Cuboid { layers, rows, cols, holes, source } => {
                (format!("{layers}x{rows}x{cols}{}", with_holes(holes)), source)
            }
            Self::Graph { vertices, source } => (format!("a graph of {}", counted(vertices, "vertex")), source),
        };
        match source {
            BoardSource::Caller => message![shape, ", from ", Setting::Board],
            BoardSource::File => message![shape, ", from the problem in the file"],
            BoardSource::Grid => message![shape, ", the grid's own shape"],
            BoardSource::BoundingRectangle => message![shape, ", the list's bounding rectangle"],
        }
    }
}
