//! Translates a clausal proof: it derives each clause of the checker's edge formula, and then repeats the lemmas.
//!
//! Every clause follows by RUP once a few rows for it are in place. The variables that are not edges get their meanings
//! in the order in which the checker numbers them.

use std::io;

use ktour_cnf::Lit;
use ktour_verify::proof::{Clausal, EdgeStates, Inference, MAX_DIRECT, PAIRWISE, Step, Subtour};
use rustc_hash::FxHashMap;

use crate::circuit::CircuitRows;
use crate::counting::with_links;
use crate::linear::{Equation, Pol, Row, Side, Sum};
use crate::log::Log;
use crate::numbering::Numbering;

/// The translation of a clausal proof.
pub(crate) struct ClausalProof<'a> {
    pub rows: &'a CircuitRows<'a>,
    pub states: &'a EdgeStates<'a>,
    pub clausal: &'a Clausal,
    /// The search step, and all the steps after it.
    pub steps: &'a [Step],
}

impl ClausalProof<'_> {
    /// Derives the empty clause. A proof that numbers the squares needs the `numbering`.
    pub fn write(&self, log: &mut Log, numbering: Option<&Numbering>) -> io::Result<()> {
        let Clausal { formula, edges, inferences, .. } = self.clausal;
        let mut meanings = Vec::from_iter(edges.iter().map(|&(a, b)| self.rows.edge(a, b)));
        // The rows for the degrees propagate all that their clauses do. So those clauses and their counters are left out,
        // unless something speaks of a later variable.
        let is_edge = |number: &i32| number.unsigned_abs() as usize <= edges.len();
        let has_only_edges = |(Inference::Lemma(clause) | Inference::Delete(clause)): &_| clause.iter().all(is_edge);
        let mut skipped = self.clausal.degree_clauses;
        if numbering.is_some() || !inferences.iter().all(has_only_edges) {
            self.define_counters(log, &mut meanings)?;
            skipped = 0;
        }
        if let Some(numbering) = numbering {
            self.define_steps(log, numbering, &mut meanings)?;
        }
        let meaning = |lit: &Lit| if lit.is_positive() { meanings[lit.index()] } else { !meanings[lit.index()] };

        log.comment("The clauses of the search.");
        let subtours = self.steps.iter().filter_map(|step| if let Step::Subtour(it) = step { Some(it) } else { None });
        let first_subtour = formula.clause_count() - subtours.clone().count();
        let cuts = self.derive_cuts(log)?;
        for clause in formula.clauses().take(first_subtour).skip(skipped) {
            log.poll()?;
            log.clause(clause.iter().map(meaning));
        }
        log.delete(cuts);
        for (subtour, clause) in subtours.zip(formula.clauses().skip(first_subtour)) {
            log.poll()?;
            let reasons = self.derive_subtour(log, subtour);
            log.clause(clause.iter().map(meaning));
            log.delete(reasons);
        }

        log.comment("Its lemmas.");
        let mut lemmas = FxHashMap::<_, Vec<_>>::default();
        for inference in inferences {
            log.poll()?;
            let (Inference::Lemma(numbers) | Inference::Delete(numbers)) = inference;
            let mut clause = Vec::from_iter(numbers.iter().filter_map(|&number| Lit::from_dimacs(number)));
            clause.sort_unstable();
            clause.dedup();
            if let Inference::Lemma(_) = inference {
                let row = log.clause(clause.iter().map(meaning));
                lemmas.entry(clause).or_default().push(row);
            } else {
                log.delete(lemmas.get_mut(&clause).and_then(Vec::pop));
            }
        }
        Ok(())
    }

    /// Defines the sequential counter of each vertex that has one. Its degree becomes an equation about the counter and
    /// the edges that it has yet to count, until none is left.
    fn define_counters(&self, log: &mut Log, meanings: &mut Vec<Lit>) -> io::Result<()> {
        let all = || self.states.graph().vertices().collect();
        for vertex in if let Step::Search(Some(window)) = &self.steps[0] { window.clone() } else { all() } {
            let edges = Vec::from_iter(self.states.neighbours(vertex).into_iter().map(|to| self.rows.edge(vertex, to)));
            if edges.len() <= MAX_DIRECT {
                continue;
            }
            let (mut one, mut two) = (edges[0], !log.truth().0);
            let mut degree = Equation::new(|side| log.pol(self.rows.degree(vertex)[side].into()));
            meanings.push(two);
            for &edge in &edges[1..] {
                log.poll()?;
                let count = Sum::of([one, two, edge]);
                let now = [log.or([one, edge]), log.define(count.clone() + two - 2).lit];
                log.clause([!one, !two, !edge]);
                let mut added = Vec::new();
                for side in Side::BOTH {
                    let sum = side.of(Sum::of(now) - count.clone());
                    added.push(log.by_contradiction(sum, |log, _| {
                        refute_each_value(log, &[], &[one, two, edge]);
                        Ok(())
                    })?);
                }
                let later = Equation::new(|side| log.pol(Pol::sum([degree[side], added[side as usize]])));
                log.delete(added.into_iter().chain(degree.rows()));
                ([one, two], degree) = (now, later);
                meanings.extend(now);
            }
        }
        Ok(())
    }

    /// Gives the variables of the checker's numbering their meanings, and defines those of its at-most-one constraints.
    fn define_steps(&self, log: &mut Log, numbering: &Numbering, meanings: &mut Vec<Lit>) -> io::Result<()> {
        let (never, squares) = (!log.truth().0, &self.clausal.candidates);
        let (mut by_step, mut by_square) = (vec![Vec::new(); squares.len()], vec![Vec::new(); squares.len()]);
        for (step, squares) in squares.iter().enumerate() {
            for &square in squares {
                let here = numbering.on(step, square).unwrap_or(never);
                for list in [&mut *meanings, &mut by_step[step], &mut by_square[square as usize]] {
                    list.push(here);
                }
            }
        }
        for choices in by_step.iter().chain(&by_square).filter(|choices| choices.len() > PAIRWISE) {
            log.poll()?;
            let mut so_far = choices[0];
            for &choice in &choices[1..] {
                so_far = log.or([so_far, choice]);
                meanings.push(so_far);
            }
        }
        Ok(())
    }

    /// The rows from which the clauses of the cuts follow.
    fn derive_cuts(&self, log: &mut Log) -> io::Result<Vec<Row>> {
        let (colours, mut rows) = (self.states.graph().components(&[], |_, _| true).colours, Vec::new());
        for set in self.steps.iter().filter_map(|step| if let Step::Cut(set) = step { Some(set) } else { None }) {
            log.poll()?;
            rows.push(self.rows.two_leave(log, set));
            if let Some(colours) = &colours {
                rows.extend(self.rows.balance(log, set, |vertex| colours[vertex as usize]));
            }
        }
        Ok(rows)
    }

    /// The rows from which a subtour elimination clause follows. If the clause is false, a count of degrees lets no edge
    /// leave the subtour, and its cut says that one does.
    fn derive_subtour(&self, log: &mut Log, subtour: &Subtour) -> Vec<Row> {
        let (rows, mut reasons) = (self.rows, Vec::new());
        let (all, count) = match subtour {
            Subtour::Closed { ends, inner } => {
                let all = with_links(self.states, inner.iter().chain(ends).copied());
                let between = Vec::from_iter(all.iter().copied().filter(|vertex| !ends.contains(vertex)));
                reasons.push(rows.two_leave(log, &between));
                (all, rows.degrees(ends, -1) + reasons[0])
            }
            Subtour::Even { own, other, .. } => {
                let all = with_links(self.states, own.iter().chain(other).copied());
                (all, rows.degrees(own, 1) + rows.degrees(other, -1))
            }
        };
        reasons.push(log.pol(count));
        // The set has every vertex only if a forced edge leaves the subtour, and the count alone then gives a conflict.
        reasons.extend((all.len() < self.states.graph().vertices().len()).then(|| rows.one_leaves(log, &all)));
        reasons
    }
}

/// Prepares a conflict, given that RUP refutes each assignment to the variables `left` once the `excluded` are false.
fn refute_each_value(log: &mut Log, excluded: &[Lit], left: &[Lit]) {
    if let [next, rest @ ..] = left {
        let with = |lit: Lit| [excluded, &[lit]].concat();
        refute_each_value(log, &with(*next), rest);
        log.clause(with(*next));
        refute_each_value(log, &with(!*next), rest);
    }
}
