//! Takes clues away from a numbered tour, for as long as it stays the only numbering.
//!
//! Fewer clues never allow fewer numberings or more deductions, so a clue that is once found needed stays needed.

use fastrand::Rng;
use ktour_engines::cp::{Finding, Space, with_clues};
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

use crate::{Level, Puzzle, PuzzleError, neighbours};

/// The clues among which the next to go is chosen. With more, puzzles would be less varied.
const CHOICES: usize = 4;

/// Clues that allow one numbering. Steps count from 0.
pub(crate) struct Draft<'a> {
    problem: &'a Problem,
    moves: &'a MoveGraph,
    path: &'a [Vertex],
    squares: Vec<Square>,
    given: Vec<bool>,
    /// The steps that the problem itself fixes.
    fixed: Vec<bool>,
    rng: Rng,
    stop: &'a Stop,
}

impl<'a> Draft<'a> {
    pub fn new(problem: &'a Problem, moves: &'a MoveGraph, path: &'a [Vertex], rng: Rng, stop: &'a Stop) -> Self {
        let mut fixed = vec![false; path.len()];
        problem.known_steps().iter().for_each(|clue| fixed[clue.0 as usize - 1] = true);
        let squares = path.iter().map(|&vertex| moves.squares.square(vertex)).collect();
        Self { problem, moves, path, squares, given: vec![true; path.len()], fixed, rng, stop }
    }

    /// Takes away all that `level` can do without. It says false if some clue was not decided within `budget`.
    pub fn thin(&mut self, level: Level, budget: u64) -> Result<bool, Stopped> {
        let inner = self.spare(1..self.path.len() - 1);
        self.remove_each(inner, |draft, _| Ok(Some(draft.is_easy())))?;
        if level == Level::Medium {
            let inner = self.spare(1..self.path.len() - 1);
            self.remove_each(inner, |draft, _| draft.is_deducible().map(Some))?;
        } else if level == Level::Hard {
            // A clue that is costly to decide waits, since with fewer others a second numbering is easier to find.
            let mut undecided = self.spare(0..self.path.len());
            for work in [budget / 64, budget / 8, budget] {
                undecided = self.remove_each(undecided, |draft, step| draft.is_implied(step, work))?;
            }
            return Ok(undecided.is_empty());
        }
        Ok(true)
    }

    /// The puzzle, with its level measured.
    pub fn finish(self) -> Result<Puzzle, PuzzleError> {
        let level = match self.is_easy() {
            true => Level::Easy,
            false if self.is_deducible()? => Level::Medium,
            false => Level::Hard,
        };
        let solution = Tour::verify(&self.posed(), self.squares)
            .map_err(|fault| PuzzleError::Internal(format!("the solution of a puzzle was rejected: {fault}")))?;
        Ok(Puzzle { solution, level })
    }

    /// The clues among `steps` that may go, in random order.
    fn spare(&mut self, steps: std::ops::Range<usize>) -> Vec<usize> {
        let mut spare: Vec<_> = steps.filter(|&step| self.given[step] && !self.fixed[step]).collect();
        self.rng.shuffle(&mut spare);
        spare
    }

    /// Takes each clue away, and puts it back unless `can_go` then says true. It returns those left undecided.
    fn remove_each(
        &mut self,
        mut steps: Vec<usize>,
        can_go: impl Fn(&mut Self, usize) -> Result<Option<bool>, Stopped>,
    ) -> Result<Vec<usize>, Stopped> {
        let (total, mut undecided) = (steps.len() as u64, Vec::new());
        while let Some(step) = self.pop_crowded(&mut steps) {
            self.stop.check()?;
            self.stop.report("removing clues", total - steps.len() as u64, Some(total));
            self.given[step] = false;
            let verdict = can_go(self, step)?;
            self.given[step] = verdict != Some(true);
            undecided.extend(verdict.is_none().then_some(step));
        }
        Ok(undecided)
    }

    /// Of the last few steps, the one whose loss leaves the shortest gap. Long gaps are what makes a search slow.
    fn pop_crowded(&self, steps: &mut Vec<usize>) -> Option<usize> {
        let gap = |step: usize| {
            let before = self.given[..step].iter().rev().position(|&given| given).unwrap_or(2 * step + 4);
            let after = self.given[step + 1..].iter().position(|&given| given);
            before + after.unwrap_or(2 * (self.given.len() - step) + 2)
        };
        let place = (steps.len().saturating_sub(CHOICES)..steps.len()).min_by_key(|&place| gap(steps[place]))?;
        Some(steps.swap_remove(place))
    }

    fn posed(&self) -> Problem {
        let clues = (1..).zip(&self.squares).zip(&self.given).filter(|(_, given)| **given);
        with_clues(self.problem, &clues.map(|((step, &square), _)| (step, square)).collect::<Vec<_>>())
    }

    fn is_easy(&self) -> bool {
        neighbours::suffice(&self.moves.graph, self.problem.is_closed(), self.path, &self.given)
    }

    fn is_deducible(&self) -> Result<bool, Stopped> {
        Space::new(&self.posed()).is_deducible(self.stop)
    }

    /// Whether the clues left force `step` onto its square. Any second numbering would have it elsewhere.
    fn is_implied(&mut self, step: usize, work: u64) -> Result<Option<bool>, Stopped> {
        let space = Space::new(&self.posed());
        let mut finder = space.finder_avoiding((step as u64 + 1, self.squares[step]), self.rng.fork(), self.stop)?;
        finder.follow(&self.squares);
        Ok(match finder.run(work)? {
            Finding::Tour(_) => Some(false),
            Finding::None => Some(true),
            Finding::Undecided => None,
        })
    }
}
