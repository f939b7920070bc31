//! Constraint propagation and backtracking, for a Hamiltonian cycle of a [`Circuit`].
//!
//! The variables are a position for each vertex and a Boolean for each edge. The search branches on edges, both ways,
//! and its restarts come ever later, so it is complete. Each propagator removes only what no cycle uses, so leaving
//! one out at a node costs time and never an answer: the edge store alone makes a full assignment a cycle.

mod branching;
mod connectivity;
mod cover;
mod positions;
mod store;

use fastrand::Rng;
use ktour_board::Vertex;
use ktour_stop::{Stop, Stopped};
use ktour_verify::Circuit;

use branching::Branching;
use connectivity::Connectivity;
use cover::Cover;
use positions::Positions;
use store::{Conflict, Edge, Store};

/// The failures in the shortest run between two restarts.
const LUBY_UNIT: u64 = 32;

/// A Hamiltonian cycle through the forced edges, or `None` if there is none. The edges of `guide` are tried first.
///
/// It takes a bit for each pair of vertices.
pub fn search(
    circuit: &Circuit,
    guide: &[(Vertex, Vertex)],
    rng: Rng,
    stop: &Stop,
) -> Result<Option<Vec<Vertex>>, Stopped> {
    stop.check()?;
    let Ok(store) = Store::new(circuit) else { return Ok(None) };
    let mut search = Search {
        branching: Branching::new(&store, guide, rng),
        cover: circuit.colours.is_some().then(|| Cover::new(&circuit.graph)),
        connectivity: Connectivity::default(),
        positions: Positions::default(),
        store,
        stop,
    };
    let mut run = 0;
    loop {
        run += 1;
        match search.run(LUBY_UNIT * luby(run))? {
            Run::Cycle => return Ok(Some(search.store.cycle())),
            Run::Exhausted => return Ok(None),
            Run::Cut => search.branching.restart(),
        }
    }
}

/// Term `index`, from 1, of 1, 1, 2, 1, 1, 2, 4, … (Luby, Sinclair and Zuckerman 1993).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

enum Run {
    Cycle,
    Exhausted,
    /// The failures allowed are spent. What was settled before any decision stays.
    Cut,
}

/// Why propagation ended early.
enum Break {
    Conflict(Conflict),
    Stopped(Stopped),
}

impl From<Conflict> for Break {
    fn from(conflict: Conflict) -> Self {
        Self::Conflict(conflict)
    }
}

impl From<Stopped> for Break {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

struct Search<'a> {
    store: Store<'a>,
    /// Only on a graph with two colours.
    cover: Option<Cover>,
    connectivity: Connectivity,
    positions: Positions,
    branching: Branching,
    stop: &'a Stop,
}

impl Search<'_> {
    fn run(&mut self, mut failures: u64) -> Result<Run, Stopped> {
        // Each edge that was taken by choice, with the length of the trail before it.
        let mut decisions: Vec<(usize, Edge)> = Vec::new();
        let mut made = Ok(());
        loop {
            self.stop.check()?;
            match made.map_err(Break::from).and_then(|()| self.propagate()) {
                Ok(()) => {
                    let (taken, needed) = (self.store.taken(), self.store.graph.len());
                    self.stop.report("choosing moves", taken as u64, Some(needed as u64));
                    if failures == 0 && taken < needed {
                        self.branching.remember(&self.store);
                        decisions.first().into_iter().for_each(|&(mark, _)| self.undo(mark));
                        return Ok(Run::Cut);
                    }
                    let Some(edge) = self.branching.choose(&self.store) else { return Ok(Run::Cycle) };
                    decisions.push((self.store.trail().len(), edge));
                    made = self.store.take(edge);
                }
                Err(Break::Conflict(conflict)) => {
                    let Some((mark, edge)) = decisions.pop() else { return Ok(Run::Exhausted) };
                    failures = failures.saturating_sub(1);
                    self.branching.blame(conflict);
                    self.undo(mark);
                    made = self.store.strike(edge);
                }
                Err(Break::Stopped(stopped)) => return Err(stopped),
            }
        }
    }

    /// Runs the propagators, cheapest first, until none has more to say.
    fn propagate(&mut self) -> Result<(), Break> {
        loop {
            self.store.propagate()?;
            if let Some(cover) = &mut self.cover {
                cover.restore(&self.store, self.stop)?;
            }
            self.connectivity.check(&self.store)?;
            let settled = self.store.trail().len();
            self.positions.propagate(&mut self.store, self.stop)?;
            if self.store.trail().len() == settled {
                return Ok(());
            }
        }
    }

    fn undo(&mut self, mark: usize) {
        self.store.undo(mark);
        self.cover.iter_mut().for_each(|cover| cover.rewind(mark));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_restart_sequence_is_lubys() {
        assert_eq!((1..=15).map(super::luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
