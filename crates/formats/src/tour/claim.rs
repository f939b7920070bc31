//! A sequence of squares that claims to be a tour, and the verdict on it.

use std::fmt;

use ktour_problem::{Board, Problem, ProblemError, Square};
use ktour_verify::{Fault, Verified, Verifier};
use serde::Serialize;

use crate::moves::Walk;

/// A tour as it was read, not yet checked.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The problem that it must solve.
    pub problem: Problem,
    /// Which board that is, and where it came from.
    pub board: BoardTaken,
    /// How an unusual input was read.
    pub remarks: Vec<&'static str>,
    pub(super) squares: Vec<Square>,
    /// A fault that follows `squares`, and that no sequence of squares can express.
    pub(super) flaw: Option<Invalid>,
    /// The cells of a grid whose numbers are no order, by ascending number.
    pub(super) misnumbered: Vec<(u64, Square)>,
    /// A header and its moves, which stand in place of `squares`.
    pub(super) walk: Option<(Walk, Vec<u8>)>,
}

impl Claim {
    /// A claim with no squares yet.
    pub(super) fn new(problem: Problem, board: BoardTaken) -> Self {
        Self {
            problem,
            board,
            remarks: Vec::new(),
            squares: Vec::new(),
            flaw: None,
            misnumbered: Vec::new(),
            walk: None,
        }
    }

    pub(super) fn about(walk: &Walk) -> Self {
        Self::new(walk.problem.clone(), BoardTaken::of(&walk.problem, BoardSource::File)).marked(walk.is_partial)
    }

    /// Takes note if the file calls itself partial. Only the user can allow that.
    pub(super) fn marked(mut self, is_partial: bool) -> Self {
        self.remarks.extend(is_partial.then_some("the file says that its path is partial, which needs --partial"));
        self
    }

    pub(super) fn close_if_it_returns(&mut self) -> Result<(), ProblemError> {
        if self.squares.len() > 3 && self.squares.first() == self.squares.last() {
            self.squares.pop();
            self.problem = self.problem.to_builder().closed(true).build()?;
            self.remarks.push(super::placing::RETURNS);
        }
        Ok(())
    }

    /// The squares in the order claimed, as far as they could be read.
    pub fn squares(&self) -> Box<dyn Iterator<Item = Square> + '_> {
        match &self.walk {
            Some((walk, moves)) => Box::new(walk.squares(moves)),
            None => Box::new(self.squares.iter().copied().chain(self.misnumbered.iter().map(|cell| cell.1))),
        }
    }

    /// The numbers of [`Claim::squares`], where they are not 1, 2, 3 and so on.
    pub fn numbers(&self) -> Option<Vec<u64>> {
        (!self.misnumbered.is_empty()).then(|| self.misnumbered.iter().map(|cell| cell.0).collect())
    }

    /// The two squares that show why the claim is `invalid`, or one square twice.
    pub fn culprits(&self, invalid: &Invalid) -> Option<[Square; 2]> {
        let pairs = || self.misnumbered.windows(2);
        let clash = pairs().find(|pair| pair[0].0 == pair[1].0).or(pairs().find(|pair| pair[0].0 + 1 < pair[1].0));
        if let Some(pair) = clash {
            return Some([pair[0].1, pair[1].1]);
        }
        let at = |step: u64| self.squares().nth(usize::try_from(step.checked_sub(1)?).ok()?);
        let (step, board) = (invalid.step?, self.problem.board());
        let (before, square) = (at(step - 1), at(step).filter(|&square| board.index_of(square).is_some()));
        match invalid.code {
            "illegal-move" | "repeated-square" | "hole" | "given-move" | "off-board" => {
                Some([before.or(square)?, square.or(before)?])
            }
            "not-closed" => Some([square?, at(1)?]),
            "incomplete" => {
                let visited: std::collections::HashSet<_> = self.squares().collect();
                board.squares().find(|square| !visited.contains(square)).map(|missed| [missed; 2])
            }
            "not-symmetric" | "fixed-edge" | "wrong-length" => None,
            _ => square.map(|square| [square; 2]),
        }
    }

    /// Runs the verifier. With `partial`, the path may leave squares out.
    pub fn check(&self, partial: bool) -> Result<Verified, Invalid> {
        if let Some((walk, moves)) = &self.walk {
            return walk.check_all(moves, partial);
        }
        let mut verifier = Verifier::measuring(&self.problem);
        self.squares.iter().try_for_each(|&square| verifier.visit(square))?;
        match &self.flaw {
            Some(flaw) => Err(flaw.clone()),
            None if partial => Ok(verifier.finish_partial()?),
            None => Ok(verifier.finish()?),
        }
    }
}

/// Why a claim is no tour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// The rule, as a word that stays the same in every version.
    pub code: &'static str,
    /// The step at fault, from 1, if there is a single one.
    pub step: Option<u64>,
    /// The fault in words.
    pub reason: String,
}

impl From<Fault> for Invalid {
    fn from(fault: Fault) -> Self {
        Self { code: fault.code(), step: Some(fault.step()).filter(|&step| step > 0), reason: fault.to_string() }
    }
}

/// Where the board of a claim came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum BoardSource {
    /// The `--board` flag.
    Flag,
    /// The problem that the file carries.
    File,
    /// The grid's own shape.
    Grid,
    /// The smallest rectangle around a list's squares.
    BoundingRectangle,
}

/// The board that a claim is checked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardTaken {
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) holes: usize,
    pub(super) source: BoardSource,
    /// A graph's vertices are its columns.
    pub(super) is_graph: bool,
}

impl BoardTaken {
    pub(super) fn new(board: &Board, source: BoardSource) -> Self {
        Self { rows: board.rows(), cols: board.cols(), holes: board.holes().len(), source, is_graph: false }
    }

    pub(super) fn of(problem: &Problem, source: BoardSource) -> Self {
        Self { is_graph: problem.network().is_some(), ..Self::new(problem.board(), source) }
    }
}

impl Serialize for BoardTaken {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Form {
            Board { rows: u64, cols: u64, holes: usize, source: BoardSource },
            Graph { vertices: u64, source: BoardSource },
        }
        let Self { rows, cols, holes, source, is_graph } = *self;
        if is_graph { Form::Graph { vertices: cols, source } } else { Form::Board { rows, cols, holes, source } }
            .serialize(serializer)
    }
}

impl fmt::Display for BoardTaken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_graph {
            write!(f, "a graph of {} {}", self.cols, if self.cols == 1 { "vertex" } else { "vertices" })?;
        } else {
            write!(f, "{}x{}", self.rows, self.cols)?;
        }
        match self.holes {
            0 => {}
            1 => f.write_str(" with 1 hole")?,
            holes => write!(f, " with {holes} holes")?,
        }
        f.write_str(match self.source {
            BoardSource::Flag => ", from --board",
            BoardSource::File => ", from the problem in the file",
            BoardSource::Grid => ", the grid's own shape",
            BoardSource::BoundingRectangle => ", the list's bounding rectangle",
        })
    }
}
