//! The choices that shape a formula.

use ktour_cnf::Amo;

/// How much symmetry a formula rules out. No choice makes a problem that has a tour unsatisfiable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Breaking {
    /// Every tour is a model.
    None,
    /// A few short clauses about the ends of the tour. At least one tour of each symmetry class remains.
    #[default]
    Fast,
    /// Exactly one tour of each class under reversal and the rotations and reflections that keep the problem.
    Full,
}

/// How a formula says that the moves make one tour and not several subtours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scheme {
    /// A variable for each square at each step.
    #[default]
    Step,
    /// A successor for each square, and its position as a binary number.
    Binary,
    /// A successor for each square, and its position as the state of a shift register.
    Lfsr,
    /// A successor for each square, and its position modulo small coprime numbers.
    Crt,
}

impl Scheme {
    /// Every scheme.
    pub const ALL: [Self; 4] = [Self::Step, Self::Binary, Self::Lfsr, Self::Crt];
}

/// The choices that shape a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelOptions {
    /// The encoding.
    pub scheme: Scheme,
    /// How to say "at most one" of the squares at a step, the steps on a square, or the successors of a square.
    pub amo: Amo,
    /// How much symmetry to rule out.
    pub breaking: Breaking,
}

impl Default for ModelOptions {
    fn default() -> Self {
        Self { scheme: Scheme::default(), amo: Amo::Commander, breaking: Breaking::default() }
    }
}
