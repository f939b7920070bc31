//! A symmetric drawing: a move is taken or struck out together with its image.

use ktour_graph::Legend;
use ktour_problem::{Invariant, Vertex};

use super::store::{Conflict, Edge, State, Store};

pub(super) struct Images {
    /// The image of each square, unless that is a hole.
    of: Vec<Option<Vertex>>,
    /// How much of the trail has been seen.
    read: usize,
}

impl Images {
    /// Strikes out the moves whose image is no move. The circuit must have the plain form.
    pub fn new(invariant: Invariant, legend: &Legend, store: &mut Store) -> Result<Self, Conflict> {
        let board = legend.problem().board();
        let images = board.squares().map(|square| invariant.apply(square, board));
        let own = Self { of: images.map(|at| board.contains(at).then(|| legend.vertex(at))).collect(), read: 0 };
        for from in 0..legend.inside() {
            let unmatched = |edge: &Edge| edge.to < legend.inside() && own.image(*edge, store).is_none();
            for edge in store.edges(from).filter(unmatched).collect::<Vec<_>>() {
                store.exclude(edge)?;
            }
        }
        Ok(own)
    }

    fn image(&self, edge: Edge, store: &Store) -> Option<Edge> {
        let [from, to] = [edge.from, edge.to].map(|end| self.of.get(end as usize).copied().flatten());
        store.edge(from?, to?)
    }

    pub fn rewind(&mut self, mark: usize) {
        self.read = self.read.min(mark);
    }

    /// The symmetry permutes the moves of a drawing, so one that is left out has an image that is left out too.
    pub fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(&(edge, _)) = store.trail().get(self.read) {
            self.read += 1;
            match self.image(edge, store) {
                Some(image) if store.state(edge) == State::Taken => store.take(image)?,
                Some(image) => store.exclude(image)?,
                None => {}
            }
            store.propagate()?;
        }
        Ok(())
    }
}
