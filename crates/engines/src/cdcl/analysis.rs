//! Conflict analysis: resolution to the first unique implication point (UIP), and then a shorter clause.
//!
//! The literals of each lower level are replaced by that level's own UIP, unless that would bring in a new level
//! (shrinking: Fleury and Biere 2021). Where shrinking fails, redundant literals are removed by recursive minimisation
//! (Sörensson and Biere 2009). Subtour clauses are long but have few levels, so this removes many literals.

use super::implication::ImplicationGraph;
use super::trail::{Lit, Reason};
use super::vsids::Vsids;

/// The marks of a variable. It was met on the way to a UIP.
const SEEN: u8 = 1;
/// Minimisation has shown that the clause implies its value.
const REMOVABLE: u8 = 2;
/// Minimisation has failed to show that.
const POISON: u8 = 4;
/// It belongs to the level that is being shrunk.
const SHRINKABLE: u8 = 8;

/// The deepest recursion in minimisation.
const MAX_DEPTH: u32 = 100;

/// The results of the last analysis, and buffers that every analysis reuses.
#[derive(Debug, Default)]
pub(super) struct Analysis {
    /// The learnt clause. Its first literal is the asserting one, and its second has the backjump level.
    pub learnt: Vec<Lit>,
    /// The subtour clauses that were resolved on, where they have at most `max_cut_len` other literals.
    pub cuts: Vec<Vec<Lit>>,
    max_cut_len: usize,
    marks: Vec<u8>,
    marked: Vec<usize>,
    /// A stack of the literals of the reason clauses that are being read.
    antecedents: Vec<Lit>,
    levels: LevelSet,
}

/// A set of decision levels that is cleared in constant time.
#[derive(Debug, Default)]
struct LevelSet {
    /// A level is in the set if its entry equals `stamp`.
    stamps: Vec<u64>,
    stamp: u64,
}

impl LevelSet {
    /// Makes this the set of the levels of `lits`, and returns its size, which is their LBD.
    fn fill(&mut self, lits: &[Lit], graph: &ImplicationGraph) -> u32 {
        self.stamp += 1;
        let levels = lits.iter().map(|&lit| graph.trail.info(lit).level as usize);
        levels.filter(|&level| std::mem::replace(&mut self.stamps[level], self.stamp) != self.stamp).count() as u32
    }

    fn contains(&self, level: u32) -> bool {
        self.stamps[level as usize] == self.stamp
    }
}

impl Analysis {
    pub fn new(var_count: usize, max_cut_len: usize) -> Self {
        let levels = LevelSet { stamps: vec![0; var_count + 1], stamp: 0 };
        Self { marks: vec![0; var_count], levels, max_cut_len, ..Self::default() }
    }

    /// Learns a clause from the conflict in which `reason` implies the false `lit`, and returns its LBD.
    /// Returns `None` if the conflict is at level 0.
    pub fn analyse(
        &mut self,
        (mut lit, mut reason): (Lit, Reason),
        graph: &mut ImplicationGraph,
        vsids: &mut Vsids,
    ) -> Option<u32> {
        self.antecedents.clear();
        graph.explain(lit, reason, &mut self.antecedents);
        self.antecedents.push(lit);
        let conflict_level =
            self.antecedents.iter().map(|&lit| graph.trail.info(lit).level).max().filter(|&l| l > 0)?;
        let (mut unresolved, mut position) = (0, graph.trail.lits.len());
        self.learnt.clear();
        self.learnt.push(lit);
        loop {
            self.bump_reason(lit, reason, graph);
            while let Some(antecedent) = self.antecedents.pop() {
                let level = graph.trail.info(antecedent).level;
                if level > 0 && self.marks[antecedent.var()] == 0 {
                    self.mark(antecedent, SEEN);
                    vsids.bump(antecedent.var());
                    if level == conflict_level { unresolved += 1 } else { self.learnt.push(antecedent) }
                }
            }
            position = graph.trail.lits[..position].iter().rposition(|lit| self.marks[lit.var()] != 0)?;
            lit = graph.trail.lits[position];
            unresolved -= 1;
            if unresolved == 0 {
                break;
            }
            reason = graph.trail.info(lit).reason;
            graph.explain(lit, reason, &mut self.antecedents);
        }
        self.learnt[0] = !lit;
        let lbd = self.shorten(graph);
        graph.work += 4 * self.marked.len() as u64;
        self.marked.drain(..).for_each(|var| self.marks[var] = 0);
        Some(lbd)
    }

    #[inline]
    fn mark(&mut self, lit: Lit, mark: u8) {
        if self.marks[lit.var()] == 0 {
            self.marked.push(lit.var());
        }
        self.marks[lit.var()] |= mark;
    }

    /// Rewards a reason that takes part in the conflict. A learnt clause is marked as used, and a short subtour clause
    /// is saved as a cut. The reason's literals must be on the stack.
    fn bump_reason(&mut self, lit: Lit, reason: Reason, graph: &mut ImplicationGraph) {
        match reason {
            Reason::Clause(clause) => graph.clauses.bump(clause, self.levels.fill(&self.antecedents, graph)),
            Reason::Subtour if self.antecedents.len() <= self.max_cut_len => {
                self.cuts.push(self.antecedents.iter().copied().filter(|&other| other != lit).chain([lit]).collect());
            }
            _ => {}
        }
    }

    /// Shrinks or minimises each level of the learnt clause, from the lowest up, and returns the number of levels.
    fn shorten(&mut self, graph: &mut ImplicationGraph) -> u32 {
        let mut clause = std::mem::take(&mut self.learnt);
        self.levels.fill(&clause, graph);
        clause[1..].sort_unstable_by_key(|&lit| graph.trail.info(lit).position);
        let (mut kept, mut next, mut lbd) = (1, 1, 0);
        while let Some(&first) = clause.get(next) {
            let level = graph.trail.info(first).level;
            let block_len = clause[next..].iter().take_while(|&&lit| graph.trail.info(lit).level == level).count();
            let (block, kept_before) = (next..next + block_len, kept);
            next = block.end;
            if let Some(uip) = self.shrink(&clause[block.clone()], level, graph) {
                clause[kept] = uip;
                kept += 1;
            } else {
                for at in block {
                    clause[kept] = clause[at];
                    let is_last_of_level = at == next - 1 && kept == kept_before;
                    kept += usize::from(is_last_of_level || !self.is_redundant(clause[at], 0, graph));
                }
            }
            lbd += 1;
        }
        clause.truncate(kept);
        clause[1..].reverse();
        self.learnt = clause;
        lbd
    }

    /// The UIP of `block`, which holds the clause's literals of `level`. It is the one literal that can replace them
    /// all. Returns `None` if that needs a subtour explanation, or a lower literal that the clause does not imply.
    fn shrink(&mut self, block: &[Lit], level: u32, graph: &mut ImplicationGraph) -> Option<Lit> {
        let last = *block.last()?;
        if block.len() == 1 {
            return Some(last);
        }
        block.iter().for_each(|&lit| self.mark(lit, SHRINKABLE));
        let (mut unresolved, mut position) = (block.len(), graph.trail.info(last).position as usize + 1);
        loop {
            position = graph.trail.lits[..position].iter().rposition(|lit| self.marks[lit.var()] & SHRINKABLE != 0)?;
            let lit = graph.trail.lits[position];
            unresolved -= 1;
            if unresolved == 0 {
                self.mark(lit, SEEN);
                return Some(!lit);
            }
            let reason = Some(graph.trail.info(lit).reason).filter(|&reason| reason != Reason::Subtour)?;
            graph.explain(lit, reason, &mut self.antecedents);
            while let Some(antecedent) = self.antecedents.pop() {
                if graph.trail.info(antecedent).level == level {
                    unresolved += usize::from(self.marks[antecedent.var()] & SHRINKABLE == 0);
                    self.mark(antecedent, SHRINKABLE);
                } else if !self.is_implied(antecedent, 0, graph) {
                    self.antecedents.clear();
                    return None;
                }
            }
        }
    }

    /// Whether `lit` must be false if all of the learnt clause is. The answer is cached in the marks.
    fn is_implied(&mut self, lit: Lit, depth: u32, graph: &mut ImplicationGraph) -> bool {
        let (level, marks) = (graph.trail.info(lit).level, self.marks[lit.var()]);
        if level == 0 || marks & (SEEN | REMOVABLE) != 0 {
            return true;
        }
        if marks & POISON != 0 || depth > MAX_DEPTH || !self.levels.contains(level) {
            return false;
        }
        let redundant = self.is_redundant(lit, depth + 1, graph);
        self.mark(lit, if redundant { REMOVABLE } else { POISON });
        redundant
    }

    /// Whether every antecedent of the false `lit` is implied. A subtour costs too much to explain for this.
    fn is_redundant(&mut self, lit: Lit, depth: u32, graph: &mut ImplicationGraph) -> bool {
        let (reason, start) = (graph.trail.info(lit).reason, self.antecedents.len());
        if matches!(reason, Reason::None | Reason::Subtour) {
            return false;
        }
        graph.explain(!lit, reason, &mut self.antecedents);
        let redundant = (start..self.antecedents.len()).all(|at| self.is_implied(self.antecedents[at], depth, graph));
        self.antecedents.truncate(start);
        redundant
    }
}
