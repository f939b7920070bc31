//! Removes clues from a numbered tour, for as long as it stays the only numbering.
//!
//! Fewer clues never allow fewer numberings or more deductions, so a clue that is once found needed stays needed.

use fastrand::Rng;
use ktour_engines::cp::{CpModel, CpResult, with_clues};
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::puzzle::Level;
use crate::singles;

/// The next clue to remove is chosen among this many. With more, puzzles would be less varied.
const CHOICES: usize = 4;

/// A tour, and a set of its steps that are given as clues. Between calls, they allow no other numbering.
///
/// Steps count from 0.
pub(crate) struct Draft<'a> {
    original: &'a Problem,
    moves: &'a MoveGraph,
    path: &'a [Vertex],
    /// The square of each step.
    pub squares: Vec<Square>,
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
        Self { original: problem, moves, path, squares, given: vec![true; path.len()], fixed, rng, stop }
    }

    /// Removes every clue that `level` can do without. It returns false if some clue took more than the work `budget`
    /// to decide.
    pub fn remove_clues(&mut self, level: Level, budget: u64) -> Result<bool, Stopped> {
        let inner = self.candidates(1..self.path.len() - 1);
        self.remove_each(inner, |draft, _| Ok(Some(draft.is_easy())))?;
        if level == Level::Medium {
            let inner = self.candidates(1..self.path.len() - 1);
            self.remove_each(inner, |draft, _| draft.is_deducible().map(Some))?;
        } else if level == Level::Hard {
            // A clue that is costly to decide waits, since with fewer others a second numbering is easier to find.
            let mut undecided = self.candidates(0..self.path.len());
            for work in [budget / 64, budget / 8, budget] {
                undecided = self.remove_each(undecided, |draft, step| draft.is_implied(step, work))?;
            }
            return Ok(undecided.is_empty());
        }
        Ok(true)
    }

    /// The weakest deduction that finishes the grid from the clues that are left.
    pub fn level(&self) -> Result<Level, Stopped> {
        Ok(match self.is_easy() {
            true => Level::Easy,
            false if self.is_deducible()? => Level::Medium,
            false => Level::Hard,
        })
    }

    /// The clues among `steps` that the problem does not fix, in random order.
    fn candidates(&mut self, steps: std::ops::Range<usize>) -> Vec<usize> {
        let mut clues: Vec<_> = steps.filter(|&step| self.given[step] && !self.fixed[step]).collect();
        self.rng.shuffle(&mut clues);
        clues
    }

    /// Removes each clue in turn, and puts it back unless `is_redundant` then says true. It returns the clues for which
    /// that test had no answer.
    fn remove_each(
        &mut self,
        mut steps: Vec<usize>,
        is_redundant: impl Fn(&mut Self, usize) -> Result<Option<bool>, Stopped>,
    ) -> Result<Vec<usize>, Stopped> {
        let (total, mut undecided) = (steps.len() as u64, Vec::new());
        while let Some(step) = self.pop_crowded(&mut steps) {
            self.stop.check()?;
            self.stop.report("removing clues", total - steps.len() as u64, Some(total));
            self.given[step] = false;
            let verdict = is_redundant(self, step)?;
            self.given[step] = verdict != Some(true);
            undecided.extend(verdict.is_none().then_some(step));
        }
        Ok(undecided)
    }

    /// Pops the clue, among the last few, whose removal leaves the shortest gap. Long gaps make a search slow.
    fn pop_crowded(&self, steps: &mut Vec<usize>) -> Option<usize> {
        let gap = |step: usize| {
            let before = self.given[..step].iter().rev().position(|&given| given).unwrap_or(2 * step + 4);
            let after = self.given[step + 1..].iter().position(|&given| given);
            before + after.unwrap_or(2 * (self.given.len() - step) + 2)
        };
        let place = (steps.len().saturating_sub(CHOICES)..steps.len()).min_by_key(|&place| gap(steps[place]))?;
        Some(steps.swap_remove(place))
    }

    /// The problem that the clues state.
    pub fn problem(&self) -> Problem {
        let clues = (1..).zip(&self.squares).zip(&self.given).filter(|(_, given)| **given);
        with_clues(self.original, &clues.map(|((step, &square), _)| (step, square)).collect::<Vec<_>>())
    }

    fn is_easy(&self) -> bool {
        singles::suffice(&self.moves.graph, self.original.is_closed(), self.path, &self.given)
    }

    fn is_deducible(&self) -> Result<bool, Stopped> {
        CpModel::new(&self.problem()).is_deducible(self.stop)
    }

    /// Whether the other clues force `step` onto its square, unless deciding that takes more than `work`.
    ///
    /// The numbering was unique with this clue, so any second numbering must have the step elsewhere.
    fn is_implied(&mut self, step: usize, work: u64) -> Result<Option<bool>, Stopped> {
        let model = CpModel::new(&self.problem());
        let mut search = model.search_avoiding((step as u64 + 1, self.squares[step]), self.rng.fork(), self.stop)?;
        search.follow(&self.squares);
        Ok(match search.run(work)? {
            CpResult::Tour(_) => Some(false),
            CpResult::Infeasible => Some(true),
            CpResult::Paused => None,
        })
    }
}
