//! What a search has learnt and why, kept so that its none has a clausal proof.
//!
//! Unit propagation on the edge formula repeats all that the search infers from degrees. So the proof needs only the
//! reasons against short cycles, and the clauses as they are learnt and forgotten.

use std::collections::BTreeSet;

use ktour_model::edge::EdgeFormula;
use ktour_verify::proof::{Inference, Step, Subtour};

use super::Cdcl;
use super::trail::{Lit, Reason};

/// The most numbers in a record, which keeps the proof's text within what `check` reads.
const MAX_WORDS: u64 = 1 << 26;

/// What an entry takes besides its numbers.
const OVERHEAD: usize = 16;

#[derive(Debug)]
pub(super) struct Record {
    rings: BTreeSet<Subtour>,
    /// Each clause, and whether it is learnt or forgotten.
    clauses: Vec<(Box<[Lit]>, bool)>,
    /// How much of the trail that holds for good has its reasons here.
    settled: usize,
    /// How many more words there may be.
    room: usize,
}

impl Record {
    pub fn ring(&mut self, (ring, len): (Subtour, usize)) {
        if self.rings.insert(ring) {
            self.room = self.room.saturating_sub(len + 2 * OVERHEAD);
        }
    }

    pub fn clause(&mut self, lits: &[Lit], learnt: bool) {
        self.room = self.room.saturating_sub(lits.len() + OVERHEAD);
        self.clauses.push((lits.into(), learnt));
    }
}

impl Cdcl {
    /// Makes a new search keep a record for [`Self::refutation`]. One that outgrows `room` bytes is given up.
    #[must_use]
    pub fn recording(self, room: u64) -> Self {
        let room = (room / 4).min(MAX_WORDS) as usize;
        Self { record: Some(Record { rings: BTreeSet::new(), clauses: Vec::new(), settled: 0, room }), ..self }
    }

    /// Adds the reasons for edges dropped for good, which no conflict asks for.
    pub(super) fn update_record(&mut self) {
        self.record.take_if(|record| record.room == 0);
        let Some(record) = self.record.as_mut().filter(|_| self.trail.level() == 0) else { return };
        for &lit in &self.trail.lits[record.settled..] {
            if self.trail.origins[lit.edge()].reason == Reason::Shortcut {
                self.paths.why_short(lit, &mut Vec::new());
                record.ring(self.paths.ring());
            }
        }
        record.settled = self.trail.lits.len();
    }

    /// The steps that refute `formula`, which is that of the whole circuit, if the search is exhausted and has its record.
    pub fn refutation(self, formula: &EdgeFormula) -> Option<Vec<Step>> {
        let Record { rings, clauses, .. } = self.record.filter(|_| self.exhausted)?;
        let variable = |(a, b)| formula.variable(a, b).map(|variable| variable.index() as i32 + 1);
        let numbers: Vec<_> =
            (0..self.paths.edge_count()).map(|edge| variable(self.paths.edge(edge))).collect::<Option<_>>()?;
        let inference = |(lits, learnt): (Box<[Lit]>, bool)| {
            let clause = lits.iter().map(|lit| if lit.takes() { 1 } else { -1 } * numbers[lit.edge()]).collect();
            if learnt { Inference::Lemma(clause) } else { Inference::Delete(clause) }
        };
        let inferences = clauses.into_iter().map(inference).chain([Inference::Lemma(Vec::new())]);
        Some(rings.into_iter().map(|ring| Step::Subtour(ring.into())).chain(inferences.map(Step::Infer)).collect())
    }
}
