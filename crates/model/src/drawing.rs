//! The rules about which moves are made: a graph's fixed edges, and a symmetric drawing. They are the same for every
//! scheme.

use ktour_cnf::{Sink, Size};
use ktour_problem::Problem;
use ktour_stop::{Stop, Stopped};

use crate::arcs::Arcs;
use crate::degrees;
use crate::route::Route;

/// An upper bound on what [`encode`] adds.
pub(crate) fn estimate(problem: &Problem) -> Size {
    let fixed = Size::of_clause(2) * problem.fixed_edges().len() as u128;
    if problem.invariant().is_none() {
        return fixed;
    }
    fixed + Size::of_variables(1) + degrees::total(problem, |degree| Size::of_clause(3) * (2 * degree).into())
}

pub(crate) fn encode(route: &Route, moves: &Arcs, sink: &mut (impl Sink + ?Sized), stop: &Stop) -> Result<(), Stopped> {
    if let Some(network) = route.problem.network() {
        for &(a, b) in route.problem.fixed_edges() {
            let back = moves.get(b, a).filter(|_| !network.is_directed());
            sink.add(&moves.get(a, b).into_iter().chain(back).collect::<Vec<_>>());
        }
    }
    let Some(images) = route.invariant_images() else { return Ok(()) };
    // A symmetry of a path or a cycle keeps the direction of every move, or else of none.
    let forwards = sink.fresh();
    for from in route.graph().vertices() {
        stop.check_at(from as usize)?;
        // A move to the outside is not drawn.
        for &(to, made) in moves.leaving[from as usize].iter().filter(|&&(to, _)| (to as usize) < images.len()) {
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
