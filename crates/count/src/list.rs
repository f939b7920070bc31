//! Streams the tours of a problem, each once.

use std::collections::HashMap;
use std::ops::ControlFlow;

use ktour_problem::{Problem, Square};
use ktour_solve::Options;
use ktour_stop::Stop;
use ktour_verify::Tour;

use crate::backtrack::{self, Visit};
use crate::readings::Readings;
use crate::web::Web;
use crate::{Cause, Halt, Merge, frontier, screen};

/// A problem too wide for the dynamic program is gone through tour by tour, up to so many squares in all.
const MOST_VISITS: u64 = 10_000_000;

/// Shows `visit` the smallest reading of each tour, or of each class, until it breaks. Squares compare by row and
/// then by column. The tours come in no stated order.
pub fn list(
    problem: &Problem,
    merge: Merge,
    options: &Options,
    stop: &Stop,
    visit: &mut dyn FnMut(Tour) -> ControlFlow<()>,
) -> Result<(), Halt> {
    let (readings, guide) = (Readings::new(problem, merge), screen::first_tour(problem, options, stop)?);
    stop.report("", 0, None);
    // The solver's tour goes out at once, since either search may take far longer to come to its first.
    let first = guide.as_ref().map(|tour| readings.smallest(&tour.squares().collect::<Vec<_>>())).transpose()?;
    let shown: Vec<_> = first.iter().flat_map(Tour::squares).collect();
    if first.is_some_and(|tour| visit(tour).is_break()) {
        return Ok(());
    }
    let mut visit =
        |tour: Tour| if tour.squares().eq(shown.iter().copied()) { ControlFlow::Continue(()) } else { visit(tour) };
    let mut any = false;
    if problem.clues().is_empty() {
        backtrack::each_class(&Web::new(problem), merge, guide.as_ref(), stop, &mut |squares| {
            any = true;
            Ok(visit(readings.smallest(squares)?))
        })?;
    } else {
        // Waiting for the smallest member of a class to come up could take for ever, so it is shown for the first.
        let mut awaited = HashMap::<Vec<Square>, usize>::new();
        each_numbering(problem, stop, &mut |squares| {
            any = true;
            let smallest = readings.smallest(squares)?;
            let key: Vec<_> = smallest.squares().collect();
            let known = awaited.remove(&key);
            let left = known.unwrap_or_else(|| readings.all(squares).count()) - 1;
            awaited.extend((left > 0).then_some((key, left)));
            Ok(if known.is_some() { ControlFlow::Continue(()) } else { visit(smallest) })
        })?;
    }
    if any { Ok(()) } else { Err(Halt::exhausted()) }
}

/// Shows `visit` every reading of every tour of a problem with clues.
fn each_numbering(problem: &Problem, stop: &Stop, visit: Visit) -> Result<(), Halt> {
    let mut last = Ok(ControlFlow::Continue(()));
    let _ = ktour_engines::cp::each_tour(problem, stop, |squares| {
        last = visit(squares);
        *last.as_ref().unwrap_or(&ControlFlow::Break(()))
    })?;
    last.map(drop)
}

/// Shows `visit` every reading of every tour, always in the same order, for a problem that the dynamic program cannot
/// take. A cycle that may begin anywhere is read from one square.
pub(crate) fn one_by_one(problem: &Problem, guide: Option<&Tour>, stop: &Stop, visit: Visit) -> Result<(), Halt> {
    let mut seen = 0;
    let mut metered = |squares: &[Square]| {
        seen += 1;
        stop.report("counting one by one", seen, None);
        visit(squares)
    };
    if !problem.clues().is_empty() {
        return each_numbering(problem, stop, &mut metered);
    }
    let readings = Readings::new(problem, Merge::Reversals);
    backtrack::each_class(&Web::new(problem), Merge::Reversals, guide, stop, &mut |squares| {
        for reading in readings.all(squares) {
            if metered(&reading.squares().collect::<Vec<_>>())?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    })
}

/// The tour that [`one_by_one`] should start from. Without clues, it fails if there are too many to go through.
pub(crate) fn guide(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Tour>, Halt> {
    if !problem.clues().is_empty() {
        return Ok(None);
    }
    let (guide, mut squares) = (screen::first_tour(problem, options, stop)?, 0);
    backtrack::each_class(&Web::new(problem), Merge::Reversals, guide.as_ref(), stop, &mut |_| {
        squares += problem.square_count();
        stop.report("counting one by one", squares / problem.square_count(), None);
        if squares <= MOST_VISITS {
            return Ok(ControlFlow::Continue(()));
        }
        let text = format!(
            "too wide to count: no order was found that keeps the frontier within {} squares, and there are too many \
             tours to go through one by one; ktour list still prints them",
            frontier::MAX_WIDTH
        );
        Err(Halt::Unknown(Cause { code: "too-wide", text }))
    })?;
    Ok(guide)
}
