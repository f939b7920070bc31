//! Rankin's parity argument (1948), for a directed graph with two arcs into each vertex and two out.
//!
//! The arcs of such a graph fall into alternating cycles, and a 2-factor takes every second arc of each. Taking the
//! other arcs of a cycle of 2k arcs changes the number of subtours by an even number if k is odd. So if every k is odd
//! and one 2-factor has an even number of subtours, all of them have.

use ktour_graph::{Circuit, Graph};
use ktour_verify::Obstruction;

use crate::repair::Factor;

/// Tests a circuit whose forced edges have been propagated, given a 2-factor of it.
pub fn test_parity(circuit: &Circuit, factor: &Factor) -> Result<(), Obstruction> {
    let (graph, forced) = (&circuit.graph, Factor::new(circuit));
    if !graph.vertices().all(|vertex| matches!((forced.lacks(vertex), graph.neighbours(vertex).len()), (0, 2) | (1, 3)))
    {
        return Ok(());
    }
    let arcs = || graph.edges().filter(|&(a, b)| !forced.uses(a, b));
    let cycles = Graph::from_edges(graph.len(), arcs()).components_without(&[]);
    // The graph is directed if its forced paths and its arcs can all be run through in one direction.
    let paths = graph.vertices().filter(|&end| forced.lacks(end) == 1).map(|end| (end, forced.far_end(end)));
    let is_directed = Graph::from_edges(graph.len(), arcs().chain(paths)).two_colouring().is_some();
    let keeps_parity = is_directed && cycles.iter().all(|cycle| cycle.len() == 1 || cycle.len() % 4 == 2);
    if keeps_parity && factor.subtour_labels().1.is_multiple_of(2) { Err(Obstruction::EvenSubtours) } else { Ok(()) }
}
