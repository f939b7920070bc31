//! Sets of vertices whose removal leaves more pieces than a tour can pass through.
//!
//! Between `k` vertices a cycle has at most `k` stretches, less one for each forced edge among them, and each
//! stretch stays in one piece. Finding the best set is hard, so the candidates come from cheap sources: cut
//! vertices, given ends, the best connected squares, the colour classes of a piece, and the borders of rings that
//! would not join.

use std::cmp::Reverse;

use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};
use ktour_verify::Obstruction;

use crate::Halt;

/// The connected pieces of `graph` less `removed`.
pub fn pieces(graph: &Graph, removed: &[Vertex]) -> Vec<Vec<Vertex>> {
    let mut seen = vec![false; graph.len()];
    removed.iter().for_each(|&vertex| seen[vertex as usize] = true);
    let mut pieces = Vec::new();
    for root in graph.vertices() {
        if std::mem::replace(&mut seen[root as usize], true) {
            continue;
        }
        let (mut piece, mut next) = (vec![root], 0);
        while let Some(&vertex) = piece.get(next) {
            next += 1;
            let row = graph.neighbours(vertex).iter();
            piece.extend(row.filter(|&&other| !std::mem::replace(&mut seen[other as usize], true)));
        }
        pieces.push(piece);
    }
    pieces
}

/// Fails if removing `set` leaves too many pieces.
pub fn test(circuit: &Circuit, mut set: Vec<Vertex>) -> Result<(), Obstruction> {
    set.sort_unstable();
    set.dedup();
    let holds = |vertex| set.binary_search(vertex).is_ok();
    let stretches = set.len().saturating_sub(circuit.forced.iter().filter(|(a, b)| holds(a) && holds(b)).count());
    if pieces(&circuit.graph, &set).len() > stretches.max(1) { Err(Obstruction::Separator(set)) } else { Ok(()) }
}

/// Tests `set` alone, and together with the outside, which is the vertices from `inside` on.
fn test_with_outside(circuit: &Circuit, set: Vec<Vertex>, inside: Vertex) -> Result<(), Obstruction> {
    if (inside as usize) < circuit.graph.len() {
        test(circuit, set.iter().copied().chain(inside..circuit.graph.vertices().end).collect())?;
    }
    test(circuit, set)
}

/// Fails if the squares are not connected.
pub fn test_connected(circuit: &Circuit, inside: Vertex) -> Result<(), Obstruction> {
    test(circuit, (inside..circuit.graph.vertices().end).collect())
}

/// Fails if one vertex leaves too many pieces, or the known ends of an open tour do, alone or together.
pub fn test_cut_vertices(circuit: &Circuit, inside: Vertex, stop: &Stop) -> Result<(), Halt> {
    test_connected(circuit, inside)?;
    if let Some(&(vertex, _)) = cut_vertices(&circuit.graph, circuit.graph.vertices().end, stop)?.first() {
        test(circuit, vec![vertex])?;
    }
    let ends: Vec<_> = circuit.forced.iter().filter(|&&(a, b)| a < inside && b >= inside).map(|edge| edge.0).collect();
    Ok(ends
        .chunks(1)
        .chain(ends.chunks_exact(2))
        .try_for_each(|set| test_with_outside(circuit, set.to_vec(), inside))?)
}

/// Fails if the squares with the most moves leave too many pieces, as the centre of the 4x4 board does.
pub fn test_hubs(circuit: &Circuit, inside: Vertex) -> Result<(), Obstruction> {
    let moves = |square: Vertex| circuit.graph.neighbours(square).partition_point(|&other| other < inside);
    let most = (0..inside).map(moves).max();
    test_with_outside(circuit, (0..inside).filter(|&square| Some(moves(square)) == most).collect(), inside)
}

/// Fails if one colour class of one of `parts` leaves too many pieces. This is the argument for the board of four
/// rows: the squares of the middle rows of one colour are the only way to those of the outer rows of the other.
pub fn test_colour_classes(circuit: &Circuit, parts: &[Vec<Vertex>]) -> Result<(), Obstruction> {
    let Some(colours) = &circuit.colours else { return Ok(()) };
    for part in parts.iter().take(4) {
        for colour in [false, true] {
            test(circuit, part.iter().copied().filter(|&vertex| colours[vertex as usize] == colour).collect())?;
        }
    }
    Ok(())
}

/// Fails if a small set of vertices that touches every edge between two of `rings` leaves too many pieces.
pub fn test_subtour_borders(circuit: &Circuit, rings: &[Vec<Vertex>], inside: Vertex) -> Result<(), Obstruction> {
    let graph = &circuit.graph;
    let mut ring_of = vec![0; graph.len()];
    for (label, ring) in (0u32..).zip(rings) {
        ring.iter().for_each(|&vertex| ring_of[vertex as usize] = label);
    }
    let crossing = |a: Vertex| {
        let ring_of = &ring_of;
        graph.neighbours(a).iter().filter(move |&&b| b < inside && ring_of[a as usize] != ring_of[b as usize])
    };
    let mut border: Vec<_> = (0..inside).filter(|&vertex| crossing(vertex).next().is_some()).collect();
    border.sort_by_cached_key(|&vertex| Reverse(crossing(vertex).count()));
    let mut chosen = vec![false; graph.len()];
    border.retain(|&vertex| {
        chosen[vertex as usize] = crossing(vertex).any(|&other| !chosen[other as usize]);
        chosen[vertex as usize]
    });
    test_with_outside(circuit, border, inside)
}

/// The vertices whose removal splits the component of vertex 0 in the graph of those below `end`, each with the
/// number of pieces left. This is Hopcroft and Tarjan's algorithm, without recursion.
pub(crate) fn cut_vertices(graph: &Graph, end: Vertex, stop: &Stop) -> Result<Vec<(Vertex, u32)>, Stopped> {
    let mut entered = vec![0u32; graph.len()];
    let (mut clock, mut cuts) = (1, Vec::new());
    entered[0] = clock;
    // Each vertex on the path, its next neighbour, the earliest vertex that its subtree touches, and its pieces.
    let mut path = vec![(0, 0u32, clock, 0)];
    while let Some((vertex, choice, low, _)) = path.last_mut() {
        if let Some(&next) = graph.neighbours(*vertex).get(*choice as usize).filter(|&&next| next < end) {
            *choice += 1;
            if entered[next as usize] != 0 {
                *low = entered[next as usize].min(*low);
                continue;
            }
            stop.check_at(clock as usize)?;
            clock += 1;
            entered[next as usize] = clock;
            path.push((next, 0, clock, 1));
        } else if let Some((vertex, _, low, pieces)) = path.pop() {
            cuts.extend((pieces > 1).then_some((vertex, pieces)));
            if let Some((parent, _, parent_low, parent_pieces)) = path.last_mut() {
                *parent_low = low.min(*parent_low);
                *parent_pieces += u32::from(low >= entered[*parent as usize]);
            }
        }
    }
    Ok(cuts)
}
