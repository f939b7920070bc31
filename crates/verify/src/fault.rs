//! What is wrong with a sequence of squares that is no tour.

use ktour_problem::{Invariant, Network, Problem, Square};

use crate::crossings::Move;
use crate::line_sums::Line;

/// The first rule that a sequence of squares breaks. Its text names the step, the squares and the rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Fault {
    code: &'static str,
    step: u64,
    text: String,
}

/// A broken rule, before it is put into words.
pub(crate) enum Broken {
    OffBoard(Square),
    Leaves(Square),
    Hole(Square),
    Repeated(Square),
    NotAMove(Square, Square),
    Avoided(Square, Square),
    WrongStart { found: Square, wanted: Square },
    WrongEnd { found: Square, wanted: Square },
    GivenMove { from: Square, found: Square, wanted: Square },
    Clue { found: Square, wanted: Square },
    FixedEdge(Square, Square),
    Asymmetric { from: Square, to: Square, invariant: Invariant },
    Unused(Square, Square),
    Beginning { found: Square, wanted: Square },
    OutOfOrder { found: Square, wanted: Square },
    LineSum(Line),
    Crossing([Move; 2]),
    Incomplete { missed: Square },
    TooShortToClose,
    NotClosed { last: Square, first: Square },
}

impl Fault {
    pub(crate) fn new(broken: Broken, step: u64, problem: &Problem) -> Self {
        let name = |square| problem.name(square);
        let board = problem.board();
        let (a_move, squares) = match problem.domain().piece() {
            Some(piece) => (format!("a {piece} move"), "squares"),
            None if problem.network().is_some_and(Network::is_directed) => {
                ("an arc of the graph".to_owned(), "vertices")
            }
            None => ("an edge of the graph".to_owned(), "vertices"),
        };
        let (code, rule) = match broken {
            Broken::OffBoard(at) => ("off-board", format!("{} is off the {} board", name(at), board.size())),
            Broken::Leaves(from) => {
                ("off-board", format!("the move from {} leaves the {} board", name(from), board.size()))
            }
            Broken::Hole(at) => ("hole", format!("{} is a hole", name(at))),
            Broken::Repeated(at) => ("repeated-square", format!("{} is visited a second time", name(at))),
            Broken::NotAMove(from, to) => ("illegal-move", format!("{} to {} is not {a_move}", name(from), name(to))),
            Broken::Avoided(from, to) => {
                ("avoided-move", format!("the move from {} to {} is to be avoided", name(from), name(to)))
            }
            Broken::WrongStart { found, wanted } => {
                ("wrong-start", format!("the tour starts at {}, not at {}", name(found), name(wanted)))
            }
            Broken::WrongEnd { found, wanted } => {
                ("wrong-end", format!("the tour ends at {}, not at {}", name(found), name(wanted)))
            }
            Broken::GivenMove { from, found, wanted } => (
                "given-move",
                format!("from {} the given move goes to {}, not to {}", name(from), name(wanted), name(found)),
            ),
            Broken::Clue { found, wanted } => {
                ("clue", format!("the clue puts this step on {}, not on {}", name(wanted), name(found)))
            }
            Broken::FixedEdge(a, b) => {
                ("fixed-edge", format!("the tour does not use the fixed edge from {} to {}", name(a), name(b)))
            }
            Broken::Asymmetric { from, to, invariant } => {
                let [from, to, a, b] = [from, to, invariant.apply(from, board), invariant.apply(to, board)].map(name);
                (
                    "not-symmetric",
                    format!("the tour joins {from} and {to}, but not their {invariant} images {a} and {b}"),
                )
            }
            Broken::Unused(a, b) => {
                ("unused-move", format!("the tour does not use the move between {} and {}", name(a), name(b)))
            }
            Broken::Beginning { found, wanted } => {
                ("beginning", format!("the beginning puts this step on {}, not on {}", name(wanted), name(found)))
            }
            Broken::OutOfOrder { found, wanted } => {
                ("order", format!("{} is visited before {}, but is to come after it", name(found), name(wanted)))
            }
            Broken::LineSum(Line { is_row, index, sum, twice_wanted, .. }) => {
                let (line, index) = (if is_row { "row" } else { "column" }, index + problem.origin().first());
                let wanted = format!("{}{}", twice_wanted / 2, if twice_wanted % 2 == 1 { ".5" } else { "" });
                (
                    "not-magic",
                    format!("{line} {index} adds up to {sum}, and in a magic tour every {line} adds up to {wanted}"),
                )
            }
            Broken::Crossing([(a, b), (c, d)]) => {
                let [a, b, c, d] = [a, b, c, d].map(name);
                ("crossing", format!("the move from {a} to {b} crosses the one from {c} to {d}"))
            }
            Broken::Incomplete { missed } => {
                let total = problem.square_count();
                ("incomplete", format!("the tour ends after {step} of {total} {squares} and misses {}", name(missed)))
            }
            Broken::TooShortToClose => ("not-closed", format!("a closed tour takes at least three {squares}")),
            Broken::NotClosed { last, first } => (
                "not-closed",
                format!("the tour is not closed: {} back to {} is not {a_move}", name(last), name(first)),
            ),
        };
        Self { code, step, text: if step == 0 { rule } else { format!("step {step}: {rule}") } }
    }

    /// The rule, as a word that stays the same in every version: `off-board`, `hole`, `repeated-square`,
    /// `illegal-move`, `avoided-move`, `wrong-start`, `wrong-end`, `given-move`, `clue`, `fixed-edge`, `not-symmetric`,
    /// `unused-move`, `beginning`, `order`, `not-magic`, `crossing`, `incomplete` or `not-closed`. More may be added.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The step at which the rule is broken, counted from 1. It is 0 if there was no square at all.
    pub fn step(&self) -> u64 {
        self.step
    }
}
