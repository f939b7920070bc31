//! The problem flags, and how they join a board or a stored problem.

use ktour_board::{Board, Invariant, Origin, Piece, Problem, ProblemBuilder, ProblemError, Square, Wrap, notation};

use crate::{Cause, ReadError, StatedBoard};

/// What the user says about a problem apart from its board. `None` means that the flag was not given.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    /// Whether the tour must be closed.
    pub closed: bool,
    /// The first square, in any notation.
    pub start: Option<String>,
    /// The last square, in any notation.
    pub end: Option<String>,
    /// The piece.
    pub piece: Option<Piece>,
    /// Which edges adjoin.
    pub wrap: Option<Wrap>,
    /// The symmetry that the drawing must have.
    pub invariant: Option<Invariant>,
    /// Where rows and columns are counted from.
    pub origin: Option<Origin>,
    /// The mark of a hole in a map or a grid.
    pub hole: Option<char>,
}

impl Flags {
    /// The problem that these flags state on a board. An error with a line points into the board's file.
    pub fn problem(&self, stated: &StatedBoard) -> Result<Problem, ReadError> {
        let builder = Problem::builder(stated.board.clone())
            .piece(self.piece.clone().unwrap_or_default())
            .wrap(self.wrap.unwrap_or_default());
        self.add_demands(builder, stated)
    }

    /// The problem that a file carries, with the demands that the flags and `stated` add. They may not change it.
    pub fn tighten(&self, stored: &Problem, stated: Option<&StatedBoard>) -> Result<Problem, ReadError> {
        let board = stored.board();
        agree("--piece", self.piece.as_ref(), stored.piece())?;
        agree("--wrap", self.wrap, stored.wrap())?;
        stored.invariant().map_or(Ok(()), |fixed| agree("--invariant", self.invariant, fixed))?;
        let mut stated = stated.cloned().unwrap_or_else(|| board.clone().into());
        if stated.board != *board {
            let holes = if (stated.board.rows(), stated.board.cols()) == (board.rows(), board.cols()) {
                " with other holes"
            } else {
                ""
            };
            let stored = format!("a board of {}x{}{holes}", board.rows(), board.cols());
            return Err(Cause::Contradiction { flag: "--board".into(), stored }.into());
        }
        let name = |square| notation::name(square, stored);
        for (flag, text, fixed) in [("--start", &self.start, stored.start()), ("--end", &self.end, stored.end())] {
            if let Some(fixed) = fixed {
                agree(flag, self.square(flag, text, board)?.map(name), name(fixed))?;
            }
        }
        stated.closed |= stored.is_closed();
        self.add_demands(stored.to_builder(), &stated).map_err(|error| ReadError { line: None, ..error })
    }

    /// The problem that a file settles, which the flags and `stated` may repeat but not add to.
    pub fn confirm(&self, stored: &Problem, stated: Option<&StatedBoard>) -> Result<Problem, ReadError> {
        let asked = Self { origin: self.origin.or(Some(stored.origin())), ..self.clone() }.tighten(stored, stated)?;
        let additions = [
            (asked.is_closed() != stored.is_closed(), "--closed", "a tour that need not be closed"),
            (asked.start() != stored.start(), "--start", "no start"),
            (asked.end() != stored.end(), "--end", "no end"),
            (asked.invariant() != stored.invariant(), "--invariant", "no symmetry"),
            (asked.given_moves() != stored.given_moves(), "--board", "other given moves"),
        ];
        match additions.into_iter().find(|addition| addition.0) {
            Some((_, flag, stored)) => Err(Cause::Contradiction { flag: flag.into(), stored: stored.into() }.into()),
            None => Ok(asked),
        }
    }

    fn add_demands(&self, builder: ProblemBuilder, stated: &StatedBoard) -> Result<Problem, ReadError> {
        let mut builder = builder.closed(self.closed || stated.closed).origin(self.origin.unwrap_or_default());
        if let Some(start) = self.square("--start", &self.start, &stated.board)? {
            builder = builder.start(start);
        }
        if let Some(end) = self.square("--end", &self.end, &stated.board)? {
            builder = builder.end(end);
        }
        if let Some(invariant) = self.invariant {
            builder = builder.invariant(invariant);
        }
        let builder = stated.given.iter().fold(builder, |builder, given| builder.given_move(given.from, given.to));
        builder.build().map_err(|error| {
            let line = match error {
                ProblemError::BadGivenMove { position, .. } => stated.given.get(position).map(|given| given.line),
                _ => None,
            };
            ReadError { line, ..error.into() }
        })
    }

    fn square(&self, flag: &'static str, text: &Option<String>, board: &Board) -> Result<Option<Square>, Cause> {
        let parse = |text| notation::parse(text, board, self.origin.unwrap_or_default());
        text.as_deref().map(parse).transpose().map_err(|error| Cause::Square(flag, error))
    }
}

/// Fails if a flag was given with another value than the one that a file stores.
pub(crate) fn agree<T: PartialEq + std::fmt::Display>(flag: &str, given: Option<T>, stored: T) -> Result<(), Cause> {
    match given.filter(|given| *given != stored) {
        Some(given) => {
            Err(Cause::Contradiction { flag: format!("{flag} {given}"), stored: format!("{flag} {stored}") })
        }
        None => Ok(()),
    }
}
