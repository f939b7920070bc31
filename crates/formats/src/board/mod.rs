//! A board as the user states it: a size, a map, a clue grid, ASP facts or a graph.

mod asp;
mod frame;
mod map;
mod size;
mod telling;

use std::collections::HashSet;
use std::sync::Arc;

use ktour_problem::{Board, Invariant, Piece, Problem, Square, Wrap};
pub use size::parse_size;

use crate::graph::StatedGraph;
use crate::{Flags, ReadError};

/// The kinds of board file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardKind {
    /// One line a row, one character a cell.
    Map,
    /// A grid in which a number fixes that step.
    Clues,
    /// Facts in the language of the ASP Competition.
    Asp,
    /// A TSPLIB or DIMACS graph, or one edge a line.
    Graph,
}

impl BoardKind {
    /// Every kind.
    pub const ALL: &'static [Self] = &[Self::Map, Self::Clues, Self::Asp, Self::Graph];

    /// The name that `--input` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Clues => "clues",
            Self::Asp => "asp",
            Self::Graph => "graph",
        }
    }
}

/// A board or a graph, with the rules that its file adds.
#[derive(Clone, Debug)]
pub struct StatedBoard {
    /// For a graph, the row that its vertices lie in.
    pub(crate) board: Board,
    pub(crate) graph: Option<Arc<StatedGraph>>,
    pub(crate) closed: bool,
    pub(crate) piece: Option<Piece>,
    pub(crate) wrap: Option<Wrap>,
    pub(crate) invariant: Option<Invariant>,
    pub(crate) given: Vec<GivenMove>,
    /// The first and the last step too.
    pub(crate) clues: Vec<Clue>,
    pub(crate) remarks: Vec<&'static str>,
}

/// Whether this is a move depends on the piece, so the line is kept until the problem is built.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GivenMove {
    pub from: Square,
    pub to: Square,
    pub line: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    pub step: u64,
    pub square: Square,
    pub line: usize,
}

impl StatedBoard {
    /// Reads a board file. Without `kind`, the content tells it, helped by the flags that suit only one kind.
    pub fn read(text: &str, kind: Option<BoardKind>, flags: &Flags) -> Result<Self, ReadError> {
        telling::read(text, kind, flags)
    }

    /// [`StatedBoard::read`] with no flag but the mark of a hole.
    pub fn parse(text: &str, kind: Option<BoardKind>, hole: Option<char>) -> Result<Self, ReadError> {
        Self::read(text, kind, &Flags { hole, ..Flags::default() })
    }

    /// How an unusual file was read.
    pub fn remarks(&self) -> &[&'static str] {
        &self.remarks
    }

    /// Whether this is the board or graph of `problem`, with at least its given moves and clues, and no rule that
    /// differs from one of its own.
    pub fn demands_all_of(&self, problem: &Problem) -> bool {
        let given: HashSet<_> = self.given.iter().map(|given| (given.from, given.to)).collect();
        let clues: HashSet<_> = self.clues.iter().map(|clue| (clue.step, clue.square)).collect();
        let suits = |step: u64, end: Option<Square>| {
            end.is_none_or(|end| self.clues.iter().all(|clue| (clue.step == step) == (clue.square == end)))
        };
        self.has_ground_of(problem)
            && problem.given_moves().iter().all(|wanted| given.contains(wanted))
            && problem.clues().iter().all(|wanted| clues.contains(wanted))
            && suits(1, problem.start())
            && suits(problem.square_count(), problem.end())
            && self.piece.as_ref().is_none_or(|piece| piece == problem.piece())
            && self.wrap.is_none_or(|wrap| wrap == problem.wrap())
            && self.invariant.zip(problem.invariant()).is_none_or(|(own, other)| own == other)
    }

    /// Whether `problem` is on this board or graph. It settles whether the edges are arcs.
    pub(crate) fn has_ground_of(&self, problem: &Problem) -> bool {
        match (&self.graph, problem.network()) {
            (None, None) => self.board == *problem.board(),
            (Some(graph), Some(network)) => graph.network(network.is_directed()).is_ok_and(|own| *own == *network),
            _ => false,
        }
    }

    fn of_graph(mut graph: StatedGraph) -> Result<Self, ReadError> {
        let (board, remarks) = (Board::new(1, graph.count)?, std::mem::take(&mut graph.remarks));
        Ok(Self { graph: Some(Arc::new(graph)), remarks, ..board.into() })
    }
}

impl From<Board> for StatedBoard {
    fn from(board: Board) -> Self {
        Self {
            board,
            graph: None,
            closed: false,
            piece: None,
            wrap: None,
            invariant: None,
            given: Vec::new(),
            clues: Vec::new(),
            remarks: Vec::new(),
        }
    }
}
