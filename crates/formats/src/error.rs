//! Why text could not be read, and where.

use std::fmt;

use ktour_cnf::dimacs;
use ktour_problem::notation::SquareError;
use ktour_problem::{BoardError, NetworkError, ProblemError, SerialError};
use ktour_stop::Bytes;

use crate::formula;

/// A cause, with its line and column where it has them. The caller adds the name of the file.
#[derive(Debug)]
pub struct ReadError {
    /// The line, from 1.
    pub line: Option<usize>,
    /// The column, in characters from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub cause: Box<Cause>,
}

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant and fields")]
pub enum Cause {
    #[error("cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("the input is larger than the limit of {}", Bytes(u128::from(*.0)))]
    TooLarge(u64),
    #[error(
        "a tour of over {} must be in a form that streams: moves, JSON with its problem first, or a list in UTF-8 \
         that is in a file or comes with --board",
        Bytes(u128::from(crate::text::TOUR_LIMIT))
    )]
    TooLargeToHold,
    #[error("the file is in version {0} of the moves format, and this ktour reads version {known}", known = crate::moves::VERSION)]
    MovesVersion(u64),
    #[error("{0}; if this is a list of edges, give --input graph")]
    PerhapsEdges(Box<Cause>),
    #[error("this is binary data, not text")]
    Binary,
    #[error("the input is empty")]
    Empty,
    #[error("{0:?} is not a board size: {1}")]
    Size(String, &'static str),
    #[error("this row has {found} cells, but the first has {wanted}")]
    Ragged { found: usize, wanted: usize },
    #[error("this row is indented unlike the first; write each hole as '#'")]
    Indented,
    #[error("a blank line lies between two rows; write a row of holes with '#'")]
    BlankRow,
    #[error("a map has one character a cell, with blanks between all cells or none; write each hole as '#'")]
    SpacedMap,
    #[error("{0:?} is neither a square ('.') nor a hole ('#'); name the mark of the holes with --hole")]
    UnknownMark(char),
    #[error("the map has both {0:?} and {1:?} beside the mark named by --hole; use one mark for the squares")]
    TwoSquareMarks(char, char),
    #[error("there is no grid here")]
    NoGrid,
    #[error("the file is in version {0} of the clue format, and this ktour reads version {known}", known = crate::clues::VERSION)]
    CluesVersion(u64),
    #[error("the clue {0} is out of range: the grid has {1} squares{2}")]
    ClueRange(u64, u64, &'static str),
    #[error("the clue {step} is repeated: it is also on line {earlier}{hint}")]
    ClueTwice { step: u64, earlier: usize, hint: &'static str },
    #[error("vertex {0} is out of range: the vertices run from 1 to {1}")]
    VertexRange(String, u64),
    #[error("the file is cut short: it ends before {0}")]
    CutShort(&'static str),
    #[error("the file is cut short: it ends after {found} of the {promised} edges that its header promises")]
    TooFewEdges { found: u64, promised: u64 },
    #[error("{0}: the graph has no vertex named {1:?}")]
    NoVertex(&'static str, String),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error("expected {wanted}, found {found}")]
    Expected { wanted: &'static str, found: String },
    #[error("unknown fact {0}; a board has size(N), forbidden(ROW,COL) and givenmove(ROW,COL,ROW,COL)")]
    UnknownFact(String),
    #[error("there is no size(N) fact")]
    NoSize,
    #[error("size({0}) contradicts the earlier size({1})")]
    TwoSizes(u64, u64),
    #[error("{0} is off the board, whose rows and columns run from 1 to {1}")]
    FactOffBoard(String, u64),
    #[error("{0}: {1}")]
    Square(&'static str, SquareError),
    #[error("{flag} contradicts the file, which has {stored}")]
    Contradiction { flag: String, stored: String },
    #[error("bad JSON: {0}")]
    Json(String),
    #[error("the file has schema {0}, and this ktour reads schema {known}", known = crate::json::SCHEMA)]
    Schema(u32),
    #[error("there is no tour here: {0}")]
    NoTour(String),
    #[error("no 'c {}' comments come before the header: give the file as 'ktour encode' wrote it", formula::TAG)]
    ForeignFormula,
    #[error("the formula is in version {found} of the encodings, and this ktour reads version {known}")]
    FormulaVersion { found: u32, known: u32 },
    #[error(transparent)]
    Dimacs(dimacs::Fault),
    #[error("{0}")]
    Ambiguous(&'static str),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Stored(#[from] SerialError),
    #[error(transparent)]
    Proof(ktour_verify::proof::ProofError),
}

impl Cause {
    pub(crate) fn on_line(self, line: usize) -> ReadError {
        ReadError { line: Some(line), ..self.into() }
    }

    /// This cause at a byte offset of `text`.
    pub(crate) fn at(self, text: &str, offset: usize) -> ReadError {
        let before = &text[..offset];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        ReadError { column: Some(column), ..self.on_line(before.matches('\n').count() + 1) }
    }

    /// A JSON error, without the place that its message ends in.
    pub(crate) fn json(error: &serde_json::Error) -> Self {
        let message = error.to_string();
        Self::Json(message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0).into())
    }

    /// Quotes the first word of `rest`, cut short so that a huge line makes no huge message.
    pub(crate) fn expected(wanted: &'static str, rest: &str) -> Self {
        let word: String = rest.trim_start().chars().take_while(|c| !c.is_whitespace()).take(24).collect();
        Self::Expected { wanted, found: if word.is_empty() { "nothing".into() } else { format!("{word:?}") } }
    }
}

impl ReadError {
    /// Whether this is a given move or a clue that does not suit the flags, so that the line is one of the board's file.
    pub fn is_in_board_file(&self) -> bool {
        matches!(*self.cause, Cause::Problem(ProblemError::BadGivenMove { .. } | ProblemError::BadClue { .. }))
    }

    /// The kind of error, as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        match *self.cause {
            Cause::Io(_) | Cause::Dimacs(dimacs::Fault::Io(_)) => "io",
            Cause::Dimacs(dimacs::Fault::TooLong(..)) => "too-large",
            Cause::TooLarge(_) | Cause::TooLargeToHold | Cause::Board(BoardError::TooLarge(_)) => "too-large",
            Cause::Network(NetworkError::VertexCount(1..) | NetworkError::EdgeCount) => "too-large",
            Cause::Contradiction { .. } => "contradiction",
            _ => "bad-input",
        }
    }
}

impl<C: Into<Cause>> From<C> for ReadError {
    fn from(cause: C) -> Self {
        Self { line: None, column: None, cause: Box::new(cause.into()) }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: {}", self.cause),
            (Some(line), None) => write!(f, "line {line}: {}", self.cause),
            (None, _) => self.cause.fmt(f),
        }
    }
}

impl std::error::Error for ReadError {}
