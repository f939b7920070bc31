//! One interface to every encoding that can be written out whole.

use ktour_board::{Problem, Square};
use ktour_cnf::{Assignment, Lit, Sink, Size};
use ktour_stop::{Stop, Stopped};

use crate::step::{self, Step};
use crate::{ModelOptions, StepOptions};

/// The version of the layout of the shown variables, which exported formulas carry.
pub const VERSION: u32 = 1;

/// An upper bound on the size of the formula, in constant time.
pub fn estimate(problem: &Problem, options: &ModelOptions) -> Size {
    step::estimate(problem, &StepOptions { amo: options.amo, breaking: options.breaking })
}

/// What the variables of an encoded problem mean.
#[derive(Clone, Debug)]
pub struct Model(Step);

impl Model {
    /// Writes the formula of `problem`.
    pub fn encode(
        problem: &Problem,
        options: &ModelOptions,
        sink: &mut (impl Sink + ?Sized),
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        Step::encode(problem, &StepOptions { amo: options.amo, breaking: options.breaking }, sink, stop).map(Self)
    }

    /// What [`Model::encode`] gives for an empty sink.
    pub fn layout(problem: &Problem, options: &ModelOptions, stop: &Stop) -> Result<Self, Stopped> {
        Self::encode(problem, options, &mut Size::default(), stop)
    }

    /// The tour that a model stands for.
    pub fn decode(&self, assignment: &Assignment) -> Vec<Square> {
        self.0.decode(assignment)
    }

    /// The variables that determine the tour, ascending.
    pub fn shown(&self) -> impl Iterator<Item = Lit> {
        self.0.position_variables()
    }

    /// Lines that say what the variables mean.
    pub fn describe(&self) -> Vec<String> {
        vec!["a shown variable says that the tour is on one square at one step".into()]
    }

    /// Where a closed tour is rooted.
    pub fn root(&self) -> Option<Square> {
        self.0.root()
    }

    /// For each step of a walk from step 0, the literal that says that it is made, unless it is ruled out.
    pub fn walk_literals(&self, walk: &[Square]) -> Vec<Option<Lit>> {
        walk.iter().enumerate().map(|(step, &square)| self.0.literal(square, step)).collect()
    }
}
