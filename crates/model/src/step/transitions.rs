//! The clauses that make consecutive squares one move apart.
//!
//! The textbook clause, "a position implies one of its successors at the next step", is enough for correctness. The
//! rest is redundant and is there for speed: the same clause looking backwards, and a variable for each move that says
//! that the tour makes it at some step. What a solver learns about a move holds at every step, where otherwise it
//! would have to learn the same thing for each step anew.

use ktour_cnf::{AtMostOne, Sink, exactly_one};
use ktour_problem::{Domain, Problem};
use ktour_stop::Stopped;

use super::positions::Positions;
use crate::arcs::Arcs;
use crate::encoding::Context;
use crate::options::ModelOptions;

/// The at-most-one encoding for the moves at a vertex. On a board they are few, so pairwise is best.
pub(super) fn moves_amo(problem: &Problem, options: &ModelOptions) -> AtMostOne {
    match problem.domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => AtMostOne::Pairwise,
        Domain::Graph(_) => options.amo,
    }
}

/// Writes the clauses, and returns the variables of the moves.
pub(super) fn encode(
    context: Context,
    positions: &Positions,
    sink: &mut (impl Sink + ?Sized),
) -> Result<Arcs, Stopped> {
    let Context { instance, options, stop, .. } = context;
    let (steps, closed) = (positions.steps(), instance.problem.is_closed());
    let mut moves = Arcs::new(steps);
    for from in instance.graph().vertices() {
        instance.successors[from as usize].iter().for_each(|&to| moves.push(from, to, sink.fresh()));
    }
    let Arcs { leaving, entering } = &moves;
    for vertex in instance.graph().vertices() {
        stop.check()?;
        for (arcs, end) in [(leaving, steps - 1), (entering, 0)] {
            let mut lits: Vec<_> = arcs[vertex as usize].iter().map(|&(_, lit)| lit).collect();
            // Being the end of an open tour takes the place of a move.
            lits.extend(positions.get(vertex, end).filter(|_| !closed));
            exactly_one(sink, &lits, moves_amo(&instance.problem, options));
        }
        moves.forbid_two_cycles(vertex, sink);
    }
    let mut clause = Vec::new();
    for step in 0..steps {
        stop.check()?;
        stop.report("encoding moves", step as u64, Some(steps as u64));
        let after = (closed || step + 1 < steps).then_some((step + 1) % steps);
        let before = (closed || step > 0).then_some((step + steps - 1) % steps);
        for (vertex, here) in positions.at_step(step) {
            for (other_step, arcs) in [(after, leaving), (before, entering)] {
                let Some(other_step) = other_step else { continue };
                clause.clear();
                clause.push(!here);
                for &(other, made) in &arcs[vertex as usize] {
                    let there = positions.get(other, other_step);
                    match there {
                        Some(there) => sink.add(&[!here, !made, there]),
                        None => sink.add(&[!here, !made]),
                    }
                    clause.extend(there);
                }
                sink.add(&clause);
            }
        }
    }
    Ok(moves)
}
