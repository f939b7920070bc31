//! The guess that an open tour can be had by cutting a closed one.
//!
//! While any vertex may be an end, a vertex with two edges forces neither. With both ends nearly fixed, it forces both.

use ktour_graph::{Circuit, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::halt::Halt;
use crate::presolve::{Journal, propagate};

/// The guess is worth a search if it forces one more edge for every so many vertices.
const VERTICES_PER_GAIN: usize = 20;

/// `circuit` with one end of the tour fixed and the other a move from it, if that forces many edges without a
/// contradiction. Its cycles are cycles of `circuit`. The vertices from `inside` on are the outside.
pub fn guess_closed_tour(circuit: &Circuit, inside: Vertex, stop: &Stop) -> Result<Option<Circuit>, Stopped> {
    let (graph, known) = (&circuit.graph, circuit.known_ends(inside).collect::<Vec<_>>());
    if inside as usize == graph.len() || known.len() > 1 {
        return Ok(None);
    }
    let free = graph.adjacent_to(inside).filter(|&end| end < inside).map(|end| (end, inside));
    let Some(first) = known.first().copied().or_else(|| free.min_by_key(|edge| graph.neighbours(edge.0).len())) else {
        return Ok(None);
    };
    let mut guess = circuit.clone();
    guess.graph.retain_edges(|a, b| b < inside || a >= inside || (a, b) == first || graph.adjacent(a, first.0));
    guess.forced.extend(known.is_empty().then_some(first));
    let is_consistent = Halt::unless_refuted(propagate(&mut guess, &mut Journal::default(), stop))?.is_some();
    let forces_many = guess.forced.len() > circuit.forced.len() + graph.len() / VERTICES_PER_GAIN;
    Ok((is_consistent && forces_many).then_some(guess))
}
