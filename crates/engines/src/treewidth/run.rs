//! Carries out a plan, some work at a time.

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};
use rustc_hash::FxHashMap;

use super::join::join;
use super::meter::{Halt, Meter};
use super::pairing::Sieve;
use super::plan::{Decomposition, JOIN_WORK};
use super::table::Table;
use super::trail::{Trail, Trails};

/// Within this many bytes, rows and trails can be numbered in 32 bits.
const MAX_BYTES: u64 = 1 << 34;

/// Trails are not collected while they take fewer bytes.
const FEW_BYTES: usize = 1 << 22;

/// Where a run stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DpResult {
    /// A Hamiltonian cycle through the forced edges.
    Cycle(Vec<Vertex>),
    /// There is none, as eliminating the vertices in this order shows.
    Refuted(Vec<Vertex>),
    /// The work given is used up.
    Paused,
    /// A table would pass the memory given.
    TooLarge,
}

/// The dynamic program of a [`Decomposition`].
#[derive(Debug)]
pub struct DynamicProgram {
    plan: Decomposition,
    /// The joins that are done.
    done: usize,
    /// The tables still to be joined, by part.
    tables: FxHashMap<usize, Table>,
    table_bytes: usize,
    memory: usize,
    trails: Trails,
    /// The size at which the trails are next collected.
    collect_at: usize,
    sieve: Sieve,
    spent: u64,
    /// Work given and not yet spent.
    credit: u64,
    /// A join that ran out of work begins again, but only with this much, so that little is done twice.
    needed: u64,
    ended: Option<DpResult>,
}

impl DynamicProgram {
    /// A run that keeps within about `memory` bytes.
    pub fn new(plan: Decomposition, memory: u64) -> Self {
        Self {
            trails: Trails::new(plan.leaves.edges.len()),
            plan,
            done: 0,
            tables: FxHashMap::default(),
            table_bytes: 0,
            // A vector may hold twice the room that it uses.
            memory: usize::try_from(memory.min(MAX_BYTES) / 2).unwrap_or(usize::MAX),
            collect_at: FEW_BYTES,
            sieve: Sieve::new(),
            spent: 0,
            credit: 0,
            needed: 0,
            ended: None,
        }
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.spent
    }

    /// Goes on for `work` more units, each about one row or match, or 50 to 100 nanoseconds. Work that a pause
    /// leaves unspent carries over. Once the run has ended, this repeats how.
    pub fn advance(&mut self, work: u64, stop: &Stop) -> Result<DpResult, Stopped> {
        self.credit = self.credit.saturating_add(work);
        while self.ended.is_none() && self.credit > self.needed {
            self.ended = self.step(stop)?;
        }
        if self.ended.is_some() {
            self.tables = FxHashMap::default();
            self.trails = Trails::new(0);
        }
        Ok(self.ended.clone().unwrap_or(DpResult::Paused))
    }

    fn step(&mut self, stop: &Stop) -> Result<Option<DpResult>, Stopped> {
        let Decomposition { leaves, schedule } = &self.plan;
        let refuted = || Ok(Some(DpResult::Refuted(schedule.order.clone())));
        let Some(&parts) = schedule.joins.get(self.done) else { return refuted() };
        let edges = parts.map(|part| (part < leaves.edges.len()).then(|| Table::of_edge(part, leaves.border(part))));
        let tables = [0, 1].map(|side| edges[side].as_ref().unwrap_or_else(|| &self.tables[&parts[side]]));
        let bytes = self.memory.saturating_sub(self.table_bytes + self.trails.bytes());
        let mut meter = Meter::new(self.credit, bytes, stop);
        let joined = join(tables, leaves.totals.len(), &mut self.sieve, &mut self.trails, &mut meter);
        self.spent += meter.spent + JOIN_WORK;
        self.credit = self.credit.saturating_sub(meter.spent + JOIN_WORK);
        match joined {
            Ok(table) if table.groups.is_empty() => return refuted(),
            Ok(table) => self.store(parts, table),
            Err(Halt::OutOfWork) => self.needed = meter.spent.saturating_mul(3),
            Err(Halt::Cycle(trail)) => return Ok(Some(DpResult::Cycle(self.cycle(trail)))),
            Err(Halt::TooLarge) => return Ok(Some(DpResult::TooLarge)),
            Err(Halt::Stopped(stopped)) => return Err(stopped),
        }
        Ok(None)
    }

    fn store(&mut self, parts: [usize; 2], table: Table) {
        self.table_bytes += table.bytes();
        self.table_bytes -=
            parts.iter().filter_map(|part| self.tables.remove(part)).map(|old| old.bytes()).sum::<usize>();
        self.tables.insert(self.plan.leaves.edges.len() + self.done, table);
        self.done += 1;
        self.needed = 0;
        if self.trails.bytes() > self.collect_at.min(self.memory / 2).max(self.collect_at / 2) {
            self.trails.keep_only(&mut self.tables.values_mut().map(|table| &mut table.trails[..]).collect::<Vec<_>>());
            self.collect_at = FEW_BYTES + 3 * self.trails.bytes();
        }
    }

    fn cycle(&self, trail: Trail) -> Vec<Vertex> {
        let leaves = &self.plan.leaves;
        // With both neighbours folded into one word, either gives the other.
        let mut neighbours = vec![0; leaves.totals.len()];
        let (mut from, mut at) = (0, 0);
        for edge in self.trails.edges_of(trail) {
            (from, at, _) = leaves.edges[edge];
            neighbours[from as usize] ^= at;
            neighbours[at as usize] ^= from;
        }
        let mut step = || {
            (from, at) = (at, neighbours[at as usize] ^ from);
            at
        };
        leaves.totals.iter().map(|_| step()).collect()
    }
}
