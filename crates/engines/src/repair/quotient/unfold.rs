//! From a walk through the orbits back to the squares of a tour.

use std::collections::HashSet;

use ktour_problem::Vertex;

use super::orbits::Orbits;

/// The tour that goes round `cycle` once for each image. `None` if the squares fall into several subtours instead,
/// because one round does not end on an image of its first square that leads on to all the others.
pub(super) fn repeated(orbits: &Orbits, cycle: &[Vertex]) -> Option<Vec<Vertex>> {
    let round = || cycle.iter().chain(&cycle[..1]).copied();
    let turns = |walk: &[Vertex]| {
        let (first, last) = (walk[0], walk[walk.len() - 1]);
        let images = std::iter::successors(Some(first), |&square| Some(orbits.image(square)));
        images.take(orbits.order).position(|image| image == last).filter(|turns| turns % 2 == 1)
    };
    let (mut tour, turns) = [false, true].into_iter().find_map(|swerve| {
        let walk = lift(orbits, round(), swerve)?;
        turns(&walk).map(|turns| (walk, turns))
    })?;
    tour.pop();
    for place in 0..cycle.len() * (orbits.order - 1) {
        tour.push((0..turns).fold(tour[place], |square, _| orbits.image(square)));
    }
    Some(tour)
}

/// The tour that goes out along `path` and back along its image. A square that is its own image is passed once.
pub(super) fn there_and_back(orbits: &Orbits, path: &[Vertex]) -> Option<Vec<Vertex>> {
    let mut tour = lift(orbits, path.iter().copied(), false)?;
    let back = tour.iter().rev().map(|&square| (square, orbits.image(square)));
    let back: Vec<_> = back.filter(|(square, image)| square != image).map(|(_, image)| image).collect();
    tour.extend(back);
    Some(tour)
}

/// A walk over squares of these orbits. Where two moves lead to the next orbit it takes a given one, or else the
/// first. With `swerve` it once takes another, an odd number of turns from the first, and is `None` if it cannot.
fn lift(orbits: &Orbits, mut labels: impl Iterator<Item = Vertex>, mut swerve: bool) -> Option<Vec<Vertex>> {
    let images = |&arc: &(Vertex, Vertex)| {
        std::iter::successors(Some(arc), |&(a, b)| Some((orbits.image(a), orbits.image(b)))).take(orbits.order)
    };
    let given: HashSet<_> = orbits.given.iter().flat_map(images).flat_map(|(a, b)| [(a, b), (b, a)]).collect();
    let mut at = orbits.firsts[labels.next()? as usize];
    let mut walk = vec![at];
    for label in labels {
        let choices = || orbits.around(at).filter(|&to| orbits.label(to) == label);
        let first = choices().next()?;
        let other = || choices().find(|&to| orbits.image(to) == first || orbits.image(first) == to);
        at = match choices().find(|&to| given.contains(&(at, to))) {
            Some(to) => to,
            None => swerve.then(other).flatten().inspect(|_| swerve = false).unwrap_or(first),
        };
        walk.push(at);
    }
    (!swerve).then_some(walk)
}
