//! Pockets: sets of squares in which an open tour must have an end.
//!
//! A pocket is either a dead end behind an articulation point, or a cluster of squares whose forced moves contradict
//! each other unless one of them is an end. A tour has two ends. So three disjoint pockets rule it out, and two confine
//! its ends. An end that is already known counts as a pocket.

use ktour_graph::{Circuit, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::proof::Pocket;
use ktour_verify::{Deduction, Obstruction};

use super::forced::propagate_below;
use super::journal::Journal;
use crate::halt::Halt;

/// Drops the edges to the outside (the vertices from `inside` on) that pockets rule out, and says whether there were
/// any. It also suggests an edge to the outside from each pocket, which repair would be slow to find by chance.
pub fn place_ends(
    circuit: &mut Circuit,
    inside: Vertex,
    journal: &mut Journal,
    stop: &Stop,
) -> Result<(bool, Vec<(Vertex, Vertex)>), Halt> {
    if inside as usize == circuit.graph.len() {
        return Ok((false, Vec::new()));
    }
    // The squares that are known ends or lie in a pocket found so far.
    let mut taken = vec![false; circuit.graph.len()];
    let known: Vec<_> = circuit.known_ends(inside).map(|(end, _)| end).collect();
    known.iter().for_each(|&end| taken[end as usize] = true);
    let mut pockets = dead_ends(circuit, inside, stop)?;
    pockets.retain(|pocket| pocket.squares.iter().all(|&square| !taken[square as usize]));
    pockets.sort_by_key(|pocket| pocket.squares.len());
    pockets.truncate(3usize.saturating_sub(known.len()));
    pockets.iter().flat_map(|pocket| &pocket.squares).for_each(|&square| taken[square as usize] = true);
    while known.len() < 2 && known.len() + pockets.len() < 3 {
        let Some(pocket) = cluster(circuit, inside, &taken, stop)? else { break };
        pocket.squares.iter().for_each(|&square| taken[square as usize] = true);
        pockets.push(pocket);
    }
    if known.len() + pockets.len() > 2 {
        return Err(Obstruction::Pockets(pockets).into());
    }
    let hints = pockets.iter().filter_map(|pocket| likely_end(circuit, inside, pocket)).collect();
    let slots = circuit.graph.slot_count();
    if known.len() + pockets.len() == 2 {
        keep_ends_within(circuit, inside, &taken);
    }
    let changed = circuit.graph.slot_count() < slots;
    if changed {
        journal.record(Deduction::Pockets(pockets), Vec::new());
    }
    Ok((changed, hints))
}

/// Drops the edges between the outside and the squares that are not `allowed`.
fn keep_ends_within(circuit: &mut Circuit, inside: Vertex, allowed: &[bool]) {
    circuit.graph.retain_edges(|low, high| high < inside || low >= inside || allowed[low as usize]);
}

/// The parts of the board that are attached to just one articulation point: the leaves of its block-cut tree.
fn dead_ends(circuit: &Circuit, inside: Vertex, stop: &Stop) -> Result<Vec<Pocket>, Stopped> {
    let graph = &circuit.graph;
    let mut points = graph.articulation_points(inside, stop)?;
    points.sort_unstable();
    let removed: Vec<_> = points.iter().copied().chain(inside..graph.vertices().end).collect();
    let pocket = |mut squares: Vec<Vertex>| {
        let neighbours = squares.iter().flat_map(|&square| graph.adjacent_to(square));
        let mut attached = neighbours.filter(|vertex| points.binary_search(vertex).is_ok());
        let point = attached.next()?;
        attached.all(|other| other == point).then_some(())?;
        squares.sort_unstable();
        Some(Pocket { squares, deductions: Vec::new(), obstruction: Obstruction::Separator(vec![point]) })
    };
    Ok(graph.components_without(&removed).into_iter().filter_map(pocket).collect())
}

/// Supposes that only the `taken` squares can be ends. If forced moves then contradict each other, the squares
/// whose lack of moves led there are a pocket.
fn cluster(circuit: &Circuit, inside: Vertex, taken: &[bool], stop: &Stop) -> Result<Option<Pocket>, Stopped> {
    let (mut trial, mut journal) = (circuit.clone(), Journal::default());
    keep_ends_within(&mut trial, inside, taken);
    let obstruction = match propagate_below(&mut trial, inside, &mut journal, stop) {
        Ok(()) => return Ok(None),
        Err(Halt::Stopped(stopped)) => return Err(stopped),
        Err(Halt::Obstructed(obstruction)) => obstruction,
    };
    let deductions = journal.behind(&obstruction, &trial);
    let tight =
        deductions.iter().filter_map(|step| if let Deduction::TwoMoves(square) = step { Some(*square) } else { None });
    let short = if let Obstruction::FewMoves(square) = obstruction { Some(square) } else { None };
    let mut squares: Vec<_> = tight.chain(short).filter(|&square| !taken[square as usize]).collect();
    squares.sort_unstable();
    squares.dedup();
    Ok((!squares.is_empty()).then_some(Pocket { squares, deductions, obstruction }))
}

/// The edge to the outside from the square of a pocket that has the fewest moves, among those of a possible colour.
fn likely_end(circuit: &Circuit, inside: Vertex, pocket: &Pocket) -> Option<(Vertex, Vertex)> {
    // A path from an articulation point through the whole dead end finishes on a colour that its length fixes.
    let colour_fits = |square: Vertex| match (&circuit.colours, &pocket.obstruction) {
        (Some(colours), Obstruction::Separator(point)) => {
            (colours[square as usize] != colours[point[0] as usize]) == (pocket.squares.len() % 2 == 1)
        }
        _ => true,
    };
    let edge =
        |&square: &Vertex| Some((square, *circuit.graph.neighbours(square).last().filter(|&&last| last >= inside)?));
    let edges = pocket.squares.iter().filter(|&&square| colour_fits(square)).filter_map(edge);
    edges.min_by_key(|&(square, _)| circuit.graph.neighbours(square).len())
}
