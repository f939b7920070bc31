//! Tells a clue grid from a faulty tour, for a caller that takes either.

use super::unverified::UnverifiedTour;
use crate::board::clues;
use crate::{BoardFile, BoardKind, ProblemSpec, ReadError, ReadErrorKind};

/// The clue grid in `text`, or its fault, if the text is one. `tour` is the same text as a tour, if it reads as one.
///
/// A clue grid has its header, is named as one by `spec`, or has free squares and either one number or a gap among its
/// numbers. A grid whose numbers run from 1 without a gap is a tour that stops early, and a valid tour is a tour.
pub fn clue_puzzle(
    text: &str,
    spec: &ProblemSpec,
    tour: Option<&UnverifiedTour>,
) -> Option<Result<BoardFile, ReadError>> {
    let is_misnumbered = tour.is_some_and(|tour| !tour.misnumbered.is_empty());
    if spec.input == Some(BoardKind::Clues) || clues::header(text).is_some() {
        let is_solved = tour.is_some_and(|tour| tour.verify().is_valid());
        return (!is_solved).then(|| clues::parse(text, spec));
    } else if !is_misnumbered && tour.is_some_and(|tour| tour.squares.len() != 1) {
        return None;
    }
    match clues::parse(text, spec) {
        Ok(grid) => {
            let count = grid.clues.len() as u64;
            let is_sparse = count == 1 || grid.clues.iter().any(|clue| clue.step > count);
            (is_sparse && count < grid.board.square_count()).then_some(Ok(grid))
        }
        Err(error) => (error.kind() == ReadErrorKind::Ambiguous && is_misnumbered).then_some(Err(error)),
    }
}
