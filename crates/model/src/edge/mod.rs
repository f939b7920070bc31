//! The lazy edge encoding: a variable for each move, exactly two at each square, and a cut for each subtour that a
//! model shows. It encodes a [`Circuit`], so it serves the rules that a circuit expresses, and a symmetric drawing.

mod formula;

use ktour_cnf::{Assignment, Lit, Sink, Size};
use ktour_graph::{Circuit, Graph, Legend};
use ktour_problem::{Domain, Problem, Vertex};
use ktour_stop::{Stop, Stopped};

pub use formula::EdgeFormula;
use formula::MAX_DIRECT;

/// The size of the formula for a whole problem, before any cut.
pub fn estimate(problem: &Problem) -> Size {
    let copies = 1 << u8::from(Circuit::needs_direction(problem));
    let outside = usize::from(!problem.is_closed());
    match problem.domain() {
        Domain::Graph(network) => total(network.degrees().map(|degree| (copies, degree + outside))),
        Domain::Grid(_) => {
            total([(copies * u128::from(problem.square_count()), problem.moves().max_degree() + outside)])
        }
    }
}

/// The size of the formula for a circuit's graph, before any cut.
pub fn size(graph: &Graph) -> Size {
    total(graph.vertices().map(|vertex| (1, graph.neighbours(vertex).len())))
}

/// The size of the formula, given pairs of a number of vertices and their degree.
fn total(degrees: impl IntoIterator<Item = (u128, usize)>) -> Size {
    let (mut variables, mut clauses) = (0, 0);
    for (vertices, degree) in degrees {
        let degree = degree as u128;
        let (auxiliary, counting) =
            if degree <= MAX_DIRECT as u128 { (0, degree.pow(3) / 7) } else { (2 * degree, 8 * degree) };
        variables += vertices * (auxiliary + degree.div_ceil(2));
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

    /// Adds the clauses for a symmetric drawing, if the problem asks for one.
    pub fn add_symmetry(&self, legend: &Legend, sink: &mut (impl Sink + ?Sized)) {
        self.formula.add_symmetry(legend, sink);
    }

    /// The edges that a model chooses.
    pub fn chosen(&self, model: &Assignment) -> Vec<(Vertex, Vertex)> {
        let edges = self.formula.edges().iter().enumerate();
        edges.filter(|&(index, _)| model.holds(Lit::positive(index))).map(|(_, &edge)| edge).collect()
    }

    /// The cycles that `chosen` closes within the window, each in ascending order.
    pub fn subtours(&self, chosen: &[(Vertex, Vertex)]) -> Vec<Vec<Vertex>> {
        let place = |vertex| self.window.binary_search(&vertex).ok().map(|place| place as Vertex);
        let graph = Graph::from_edges(self.window.len(), chosen.iter().filter_map(|&(a, b)| place(a).zip(place(b))));
        let mut subtours = graph.components_without(&[]);
        subtours.retain(|component| component.iter().all(|&place| graph.neighbours(place).len() == 2));
        for subtour in &mut subtours {
            subtour.sort_unstable();
            subtour.iter_mut().for_each(|place| *place = self.window[*place as usize]);
        }
        subtours
    }

    // TEMPORARY
    #[doc(hidden)]
    pub fn circuits(&self, chosen: &[(Vertex, Vertex)]) -> Vec<Vec<Vertex>> {
        self.subtours(chosen)
    }

    /// Requires the tour to enter and leave `set`, which is ascending, if the window holds its border.
    pub fn cut(&mut self, set: Vec<Vertex>, sink: &mut (impl Sink + ?Sized)) {
        if self.formula.add_cut(&set, sink) {
            self.cuts.push(set);
        }
    }

    /// Takes away the list of the cuts made, in order.
    pub fn take_cuts(&mut self) -> Vec<Vec<Vertex>> {
        std::mem::take(&mut self.cuts)
    }
}
