//! How large a formula is.

use std::ops::{Add, Mul};

use crate::{Lit, Sink};

/// The size of a formula. As a [`Sink`] it counts what it is given and keeps nothing. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The variables, auxiliary ones included.
    pub variables: u128,
    /// The clauses.
    pub clauses: u128,
    /// The sum of the clauses' lengths.
    pub literals: u128,
}

impl Size {
    /// That many variables, and no clause.
    pub fn of_variables(variables: u128) -> Self {
        Self { variables, ..Self::default() }
    }

    /// One clause of `len` literals, and no new variable.
    pub fn of_clause(len: u128) -> Self {
        Self { variables: 0, clauses: 1, literals: len }
    }
}

impl Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            variables: self.variables.saturating_add(other.variables),
            clauses: self.clauses.saturating_add(other.clauses),
            literals: self.literals.saturating_add(other.literals),
        }
    }
}

impl Mul<u128> for Size {
    type Output = Self;

    fn mul(self, times: u128) -> Self {
        Self {
            variables: self.variables.saturating_mul(times),
            clauses: self.clauses.saturating_mul(times),
            literals: self.literals.saturating_mul(times),
        }
    }
}

impl Sink for Size {
    #[inline]
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables as usize - 1)
    }

    #[inline]
    fn add(&mut self, clause: &[Lit]) {
        self.clauses += 1;
        self.literals += clause.len() as u128;
    }
}
