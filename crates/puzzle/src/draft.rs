//! Removes clues from a numbered tour, for as long as it stays the only numbering.
//!
//! Fewer clues never allow fewer numberings or more deductions, so a clue that is once found needed stays needed.

use std::collections::HashMap;

use fastrand::Rng;
use ktour_engines::cp::{CpModel, CpResult, with_clues};
use ktour_graph::MoveGraph;
use ktour_problem::{Invariant, Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::deduce::Reasoner;
use crate::difficulty;
use crate::puzzle::Level;
use crate::singles::Singles;

/// The next clue to remove is chosen among this many. With more, puzzles would be less varied.
const CHOICES: usize = 4;

/// How many deductions the removal of an easy clue may withdraw in the first round. It grows fourfold with each round.
const FIRST_WITHDRAWALS: usize = 16;

/// The rounds of a hard draft: what the work budget is divided by, and how many clues for each hundred squares may stay
/// undecided. A draft that leaves more would most likely fail later, and at greater cost.
const ROUNDS: [(u64, usize); 5] = [(256, 15), (64, 8), (16, 4), (4, 2), (1, 0)];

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
    /// For each step, the one on the image of its square under the symmetry of the clues. The steps of such an *orbit*
    /// are removed together.
    images: Vec<usize>,
    rng: Rng,
    stop: &'a Stop,
}

impl<'a> Draft<'a> {
    /// The board must have the `symmetry`.
    pub fn new(
        problem: &'a Problem,
        moves: &'a MoveGraph,
        path: &'a [Vertex],
        symmetry: Option<Invariant>,
        rng: Rng,
        stop: &'a Stop,
    ) -> Self {
        let mut fixed = vec![false; path.len()];
        problem.known_steps().iter().for_each(|clue| fixed[clue.0 as usize - 1] = true);
        let squares = Vec::from_iter(path.iter().map(|&vertex| moves.squares.square(vertex)));
        let steps = HashMap::<_, _>::from_iter(squares.iter().copied().zip(0..));
        let image = |&square: &Square| steps[&symmetry.map_or(square, |it| it.apply(square, problem.board()))];
        let images = squares.iter().map(image).collect();
        Self { original: problem, moves, path, squares, given: vec![true; path.len()], fixed, images, rng, stop }
    }

    fn orbit(&self, step: usize) -> Vec<usize> {
        std::iter::successors(Some(step), |&at| Some(self.images[at]).filter(|&next| next != step)).collect()
    }

    /// Removes every clue that `level` can do without. It returns false if too many clues were too costly to decide,
    /// given a work `budget` for each.
    pub fn remove_clues(&mut self, level: Level, budget: u64) -> Result<bool, Stopped> {
        self.remove_by_singles()?;
        let is_enough = |draft: &mut Self, _: &[usize]| match level {
            Level::Tricky => draft.reasoner(&draft.problem()).finishes().map(Some),
            _ => draft.is_deducible().map(Some),
        };
        match level {
            Level::Easy => Ok(true),
            Level::Medium | Level::Tricky => {
                let inner = self.candidates(1..self.path.len() - 1);
                self.remove_each(inner, 0, is_enough).map(|left| left.is_some())
            }
            Level::Hard => self.remove_by_search(budget),
        }
    }

    /// A clue on which many deductions rest waits for a later round, since with fewer others the rule gets stuck sooner.
    fn remove_by_singles(&mut self) -> Result<(), Stopped> {
        let (mut singles, mut limit) = (self.singles(), FIRST_WITHDRAWALS);
        let mut undecided = self.candidates(1..self.path.len() - 1);
        while !undecided.is_empty() {
            let left = self.remove_each(undecided, usize::MAX, |_, orbit| Ok(singles.remove_clues(orbit, limit)))?;
            (undecided, limit) = (left.unwrap_or_default(), 4 * limit);
        }
        Ok(())
    }

    /// A clue that is costly to decide waits for a later round, since with fewer others a second numbering is easier to
    /// find.
    fn remove_by_search(&mut self, budget: u64) -> Result<bool, Stopped> {
        let mut undecided = self.candidates(0..self.path.len());
        for (divisor, percent) in ROUNDS {
            let allowance = (percent * self.path.len()).div_ceil(100);
            match self.remove_each(undecided, allowance, |draft, orbit| draft.are_implied(orbit, budget / divisor))? {
                Some(left) => undecided = left,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The weakest deduction that finishes the grid from the clues that are left, and what the deductions cost.
    pub fn rate(&self) -> Result<(Level, usize), Stopped> {
        let is_easy = self.is_easy();
        let is_deducible = is_easy || self.is_deducible()?;
        let effort = difficulty::effort(&self.reasoner(&self.problem()), self.path, is_deducible)?;
        let level = match effort.needs_guess {
            true => Level::Hard,
            false if is_easy => Level::Easy,
            false if is_deducible => Level::Medium,
            false => Level::Tricky,
        };
        Ok((level, effort.cost))
    }

    fn reasoner<'p>(&'p self, problem: &'p Problem) -> Reasoner<'p> {
        Reasoner { problem, moves: self.moves, stop: self.stop }
    }

    /// The first clue of each orbit that lies among `steps` and that the problem does not fix, in random order.
    fn candidates(&mut self, steps: std::ops::Range<usize>) -> Vec<usize> {
        let may_go = |first: usize, step: usize| step >= first && steps.contains(&step) && !self.fixed[step];
        let is_first =
            |&first: &usize| self.given[first] && self.orbit(first).into_iter().all(|step| may_go(first, step));
        let mut clues: Vec<_> = steps.clone().filter(is_first).collect();
        self.rng.shuffle(&mut clues);
        clues
    }

    /// Removes the orbit of each clue in turn, and puts it back unless `is_redundant` then says true. It returns the clues for which
    /// that test had no answer, or gives up once there are more than `allowance`.
    fn remove_each(
        &mut self,
        mut steps: Vec<usize>,
        allowance: usize,
        mut is_redundant: impl FnMut(&mut Self, &[usize]) -> Result<Option<bool>, Stopped>,
    ) -> Result<Option<Vec<usize>>, Stopped> {
        let (total, mut undecided) = (steps.len() as u64, Vec::new());
        while let Some(step) = self.pop_crowded(&mut steps) {
            self.stop.check()?;
            self.stop.report("removing clues", total - steps.len() as u64, Some(total));
            let orbit = self.orbit(step);
            orbit.iter().for_each(|&step| self.given[step] = false);
            let verdict = is_redundant(self, &orbit)?;
            orbit.iter().for_each(|&step| self.given[step] = verdict != Some(true));
            undecided.extend(verdict.is_none().then_some(step));
            if undecided.len() > allowance {
                return Ok(None);
            }
        }
        Ok(Some(undecided))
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

    fn singles(&self) -> Singles<'a> {
        Singles::new(&self.moves.graph, self.original.is_closed(), self.path)
    }

    fn is_easy(&self) -> bool {
        self.singles().suffice_without((0..self.path.len()).filter(|&step| !self.given[step]))
    }

    fn is_deducible(&self) -> Result<bool, Stopped> {
        CpModel::new(&self.problem()).is_deducible(self.stop)
    }

    /// Whether the other clues force these steps onto their squares, unless deciding one takes more than `work`.
    ///
    /// The numbering was unique with these clues, so any second numbering must have one of the steps elsewhere.
    fn are_implied(&mut self, steps: &[usize], work: u64) -> Result<Option<bool>, Stopped> {
        let model = CpModel::new(&self.problem());
        for &step in steps {
            let mut search =
                model.search_avoiding((step as u64 + 1, self.squares[step]), self.rng.fork(), self.stop)?;
            search.follow(&self.squares);
            match search.run(work)? {
                CpResult::Tour(_) => return Ok(Some(false)),
                CpResult::Paused => return Ok(None),
                CpResult::Infeasible => {}
            }
        }
        Ok(Some(true))
    }
}
