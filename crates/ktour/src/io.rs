//! Reading and writing boards, graphs, tours, proofs and answers.
//!
//! ```
//! use ktour::io::{self, BoardFile, Format, ProblemSpec, TourReader};
//! use ktour::Outcome;
//!
//! let spec = ProblemSpec::new().closed(true).start("a1");
//! let board = BoardFile::read("...\n.#.\n...".as_bytes(), &spec)?;
//! let Outcome::Found(solution) = ktour::solve(&spec.problem(&board)?)? else { panic!("this ring has a tour") };
//!
//! let mut text = Vec::new();
//! io::write_tour(&mut text, solution.tour(), Format::Algebraic)?;
//! let verdict = TourReader::new(&spec).board(&board).verify(&text[..])?;
//! assert!(verdict.is_valid() && verdict.is_closed());
//!
//! let error = BoardFile::read("...\n.x.".as_bytes(), &spec).unwrap_err();
//! assert_eq!((error.line(), error.column()), (Some(2), Some(2)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a map, a clue grid, ASP facts or a graph | [`BoardFile`], and [`ProblemSpec::problem`] to make it a problem |
//! | read a tour in any format, or verify one as it streams | [`TourReader`] |
//! | read a proof or a stored problem | [`read_proof`], [`read_problem`] |
//! | write tours | [`write_tour`], [`TourWriter`] |
//! | write the outcome of a search | [`answer`] and [`AnswerWriter`] |
//! | write a problem | [`write_problem`], [`write_clues`], [`describe`] |
//!
//! Every reader detects the format from the content, and undoes gzip. Text is UTF-8, or UTF-16 with a byte-order mark.
//! Text that can be read in two ways is refused, and an unusual file comes with notes on how it was read. Errors and
//! notes are [`Message`]s, which refer to each [`Setting`] by type so that your own front end can name it.

pub use ktour_formats::proof::read_proof;
pub use ktour_formats::{
    Answer, AnswerWriter, BoardFile, BoardKind, Format, InvalidTour, Message, ProblemSpec, ReadError, ReadErrorKind,
    Setting, TourReader, TourWriter, UnknownName, UnverifiedTour, Unwritable, Verdict, describe, parse_size,
    read_problem, write_clues, write_problem, write_tour,
};
use ktour_solve::Outcome;

/// The outcome of a search, in the form that an [`AnswerWriter`] writes.
pub fn answer(outcome: &Outcome) -> Answer<'_> {
    match outcome {
        Outcome::Found(solution) => Answer::Found { tour: solution.tour(), engine: solution.engine().name() },
        Outcome::Impossible(reason) => Answer::None { code: reason.code(), reason: reason.to_string() },
        Outcome::Unknown(reason) => Answer::Unknown { code: reason.code(), reason: reason.to_string() },
    }
}
