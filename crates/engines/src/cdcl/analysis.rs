//! From a conflict to a clause: resolution to the first implication point, and then, where that brings in no new
//! level, to one literal a level (Fleury and Biere's shrinking). Cuts are long but span few levels, so this pays.

use super::Cdcl;
use super::trail::{Lit, Reason};

const IN_CLAUSE: u8 = 1;
const IMPLIED: u8 = 2;
const NEEDED: u8 = 4;
const OPEN: u8 = 8;

/// How far back the search for literals that others imply goes.
const DEPTH: u32 = 100;

/// Buffers that serve one conflict after another.
#[derive(Debug, Default)]
pub(super) struct Analysis {
    /// The clause learnt. Its first literal is the one to assert, and its second is of the highest level left.
    pub clause: Vec<Lit>,
    /// The cuts that the conflict rested on.
    pub cuts: Vec<Vec<Lit>>,
    marks: Vec<u8>,
    marked: Vec<usize>,
    /// A stack of the reasons being read.
    causes: Vec<Lit>,
    /// For each level, the stamp of the latest clause that met it.
    levels: Vec<u64>,
    stamp: u64,
}

impl Analysis {
    pub fn new(edges: usize) -> Self {
        Self { marks: vec![0; edges], levels: vec![0; edges + 1], ..Self::default() }
    }

    #[inline]
    fn mark(&mut self, lit: Lit, mark: u8) {
        if self.marks[lit.edge()] == 0 {
            self.marked.push(lit.edge());
        }
        self.marks[lit.edge()] |= mark;
    }

    /// Stamps these levels, and counts the different ones.
    fn glue(levels: &mut [u64], stamp: &mut u64, met: impl Iterator<Item = u32>) -> u32 {
        *stamp += 1;
        met.filter(|&level| std::mem::replace(&mut levels[level as usize], *stamp) != *stamp).count() as u32
    }
}

impl Cdcl {
    /// Stacks the failed literals for which `reason` demands `lit`.
    #[inline]
    fn explain(&mut self, lit: Lit, reason: Reason) {
        let out = &mut self.analysis.causes;
        match reason {
            Reason::None => {}
            Reason::Full(node) => self.paths.why_full(node, out),
            Reason::Tight(node) => self.paths.why_tight(node, lit, &self.trail, out),
            Reason::Shortcut => {
                self.work += self.paths.why_short(lit, out) as u64;
                if let Some(record) = &mut self.record {
                    record.ring(self.paths.ring());
                }
            }
            Reason::Clause(clause) => out.extend(self.clauses.lits(clause).iter().filter(|&&other| other != lit)),
        }
    }

    /// Learns a clause from `reason` demanding `lit` in vain, and returns its glue. With `None`, the conflict rests
    /// on no decision.
    pub(super) fn analyse(&mut self, mut lit: Lit, mut reason: Reason) -> Option<u32> {
        self.analysis.causes.clear();
        self.explain(lit, reason);
        self.analysis.causes.push(lit);
        let level = self.analysis.causes.iter().map(|&cause| self.trail.level_of(cause)).max().filter(|&l| l > 0)?;
        let (mut open, mut place) = (0, self.trail.lits.len());
        self.analysis.clause.clear();
        self.analysis.clause.push(lit);
        loop {
            self.credit(lit, reason);
            while let Some(cause) = self.analysis.causes.pop() {
                let at = self.trail.level_of(cause);
                if at > 0 && self.analysis.marks[cause.edge()] == 0 {
                    self.analysis.mark(cause, IN_CLAUSE);
                    self.order.bump(cause.edge());
                    if at == level { open += 1 } else { self.analysis.clause.push(cause) }
                }
            }
            place = self.trail.lits[..place].iter().rposition(|lit| self.analysis.marks[lit.edge()] != 0)?;
            lit = self.trail.lits[place];
            open -= 1;
            if open == 0 {
                break;
            }
            reason = self.trail.origins[lit.edge()].reason;
            self.explain(lit, reason);
        }
        self.analysis.clause[0] = !lit;
        let glue = self.shorten();
        self.work += 4 * self.analysis.marked.len() as u64;
        self.analysis.marked.drain(..).for_each(|edge| self.analysis.marks[edge] = 0);
        Some(glue)
    }

    /// Keeps a reason that has proved of use. Its causes are on the stack.
    fn credit(&mut self, lit: Lit, reason: Reason) {
        let Analysis { causes, levels, stamp, cuts, .. } = &mut self.analysis;
        match reason {
            Reason::Clause(clause) => {
                let glue = Analysis::glue(levels, stamp, causes.iter().map(|&cause| self.trail.level_of(cause)));
                self.clauses.touch(clause, glue);
            }
            Reason::Shortcut if causes.len() <= self.style.longest_cut => {
                cuts.push(causes.iter().copied().filter(|&cause| cause != lit).chain([lit]).collect());
            }
            _ => {}
        }
    }

    /// Shortens the clause a level at a time, and returns its glue.
    fn shorten(&mut self) -> u32 {
        let mut clause = std::mem::take(&mut self.analysis.clause);
        let Analysis { levels, stamp, .. } = &mut self.analysis;
        Analysis::glue(levels, stamp, clause.iter().map(|&lit| self.trail.level_of(lit)));
        clause[1..].sort_unstable_by_key(|lit| self.trail.origins[lit.edge()].place);
        let (mut kept, mut next, mut glue) = (1, 1, 0);
        while let Some(&first) = clause.get(next) {
            let level = self.trail.level_of(first);
            let block =
                next..next + clause[next..].iter().take_while(|&&lit| self.trail.level_of(lit) == level).count();
            let before = kept;
            next = block.end;
            if let Some(point) = self.shrink(&clause[block.clone()], level) {
                clause[kept] = point;
                kept += 1;
            } else {
                for at in block {
                    clause[kept] = clause[at];
                    kept += usize::from(at == next - 1 && kept == before || !self.causes_implied(clause[at], 0));
                }
            }
            glue += 1;
        }
        clause.truncate(kept);
        clause[1..].reverse();
        self.analysis.clause = clause;
        glue
    }

    /// The one failed literal of `level` that, with the lower levels of the clause, makes all of `block` fail.
    fn shrink(&mut self, block: &[Lit], level: u32) -> Option<Lit> {
        let last = *block.last()?;
        if block.len() == 1 {
            return Some(last);
        }
        block.iter().for_each(|&lit| self.analysis.mark(lit, OPEN));
        let (mut open, mut place) = (block.len(), self.trail.origins[last.edge()].place as usize + 1);
        loop {
            place = self.trail.lits[..place].iter().rposition(|lit| self.analysis.marks[lit.edge()] & OPEN != 0)?;
            let lit = self.trail.lits[place];
            open -= 1;
            if open == 0 {
                self.analysis.mark(lit, IN_CLAUSE);
                return Some(!lit);
            }
            let reason = Some(self.trail.origins[lit.edge()].reason).filter(|&reason| reason != Reason::Shortcut)?;
            self.explain(lit, reason);
            while let Some(cause) = self.analysis.causes.pop() {
                if self.trail.level_of(cause) == level {
                    open += usize::from(self.analysis.marks[cause.edge()] & OPEN == 0);
                    self.analysis.mark(cause, OPEN);
                } else if !self.implied(cause, 0) {
                    self.analysis.causes.clear();
                    return None;
                }
            }
        }
    }

    /// Whether the failure of the clause makes `lit` fail.
    fn implied(&mut self, lit: Lit, depth: u32) -> bool {
        let (level, marks) = (self.trail.level_of(lit), self.analysis.marks[lit.edge()]);
        if level == 0 || marks & (IN_CLAUSE | IMPLIED) != 0 {
            return true;
        }
        if marks & NEEDED != 0 || depth > DEPTH || self.analysis.levels[level as usize] != self.analysis.stamp {
            return false;
        }
        let implied = self.causes_implied(lit, depth + 1);
        self.analysis.mark(lit, if implied { IMPLIED } else { NEEDED });
        implied
    }

    fn causes_implied(&mut self, lit: Lit, depth: u32) -> bool {
        let (reason, start) = (self.trail.origins[lit.edge()].reason, self.analysis.causes.len());
        if matches!(reason, Reason::None | Reason::Shortcut) {
            return false;
        }
        self.explain(!lit, reason);
        let implied = (start..self.analysis.causes.len()).all(|at| self.implied(self.analysis.causes[at], depth));
        self.analysis.causes.truncate(start);
        implied
    }
}
