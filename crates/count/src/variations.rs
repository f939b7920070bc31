//! The first tours of a list: the solver's own, and some that are one 2-opt move from it.
//!
//! Each takes one pass over the squares, where a search must first build the whole graph. The verifier decides whether
//! a variation is a tour, so this knows nothing of rules.

use std::hash::BuildHasher;
use std::ops::Range;

use ktour_problem::Square;
use ktour_verify::Tour;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::canonical::Canonizer;
use crate::task::{Abort, Task};

/// The most tours that are shown. Setting up a search takes about as long as a few dozen.
const MAX_SHOWN: usize = 64;

/// The most variations that are not tours, or not new.
const MAX_WASTED: usize = 4;

/// A reversed stretch begins within the first few steps: as many as have this many moves in all.
const MAX_MOVES: usize = 1 << 14;

/// The tours that have been shown, each as the stretch of the solver's tour that it reverses.
pub(crate) struct Variations<'a> {
    canonizer: &'a Canonizer<'a>,
    squares: Vec<Square>,
    /// Each stretch comes with a hash of the canonical form of its tour.
    shown: Vec<(u64, Range<usize>)>,
}

impl<'a> Variations<'a> {
    /// Shows `visit` the canonical forms of the class of `first`, if there is one, and of its variations.
    pub fn show(
        task: Task,
        canonizer: &'a Canonizer,
        first: Option<&Tour>,
        visit: &mut dyn FnMut(Tour) -> Result<(), Abort>,
    ) -> Result<Self, Abort> {
        let mut all =
            Self { canonizer, squares: first.into_iter().flat_map(Tour::squares).collect(), shown: Vec::new() };
        if first.is_none() {
            return Ok(all);
        }
        let own = canonizer.canonical(&all.squares)?;
        visit(own.clone())?;
        all.shown.push((hash(&own), 0..0));
        let mut wasted = 0;
        for stretch in all.two_opt_moves(task) {
            task.stop.check()?;
            match all.variation(stretch.clone()) {
                Some(tour) if !all.contains(&tour) => {
                    all.shown.push((hash(&tour), stretch));
                    visit(tour)?;
                }
                _ if wasted == MAX_WASTED => break,
                _ => wasted += 1,
            }
        }
        Ok(all)
    }

    /// Whether this canonical form has been shown.
    pub fn contains(&self, tour: &Tour) -> bool {
        let wanted = hash(tour);
        let alike = self.shown.iter().filter(|(hash, _)| *hash == wanted);
        alike.filter_map(|(_, stretch)| self.variation(stretch.clone())).any(|shown| shown.squares().eq(tour.squares()))
    }

    fn variation(&self, stretch: Range<usize>) -> Option<Tour> {
        let mut squares = self.squares.clone();
        squares[stretch].reverse();
        self.canonizer.class_of(&squares).next()
    }

    /// Stretches that can be reversed, since the step before each is a move from its last square, and its first square
    /// is a move from the step after it.
    fn two_opt_moves(&self, task: Task) -> Vec<Range<usize>> {
        let (moves, squares) = (task.problem.moves(), &self.squares);
        let mut steps_next_to = FxHashMap::<Square, Vec<usize>>::default();
        let early = squares.iter().enumerate().flat_map(|(step, &at)| moves.from(at).map(move |next| (step, next)));
        early.take(MAX_MOVES).for_each(|(step, next)| steps_next_to.entry(next).or_default().push(step));
        let stretches = (0..squares.len() - 1).flat_map(|last| {
            steps_next_to.get(&squares[last]).into_iter().flatten().map(move |before| before + 1..last + 1)
        });
        let joins =
            |stretch: &Range<usize>| moves.from(squares[stretch.start]).any(|next| next == squares[stretch.end]);
        stretches.filter(|stretch| stretch.len() > 1 && joins(stretch)).take(MAX_SHOWN - 1).collect()
    }
}

fn hash(tour: &Tour) -> u64 {
    tour.squares().fold(0, |hash, square| FxBuildHasher.hash_one((hash, square)))
}
