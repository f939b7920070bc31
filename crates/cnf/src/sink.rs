//! Where clauses go, so that one encoder feeds a solver, a file or a counter.

use crate::Lit;

/// Takes a formula clause by clause.
pub trait Sink {
    /// A new variable. Every sink numbers them 1, 2, 3 and so on, in the order asked for.
    fn fresh(&mut self) -> Lit;

    /// Adds a clause over variables that [`Sink::fresh`] gave. It may be empty, or name a variable twice.
    fn add(&mut self, clause: &[Lit]);
}
