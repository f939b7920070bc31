//! The circuits through the orbits of a board that can stand for its symmetric tours.
//!
//! A symmetry of a cycle either shifts it along itself or turns it round, and one of a path turns it round. A tour
//! that is shifted passes the orbits in a cycle. One that is turned round passes them in a path, and comes back the
//! same way from a *pivot*: a square that is its own image, or a move between a square and its image.

use fastrand::Rng;
use ktour_graph::{Circuit, Graph};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::orbits::Orbits;
use super::unfold;
use crate::presolve::{Journal, propagate};
use crate::repair::Factor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Cycle,
    /// A cycle in which orbit `v` is entered at vertex `2v` and left from `2v + 1`, to direct several given moves.
    DirectedCycle,
    /// A path, closed through a chain of added vertices.
    Path,
}

/// One way for a tour to have its symmetry.
#[derive(Debug)]
pub(super) struct Quotient {
    pub circuit: Circuit,
    /// The number of vertices that stand for orbits.
    pub inside: Vertex,
    form: Form,
}

impl Quotient {
    /// The ways that are not plainly impossible. None is made for fewer than three orbits.
    pub fn all(orbits: &Orbits, rng: &mut Rng, stop: &Stop) -> Result<Vec<Self>, Stopped> {
        let graph = orbits.fold();
        if graph.len() < 3 {
            return Ok(Vec::new());
        }
        let given: Vec<_> = orbits.given.iter().map(|&(a, b)| (orbits.label(a), orbits.label(b))).collect();
        let fixed = orbits.select(|square, image| square == image);
        let mut all = Vec::new();
        if orbits.order == 2 {
            stop.check()?;
            let edges = || given.iter().copied().filter(|(a, b)| a != b);
            let ends = ends(orbits, &fixed).map(|ends| by_colour(&graph, ends, rng)).unwrap_or_default();
            all.extend(ends.into_iter().map(|(ends, links)| Self::path(graph.clone(), &ends, links, edges())));
        }
        if orbits.legend.problem().is_closed() && fixed.is_empty() {
            all.push(if given.len() < 2 {
                Self::new(graph, given, Form::Cycle)
            } else {
                Self::directed(&graph, given)
            });
        }
        // Forced edges that clash would be more than a factor can hold.
        all.retain_mut(|Self { circuit, .. }| {
            circuit.forced.iter().all(|&(a, b)| circuit.graph.adjacent(a, b))
                && propagate(circuit, &mut Journal::default(), stop).is_ok()
        });
        stop.check().map(|()| all)
    }

    fn new(graph: Graph, forced: impl IntoIterator<Item = (Vertex, Vertex)>, form: Form) -> Self {
        let mut forced: Vec<_> = forced.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
        forced.sort_unstable();
        forced.dedup();
        Self { inside: graph.len() as Vertex, circuit: Circuit::new(graph, forced), form }
    }

    fn directed(graph: &Graph, given: Vec<(Vertex, Vertex)>) -> Self {
        let split = Graph::from_rows(2 * graph.len(), 2 * (graph.slot_count() + graph.len()), |half, row| {
            row.extend(graph.neighbours(half / 2).iter().map(|&other| 2 * other + 1 - half % 2).chain([half ^ 1]));
        });
        // An orbit's own edge would pass for a move within the orbit, so that move is left as a loop, which is no edge.
        let given = given.into_iter().map(|(from, to)| (2 * from + Vertex::from(from != to), 2 * to));
        Self::new(split, graph.vertices().map(|orbit| (2 * orbit, 2 * orbit + 1)).chain(given), Form::DirectedCycle)
    }

    /// The first of the `links` added vertices is next to where the path may begin, and the last to where it may end.
    fn path(mut graph: Graph, ends: &Ends, links: Vertex, given: impl Iterator<Item = (Vertex, Vertex)>) -> Self {
        let inside = graph.len() as Vertex;
        let chain = inside..inside + links - 1;
        graph.add_vertex(&ends[0]);
        for before in chain.clone() {
            let lasts = if before + 1 == chain.end { &ends[1][..] } else { &[] };
            graph.add_vertex(&[lasts, &[before]].concat());
        }
        Self { inside, ..Self::new(graph, given.chain(chain.map(|link| (link, link + 1))), Form::Path) }
    }

    /// The edge that stands for a move between two orbits.
    pub fn edge(&self, from: Vertex, to: Vertex) -> (Vertex, Vertex) {
        if self.form == Form::DirectedCycle { (2 * from + 1, 2 * to) } else { (from, to) }
    }

    /// The squares that a Hamiltonian cycle stands for, if they make one path or cycle.
    pub fn unfold(&self, orbits: &Orbits, factor: &Factor) -> Option<Vec<Vertex>> {
        let mut cycle: Vec<_> = factor.subtour(if self.form == Form::Path { self.inside } else { 0 }).collect();
        match self.form {
            Form::Cycle => unfold::repeated(orbits, &cycle),
            Form::DirectedCycle => {
                unfold::repeated(orbits, &cycle.iter().step_by(2).map(|half| half / 2).collect::<Vec<_>>())
            }
            Form::Path => {
                if cycle[1] > self.inside {
                    cycle.reverse();
                }
                cycle.retain(|&vertex| vertex < self.inside);
                unfold::there_and_back(orbits, &cycle)
            }
        }
    }
}

/// The orbits at which a path may begin, and those at which it may end, each ascending.
type Ends = [Vec<Vertex>; 2];

/// A closed tour has a pivot at either end of its path, and an open one at the far end. Every `fixed` square and
/// every given move within an orbit is one of them.
fn ends(orbits: &Orbits, fixed: &[Vertex]) -> Option<Ends> {
    let problem = orbits.legend.problem();
    let within = orbits.given.iter().filter(|&&(a, b)| orbits.image(a) == b).map(|&(a, _)| orbits.label(a));
    let mut pivots: Vec<_> = fixed.iter().copied().chain(within).collect();
    pivots.dedup();
    let mut pivots = pivots.into_iter();
    let mut pivot = || match pivots.next() {
        Some(pivot) => vec![pivot],
        None => orbits.select(|square, image| orbits.around(square).any(|to| to == image)),
    };
    let first = match problem.start().or(problem.end()) {
        _ if problem.is_closed() => pivot(),
        Some(end) => vec![orbits.label(orbits.legend.vertex(end))],
        None => orbits.select(|square, image| square != image),
    };
    Some([first, pivot()]).filter(|_| pivots.next().is_none())
}

/// The ways to give the ends colours that a path can have, each with the number of added vertices that keeps the
/// graph two-coloured.
fn by_colour(graph: &Graph, ends: Ends, rng: &mut Rng) -> Vec<(Ends, Vertex)> {
    let mut ways = match graph.two_colouring() {
        None => vec![(ends, 2)],
        Some(colours) => {
            let even = graph.len().is_multiple_of(2);
            let of = |end: &[Vertex], colour| end.iter().copied().filter(|&v| colours[v as usize] == colour).collect();
            let count = |colour| colours.iter().filter(|&&other| other == colour).count();
            let firsts = [false, true].into_iter().filter(|&first| count(first) == graph.len().div_ceil(2));
            firsts.map(|first| ([of(&ends[0], first), of(&ends[1], first ^ even)], 3 - Vertex::from(even))).collect()
        }
    };
    ways.retain(|(ends, _)| ends.iter().all(|end| !end.is_empty()));
    rng.shuffle(&mut ways);
    ways
}
