//! Drops the edges that lie in no 2-factor, and forces those that lie in all (after Régin's all-different filter).
//!
//! An edge can change sides only along an alternating cycle, so only within a strongly connected component of the
//! graph of takers and givers. The components' ranks are the weights that prove it.

use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};
use ktour_verify::Deduction;

use crate::presolve::Journal;
use crate::repair::Factor;

/// Filters `circuit`, of which `factor` is a 2-factor, and says whether anything changed.
pub fn filter(circuit: &mut Circuit, factor: &Factor, journal: &mut Journal, stop: &Stop) -> Result<bool, Stopped> {
    let graph = &circuit.graph;
    let ranks = component_ranks(graph, factor, stop)?;
    let mut weights: Vec<_> = ranks.chunks_exact(2).map(|roles| i64::from(roles[1]) - i64::from(roles[0])).collect();
    let known = circuit.forced.len();
    let mut dropped = vec![false; graph.slot_count()];
    for a in graph.vertices() {
        for (slot, &b) in graph.slots(a).zip(graph.neighbours(a)) {
            let weight = weights[a as usize] + weights[b as usize];
            dropped[slot] = weight < 0 && !factor.uses(a, b);
            if weight > 0 && a < b && factor.loose(a).any(|mate| mate == b) {
                circuit.forced.push((a, b));
            }
        }
    }
    if circuit.forced.len() == known && !dropped.contains(&true) {
        return Ok(false);
    }
    if let Some(colours) = &circuit.colours {
        zero_the_median(&mut weights, colours);
    }
    journal.record(Deduction::Weights((0..).zip(weights).filter(|entry| entry.1 != 0).collect()), Vec::new());
    circuit.graph.retain_slots(|slot| !dropped[slot]);
    Ok(true)
}

/// Moving weight from one colour to the other changes no edge. This makes most weights 0, and so the proof short.
fn zero_the_median(weights: &mut [i64], colours: &[bool]) {
    let sign = |colour: bool| if colour { 1 } else { -1 };
    let mut signed: Vec<_> = weights.iter().zip(colours).map(|(weight, &colour)| weight * sign(colour)).collect();
    let median = *signed.select_nth_unstable(weights.len() / 2).1;
    weights.iter_mut().zip(colours).for_each(|(weight, &colour)| *weight -= median * sign(colour));
}

/// For each vertex as a taker (`2v`) and as a giver (`2v + 1`), a rank that is equal within a component and falls
/// along every other step. This is Tarjan's algorithm, without recursion.
fn component_ranks(graph: &Graph, factor: &Factor, stop: &Stop) -> Result<Vec<u32>, Stopped> {
    const OPEN: u32 = u32::MAX;
    let step = |state: u32, choice: usize| -> Option<Option<u32>> {
        let vertex: Vertex = state / 2;
        if state % 2 == 1 {
            return factor.loose(vertex).nth(choice).map(|mate| Some(2 * mate));
        }
        graph.neighbours(vertex).get(choice).map(|&other| (!factor.uses(vertex, other)).then_some(2 * other + 1))
    };
    let (mut ranks, mut lows) = (vec![OPEN; 2 * graph.len()], vec![0u32; 2 * graph.len()]);
    let (mut open, mut path) = (Vec::new(), Vec::<(u32, u32, u32)>::new());
    let (mut clock, mut rank) = (0, 0);
    for root in 0..ranks.len() as u32 {
        let mut entering = (lows[root as usize] == 0).then_some(root);
        loop {
            if let Some(state) = entering.take() {
                stop.check_at(clock as usize)?;
                clock += 1;
                lows[state as usize] = clock;
                open.push(state);
                path.push((state, clock, 0));
            }
            let Some((state, entered, choice)) = path.last_mut() else { break };
            match step(*state, *choice as usize) {
                // The step is looked at again on the way back, when its low is final.
                Some(Some(next)) if lows[next as usize] == 0 => entering = Some(next),
                Some(next) => {
                    if let Some(next) = next.filter(|&next| ranks[next as usize] == OPEN) {
                        lows[*state as usize] = lows[*state as usize].min(lows[next as usize]);
                    }
                    *choice += 1;
                }
                None => {
                    if lows[*state as usize] == *entered {
                        let first = open.iter().rposition(|member| member == state).unwrap_or(0);
                        open.drain(first..).for_each(|member| ranks[member as usize] = rank);
                        rank += 1;
                    }
                    path.pop();
                }
            }
        }
    }
    Ok(ranks)
}
