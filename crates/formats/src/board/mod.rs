//! A board as the user states it: a size, a map or ASP facts.

mod asp;
mod map;
mod size;

use std::collections::HashSet;

use ktour_board::{Board, Problem, Square};
pub use size::parse_size;

use crate::ReadError;

/// The kinds of board file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    /// One line a row, one character a cell.
    Map,
    /// Facts in the language of the ASP Competition.
    Asp,
}

impl BoardKind {
    /// Every kind.
    pub const ALL: &'static [Self] = &[Self::Map, Self::Asp];

    /// The name that `--input` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Asp => "asp",
        }
    }

    fn of(text: &str, hole: Option<char>) -> Self {
        let has_fact = hole != Some('(') && text.contains('(');
        let has_comment = hole != Some('%') && text.trim_start().starts_with("% ");
        if has_fact || has_comment { Self::Asp } else { Self::Map }
    }
}

/// A board, with the rules that its file adds.
#[derive(Clone, Debug)]
pub struct StatedBoard {
    pub(crate) board: Board,
    pub(crate) closed: bool,
    pub(crate) given: Vec<GivenMove>,
}

/// Whether this is a move depends on the piece, so the line is kept until the problem is built.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GivenMove {
    pub from: Square,
    pub to: Square,
    pub line: usize,
}

impl StatedBoard {
    /// Whether this is the board of `problem`, with at least its given moves.
    pub fn demands_all_of(&self, problem: &Problem) -> bool {
        let given: HashSet<_> = self.given.iter().map(|given| (given.from, given.to)).collect();
        self.board == *problem.board() && problem.given_moves().iter().all(|wanted| given.contains(wanted))
    }

    /// Reads a board file. Without `kind`, the content tells it. `hole` is a map's hole mark.
    pub fn parse(text: &str, kind: Option<BoardKind>, hole: Option<char>) -> Result<Self, ReadError> {
        match kind.unwrap_or_else(|| BoardKind::of(text, hole)) {
            BoardKind::Map => map::parse(text, hole).map(Self::from),
            BoardKind::Asp => asp::parse(text),
        }
    }
}

impl From<Board> for StatedBoard {
    fn from(board: Board) -> Self {
        Self { board, closed: false, given: Vec::new() }
    }
}
