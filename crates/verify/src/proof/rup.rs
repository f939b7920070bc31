//! Replays a clausal proof by reverse unit propagation (RUP; Goldberg and Novikov 2003), with two watched literals.
//!
//! Between inferences the trail holds only the literals that the clauses imply without assumptions, and all of it
//! has been propagated.

use ktour_cnf::Formula;
use rustc_hash::FxHashMap;

use super::steps::Inference;

/// A literal: twice the variable's index, plus one if it is negated.
type Code = usize;

/// The clauses known to follow from a formula.
pub(super) struct Database {
    /// A deleted clause is empty. The first two literals of any other are watched.
    clauses: Vec<Vec<Code>>,
    /// The lemmas, by their sorted literals.
    lemmas: FxHashMap<Vec<Code>, Vec<usize>>,
    /// For each literal, the clauses to visit when it turns false, each with a blocking literal.
    watches: Vec<Vec<(usize, Code)>>,
    holds: Vec<bool>,
    trail: Vec<Code>,
    propagated: usize,
    refuted: bool,
}

impl Database {
    pub fn new(formula: &Formula) -> Self {
        let codes = 2 * formula.variable_count();
        let mut database = Self {
            clauses: Vec::new(),
            lemmas: FxHashMap::default(),
            watches: vec![Vec::new(); codes],
            holds: vec![false; codes],
            trail: Vec::new(),
            propagated: 0,
            refuted: false,
        };
        for clause in formula.clauses() {
            database
                .add(normalised(clause.iter().map(|lit| 2 * lit.index() + usize::from(!lit.is_positive())).collect()));
        }
        database
    }

    /// Checks and makes an inference, and says whether it had any effect.
    pub fn apply(&mut self, inference: &Inference) -> Result<bool, String> {
        let (Inference::Lemma(numbers) | Inference::Delete(numbers)) = inference;
        let code = |&number: &i32| {
            let code = (2 * number.unsigned_abs() as usize + usize::from(number < 0)).checked_sub(2);
            code.filter(|&code| code < self.holds.len()).ok_or_else(|| format!("the formula has no literal {number}"))
        };
        let clause = normalised(numbers.iter().map(code).collect::<Result<_, _>>()?);
        if matches!(inference, Inference::Delete(_)) {
            return Ok(self.delete(&clause));
        }
        if !self.implies(&clause) {
            return Err("the lemma does not follow by unit propagation".into());
        }
        self.lemmas.entry(clause.clone()).or_default().push(self.clauses.len());
        self.add(clause);
        Ok(true)
    }

    /// Keeping a clause is always sound. One that the trail satisfies is kept, because it may be the reason for a
    /// literal of the trail, and checkers disagree about deleting those.
    fn delete(&mut self, clause: &[Code]) -> bool {
        if self.refuted || clause.iter().any(|&code| self.holds[code]) {
            return false;
        }
        self.lemmas.get_mut(clause).and_then(Vec::pop).map(|index| self.clauses[index] = Vec::new()).is_some()
    }

    /// The RUP test: whether assuming the negation of `clause` leads to a conflict.
    fn implies(&mut self, clause: &[Code]) -> bool {
        let unassumed = self.trail.len();
        let conflict = self.refuted || !clause.iter().all(|&code| self.assign(code ^ 1)) || !self.propagate();
        self.trail.drain(unassumed..).for_each(|code| self.holds[code] = false);
        self.propagated = self.propagated.min(unassumed);
        conflict
    }

    fn add(&mut self, mut clause: Vec<Code>) {
        clause.sort_by_key(|&code| self.holds[code ^ 1]);
        match clause[..] {
            [] => self.refuted = true,
            [first, second, ..] if !self.holds[second ^ 1] => {
                self.watches[first].push((self.clauses.len(), second));
                self.watches[second].push((self.clauses.len(), first));
            }
            [first, ..] => self.refuted = self.refuted || !self.assign(first) || !self.propagate(),
        }
        self.clauses.push(clause);
    }

    /// Makes a literal true, unless it is false.
    fn assign(&mut self, code: Code) -> bool {
        if !self.holds[code] && !self.holds[code ^ 1] {
            self.holds[code] = true;
            self.trail.push(code);
        }
        self.holds[code]
    }

    /// Propagates the trail, and says whether that went without a conflict.
    fn propagate(&mut self) -> bool {
        let mut consistent = true;
        while let Some(&code) = self.trail.get(self.propagated).filter(|_| consistent) {
            self.propagated += 1;
            let mut watches = std::mem::take(&mut self.watches[code ^ 1]);
            watches.retain_mut(|(index, blocker)| {
                if !consistent || self.holds[*blocker] {
                    return true;
                }
                let [first, second, rest @ ..] = &mut self.clauses[*index][..] else { return false };
                if *first == code ^ 1 {
                    std::mem::swap(first, second);
                }
                *blocker = *first;
                if self.holds[*first] {
                    return true;
                }
                if let Some(spare) = rest.iter_mut().find(|spare| !self.holds[**spare ^ 1]) {
                    std::mem::swap(second, spare);
                    self.watches[*second].push((*index, *first));
                    return false;
                }
                consistent = self.assign(*blocker);
                true
            });
            self.watches[code ^ 1] = watches;
        }
        consistent
    }
}

fn normalised(mut clause: Vec<Code>) -> Vec<Code> {
    clause.sort_unstable();
    clause.dedup();
    clause
}

#[cfg(test)]
mod tests {
    use ktour_cnf::{Lit, Sink};

    use super::*;

    #[test]
    fn a_lemma_is_accepted_only_if_every_model_satisfies_it() {
        let satisfies =
            |model: u32, clause: &[i32]| clause.iter().any(|&n| (model >> (n.abs() - 1) & 1 == 1) == (n > 0));
        let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(0), [0, 0]);
        for _ in 0..500 {
            let mut clause = |len| (0..len).map(|_| rng.i32(1..=6) * [1, -1][rng.usize(..2)]).collect::<Vec<_>>();
            let clauses: Vec<_> = (0..12).map(|i| clause(2 + i % 2)).collect();
            let mut formula = Formula::default();
            (0..6).for_each(|_| _ = formula.fresh());
            for clause in &clauses {
                formula.add(&clause.iter().filter_map(|&n| Lit::from_dimacs(n)).collect::<Vec<_>>());
            }
            let models: Vec<_> = (0..64).filter(|&model| clauses.iter().all(|c| satisfies(model, c))).collect();
            let mut database = Database::new(&formula);
            for turn in 0..40 {
                let lemma = clause(turn % 4);
                let accepted = database.apply(&Inference::Lemma(lemma.clone())).is_ok();
                assert!(!accepted || models.iter().all(|&model| satisfies(model, &lemma)), "{lemma:?} {clauses:?}");
                verdicts[usize::from(accepted)] += 1;
                if turn % 3 == 0 {
                    database.apply(&Inference::Delete(lemma)).unwrap();
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count > 2000), "{verdicts:?}");
    }
}
