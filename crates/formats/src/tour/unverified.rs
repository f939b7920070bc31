//! A sequence of squares that claims to be a tour.

use std::collections::HashSet;

use ktour_problem::{Problem, ProblemError, Square};
use ktour_verify::{Tour, Verified, Verifier};

use super::moves::MovesHeader;
use super::verdict::{self, BoardSource, BoardUsed, InvalidTour, Verdict};
use crate::message::{Message, Notes, Setting, message};
use crate::{BoardFile, ProblemSpec, ReadError};

pub(super) const RETURNS_TO_START: &str = "the list ends on its first square, so it is read as a closed tour";

/// A tour as it was read, with the problem that it claims to solve.
#[derive(Clone, Debug)]
pub struct UnverifiedTour {
    pub(super) problem: Problem,
    pub(super) board: BoardUsed,
    pub(super) notes: Notes,
    pub(super) squares: Vec<Square>,
    /// A fault of the notation, which lies just after `squares`.
    pub(super) fault: Option<InvalidTour>,
    /// The cells of a grid whose numbers have a gap or a repeat, by ascending number.
    pub(super) misnumbered: Vec<(u64, Square)>,
    /// A tour in the moves format is kept as its header and its letters, in place of `squares`.
    pub(super) moves: Option<(MovesHeader, Vec<u8>)>,
    /// Whether the file calls its path partial.
    pub(super) claims_partial: bool,
    /// Whether the caller allows that.
    pub(super) allows_partial: bool,
}

impl UnverifiedTour {
    /// A tour with no squares yet.
    pub(super) fn new(problem: Problem, source: BoardSource) -> Self {
        Self {
            board: BoardUsed::of(&problem, source),
            problem,
            notes: Notes::default(),
            squares: Vec::new(),
            fault: None,
            misnumbered: Vec::new(),
            moves: None,
            claims_partial: false,
            allows_partial: false,
        }
    }

    /// A tour with no squares yet, of the `stored` problem if the file has one, or else on the caller's `board`.
    pub(super) fn on_known_board(
        stored: Option<&Problem>,
        board: Option<&BoardFile>,
        spec: &ProblemSpec,
    ) -> Result<Option<Self>, ReadError> {
        Ok(match (stored, board) {
            (Some(stored), _) => Some(Self::new(spec.tighten(stored, board)?, BoardSource::File)),
            (None, Some(board)) => Some(Self::new(spec.problem(board)?, BoardSource::Caller)),
            (None, None) => None,
        })
    }

    /// A tour with no squares yet, of the problem in a header of the moves format.
    pub(super) fn of_header(header: &MovesHeader) -> Self {
        Self { claims_partial: header.is_partial, ..Self::new(header.problem.clone(), BoardSource::File) }
    }

    /// Sets whether the path may leave squares out. Only the caller can allow that, whatever the file says.
    pub(super) fn allow_partial(mut self, partial: bool) -> Self {
        let note = message!["the file says that its path is partial, which needs ", Setting::Partial];
        self.notes.add_if(self.claims_partial && !partial, note);
        Self { allows_partial: partial, ..self }
    }

    /// Reads a list that ends on its first square as a closed tour.
    pub(super) fn close_if_it_returns(&mut self) -> Result<(), ProblemError> {
        if self.squares.len() > 3 && self.squares.first() == self.squares.last() {
            self.squares.pop();
            self.close()?;
        }
        Ok(())
    }

    /// Demands a closed tour, because the list ended on its first square.
    pub(super) fn close(&mut self) -> Result<(), ProblemError> {
        self.problem = self.problem.to_builder().closed(true).build()?;
        self.notes.add(RETURNS_TO_START);
        Ok(())
    }

    /// The problem that the tour must solve.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// How an unusual input was read.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// The squares in the order given, as far as they could be read.
    pub fn squares(&self) -> Box<dyn Iterator<Item = Square> + '_> {
        match &self.moves {
            Some((header, letters)) => Box::new(header.squares(letters)),
            None => Box::new(self.squares.iter().copied().chain(self.misnumbered.iter().map(|cell| cell.1))),
        }
    }

    /// All the squares, unless some could not be read.
    pub(crate) fn all_squares(&self) -> Result<Vec<Square>, InvalidTour> {
        match &self.moves {
            Some((header, letters)) => header.verify(letters, true).map(|_| header.squares(letters).collect()),
            None => self.fault.clone().map_or_else(|| Ok(self.squares.clone()), Err),
        }
    }

    /// The numbers that a grid gives to the [squares](Self::squares), if they are not 1, 2, 3 and so on.
    #[doc(hidden)]
    pub fn numbers(&self) -> Option<Vec<u64>> {
        (!self.misnumbered.is_empty()).then(|| self.misnumbered.iter().map(|cell| cell.0).collect())
    }

    /// The two squares to mark in a picture of `fault`, or one square twice.
    #[doc(hidden)]
    pub fn culprits(&self, fault: &InvalidTour) -> Option<[Square; 2]> {
        let pairs = || self.misnumbered.windows(2);
        let clash = pairs().find(|pair| pair[0].0 == pair[1].0).or(pairs().find(|pair| pair[0].0 + 1 < pair[1].0));
        if let Some(pair) = clash {
            return Some([pair[0].1, pair[1].1]);
        }
        let at = |step: u64| self.squares().nth(usize::try_from(step.checked_sub(1)?).ok()?);
        let (step, board) = (fault.step()?, self.problem.board());
        let (before, square) = (at(step - 1), at(step).filter(|&square| board.index_of(square).is_some()));
        match fault.code() {
            "illegal-move" | "avoided-move" | "repeated-square" | "hole" | "given-move" | "off-board" => {
                Some([before.or(square)?, square.or(before)?])
            }
            "not-closed" => Some([square?, at(1)?]),
            "incomplete" => {
                let visited: HashSet<_> = self.squares().collect();
                board.squares().find(|square| !visited.contains(square)).map(|missed| [missed; 2])
            }
            "not-symmetric" | "fixed-edge" | "unused-move" | "crossing" | "wrong-length" => None,
            _ => square.map(|square| [square; 2]),
        }
    }

    /// Runs the verifier.
    pub fn verify(&self) -> Verdict {
        self.verdict(self.run_verifier())
    }

    /// The verified tour.
    ///
    /// # Errors
    /// The first fault, if it is not valid.
    pub fn to_tour(&self) -> Result<Tour, InvalidTour> {
        let is_partial = self.run_verifier()?.squares < self.problem.square_count();
        let verify = if is_partial { Tour::verify_partial } else { Tour::verify };
        Ok(verify(&self.problem, self.squares())?)
    }

    pub(super) fn verdict(&self, result: Result<Verified, InvalidTour>) -> Verdict {
        Verdict { problem: self.problem.clone(), board: self.board, notes: self.notes.clone(), result }
    }

    fn run_verifier(&self) -> Result<Verified, InvalidTour> {
        if let Some((header, letters)) = &self.moves {
            return header.verify(letters, self.allows_partial);
        }
        let mut verifier = Verifier::measuring(&self.problem);
        self.squares.iter().try_for_each(|&square| verifier.visit(square))?;
        self.fault.clone().map_or_else(|| verdict::finish(verifier, self.allows_partial), Err)
    }
}
