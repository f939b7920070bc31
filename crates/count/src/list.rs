//! Streams the tours of a problem, each once.

use std::collections::HashMap;
use std::ops::ControlFlow;

use ktour_problem::Square;
use ktour_solve::{Outcome, SolveError};
use ktour_stop::Shard;
use ktour_verify::Tour;

use crate::canonical::{Canonizer, verified};
use crate::circuit::IndexedCircuit;
use crate::shard::Part;
use crate::task::{Abort, Task, stream};
use crate::variations::Variations;
use crate::{backtrack, enumerate, rules, screen};

impl Task<'_> {
    /// Shows `visit` the canonical form of each class of a shard until it breaks, and says how many it was shown.
    pub fn list(
        self,
        shard: Shard,
        visit: &mut dyn FnMut(Tour) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        stream(visit, |visit| each_class(self, shard, visit))
    }
}

fn each_class(task: Task, shard: Shard, visit: &mut dyn FnMut(Tour) -> Result<(), Abort>) -> Result<(), Abort> {
    let (guide, canonizer) = (screen::first_tour(task)?, Canonizer::new(task.problem, task.up_to));
    task.stop.report("", 0, None);
    // The solver's tour goes out at once, since a search below may take far longer to find its first. It need not lie
    // in a given shard.
    let first = guide.as_ref().filter(|_| shard == Shard::WHOLE);
    let (shown, mut has_tour) = (Variations::show(task, &canonizer, first, visit)?, false);
    let mut visit = |tour: Tour| {
        has_tour = true;
        if shown.contains(&tour) { Ok(()) } else { visit(tour) }
    };
    if rules::fit_circuit(task.problem) {
        let circuit = IndexedCircuit::new(task.problem);
        let part = Part::new(task, &circuit, shard)?;
        backtrack::each_class(task, &circuit, &part, guide.as_ref(), &mut |found| visit(canonizer.canonical(found)?))?;
    } else if shard == Shard::WHOLE {
        // The CP engine finds every sequence of a class. The class is shown at the first of them, and is remembered,
        // with the number still to come, until the last.
        let mut pending = HashMap::<Vec<Square>, usize>::new();
        enumerate::by_cp(task, shard, &mut |sequence| {
            let canonical = canonizer.canonical(sequence)?;
            let key: Vec<_> = canonical.squares().collect();
            let known = pending.remove(&key);
            let left = known.unwrap_or_else(|| canonizer.class_of(sequence).count()) - 1;
            pending.extend((left > 0).then_some((key, left)));
            if known.is_some() { Ok(()) } else { visit(canonical) }
        })?;
    } else {
        // A class belongs to the shard that has its canonical form.
        enumerate::by_cp(task, shard, &mut |sequence| {
            if canonizer.is_canonical(sequence)? { visit(verified(task.problem, sequence)?) } else { Ok(()) }
        })?;
    }
    match (has_tour, first) {
        (true, _) => Ok(()),
        (false, None) => Err(Abort::exhausted(shard)),
        (false, Some(_)) => Err(Abort::internal("the listing missed a tour that the solver found")),
    }
}
