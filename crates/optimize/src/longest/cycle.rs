//! A long cycle in a subgraph. As much of it as possible is covered by subtours, and repair joins them.
//!
//! A path is sought as a cycle through a *bridge*, which is a few added vertices that join its two ends.

use std::cmp::Reverse;

use fastrand::Rng;
use ktour_engines::repair::{Factor, Joiner};
use ktour_graph::{Circuit, Graph, required_moves};
use ktour_problem::{Domain, Problem, ProblemBuilder, Rule, Square, Vertex};
use ktour_solve::Options;
use ktour_stop::{Stop, Stopped};

use super::matching;
use super::tour::TourSearch;
use super::trim::trim;
use crate::anneal::Sequencer;
use crate::incumbent::{Abort, Context};
use crate::instance::Instance;

/// The most vertices among which a free end may choose. More would slow the searches that come to the bridge.
const END_CHOICES: usize = 64;

/// The work that the solver gets for a tour of a subgraph, which is about a tenth of a second.
const SOLVER_BUDGET: u64 = 2_000_000;

/// Whether a cycle that is found here can be expected to keep the problem's rules.
pub(super) fn keeps_rules(instance: &Instance) -> bool {
    !instance.is_directed && instance.image.is_empty() && instance.clues.is_empty()
}

/// The vertices at which one end of a path may lie, and the colour that they all have.
pub(super) struct End {
    pub choices: Vec<Vertex>,
    pub colour: i32,
}

/// A part of the instance's graph, with vertex numbers of its own.
pub(super) struct Subgraph {
    pub graph: Graph,
    /// The square that each vertex stands for, in ascending order. A run of vertices may stand for one, if forced edges
    /// join them. The vertices of the bridge stand for the outside.
    pub squares: Vec<Vertex>,
    /// The edges that the cycle must have, lower end first.
    pub forced: Vec<(Vertex, Vertex)>,
    /// Vertices that the cycle must visit, besides those that the rules name.
    pub required: Vec<Vertex>,
}

impl Subgraph {
    /// The subgraph that `squares` induce. They must be ascending.
    pub fn induced(instance: &Instance, squares: Vec<Vertex>) -> Self {
        let (graph, place) =
            (instance.graph.induced(&squares), |square| Some(squares.binary_search(&square).ok()? as Vertex));
        let forced = instance.forced.iter().filter_map(|&(a, b)| place(a).zip(place(b)));
        let forced = forced.filter(|&(a, b)| a < b && graph.adjacent(a, b)).collect();
        Self { graph, squares, forced, required: Vec::new() }
    }

    /// A vertex for each of those `squares` that have one.
    pub fn places(&self, squares: impl IntoIterator<Item = Vertex>) -> Vec<Vertex> {
        squares.into_iter().filter_map(|square| Some(self.squares.binary_search(&square).ok()? as Vertex)).collect()
    }

    /// Adds the bridge. Each end keeps the choices that have the fewest edges, since those are the hardest to cover.
    pub fn open(&mut self, instance: &Instance, [mut near, mut far]: [End; 2], rng: &mut Rng) {
        if far.choices.len() < near.choices.len() {
            std::mem::swap(&mut near, &mut far);
        }
        let mut narrow = |choices: &mut Vec<Vertex>, most: usize| {
            if choices.len() > most {
                rng.shuffle(choices);
                choices.select_nth_unstable_by_key(most, |&vertex| self.graph.neighbours(vertex).len());
                choices.truncate(most);
            }
            choices.sort_unstable();
        };
        narrow(&mut near.choices, far.choices.len().div_ceil(2).min(END_CHOICES));
        far.choices.retain(|vertex| near.choices.binary_search(vertex).is_err());
        narrow(&mut far.choices, END_CHOICES);
        // Two vertices or three keep a bipartite graph so.
        let mut bridge = vec![self.graph.add_vertex(&near.choices)];
        if near.colour == far.colour {
            bridge.push(self.graph.add_vertex(&bridge));
        }
        far.choices.extend(bridge.last());
        bridge.push(self.graph.add_vertex(&far.choices));
        self.forced.extend(bridge.windows(2).map(|pair| (pair[0], pair[1])));
        self.squares.resize(self.graph.len(), instance.count);
    }

    /// Finds a large 2-matching. It is `None` if three forced edges meet, since then there is no cycle.
    pub fn matched(mut self, context: &Context, rng: &mut Rng) -> Result<Option<Matched>, Abort> {
        let Context { instance, stop, .. } = context;
        let mut forced_ends: Vec<_> = self.forced.iter().flat_map(|&(a, b)| [a, b]).collect();
        forced_ends.sort_unstable();
        if forced_ends.windows(3).any(|ends| ends[0] == ends[2]) {
            return Ok(None);
        }
        self.required.extend(self.places(instance.required()).into_iter().chain(forced_ends));
        self.forced.sort_unstable();
        let Self { graph, squares, forced, required } = self;
        // Without forced edges every vertex is a square, and has its colour.
        let circuit = match instance.colours.as_ref().filter(|_| forced.is_empty()) {
            Some(all) => {
                Circuit { graph, forced, colours: Some(squares.iter().map(|&square| all[square as usize]).collect()) }
            }
            None => Circuit::new(graph, forced),
        };
        Ok(Some(Matched { factor: matching::maximise(&circuit, rng, stop)?, circuit, squares, required }))
    }

    /// Offers a long cycle, if it finds one.
    pub fn offer(self, context: &Context, rng: &mut Rng) -> Result<(), Abort> {
        self.matched(context, rng)?.map_or(Ok(()), |matched| matched.offer(context, rng))
    }
}

/// A [`Subgraph`] with a 2-matching.
pub(super) struct Matched {
    circuit: Circuit,
    factor: Factor,
    squares: Vec<Vertex>,
    required: Vec<Vertex>,
}

impl Matched {
    /// An upper bound on the length of a cycle.
    pub fn bound(&self, rng: &mut Rng, stop: &Stop) -> Result<usize, Stopped> {
        matching::bound(&self.circuit, &self.factor, rng, stop)
    }

    /// Trims the 2-matching to subtours, and returns the vertices that they cover. They are none if trimming fails.
    fn cover(&mut self, rng: &mut Rng, stop: &Stop) -> Result<Vec<Vertex>, Stopped> {
        let is_trimmed = trim(&self.circuit, &mut self.factor, &self.required, rng, stop)?;
        Ok(self.circuit.graph.vertices().filter(|&vertex| is_trimmed && self.factor.is_present(vertex)).collect())
    }

    /// Offers the longest subtour that is left after joining, and the one through the bridge or a required square.
    pub fn offer(mut self, context: &Context, rng: &mut Rng) -> Result<(), Abort> {
        let Context { instance, stop, .. } = context;
        let covered = self.cover(rng, stop)?;
        let Self { circuit: Circuit { mut graph, .. }, factor, squares, .. } = self;
        if covered.is_empty() {
            return Ok(());
        }
        graph.retain_edges(|a, b| factor.is_present(a) && factor.is_present(b));
        let (mut joiner, len) = (Joiner::new(&graph, factor, rng.fork(), stop)?, covered.len() as u64);
        // Some subtours cannot be joined without a loss, so the effort is bounded.
        joiner.run_within(50_000 + 2 * len, 500_000 + 10 * len, stop)?;
        let (mut subtours, mut is_seen) = (Vec::<Vec<Vertex>>::new(), vec![false; graph.len()]);
        for &first in &covered {
            if !is_seen[first as usize] {
                let subtour = joiner.factor().subtour(first).inspect(|&own| is_seen[own as usize] = true);
                subtours.push(subtour.map(|own| squares[own as usize]).collect());
            }
        }
        subtours.sort_by_key(|subtour| Reverse(subtour.len()));
        let anchor = if instance.is_closed { instance.required().next() } else { Some(instance.count) };
        for (place, mut cycle) in subtours.into_iter().enumerate() {
            if place > 0 && !anchor.is_some_and(|anchor| cycle.contains(&anchor)) {
                continue;
            }
            // A run of vertices that stand for one square may wrap round the end of the list.
            cycle.dedup();
            cycle.truncate(cycle.len() - usize::from(cycle.len() > 1 && cycle.first() == cycle.last()));
            offer_cycle(context, lead_to_end(instance, cycle), "repair")?;
        }
        Ok(())
    }

    /// Repair cannot keep the directions of several given moves, so this asks the solver for a tour of the squares that
    /// can be covered.
    pub fn offer_by_solver(mut self, context: &Context, options: &Options, rng: &mut Rng) -> Result<(), Abort> {
        let members: Vec<_> = self.cover(rng, &context.stop)?.iter().map(|&own| self.squares[own as usize]).collect();
        let (instance, problem) = (context.instance, &context.instance.problem);
        let holes = (0..instance.count).filter(|v| members.binary_search(v).is_err()).map(|v| instance.square(v));
        let Some(piece) = problem.domain().piece() else { return Ok(()) };
        let Ok(board) = problem.board().clone().with_holes(holes) else { return Ok(()) };
        let is_on_board = |&(a, b): &(Square, Square)| board.contains(a) && board.contains(b);
        let narrowed = |rule: &Rule| match rule {
            // A problem may avoid only moves that it has.
            Rule::AvoidedMoves(moves) => Rule::AvoidedMoves(moves.iter().copied().filter(is_on_board).collect()),
            Rule::GivenMoves(_) | Rule::Clues(_) | Rule::Invariant(_) | Rule::FixedEdges(_) => rule.clone(),
            Rule::UsedMoves(_) | Rule::Beginning(_) | Rule::Order(_) | Rule::Magic | Rule::Uncrossed => rule.clone(),
        };
        // The ends are left free but for the move between them, since the cycle is rotated to them afterwards.
        let rules = problem.rules().iter().map(narrowed).chain([Rule::GivenMoves(required_moves(problem))]);
        let domain = Domain::of_board(board.clone(), piece.clone(), problem.domain().wrap());
        let smaller = Problem::on_domain(domain).closed(true);
        let Ok(smaller) = rules.fold(smaller, ProblemBuilder::rule).build() else { return Ok(()) };
        let Some(solution) = TourSearch::new(options).attempt(&smaller, SOLVER_BUDGET, &context.stop)? else {
            return Ok(());
        };
        offer_cycle(context, instance.vertices_of(solution.tour()), solution.engine().name())
    }
}

/// If a path has one given end and `cycle` lacks the bridge, opens it at its nearest square and leads it to that end.
fn lead_to_end(instance: &Instance, mut cycle: Vec<Vertex>) -> Vec<Vertex> {
    if let Some(end) =
        instance.start.xor(instance.end).filter(|_| !instance.is_closed && !cycle.contains(&instance.count))
    {
        let distances = instance.distances_to(end);
        let nearest = (0..cycle.len()).min_by_key(|&place| distances[cycle[place] as usize]).unwrap_or(0);
        cycle.rotate_left(nearest + 1);
        let lead = cycle.pop().map_or(Vec::new(), |gate| instance.shortest_path(gate, &distances));
        cycle.extend(lead);
    }
    cycle
}

fn offer_cycle(context: &Context, mut cycle: Vec<Vertex>, engine: &'static str) -> Result<(), Abort> {
    if Sequencer::new(context.instance).arrange(&mut cycle).is_some() {
        context.offer(&cycle, engine)?;
    }
    Ok(())
}
