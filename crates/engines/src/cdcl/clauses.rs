//! The learnt clauses, each watched at its first two literals.

use super::paths::Break;
use super::record::Record;
use super::trail::{Lit, Reason, Trail};

/// The words before a clause's literals: its length, its glue, and its lives.
const HEADER: usize = 3;

/// Clauses over at most this many levels are kept for good.
const CORE: u32 = 2;

/// Clauses over at most this many levels outlive one more cull without being used.
const TIER: u32 = 6;

#[derive(Clone, Copy, Debug)]
struct Watch {
    /// A literal of the clause. While it holds, the clause need not be read.
    blocker: Lit,
    clause: u32,
}

#[derive(Debug)]
pub(super) struct Clauses {
    words: Vec<Lit>,
    /// How many words there may be.
    room: usize,
    watches: Vec<Vec<Watch>>,
    /// How much of the trail the watches reflect.
    done: usize,
    /// The watches looked at so far.
    pub work: u64,
}

impl Clauses {
    pub fn new(edges: usize, room: u64) -> Self {
        let room = (room / 4).clamp(1 << 16, 1 << 30) as usize;
        Self { words: Vec::new(), room, watches: vec![Vec::new(); 2 * edges], done: 0, work: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.words.len() > self.room
    }

    #[inline]
    pub fn lits(&self, clause: u32) -> &[Lit] {
        &self.words[clause as usize + HEADER..][..self.words[clause as usize].index()]
    }

    pub fn all(&self) -> Vec<u32> {
        let stored = |clause: u32| Some(clause).filter(|&clause| (clause as usize) < self.words.len());
        let next = |&clause: &u32| stored(clause + (HEADER + self.lits(clause).len()) as u32);
        std::iter::successors(stored(0), next).collect()
    }

    /// Adds a clause of two literals or more, which spans `glue` levels.
    pub fn add(&mut self, lits: &[Lit], glue: u32) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([lits.len() as u32, glue, 1].map(Lit));
        self.words.extend(lits);
        self.watches[lits[0].index()].push(Watch { blocker: lits[1], clause });
        self.watches[lits[1].index()].push(Watch { blocker: lits[0], clause });
        clause
    }

    fn glue(&self, clause: u32) -> u32 {
        self.words[clause as usize + 1].0
    }

    /// Notes that a clause took part in a conflict, in which it spanned `glue` levels.
    pub fn touch(&mut self, clause: u32, glue: u32) {
        let glue = glue.min(self.glue(clause));
        self.words[clause as usize + 1] = Lit(glue);
        self.words[clause as usize + 2] = Lit(1 + u32::from(glue <= TIER));
    }

    pub fn retreat(&mut self, place: usize) {
        self.done = self.done.min(place);
    }

    /// Visits the clauses of new literals until one implies something, and says whether one did.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<bool, Break> {
        let known = trail.lits.len();
        while self.done < known && trail.lits.len() == known {
            let failed = !trail.lits[self.done];
            self.done += 1;
            self.work += 1 + self.watches[failed.index()].len() as u64 / 4;
            if !self.watches[failed.index()].is_empty() {
                self.visit(failed, trail)?;
            }
        }
        Ok(trail.lits.len() > known)
    }

    #[inline]
    fn visit(&mut self, failed: Lit, trail: &mut Trail) -> Result<(), Break> {
        let mut list = std::mem::take(&mut self.watches[failed.index()]);
        let (mut kept, mut next, mut result) = (0, 0, Ok(()));
        while let Some(&watch) = list.get(next) {
            next += 1;
            list[kept] = watch;
            kept += 1;
            if trail.value(watch.blocker) > 0 {
                continue;
            }
            self.work += 1;
            let len = self.words[watch.clause as usize].index();
            let lits = &mut self.words[watch.clause as usize + HEADER..][..len];
            let other = Lit(lits[0].0 ^ lits[1].0 ^ failed.0);
            list[kept - 1].blocker = other;
            if trail.value(other) > 0 {
                continue;
            }
            match lits[2..].iter().position(|&lit| trail.value(lit) >= 0) {
                Some(place) if trail.value(lits[2 + place]) > 0 => list[kept - 1].blocker = lits[2 + place],
                Some(place) => {
                    (lits[0], lits[1], lits[2 + place]) = (other, lits[2 + place], failed);
                    self.watches[lits[1].index()].push(Watch { blocker: other, ..watch });
                    kept -= 1;
                }
                None if trail.value(other) == 0 => trail.assign(other, Reason::Clause(watch.clause)),
                None => {
                    result = Err(Break::Conflict(other, Reason::Clause(watch.clause)));
                    break;
                }
            }
        }
        list.drain(kept..next);
        self.watches[failed.index()] = list;
        result
    }

    /// Forgets most of the clauses that have lain idle. No decision may stand, and nothing be left to propagate.
    pub fn cull(&mut self, trail: &Trail, mut record: Option<&mut Record>) {
        let (mut kept, mut idle) = (Vec::new(), Vec::new());
        for clause in self.all() {
            let lives = &mut self.words[clause as usize + 2].0;
            let used = *lives > 0;
            *lives = lives.saturating_sub(1);
            if self.lits(clause).iter().all(|&lit| trail.value(lit) <= 0) {
                if used || self.glue(clause) <= CORE { &mut kept } else { &mut idle }.push(clause);
            }
        }
        idle.sort_by_key(|&clause| (self.glue(clause), self.lits(clause).len()));
        kept.extend(&idle[..idle.len() / 4]);
        if self.is_full() {
            kept.sort_by_key(|&clause| (self.glue(clause), self.lits(clause).len()));
            kept.truncate(kept.len() / 2);
        }
        kept.sort_unstable();
        if let Some(record) = &mut record {
            let dropped = self.all().into_iter().filter(|clause| kept.binary_search(clause).is_err());
            dropped.for_each(|clause| record.clause(self.lits(clause), false));
        }
        self.work += (self.words.len() + self.watches.len()) as u64 / 8;
        self.watches.iter_mut().for_each(Vec::clear);
        let (old, mut lits) = (std::mem::take(&mut self.words), Vec::new());
        for clause in kept {
            let (header, rest) = old[clause as usize..].split_at(HEADER);
            lits.clear();
            lits.extend(rest[..header[0].index()].iter().filter(|&&lit| trail.value(lit) == 0));
            if let Some(record) = record.as_mut().filter(|_| lits.len() < header[0].index()) {
                record.clause(&lits, true);
                record.clause(&rest[..header[0].index()], false);
            }
            let new = self.add(&lits, header[1].0);
            self.words[new as usize + 2] = header[2];
        }
    }
}
