//! A finished puzzle, and how hard it is.

use std::cmp::Ordering;

use ktour_problem::{Problem, Seam, Square};
use ktour_verify::Tour;

/// The weakest kind of deduction that numbers every square of a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// There is always a number, next to one that is placed, with only one square to go to.
    Easy,
    /// That rule gets stuck, but constraint propagation on each square's possible numbers and moves does not.
    #[default]
    Medium,
    /// Every rule gets stuck, so the solver has to guess and backtrack.
    Hard,
    /// Between medium and hard: propagation gets stuck, but a short chain of deductions rules a square out.
    Tricky,
}

/// An easier level is the lesser.
impl Ord for Level {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Level {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Tricky, Self::Hard];

    /// The level's name.
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn rank(self) -> usize {
        Self::ALL.iter().take_while(|&&level| level != self).count()
    }
}

/// A problem with clues that has exactly one numbering.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) solution: Tour,
    pub(crate) level: Level,
    pub(crate) seed: u64,
    /// What its deductions cost, in singles.
    pub(crate) cost: usize,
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

    /// How hard it is, to two decimals. The whole part is the level, from 1 for easy to 4 for hard. The fraction grows
    /// with the number and the kind of the deductions that it needs.
    pub fn difficulty(&self) -> f64 {
        /// For each level, the cost for each square that puts a puzzle in its middle.
        const MIDDLES: [f64; 4] = [1.15, 6.0, 7.5, 14.0];
        let (rank, cost) = (self.level.rank(), self.cost as f64 / self.solution.len() as f64);
        let odds = (cost / MIDDLES[rank]).powi(3);
        ((100.0 * odds / (1.0 + odds)).floor().min(99.0) + 100.0 * (rank + 1) as f64) / 100.0
    }

    /// The seed that it was made with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The rules in words, for someone who has only the printed grid.
    pub fn instructions(&self) -> String {
        format!("{} Level {}, seed {}.", self.rules(), self.level, self.seed)
    }

    /// The same without the level and the seed.
    pub fn rules(&self) -> String {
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
        sentences.extend(
            problem
                .invariant()
                .map(|symmetry| format!("The drawing of the moves looks the same after {}.", symmetry.operation())),
        );
        sentences.join(" ")
    }
}
