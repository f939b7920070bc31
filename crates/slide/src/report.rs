//! The answer to a puzzle, and that answer in words.

use std::fmt;
use std::io::{self, Write};

use ktour_problem::Origin;
use ktour_stop::Stopped;

use crate::name::label;
use crate::puzzle::{Cell, Metric, Movement, Puzzle};
use crate::solution::Solution;

/// Whether a sliding puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlideOutcome {
    /// It has. This one takes the fewest moves, unless any solution was asked for.
    Solved(Solution),
    /// It has none: every position that can be reached was searched.
    Exhausted,
    /// It has none: the piece of this name could not reach its goal even if it were alone.
    Blocked(char),
    /// A limit ended the search.
    Unknown(Stopped),
    /// It has none: the goal is a permutation of the tiles that has the wrong parity.
    WrongParity,
}

/// What is asked about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// A solution of the fewest moves.
    Fewest,
    /// Any solution.
    Any,
    /// The start that is farthest from the goal.
    Hardest,
}

/// An outcome, with the question that it answers. It displays as a summary of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) puzzle: Puzzle,
    pub(crate) metric: Metric,
    pub(crate) outcome: SlideOutcome,
    pub(crate) positions: u64,
    pub(crate) aim: Aim,
    pub(crate) best: Option<Solution>,
    pub(crate) bound: u64,
}

impl Report {
    /// The report on a puzzle whose search has not begun.
    #[doc(hidden)]
    pub fn open(puzzle: Puzzle, metric: Metric, aim: Aim) -> Self {
        let outcome = SlideOutcome::Unknown(Stopped::Cancelled);
        Self { puzzle, metric, outcome, positions: 0, aim, best: None, bound: 0 }
    }

    /// The report on a search that a limit has ended, after at least this many positions. The start counts as one.
    #[doc(hidden)]
    pub fn stopped(self, stopped: Stopped, positions: u64) -> Self {
        let answer = self.best.clone().filter(|_| self.aim == Aim::Any || self.is_optimal());
        Self { positions: self.positions.max(positions).max(1), ..self }
            .concluded(answer.map_or(SlideOutcome::Unknown(stopped), SlideOutcome::Solved))
    }

    pub(crate) fn concluded(self, outcome: SlideOutcome) -> Self {
        let puzzle =
            if let SlideOutcome::Solved(solution) = &outcome { solution.puzzle().clone() } else { self.puzzle };
        Self { puzzle, outcome, ..self }
    }

    /// The puzzle that was solved or made.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// What was counted as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The answer.
    pub fn outcome(&self) -> &SlideOutcome {
        &self.outcome
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        if let SlideOutcome::Solved(solution) = &self.outcome { Some(solution) } else { None }
    }

    /// The solution or, at a limit, the best one so far. In a search for the hardest start, it solves the hardest start so
    /// far, which is its [`Solution::puzzle`].
    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// No solution has fewer moves than this.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// Whether the [best](Self::best) solution is proven to take the fewest moves.
    pub fn is_optimal(&self) -> bool {
        self.bound > 0 && self.best.as_ref().is_some_and(|best| best.moves().len() as u64 == self.bound)
            || self.solution().is_some_and(|solution| solution.moves().is_empty())
    }

    /// How many positions the last search reached. Those that differ only by swapping like pieces count as one.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Writes the summary, and a line for each move. Rows and columns count from `origin`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, out: &mut dyn Write, origin: Origin) -> io::Result<()> {
        writeln!(out, "{self}")?;
        let Some(solution) = self.best() else { return Ok(()) };
        let width = solution.moves().len().to_string().len();
        let name = |cell: Cell| cell.map(|n| (n + origin.first() as i32).to_string()).join(",");
        for (number, (made, words)) in (1..).zip(solution.moves().iter().zip(solution.descriptions())) {
            let (from, to) = (name(made.path[0]), name(made.path[made.path.len() - 1]));
            writeln!(out, "{number:width$}. {words} from {from} to {to}")?;
        }
        Ok(())
    }

    /// The length of the solution, or the reason that there is none.
    pub(crate) fn explanation(&self) -> String {
        let covered = || self.puzzle.pieces.iter().map(|piece| piece.cells.len()).sum::<usize>();
        match &self.outcome {
            SlideOutcome::Solved(solution) if self.is_optimal() => self.length_of(solution),
            SlideOutcome::Solved(solution) => {
                format!("{}; none has fewer than {}", self.length_of(solution), self.bound)
            }
            SlideOutcome::Exhausted if covered() == self.puzzle.floor().len() => {
                "no piece can move, as no cell is empty; an empty cell is written '.'".into()
            }
            SlideOutcome::Exhausted if self.positions == 1 => "no piece can move".into(),
            SlideOutcome::Exhausted => {
                format!("none of the {} positions that can be reached is the goal", self.positions)
            }
            SlideOutcome::Blocked(name) => format!("{} could not reach its goal even if it were alone", label(*name)),
            SlideOutcome::WrongParity => {
                "the goal is a permutation of the wrong parity; swap two tiles, other than the gap, to mend that".into()
            }
            SlideOutcome::Unknown(stopped) => match (&self.best, self.aim) {
                (Some(best), Aim::Hardest) => {
                    format!("{stopped}; the hardest start so far takes {}", self.length_of(best))
                }
                (Some(best), _) => {
                    format!(
                        "{stopped}; the best so far takes {}, and none fewer than {}",
                        self.length_of(best),
                        self.bound
                    )
                }
                (None, _) => stopped.to_string(),
            },
        }
    }

    /// The length of a solution, with its unit.
    #[doc(hidden)]
    pub fn length_of(&self, solution: &Solution) -> String {
        let leaps = matches!(self.puzzle.movement, Movement::Leapers(_));
        let (count, unit) = (solution.moves().len(), if leaps { Metric::Moves } else { self.metric }.name());
        format!("{count} {}", if count == 1 { unit.trim_end_matches('s') } else { unit })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.outcome {
            SlideOutcome::Solved(_) => "solved in",
            SlideOutcome::Exhausted | SlideOutcome::Blocked(_) | SlideOutcome::WrongParity => "no solution:",
            SlideOutcome::Unknown(_) => "unknown:",
        };
        write!(f, "{verdict} {}", self.explanation())
    }
}
