//! The value that a decision gives its variable: the saved phase (Pipatsrisawat and Darwiche 2007), unless there is a
//! target phase (Biere and Fleury 2020).
//!
//! The target is the longest assignment that has had no conflict. Steering back to it makes the search a local one
//! around a nearly complete cycle, which helps where there is a cycle to find.

use super::trail::Lit;

#[derive(Debug)]
pub(super) struct Phases {
    saved: Vec<bool>,
    targets: Vec<Option<bool>>,
    target_len: usize,
}

impl Phases {
    pub fn new(initial: Vec<bool>) -> Self {
        Self { targets: vec![None; initial.len()], saved: initial, target_len: 0 }
    }

    pub fn var_count(&self) -> usize {
        self.saved.len()
    }

    /// The literal to decide for a variable.
    pub fn decision(&self, var: usize) -> Lit {
        Lit::new(var as u32, self.targets[var].unwrap_or(self.saved[var]))
    }

    /// Remembers a literal that is being unassigned.
    #[inline]
    pub fn save(&mut self, lit: Lit) {
        self.saved[lit.var()] = lit.is_positive();
    }

    /// Makes an assignment without a conflict the target, if it is the longest so far.
    pub fn offer_target(&mut self, lits: &[Lit]) {
        if lits.len() > self.target_len {
            self.target_len = lits.len();
            lits.iter().for_each(|lit| self.targets[lit.var()] = Some(lit.is_positive()));
        }
    }

    /// Forgets the target, which may be a dead end.
    pub fn forget_target(&mut self) {
        self.target_len = 0;
        self.targets.fill(None);
    }
}
