//! Goes through every sequence of every tour, for problems that the dynamic program cannot take.

use std::ops::ControlFlow;

use ktour_engines::{cp, magic};
use ktour_problem::Square;
use ktour_stop::Shard;
use ktour_verify::Tour;

use crate::canonical::{Canonizer, anchor};
use crate::circuit::IndexedCircuit;
use crate::shard::{Part, subproblems};
use crate::task::{Abort, Task, UpTo, Visitor};
use crate::{backtrack, rules, screen};

/// A problem that is too wide is given up if its tours have more squares than this in all.
const MAX_TOTAL_SQUARES: u64 = 10_000_000;

/// Goes through the sequences in the same order each time. A cycle that may begin anywhere begins at its least square.
pub(crate) struct Enumerator<'a> {
    task: Task<'a>,
    shard: Shard,
    /// The circuit and the part of it to backtrack on, with the solver's tour as a guide. Without it, the CP engine is
    /// used.
    backtracking: Option<(IndexedCircuit, Part, Option<Tour>)>,
}

impl<'a> Enumerator<'a> {
    /// Fails if the problem is too wide, and also has too many tours to go through.
    pub fn new(task: Task<'a>, shard: Shard) -> Result<Self, Abort> {
        if !rules::fit_circuit(task.problem) {
            return Ok(Self { task, shard, backtracking: None });
        }
        let (guide, circuit, mut tours) = (screen::first_tour(task)?, IndexedCircuit::new(task.problem), 0);
        let part = Part::new(task, &circuit, shard)?.without_orbits();
        let task = Task { up_to: UpTo::Reversal, ..task };
        backtrack::each_class(task, &circuit, &part, guide.as_ref(), &mut |_| {
            tours += 1;
            task.stop.report("counting one by one", tours, None);
            if tours * task.problem.square_count() <= MAX_TOTAL_SQUARES { Ok(()) } else { Err(Abort::TooWide) }
        })?;
        Ok(Self { task, shard, backtracking: Some((circuit, part, guide)) })
    }

    pub fn each_sequence(&self, visit: Visitor) -> Result<(), Abort> {
        let mut seen = 0;
        let mut visit = |sequence: &[Square]| {
            seen += 1;
            self.task.stop.report("counting one by one", seen, None);
            visit(sequence)
        };
        let Some((circuit, part, guide)) = &self.backtracking else { return by_cp(self.task, self.shard, &mut visit) };
        let canonizer = Canonizer::new(self.task.problem, UpTo::Reversal);
        backtrack::each_class(self.task, circuit, part, guide.as_ref(), &mut |squares| {
            canonizer.class_of(squares).try_for_each(|sequence| visit(&Vec::from_iter(sequence.squares())))
        })
    }
}

/// Shows `visit` every sequence of a shard that the CP engine finds.
pub(crate) fn by_cp(task: Task, shard: Shard, visit: Visitor) -> Result<(), Abort> {
    let Task { problem, options, stop, .. } = task;
    let mut last = Ok(());
    let mut show = |sequence: &[Square]| {
        last = visit(sequence);
        if last.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    if problem.is_magic() {
        magic::check_size(problem).map_err(Abort::Failed)?;
        magic::each_tour(problem, shard, options.memory, stop, &mut show)?;
        return last;
    }
    // A cycle that may begin anywhere is wanted from its anchor only.
    let start = anchor(problem).filter(|_| problem.known_steps().is_empty());
    let anchored = start.into_iter().fold(problem.to_builder(), |builder, (square, _)| builder.start(square)).build();
    for part in subproblems(&anchored.expect("a problem without ends can start anywhere"), shard, stop)? {
        if cp::each_tour(&part, stop, &mut show)?.is_break() {
            break;
        }
    }
    last
}
