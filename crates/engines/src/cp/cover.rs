//! All-different on the neighbours in the tour, by matching: the edges left must still give every vertex two.
//!
//! One such choice is kept as a witness. It holds every taken edge and no struck one, so it stays good when the search
//! backs up, and going forward a few augmenting paths mend it. The graph must have two colours: only then does the
//! lack of such a path prove anything.

use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::Break;
use super::store::{Conflict, Edge, State, Store};

pub(super) struct Cover {
    chosen: Vec<bool>,
    /// The chosen edges at each vertex.
    load: Vec<u32>,
    /// Every vertex that lacks an edge, and perhaps others.
    needy: Vec<Vertex>,
    /// How much of the trail the witness agrees with.
    read: usize,
    /// The edge by which the present search reached each vertex.
    via: Vec<Option<Edge>>,
    /// The vertices that it reached, each with whether it has to gain an edge or to lose one.
    queue: Vec<(Vertex, bool)>,
}

impl Cover {
    pub fn new(graph: &Graph) -> Self {
        Self {
            chosen: vec![false; graph.slot_count()],
            load: vec![0; graph.len()],
            needy: graph.vertices().collect(),
            read: 0,
            via: vec![None; graph.len()],
            queue: Vec::new(),
        }
    }

    pub fn rewind(&mut self, mark: usize) {
        self.read = self.read.min(mark);
    }

    /// Mends the witness. The store must be propagated, so that a vertex with two edges taken has no open one.
    pub fn restore(&mut self, store: &Store, stop: &Stop) -> Result<(), Break> {
        let news = &store.trail()[std::mem::replace(&mut self.read, store.trail().len())..];
        news.iter().for_each(|&(edge, _)| self.set(edge, store.state(edge) == State::Taken));
        for end in news.iter().flat_map(|(edge, _)| [edge.from, edge.to]) {
            while self.load[end as usize] > 2
                && let Some(spare) = store.edges_in(end, State::Open).find(|edge| self.chosen[edge.id as usize])
            {
                self.set(spare, false);
            }
        }
        while let Some(&vertex) = self.needy.last() {
            if self.load[vertex as usize] == 2 {
                self.needy.pop();
            } else if self.augment(store, vertex) {
                stop.check()?;
            } else {
                return Err(Conflict(vertex).into());
            }
        }
        Ok(())
    }

    fn set(&mut self, edge: Edge, chosen: bool) {
        if std::mem::replace(&mut self.chosen[edge.id as usize], chosen) == chosen {
            return;
        }
        for end in [edge.from, edge.to] {
            let load = &mut self.load[end as usize];
            *load = if chosen { *load + 1 } else { *load - 1 };
            self.needy.extend((!chosen).then_some(end));
        }
    }

    /// Gives `first` one more edge, by flipping a shortest alternating path of open edges.
    fn augment(&mut self, store: &Store, first: Vertex) -> bool {
        self.queue.drain(..).for_each(|(vertex, _)| self.via[vertex as usize] = None);
        self.queue.push((first, true));
        let mut next = 0;
        while let Some(&(at, gains)) = self.queue.get(next) {
            next += 1;
            for edge in store.edges_in(at, State::Open) {
                if self.chosen[edge.id as usize] == gains || edge.to == first || self.via[edge.to as usize].is_some() {
                    continue;
                }
                if gains && self.load[edge.to as usize] < 2 {
                    let mut step = Some(edge);
                    while let Some(edge) = step {
                        self.set(edge, !self.chosen[edge.id as usize]);
                        step = self.via[edge.from as usize];
                    }
                    return true;
                }
                self.via[edge.to as usize] = Some(edge);
                self.queue.push((edge.to, !gains));
            }
        }
        false
    }
}
