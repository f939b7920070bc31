//! A long path through one block. As much of the block as possible is covered by subtours, and repair joins them.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, Joiner, complete_factor};
use ktour_graph::{Circuit, Graph, required_moves};
use ktour_problem::{Domain, Grid, Problem, ProblemBuilder, Rule, Square, Vertex};
use ktour_solve::Options;

use super::matching::Matching;
use super::tour::TourSearch;
use crate::anneal::Sequencer;
use crate::incumbent::{Abort, Context};

/// `block` and `required` are ascending. Vertices of `graph` past the squares are the bridge between two given ends.
pub(super) fn offer(
    context: &Context,
    graph: &Graph,
    block: &[Vertex],
    required: &[Vertex],
    options: &Options,
    rng: &mut Rng,
) -> Result<(), Abort> {
    let Context { instance, stop, .. } = context;
    let is_required = |vertex: &Vertex| required.binary_search(vertex).is_ok();
    let mut matching = Matching::new(graph.induced(block), rng, stop)?;
    let Some(kept) = matching.trim(&Vec::from_iter(block.iter().map(is_required)), rng, stop)? else { return Ok(()) };
    let members: Vec<_> = kept.iter().map(|&own| block[own as usize]).collect();
    if instance.arcs.len() > 1 {
        return by_solver(context, &members, options);
    }
    let place = |vertex| members.binary_search(&vertex).ok().map(|place| place as Vertex);
    let (graph, len) = (graph.induced(&members), members.len());
    let forced =
        instance.forced.iter().filter_map(|&(a, b)| place(a).zip(place(b)).filter(|_| a < b && b < instance.count));
    let forced = forced.filter(|&(a, b)| graph.adjacent(a, b)).collect::<Vec<_>>();
    // A vertex with three forced edges has no path, which branch and bound will prove.
    if len < 3 || instance.forced.windows(3).any(|edges| edges[0].0 == edges[2].0) {
        return Ok(());
    }
    let circuit = Circuit::new(graph, forced);
    let edges = matching.factor.edges().filter_map(|(a, b)| place(block[a as usize]).zip(place(block[b as usize])));
    let mut factor = Factor::from_edges(&circuit, edges);
    if Halt::unless_refuted(complete_factor(&circuit, &mut factor, len as Vertex, rng, stop))? != Some(true) {
        return Ok(());
    }
    let mut joiner = Joiner::new(&circuit.graph, factor, rng.fork(), stop)?;
    joiner.run(5000 + 50 * len as u64, stop)?;
    let subtours = joiner.factor().subtours();
    let has_bridge = |cycle: &Vec<Vertex>| cycle.last().is_some_and(|&own| members[own as usize] >= instance.count);
    let Some(largest) = subtours.iter().max_by_key(|cycle| (has_bridge(cycle), cycle.len())) else { return Ok(()) };
    let cycle = joiner.factor().subtour(largest[0]).map(|own| members[own as usize]);
    let mut cycle: Vec<_> = cycle.filter(|&vertex| vertex <= instance.count).collect();
    if let Some(end) = instance.start.xor(instance.end).filter(|_| !instance.is_closed) {
        // The one given end may lie off the cycle, so the cycle is opened at its nearest square and a path leads there.
        let distances = instance.distances_to(end);
        let nearest = (0..cycle.len()).min_by_key(|&place| distances[cycle[place] as usize]).unwrap_or(0);
        cycle.rotate_left(nearest + 1);
        let lead = cycle.pop().map_or(Vec::new(), |gate| instance.shortest_path(gate, &distances));
        cycle.extend(lead);
    }
    offer_cycle(context, cycle, "repair")
}

/// Repair cannot keep the directions of several given moves, so the solver is asked for a tour of just these squares.
fn by_solver(context: &Context, members: &[Vertex], options: &Options) -> Result<(), Abort> {
    let (instance, problem) = (context.instance, &context.instance.problem);
    let holes = (0..instance.count).filter(|v| members.binary_search(v).is_err()).map(|v| instance.square(v));
    let Some(grid) = problem.grid() else { return Ok(()) };
    let Ok(board) = grid.board().clone().with_holes(holes) else { return Ok(()) };
    let is_on_board = |&(a, b): &(Square, Square)| board.contains(a) && board.contains(b);
    let narrowed = |rule: &Rule| match rule {
        // A problem may avoid only moves that it has.
        Rule::AvoidedMoves(moves) => Rule::AvoidedMoves(moves.iter().copied().filter(is_on_board).collect()),
        Rule::GivenMoves(_) | Rule::Clues(_) | Rule::Invariant(_) | Rule::FixedEdges(_) => rule.clone(),
    };
    // The ends are left free but for the move between them, since the cycle is rotated to them afterwards.
    let rules = problem.rules().iter().map(narrowed).chain([Rule::GivenMoves(required_moves(problem))]);
    let domain = Domain::Grid(Grid::new(board.clone(), grid.piece().clone(), grid.wrap()));
    let smaller = Problem::on_domain(domain).closed(true);
    let Ok(smaller) = rules.fold(smaller, ProblemBuilder::rule).build() else { return Ok(()) };
    let Some(solution) = TourSearch::new(options).first_attempt(&smaller, &context.stop)? else { return Ok(()) };
    offer_cycle(context, instance.vertices_of(solution.tour()), solution.engine().name())
}

fn offer_cycle(context: &Context, mut cycle: Vec<Vertex>, engine: &'static str) -> Result<(), Abort> {
    if Sequencer::new(context.instance).arrange(&mut cycle).is_some() {
        context.offer(&cycle, engine)?;
    }
    Ok(())
}
