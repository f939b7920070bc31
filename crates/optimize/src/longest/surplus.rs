//! A short cut for a large board that has no tour only because one colour has too many squares.
//!
//! Every path leaves out at least that surplus. So a tour of the board without it is a longest path, and the solver can
//! find one without building a graph.

use std::collections::BTreeSet;

use fastrand::Rng;
use ktour_graph::colours::{dark_and_light, is_light_square};
use ktour_problem::{Domain, Grid, Problem, ProblemBuilder, Square};
use ktour_solve::{Engine, Options, SolveError};
use ktour_stop::Stop;
use ktour_verify::Tour;

use super::tour::TourSearch;

/// A larger share of the squares than one in this many, removed at random, would seldom leave a tour.
const MAX_SHARE: u64 = 100;

/// A path that leaves out only the surplus, with the name of the engine that found it.
pub(crate) fn tour_without_surplus(
    problem: &Problem,
    options: &Options,
    stop: &Stop,
) -> Result<Option<(Tour, &'static str)>, SolveError> {
    let is_plain = problem.rules().is_empty() && options.engine == Engine::Auto;
    let Some(smaller) = is_plain.then(|| without_surplus(problem, &mut Rng::with_seed(options.seed))).flatten() else {
        return Ok(None);
    };
    let solution = TourSearch::new(options).first_attempt(&smaller, stop)?;
    Ok(solution
        .and_then(|found| Some((Tour::verify_partial(problem, found.tour().squares()).ok()?, found.engine().name()))))
}

/// The problem with random holes in place of its surplus, if it has a small one.
fn without_surplus(problem: &Problem, rng: &mut Rng) -> Option<Problem> {
    let (grid, board, ends) = (problem.grid()?, problem.board(), [problem.start(), problem.end()]);
    let [dark, light] = dark_and_light(grid)?;
    let (excess, colour) = (light as i64 - dark as i64, |at| if is_light_square(grid, at) { 1 } else { -1 });
    // The colours of a path's squares add up to the mean of those of its ends. A free end takes the commoner colour.
    let ends_sum: i64 = ends.iter().map(|end| end.map_or(excess.signum(), colour)).sum();
    let surplus = excess - if problem.is_closed() { 0 } else { ends_sum / 2 };
    let (wanted, cells) = (surplus.unsigned_abs(), board.rows() * board.cols());
    if wanted == 0 || wanted > board.square_count() / MAX_SHARE || 2 * board.square_count() < cells {
        return None;
    }
    // Half the cells are squares, so drawing cells at random soon finds enough.
    let mut holes = BTreeSet::<Square>::new();
    while (holes.len() as u64) < wanted {
        let at = board.square_at(rng.u64(..cells));
        holes.extend((board.contains(at) && colour(at) == surplus.signum() && !ends.contains(&Some(at))).then_some(at));
    }
    let domain = Domain::Grid(Grid::new(board.clone().with_holes(holes).ok()?, grid.piece().clone(), grid.wrap()));
    let builder = Problem::on_domain(domain).closed(problem.is_closed());
    let builder = problem.start().into_iter().fold(builder, ProblemBuilder::start);
    problem.end().into_iter().fold(builder, ProblemBuilder::end).build().ok()
}
