//! The direct, position-at-step encoding: a variable for "the tour is on this square at this step".
//!
//! Each step has exactly one square, each square exactly one step, and consecutive squares are one move apart.
//! Positions of the wrong colour have no variable, and those that the schedule rules out are false.
//!
//! A closed tour is rooted: step 0 is its lowest clue, or else a square with the fewest moves, whatever the start.
//! Without symmetry breaking, the models over the position variables are therefore the directed paths or the
//! directed cycles, once each.

mod positions;
mod transitions;

use std::sync::Arc;

use ktour_cnf::{AtMostOne, Sink, Size, at_most_one_size, exactly_one};
use ktour_graph::colours::dark_and_light;
use ktour_problem::{Problem, Vertex};
use ktour_stop::Stopped;

use crate::degrees;
use crate::encoding::{Context, Encoder, Layout, Variables};
use crate::instance::EncoderInput;
use crate::options::{ModelOptions, SymmetryBreaking};
use crate::schedule::Schedule;
use positions::Positions;

pub(crate) struct StepEncoding;

impl<S: Sink + ?Sized> Encoder<S> for StepEncoding {
    fn estimate(&self, problem: &Problem, options: &ModelOptions) -> Size {
        let squares = problem.square_count();
        let width = if colours_are_known(problem, options.breaking) { squares.div_ceil(2) } else { squares };
        let exactly_one = |amo: AtMostOne, count: u64| Size::of_clause(count.into()) + at_most_one_size(count, amo);
        degrees::total(problem, |degree| {
            let some_neighbour = Size::of_clause((degree + 1).into());
            let position = Size::of_variables(1) + (some_neighbour + Size::of_clause(3) * degree.into()) * 2;
            let moves = (Size::of_variables(1) + Size::of_clause(2)) * degree.into()
                + exactly_one(transitions::moves_amo(problem, options), degree + 1) * 2;
            position * width.into() + exactly_one(options.amo, width) * 2 + moves
        })
    }

    /// A fixed step only makes other positions false, and a false position takes fewer clauses than a free one.
    fn fixed_step_size(&self, _: &Problem) -> Size {
        Size::default()
    }

    fn layout(&self, _: &EncoderInput, schedule: &Arc<Schedule>) -> Arc<dyn Layout> {
        Arc::new(Positions::new(schedule, 0))
    }

    fn encode(&self, context: Context, sink: &mut S) -> Result<Variables, Stopped> {
        let Context { instance, schedule, options, stop } = context;
        let (positions, steps) = (Positions::allocate(schedule, sink, stop)?, schedule.steps());
        // The positions form a permutation matrix.
        for step in 0..steps {
            stop.check()?;
            stop.report("encoding steps", step as u64, Some(steps as u64));
            exactly_one(sink, &positions.at_step(step).map(|(_, lit)| lit).collect::<Vec<_>>(), options.amo);
            stop.check()?;
            exactly_one(sink, &positions.of_vertex(step as Vertex).collect::<Vec<_>>(), options.amo);
        }
        let moves = Arc::new(transitions::encode(context, &positions, sink)?);
        let [firsts, lasts] =
            [usize::from(instance.first.is_some()), steps - 1].map(|at| positions.at_step(at).collect());
        Ok(Variables { layout: Arc::new(positions), moves, firsts, lasts })
    }
}

/// Whether the geometry alone shows that each step has one colour.
fn colours_are_known(problem: &Problem, breaking: SymmetryBreaking) -> bool {
    let anchored = problem.is_closed() || problem.start().is_some() || problem.end().is_some();
    problem.grid().and_then(dark_and_light).is_some()
        && (anchored || breaking != SymmetryBreaking::None || !problem.square_count().is_multiple_of(2))
}
