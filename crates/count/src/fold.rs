//! Symmetry breaking on one end of an open tour.
//!
//! If the board's symmetries map one square to several others, as many tours end on each. So only the tours that end on
//! one *representative* of each orbit of squares are counted, each weighted by the size of that orbit. The
//! representatives lie towards one end of the board. The dynamic program finishes that end last, and until then has no
//! states in which this end of the tour has been placed.

use ktour_problem::Vertex;

use crate::canonical::group;
use crate::circuit::{Edge, IndexedCircuit, VertexMap};
use crate::restriction::Restriction;
use crate::task::UpTo;

/// Every cycle of the circuit is the image of exactly one cycle that meets [`Fold::restriction`], under exactly one of
/// that cycle's [copies](Fold::copies). The default folds nothing.
#[derive(Default)]
pub(crate) struct Fold {
    /// The symmetries, apart from the identity, that fix the vertex of the outside whose edges are folded.
    maps: Vec<VertexMap>,
    orbits: Vec<EndOrbit>,
}

/// An orbit of the edges between that vertex and the squares.
struct EndOrbit {
    representative: Edge,
    /// Each other edge, with the index of a map that takes the representative to it.
    others: Vec<(Edge, usize)>,
}

impl Fold {
    /// Folds a vertex of the outside that has exactly one edge left to choose, if there is one.
    pub fn new(circuit: &IndexedCircuit) -> Self {
        let problem = circuit.legend.problem();
        let forced_at =
            |vertex| circuit.forced.iter().filter(move |&&edge| circuit.ends[edge as usize].contains(&vertex));
        let mut outside = circuit.legend.inside()..circuit.graph.len() as Vertex;
        let pivot = outside.find(|&vertex| forced_at(vertex).count() == 1);
        let Some(pivot) = pivot.filter(|_| problem.invariant().is_none()) else { return Self::default() };
        let mut maps = circuit.symmetry_maps(&group(problem, UpTo::Symmetry)[1..]);
        maps.retain(|map| map[pivot as usize] == pivot);

        let is_tall = problem.board().rows() >= problem.board().cols();
        let along_the_board = |edge: &Edge| {
            let square = circuit.ends[*edge as usize].into_iter().find_map(|end| circuit.legend.square(end));
            square.map(|at| if is_tall { (at.row(), at.col()) } else { (at.col(), at.row()) })
        };
        let orbit_of = |edge: Edge| {
            let images = maps.iter().enumerate().filter_map(|(index, map)| Some((circuit.image(map, edge)?, index)));
            let mut others: Vec<_> = images.filter(|&(image, _)| image != edge).collect();
            others.sort_unstable();
            others.dedup_by_key(|&mut (image, _)| image);
            let is_last = others.iter().all(|(other, _)| along_the_board(other) < along_the_board(&edge));
            (is_last && !others.is_empty()).then_some(EndOrbit { representative: edge, others })
        };
        let orbits = circuit.edges_at(pivot).iter().copied().filter_map(orbit_of).collect();
        Self { maps, orbits }
    }

    /// Bans the ends that are not representatives, and weights those that are.
    pub fn restriction(&self) -> Restriction {
        let banned = self.orbits.iter().flat_map(|orbit| &orbit.others).map(|&(edge, _)| edge).collect();
        let weights = self.orbits.iter().map(|orbit| (orbit.representative, 1 + orbit.others.len() as u32)).collect();
        Restriction { banned, weights, ..Restriction::default() }
    }

    /// The maps to the other cycles that this one stands for. Its edges must be in ascending order.
    pub fn copies(&self, cycle: &[Edge]) -> impl Iterator<Item = &VertexMap> {
        let orbit = self.orbits.iter().find(|orbit| cycle.binary_search(&orbit.representative).is_ok());
        orbit.into_iter().flat_map(|orbit| &orbit.others).map(|&(_, index)| &self.maps[index])
    }
}
