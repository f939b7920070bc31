//! Symmetry breaking, the same for every scheme.
//!
//! Each rule takes a group of symmetries that map the formula's tours to the formula's tours, and a feature of a tour
//! on which that group acts. It keeps the tours whose feature comes first in its orbit, so every class keeps one. Where
//! the feature is the whole set of moves, every class keeps exactly one (Crawford and others 1996).

use ktour_cnf::{Lit, Sink, Size};
use ktour_problem::{Problem, Symmetry, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::arcs::Arcs;
use crate::route::Route;
use crate::schedule::Schedule;
use crate::{Breaking, degrees};

/// The vertices that can take one place in the tour, each with the literal that says it does.
type Candidates = [(Vertex, Lit)];

/// An upper bound on what `breaking` adds.
pub(crate) fn estimate(problem: &Problem, breaking: Breaking) -> Size {
    let (squares, degree) = (u128::from(problem.square_count()), problem.moves().max_degree() as u128);
    match breaking {
        Breaking::None => Size::default(),
        Breaking::Fast => Size::of_clause(degree + 1) * degree + Size::of_clause(1) * squares,
        Breaking::Full => {
            let others = match problem.network() {
                Some(_) => 1,
                None if problem.board().rows() == problem.board().cols() => 15,
                None => 7,
            };
            degrees::total(problem, |degree| (Size::of_variables(1) + Size::of_clause(3) * 3) * degree.into()) * others
        }
    }
}

/// A few short clauses about the first step that is not fixed and, in a closed tour, the last.
pub(crate) fn fast(
    route: &Route,
    schedule: &Schedule,
    firsts: &Candidates,
    lasts: &Candidates,
    sink: &mut (impl Sink + ?Sized),
) {
    let mut group = Symmetry::all_of(&route.problem);
    if let Some(root) = route.root() {
        // The feature is the pair of squares before and after the root.
        group.retain(|&symmetry| route.image(symmetry, root) == root);
        for &(second, at_second) in firsts {
            let is_least = |last: Vertex| {
                let pair = (route.square(last), route.square(second));
                last != second && group.iter().all(|symmetry| pair <= symmetry.apply_to_pair(pair))
            };
            let allowed = lasts.iter().filter(|&&(last, _)| is_least(last)).map(|&(_, at_last)| at_last);
            sink.add(&std::iter::once(!at_second).chain(allowed).collect::<Vec<Lit>>());
        }
    } else {
        // The feature is the first square that is not fixed.
        group.retain(|&symmetry| !symmetry.reverses() && keeps_first_colour(route, schedule, symmetry));
        for &(vertex, here) in firsts {
            if group.iter().any(|&symmetry| route.image(symmetry, vertex) < vertex) {
                sink.add(&[!here]);
            }
        }
    }
}

/// Keeps the tours whose moves, as a string of truth values, are no less than those of any image.
///
/// A set of moves has no first square, so it does not matter that a symmetry may move the root. A symmetric tour
/// equals some of its images, which "no less" allows.
pub(crate) fn full(
    route: &Route,
    schedule: &Schedule,
    moves: &Arcs,
    sink: &mut (impl Sink + ?Sized),
    stop: &Stop,
) -> Result<(), Stopped> {
    for symmetry in Symmetry::all_of(&route.problem).into_iter().skip(1) {
        if !route.problem.is_closed() && !keeps_first_colour(route, schedule, symmetry) {
            continue;
        }
        let images: Vec<_> = route.graph().vertices().map(|vertex| route.image(symmetry, vertex)).collect();
        let map = |(from, to): (Vertex, Vertex)| {
            let (from, to) = (images[from as usize], images[to as usize]);
            if symmetry.reverses() { (to, from) } else { (from, to) }
        };
        // True if the two strings agree so far.
        let mut tied = None::<Lit>;
        for from in route.graph().vertices() {
            stop.check_at(from as usize)?;
            for &(to, own) in moves.leaving[from as usize].iter().filter(|&&(to, _)| (to as usize) < images.len()) {
                let arc = (from, to);
                // Of two moves that change places, the later one ties if the earlier one did.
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
fn keeps_first_colour(route: &Route, schedule: &Schedule, symmetry: Symmetry) -> bool {
    let step = if symmetry.reverses() { schedule.steps() - 1 } else { 0 };
    schedule.class_of(route.image(symmetry, schedule.classes[0][0])) == schedule.class_at(step)
}
