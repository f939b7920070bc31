//! The lazy edge encoding: a variable for each edge, exactly two at each vertex, and a cut for each subtour that a
//! model shows. It encodes a [`Circuit`], so it serves the rules that a circuit expresses, and a symmetric drawing.
//!
//! Clausal proofs refer to this formula, so its variables and clauses are part of the proof format. The proof checker
//! writes its own copy on purpose, and a property test holds the two equal.

use ktour_cnf::{Assignment, Lit, Sink, Size};
use ktour_graph::invariant::Action;
use ktour_graph::{Circuit, Graph, Legend};
use ktour_problem::{Domain, Problem, Square, Vertex};
use ktour_stop::{Stop, Stopped};

/// Up to this many edges, a degree constraint is spelt out subset by subset, with no auxiliary variables.
const MAX_DIRECT: usize = 10;

/// The size of the formula for a whole problem, before any cut.
pub fn estimate(problem: &Problem) -> Size {
    let copies = 1 << u8::from(Circuit::needs_direction(problem));
    let outside = usize::from(!problem.is_closed());
    match problem.domain() {
        Domain::Graph(network) => total(network.degrees().map(|degree| (copies, degree + outside))),
        Domain::Grid(_) | Domain::Cuboid(_) => {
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

/// The variables of the edges at a set of vertices, the *window*. Vertices outside it are not constrained.
#[derive(Debug)]
pub struct EdgeFormula<'a> {
    circuit: &'a Circuit,
    window: &'a [Vertex],
    /// The edge of each variable, beginning with its lowest end in the window. They ascend.
    keys: Vec<(Vertex, Vertex)>,
    /// The same edges, lower end first.
    edges: Vec<(Vertex, Vertex)>,
}

impl<'a> EdgeFormula<'a> {
    /// Numbers the edges by their lowest end in `window`, which is ascending, and then by their other end.
    pub fn new(circuit: &'a Circuit, window: &'a [Vertex]) -> Self {
        let arcs = window.iter().flat_map(|&a| circuit.graph.adjacent_to(a).map(move |b| (a, b)));
        let keys: Vec<_> = arcs.filter(|(a, b)| a < b || window.binary_search(b).is_err()).collect();
        let edges = keys.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        Self { circuit, window, keys, edges }
    }

    /// The edge of each variable, in order. A sink must have made these variables, and no others, before it takes
    /// the first clause.
    pub fn edges(&self) -> &[(Vertex, Vertex)] {
        &self.edges
    }

    /// The variable of an edge that touches the window.
    pub fn variable(&self, a: Vertex, b: Vertex) -> Option<Lit> {
        let (low, high) = (a.min(b), a.max(b));
        self.keys.binary_search(&(low, high)).or_else(|_| self.keys.binary_search(&(high, low))).ok().map(Lit::positive)
    }

    /// Adds the forced edges, and exactly two edges at each vertex of the window.
    pub fn add_degrees(&self, sink: &mut (impl Sink + ?Sized), stop: &Stop) -> Result<(), Stopped> {
        self.circuit.forced.iter().filter_map(|&(a, b)| self.variable(a, b)).for_each(|forced| sink.add(&[forced]));
        for &a in self.window {
            stop.check()?;
            let edges: Vec<_> = self.circuit.graph.adjacent_to(a).filter_map(|b| self.variable(a, b)).collect();
            if edges.len() <= MAX_DIRECT {
                at_least_two(sink, &edges);
                no_three(sink, &edges);
            } else {
                count_to_two(sink, &edges);
            }
        }
        Ok(())
    }

    /// If the drawing must be symmetric, adds that a move is used only if its image is. It makes no variable.
    ///
    /// In the directed form the image keeps its direction if the symmetry shifts the tour, and is reversed if it
    /// reflects the tour. Where both are possible, the image of the first given move tells which it is.
    pub fn add_symmetry(&self, legend: &Legend, sink: &mut (impl Sink + ?Sized)) {
        let (problem, board, directed) = (legend.problem(), legend.problem().board(), legend.is_directed());
        let Some((grid, invariant)) = problem.grid().zip(problem.invariant()) else { return };
        let action = Action::of(grid, invariant);
        let (shifts, reflects) = (!directed || action.may_shift, directed && action.may_reflect);
        // The variable of the image of a move: none if the image is no edge, and `Some(None)` if it is outside the window.
        let image = |from: Square, to: Square| {
            let images = [from, to].map(|square| invariant.apply(square, board));
            let [a, b] = images.iter().all(|&at| board.contains(at)).then(|| images.map(|at| legend.vertex(at)))?;
            let (a, b) = if directed { (2 * a + 1, 2 * b) } else { (a, b) };
            self.circuit.graph.adjacent(a, b).then(|| self.variable(a, b))
        };
        let is_shift = problem.given_moves().first().filter(|_| shifts && reflects).and_then(|&(a, b)| image(a, b)?);
        for (index, &(low, high)) in self.edges.iter().enumerate() {
            let (exit, entry) = if directed && low % 2 == 0 { (high, low) } else { (low, high) };
            let Some((from, to)) = legend.square(exit).zip(legend.square(entry)).filter(|(a, b)| a != b) else {
                continue;
            };
            let shifted = shifts.then(|| image(from, to)).flatten();
            let reflected = reflects.then(|| image(to, from)).flatten();
            let unused = Some(!Lit::positive(index));
            add_if_known(sink, shifted.into_iter().chain(reflected).chain([unused]));
            if let Some(is_shift) = is_shift {
                add_if_known(sink, shifted.into_iter().chain([Some(!is_shift), unused]));
                add_if_known(sink, reflected.into_iter().chain([Some(is_shift), unused]));
            }
        }
    }

    /// Adds that a tour enters `set`, which is ascending, and leaves it. It adds nothing, and returns `false`, if `set`
    /// is empty or everything, or if an edge that leaves it has no variable.
    pub fn add_cut(&self, set: &[Vertex], sink: &mut (impl Sink + ?Sized)) -> bool {
        let Circuit { graph, colours, .. } = self.circuit;
        let leaving = |from: &[Vertex]| -> Option<Vec<Lit>> {
            let arcs = from.iter().flat_map(|&a| graph.adjacent_to(a).map(move |b| (a, b)));
            arcs.filter(|(_, b)| set.binary_search(b).is_err()).map(|(a, b)| self.variable(a, b)).collect()
        };
        let (light, dark): (Vec<_>, Vec<_>) =
            set.iter().partition(|&&v| colours.as_ref().is_some_and(|c| c[v as usize]));
        let is_proper = !set.is_empty() && set.len() < graph.len();
        let (Some(mut edges), Some(from_light), true) = (leaving(&dark), leaving(&light), is_proper) else {
            return false;
        };
        if light.len() == dark.len() {
            // Each edge within the set has one end of either colour, so equally many edges leave from either colour.
            sink.add(&edges);
            sink.add(&from_light);
        } else {
            edges.extend(from_light);
            if edges.len() <= 2 * MAX_DIRECT { at_least_two(sink, &edges) } else { sink.add(&edges) }
        }
        true
    }

    /// The edges that a model chooses.
    pub fn chosen(&self, model: &Assignment) -> Vec<(Vertex, Vertex)> {
        let edges = self.edges.iter().enumerate();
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
}

/// Adds a clause without its repeats, unless it is a tautology or one of its edges has no variable.
fn add_if_known(sink: &mut (impl Sink + ?Sized), lits: impl Iterator<Item = Option<Lit>>) {
    let mut clause = Vec::new();
    for lit in lits {
        match lit {
            Some(lit) if clause.contains(&lit) => {}
            Some(lit) if !clause.contains(&!lit) => clause.push(lit),
            _ => return,
        }
    }
    sink.add(&clause);
}

fn at_least_two(sink: &mut (impl Sink + ?Sized), edges: &[Lit]) {
    if edges.is_empty() {
        sink.add(&[]);
    }
    for left_out in edges {
        sink.add(&edges.iter().copied().filter(|edge| edge != left_out).collect::<Vec<_>>());
    }
}

fn no_three(sink: &mut (impl Sink + ?Sized), edges: &[Lit]) {
    for a in 0..edges.len() {
        for b in a + 1..edges.len() {
            (b + 1..edges.len()).for_each(|c| sink.add(&[!edges[a], !edges[b], !edges[c]]));
        }
    }
}

/// A sequential counter (Sinz 2005). After each edge, `one` and `two` say whether at least so many have been used.
fn count_to_two(sink: &mut (impl Sink + ?Sized), edges: &[Lit]) {
    let (mut one, mut two) = (edges[0], sink.fresh());
    sink.add(&[!two]);
    for &edge in &edges[1..] {
        let (next_one, next_two) = (sink.fresh(), sink.fresh());
        let defines_one: [&[_]; 3] = [&[!one, next_one], &[!edge, next_one], &[!next_one, one, edge]];
        let defines_two: [&[_]; 4] =
            [&[!two, next_two], &[!one, !edge, next_two], &[!next_two, two, edge], &[!next_two, one]];
        defines_one.into_iter().chain(defines_two).for_each(|clause| sink.add(clause));
        sink.add(&[!two, !edge]);
        (one, two) = (next_one, next_two);
    }
    sink.add(&[two]);
}
