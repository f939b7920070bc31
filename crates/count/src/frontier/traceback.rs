//! Draws cycles uniformly, by tracing back through the layers and choosing each state in proportion to its count.
//!
//! Layers that did not fit in memory are computed again, but only towards the patterns that the traces have reached.
//!
//! Exact counts grow with the length of a board, and would make the time and memory quadratic in it. So each count is
//! rounded up to a few limbs before it is added. A trace that falls into what the rounding added is rejected, which
//! leaves every cycle exactly as likely as any other.

use fastrand::Rng;
use ktour_stop::Stopped;
use num_bigint::BigUint;

use super::layer::Layer;
use super::patterns::SourceFinder;
use super::splice::Splice;
use super::sweep::{FrontierProgram, KeptLayers, Purpose, sweep};
use super::transition::{Pattern, Transition};
use crate::circuit::Edge;

pub(crate) struct CycleSampler<'a> {
    program: FrontierProgram<'a>,
    precision: usize,
    kept: KeptLayers,
}

/// A state, and the edges that lead from it to the end.
#[derive(Clone)]
struct Traceback {
    pattern: Pattern,
    key: Vec<u32>,
    /// The scale of the state's count.
    scale: usize,
    edges: Vec<Edge>,
}

impl<'a> CycleSampler<'a> {
    /// Counts are rounded up to `precision` limbs.
    pub fn new(program: FrontierProgram<'a>, precision: usize) -> Result<Self, Stopped> {
        let kept = sweep(program.task, &program.transitions, vec![0], Purpose::Traceback { precision })?;
        Ok(Self { program, precision, kept })
    }

    /// The same sampler with four times the precision, so that it rejects fewer traces.
    pub fn refined(self) -> Result<Self, Stopped> {
        drop(self.kept);
        Self::new(self.program, self.precision.saturating_mul(4))
    }

    /// An upper bound on the number of cycles, which is zero only if there is none. A trace ends in any one cycle once
    /// in this many times.
    pub fn total(&self) -> BigUint {
        self.kept.total()
    }

    /// Makes `count` independent traces, and gives the edges of those that are not rejected. There must be a cycle.
    pub fn draw(&self, count: usize, rng: &mut Rng) -> Result<Vec<Vec<Edge>>, Stopped> {
        // With a generator for each trace, the result does not depend on which layers were kept.
        let scale = self.kept.last_group().map_or(0, |group| group.scale);
        let start = Traceback { pattern: 0, key: vec![0], scale, edges: Vec::new() };
        let mut traces: Vec<_> = (0..count).map(|_| (start.clone(), rng.fork())).collect();
        let (mut transitions, mut recounted) = (&self.program.transitions[..], None);
        while !transitions.is_empty() && !traces.is_empty() {
            if transitions.len() < self.program.transitions.len() {
                let mut goals: Vec<_> = traces.iter().map(|(trace, _)| trace.pattern).collect();
                goals.sort_unstable();
                goals.dedup();
                drop(recounted.take());
                recounted = Some(sweep(
                    self.program.task,
                    transitions,
                    goals,
                    Purpose::Traceback { precision: self.precision },
                )?);
            }
            for layer in recounted.as_ref().unwrap_or(&self.kept).0.iter().rev().skip(1) {
                let Some(transition) = transitions.split_off_last() else { break };
                let stop = self.program.task.stop;
                traces.retain_mut(|(trace, rng)| stop.check().is_ok() && trace.step_back(transition, layer, rng));
                stop.check()?;
            }
        }
        Ok(traces.into_iter().map(|(trace, _)| trace.edges).collect())
    }
}

impl Traceback {
    /// Returns `false` if the trace is rejected.
    fn step_back(&mut self, transition: &Transition, layer: &Layer, rng: &mut Rng) -> bool {
        let (mut ways, mut total, mut image) = (Vec::new(), BigUint::ZERO, self.key.clone());
        let target = transition.in_own_slots(self.pattern);
        for (choice, index) in SourceFinder::new(transition, &layer.patterns).sources(target) {
            let (choice, source) = (&transition.choices[choice], layer.patterns[index]);
            let splice = Splice::new(transition, source, choice);
            let group = layer.group(index, transition.ends(source));
            group.each_entry(|key, count| {
                if splice.apply(key, &mut image) && image == self.key {
                    let count = BigUint::from_slice(count);
                    total += rescaled(&count, group.scale, self.scale);
                    ways.push((total.clone(), choice, (source, key.to_vec(), group.scale), count));
                }
            });
        }
        let drawn = uniform_below(&total, rng);
        let (_, choice, (source, key, scale), count) = ways.swap_remove(ways.partition_point(|way| way.0 <= drawn));
        let rounded = || rescaled(&rescaled(&count, scale, self.scale), self.scale, scale);
        let is_accepted = scale >= self.scale || uniform_below(&rounded(), rng) < count;
        self.edges.extend(choice.edges.iter().map(|edge| edge.0));
        (self.pattern, self.key, self.scale) = (source, key, scale);
        is_accepted
    }
}

/// A positive count at another scale, rounded up.
fn rescaled(count: &BigUint, from: usize, to: usize) -> BigUint {
    if from >= to { count << (32 * (from - to)) } else { ((count - 1u32) >> (32 * (to - from))) + 1u32 }
}

/// A uniform number below `bound`.
pub(crate) fn uniform_below(bound: &BigUint, rng: &mut Rng) -> BigUint {
    assert!(bound.bits() > 0, "only what has been counted is drawn");
    let limbs = bound.bits().div_ceil(32);
    loop {
        let drawn = BigUint::new((0..limbs).map(|_| rng.u32(..)).collect()) >> (32 * limbs - bound.bits());
        if drawn < *bound {
            return drawn;
        }
    }
}

#[cfg(test)]
mod tests {
    use ktour_problem::{Board, Problem};
    use ktour_solve::Options;
    use ktour_stop::Stop;

    use super::*;
    use crate::circuit::IndexedCircuit;
    use crate::frontier::order::Order;
    use crate::propagate::EdgeStates;
    use crate::restriction::Restriction;
    use crate::task::{Task, UpTo};

    #[test]
    fn rejection_makes_up_for_coarse_rounding() {
        let problem = &Problem::builder(Board::new(3, 40).unwrap()).closed(true).build().unwrap();
        let task = Task { problem, up_to: UpTo::Reversal, options: &Options::default(), stop: &Stop::never() };
        let (circuit, restriction) = (IndexedCircuit::new(problem), Restriction::default());
        let states = EdgeStates::new(&circuit, &restriction).unwrap();
        let order = Order::new(&circuit, &restriction, &states, task.stop).unwrap().unwrap();
        let program = || FrontierProgram::new(task, &order, &states).unwrap();
        let (exact, sampler) = (program().count().unwrap(), CycleSampler::new(program(), 1).unwrap());
        // If each cycle comes up once in `total` traces, then `exact` of that many are accepted.
        let expected = i64::try_from(exact * 2000u32 / sampler.total()).unwrap();
        let accepted = sampler.draw(2000, &mut Rng::with_seed(1)).unwrap().len() as i64;
        assert!((100..1800).contains(&expected) && (accepted - expected).abs() < 80, "{accepted} for {expected}");
        let refined = sampler.refined().unwrap();
        assert_eq!(refined.total(), program().count().unwrap());
    }
}
