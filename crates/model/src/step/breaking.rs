//! Cheap symmetry breaking.
//!
//! Each rule takes a group of symmetries that map the formula's tours to the formula's tours, and a feature of a tour
//! on which that group acts. It keeps the tours whose feature is the least of its orbit, so every class keeps one.

use ktour_board::{Symmetry, Vertex};
use ktour_cnf::{Lit, Sink};

use super::positions::Positions;
use super::route::Route;

pub(super) fn fast(route: &Route, positions: &Positions, sink: &mut (impl Sink + ?Sized)) {
    let group = Symmetry::all_of(&route.problem);
    match route.first {
        Some(root) if route.problem.is_closed() => around_root(route, root, group, positions, sink),
        _ => first_free_step(route, group, positions, sink),
    }
}

/// The feature is the pair of squares before and after the root, under the symmetries that leave the root in place.
fn around_root(
    route: &Route,
    root: Vertex,
    mut group: Vec<Symmetry>,
    positions: &Positions,
    sink: &mut (impl Sink + ?Sized),
) {
    group.retain(|symmetry| symmetry.apply(route.square(root)) == route.square(root));
    let lasts: Vec<_> = positions.at_step(positions.steps() - 1).collect();
    for (second, at_second) in positions.at_step(1) {
        let is_least = |last: Vertex| {
            let pair = (route.square(last), route.square(second));
            last != second && group.iter().all(|symmetry| pair <= symmetry.apply_to_pair(pair))
        };
        let allowed = lasts.iter().filter(|&&(last, _)| is_least(last)).map(|&(_, at_last)| at_last);
        sink.add(&std::iter::once(!at_second).chain(allowed).collect::<Vec<Lit>>());
    }
}

/// The feature is the first square that is not fixed, under the symmetries that keep the direction. One that swaps the
/// colours is left out: where the first colour was chosen freely, it would undo that choice.
fn first_free_step(route: &Route, group: Vec<Symmetry>, positions: &Positions, sink: &mut (impl Sink + ?Sized)) {
    for (vertex, here) in positions.at_step(usize::from(route.first.is_some())) {
        let forward = group.iter().filter(|symmetry| !symmetry.reverses());
        let mut images = forward.filter_map(|symmetry| route.vertex(symmetry.apply(route.square(vertex))));
        if images.any(|image| image < vertex && positions.same_class(image, vertex)) {
            sink.add(&[!here]);
        }
    }
}
