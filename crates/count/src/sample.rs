//! Draws tours uniformly and independently, so that one may come up twice.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_problem::Problem;
use ktour_solve::Options;
use ktour_stop::Stop;
use ktour_verify::Tour;
use num_bigint::BigUint;

use crate::choices::Choices;
use crate::frontier::{Plan, Sampler, below};
use crate::readings::{Readings, verified};
use crate::web::Web;
use crate::{Halt, Merge, list, screen};

/// The most squares, in all, of the tours that are drawn together.
const BATCH: u64 = 1 << 18;

/// Shows `visit` the smallest readings of `amount` tours, or classes, until it breaks. The seed decides which.
pub fn sample(
    problem: &Problem,
    merge: Merge,
    amount: u64,
    options: &Options,
    stop: &Stop,
    visit: &mut dyn FnMut(Tour) -> ControlFlow<()>,
) -> Result<(), Halt> {
    screen::obstructions(problem, options, stop)?;
    let mut draw =
        Draw { problem, readings: Readings::new(problem, merge), rng: Rng::with_seed(options.seed), options, stop };
    let web = Web::new(problem);
    let Some(samplers) = samplers(&web, options, stop)? else { return draw.one_by_one(amount, visit) };
    if samplers.iter().all(|sampler| sampler.total() == BigUint::ZERO) {
        return Err(Halt::exhausted());
    }
    let mut left = amount;
    while left > 0 {
        // Of each class only the smallest member is accepted, which is at least one cycle in eight.
        let tries = left.saturating_mul(if merge == Merge::Symmetries { 16 } else { 1 });
        let tours = draw.batch(&web, &samplers, tries.min(draw.batch_size()))?;
        stop.report("", 0, None);
        for tour in tours.into_iter().take(left.min(BATCH) as usize) {
            left -= 1;
            if visit(tour).is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// One for each case that may have a cycle, or `None` if the dynamic program cannot take the problem.
fn samplers(web: &Web, options: &Options, stop: &Stop) -> Result<Option<Vec<Sampler>>, Halt> {
    if !web.legend.problem().clues().is_empty() {
        return Ok(None);
    }
    let mut samplers = Vec::new();
    for case in web.cases() {
        let Some(root) = Choices::new(web, &case) else { continue };
        let Some(plan) = Plan::new(web, &case, &root, stop)? else { return Ok(None) };
        samplers.push(Sampler::new(plan, options, stop)?);
    }
    Ok(Some(samplers))
}

struct Draw<'a> {
    problem: &'a Problem,
    readings: Readings<'a>,
    rng: Rng,
    options: &'a Options,
    stop: &'a Stop,
}

impl Draw<'_> {
    fn batch_size(&self) -> u64 {
        BATCH.div_ceil(self.problem.square_count())
    }

    /// The tours that are accepted among so many cycles.
    fn batch(&mut self, web: &Web, samplers: &[Sampler], tries: u64) -> Result<Vec<Tour>, Halt> {
        let (total, in_first) = (samplers.iter().map(Sampler::total).sum(), samplers[0].total());
        // There are at most two cases.
        let cases: Vec<_> = (0..tries).map(|_| usize::from(below(&total, &mut self.rng) >= in_first)).collect();
        let (own, mut tours) = (Readings::new(self.problem, Merge::Reversals), Vec::new());
        for (case, sampler) in samplers.iter().enumerate() {
            let count = cases.iter().filter(|&&drawn| drawn == case).count();
            for cycle in sampler.draw(count, &mut self.rng, self.options, self.stop)? {
                let squares = web.squares_of(&cycle);
                // A cycle of the directed form is one reading of a tour, and one of the plain form is all of them.
                let reading =
                    if web.legend.is_directed() { squares } else { own.smallest(&squares)?.squares().collect() };
                if self.readings.is_smallest(&reading)? {
                    tours.push(self.readings.smallest(&reading)?);
                }
            }
        }
        self.rng.shuffle(&mut tours);
        Ok(tours)
    }

    /// Goes through the tours once to count them, and again for each batch to pick those whose numbers were drawn.
    fn one_by_one(&mut self, amount: u64, visit: &mut dyn FnMut(Tour) -> ControlFlow<()>) -> Result<(), Halt> {
        let Self { problem, options, stop, .. } = *self;
        // The guide decides how the tours are numbered, so it must not depend on who wins a race.
        let alone = Options { threads: NonZeroUsize::MIN, ..options.clone() };
        let (guide, mut total) = (list::guide(problem, &alone, stop)?, 0);
        list::one_by_one(problem, guide.as_ref(), stop, &mut |reading| {
            total += u64::from(self.readings.is_smallest(reading)?);
            Ok(ControlFlow::Continue(()))
        })?;
        if total == 0 {
            return Err(Halt::exhausted());
        }
        let mut left = amount;
        while left > 0 {
            let mut wanted: Vec<_> = (0..left.min(self.batch_size())).map(|_| self.rng.u64(..total)).collect();
            wanted.sort_unstable_by_key(|&index| std::cmp::Reverse(index));
            left -= wanted.len() as u64;
            let (mut tours, mut index) = (Vec::new(), 0);
            list::one_by_one(problem, guide.as_ref(), stop, &mut |reading| {
                if self.readings.is_smallest(reading)? {
                    while wanted.pop_if(|next| *next == index).is_some() {
                        tours.push(verified(problem, reading)?);
                    }
                    index += 1;
                }
                Ok(if wanted.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            self.rng.shuffle(&mut tours);
            stop.report("", 0, None);
            if tours.into_iter().try_for_each(&mut *visit).is_break() {
                break;
            }
        }
        Ok(())
    }
}
