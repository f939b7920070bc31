//! Literals, and assignments of values to their variables.

use std::num::NonZeroI32;

/// A literal. A variable is represented by its positive literal, and variables are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lit(NonZeroI32);

impl Lit {
    /// The positive literal of the variable at `index`, counted from 0. Callers keep below 2^31 - 1 variables.
    #[inline]
    pub fn positive(index: usize) -> Self {
        i32::try_from(index + 1).ok().and_then(Self::from_dimacs).expect("too many variables")
    }

    /// The literal that DIMACS writes as `number`. There is none for 0 or `i32::MIN`.
    #[inline]
    pub fn from_dimacs(number: i32) -> Option<Self> {
        NonZeroI32::new(number).filter(|_| number != i32::MIN).map(Self)
    }

    /// The number that DIMACS writes.
    #[inline]
    pub fn dimacs(self) -> i32 {
        self.0.get()
    }

    /// The variable's place, from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get().unsigned_abs() as usize - 1
    }

    /// Whether this is the variable itself and not its negation.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0.is_positive()
    }
}

impl std::ops::Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// The values of the variables, collected in their order. A variable past the last one is false.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment(Vec<bool>);

impl Assignment {
    /// Whether `lit` is true.
    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.0.get(lit.index()).is_some_and(|&value| value) == lit.is_positive()
    }
}

impl FromIterator<bool> for Assignment {
    fn from_iter<I: IntoIterator<Item = bool>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}
