//! The clauses for the rules about the sequence of a tour's squares: an order, and magic sums.
//!
//! Both pass a binary number along each move, so they serve every encoding, wherever it roots a closed tour.

use ktour_cnf::{Lit, Sink, Size};
use ktour_graph::waypoints;
use ktour_problem::{Problem, Square};
use ktour_stop::Stopped;

use crate::arcs::Arcs;
use crate::arithmetic::{add, adder_size, fresh, require_equal, require_value, width};
use crate::degrees;
use crate::encoding::Context;

/// Adds the problem's order and its magic sums, as far as it has them.
pub(crate) fn encode(context: Context, moves: &Arcs, sink: &mut (impl Sink + ?Sized)) -> Result<(), Stopped> {
    let (problem, has_order) = (&context.instance.problem, !context.instance.problem.order().is_empty());
    let needs_steps = problem.is_magic() || has_order && is_cut_by_clues(problem);
    let steps = needs_steps.then(|| step_numbers(context, moves, sink)).transpose()?;
    if has_order {
        order(context, moves, steps.as_deref(), sink)?;
    }
    steps.filter(|_| problem.is_magic()).map_or(Ok(()), |steps| magic(context, &steps, sink))
}

/// Each square carries the number of waypoints that the tour has passed on arriving there. That leaves open where a
/// closed tour begins, so where the `steps` are numbered, the first waypoint must also have a lower one than the last.
fn order(
    context: Context,
    moves: &Arcs,
    steps: Option<&[Vec<Lit>]>,
    sink: &mut (impl Sink + ?Sized),
) -> Result<(), Stopped> {
    let (Context { instance, stop, .. }, problem) = (context, &context.instance.problem);
    let Some(waypoints) = waypoints(problem) else {
        sink.add(&[]);
        return Ok(());
    };
    let bits = width(waypoints.len() as u128);
    let passed = Vec::from_iter(instance.graph().vertices().map(|_| fresh(bits, sink)));
    let mut after = vec![None; passed.len()];
    for (before, &square) in waypoints.iter().enumerate() {
        require_value(&passed[index(context, square)], before as u128, &[], sink);
        after[index(context, square)] =
            Some(if problem.is_closed() { (before + 1) % waypoints.len() } else { before + 1 });
    }
    for from in 0..passed.len() {
        stop.check_at(from)?;
        for &(to, made) in moves.leaving_to_squares(from as u32, passed.len()) {
            match after[from] {
                Some(count) => require_value(&passed[to as usize], count as u128, &[!made], sink),
                None => require_equal(&passed[from], &passed[to as usize], &[!made], sink),
            }
        }
    }
    if let Some(steps) = steps {
        let [first, last] = [0, waypoints.len() - 1].map(|place| &steps[index(context, waypoints[place])]);
        let gap = fresh(first.len(), sink);
        require_equal(last, &add(first, &gap, sink), &[], sink);
    }
    Ok(())
}

/// Whether only clues say where a closed tour begins.
fn is_cut_by_clues(problem: &Problem) -> bool {
    problem.is_closed() && problem.start().or(problem.end()).is_none() && !problem.clues().is_empty()
}

/// The steps of each row and of each column are added up.
fn magic(context: Context, steps: &[Vec<Lit>], sink: &mut (impl Sink + ?Sized)) -> Result<(), Stopped> {
    let cols = context.instance.problem.board().cols() as usize;
    let rows = steps.chunks(cols).map(Vec::from_iter);
    for line in rows.chain((0..cols).map(|col| steps[col..].iter().step_by(cols).collect())) {
        context.stop.check()?;
        let twice_wanted = line.len() as u128 * (steps.len() as u128 - 1);
        let bits = width(line.len() as u128 * (steps.len().next_power_of_two() as u128));
        let sum =
            line[1..].iter().fold(line[0].clone(), |sum, step| add(&sum, step, sink).into_iter().take(bits).collect());
        require_value(&sum, twice_wanted / 2, &[], sink);
        if twice_wanted % 2 == 1 {
            sink.add(&[]);
        }
    }
    Ok(())
}

/// The step of each square, from 0. Each move adds one, but for the closing move. Only a known step or a sum can fix
/// where the numbers of an open tour begin.
fn step_numbers(context: Context, moves: &Arcs, sink: &mut (impl Sink + ?Sized)) -> Result<Vec<Vec<Lit>>, Stopped> {
    let (problem, count) = (&context.instance.problem, context.instance.graph().len());
    let (steps, one) = (Vec::from_iter((0..count).map(|_| fresh(width(count as u128 - 1), sink))), fresh(1, sink));
    sink.add(&one);
    for (step, square) in problem.known_steps() {
        require_value(&steps[index(context, square)], u128::from(step - 1), &[], sink);
    }
    for from in 0..count {
        context.stop.check_at(from)?;
        let (next, is_last) = (add(&steps[from], &one, sink), problem.is_closed().then(|| sink.fresh()));
        is_last.into_iter().for_each(|is_last| require_value(&steps[from], count as u128 - 1, &[!is_last], sink));
        for &(to, made) in moves.leaving_to_squares(from as u32, count) {
            require_equal(&steps[to as usize], &next, &Vec::from_iter(is_last.into_iter().chain([!made])), sink);
            is_last.into_iter().for_each(|is_last| require_value(&steps[to as usize], 0, &[!made, !is_last], sink));
        }
    }
    Ok(steps)
}

fn index(context: Context, square: Square) -> usize {
    context.instance.squares().vertex(square).expect("a rule names only squares") as usize
}

/// An upper bound on what [`order`] writes.
pub(crate) fn order_size(problem: &Problem) -> Size {
    let bits = width(problem.order().len() as u128 + 2) as u128;
    let each =
        |degree| (Size::of_variables(1) + Size::of_clause(1) + Size::of_clause(3) * (2 * u128::from(degree))) * bits;
    let compares = is_cut_by_clues(problem) || problem.is_magic();
    degrees::total(problem, each) + if compares { step_numbers_size(problem) * 2 } else { Size::default() }
}

/// An upper bound on what [`magic`] writes.
pub(crate) fn magic_size(problem: &Problem) -> Size {
    let squares = u128::from(problem.square_count());
    let bits = width(2 * squares * u128::from(problem.board().rows().max(problem.board().cols())));
    step_numbers_size(problem) + (adder_size(bits) + Size::of_clause(1) * (bits as u128 + 1)) * (2 * squares)
}

fn step_numbers_size(problem: &Problem) -> Size {
    let bits = width(problem.square_count().into()) + 1;
    let each_bit =
        |degree| Size::of_variables(1) + Size::of_clause(2) * 2 + Size::of_clause(4) * (3 * u128::from(degree));
    degrees::total(problem, |degree| each_bit(degree) * bits as u128 + adder_size(bits))
}
