//! The clauses for a problem's rules. They are the same for every encoding, since they use only the move variables.
//!
//! Given moves and clues need no clauses here, because they narrow the [`EncoderInput`] before it is encoded.

use ktour_cnf::{Sink, Size};
use ktour_graph::{Crossings, forced_moves};
use ktour_problem::{Invariant, Problem, Rule};
use ktour_stop::Stopped;

use crate::arcs::Arcs;
use crate::encoding::Context;
use crate::instance::EncoderInput;
use crate::{degrees, sequence};

/// An upper bound on what the rules add to a formula, in an encoding where a fixed step costs `fixed_step`.
pub(crate) fn estimate(problem: &Problem, fixed_step: Size) -> Size {
    let size = |rule: &Rule| match rule {
        Rule::GivenMoves(_) | Rule::AvoidedMoves(_) => Size::default(),
        // With clues, the start and the end become fixed steps too.
        Rule::Clues(clues) => fixed_step * (clues.len() as u128 + 2),
        Rule::Invariant(_) => {
            Size::of_variables(1) + degrees::total(problem, |degree| Size::of_clause(3) * (2 * degree).into())
        }
        Rule::FixedEdges(edges) => Size::of_clause(2) * edges.len() as u128,
        Rule::UsedMoves(moves) => Size::of_clause(2) * moves.len() as u128,
        Rule::Beginning(path) => Size::of_clause(2) * path.len() as u128,
        Rule::Order(_) => sequence::order_size(problem),
        Rule::Magic => sequence::magic_size(problem),
        Rule::Uncrossed => {
            degrees::total(problem, |degree| Size::of_clause(2) * degree.into()) * Crossings::bound(problem)
        }
    };
    problem.rules().iter().map(size).fold(Size::default(), |sum, size| sum + size)
}

/// Whether some rule has clauses over the move variables.
pub(crate) fn use_moves(problem: &Problem) -> bool {
    problem.rules().iter().any(|rule| match rule {
        Rule::GivenMoves(_) | Rule::Clues(_) | Rule::AvoidedMoves(_) => false,
        Rule::Invariant(_) | Rule::FixedEdges(_) | Rule::UsedMoves(_) | Rule::Beginning(_) => true,
        Rule::Order(_) | Rule::Magic | Rule::Uncrossed => true,
    })
}

pub(crate) fn encode(context: Context, moves: &Arcs, sink: &mut (impl Sink + ?Sized)) -> Result<(), Stopped> {
    for rule in context.instance.problem.rules() {
        match rule {
            Rule::GivenMoves(_) | Rule::Clues(_) | Rule::AvoidedMoves(_) => {}
            Rule::Invariant(invariant) => symmetric_drawing(*invariant, context, moves, sink)?,
            // These are the forced moves, below.
            Rule::FixedEdges(_) | Rule::UsedMoves(_) | Rule::Beginning(_) => {}
            // These share their step numbers, and so are encoded together below.
            Rule::Order(_) | Rule::Magic => {}
            Rule::Uncrossed => uncrossed(context, moves, sink)?,
        }
    }
    force_moves(context.instance, moves, sink);
    sequence::encode(context, moves, sink)
}

/// Each forced move is made, in either direction unless the graph is directed.
fn force_moves(instance: &EncoderInput, moves: &Arcs, sink: &mut (impl Sink + ?Sized)) {
    let vertex = |square| instance.squares().vertex(square);
    for (a, b) in forced_moves(&instance.problem).into_iter().filter_map(|(a, b)| vertex(a).zip(vertex(b))) {
        let back = moves.get(b, a).filter(|_| !instance.is_directed());
        sink.add(&moves.get(a, b).into_iter().chain(back).collect::<Vec<_>>());
    }
}

/// Of two moves that cross, at most one is made.
fn uncrossed(context: Context, moves: &Arcs, sink: &mut (impl Sink + ?Sized)) -> Result<(), Stopped> {
    let both_ways = |(a, b)| moves.get(a, b).into_iter().chain(moves.get(b, a));
    for (turn, [one, other]) in Crossings::new(&context.instance.problem).pairs(context.instance.moves()).enumerate() {
        context.stop.check_at(turn)?;
        both_ways(one).for_each(|one| both_ways(other).for_each(|other| sink.add(&[!one, !other])));
    }
    Ok(())
}

/// Each move implies its image. A symmetry of a path or a cycle keeps the direction of every move or of none, so one
/// variable says which.
fn symmetric_drawing(
    invariant: Invariant,
    context: Context,
    moves: &Arcs,
    sink: &mut (impl Sink + ?Sized),
) -> Result<(), Stopped> {
    let Context { instance, stop, .. } = context;
    let images: Vec<_> = instance.squares().images(invariant).collect();
    let forwards = sink.fresh();
    for from in instance.graph().vertices() {
        stop.check_at(from as usize)?;
        for &(to, made) in moves.leaving_to_squares(from, images.len()) {
            let image = images[from as usize].zip(images[to as usize]);
            for (otherwise, image) in [(!forwards, image), (forwards, image.map(|(a, b)| (b, a)))] {
                match image.and_then(|(a, b)| moves.get(a, b)) {
                    Some(image) => sink.add(&[otherwise, !made, image]),
                    None => sink.add(&[otherwise, !made]),
                }
            }
        }
    }
    Ok(())
}
