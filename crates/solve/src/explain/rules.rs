//! Words for a beginning that cannot be finished, for line sums, and for the searches under an order or no crossing.

use std::ops::RangeInclusive;

use ktour_engines::magic::Imparity;
use ktour_problem::Problem;

use super::words::{Nouns, count};
use crate::{Reason, ReasonKind};

/// Puts the reason into the words of a player who made the beginning, and says how far to go back. The shortest
/// beginning that cannot be completed has one of these `lengths`.
pub(crate) fn unfinishable(problem: &Problem, reason: Reason, lengths: RangeInclusive<usize>) -> Reason {
    let (path, Nouns { step, tour, .. }) = (problem.beginning(), Nouns::of(problem));
    let back_to = |len: usize| format!("{}, to {}", count(path.len() - len, step), problem.name(path[len - 1]));
    let advice = match lengths.into_inner() {
        (_, 0) => format!("There is no {tour} with any other beginning either"),
        (1, 1) => format!("No {tour} starts at {}, so start elsewhere", problem.name(path[0])),
        (low, high) if low == high => format!("Take back {}; from there it can be finished", back_to(low - 1)),
        (low @ 2.., _) => format!("It is enough to take back {}; a limit ended the search for fewer", back_to(low - 1)),
        _ => "A limit ended the search for how far to go back".into(),
    };
    let text = format!("this beginning cannot be finished: {reason}. {advice}");
    reason.with_text(text)
}

/// The reason for a board whose sides rule out magic sums.
pub(crate) fn imparity(problem: &Problem, imparity: Imparity) -> Reason {
    let (rows, cols, last) = (problem.board().rows(), problem.board().cols(), problem.square_count());
    let text = match imparity {
        Imparity::Fraction => {
            let (lines, len) = if cols % 2 == 1 { ("row", cols) } else { ("column", rows) };
            let sum = u128::from(len) * u128::from(last + 1) / 2;
            format!(
                "the numbers from 1 to {last} cannot be shared equally: each {lines} would have to add up to {sum}.5"
            )
        }
        Imparity::OddSides => {
            let lines = if rows > 1 { "rows" } else { "columns" };
            format!(
                "every move changes colour, so the odd numbers have one colour; of two neighbouring {lines}, one then \
                 has an odd sum and the other an even one"
            )
        }
        Imparity::SinglyEvenSides => {
            let half = u128::from(last / 4) * u128::from(last / 2 + 1);
            format!(
                "every move changes colour, so the even numbers have one colour; with magic sums, those of them in \
                 every second row would add up to half of their total, but that is {half}, which is odd"
            )
        }
    };
    Reason::new(ReasonKind::LineSums, text)
}

/// The reason for a complete search, if the problem has a rule that is worth naming in it.
pub(super) fn searched(problem: &Problem) -> Option<Reason> {
    let Nouns { squares, tour, .. } = Nouns::of(problem);
    let demands = [
        problem.is_magic().then(|| "is magic".to_owned()),
        (!problem.order().is_empty()).then(|| format!("visits the {squares} in that order")),
        problem.is_uncrossed().then(|| "is uncrossed".into()),
    ];
    let demands = Vec::from_iter(demands.into_iter().flatten());
    let others = if problem.rules().len() > demands.len() { " that keeps the other rules" } else { "" };
    let text = format!("a complete search shows that no {tour}{others} {}", demands.join(" and "));
    (!demands.is_empty()).then(|| Reason::new(ReasonKind::Search, text))
}
