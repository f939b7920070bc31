//! The successor encodings: a variable for each move, and counters against short loops (Heule 2021).
//!
//! Each vertex has one move out and one move in, which splits the vertices into loops. An open tour is closed through
//! one more vertex, the *outside*. Every move but that into the root advances each counter, so the length of a loop
//! that misses the root is a multiple of every period. The periods are chosen so that such a loop would need more
//! vertices than there are besides the root. Every model is therefore one loop.

mod counter;
mod layout;

use ktour_cnf::{Amo, Lit, Sink, Size, at_most_one};
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::route::Route;
use crate::schedule::Schedule;
use crate::{Breaking, ModelOptions, Scheme, breaking, degrees, drawing};
use counter::Counter;
pub(crate) use layout::Successors;

fn counters(problem: &Problem, scheme: Scheme) -> Vec<Counter> {
    let length = problem.square_count() + u64::from(!problem.is_closed());
    match scheme {
        Scheme::Step => Vec::new(),
        Scheme::Binary => vec![Counter::binary(length)],
        Scheme::Lfsr => vec![Counter::lfsr(length)],
        Scheme::Crt => Counter::coprime(length),
    }
}

/// The periods of the counters, for a reader of the formula.
pub(crate) fn describe_counters(problem: &Problem, scheme: Scheme) -> String {
    let periods: Vec<_> = counters(problem, scheme).iter().map(|counter| counter.period().to_string()).collect();
    format!("counters give each square its position modulo {}, which rules out short loops", periods.join(", "))
}

/// An upper bound on the size of the formula before symmetry breaking.
pub(crate) fn estimate(problem: &Problem, options: &ModelOptions) -> Size {
    let (squares, open) = (problem.square_count(), u64::from(!problem.is_closed()));
    let pins = if problem.clues().is_empty() { 0 } else { problem.clues().len() as u128 + 2 };
    let in_and_out = |count: u64| (Size::of_clause(count.into()) + options.amo.size(count)) * 2;
    // A move has one unit clause if it is ruled out, and otherwise half a share in one against turning back.
    let mut arc = Size::of_variables(1) + Size::of_clause(1);
    let (mut vertex, mut root) = (Size::of_clause(1), Size::of_variables(1) + Size::of_clause(1));
    for counter in counters(problem, options.scheme) {
        let bits = u128::from(counter.bits());
        arc = arc + Size::of_clause(3) * (2 * bits);
        vertex = vertex + Size::of_variables(bits) + counter.size();
        root = root + Size::of_clause(1) * bits * (1 + pins);
    }
    degrees::total(problem, |degree| in_and_out(degree + open) + vertex + arc * (degree + 2 * open).into())
        + (in_and_out(squares) + vertex) * open.into()
        + root
}

pub(crate) fn encode(
    route: &Route,
    schedule: &Schedule,
    options: &ModelOptions,
    sink: &mut (impl Sink + ?Sized),
    stop: &Stop,
) -> Result<Successors, Stopped> {
    let successors = Successors::new(route, schedule, sink.fresh().index());
    let Successors { arcs, root, .. } = &successors;
    let mut possible = arcs.leaving.iter().flatten().map(|&(_, made)| made).peekable();
    for index in successors.shown() {
        stop.check_at(index)?;
        // The first variable is taken already, so this runs one ahead and ends with the one that is always true.
        sink.fresh();
        if possible.next_if_eq(&Lit::positive(index)).is_none() {
            sink.add(&[!Lit::positive(index)]);
        }
    }
    sink.add(&[successors.truth()]);
    for (vertex, (leaving, entering)) in arcs.leaving.iter().zip(&arcs.entering).enumerate() {
        exactly_one(leaving, options.amo, sink, stop)?;
        exactly_one(entering, options.amo, sink, stop)?;
        // The tour of a single square comes from the outside and goes straight back.
        if schedule.steps() > 1 {
            arcs.forbid_turning_back(vertex as Vertex, sink);
        }
    }
    for counter in counters(&route.problem, options.scheme) {
        count(counter, &successors, (route, schedule), sink, stop)?;
    }
    drawing::encode(route, arcs, sink, stop)?;
    match options.breaking {
        Breaking::None => {}
        Breaking::Fast => {
            let leaving = &arcs.leaving[route.first.unwrap_or(*root) as usize];
            let squares = leaving.partition_point(|&(to, _)| (to as usize) < schedule.steps());
            breaking::fast(route, schedule, &leaving[..squares], &arcs.entering[*root as usize], sink);
        }
        Breaking::Full => breaking::full(route, schedule, arcs, sink, stop)?,
    }
    Ok(successors)
}

fn exactly_one(arcs: &[(Vertex, Lit)], amo: Amo, sink: &mut (impl Sink + ?Sized), stop: &Stop) -> Result<(), Stopped> {
    let lits: Vec<_> = arcs.iter().map(|&(_, made)| made).collect();
    sink.add(&lits);
    if amo != Amo::Pairwise {
        at_most_one(sink, &lits, amo);
        return stop.check();
    }
    // The outside has a move to every square: too many pairs to write without looking at `stop`.
    for (place, &a) in lits.iter().enumerate() {
        stop.check_at(place)?;
        lits[..place].iter().for_each(|&b| sink.add(&[!b, !a]));
    }
    Ok(())
}

/// Gives each vertex a word of `counter`: the first word at the root, and the next word after each move.
/// The counters together tell every position apart, so a clue is kept by fixing its words.
fn count(
    counter: Counter,
    successors: &Successors,
    (route, schedule): (&Route, &Schedule),
    sink: &mut (impl Sink + ?Sized),
    stop: &Stop,
) -> Result<(), Stopped> {
    let (bits, length) = (counter.bits() as usize, successors.arcs.leaving.len());
    let base = sink.fresh().index();
    (1..bits * length).for_each(|_| _ = sink.fresh());
    let word_of = |vertex: Vertex| (0..bits).map(move |place| Lit::positive(base + vertex as usize * bits + place));
    let with_value = |bit: Lit, value: bool| if value { bit } else { !bit };
    let spell = |vertex, word: u64| word_of(vertex).zip(0..).map(move |(bit, at)| with_value(bit, word >> at & 1 == 1));
    spell(successors.root, counter.word(0)).for_each(|bit| sink.add(&[bit]));
    // The outside, if there is one, puts step 0 at position 1.
    let first_position = length - schedule.steps();
    let (mut reached, mut due) = (0, counter.word(first_position));
    for &(step, vertex) in &route.pins {
        (reached, due) = (step, counter.later(due, step - reached));
        spell(vertex, due).for_each(|bit| sink.add(&[bit]));
    }
    let last_word = counter.word(length - 1);
    for (from, leaving) in (0..).zip(&successors.arcs.leaving) {
        stop.check()?;
        stop.report("encoding counters", from.into(), Some(length as u64));
        let word: Vec<_> = word_of(from).collect();
        if matches!(counter, Counter::Binary(_)) && schedule.classes.len() == 2 && from != successors.root {
            // Colour fixes the lowest bit.
            sink.add(&[with_value(word[0], schedule.class_of(from) != first_position)]);
        }
        let next = counter.advance(&word, sink);
        for &(to, made) in leaving {
            if to == successors.root {
                spell(from, last_word).for_each(|bit| sink.add(&[!made, bit]));
                continue;
            }
            for (&expected, bit) in next.iter().zip(word_of(to)) {
                sink.add(&[!made, !expected, bit]);
                sink.add(&[!made, expected, !bit]);
            }
        }
    }
    Ok(())
}
