//! Completes a 2-matching to a 2-factor, or shows by Hall's or Tutte's condition that there is none.

use std::collections::VecDeque;

use fastrand::Rng;
use ktour_graph::{AlternatingTree, Augmentation, Bfs, Circuit, Graph, TutteBarrier, Vertex, augment_with_blossoms};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Obstruction;

use super::adjacency::Adjacency;
use super::factor::Factor;
use super::{greedy, push_relabel};
use crate::halt::Halt;

/// Up to this many deficient vertices, an augmenting path for each is cheaper than push-relabel.
pub(super) const FEW_DEFICIENT: usize = 24;

/// From this many vertices, push-relabel is the cheaper even for those few, unless the graph is bipartite. Their
/// augmenting paths may have to go round an odd cycle as long as the board, as on a Möbius strip.
const LARGE_GRAPH: usize = 50_000;

/// Adds edges to `factor` until every vertex has two, or shows that it cannot be done.
/// The vertices from `inside` on come last, since they may have a great many edges.
pub fn complete_factor(
    circuit: &Circuit,
    factor: &mut Factor,
    inside: Vertex,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<(), Halt> {
    let graph = &circuit.graph;
    stop.report("choosing moves", 0, None);
    greedy::fill(graph, factor, inside, rng, stop)?;
    if circuit.colours.is_none() {
        augment_within(graph, factor, 200, stop)?;
    }
    let few = if circuit.colours.is_none() && graph.len() >= LARGE_GRAPH { 0 } else { FEW_DEFICIENT };
    if factor.deficient().count() > few {
        match &circuit.colours {
            Some(colours) => push_relabel::maximise(graph, factor, colours, inside, stop)?,
            None => {
                let sides = distance_parities(graph, inside);
                balance(graph, factor, &sides, inside);
                push_relabel::maximise(graph, factor, &sides, inside, stop)?;
            }
        }
    }
    let mut tree = AlternatingTree::new(graph.len());
    let mut waiting: VecDeque<_> = factor.deficient().collect();
    while let Some(vertex) = waiting.pop_front() {
        while factor.lacks(vertex) > 0 {
            stop.check()?;
            let outcome = tree.augment(&factor.on(graph), vertex, usize::MAX);
            let path = match outcome {
                Augmentation::Found(path) => path,
                Augmentation::Exhausted => return Err(smallest_shortage(graph, factor, &mut tree, &waiting).into()),
                Augmentation::Undecided => augment_with_blossoms(graph, &factor.on(graph), vertex, stop)?
                    .map_err(|TutteBarrier { needy, supply }| Obstruction::OddShortage { needy, supply })?,
            };
            factor.flip(&path);
        }
    }
    Ok(())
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

/// Changes the chosen edges within the sides until the two sides lack about as many edges, since edges between the
/// sides can then complete both.
fn balance(graph: &Graph, factor: &mut Factor, sides: &[bool], inside: Vertex) {
    let is_on = |side: bool, vertex: Vertex| vertex < inside && sides[vertex as usize] == side;
    let lack = |side| factor.deficient().filter(|&v| is_on(side, v)).map(|v| factor.lacks(v)).sum::<usize>();
    let (needier, mut changes) = (lack(true) > lack(false), lack(true).abs_diff(lack(false)) / 2);
    for vertex in 0..inside {
        if changes == 0 {
            return;
        }
        if is_on(!needier, vertex) {
            if let Some(mate) = factor.releasable(vertex).find(|&mate| is_on(!needier, mate)) {
                factor.unlink(vertex, mate);
                changes -= 1;
            }
            continue;
        }
        // An edge within the needier side takes the places of two edges to the other side.
        let across = |end: Vertex| factor.releasable(end).find(|&mate| is_on(!needier, mate));
        let others = graph.adjacent_to(vertex).filter(|&other| is_on(needier, other) && !factor.uses(vertex, other));
        let exchange = others.filter_map(|other| Some([across(vertex)?, vertex, other, across(other)?])).next();
        if let Some([before, vertex, other, after]) = exchange {
            factor.unlink(before, vertex);
            factor.unlink(other, after);
            factor.link(vertex, other);
            changes -= 1;
        }
    }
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
