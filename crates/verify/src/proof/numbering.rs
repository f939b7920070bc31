//! Variables that say which square each step is on, added to an edge formula so that it can speak of clues, of an
//! order and of directions. The clauses against crossing moves come with them.
//!
//! Clausal proofs refer to them, so their order and the meaning of the clauses are part of the proof format. Together
//! with the edge formula's clauses, the models are exactly the tours, unless those must be magic.

use ktour_cnf::{Formula, Lit, Sink};
use ktour_problem::{Rule, Vertex};
use ktour_stop::Stop;

use super::error::ProofError;
use super::formula::EdgeFormula;
use super::graph::ProofGraph;
use crate::crossings::all_crossings;

/// The most pairs of a step and a move from a square that it may be on.
const MAX_PAIRS: usize = 1 << 24;

/// Up to this many variables exclude each other pair by pair.
pub const PAIRWISE: usize = 6;

/// Adds the numbering to the edge formula of all the vertices of a plain form.
pub(super) fn add(edges: &mut EdgeFormula, stop: &Stop) -> Result<(), ProofError> {
    let EdgeFormula { states, variables, formula, .. } = edges;
    let (graph, all_neighbours) = (states.graph(), states.all_neighbours());
    let (problem, count) = (graph.problem(), graph.inside() as usize);
    let squares = candidates(graph, &all_neighbours, stop)?;
    let by_step: Vec<Vec<Lit>> = squares.iter().map(|all| all.iter().map(|_| formula.fresh()).collect()).collect();
    // The variable that puts a step on a square, if the step exists and may be there.
    let on = |step: Option<usize>, square: Vertex| Some(by_step[step?][squares[step?].binary_search(&square).ok()?]);
    let leads = |from: Vertex, to: Vertex| {
        from.max(to) >= graph.inside() || problem.network().is_none_or(|network| network.leads(from, to))
    };
    let mut by_square = vec![Vec::new(); count];
    for (&square, &here) in squares.iter().flatten().zip(by_step.iter().flatten()) {
        by_square[square as usize].push(here);
    }
    for choices in by_step.iter().chain(&by_square) {
        stop.check()?;
        exactly_one(formula, choices);
    }
    for step in 0..count {
        stop.check()?;
        let before = (step > 0 || problem.is_closed()).then_some((step + count - 1) % count);
        let after = (step + 1 < count || problem.is_closed()).then_some((step + 1) % count);
        for (&square, &here) in squares[step].iter().zip(&by_step[step]) {
            let neighbours = &all_neighbours[square as usize];
            // The step before and the step after are on neighbours.
            for (side, is_after) in [(before, false), (after, true)].into_iter().filter(|(side, _)| side.is_some()) {
                let goes = |&&other: &&Vertex| if is_after { leads(square, other) } else { leads(other, square) };
                let near = neighbours.iter().filter(goes).filter_map(|&other| on(side, other));
                formula.add(&near.chain([!here]).collect::<Vec<_>>());
            }
            // An edge is used just if it joins successive steps, or leads from the first or the last to the outside.
            for (other, edge) in neighbours.iter().filter_map(|&other| Some((other, variables.get(square, other)?))) {
                let (from, to) = (on(before, other), on(after, other));
                to.into_iter().for_each(|to| formula.add(&[!here, !to, edge]));
                if other < graph.inside() || before.and(after).is_some() {
                    formula.add(&[!here, !edge].into_iter().chain(from).chain(to).collect::<Vec<_>>());
                }
            }
        }
        let mut require_move = |from, to| {
            if let Some(here) = on(Some(step), graph.number(from)) {
                formula.add(&on(after, graph.number(to)).into_iter().chain([!here]).collect::<Vec<_>>());
            }
        };
        problem.given_moves().iter().for_each(|&(from, to)| require_move(from, to));
        problem.beginning().first_chunk().into_iter().for_each(|&[from, to]| require_move(from, to));
    }
    for rule in problem.rules() {
        match rule {
            Rule::Order(order) if order.len() * count * count > MAX_PAIRS => return Err(ProofError::TooLarge),
            Rule::Order(order) => {
                for (pair, step) in order.windows(2).flat_map(|pair| (0..count).map(move |step| (pair, step))) {
                    let Some(later) = on(Some(step), graph.number(pair[1])) else { continue };
                    let earlier = (0..step).filter_map(|earlier| on(Some(earlier), graph.number(pair[0])));
                    formula.add(&earlier.chain([!later]).collect::<Vec<_>>());
                }
            }
            Rule::Uncrossed => {
                let moves = variables.edges.iter().filter_map(|&(a, b)| graph.square(a).zip(graph.square(b)));
                let mut pairs = all_crossings(moves);
                pairs.iter_mut().for_each(|pair| pair.sort_unstable());
                pairs.sort_unstable();
                for pair in pairs {
                    let edges = pair.into_iter().filter_map(|(a, b)| variables.get(graph.number(a), graph.number(b)));
                    formula.add(&edges.map(|edge| !edge).collect::<Vec<_>>());
                }
            }
            // The candidates express the clues, and the clauses above the directions.
            Rule::Clues(_) | Rule::GivenMoves(_) | Rule::Beginning(_) => {}
            // The edge formula expresses these.
            Rule::Invariant(_) | Rule::FixedEdges(_) | Rule::AvoidedMoves(_) | Rule::UsedMoves(_) => {}
            // Leaving a rule out only makes the formula harder to refute.
            Rule::Magic => {}
        }
    }
    edges.candidates = squares;
    Ok(())
}

/// For each step from 0, the squares where a walk can be then, ascending. The walk must be on each clue's square at
/// that clue's step, and at no other.
fn candidates(graph: &ProofGraph, neighbours: &[Vec<Vertex>], stop: &Stop) -> Result<Vec<Vec<Vertex>>, ProofError> {
    let count = graph.inside() as usize;
    let (mut clue_of, mut has_clue) = (vec![None; count], vec![false; count]);
    for (step, square) in graph.problem().known_steps() {
        clue_of[step as usize - 1] = Some(graph.number(square));
        has_clue[graph.number(square) as usize] = true;
    }
    let fits = |step: usize, square: Vertex| match clue_of[step] {
        Some(clue) => square == clue,
        None => square < graph.inside() && !has_clue[square as usize],
    };
    let mut pairs = 0;
    let mut one_move_from = |squares: &[Vertex], step: usize| {
        stop.check()?;
        let moves = squares.iter().flat_map(|&square| &neighbours[square as usize]).inspect(|_| pairs += 1);
        let mut reached: Vec<_> = moves.copied().filter(|&square| fits(step, square)).collect();
        reached.sort_unstable();
        reached.dedup();
        if pairs > MAX_PAIRS { Err(ProofError::TooLarge) } else { Ok(reached) }
    };
    // One pass goes forwards from the first clue, and another backwards from the last step.
    let first = clue_of.iter().position(Option::is_some).unwrap_or(0);
    let mut steps = vec![Vec::new(); count];
    steps[first] = (0..graph.inside()).filter(|&square| fits(first, square)).collect();
    for step in first + 1..count {
        steps[step] = one_move_from(&steps[step - 1], step)?;
    }
    for step in (0..count - 1).rev() {
        let mut reached = one_move_from(&steps[step + 1], step)?;
        reached.retain(|square| step < first || steps[step].binary_search(square).is_ok());
        steps[step] = reached;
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
