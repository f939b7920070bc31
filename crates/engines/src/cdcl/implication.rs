//! The implication graph: the trail, and the two propagators that extend it and can explain what they imply.

use rustc_hash::FxHashSet;

use super::clause_db::ClauseDb;
use super::proof_log::ProofLog;
use super::subtours::CyclePropagator;
use super::trail::{Conflict, Lit, Reason, Trail, VarInfo};

#[derive(Debug)]
pub(super) struct ImplicationGraph {
    pub trail: Trail,
    pub cycle: CyclePropagator,
    pub clauses: ClauseDb,
    pub proof: Option<ProofLog>,
    /// The work of the search, except what `clauses` counts.
    pub work: u64,
    /// The assignments that backtracking has taken back.
    pub undone: u64,
}

impl ImplicationGraph {
    /// Propagates to a fixed point. Degrees and subtours are cheaper than clauses, so they always go first.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.cycle.propagate(&mut self.trail)?;
            if !self.clauses.propagate(&mut self.trail)? {
                return Ok(());
            }
        }
    }

    /// Appends the clause by which `reason` implies `lit` to `out`, without `lit` itself. All of it is false.
    #[inline]
    pub fn explain(&mut self, lit: Lit, reason: Reason, out: &mut Vec<Lit>) {
        match reason {
            Reason::None => {}
            Reason::AtMostTwo(node) => self.cycle.explain_at_most_two(node, out),
            Reason::AtLeastTwo(node) => self.cycle.explain_at_least_two(node, lit, &self.trail, out),
            Reason::Subtour => {
                self.work += self.cycle.explain_subtour(lit, out) as u64;
                if let Some(proof) = &mut self.proof {
                    proof.subtour(self.cycle.last_subtour());
                }
            }
            Reason::Clause(clause) => out.extend(self.clauses.lits(clause).iter().filter(|&&other| other != lit)),
        }
    }

    /// The negations of the decisions that made these literals false.
    pub fn decisions_behind(&mut self, mut falsified: Vec<Lit>) -> Vec<Lit> {
        let (mut seen, mut decisions) = (FxHashSet::default(), Vec::new());
        while let Some(lit) = falsified.pop() {
            let VarInfo { level, reason, .. } = *self.trail.info(lit);
            match reason {
                _ if level == 0 || !seen.insert(lit) => {}
                Reason::None => decisions.push(lit),
                _ => self.explain(!lit, reason, &mut falsified),
            }
        }
        self.work += 4 * seen.len() as u64;
        decisions
    }

    /// Logs the subtour constraints behind the new literals at level 0, which conflict analysis never explains.
    /// A log that has filled its memory is dropped.
    pub fn log_units(&mut self) {
        self.proof.take_if(|proof| proof.is_full());
        let Some(proof) = self.proof.as_mut().filter(|_| self.trail.decision_level() == 0) else { return };
        for &lit in &self.trail.lits[proof.units_logged..] {
            if self.trail.info(lit).reason == Reason::Subtour {
                self.cycle.explain_subtour(lit, &mut Vec::new());
                proof.subtour(self.cycle.last_subtour());
            }
        }
        proof.units_logged = self.trail.lits.len();
    }

    /// Unassigns every literal above `level`, if there is any, and passes each to `unassigned`.
    pub fn backtrack(&mut self, level: u32, unassigned: impl FnMut(Lit)) {
        let Some(&trail_len) = self.trail.decisions.get(level as usize) else { return };
        let undone = self.trail.lits.len() as u64 - u64::from(trail_len);
        self.undone += undone;
        self.work += undone / 2;
        self.cycle.backtrack(&self.trail, trail_len as usize);
        self.clauses.backtrack(trail_len as usize);
        self.trail.backtrack(level, unassigned);
    }
}
