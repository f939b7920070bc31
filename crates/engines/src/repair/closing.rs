//! The guess that an open tour can be had by opening a closed one.
//!
//! While any vertex may be an end, one with two edges forces nothing. The guess brings those forced edges back.

use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::Halt;
use crate::presolve::{Journal, propagate};

/// The guess is worth a search if it forces one more edge for every so many vertices.
const VERTICES_PER_GAIN: usize = 20;

/// `circuit` with one end of the tour fixed and the other beside it, if that forces many edges and none clash. Its
/// cycles are cycles of `circuit`. The vertices from `inside` on are the outside.
pub fn closing(circuit: &Circuit, inside: Vertex, stop: &Stop) -> Result<Option<Circuit>, Stopped> {
    let graph = &circuit.graph;
    let known: Vec<_> = circuit.forced.iter().copied().filter(|&(a, b)| a < inside && b >= inside).collect();
    if inside as usize == graph.len() || known.len() > 1 {
        return Ok(None);
    }
    let free = graph.neighbours(inside).iter().filter(|&&end| end < inside).map(|&end| (end, inside));
    let Some(first) = known.first().copied().or_else(|| free.min_by_key(|edge| graph.neighbours(edge.0).len())) else {
        return Ok(None);
    };
    let keeps = |(a, b): (Vertex, Vertex)| b < inside || a >= inside || (a, b) == first || graph.adjacent(a, first.0);
    let slots = graph.vertices().flat_map(|a| graph.neighbours(a).iter().map(move |&b| (a.min(b), a.max(b))));
    let (kept, mut guess) = (slots.map(keeps).collect::<Vec<_>>(), circuit.clone());
    guess.graph.retain_slots(|slot| kept[slot]);
    guess.forced.extend(known.is_empty().then_some(first));
    match propagate(&mut guess, &mut Journal::default(), stop) {
        Ok(()) => Ok((guess.forced.len() > circuit.forced.len() + graph.len() / VERTICES_PER_GAIN).then_some(guess)),
        Err(Halt::Refuted(_)) => Ok(None),
        Err(Halt::Stopped(stopped)) => Err(stopped),
    }
}
