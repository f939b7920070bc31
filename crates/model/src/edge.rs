//! The lazy edge encoding: a variable for each move, exactly two at each square, and a cut for each short circuit
//! that a model shows. The clauses are those of [`EdgeFormula`], to which proofs refer.

use ktour_cnf::{Assignment, Lit, Sink};
use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Stop, Stopped};
pub use ktour_verify::EdgeFormula;

use crate::Size;

/// The size of the formula for a whole problem, before any cut.
pub fn estimate(problem: &Problem) -> Size {
    let copies = 1 << u8::from(Circuit::needs_direction(problem));
    let outside = usize::from(!problem.is_closed());
    match problem.network() {
        Some(network) => total(network.degrees().map(|degree| (copies, degree + outside))),
        None => total([(copies * u128::from(problem.square_count()), problem.moves().max_degree() + outside)]),
    }
}

/// The size of the formula for a circuit's graph, before any cut.
pub fn size(graph: &Graph) -> Size {
    total(graph.vertices().map(|vertex| (1, graph.neighbours(vertex).len())))
}

/// From how many vertices there are of each degree.
fn total(degrees: impl IntoIterator<Item = (u128, usize)>) -> Size {
    let (mut variables, mut clauses) = (0, 0);
    for (vertices, degree) in degrees {
        let degree = degree as u128;
        let (helpers, counting) = if degree <= 10 { (0, degree.pow(3) / 7) } else { (2 * degree, 8 * degree) };
        variables += vertices * (helpers + degree.div_ceil(2));
        clauses += vertices * (counting + degree);
    }
    Size { variables, clauses, literals: 4 * clauses }
}

/// The edge encoding of a circuit, or of a window of it.
#[derive(Debug)]
pub struct Edges<'a> {
    formula: EdgeFormula<'a>,
    window: &'a [Vertex],
    cuts: Vec<Vec<Vertex>>,
}

impl<'a> Edges<'a> {
    /// Writes the formula for `window`, which is ascending, to an empty sink. `fresh` makes an edge's variable.
    pub fn encode<S: Sink + ?Sized>(
        circuit: &'a Circuit,
        window: &'a [Vertex],
        sink: &mut S,
        mut fresh: impl FnMut(&mut S, (Vertex, Vertex)) -> Lit,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let formula = EdgeFormula::new(circuit, window);
        formula.edges().iter().for_each(|&edge| _ = fresh(sink, edge));
        formula.add_degrees(sink, stop)?;
        Ok(Self { formula, window, cuts: Vec::new() })
    }

    /// The edges that a model chooses.
    pub fn chosen(&self, model: &Assignment) -> Vec<(Vertex, Vertex)> {
        let edges = self.formula.edges().iter().enumerate();
        edges.filter(|&(index, _)| model.holds(Lit::positive(index))).map(|(_, &edge)| edge).collect()
    }

    /// The circuits that `chosen` closes within the window, each in ascending order.
    pub fn circuits(&self, chosen: &[(Vertex, Vertex)]) -> Vec<Vec<Vertex>> {
        let place = |vertex| self.window.binary_search(&vertex).ok();
        let mut mates = vec![Vec::with_capacity(2); self.window.len()];
        for (a, b) in chosen.iter().filter_map(|&(a, b)| place(a).zip(place(b))) {
            mates[a].push(b);
            mates[b].push(a);
        }
        let mut seen = vec![false; mates.len()];
        let mut circuits = Vec::new();
        for first in 0..mates.len() {
            let (mut piece, mut waiting) = (Vec::new(), vec![first]);
            while let Some(at) = waiting.pop() {
                if !std::mem::replace(&mut seen[at], true) {
                    piece.push(at);
                    waiting.extend(&mates[at]);
                }
            }
            if !piece.is_empty() && piece.iter().all(|&at| mates[at].len() == 2) {
                piece.sort_unstable();
                circuits.push(piece.into_iter().map(|at| self.window[at]).collect());
            }
        }
        circuits
    }

    /// Requires the tour to enter and leave `set`, which is ascending, if the window holds its border.
    pub fn cut(&mut self, set: Vec<Vertex>, sink: &mut (impl Sink + ?Sized)) {
        if self.formula.add_cut(&set, sink) {
            self.cuts.push(set);
        }
    }

    /// The cuts made, in order.
    pub fn into_cuts(self) -> Vec<Vec<Vertex>> {
        self.cuts
    }
}
