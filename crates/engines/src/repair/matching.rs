//! Completes a choice of edges to a 2-factor, or shows by counting that there is none.

use std::collections::VecDeque;

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};
use ktour_verify::Obstruction;

use crate::Halt;
use crate::repair::alternating::{Alternating, Walk};
use crate::repair::{Adjacency, Factor, greedy, push_relabel};

/// Up to this many vertices short of an edge are cheaper to serve one by one than by push-relabel.
pub(crate) const FEW: usize = 24;

/// How often a vertex that the search cannot serve passes its lack on to another before the work is given up.
const SHUFFLES: usize = 200;

/// Adds edges to `factor` until every vertex has two, and says whether that worked. It always works or refutes on
/// a bipartite graph. Vertices from `inside` on are served last, since they may have a great many edges.
pub fn complete(
    circuit: &Circuit,
    factor: &mut Factor,
    inside: Vertex,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<bool, Halt> {
    let graph = &circuit.graph;
    stop.report("choosing moves", 0, None);
    greedy::fill(graph, factor, inside, rng, stop)?;
    if circuit.colours.is_none() {
        serve_within(graph, factor, 200, stop)?;
    }
    if lacking(graph, factor).len() > FEW {
        match &circuit.colours {
            Some(colours) => push_relabel::maximise(graph, factor, colours, inside, stop)?,
            None => push_relabel::maximise(graph, factor, &parities(graph, inside), inside, stop)?,
        }
    }
    let mut search = Alternating::new(graph);
    let mut waiting = lacking(graph, factor);
    let mut shuffles = 0;
    while let Some(vertex) = waiting.pop_front() {
        while factor.lacks(vertex) > 0 {
            stop.check()?;
            match search.augment(graph, factor, vertex, usize::MAX) {
                Walk::Found(walk) => factor.flip(&walk),
                Walk::Exhausted => return Err(smallest_shortage(graph, factor, &mut search, &waiting).into()),
                Walk::Undecided if shuffles == SHUFFLES => return Ok(false),
                Walk::Undecided => {
                    shuffles += 1;
                    waiting.extend([pass_on(graph, factor, vertex, rng), vertex]);
                    break;
                }
            }
        }
    }
    Ok(true)
}

pub(crate) fn lacking(graph: &impl Adjacency, factor: &Factor) -> VecDeque<Vertex> {
    (0..graph.order() as Vertex).filter(|&vertex| factor.lacks(vertex) > 0).collect()
}

/// Serves each vertex that a search of at most `limit` steps can, and returns how many it could not.
pub(crate) fn serve_within(
    graph: &impl Adjacency,
    factor: &mut Factor,
    limit: usize,
    stop: &Stop,
) -> Result<usize, Stopped> {
    let mut search = Alternating::new(graph);
    let mut waiting = lacking(graph, factor);
    for &vertex in &waiting {
        stop.check()?;
        while factor.lacks(vertex) > 0 {
            let Walk::Found(walk) = search.augment(graph, factor, vertex, limit) else { break };
            factor.flip(&walk);
        }
    }
    waiting.retain(|&vertex| factor.lacks(vertex) > 0);
    Ok(waiting.len())
}

/// Whether each vertex lies an odd number of edges from a root. On a board that is bipartite but for a seam, such
/// as an odd torus, nearly every edge joins the two sides.
fn parities(graph: &Graph, inside: Vertex) -> Vec<bool> {
    let (mut odd, mut seen) = (vec![false; graph.len()], vec![false; graph.len()]);
    let mut queue = VecDeque::from([0]);
    seen[0] = true;
    while let Some(vertex) = queue.pop_front() {
        for &other in graph.neighbours(vertex).iter().filter(|&&other| other < inside) {
            if !std::mem::replace(&mut seen[other as usize], true) {
                odd[other as usize] = !odd[vertex as usize];
                queue.push_back(other);
            }
        }
    }
    odd
}

/// Moves a lack of one edge a few random steps away, and returns the vertex that has it then.
fn pass_on(graph: &Graph, factor: &mut Factor, mut vertex: Vertex, rng: &mut Rng) -> Vertex {
    for _ in 0..rng.usize(1..8) {
        let Some(&giver) = rng.choice(graph.neighbours(vertex)) else { break };
        let evicted = rng.choice(factor.loose(giver).collect::<Vec<_>>());
        if let Some(evicted) = evicted.filter(|_| !factor.uses(vertex, giver)) {
            factor.flip(&[vertex, giver, evicted]);
            vertex = evicted;
        }
    }
    vertex
}

/// The takers of an exhausted search need more edges than its givers have (Hall's condition). Where one set of
/// vertices has too few edges another has too many, so other starting points may give a far smaller witness.
fn smallest_shortage(
    graph: &Graph,
    factor: &Factor,
    search: &mut Alternating,
    others: &VecDeque<Vertex>,
) -> Obstruction {
    let mut best = search.takers_and_givers();
    for &other in others.iter().filter(|&&other| factor.lacks(other) > 0).take(FEW) {
        let size = best[0].len() + best[1].len();
        if matches!(search.augment(graph, factor, other, size.min(10_000)), Walk::Exhausted) && search.effort() < size {
            best = search.takers_and_givers();
        }
    }
    best.iter_mut().for_each(|set| set.sort_unstable());
    let [needy, supply] = best;
    Obstruction::Shortage { needy, supply }
}
