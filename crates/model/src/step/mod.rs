//! The position-at-step encoding: a variable for "the tour is on this square at this step".
//!
//! Each step has exactly one square, each square exactly one step, and consecutive squares are one move apart.
//! Positions of the wrong colour have no variable, and those too far from a fixed square are false.
//!
//! A closed tour is rooted: step 0 is its lowest clue, or else a square with the fewest moves, whatever the start.
//! Without symmetry breaking, the models over the position variables are therefore the directed paths or the
//! directed cycles, once each.

mod estimate;
mod positions;
mod transitions;

use ktour_cnf::{Amo, Sink, exactly_one};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::route::Route;
use crate::schedule::Schedule;
use crate::{Breaking, ModelOptions, breaking, drawing};
pub(crate) use estimate::estimate;
pub(crate) use positions::Positions;

pub(crate) fn encode(
    route: &Route,
    schedule: Schedule,
    options: &ModelOptions,
    sink: &mut (impl Sink + ?Sized),
    stop: &Stop,
) -> Result<Positions, Stopped> {
    let positions = Positions::allocate(schedule, sink, stop)?;
    permutation(&positions, options.amo, sink, stop)?;
    let moves = transitions::encode(route, &positions, options, sink, stop)?;
    drawing::encode(route, &moves, sink, stop)?;
    match options.breaking {
        Breaking::None => {}
        Breaking::Fast => {
            let at_step = |step| positions.at_step(step).collect::<Vec<_>>();
            let (firsts, lasts) = (at_step(usize::from(route.first.is_some())), at_step(positions.steps() - 1));
            breaking::fast(route, &positions.schedule, &firsts, &lasts, sink);
        }
        Breaking::Full => breaking::full(route, &positions.schedule, &moves, sink, stop)?,
    }
    Ok(positions)
}

/// Exactly one square a step, and exactly one step a square.
fn permutation(positions: &Positions, amo: Amo, sink: &mut (impl Sink + ?Sized), stop: &Stop) -> Result<(), Stopped> {
    let steps = positions.steps();
    for step in 0..steps {
        stop.check()?;
        stop.report("encoding steps", step as u64, Some(steps as u64));
        exactly_one(sink, &positions.at_step(step).map(|(_, lit)| lit).collect::<Vec<_>>(), amo);
        stop.check()?;
        exactly_one(sink, &positions.of_vertex(step as Vertex).collect::<Vec<_>>(), amo);
    }
    Ok(())
}
