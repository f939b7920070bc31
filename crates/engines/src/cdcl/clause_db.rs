//! The learnt clauses: unit propagation by two watched literals, and clause database reduction.
//!
//! The clauses lie end to end in one arena, and each is named by its offset there. The first two literals of a clause
//! are the watched ones. Reduction ranks a clause by its LBD, the number of decision levels among its literals
//! (Audemard and Simon 2009), in three tiers.

use super::proof_log::ProofLog;
use super::trail::{Conflict, Lit, Reason, Trail};

/// A clause's header holds its length, its LBD, how many reductions it will survive without being used, and whether
/// it has been vivified.
const HEADER: usize = 4;
const LBD: usize = 1;
const LIVES: usize = 2;
const VIVIFIED: usize = 3;

/// The LBD that marks a clause as one to delete.
const SUBSUMED: u32 = u32::MAX;

/// The bit of a watch that marks a clause of two literals. Its blocker is the other literal, so the clause is not read.
const BINARY: u32 = 1 << 31;

/// Clauses with at most this LBD are kept for as long as memory allows.
const CORE_LBD: u32 = 2;

/// After each use, a clause with at most this LBD survives two reductions instead of one.
const TIER2_LBD: u32 = 6;

#[derive(Clone, Copy, Debug)]
struct Watch {
    /// A literal of the clause. While it is true, the clause need not be read.
    blocker: Lit,
    clause: u32,
}

#[derive(Debug)]
pub(super) struct ClauseDb {
    arena: Vec<Lit>,
    max_words: usize,
    /// For each literal, the clauses to visit when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// The length of the part of the trail that has been propagated.
    propagated: usize,
    pub work: u64,
}

impl ClauseDb {
    pub fn new(var_count: usize, max_bytes: u64) -> Self {
        let max_words = (max_bytes / 4).clamp(1 << 16, 1 << 30) as usize;
        Self { arena: Vec::new(), max_words, watches: vec![Vec::new(); 2 * var_count], propagated: 0, work: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.arena.len() > self.max_words
    }

    #[inline]
    pub fn lits(&self, clause: u32) -> &[Lit] {
        &self.arena[clause as usize + HEADER..][..self.arena[clause as usize].index()]
    }

    pub fn clauses(&self) -> impl Iterator<Item = u32> {
        let stored = |clause: u32| Some(clause).filter(|&clause| (clause as usize) < self.arena.len());
        std::iter::successors(stored(0), move |&clause| stored(clause + (HEADER + self.lits(clause).len()) as u32))
    }

    /// Adds a clause of at least two literals.
    pub fn add(&mut self, lits: &[Lit], lbd: u32) -> u32 {
        let clause = self.arena.len() as u32;
        self.arena.extend([lits.len() as u32, lbd, 1, 0].map(Lit));
        self.arena.extend(lits);
        let tagged = if lits.len() == 2 { clause | BINARY } else { clause };
        self.watches[lits[0].index()].push(Watch { blocker: lits[1], clause: tagged });
        self.watches[lits[1].index()].push(Watch { blocker: lits[0], clause: tagged });
        clause
    }

    /// The learnt clauses of the best two tiers that are worth vivifying and have not been, the latest last.
    pub fn to_vivify(&self) -> Vec<u32> {
        let is_due = |&clause: &u32| self.arena[clause as usize + VIVIFIED].0 == 0 && self.lits(clause).len() > 2;
        self.clauses().filter(|&clause| self.lbd(clause) <= TIER2_LBD).filter(is_due).collect()
    }

    pub fn mark_vivified(&mut self, clause: u32) {
        self.arena[clause as usize + VIVIFIED] = Lit(1);
    }

    /// Has the next reduction delete a clause, because a stronger one has been added.
    pub fn mark_subsumed(&mut self, clause: u32) {
        self.arena[clause as usize + LBD] = Lit(SUBSUMED);
    }

    pub fn lbd(&self, clause: u32) -> u32 {
        self.arena[clause as usize + LBD].0
    }

    /// Notes that conflict analysis used a clause, and found it to have this LBD.
    pub fn bump(&mut self, clause: u32, lbd: u32) {
        let lbd = lbd.min(self.lbd(clause));
        self.arena[clause as usize + LBD] = Lit(lbd);
        self.arena[clause as usize + LIVES] = Lit(1 + u32::from(lbd <= TIER2_LBD));
    }

    pub fn backtrack(&mut self, trail_len: usize) {
        self.propagated = self.propagated.min(trail_len);
    }

    /// Propagates new literals until one of them implies another, and returns whether one did.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<bool, Conflict> {
        let assigned = trail.lits.len();
        while self.propagated < assigned && trail.lits.len() == assigned {
            let falsified = !trail.lits[self.propagated];
            self.propagated += 1;
            self.work += 1 + self.watches[falsified.index()].len() as u64 / 4;
            if !self.watches[falsified.index()].is_empty() {
                self.visit_watches(falsified, trail)?;
            }
        }
        Ok(trail.lits.len() > assigned)
    }

    #[inline]
    fn visit_watches(&mut self, falsified: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let mut list = std::mem::take(&mut self.watches[falsified.index()]);
        let (mut kept, mut next, mut result) = (0, 0, Ok(()));
        while let Some(&watch) = list.get(next) {
            next += 1;
            list[kept] = watch;
            kept += 1;
            if trail.value(watch.blocker) > 0 {
                continue;
            }
            if watch.clause & BINARY != 0 {
                let reason = Reason::Clause(watch.clause ^ BINARY);
                if trail.value(watch.blocker) < 0 {
                    result = Err(Conflict(watch.blocker, reason));
                    break;
                }
                trail.assign(watch.blocker, reason);
                continue;
            }
            self.work += 1;
            let len = self.arena[watch.clause as usize].index();
            let lits = &mut self.arena[watch.clause as usize + HEADER..][..len];
            let other_watched = Lit(lits[0].0 ^ lits[1].0 ^ falsified.0);
            list[kept - 1].blocker = other_watched;
            if trail.value(other_watched) > 0 {
                continue;
            }
            match lits[2..].iter().position(|&lit| trail.value(lit) >= 0) {
                Some(at) if trail.value(lits[2 + at]) > 0 => list[kept - 1].blocker = lits[2 + at],
                Some(at) => {
                    (lits[0], lits[1], lits[2 + at]) = (other_watched, lits[2 + at], falsified);
                    self.watches[lits[1].index()].push(Watch { blocker: other_watched, ..watch });
                    kept -= 1;
                }
                None if trail.value(other_watched) == 0 => trail.assign(other_watched, Reason::Clause(watch.clause)),
                None => {
                    result = Err(Conflict(other_watched, Reason::Clause(watch.clause)));
                    break;
                }
            }
        }
        list.drain(kept..next);
        self.watches[falsified.index()] = list;
        result
    }

    /// Deletes the satisfied clauses and most of the unused ones, and removes false literals from the rest.
    /// The trail must be at level 0 and fully propagated.
    pub fn reduce(&mut self, trail: &Trail, mut proof: Option<&mut ProofLog>) {
        let survivors = self.select_survivors(trail);
        if let Some(proof) = &mut proof {
            let deleted = self.clauses().filter(|clause| survivors.binary_search(clause).is_err());
            deleted.for_each(|clause| proof.delete(self.lits(clause)));
        }
        self.work += (self.arena.len() + self.watches.len()) as u64 / 8;
        self.watches.iter_mut().for_each(Vec::clear);
        let (old_arena, mut lits) = (std::mem::take(&mut self.arena), Vec::new());
        for clause in survivors {
            let (header, rest) = old_arena[clause as usize..].split_at(HEADER);
            let old_lits = &rest[..header[0].index()];
            lits.clear();
            lits.extend(old_lits.iter().filter(|&&lit| trail.value(lit) == 0));
            if let Some(proof) = proof.as_mut().filter(|_| lits.len() < old_lits.len()) {
                proof.learn(&lits);
                proof.delete(old_lits);
            }
            let moved = self.add(&lits, header[LBD].0);
            self.arena[moved as usize + LIVES..][..2].copy_from_slice(&header[LIVES..]);
        }
    }

    /// Takes a life from each clause, and returns the clauses to keep, in ascending order. They are the core and the
    /// recently used clauses, with the best quarter of the others. A full arena keeps only the better half of those.
    fn select_survivors(&mut self, trail: &Trail) -> Vec<u32> {
        let (mut kept, mut unused) = (Vec::new(), Vec::new());
        for clause in self.clauses().collect::<Vec<_>>() {
            let lives = &mut self.arena[clause as usize + LIVES].0;
            let is_recent = *lives > 0;
            *lives = lives.saturating_sub(1);
            if self.lbd(clause) != SUBSUMED && self.lits(clause).iter().all(|&lit| trail.value(lit) <= 0) {
                if is_recent || self.lbd(clause) <= CORE_LBD { &mut kept } else { &mut unused }.push(clause);
            }
        }
        let rank = |&clause: &u32| (self.lbd(clause), self.lits(clause).len());
        unused.sort_by_key(rank);
        kept.extend(&unused[..unused.len() / 4]);
        if self.is_full() {
            kept.sort_by_key(rank);
            kept.truncate(kept.len() / 2);
        }
        kept.sort_unstable();
        kept
    }
}
