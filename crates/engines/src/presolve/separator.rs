//! Separators: vertex sets whose removal leaves more components than a tour can pass through.
//!
//! A Hamiltonian graph is 1-tough (Chvátal 1973). Removing `k` vertices cuts a cycle into at most `k` paths, less one
//! for each forced edge among them, and each path stays in one component. Finding the best set is NP-hard, so the
//! candidates come from cheap sources: articulation points, given ends, the squares of the highest degree, the colour
//! classes of a component, and the borders of subtours that would not join.
//!
//! Each test fails with the separator that it finds. The vertices from `inside` on are the outside of an open tour.

use std::cmp::Reverse;

use ktour_graph::{Circuit, Vertex};
use ktour_stop::Stop;
use ktour_verify::Obstruction;

use crate::halt::Halt;

/// Tests one set.
pub fn test(circuit: &Circuit, mut set: Vec<Vertex>) -> Result<(), Obstruction> {
    set.sort_unstable();
    set.dedup();
    let holds = |vertex| set.binary_search(vertex).is_ok();
    let paths = set.len().saturating_sub(circuit.forced.iter().filter(|(a, b)| holds(a) && holds(b)).count());
    if circuit.graph.components_without(&set).len() > paths.max(1) { Err(Obstruction::Separator(set)) } else { Ok(()) }
}

/// Tests `set` together with the outside, and then alone.
fn test_with_outside(circuit: &Circuit, set: Vec<Vertex>, inside: Vertex) -> Result<(), Obstruction> {
    if (inside as usize) < circuit.graph.len() {
        test(circuit, set.iter().copied().chain(inside..circuit.graph.vertices().end).collect())?;
    }
    test(circuit, set)
}

/// Tests that the squares are connected without the outside.
pub fn test_connected(circuit: &Circuit, inside: Vertex) -> Result<(), Obstruction> {
    test(circuit, (inside..circuit.graph.vertices().end).collect())
}

/// Tests connectivity, then an articulation point, and then the known ends of an open tour, alone and together.
pub fn test_articulation_points(circuit: &Circuit, inside: Vertex, stop: &Stop) -> Result<(), Halt> {
    test_connected(circuit, inside)?;
    if let Some(&point) = circuit.graph.articulation_points(circuit.graph.vertices().end, stop)?.first() {
        test(circuit, vec![point])?;
    }
    let ends: Vec<_> = circuit.known_ends(inside).map(|(end, _)| end).collect();
    for set in ends.chunks(1).chain(ends.chunks_exact(2)) {
        test_with_outside(circuit, set.to_vec(), inside)?;
    }
    Ok(())
}

/// Tests the squares that have the most moves. They are a separator of the 4x4 board, for example.
pub fn test_hubs(circuit: &Circuit, inside: Vertex) -> Result<(), Obstruction> {
    let moves = |square: Vertex| circuit.graph.neighbours(square).partition_point(|&other| other < inside);
    let most = (0..inside).map(moves).max();
    test_with_outside(circuit, (0..inside).filter(|&square| Some(moves(square)) == most).collect(), inside)
}

/// Tests each colour class of the first few `components`. This is the argument for a board of four rows, where the
/// inner squares of one colour are the only way to the outer squares of the other.
pub fn test_colour_classes(circuit: &Circuit, components: &[Vec<Vertex>]) -> Result<(), Obstruction> {
    let Some(colours) = &circuit.colours else { return Ok(()) };
    for component in components.iter().take(4) {
        for colour in [false, true] {
            test(circuit, component.iter().copied().filter(|&vertex| colours[vertex as usize] == colour).collect())?;
        }
    }
    Ok(())
}

/// Tests a greedy vertex cover of the edges that join different `subtours`.
pub fn test_subtour_borders(circuit: &Circuit, subtours: &[Vec<Vertex>], inside: Vertex) -> Result<(), Obstruction> {
    let graph = &circuit.graph;
    let mut labels = vec![0; graph.len()];
    for (label, subtour) in (0u32..).zip(subtours) {
        subtour.iter().for_each(|&vertex| labels[vertex as usize] = label);
    }
    let labels = &labels;
    let across =
        |a: Vertex| graph.adjacent_to(a).filter(move |&b| b < inside && labels[a as usize] != labels[b as usize]);
    let mut cover: Vec<_> = (0..inside).filter(|&vertex| across(vertex).next().is_some()).collect();
    cover.sort_by_cached_key(|&vertex| Reverse(across(vertex).count()));
    let mut chosen = vec![false; graph.len()];
    cover.retain(|&vertex| {
        chosen[vertex as usize] = across(vertex).any(|other| !chosen[other as usize]);
        chosen[vertex as usize]
    });
    test_with_outside(circuit, cover, inside)
}
