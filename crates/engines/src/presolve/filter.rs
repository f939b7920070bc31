//! Drops the edges that lie in no 2-factor, and forces those that lie in all (after Régin's all-different filter,
//! 1994).
//!
//! An edge can enter or leave a 2-factor only along an alternating cycle. Such a cycle stays within one strongly
//! connected component of the residual graph, whose nodes are the vertices as takers and as givers. The components'
//! topological numbers give vertex weights, from which the proof checker confirms the result by a sum.

use ktour_graph::{Circuit, Graph, StrongComponents, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Deduction;

use super::journal::Journal;
use crate::repair::Factor;

/// Filters `circuit`, of which `factor` is a 2-factor, and says whether anything changed.
pub fn filter_edges(
    circuit: &mut Circuit,
    factor: &Factor,
    journal: &mut Journal,
    stop: &Stop,
) -> Result<bool, Stopped> {
    let graph = &circuit.graph;
    let components = residual_components(graph, factor, stop)?;
    let mut weights: Vec<_> = components.chunks_exact(2).map(|own| i64::from(own[1]) - i64::from(own[0])).collect();
    let already_forced = circuit.forced.len();
    let mut dropped = vec![false; graph.slot_count()];
    for a in graph.vertices() {
        for (slot, &b) in graph.slots(a).zip(graph.neighbours(a)) {
            let weight = weights[a as usize] + weights[b as usize];
            dropped[slot] = weight < 0 && !factor.uses(a, b);
            if weight > 0 && a < b && factor.can_release(a, b) {
                circuit.forced.push((a, b));
            }
        }
    }
    if circuit.forced.len() == already_forced && !dropped.contains(&true) {
        return Ok(false);
    }
    if let Some(colours) = &circuit.colours {
        zero_the_median(&mut weights, colours);
    }
    journal.record(Deduction::Weights((0..).zip(weights).filter(|entry| entry.1 != 0).collect()), Vec::new());
    circuit.graph.retain_slots(|slot| !dropped[slot]);
    Ok(true)
}

/// Moves weight from one colour to the other, which changes the weight of no edge, so that most weights become 0. The
/// proof lists only the others.
fn zero_the_median(weights: &mut [i64], colours: &[bool]) {
    let sign = |colour: bool| if colour { 1 } else { -1 };
    let mut signed: Vec<_> = weights.iter().zip(colours).map(|(weight, &colour)| weight * sign(colour)).collect();
    let median = *signed.select_nth_unstable(weights.len() / 2).1;
    weights.iter_mut().zip(colours).for_each(|(weight, &colour)| *weight -= median * sign(colour));
}

/// The component of each node of the residual graph. Node `2v` is vertex `v` as a taker, with an arc to a giver for
/// each unchosen edge. Node `2v + 1` is `v` as a giver, with an arc to a taker for each edge that it may release.
fn residual_components(graph: &Graph, factor: &Factor, stop: &Stop) -> Result<Vec<u32>, Stopped> {
    let degree = |node: Vertex| if node % 2 == 1 { 2 } else { graph.slots(node / 2).len() };
    let successor = |node: Vertex, index| {
        let vertex = node / 2;
        if node % 2 == 1 {
            return factor.releasable(vertex).nth(index).map(|mate| 2 * mate);
        }
        let other = graph.neighbours(vertex)[index];
        (!factor.uses(vertex, other)).then_some(2 * other + 1)
    };
    let len = 2 * graph.len();
    Ok(StrongComponents::find(len, 0..len as Vertex, degree, successor, stop)?.component)
}
