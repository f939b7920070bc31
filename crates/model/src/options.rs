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
}

/// The choices for the position-at-step encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepOptions {
    /// How to say "at most one square at this step" and "at most one step on this square".
    pub amo: Amo,
    /// How much symmetry to rule out.
    pub breaking: Breaking,
}

impl Default for StepOptions {
    fn default() -> Self {
        Self { amo: Amo::Commander, breaking: Breaking::default() }
    }
}
