//! A finished puzzle, and how hard it is.

use ktour_problem::{Problem, Seam, Square};
use ktour_verify::Tour;

/// The weakest kind of deduction that numbers every square of a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// There is always a number, next to one that is placed, with only one square to go to.
    Easy,
    /// That rule gets stuck, but constraint propagation on each square's possible numbers and moves does not.
    #[default]
    Medium,
    /// Propagation gets stuck too, so the solver has to guess and backtrack.
    Hard,
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    /// The level's name.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A problem with clues that has exactly one numbering.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) solution: Tour,
    pub(crate) level: Level,
    pub(crate) seed: u64,
}

impl Puzzle {
    /// The puzzle as a problem to solve.
    pub fn problem(&self) -> &Problem {
        self.solution.problem()
    }

    /// Every number that the grid shows, with its square, ascending. The first and the last may be among them.
    pub fn clues(&self) -> Vec<(u64, Square)> {
        self.problem().known_steps()
    }

    /// The only numbering.
    pub fn solution(&self) -> &Tour {
        &self.solution
    }

    /// The deduction that it needs. This is below the level asked for only if no harder puzzle turned up.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The seed that it was made with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The rules in words, for someone who has only the printed grid.
    pub fn instructions(&self) -> String {
        let (problem, last) = (self.problem(), self.solution.len());
        let mut sentences = Vec::new();
        if let Some(grid) = problem.grid() {
            let piece = grid.piece();
            sentences.push(format!("Number the squares from 1 to {last}, each a {piece} move from the one before."));
            sentences.extend(problem.is_closed().then(|| format!("{last} is a move from 1.")));
            for (seam, edges) in grid.seams().into_iter().zip(["top and bottom", "left and right"]).rev() {
                match seam {
                    Seam::Open => {}
                    Seam::Straight => sentences.push(format!("The {edges} edges adjoin.")),
                    Seam::Twisted => sentences.push(format!("The {edges} edges adjoin, upside down.")),
                }
            }
        }
        sentences
            .extend(problem.invariant().map(|symmetry| format!("The drawing of the moves has {symmetry} symmetry.")));
        sentences.push(format!("Level {}, seed {}.", self.level, self.seed));
        sentences.join(" ")
    }
}
