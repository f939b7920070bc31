//! Draws tours uniformly and independently, so that one may come up twice.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_solve::{Options, Outcome, SolveError};
use ktour_stop::Shard;
use ktour_verify::Tour;
use num_bigint::BigUint;

use crate::canonical::{Canonizer, verified};
use crate::circuit::IndexedCircuit;
use crate::enumerate::Enumerator;
use crate::frontier::{CycleSampler, FrontierProgram, Order, uniform_below};
use crate::propagate::EdgeStates;
use crate::restriction::Restriction;
use crate::task::{Abort, Task, UpTo, stream};
use crate::{rules, screen};

/// The most squares, in all, of the tours that are drawn in one batch.
const BATCH_SQUARES: u64 = 1 << 18;

/// The limbs to which counts are rounded at first. More are needed only where the counts of one pattern differ vastly.
const PRECISION: usize = 3;

/// Draws one batch, given how many tours are still wanted. The batch may be smaller or larger, and is not yet shuffled.
type Draw<'a> = Box<dyn FnMut(u64, &mut Rng) -> Result<Vec<Tour>, Abort> + 'a>;

impl Task<'_> {
    /// Shows `visit` the canonical forms of `amount` classes until it breaks, and says how many it was shown.
    pub fn sample(
        self,
        amount: u64,
        visit: &mut dyn FnMut(Tour) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        stream(visit, |visit| {
            screen::presolve(self)?;
            // The solver's tour decides the enumerator's order, and only one thread finds the same tour each time.
            let options = &Options { threads: NonZeroUsize::MIN, ..self.options.clone() };
            let mut draw = match rules::fit_circuit(self.problem).then(|| by_rejection(self)) {
                None | Some(Err(Abort::TooWide)) => by_index(Task { options, ..self })?,
                Some(draw) => draw?,
            };
            let (mut rng, mut left) = (Rng::with_seed(options.seed), amount);
            while left > 0 {
                let mut tours = draw(left, &mut rng)?;
                rng.shuffle(&mut tours);
                tours.truncate(left.min(BATCH_SQUARES) as usize);
                left -= tours.len() as u64;
                self.stop.report("", 0, None);
                tours.into_iter().try_for_each(&mut *visit)?;
            }
            Ok(())
        })
    }

    fn batch_size(self) -> u64 {
        BATCH_SQUARES.div_ceil(self.problem.square_count())
    }
}

/// Draws cycles from the layers of the dynamic program. Only canonical ones are accepted,
/// so that each class is as likely as any other.
fn by_rejection(task @ Task { problem, up_to, .. }: Task) -> Result<Draw, Abort> {
    let (circuit, mut samplers) = (IndexedCircuit::new(problem), Vec::new());
    for restriction in Restriction::all_of(&circuit) {
        let Some(states) = EdgeStates::new(&circuit, &restriction) else { continue };
        let order = Order::new(&circuit, &restriction, &states, task.stop)?.ok_or(Abort::TooWide)?;
        samplers.push(CycleSampler::new(FrontierProgram::new(task, &order, &states)?, PRECISION)?);
    }
    if samplers.iter().all(|sampler| sampler.total() == BigUint::ZERO) {
        return Err(Abort::exhausted(Shard::WHOLE));
    }
    let [canonizer, by_reversal] = [up_to, UpTo::Reversal].map(|up_to| Canonizer::new(problem, up_to));
    Ok(Box::new(move |wanted, rng| {
        // Up to symmetry, as few as one cycle in eight may be accepted.
        let tries = wanted.saturating_mul(if up_to == UpTo::Symmetry { 16 } else { 1 }).min(task.batch_size());
        // There are at most two restrictions.
        let total: BigUint = samplers.iter().map(CycleSampler::total).sum();
        let (in_first, mut cycles, mut tours) = (samplers[0].total(), 0, Vec::new());
        let from_first = (0..tries).filter(|_| uniform_below(&total, rng) < in_first).count();
        for (sampler, count) in samplers.iter().zip([from_first, tries as usize - from_first]) {
            for cycle in sampler.draw(count, rng)? {
                cycles += 1;
                let mut sequence = circuit.squares_of(&cycle);
                // A cycle of the plain form stands for both directions, so its direction must not get it rejected.
                if !circuit.legend.is_directed() {
                    sequence = by_reversal.canonical(&sequence)?.squares().collect();
                }
                if canonizer.is_canonical(&sequence)? {
                    tours.push(canonizer.canonical(&sequence)?);
                }
            }
        }
        if 2 * cycles < tries {
            samplers = samplers.drain(..).map(CycleSampler::refined).collect::<Result<_, _>>()?;
        }
        Ok(tours)
    }))
}

/// Goes through the classes once to count them, and again for each batch, to pick those whose indices were drawn.
fn by_index(task: Task) -> Result<Draw, Abort> {
    let (enumerator, canonizer, mut total) =
        (Enumerator::new(task, Shard::WHOLE)?, Canonizer::new(task.problem, task.up_to), 0);
    enumerator.each_sequence(&mut |sequence| canonizer.is_canonical(sequence).map(|is| total += u64::from(is)))?;
    if total == 0 {
        return Err(Abort::exhausted(Shard::WHOLE));
    }
    Ok(Box::new(move |wanted, rng| {
        let mut indices: Vec<_> = (0..wanted.min(task.batch_size())).map(|_| rng.u64(..total)).collect();
        indices.sort_unstable();
        let (mut indices, mut tours, mut index) = (indices.into_iter().peekable(), Vec::new(), 0);
        let ending = enumerator.each_sequence(&mut |sequence| {
            if canonizer.is_canonical(sequence)? {
                while indices.next_if_eq(&index).is_some() {
                    tours.push(verified(task.problem, sequence)?);
                }
                index += 1;
            }
            indices.peek().map(drop).ok_or(Abort::Enough)
        });
        ending.or_else(Abort::unless_enough).map(|()| tours)
    }))
}
