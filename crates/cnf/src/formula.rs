//! A formula kept in memory.

use crate::{Assignment, Lit, Sink};

/// A sink that keeps its clauses as they were given, in 4 bytes a literal and 8 a clause.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    variables: usize,
    lits: Vec<Lit>,
    /// Where in `lits` each clause ends.
    ends: Vec<usize>,
}

impl Formula {
    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        self.variables
    }

    /// The number of clauses.
    pub fn clause_count(&self) -> usize {
        self.ends.len()
    }

    /// The clause at `index`, which is below [`Formula::clause_count`].
    #[inline]
    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.lits[start..self.ends[index]]
    }

    /// The clauses, in the order they were added.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> {
        (0..self.clause_count()).map(|index| self.clause(index))
    }

    /// Whether every clause has a literal that holds.
    pub fn is_satisfied_by(&self, assignment: &Assignment) -> bool {
        self.clauses().all(|clause| clause.iter().any(|&lit| assignment.holds(lit)))
    }
}

impl Sink for Formula {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables - 1)
    }

    #[inline]
    fn add(&mut self, clause: &[Lit]) {
        self.lits.extend_from_slice(clause);
        self.ends.push(self.lits.len());
    }
}
