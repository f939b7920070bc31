//! Depth-first searches of a contracted graph and of its quotients.
//!
//! Each search keeps its open nodes on a stack that all threads share, so no node is expanded twice.

use std::sync::{Mutex, MutexGuard, PoisonError};

use fastrand::Rng;
use ktour_graph::{Circuit, Vertex};
use ktour_stop::{Stop, Stopped, Verbosity};

use super::contracted::Contracted;
use super::find::{MAX_UNITS, find_gadgets};
use super::lookahead::{Expansion, expand};
use super::passes::{Gadget, Units};
use super::propagation::{Propagator, State, Table};
use super::symmetry::{Quotient, quotients};
use crate::SearchResult;

/// Each probe copies a state, and so the search slows with the number of gadgets. It takes no more than this many.
const MAX_GADGETS: usize = 512;

/// A search of up to this many gadgets is likely to end.
const FEW_GADGETS: usize = 100;

/// Contraction is worth a search of its own if it leaves at most one gadget for this many units.
const UNITS_PER_GADGET: usize = 3;

/// The search of a quotient gets this many times the work of the search of the whole.
const QUOTIENT_SHARE: u64 = 16;

/// A search for a Hamiltonian cycle of a circuit that is built of gadgets. Several threads may run it at once.
#[derive(Debug)]
pub struct GadgetSearch {
    contracted: Contracted,
    tables: Vec<Table>,
    quotients: Vec<Quotient>,
    /// One for each quotient, and then one for the whole.
    trees: Mutex<Vec<Tree>>,
}

/// What is left of one search.
#[derive(Debug)]
struct Tree {
    open: Vec<State>,
    /// The number of nodes that some thread has taken and not yet expanded.
    taken: usize,
    /// The work done, divided by the search's share.
    spent: u64,
}

impl GadgetSearch {
    /// Contracts `circuit`, whose forced edges have been propagated. There is no search if it has too few gadgets to gain
    /// by that, or too many.
    pub fn new(circuit: &Circuit, rng: &mut Rng, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let units = Units::new(circuit);
        if units.all.len() > MAX_GADGETS * MAX_UNITS {
            return Ok(None);
        }
        let mut gadgets = find_gadgets(&units, rng, stop)?;
        let mut is_single = vec![true; units.far.len()];
        gadgets.iter().flat_map(|gadget| &gadget.units).for_each(|&unit| is_single[unit as usize] = false);
        let singles = units.all.iter().filter(|&&unit| is_single[unit as usize]);
        gadgets.extend(singles.map(|&unit| Gadget::of_unit(&units, unit)));
        let is_worthwhile = (2..=MAX_GADGETS.min(units.all.len() / UNITS_PER_GADGET)).contains(&gadgets.len());
        let Some(contracted) = is_worthwhile.then(|| Contracted::new(&units, gadgets)).flatten() else {
            return Ok(None);
        };

        let tables = contracted.tables();
        let tree = |tables| Tree { open: Vec::from_iter(Propagator::new(tables).root()), taken: 0, spent: 0 };
        let whole = tree(&tables);
        let quotients = if whole.open.is_empty() { Vec::new() } else { quotients(&contracted, &tables, stop)? };
        let (gadgets, rotations) = (tables.len(), quotients.len());
        stop.trace(
            Verbosity::Plan,
            format_args!("the graph contracts to {gadgets} gadgets, with {rotations} rotations"),
        );
        let trees = quotients.iter().map(|quotient| tree(&quotient.tables)).chain([whole]).collect();
        Ok(Some(Self { contracted, tables, quotients, trees: Mutex::new(trees) }))
    }

    fn trees(&self) -> MutexGuard<'_, Vec<Tree>> {
        self.trees.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether one of the searches that are still under way is small enough to be likely to end.
    pub fn is_promising(&self) -> bool {
        self.trees().iter().any(|tree| tree.open.first().is_some_and(|state| state.cells.len() <= FEW_GADGETS))
    }

    /// Searches for about `budget` units of work, or less while other threads hold all the open nodes. A cycle is given
    /// as its unforced edges.
    pub fn run(&self, budget: u64, stop: &Stop) -> Result<SearchResult<Vec<(Vertex, Vertex)>>, Stopped> {
        let mut work = 0;
        while work < budget {
            stop.check()?;
            let Some((index, state)) = self.take() else { break };
            let quotient = self.quotients.get(index);
            let mut propagator = Propagator::new(quotient.map_or(&self.tables, |quotient| &quotient.tables));
            let children = match expand(&mut propagator, state) {
                None => None,
                Some(Expansion::Children(children)) => Some(children),
                Some(Expansion::Cycle(state)) => {
                    let used: Vec<_> = state.cells.iter().map(|cell| cell.used).collect();
                    if let Some(used) =
                        quotient.map_or(Some(used.clone()), |quotient| quotient.lift(&self.tables, &used))
                    {
                        return Ok(SearchResult::Tour(self.contracted.decode(&used)));
                    }
                    None
                }
            };
            work += propagator.work;
            let tree = &mut self.trees()[index];
            tree.open.extend(children.into_iter().flatten());
            tree.taken -= 1;
            tree.spent += propagator.work * if quotient.is_some() { 1 } else { QUOTIENT_SHARE };
        }
        let whole = &self.trees()[self.quotients.len()];
        Ok(if whole.open.is_empty() && whole.taken == 0 { SearchResult::Infeasible } else { SearchResult::Paused })
    }

    /// The deepest open node of the search that has had the least work, with the index of that search.
    fn take(&self) -> Option<(usize, State)> {
        let mut trees = self.trees();
        let unfinished = trees.iter_mut().enumerate().filter(|(_, tree)| !tree.open.is_empty());
        let (index, tree) = unfinished.min_by_key(|(_, tree)| tree.spent)?;
        tree.taken += 1;
        tree.open.pop().map(|state| (index, state))
    }
}

#[cfg(test)]
mod tests {
    use ktour_graph::Graph;

    use super::*;
    use crate::repair::Factor;

    /// A Möbius ladder of `count` complete graphs, whose rim is a cycle that every rotation keeps.
    #[test]
    fn each_quotient_alone_lifts_to_a_cycle_of_the_whole() {
        let (count, stop) = (12, Stop::never());
        let inner = (0..5 * count).flat_map(|a| (a - a % 5..a).map(move |b| (a, b)));
        let outer = (0..count).flat_map(|at| [(5 * at, (5 * at + 6) % 60), (5 * at + 2, (5 * at + 32) % 60)]);
        let circuit = Circuit::new(Graph::from_edges(5 * count as usize, inner.chain(outer)), Vec::new());
        let new = || GadgetSearch::new(&circuit, &mut Rng::with_seed(0), &stop).unwrap().unwrap();
        let mut lifted = Vec::new();
        for only in 0..new().quotients.len() {
            let search = new();
            search.trees().iter_mut().enumerate().for_each(|(index, tree)| tree.open.retain(|_| index == only));
            if let SearchResult::Tour(edges) = search.run(u64::MAX, &stop).unwrap() {
                assert_eq!(Factor::from_edges(&circuit, edges).subtour(0).count(), circuit.graph.len());
                lifted.push(search.quotients[only].tables.len());
            }
        }
        assert!([2, 3, 4, 6].iter().all(|len| lifted.contains(len)), "{lifted:?}");
    }
}
