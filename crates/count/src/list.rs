//! Streams the tours of a problem, each once.

use std::collections::HashMap;
use std::ops::ControlFlow;

use ktour_problem::Square;
use ktour_solve::{Outcome, SolveError};
use ktour_verify::Tour;

use crate::canonical::Canonizer;
use crate::circuit::IndexedCircuit;
use crate::task::{Abort, Task, stream};
use crate::{backtrack, enumerate, rules, screen};

impl Task<'_> {
    /// Shows `visit` the canonical form of each class until it breaks, and says how many it was shown.
    pub fn list(self, visit: &mut dyn FnMut(Tour) -> ControlFlow<()>) -> Result<Outcome<u64>, SolveError> {
        stream(visit, |visit| each_class(self, visit))
    }
}

fn each_class(task: Task, visit: &mut dyn FnMut(Tour) -> Result<(), Abort>) -> Result<(), Abort> {
    let (guide, canonizer) = (screen::first_tour(task)?, Canonizer::new(task.problem, task.up_to));
    task.stop.report("", 0, None);
    // The solver's tour goes out at once, since either search below may take far longer to find its first.
    let first = guide.as_ref().map(|tour| canonizer.canonical(&Vec::from_iter(tour.squares()))).transpose()?;
    let first_squares: Vec<_> = first.iter().flat_map(Tour::squares).collect();
    first.map_or(Ok(()), &mut *visit)?;
    let mut has_tour = false;
    let mut visit = |tour: Tour| {
        has_tour = true;
        if tour.squares().eq(first_squares.iter().copied()) { Ok(()) } else { visit(tour) }
    };
    if rules::fit_circuit(task.problem) {
        backtrack::each_class(task, &IndexedCircuit::new(task.problem), guide.as_ref(), &mut |sequence| {
            visit(canonizer.canonical(sequence)?)
        })?;
    } else {
        // The CP engine finds every sequence of a class. The class is shown at the first of them, and is remembered,
        // with the number still to come, until the last.
        let mut pending = HashMap::<Vec<Square>, usize>::new();
        enumerate::by_cp(task, &mut |sequence| {
            let canonical = canonizer.canonical(sequence)?;
            let key: Vec<_> = canonical.squares().collect();
            let known = pending.remove(&key);
            let left = known.unwrap_or_else(|| canonizer.class_of(sequence).count()) - 1;
            pending.extend((left > 0).then_some((key, left)));
            if known.is_some() { Ok(()) } else { visit(canonical) }
        })?;
    }
    match (has_tour, guide) {
        (true, _) => Ok(()),
        (false, None) => Err(Abort::exhausted()),
        (false, Some(_)) => Err(Abort::internal("the listing missed a tour that the solver found")),
    }
}
