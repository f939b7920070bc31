//! Completes a 2-matching to a 2-factor, or shows by Hall's condition that there is none.

use std::collections::VecDeque;

use fastrand::Rng;
use ktour_graph::{AlternatingTree, Augmentation, Bfs, Circuit, Graph, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Obstruction;

use super::adjacency::Adjacency;
use super::factor::Factor;
use super::{greedy, push_relabel};
use crate::halt::Halt;

/// Up to this many deficient vertices, an augmenting path for each is cheaper than push-relabel.
pub(super) const FEW_DEFICIENT: usize = 24;

/// How often a deficiency that the search cannot settle is moved to another vertex before the work is given up.
const MAX_DISPLACEMENTS: usize = 200;

/// Adds edges to `factor` until every vertex has two, and says whether that worked. On a bipartite graph it always
/// works or refutes. The vertices from `inside` on come last, since they may have a great many edges.
pub fn complete_factor(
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
        augment_within(graph, factor, 200, stop)?;
    }
    if factor.deficient().count() > FEW_DEFICIENT {
        match &circuit.colours {
            Some(colours) => push_relabel::maximise(graph, factor, colours, inside, stop)?,
            None => push_relabel::maximise(graph, factor, &distance_parities(graph, inside), inside, stop)?,
        }
    }
    let mut tree = AlternatingTree::new(graph.len());
    let mut waiting: VecDeque<_> = factor.deficient().collect();
    let mut displacements = 0;
    while let Some(vertex) = waiting.pop_front() {
        while factor.lacks(vertex) > 0 {
            stop.check()?;
            let outcome = tree.augment(&factor.on(graph), vertex, usize::MAX);
            match outcome {
                Augmentation::Found(path) => factor.flip(&path),
                Augmentation::Exhausted => return Err(smallest_shortage(graph, factor, &mut tree, &waiting).into()),
                Augmentation::Undecided if displacements == MAX_DISPLACEMENTS => return Ok(false),
                Augmentation::Undecided => {
                    displacements += 1;
                    waiting.extend([displace(graph, factor, vertex, rng), vertex]);
                    break;
                }
            }
        }
    }
    Ok(true)
}

/// Flips each augmenting path that a search of at most `limit` roles finds, and returns how many vertices stay
/// deficient.
pub(super) fn augment_within(
    graph: &impl Adjacency,
    factor: &mut Factor,
    limit: usize,
    stop: &Stop,
) -> Result<usize, Stopped> {
    let mut tree = AlternatingTree::new(graph.vertex_count());
    let deficient: Vec<_> = factor.deficient().collect();
    for &vertex in &deficient {
        stop.check()?;
        while factor.lacks(vertex) > 0 {
            let Augmentation::Found(path) = tree.augment(&factor.on(graph), vertex, limit) else { break };
            factor.flip(&path);
        }
    }
    Ok(deficient.into_iter().filter(|&vertex| factor.lacks(vertex) > 0).count())
}

/// Whether each vertex is an odd distance from vertex 0. On a board that is bipartite but for a seam, such as an odd
/// torus, nearly every edge joins an odd vertex to an even one.
fn distance_parities(graph: &Graph, inside: Vertex) -> Vec<bool> {
    let mut bfs = Bfs::<Option<bool>>::new(graph.len());
    bfs.restart([0]);
    bfs.run(|vertex| graph.adjacent_to(vertex).filter(|&other| other < inside));
    bfs.into_depths().into_iter().map(|is_odd| is_odd == Some(true)).collect()
}

/// Moves the lack of one edge a few random steps away from `vertex`, and returns the vertex that has it then.
fn displace(graph: &Graph, factor: &mut Factor, mut vertex: Vertex, rng: &mut Rng) -> Vertex {
    for _ in 0..rng.usize(1..8) {
        let Some(&giver) = rng.choice(graph.neighbours(vertex)) else { break };
        let evicted = rng.choice(factor.releasable(giver).collect::<Vec<_>>());
        if let Some(evicted) = evicted.filter(|_| !factor.uses(vertex, giver)) {
            factor.flip(&[vertex, giver, evicted]);
            vertex = evicted;
        }
    }
    vertex
}

/// A witness that Hall's condition fails: the takers of an exhausted `tree` need more edges than its givers have.
///
/// A search from one of the `others` that are deficient may give a far smaller witness, so a few of them are tried.
fn smallest_shortage(
    graph: &Graph,
    factor: &Factor,
    tree: &mut AlternatingTree,
    others: &VecDeque<Vertex>,
) -> Obstruction {
    let mut smallest = tree.reached().to_vec();
    for &other in others.iter().filter(|&&other| factor.lacks(other) > 0).take(FEW_DEFICIENT) {
        let outcome = tree.augment(&factor.on(graph), other, smallest.len().min(10_000));
        if outcome == Augmentation::Exhausted && tree.reached().len() < smallest.len() {
            smallest = tree.reached().to_vec();
        }
    }
    let [needy, supply] = [false, true].map(|givers| {
        let roles = smallest.iter().filter(|role| role.is_giver() == givers);
        let mut vertices: Vec<_> = roles.map(|role| role.vertex()).collect();
        vertices.sort_unstable();
        vertices
    });
    Obstruction::Shortage { needy, supply }
}
