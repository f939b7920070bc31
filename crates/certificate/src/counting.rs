//! Translates deductions and obstructions, each into a sum of rows for degrees and cuts.

use std::io;

use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_verify::proof::{Deduction, EdgeState, EdgeStates, Obstruction, Pocket};

use crate::circuit::CircuitRows;
use crate::linear::Side::AtMost;
use crate::linear::{Pol, Row, Sum};
use crate::log::Log;

/// Makes a deduction that the checker has accepted, in `states` and in the proof.
pub(crate) fn deduce(
    log: &mut Log,
    rows: &CircuitRows,
    states: &mut EdgeStates,
    deduction: &Deduction,
) -> io::Result<()> {
    log.poll()?;
    match *deduction {
        // Unit propagation makes these from the degrees.
        Deduction::TwoMoves(_) | Deduction::Full(_) => {}
        Deduction::Shortcut(a, b) => {
            rows.one_leaves(log, &with_links(states, [a, b]));
            log.clause([!rows.edge(a, b)]);
        }
        Deduction::Weights(ref weights) => _ = log.pol(rows.weigh(weights.iter().copied())),
        Deduction::Pockets(ref pockets) => count_ends(log, rows, states, pockets)?,
    }
    states.deduce(deduction).map_err(io::Error::other)
}

/// Leads unit propagation to the conflict that an obstruction shows. It must have been [accepted](EdgeStates::conclude).
pub(crate) fn conclude(log: &mut Log, rows: &CircuitRows, states: &EdgeStates, found: &Obstruction) -> io::Result<()> {
    let sum = match found {
        Obstruction::FewSquares | Obstruction::FewMoves(_) | Obstruction::Overfull(_) => return Ok(()),
        Obstruction::Pockets(pockets) => return count_ends(log, rows, states, pockets),
        &Obstruction::Subtour(vertex) => {
            // If the forced edges reach every vertex, then they branch, and the degrees are in conflict already.
            let subtour = with_links(states, [vertex]);
            if subtour.len() < states.graph().vertices().len() {
                rows.one_leaves(log, &subtour);
            }
            return Ok(());
        }
        Obstruction::Separator(set) => {
            let components = components(states, set, |state| state != EdgeState::Dropped);
            two_leave_each(log, rows, components.iter().map(|component| (component, 1)))? + rows.degrees(set, -1)
        }
        Obstruction::Shortage { needy, supply } => rows.degrees(needy, 1) + rows.degrees(supply, -1),
        Obstruction::OddShortage { needy, supply } => {
            let components = components(states, &[&needy[..], supply].concat(), |state| state == EdgeState::Open);
            let odd = components.iter().filter_map(|component| blossom(log, rows, states, component, needy));
            Pol::sum(odd) + rows.degrees(needy, 1) + rows.degrees(supply, -1)
        }
        Obstruction::WeightedCuts { weights, cuts } => {
            two_leave_each(log, rows, cuts.iter().map(|(set, weight)| (set, *weight)))? + rows.weigh(weights.clone())
        }
        Obstruction::Colours | Obstruction::EndsApart => unreachable!("these end the proof before it has steps"),
        Obstruction::Narrow | Obstruction::FourLines | Obstruction::EvenSubtours => {
            unreachable!("these have no translation")
        }
    };
    log.pol(sum);
    Ok(())
}

/// These vertices together with the paths of forced edges that begin at them, ascending.
pub(crate) fn with_links(states: &EdgeStates, vertices: impl IntoIterator<Item = Vertex>) -> Vec<Vertex> {
    let mut all = std::collections::BTreeSet::from_iter(vertices);
    let mut waiting = Vec::from_iter(all.iter().copied());
    while let Some(vertex) = waiting.pop() {
        waiting.extend(states.neighbours_by(vertex, EdgeState::Forced).into_iter().filter(|&next| all.insert(next)));
    }
    all.into_iter().collect()
}

/// The components without the `removed` vertices, by the edges whose state `joins` accepts. Each is ascending.
fn components(states: &EdgeStates, removed: &[Vertex], joins: impl Fn(EdgeState) -> bool) -> Vec<Vec<Vertex>> {
    let graph = Graph::from_rows(states.graph().vertices().len(), 0, |a, row| {
        row.extend(states.neighbours(a).into_iter().filter(|&b| joins(states.state(a, b))));
    });
    let mut components = graph.components_without(removed);
    components.iter_mut().for_each(|component| component.sort_unstable());
    components
}

/// The sum, with these weights, of the rows that two edges leave each set.
fn two_leave_each<'a>(
    log: &mut Log,
    rows: &CircuitRows,
    sets: impl Iterator<Item = (&'a Vec<Vertex>, u32)>,
) -> io::Result<Pol> {
    let cuts = sets.map(|(set, weight)| {
        log.poll()?;
        // Two edges leave a lone vertex by its degree, which is quicker to say.
        let cut = if let [lone] = set[..] { rows.weigh([(lone, 1)]) } else { rows.two_leave(log, set).into() };
        Ok(cut * weight.into())
    });
    Ok(Pol::sum(cuts.collect::<io::Result<Vec<_>>>()?))
}

/// The blossom inequality of an odd component. Its forced edges and its open ones to the `needy` are an odd number, so the
/// tour lacks one of them, or leaves the component by another edge. An even component has none.
fn blossom(log: &mut Log, rows: &CircuitRows, states: &EdgeStates, set: &[Vertex], needy: &[Vertex]) -> Option<Row> {
    let is_counted = |a, b| match states.state(a, b) {
        EdgeState::Open => states.graph().has_edge(a, b) && needy.binary_search(&b).is_ok(),
        state => state == EdgeState::Forced,
    };
    let lits = Vec::from_iter(rows.border(set).map(|(a, b, edge)| if is_counted(a, b) { !edge } else { edge }));
    let is_odd = lits.iter().filter(|lit| !lit.is_positive()).count() % 2 == 1;
    is_odd.then(|| log.pol(rows.by_parity(set, Pol::sum(lits.into_iter().map(Pol::axiom)))))
}

/// Shows that each pocket has an end, and sets those against the edges of the outside.
fn count_ends(log: &mut Log, rows: &CircuitRows, states: &EdgeStates, pockets: &[Pocket]) -> io::Result<()> {
    let outside = Vec::from_iter(rows.inside()..states.graph().vertices().end);
    let mut parts = Vec::from_iter(outside.iter().map(|&vertex| rows.degree(vertex)[AtMost]));
    for Pocket { squares, deductions, obstruction } in pockets {
        let ends = rows.border(&outside).filter(|(_, end, _)| squares.binary_search(end).is_ok());
        parts.push(log.by_contradiction(Sum::of(ends.map(|edge| edge.2)) - 1, |log, _| {
            let mut trial = states.without_ends_in(squares);
            deductions.iter().try_for_each(|deduction| deduce(log, rows, &mut trial, deduction))?;
            conclude(log, rows, &trial, obstruction)
        })?);
    }
    log.pol(Pol::sum(parts));
    Ok(())
}
