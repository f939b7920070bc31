//! A long path from one block: as much of it as rings can cover, joined by repair.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, Joiner, complete};
use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_solve::{Options, Outcome};

use super::blocks::induced;
use super::downhill;
use super::matching::Matching;
use crate::exact::distances_to;
use crate::local::Reader;
use crate::record::{Break, Referee};
use crate::schedule::plan_briefly;

/// `block` and `required` are ascending. Vertices of `graph` past the squares are the bridge between two given ends.
pub(super) fn offer(
    referee: &Referee,
    graph: &Graph,
    block: &[Vertex],
    required: &[Vertex],
    options: &Options,
    rng: &mut Rng,
) -> Result<(), Break> {
    let Referee { space, stop, .. } = referee;
    let is_required = |vertex: &Vertex| required.binary_search(vertex).is_ok();
    let within = induced(graph, block);
    let mut matching = Matching::new(&within, rng, stop)?;
    let Some(kept) = matching.trim(&Vec::from_iter(block.iter().map(is_required)), rng, stop)? else { return Ok(()) };
    let members: Vec<_> = kept.iter().map(|&own| block[own as usize]).collect();
    if space.arcs.len() > 1 {
        return by_planner(referee, &members, options);
    }
    let place = |vertex| members.binary_search(&vertex).ok().map(|place| place as Vertex);
    let (graph, len) = (induced(graph, &members), members.len());
    let forced = space.forced.iter().filter_map(|&(a, b)| place(a).zip(place(b)).filter(|_| a < b && b < space.count));
    let forced = forced.filter(|&(a, b)| graph.adjacent(a, b)).collect::<Vec<_>>();
    // A vertex with three forced edges has no path, which the complete search will show.
    if len < 3 || space.forced.windows(3).any(|edges| edges[0].0 == edges[2].0) {
        return Ok(());
    }
    let circuit = Circuit { colours: graph.two_colouring(), graph, forced };
    let edges = matching.edges().filter_map(|(a, b)| place(block[a as usize]).zip(place(block[b as usize])));
    let mut factor = Factor::from_edges(&circuit, edges);
    match complete(&circuit, &mut factor, len as Vertex, rng, stop) {
        Ok(true) => {}
        Err(Halt::Stopped(stopped)) => return Err(stopped.into()),
        _ => return Ok(()),
    }
    let mut joiner = Joiner::new(&circuit.graph, factor, rng.fork(), stop)?;
    joiner.run(5000 + 50 * len as u64, stop)?;
    let rings = joiner.factor().subtours();
    let has_bridge = |ring: &Vec<Vertex>| ring.last().is_some_and(|&own| members[own as usize] >= space.count);
    let Some(largest) = rings.iter().max_by_key(|ring| (has_bridge(ring), ring.len())) else { return Ok(()) };
    let ring = joiner.factor().subtour(largest[0]).map(|own| members[own as usize]);
    let mut ring: Vec<_> = ring.filter(|&vertex| vertex <= space.count).collect();
    if let Some(end) = space.start.xor(space.end).filter(|_| !space.is_closed()) {
        // The one given end may lie off the ring.
        let distances = distances_to(space, end);
        let nearest = (0..ring.len()).min_by_key(|&place| distances[ring[place] as usize]).unwrap_or(0);
        ring.rotate_left(nearest + 1);
        let lead = ring.pop().map_or(Vec::new(), |gate| downhill(space, gate, &distances));
        ring.extend(lead);
    }
    if Reader::new(space).arrange(&mut ring).is_some() {
        referee.offer(&ring, "repair")?;
    }
    Ok(())
}

/// Only the planner keeps the directions of several given moves, so it is asked for a tour of just these squares.
fn by_planner(referee: &Referee, members: &[Vertex], options: &Options) -> Result<(), Break> {
    let (space, problem) = (referee.space, &referee.space.problem);
    let holes = (0..space.count).filter(|square| members.binary_search(square).is_err()).map(|v| space.square(v));
    let Ok(board) = problem.board().clone().with_holes(holes) else { return Ok(()) };
    let builder =
        ktour_problem::Problem::builder(board).piece(problem.piece().clone()).wrap(problem.wrap()).closed(true);
    let builder = space.arcs.iter().fold(builder, |all, &(a, b)| all.given_move(space.square(a), space.square(b)));
    let Ok(smaller) = builder.build() else { return Ok(()) };
    if let Outcome::Found(found) = plan_briefly(&smaller, options, &referee.stop)? {
        let mut ring = found.tour().squares().filter_map(|square| space.vertex(square)).collect();
        if Reader::new(space).arrange(&mut ring).is_some() {
            referee.offer(&ring, found.engine().name())?;
        }
    }
    Ok(())
}
