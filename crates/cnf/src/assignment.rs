//! A value for each variable.

use crate::Lit;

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
