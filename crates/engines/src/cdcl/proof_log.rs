//! The log from which an infeasible answer gets its clausal proof.
//!
//! Unit propagation on the edge formula repeats every inference from degrees. So the log needs only the subtour
//! constraints that were used, and the clauses as they are learnt and deleted. Each learnt clause then follows by
//! reverse unit propagation (RUP).

use std::collections::BTreeSet;

use ktour_verify::proof::{Inference, Step, Subtour};

use super::trail::Lit;

/// The most numbers in a log. This keeps the text of the proof within what the checker reads.
const MAX_WORDS: u64 = 1 << 26;

/// The words that an entry takes besides its numbers.
const OVERHEAD: usize = 16;

#[derive(Debug)]
pub(super) struct ProofLog {
    subtours: BTreeSet<Subtour>,
    /// Each clause, with `true` where it is learnt and `false` where it is deleted.
    clauses: Vec<(Box<[Lit]>, bool)>,
    /// The number of literals at level 0 whose reasons have been logged.
    pub units_logged: usize,
    words_left: usize,
}

impl ProofLog {
    pub fn new(max_bytes: u64) -> Self {
        let words_left = (max_bytes / 4).min(MAX_WORDS) as usize;
        Self { subtours: BTreeSet::new(), clauses: Vec::new(), units_logged: 0, words_left }
    }

    pub fn is_full(&self) -> bool {
        self.words_left == 0
    }

    /// Logs the constraint against a subtour through `len` vertices.
    pub fn subtour(&mut self, (subtour, len): (Subtour, usize)) {
        if self.subtours.insert(subtour) {
            self.words_left = self.words_left.saturating_sub(len + 2 * OVERHEAD);
        }
    }

    pub fn learn(&mut self, lits: &[Lit]) {
        self.push(lits, true);
    }

    pub fn delete(&mut self, lits: &[Lit]) {
        self.push(lits, false);
    }

    fn push(&mut self, lits: &[Lit], learnt: bool) {
        self.words_left = self.words_left.saturating_sub(lits.len() + OVERHEAD);
        self.clauses.push((lits.into(), learnt));
    }

    /// The proof, which ends in the empty clause. `dimacs` has the edge formula's number for each variable.
    pub fn into_steps(self, dimacs: &[i32]) -> Vec<Step> {
        let inference = |(lits, learnt): (Box<[Lit]>, bool)| {
            let clause = lits.iter().map(|lit| if lit.is_positive() { 1 } else { -1 } * dimacs[lit.var()]).collect();
            if learnt { Inference::Lemma(clause) } else { Inference::Delete(clause) }
        };
        let inferences = self.clauses.into_iter().map(inference).chain([Inference::Lemma(Vec::new())]);
        let subtours = self.subtours.into_iter().map(|subtour| Step::Subtour(subtour.into()));
        subtours.chain(inferences.map(Step::Infer)).collect()
    }
}
