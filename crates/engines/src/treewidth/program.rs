//! The dynamic program: computes the table of each join, bottom up, within a work budget and a memory limit.

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};
use rustc_hash::FxHashMap;

use super::budget::{Budget, Interrupt};
use super::decomposition::{Decomposition, JOIN_WORK};
use super::edge_sets::{EdgeSet, EdgeSets};
use super::join::join;
use super::rank::RankReducer;
use super::table::Table;

/// Within this many bytes, rows and edge sets can be numbered in 32 bits.
const MAX_BYTES: u64 = 1 << 34;

/// The edge sets are not garbage-collected while they take fewer bytes than this.
const MIN_GARBAGE: usize = 1 << 22;

/// The result of [`DynamicProgram::advance`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DpResult {
    /// A Hamiltonian cycle through the forced edges.
    Cycle(Vec<Vertex>),
    /// There is no such cycle. The checker can repeat the computation from this elimination order.
    Refuted(Vec<Vertex>),
    /// The work budget is spent.
    Paused,
    /// A table would pass the memory limit.
    TooLarge,
}

/// The dynamic program of a [`Decomposition`].
#[derive(Debug)]
pub struct DynamicProgram {
    decomposition: Decomposition,
    joins_done: usize,
    /// The tables that are still to be joined, by node.
    tables: FxHashMap<usize, Table>,
    table_bytes: usize,
    memory: usize,
    edge_sets: EdgeSets,
    /// The size at which the edge sets are next garbage-collected.
    collect_at: usize,
    reducer: RankReducer,
    spent: u64,
    /// The budget that has been granted and not yet spent.
    credit: u64,
    /// A join that runs out of budget starts again from scratch. It waits for this much credit, three times what it
    /// wasted, so that the repeated work stays a small share.
    retry_credit: u64,
    result: Option<DpResult>,
}

impl DynamicProgram {
    /// A dynamic program that keeps within about `memory` bytes.
    pub fn new(decomposition: Decomposition, memory: u64) -> Self {
        Self {
            edge_sets: EdgeSets::new(decomposition.leaves.edges.len()),
            decomposition,
            joins_done: 0,
            tables: FxHashMap::default(),
            table_bytes: 0,
            // A vector may hold twice the room that it uses.
            memory: usize::try_from(memory.min(MAX_BYTES) / 2).unwrap_or(usize::MAX),
            collect_at: MIN_GARBAGE,
            reducer: RankReducer::new(),
            spent: 0,
            credit: 0,
            retry_credit: 0,
            result: None,
        }
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.spent
    }

    /// Continues for `work` more units, each about one row or 50 to 100 nanoseconds. Unspent budget carries over to
    /// the next call. Once there is a result, every call returns it.
    pub fn advance(&mut self, work: u64, stop: &Stop) -> Result<DpResult, Stopped> {
        self.credit = self.credit.saturating_add(work);
        while self.result.is_none() && self.credit > self.retry_credit {
            self.result = self.next_join(stop)?;
        }
        if self.result.is_some() {
            self.tables = FxHashMap::default();
            self.edge_sets = EdgeSets::new(0);
        }
        Ok(self.result.clone().unwrap_or(DpResult::Paused))
    }

    fn next_join(&mut self, stop: &Stop) -> Result<Option<DpResult>, Stopped> {
        let Decomposition { leaves, tree } = &self.decomposition;
        let refuted = || Ok(Some(DpResult::Refuted(tree.order.clone())));
        let Some(&nodes) = tree.joins.get(self.joins_done) else { return refuted() };
        let leaf_tables =
            nodes.map(|node| (node < leaves.edges.len()).then(|| Table::of_edge(node, leaves.separator(node))));
        let tables = [0, 1].map(|side| leaf_tables[side].as_ref().unwrap_or_else(|| &self.tables[&nodes[side]]));
        let bytes = self.memory.saturating_sub(self.table_bytes + self.edge_sets.bytes());
        let mut budget = Budget::new(self.credit, bytes, stop);
        let joined = join(tables, leaves.totals.len(), &mut self.reducer, &mut self.edge_sets, &mut budget);
        self.spent += budget.spent + JOIN_WORK;
        self.credit = self.credit.saturating_sub(budget.spent + JOIN_WORK);
        match joined {
            Ok(table) if table.groups.is_empty() => return refuted(),
            Ok(table) => self.store(nodes, table),
            Err(Interrupt::OutOfWork) => self.retry_credit = budget.spent.saturating_mul(3),
            Err(Interrupt::Cycle(edge_set)) => return Ok(Some(DpResult::Cycle(self.cycle(edge_set)))),
            Err(Interrupt::TooLarge) => return Ok(Some(DpResult::TooLarge)),
            Err(Interrupt::Stopped(stopped)) => return Err(stopped),
        }
        Ok(None)
    }

    fn store(&mut self, nodes: [usize; 2], table: Table) {
        self.table_bytes += table.bytes();
        self.table_bytes -=
            nodes.iter().filter_map(|node| self.tables.remove(node)).map(|old| old.bytes()).sum::<usize>();
        self.tables.insert(self.decomposition.leaves.edges.len() + self.joins_done, table);
        self.joins_done += 1;
        self.retry_credit = 0;
        // Collect early where memory is short, but never before half the planned size, or collection would thrash.
        if self.edge_sets.bytes() > self.collect_at.min(self.memory / 2).max(self.collect_at / 2) {
            let mut live: Vec<_> = self.tables.values_mut().map(|table| &mut table.edge_sets[..]).collect();
            self.edge_sets.collect_garbage(&mut live);
            self.collect_at = MIN_GARBAGE + 3 * self.edge_sets.bytes();
        }
    }

    fn cycle(&self, edge_set: EdgeSet) -> Vec<Vertex> {
        let leaves = &self.decomposition.leaves;
        // This is the exclusive or of each vertex's two neighbours in the cycle, so either neighbour gives the other.
        let mut neighbours = vec![0; leaves.totals.len()];
        let (mut from, mut at) = (0, 0);
        for edge in self.edge_sets.edges_of(edge_set) {
            (from, at, _) = leaves.edges[edge];
            neighbours[from as usize] ^= at;
            neighbours[at as usize] ^= from;
        }
        let mut advance = || {
            (from, at) = (at, neighbours[at as usize] ^ from);
            at
        };
        leaves.totals.iter().map(|_| advance()).collect()
    }
}
