//! Maximum 2-matchings, which have at most two edges at each vertex. Every path and cycle is a 2-matching, so the size
//! of a maximum one bounds their length.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, complete_factor};
use ktour_graph::{AlternatingTree, Augmentation, Circuit, Graph};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

/// A large 2-matching that has the forced edges, of which at most two may meet. It is a maximum one if the graph is
/// bipartite.
pub(super) fn maximise(circuit: &Circuit, rng: &mut Rng, stop: &Stop) -> Result<Factor, Stopped> {
    let (graph, mut factor) = (&circuit.graph, Factor::new(circuit));
    // Repair chooses nearly all the edges, far faster than one search for each would. It stops at the first vertex that
    // cannot have two, but the edges chosen until then stay.
    Halt::unless_refuted(complete_factor(circuit, &mut factor, graph.len() as Vertex, rng, stop))?;
    let mut roots: Vec<_> = graph.vertices().filter(|&vertex| factor.lacks(vertex) > 0).collect();
    if let Some(colours) = &circuit.colours {
        // Every augmenting path has one end of each colour, so the searches start from the rarer.
        let is_true_rarer = 2 * roots.iter().filter(|&&root| colours[root as usize]).count() < roots.len();
        roots.retain(|&root| colours[root as usize] == is_true_rarer);
    }
    let mut tree = AlternatingTree::new(graph.len());
    for root in roots {
        while factor.lacks(root) > 0 {
            stop.check()?;
            let Augmentation::Found(walk) = tree.augment(&factor.on(graph), root, usize::MAX) else {
                tree.exclude_reached();
                break;
            };
            factor.flip(&walk);
        }
    }
    Ok(factor)
}

/// An upper bound on the edges of a 2-matching that has the forced edges, given the result of [`maximise`].
pub(super) fn bound(circuit: &Circuit, factor: &Factor, rng: &mut Rng, stop: &Stop) -> Result<usize, Stopped> {
    let (graph, edges) = (&circuit.graph, factor.edges().count());
    if circuit.colours.is_some() || edges == graph.len() {
        return Ok(edges);
    }
    // The double cover is bipartite, and holds two copies of each 2-matching.
    let doubled = Graph::from_rows(2 * graph.len(), 2 * graph.slot_count(), |copy, row| {
        row.extend(graph.neighbours(copy / 2).iter().map(|other| 2 * other + 1 - copy % 2));
    });
    Ok(most_edges(doubled, rng, stop)? / 2)
}

/// An upper bound on the edges of any 2-matching of `graph`. It is exact if the graph is bipartite.
pub(super) fn most_edges(graph: Graph, rng: &mut Rng, stop: &Stop) -> Result<usize, Stopped> {
    let circuit = Circuit::new(graph, Vec::new());
    bound(&circuit, &maximise(&circuit, rng, stop)?, rng, stop)
}
