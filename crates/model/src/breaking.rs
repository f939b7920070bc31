//! Symmetry breaking, the same for every encoding.
//!
//! Each constraint takes a group of symmetries that map the formula's tours to the formula's tours, and a feature of a
//! tour on which that group acts. It keeps the tours whose feature comes first in its orbit, so every class keeps one.
//! Where the feature is the whole set of moves, this is the lex-leader constraint (Crawford and others 1996), and every
//! class keeps exactly one.

use ktour_cnf::{Lit, Sink, Size};
use ktour_problem::{Domain, Problem, Symmetry, Vertex};
use ktour_stop::Stopped;

use crate::arcs::Arcs;
use crate::degrees;
use crate::encoding::{Context, Variables};
use crate::instance::EncoderInput;
use crate::options::SymmetryBreaking;
use crate::schedule::Schedule;

/// An upper bound on what `breaking` adds.
pub(crate) fn estimate(problem: &Problem, breaking: SymmetryBreaking) -> Size {
    let (squares, degree) = (u128::from(problem.square_count()), problem.moves().max_degree() as u128);
    match breaking {
        SymmetryBreaking::None => Size::default(),
        SymmetryBreaking::Fast => Size::of_clause(degree + 1) * degree + Size::of_clause(1) * squares,
        SymmetryBreaking::Full => {
            let others = match problem.domain() {
                Domain::Graph(_) => 1,
                Domain::Grid(grid) if grid.board().rows() == grid.board().cols() => 15,
                Domain::Grid(_) => 7,
                Domain::Cuboid(_) => 95,
            };
            degrees::total(problem, |degree| (Size::of_variables(1) + Size::of_clause(3) * 3) * degree.into()) * others
        }
    }
}

pub(crate) fn encode(context: Context, tour: &Variables, sink: &mut (impl Sink + ?Sized)) -> Result<(), Stopped> {
    match context.options.breaking {
        SymmetryBreaking::None => {}
        SymmetryBreaking::Fast => at_the_ends(context.instance, context.schedule, tour, sink),
        SymmetryBreaking::Full => lex_leader(context, &tour.moves, sink)?,
    }
    Ok(())
}

/// A few short clauses about the first step that is not fixed and, in a closed tour, the last.
fn at_the_ends(instance: &EncoderInput, schedule: &Schedule, variables: &Variables, sink: &mut (impl Sink + ?Sized)) {
    let Variables { firsts, lasts, .. } = variables;
    let mut group = Symmetry::all_of(&instance.problem);
    if let Some(root) = instance.root() {
        // The feature is the pair of squares before and after the root.
        group.retain(|&symmetry| instance.image(symmetry, root) == root);
        let is_near = |&&(vertex, _): &&(Vertex, Lit)| instance.graph().adjacent(root, vertex);
        let lasts: Vec<_> = lasts.iter().filter(is_near).copied().collect();
        for &(second, at_second) in firsts.iter().filter(is_near) {
            let is_least = |last: Vertex| {
                let pair = (instance.square(last), instance.square(second));
                last != second && group.iter().all(|symmetry| pair <= symmetry.apply_to_pair(pair))
            };
            let allowed = lasts.iter().filter(|&&(last, _)| is_least(last)).map(|&(_, at_last)| at_last);
            sink.add(&std::iter::once(!at_second).chain(allowed).collect::<Vec<Lit>>());
        }
    } else {
        // The feature is the first square that is not fixed.
        group.retain(|&symmetry| !symmetry.reverses() && keeps_first_colour(instance, schedule, symmetry));
        for &(vertex, here) in firsts {
            if group.iter().any(|&symmetry| instance.image(symmetry, vertex) < vertex) {
                sink.add(&[!here]);
            }
        }
    }
}

/// Keeps the tours whose moves, as a string of truth values, are no less than those of any image.
///
/// A set of moves has no first square, so it does not matter that a symmetry may move the root. A symmetric tour
/// equals some of its images, which "no less" allows.
fn lex_leader(context: Context, moves: &Arcs, sink: &mut (impl Sink + ?Sized)) -> Result<(), Stopped> {
    let Context { instance, schedule, stop, .. } = context;
    for symmetry in Symmetry::all_of(&instance.problem).into_iter().skip(1) {
        if !instance.problem.is_closed() && !keeps_first_colour(instance, schedule, symmetry) {
            continue;
        }
        let images: Vec<_> = instance.graph().vertices().map(|vertex| instance.image(symmetry, vertex)).collect();
        let map = |(from, to): (Vertex, Vertex)| {
            let (from, to) = (images[from as usize], images[to as usize]);
            if symmetry.reverses() { (to, from) } else { (from, to) }
        };
        // This literal is true if the two strings are equal so far.
        let mut tied = None::<Lit>;
        for from in instance.graph().vertices() {
            stop.check_at(from as usize)?;
            for &(to, own) in moves.leaving_to_squares(from, images.len()) {
                let arc = (from, to);
                // If the symmetry swaps two moves, comparing the earlier one is enough.
                if map(arc) <= arc && map(map(arc)) == arc {
                    continue;
                }
                // If the image of a move is ruled out, no tour makes either, so they tie.
                let Some(other) = moves.get(map(arc).0, map(arc).1) else { continue };
                let still = sink.fresh();
                for [a, b] in [[own, !other], [own, still], [!other, still]] {
                    match tied {
                        Some(tied) => sink.add(&[!tied, a, b]),
                        None => sink.add(&[a, b]),
                    }
                }
                tied = Some(still);
            }
        }
    }
    Ok(())
}

/// Whether the image of an open tour starts on the same colour. Where the schedule chose that colour freely, it has
/// already halved each class, and the symmetries that respect the choice are the group that is left to break.
fn keeps_first_colour(instance: &EncoderInput, schedule: &Schedule, symmetry: Symmetry) -> bool {
    let step = if symmetry.reverses() { schedule.steps() - 1 } else { 0 };
    schedule.class_of(instance.image(symmetry, schedule.classes[0][0])) == schedule.class_at(step)
}
