//! Every problem as one question: has this graph a Hamiltonian cycle through these forced edges?
//!
//! Engines search that graph and proofs refer to it, so its construction, vertex numbers included, is part of the
//! proof format. The proof checker builds the same graph by its own code. The squares come first, row by row.
//!
//! * A closed tour is a cycle of the move graph. Given moves are forced, and so is the move from a given end back
//!   to a given start.
//! * An open tour is closed through the *outside*: one added vertex, adjacent to every square that may be an end.
//!   Where the move graph is bipartite, counting fixes the colours of the ends. If they must differ, the outside
//!   is two vertices joined by a forced edge, one for each end. That keeps the graph bipartite.
//! * Where the ends cannot be as given, the outside is adjacent to nothing.
//! * A cycle can be turned round to honour one direction, but not two. For two, the *directed* form splits each
//!   square into an entry and an exit, joined by a forced edge. A directed graph always has this form. For an open
//!   tour of it, the outside is one more such pair.
//! * A graph's fixed edges are forced, and so are the moves to use and those of a beginning. Some rules are left out
//!   (see [`Circuit::expresses`]), so the circuit of such a problem is a relaxation: it has every tour, and other
//!   cycles too.

use std::collections::HashMap;

use ktour_problem::{Problem, Rule, RuleKind, Square, Vertex};

use crate::colours::{self, Clash};
use crate::graph::Graph;
use crate::move_graph::{MoveGraph, Numbering};
use crate::rules::{forced_moves, required_moves};

/// A graph whose Hamiltonian cycles through `forced` are the tours of a problem.
#[derive(Clone, Debug)]
pub struct Circuit {
    /// The edges that a tour may use.
    pub graph: Graph,
    /// The edges that a tour must use, each once, lower end first.
    pub forced: Vec<(Vertex, Vertex)>,
    /// A colour for each vertex such that every edge joins two colours, where one is known.
    pub colours: Option<Vec<bool>>,
}

/// What the vertices of a [`Circuit`] stand for.
#[derive(Clone, Debug)]
pub struct Legend {
    problem: Problem,
    squares: Numbering,
    directed: bool,
    clash: Option<(Clash, [u64; 2])>,
}

/// The edges of the move graph that a problem forces, each in the direction that the directed form must keep.
fn required_edges(legend: &Legend) -> Vec<(Vertex, Vertex)> {
    let moves = required_moves(&legend.problem).into_iter().chain(forced_moves(&legend.problem));
    moves.map(|(from, to)| (legend.vertex(from), legend.vertex(to))).collect()
}

/// The edges, each once and with its lower end first, ascending.
fn ordered(edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Vec<(Vertex, Vertex)> {
    let mut edges: Vec<_> = edges.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}

impl Circuit {
    /// An instance on any graph, with its colours if it is bipartite.
    pub fn new(graph: Graph, forced: Vec<(Vertex, Vertex)>) -> Self {
        Self { colours: graph.two_colouring(), graph, forced }
    }

    /// Whether the exact form enforces a rule, so that every one of its Hamiltonian cycles keeps the rule.
    pub fn expresses(kind: RuleKind) -> bool {
        match kind {
            RuleKind::GivenMoves | RuleKind::FixedEdges | RuleKind::AvoidedMoves => true,
            RuleKind::UsedMoves | RuleKind::Beginning => true,
            RuleKind::Clues | RuleKind::Invariant | RuleKind::Order | RuleKind::Magic | RuleKind::Uncrossed => false,
        }
    }

    /// The first rule of a problem that a circuit does not express. With none, the Hamiltonian cycles of the exact form
    /// are exactly the tours.
    pub fn rule_left_out(problem: &Problem) -> Option<RuleKind> {
        problem.rules().iter().map(Rule::kind).find(|&kind| !Self::expresses(kind))
    }

    /// The forced edges from a square to the outside, which is the vertices from `inside` on. Their squares are the
    /// ends of an open tour that are known so far.
    pub fn known_ends(&self, inside: Vertex) -> impl Iterator<Item = (Vertex, Vertex)> + '_ {
        self.forced.iter().copied().filter(move |&(square, outside)| square < inside && outside >= inside)
    }

    /// The vertices, in order, of the subtour that forced edges make through `first`.
    pub fn forced_subtour(&self, first: Vertex) -> Vec<Vertex> {
        let mut forced = HashMap::<_, Vec<_>>::new();
        for &(a, b) in &self.forced {
            forced.entry(a).or_default().push(b);
            forced.entry(b).or_default().push(a);
        }
        // The edges forced last may branch off the subtour, but each vertex's first two lie on it.
        let (mut subtour, mut before) = (vec![first], None);
        while let Some(&at) = subtour.last() {
            let next = forced[&at].iter().take(2).copied().find(|&next| Some(next) != before);
            let Some(next) = next.filter(|&next| next != first && subtour.len() < forced.len()) else { break };
            before = Some(at);
            subtour.push(next);
        }
        subtour
    }

    /// Whether only the directed form is exact. The plain form then has every tour, and perhaps other cycles.
    pub fn needs_direction(problem: &Problem) -> bool {
        let has_arcs = problem.network().is_some_and(|network| network.is_directed());
        if problem.is_closed() {
            problem.square_count() >= 3 && (has_arcs || required_moves(problem).len() >= 2)
        } else {
            has_arcs
        }
    }

    /// An upper bound on the slots of either form, and on twice its vertices. It must not pass
    /// [`Graph::MAX_SLOTS`] when a circuit is built.
    pub fn slot_bound(problem: &Problem) -> u128 {
        // The directed form doubles the edges, and the outside of an open tour adds up to two at each square.
        2 * MoveGraph::slot_bound(problem) + 6 * u128::from(problem.square_count()) + 2
    }

    /// The form that keeps the direction of every required move and arc. It is the directed form only if it has to be.
    pub fn exact(problem: &Problem) -> (Self, Legend) {
        if Self::needs_direction(problem) { Self::directed(problem) } else { Self::plain(problem) }
    }

    /// The form that ignores the direction of given moves.
    pub fn plain(problem: &Problem) -> (Self, Legend) {
        let MoveGraph { graph, squares } = MoveGraph::new(problem);
        let mut legend = Legend { problem: problem.clone(), squares, directed: false, clash: None };
        let colours = graph.two_colouring();
        legend.clash = colours.as_ref().and_then(|colours| {
            let counts = [false, true].map(|colour| colours.iter().filter(|&&c| c == colour).count() as u64);
            Some((colours::clash(problem, counts, |square| colours[legend.vertex(square) as usize])?, counts))
        });
        let mut circuit = Self { graph, forced: Vec::new(), colours };
        match (problem.is_closed(), legend.clash) {
            (true, _) => {}
            (false, Some(_)) => _ = circuit.add_outside(&[], false),
            (false, None) => circuit.close_through_outside(legend.ends()),
        }
        circuit.force_all(required_edges(&legend).into_iter());
        (circuit, legend)
    }

    /// The plain form of an open tour, with no use made of colours. Where they rule out a tour, [`Circuit::plain`]
    /// gives the outside no edge at all, and this leaves it to a search to find that there is none.
    pub fn plain_without_colours(problem: &Problem) -> (Self, Legend) {
        let MoveGraph { graph, squares } = MoveGraph::new(problem);
        let legend = Legend { problem: problem.clone(), squares, directed: false, clash: None };
        let mut circuit = Self { graph, forced: Vec::new(), colours: None };
        circuit.close_through_outside(legend.ends());
        circuit.force_all(required_edges(&legend).into_iter());
        (circuit, legend)
    }

    /// The directed form: square `v` is entered at vertex `2v` and left from `2v + 1`.
    fn directed(problem: &Problem) -> (Self, Legend) {
        let MoveGraph { graph: moves, squares } = MoveGraph::new(problem);
        let legend = Legend { problem: problem.clone(), squares, directed: true, clash: None };
        let leads = |from, to| problem.network().is_none_or(|network| network.leads(from, to));
        let graph = Graph::from_rows(2 * moves.len(), 2 * (moves.slot_count() + moves.len()), |half, row| {
            let (own, is_exit) = (half / 2, half % 2 == 1);
            let others = moves.neighbours(own).iter().filter(|&&v| if is_exit { leads(own, v) } else { leads(v, own) });
            row.extend(others.map(|&other| 2 * other + 1 - half % 2).chain([half ^ 1]));
        });
        let colours = Some(graph.vertices().map(|half| half % 2 == 1).collect());
        let mut circuit = Self { graph, forced: Vec::new(), colours };
        if !problem.is_closed() {
            let halves = |end: Option<Square>, side: Vertex| match end {
                Some(square) => vec![2 * legend.vertex(square) + side],
                None => moves.vertices().map(|square| 2 * square + side).collect(),
            };
            let entry = circuit.add_outside(&halves(problem.end(), 1), false);
            let exit = circuit.add_outside(&[halves(problem.start(), 0), vec![entry]].concat(), true);
            circuit.forced.push((entry, exit));
        }
        let required = required_edges(&legend).into_iter().map(|(from, to)| (2 * from + 1, 2 * to));
        circuit.force_all(moves.vertices().map(|square| (2 * square, 2 * square + 1)).chain(required));
        (circuit, legend)
    }

    /// Forces `edges`. If the graph lacks one of them, an isolated vertex is added, so that there is no cycle.
    fn force_all(&mut self, edges: impl Iterator<Item = (Vertex, Vertex)>) {
        let (present, absent): (Vec<_>, Vec<_>) = edges.partition(|&(a, b)| self.graph.adjacent(a, b));
        self.forced = ordered(self.forced.iter().copied().chain(present));
        if !absent.is_empty() {
            self.add_outside(&[], false);
        }
    }

    fn add_outside(&mut self, neighbours: &[Vertex], colour: bool) -> Vertex {
        self.colours.iter_mut().for_each(|colours| colours.push(colour));
        self.graph.add_vertex(neighbours)
    }

    /// Adds the outside of an open tour, given the vertices of its ends where they are fixed.
    fn close_through_outside(&mut self, [start, end]: [Option<Vertex>; 2]) {
        let squares = self.graph.vertices();
        if squares.len() == 1 {
            // A cycle needs three vertices, so a single square gets an outside of two.
            self.colours = None;
            self.add_outside(&[0], false);
            self.add_outside(&[0, 1], false);
            return;
        }
        let colours = self.colours.as_deref();
        let colour = |vertex: Vertex| colours.is_some_and(|colours| colours[vertex as usize]);
        let of_colour = |wanted| squares.clone().filter(|&square| colour(square) == wanted).collect::<Vec<_>>();
        let forced: Vec<_> = if colours.is_some() && squares.len().is_multiple_of(2) {
            // With neither end given, a tour can be turned round to start on either colour.
            let first = start.map(colour).or(end.map(|end| !colour(end))).unwrap_or(false);
            let firsts = start.map_or_else(|| of_colour(first), |start| vec![start]);
            let mut lasts = end.map_or_else(|| of_colour(!first), |end| vec![end]);
            let before = self.add_outside(&firsts, !first);
            lasts.push(before);
            let after = self.add_outside(&lasts, first);
            [Some((before, after)), start.zip(Some(before)), end.zip(Some(after))].into_iter().flatten().collect()
        } else {
            let commoner = 2 * of_colour(true).len() > squares.len();
            let ends = start.zip(end).map_or_else(|| of_colour(commoner), |(a, b)| vec![a.min(b), a.max(b)]);
            let outside = self.add_outside(&ends, !commoner);
            start.into_iter().chain(end).map(|square| (square, outside)).collect()
        };
        self.forced = ordered(forced);
    }
}

impl Legend {
    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Whether this is the directed form.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// If the move graph is bipartite and its colours rule out a tour: how they do, and how many squares each has.
    pub fn clash(&self) -> Option<(Clash, [u64; 2])> {
        self.clash
    }

    /// The number of vertices that stand for squares. Any after them are the outside.
    pub fn inside(&self) -> Vertex {
        (self.squares.count() << u8::from(self.directed)) as Vertex
    }

    /// The square that a vertex stands for. The outside has none.
    #[inline]
    pub fn square(&self, vertex: Vertex) -> Option<Square> {
        (vertex < self.inside()).then(|| self.squares.square(vertex >> u8::from(self.directed)))
    }

    /// The vertex of a square of the board in the plain form.
    pub fn vertex(&self, square: Square) -> Vertex {
        self.squares.vertex(square).expect("a problem names only squares of its board")
    }

    /// The vertices of the given start and the given end in the plain form.
    fn ends(&self) -> [Option<Vertex>; 2] {
        [self.problem.start(), self.problem.end()].map(|end| end.map(|square| self.vertex(square)))
    }

    /// The tour that a Hamiltonian cycle of the exact form stands for, begun and directed as the problem asks.
    pub fn squares_of(&self, mut cycle: Vec<Vertex>) -> impl ExactSizeIterator<Item = Square> + '_ {
        let inside = self.squares.count() as Vertex;
        if self.directed {
            if !follows(&cycle, 0, 1) {
                cycle.reverse();
            }
            cycle.retain(|half| half % 2 == 0);
            cycle.iter_mut().for_each(|entry| *entry /= 2);
        }
        let [start, end] = self.ends();
        if self.problem.is_closed() {
            let required = required_moves(&self.problem);
            if required.first().is_some_and(|&(a, b)| !follows(&cycle, self.vertex(a), self.vertex(b))) {
                cycle.reverse();
            }
            let place = |vertex| cycle.iter().position(|&v| v == vertex);
            let first = start.and_then(place).or(end.and_then(place).map(|last| last + 1)).unwrap_or(0);
            cycle.rotate_left(first);
        } else {
            let outside = cycle.iter().position(|&vertex| vertex >= inside).unwrap_or(0);
            cycle.rotate_left(outside);
            cycle.retain(|&vertex| vertex < inside);
            if start.is_some_and(|at| cycle.first() != Some(&at)) || end.is_some_and(|at| cycle.last() != Some(&at)) {
                cycle.reverse();
            }
        }
        cycle.into_iter().map(|vertex| self.squares.square(vertex))
    }
}

/// Whether `to` comes straight after `from` in `cycle`.
fn follows(cycle: &[Vertex], from: Vertex, to: Vertex) -> bool {
    cycle.iter().position(|&vertex| vertex == from).is_some_and(|place| cycle[(place + 1) % cycle.len()] == to)
}
