//! Why no tour has the symmetry asked for, in words that a chess player follows.

use ktour_problem::{Invariant, Problem};
use ktour_verify::proof::Asymmetry;

use crate::{Reason, ReasonKind};

pub(super) fn searched(invariant: Invariant) -> Reason {
    Reason::new(
        ReasonKind::Search,
        format!("a complete search shows that no tour looks the same after {}", invariant.operation()),
    )
}

/// The reason for a symmetry that is ruled out without a search.
pub(crate) fn asymmetry(problem: &Problem, invariant: Invariant, asymmetry: Asymmetry) -> Reason {
    Reason::new(
        ReasonKind::Symmetry,
        particulars(problem, invariant, asymmetry).unwrap_or_else(|| "no drawing has that symmetry".into()),
    )
}

/// The reason with this problem's squares and numbers. There are always some to give if the asymmetry holds.
fn particulars(problem: &Problem, invariant: Invariant, asymmetry: Asymmetry) -> Option<String> {
    let (board, operation) = (problem.board(), invariant.operation());
    let (image, name) = (|square| invariant.apply(square, board), |square| problem.name(square));
    Some(match asymmetry {
        Asymmetry::Holes => {
            let hole = board.holes().find(|&hole| board.contains(image(hole)))?;
            let (hole, square) = (name(hole), name(image(hole)));
            format!("the board itself is not symmetric: {operation} takes the hole {hole} to the square {square}")
        }
        Asymmetry::Ends => {
            let end = problem.start().or(problem.end())?;
            let fate = if image(end) == end {
                "leaves it in place".into()
            } else {
                format!("takes it to {}", name(image(end)))
            };
            format!(
                "a symmetry of an open tour takes each end to the other, but one end is {} and {operation} {fate}",
                name(end)
            )
        }
        Asymmetry::FixedSquares if invariant != Invariant::Rot90 => {
            let (axis, line) = match invariant {
                Invariant::Mirror => ("the middle column", "column"),
                Invariant::Flip => ("the middle row", "row"),
                _ => ("the diagonal", "diagonal"),
            };
            format!(
                "a tour can only visit {axis} where it turns into its own mirror image, which {}, and that {line} has \
                 more squares",
                if problem.is_closed() { "a closed tour does twice" } else { "an open tour does once" }
            )
        }
        Asymmetry::FixedSquares => {
            "a quarter turn leaves the centre square in place, so a move from it would be drawn four times, and a \
             square has only two"
                .into()
        }
        Asymmetry::NoPivot => format!(
            "{operation} would reverse the tour, which would have to turn back on a move from a square to its own \
             image, and no {} move is one",
            problem.grid()?.piece()
        ),
        Asymmetry::Parity => {
            let shift = problem.square_count() / if invariant == Invariant::Rot90 { 4 } else { 2 };
            let (parity, moves, turn) = if shift.is_multiple_of(2) {
                ("even", "the same", "the other")
            } else {
                ("odd", "the other", "the same")
            };
            format!(
                "{operation} would carry each square {shift} moves along the tour; every move changes colour, so an \
                 {parity} number of them ends on {moves} colour, but the image of a square has {turn} colour"
            )
        }
        Asymmetry::OpenQuarterTurn => {
            "a quarter turn would take an end of the tour to four different squares, and an open tour has two ends"
                .into()
        }
    })
}
