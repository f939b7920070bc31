//! The propagator for a symmetric drawing: an edge and its image have the same value.

use ktour_graph::Legend;
use ktour_problem::{Invariant, Vertex};
use ktour_stop::Stop;

use super::edges::{Conflict, Edge, EdgeStore, Interrupt, Propagator, Value};

pub(super) struct SymmetricDrawing {
    /// The image of each square, unless that is a hole.
    images: Vec<Option<Vertex>>,
    /// The length of the part of the trail that has been propagated.
    propagated: usize,
}

impl SymmetricDrawing {
    /// Excludes the edges whose image is not an edge. The circuit must have the plain form.
    pub fn new(invariant: Invariant, legend: &Legend, edges: &mut EdgeStore) -> Result<Self, Conflict> {
        let board = legend.problem().board();
        let images = board.squares().map(|square| invariant.apply(square, board));
        let drawing =
            Self { images: images.map(|at| board.contains(at).then(|| legend.vertex(at))).collect(), propagated: 0 };
        for from in 0..legend.inside() {
            let has_no_image = |edge: &Edge| edge.to < legend.inside() && drawing.image(*edge, edges).is_none();
            for edge in edges.at(from).filter(has_no_image).collect::<Vec<_>>() {
                edges.exclude(edge)?;
            }
        }
        Ok(drawing)
    }

    fn image(&self, edge: Edge, edges: &EdgeStore) -> Option<Edge> {
        let [from, to] = [edge.from, edge.to].map(|end| self.images.get(end as usize).copied().flatten());
        edges.edge(from?, to?)
    }
}

impl Propagator for SymmetricDrawing {
    /// The symmetry permutes the edges of the tour, so the image of an excluded edge is excluded too.
    fn propagate(&mut self, edges: &mut EdgeStore, _: &Stop) -> Result<(), Interrupt> {
        while let Some(&(edge, _)) = edges.trail().get(self.propagated) {
            self.propagated += 1;
            match self.image(edge, edges) {
                Some(image) if edges.value(edge) == Value::Included => edges.include(image)?,
                Some(image) => edges.exclude(image)?,
                None => {}
            }
            edges.propagate()?;
        }
        Ok(())
    }

    fn backtrack(&mut self, trail_len: usize) {
        self.propagated = self.propagated.min(trail_len);
    }
}
