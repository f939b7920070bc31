//! Variables that say which square each step is on, added to an edge formula so that it can speak of clues.
//!
//! Clausal proofs refer to them, so their order and the meaning of the clauses are part of the proof format. Together
//! with the edge formula's clauses, the models are exactly the tours.

use std::collections::{BTreeMap, BTreeSet};

use ktour_cnf::{Formula, Lit, Sink};
use ktour_problem::{Rule, Vertex};
use ktour_stop::Stop;

use super::error::ProofError;
use super::formula::EdgeFormula;
use super::graph::ProofGraph;

/// The most pairs of a step and a move from a square that it may be on.
const MAX_PAIRS: usize = 1 << 24;

/// Up to this many variables exclude each other pair by pair.
const PAIRWISE: usize = 6;

/// Adds the numbering to the edge formula of all the vertices of a plain form.
pub(super) fn add(edges: &mut EdgeFormula, stop: &Stop) -> Result<(), ProofError> {
    let EdgeFormula { states, variables, formula, .. } = edges;
    let (graph, all_neighbours) = (states.graph(), states.all_neighbours());
    let (problem, count) = (graph.problem(), graph.inside() as usize);
    // For each step, the variable of each square that it may be on.
    let mut steps: Vec<BTreeMap<Vertex, Lit>> = Vec::new();
    for squares in candidates(graph, &all_neighbours, stop)? {
        steps.push(squares.into_iter().map(|square| (square, formula.fresh())).collect());
    }
    let mut by_square = vec![Vec::new(); count];
    steps.iter().flatten().for_each(|(&square, &here)| by_square[square as usize].push(here));
    for choices in steps.iter().map(|squares| squares.values().copied().collect()).chain(by_square) {
        stop.check()?;
        exactly_one(formula, &choices);
    }
    for (step, squares) in steps.iter().enumerate() {
        stop.check()?;
        let beside = |other: usize, exists: bool| (exists || problem.is_closed()).then(|| &steps[other % count]);
        let [before, after] = [beside(step + count - 1, step > 0), beside(step + 1, step + 1 < count)];
        for (&square, &here) in squares {
            let neighbours = &all_neighbours[square as usize];
            for side in [before, after].into_iter().flatten() {
                let near = neighbours.iter().filter_map(|other| side.get(other).copied());
                formula.add(&near.chain([!here]).collect::<Vec<_>>());
            }
            for (other, edge) in neighbours.iter().filter_map(|&other| Some((other, variables.get(square, other)?))) {
                let [from, to] = [before, after].map(|side| side?.get(&other).copied());
                to.into_iter().for_each(|to| formula.add(&[!here, !to, edge]));
                if other < graph.inside() || before.and(after).is_some() {
                    formula.add(&[!here, !edge].into_iter().chain(from).chain(to).collect::<Vec<_>>());
                }
            }
        }
        for rule in problem.rules() {
            let given = match rule {
                Rule::GivenMoves(given) => given,
                // The candidates express the clues, and the edge formula expresses the rest.
                Rule::Clues(_) | Rule::Invariant(_) | Rule::FixedEdges(_) => continue,
            };
            for &(from, to) in given {
                let next = after.and_then(|after| after.get(&graph.number(to)).copied());
                if let Some(&here) = squares.get(&graph.number(from)) {
                    formula.add(&next.into_iter().chain([!here]).collect::<Vec<_>>());
                }
            }
        }
    }
    Ok(())
}

/// For each step, the squares where a walk can be then, if it is on each clue's square at that clue's step only.
fn candidates(
    graph: &ProofGraph,
    neighbours: &[Vec<Vertex>],
    stop: &Stop,
) -> Result<Vec<BTreeSet<Vertex>>, ProofError> {
    let known = graph.problem().known_steps().into_iter();
    let clues: BTreeMap<_, _> = known.map(|(step, square)| (step as usize - 1, graph.number(square))).collect();
    let taken: BTreeSet<_> = clues.values().copied().collect();
    let fits = |step, square| match clues.get(&step) {
        Some(&clue) => square == clue,
        None => square < graph.inside() && !taken.contains(&square),
    };
    let mut pairs = 0;
    let mut onward = |squares: &BTreeSet<Vertex>, step: usize| {
        stop.check()?;
        let moves = squares.iter().flat_map(|&square| &neighbours[square as usize]).inspect(|_| pairs += 1);
        let reached: BTreeSet<_> = moves.copied().filter(|&square| fits(step, square)).collect();
        if pairs > MAX_PAIRS { Err(ProofError::TooLarge) } else { Ok(reached) }
    };
    let first = clues.keys().next().copied().unwrap_or(0);
    let mut steps = vec![BTreeSet::new(); graph.inside() as usize];
    if let Some(squares) = steps.get_mut(first) {
        squares.extend((0..graph.inside()).filter(|&square| fits(first, square)));
    }
    for step in first + 1..steps.len() {
        steps[step] = onward(&steps[step - 1], step)?;
    }
    for step in (0..steps.len().saturating_sub(1)).rev() {
        let back = onward(&steps[step + 1], step)?;
        steps[step] = if step < first { back } else { &back & &steps[step] };
    }
    Ok(steps)
}

/// The pairwise encoding for a few choices, and the sequential one (Sinz 2005) for more.
fn exactly_one(formula: &mut Formula, choices: &[Lit]) {
    formula.add(choices);
    if choices.len() <= PAIRWISE {
        for (index, &a) in choices.iter().enumerate() {
            choices[..index].iter().for_each(|&b| formula.add(&[!a, !b]));
        }
        return;
    }
    let mut earlier = choices[0];
    for &choice in &choices[1..] {
        let so_far = formula.fresh();
        [[!earlier, !choice], [!earlier, so_far], [!choice, so_far]].iter().for_each(|clause| formula.add(clause));
        earlier = so_far;
    }
}
