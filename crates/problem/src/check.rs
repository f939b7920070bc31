//! Checks that the ends and the rules of a problem fit its domain and each other.

use std::collections::HashSet;

use crate::problem::Parts;
use crate::{Domain, Grid, Invariant, Moves, Rule, RuleKind, Square, notation};

/// Why the parts do not make a problem. Each message names the squares at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The start is off the board or on a hole.
    #[error("the start {0}")]
    BadStart(String),
    /// The end is off the board or on a hole.
    #[error("the end {0}")]
    BadEnd(String),
    /// The start and the end are one square.
    #[error("the start and the end are both {0}; a tour visits a square once, so to come back ask for a closed tour")]
    StartIsEnd(String),
    /// A given move is not a move on this board.
    #[error("the given move {cause}")]
    #[non_exhaustive]
    BadGivenMove {
        /// Which one, from 0 in the order they were given.
        position: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// Moves are given, but the tour need not be closed.
    #[error("given moves need a closed tour")]
    GivenMovesNeedClosed,
    /// A clue is out of range, on no square, or at odds with another clue, the start or the end.
    #[error("the clue {step} {cause}")]
    #[non_exhaustive]
    BadClue {
        /// Its number.
        step: u64,
        /// What is wrong with it.
        cause: String,
    },
    /// A quarter turn is asked of a board that is not square.
    #[error("rot90 needs a square board")]
    NotSquare,
    /// A graph is given something that only a board can have.
    #[error("a graph has no {0}")]
    NotForGraphs(&'static str),
    /// A move to avoid is no move in either direction, which is most likely a slip.
    #[error("the avoided move {0}")]
    BadAvoidedMove(String),
    /// A move to use is no move in either direction, or cannot be demanded of this problem.
    #[error("the move to use {0}")]
    BadUsedMove(String),
    /// The beginning is no path, or does not set out from the start.
    #[error("square {} of the beginning: {cause}", .position + 1)]
    #[non_exhaustive]
    BadBeginning {
        /// Which square, from 0.
        position: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A square of the order is not on the board, or is repeated.
    #[error("square {} of the order: {cause}", .position + 1)]
    #[non_exhaustive]
    BadOrder {
        /// Which square, from 0.
        position: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// A box is given something that only a rectangle can have.
    #[error("a box has no {0}")]
    NotForBoxes(&'static str),
    /// A rule does not suit the shape of the board. The text says what it needs.
    #[error("{0}")]
    WrongShape(&'static str),
}

impl Parts {
    fn name(&self, square: Square) -> String {
        notation::name(square, &self.domain, self.origin)
    }

    /// Checks everything, and puts the rules into their normal form.
    pub(crate) fn check(&mut self) -> Result<(), ProblemError> {
        let mut rules = std::mem::take(&mut self.rules);
        // A beginning fixes the start, which the clues must then agree with.
        rules.sort_by_key(|rule| (rule.kind() != RuleKind::Beginning, rule.kind()));
        for rule in rules {
            let checked = self.check_rule(rule)?;
            self.rules.extend(checked);
        }
        self.rules.sort_by_key(Rule::kind);
        self.check_ends()
    }

    fn check_ends(&self) -> Result<(), ProblemError> {
        self.start.map(|start| self.require_square(start)).transpose().map_err(ProblemError::BadStart)?;
        self.end.map(|end| self.require_square(end)).transpose().map_err(ProblemError::BadEnd)?;
        match self.start {
            Some(start) if self.end == Some(start) => Err(ProblemError::StartIsEnd(self.name(start))),
            _ => Ok(()),
        }
    }

    /// Checks a rule against the domain and the ends, and gives it in its normal form, unless nothing is left of it.
    fn check_rule(&mut self, rule: Rule) -> Result<Option<Rule>, ProblemError> {
        let is_graph = self.domain.network().is_some();
        match rule {
            Rule::GivenMoves(_) if is_graph => Err(ProblemError::NotForGraphs("given moves")),
            Rule::GivenMoves(moves) => self.check_given_moves(moves),
            Rule::Clues(_) if is_graph => Err(ProblemError::NotForGraphs("clues")),
            Rule::Clues(clues) => self.check_clues(clues),
            Rule::Invariant(invariant) => self.check_invariant(invariant).map(|()| Some(rule)),
            // These come from the graph itself, which has checked them.
            Rule::FixedEdges(_) => Ok(Some(rule)),
            Rule::AvoidedMoves(moves) => {
                let moves = self.undirected_moves(moves).map_err(ProblemError::BadAvoidedMove)?;
                Ok((!moves.is_empty()).then_some(Rule::AvoidedMoves(moves)))
            }
            Rule::UsedMoves(moves) => self.check_used_moves(moves).map_err(ProblemError::BadUsedMove),
            Rule::Beginning(path) => self.check_beginning(path),
            Rule::Order(squares) => {
                self.require_distinct(&squares)
                    .map_err(|(position, cause)| ProblemError::BadOrder { position, cause })?;
                Ok((!squares.is_empty()).then_some(Rule::Order(squares)))
            }
            Rule::Magic => match self.require_grid("magic rows and columns")?.board().holes().len() {
                0 => Ok(Some(rule)),
                _ => Err(ProblemError::WrongShape("a magic tour needs a rectangle without holes")),
            },
            Rule::Uncrossed if self.require_grid("drawing in which moves could cross")?.is_flat() => Ok(Some(rule)),
            Rule::Uncrossed => Err(ProblemError::WrongShape("an uncrossed tour needs a flat board, with no wrapping")),
        }
    }

    /// The grid, or else the error that a box or a graph has no such `feature`.
    fn require_grid(&self, feature: &'static str) -> Result<&Grid, ProblemError> {
        match &self.domain {
            Domain::Grid(grid) => Ok(grid),
            Domain::Cuboid(_) => Err(ProblemError::NotForBoxes(feature)),
            Domain::Graph(_) => Err(ProblemError::NotForGraphs(feature)),
        }
    }

    fn check_invariant(&self, invariant: Invariant) -> Result<(), ProblemError> {
        let board = self.require_grid("drawing to be symmetric")?.board();
        match invariant {
            _ if !invariant.transposes() || board.rows() == board.cols() => Ok(()),
            Invariant::Rot90 => Err(ProblemError::NotSquare),
            _ => Err(ProblemError::WrongShape("a reflection in a diagonal needs a square board")),
        }
    }

    /// Checks that each pair is a move in some direction, and sorts them, each with its lower square first.
    fn undirected_moves(&self, mut pairs: Vec<(Square, Square)>) -> Result<Vec<(Square, Square)>, String> {
        let moves = Moves::on(&self.domain);
        for pair in &mut pairs {
            let (a, b) = *pair;
            self.require_move(&moves, b, a).or_else(|_| self.require_move(&moves, a, b))?;
            *pair = (a.min(b), a.max(b));
        }
        pairs.sort_unstable();
        pairs.dedup();
        Ok(pairs)
    }

    /// Where the directions of moves matter, the engines can force a move only in a known direction.
    fn check_used_moves(&self, used: Vec<(Square, Square)>) -> Result<Option<Rule>, String> {
        let used = self.undirected_moves(used)?;
        let has_given_moves = self.rules.iter().any(|rule| rule.kind() == RuleKind::GivenMoves);
        let digraph = self.domain.network().filter(|network| network.is_directed());
        for &(a, b) in &used {
            let [from, to] = [a, b].map(|square| square.col() as u32);
            let fault = match digraph {
                Some(graph) if graph.leads(from, to) && graph.leads(to, from) => {
                    "has an arc each way; take one of the two out of the graph"
                }
                _ if has_given_moves => "has no direction, and the given moves have; make it a given move too",
                _ => continue,
            };
            return Err(format!("between {} and {} {fault}", self.name(a), self.name(b)));
        }
        Ok((!used.is_empty()).then_some(Rule::UsedMoves(used)))
    }

    /// Checks that the beginning is a path, and makes its first square the start.
    fn check_beginning(&mut self, path: Vec<Square>) -> Result<Option<Rule>, ProblemError> {
        let bad = |(position, cause)| ProblemError::BadBeginning { position, cause };
        self.require_distinct(&path).map_err(bad)?;
        let moves = Moves::on(&self.domain);
        for (position, pair) in (1..).zip(path.windows(2)) {
            self.require_move(&moves, pair[0], pair[1]).map_err(|cause| bad((position, cause)))?;
        }
        let Some(&first) = path.first() else { return Ok(None) };
        match self.start.replace(first).filter(|&start| start != first) {
            Some(start) => {
                Err(bad((0, format!("{} is not the start, which is {}", self.name(first), self.name(start)))))
            }
            None => Ok(Some(Rule::Beginning(path))),
        }
    }

    /// Fails with the position and the fault of the first entry that is no square, or that is repeated.
    fn require_distinct(&self, squares: &[Square]) -> Result<(), (usize, String)> {
        let mut seen = HashSet::new();
        squares.iter().enumerate().try_for_each(|(position, &square)| {
            self.require_square(square).map_err(|fault| (position, fault))?;
            let again = || (position, format!("{} is visited a second time", self.name(square)));
            seen.insert(square).then_some(()).ok_or_else(again)
        })
    }

    fn check_given_moves(&self, mut given: Vec<(Square, Square)>) -> Result<Option<Rule>, ProblemError> {
        if !self.closed {
            return Err(ProblemError::GivenMovesNeedClosed);
        }
        let moves = Moves::on(&self.domain);
        for (position, &(from, to)) in given.iter().enumerate() {
            self.require_move(&moves, from, to).map_err(|cause| ProblemError::BadGivenMove { position, cause })?;
        }
        given.sort_unstable();
        given.dedup();
        Ok((!given.is_empty()).then_some(Rule::GivenMoves(given)))
    }

    /// Checks the clues against each other and the ends, and makes ends of those for the first and the last step.
    fn check_clues(&mut self, mut clues: Vec<(u64, Square)>) -> Result<Option<Rule>, ProblemError> {
        let last = self.domain.board().square_count();
        let bad = |step, cause| ProblemError::BadClue { step, cause };
        for &(step, square) in &clues {
            self.require_square(square).map_err(|fault| bad(step, format!("cannot be placed: {fault}")))?;
            if !(1..=last).contains(&step) {
                return Err(bad(step, format!("at {} is not between 1 and {last}", self.name(square))));
            }
        }
        clues.extend(self.start.map(|start| (1, start)).into_iter().chain(self.end.map(|end| (last, end))));
        clues.sort_unstable_by_key(|&(step, square)| (square, step));
        clues.dedup();
        if let Some(pair) = clues.windows(2).find(|pair| pair[0].1 == pair[1].1) {
            return Err(bad(pair[1].0, format!("shares {} with step {}", self.name(pair[0].1), pair[0].0)));
        }
        clues.sort_unstable();
        if let Some(pair) = clues.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(bad(pair[0].0, format!("is both at {} and at {}", self.name(pair[0].1), self.name(pair[1].1))));
        }
        let mut inner = Vec::new();
        for (step, square) in clues {
            match step {
                1 => self.start = Some(square),
                _ if step == last => self.end = Some(square),
                _ => inner.push((step, square)),
            }
        }
        Ok((!inner.is_empty()).then_some(Rule::Clues(inner)))
    }

    fn require_square(&self, square: Square) -> Result<(), String> {
        let board = self.domain.board();
        if board.contains(square) {
            return Ok(());
        }
        if self.domain.network().is_some() {
            return Err(format!("{} is not a vertex of the graph", self.name(square)));
        }
        let fault = if board.index_of(square).is_some() { "a hole" } else { "off the board" };
        Err(format!("{} is {fault}; {}", self.name(square), notation::help(board, self.origin)))
    }

    fn require_move(&self, moves: &Moves, from: Square, to: Square) -> Result<(), String> {
        let which = || format!("from {} to {}", self.name(from), self.name(to));
        for square in [from, to] {
            self.require_square(square).map_err(|fault| format!("{} cannot be made: {fault}", which()))?;
        }
        match self.domain.piece() {
            _ if moves.from(from).any(|square| square == to) => Ok(()),
            Some(piece) => Err(format!("{} is not a {piece} move", which())),
            None => Err(format!("{} is not an edge of the graph", which())),
        }
    }
}
