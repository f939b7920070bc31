//! The edge formula of a [`Circuit`]: a variable for each edge, exactly two at each vertex, and cuts.
//!
//! Clausal proofs refer to it, so the order of its variables and the meaning of its clauses are part of the proof
//! format. It is a relaxation: its models are the ways to cover the vertices with cycles, less those cut off.

use std::collections::HashMap;

use ktour_cnf::{Formula, Lit, Sink};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::proof::Asymmetry;
use ktour_graph::{Circuit, Legend};

/// Up to this many edges, constraints are spelt out subset by subset, with no helper variables.
const DIRECT: usize = 10;

/// The variables of the edges at a set of vertices, the *window*. Vertices outside it are not constrained.
#[derive(Debug)]
pub struct EdgeFormula<'a> {
    circuit: &'a Circuit,
    window: &'a [Vertex],
    /// The edge of each variable, lower end first.
    edges: Vec<(Vertex, Vertex)>,
    variables: HashMap<(Vertex, Vertex), Lit>,
}

impl<'a> EdgeFormula<'a> {
    /// Numbers the edges from 1 as they are met: by the window's order, and at each vertex by ascending neighbour.
    pub fn new(circuit: &'a Circuit, window: &'a [Vertex]) -> Self {
        let (mut edges, mut variables) = (Vec::new(), HashMap::new());
        for &a in window {
            for edge in circuit.graph.neighbours(a).iter().map(|&b| (a.min(b), a.max(b))) {
                variables.entry(edge).or_insert_with(|| {
                    edges.push(edge);
                    Lit::positive(edges.len() - 1)
                });
            }
        }
        Self { circuit, window, edges, variables }
    }

    /// The edge of each variable, in order. A sink must have made these variables, and no others, before it takes
    /// the first clause.
    pub fn edges(&self) -> &[(Vertex, Vertex)] {
        &self.edges
    }

    /// The variable of an edge that touches the window.
    pub fn variable(&self, a: Vertex, b: Vertex) -> Option<Lit> {
        self.variables.get(&(a.min(b), a.max(b))).copied()
    }

    /// The formula without cuts, in memory.
    pub fn to_formula(&self, stop: &Stop) -> Result<Formula, Stopped> {
        let mut formula = Formula::default();
        self.edges.iter().for_each(|_| _ = formula.fresh());
        self.add_degrees(&mut formula, stop).map(|()| formula)
    }

    /// Adds the forced edges, and exactly two edges at each vertex of the window.
    pub fn add_degrees(&self, sink: &mut (impl Sink + ?Sized), stop: &Stop) -> Result<(), Stopped> {
        self.circuit.forced.iter().filter_map(|&(a, b)| self.variable(a, b)).for_each(|forced| sink.add(&[forced]));
        for &a in self.window {
            stop.check()?;
            let edges: Vec<_> = self.circuit.graph.neighbours(a).iter().filter_map(|&b| self.variable(a, b)).collect();
            if edges.len() <= DIRECT { exactly_two_directly(sink, &edges) } else { exactly_two_by_count(sink, &edges) }
        }
        Ok(())
    }

    /// If the drawing must be symmetric, adds that a move is used only if its image is, and so exactly if. A move whose
    /// image is no edge of the circuit is unused. One whose image has no variable is left free. It makes no variable.
    ///
    /// In the directed form, a shift of the tour keeps the direction of every move, and a reflection that of none. Where
    /// either may be, the image of the first given move tells which it is.
    pub fn add_symmetry(&self, legend: &Legend, sink: &mut (impl Sink + ?Sized)) {
        let (problem, board) = (legend.problem(), legend.problem().board());
        let Some(invariant) = problem.invariant() else { return };
        let twin = |at| Some(invariant.apply(at, board)).filter(|&at| board.contains(at)).map(|at| legend.vertex(at));
        let image = |from, to| {
            let (c, d) = twin(from).zip(twin(to))?;
            Some(if legend.is_directed() { (2 * c + 1, 2 * d) } else { (c, d) })
                .filter(|&(c, d)| self.circuit.graph.adjacent(c, d))
        };
        let [shifts, reflects] =
            if legend.is_directed() { Asymmetry::actions(problem, invariant) } else { [true, false] };
        let first_given = problem.given_moves().first().filter(|_| shifts && reflects);
        let forwards = first_given.and_then(|&(from, to)| image(from, to)).and_then(|(c, d)| self.variable(c, d));
        for (index, &(a, b)) in self.edges.iter().enumerate() {
            let (a, b) = if legend.is_directed() && a % 2 == 0 { (b, a) } else { (a, b) };
            let Some((from, to)) = legend.square(a).zip(legend.square(b)).filter(|(from, to)| from != to) else {
                continue;
            };
            let (same, turned) =
                (shifts.then(|| image(from, to)).flatten(), reflects.then(|| image(to, from)).flatten());
            let mut require = |images: [Option<(Vertex, Vertex)>; 2], unless: Option<Lit>| {
                let images = images.into_iter().flatten().map(|(c, d)| self.variable(c, d));
                let Some(mut clause) = images.collect::<Option<Vec<_>>>() else { return };
                for lit in unless.into_iter().chain([!Lit::positive(index)]) {
                    clause.extend(Some(lit).filter(|lit| !clause.contains(lit)));
                }
                if clause.iter().all(|&lit| !clause.contains(&!lit)) {
                    sink.add(&clause);
                }
            };
            require([same, turned], None);
            if let Some(forwards) = forwards {
                require([same, None], Some(!forwards));
                require([None, turned], Some(forwards));
            }
        }
    }

    /// Adds clauses to say that a tour enters `set` and leaves it. It adds none, and returns `false`, unless `set`
    /// is ascending, holds some vertices but not all, and every edge that leaves it has a variable.
    pub fn add_cut(&self, set: &[Vertex], sink: &mut (impl Sink + ?Sized)) -> bool {
        let graph = &self.circuit.graph;
        let within = set.last().is_some_and(|&last| (last as usize) < graph.len());
        if !within || set.len() >= graph.len() || !set.is_sorted_by(|a, b| a < b) {
            return false;
        }
        let side = |vertex: Vertex| self.circuit.colours.as_ref().is_some_and(|colours| colours[vertex as usize]);
        let mut leaving = [Vec::new(), Vec::new()];
        for &a in set {
            for &b in graph.neighbours(a).iter().filter(|b| set.binary_search(b).is_err()) {
                let Some(edge) = self.variable(a, b) else { return false };
                leaving[usize::from(side(a))].push(edge);
            }
        }
        if 2 * set.iter().filter(|&&vertex| side(vertex)).count() == set.len() {
            // Edges inside the set take as much from either colour, so as many edges leave from either.
            leaving.iter().for_each(|from_one_colour| sink.add(from_one_colour));
            return true;
        }
        let leaving = leaving.concat();
        if leaving.len() <= 2 * DIRECT {
            at_least_two(sink, &leaving)
        } else {
            sink.add(&leaving)
        }
        true
    }
}

fn at_least_two(sink: &mut (impl Sink + ?Sized), edges: &[Lit]) {
    if edges.is_empty() {
        sink.add(&[]);
    }
    for spared in 0..edges.len() {
        sink.add(&[&edges[..spared], &edges[spared + 1..]].concat());
    }
}

fn exactly_two_directly(sink: &mut (impl Sink + ?Sized), edges: &[Lit]) {
    at_least_two(sink, edges);
    for (i, &a) in edges.iter().enumerate() {
        for (j, &b) in edges.iter().enumerate().skip(i + 1) {
            edges[j + 1..].iter().for_each(|&c| sink.add(&[!a, !b, !c]));
        }
    }
}

/// A running count: after each edge, `one` and `two` say that at least so many have been true.
fn exactly_two_by_count(sink: &mut (impl Sink + ?Sized), edges: &[Lit]) {
    let (mut one, mut two) = (edges[0], sink.fresh());
    sink.add(&[!two]);
    for &edge in &edges[1..] {
        let (now_one, now_two) = (sink.fresh(), sink.fresh());
        sink.add(&[!one, now_one]);
        sink.add(&[!edge, now_one]);
        sink.add(&[!now_one, one, edge]);
        sink.add(&[!two, now_two]);
        sink.add(&[!one, !edge, now_two]);
        sink.add(&[!now_two, two, edge]);
        sink.add(&[!now_two, one]);
        sink.add(&[!two, !edge]);
        (one, two) = (now_one, now_two);
    }
    sink.add(&[two]);
}
