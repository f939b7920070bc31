//! Draws cycles uniformly, by tracing back through the layers and choosing each state in proportion to its count.
//!
//! Layers that did not fit in memory are computed again, but only towards the patterns that the traces have reached.

use fastrand::Rng;
use ktour_stop::Stopped;
use num_bigint::BigUint;

use super::layer::Layer;
use super::patterns::SourceFinder;
use super::splice::Splice;
use super::sweep::{FrontierProgram, KeptLayers, sweep};
use super::transition::{Pattern, Transition};
use crate::circuit::Edge;

pub(crate) struct CycleSampler<'a> {
    program: FrontierProgram<'a>,
    kept: KeptLayers,
}

/// A state, and the edges that lead from it to the end.
#[derive(Clone)]
struct Traceback {
    pattern: Pattern,
    key: Vec<u32>,
    edges: Vec<Edge>,
}

impl<'a> CycleSampler<'a> {
    pub fn new(program: FrontierProgram<'a>) -> Result<Self, Stopped> {
        Ok(Self { kept: sweep(program.task, &program.transitions, vec![0], true)?, program })
    }

    pub fn total(&self) -> BigUint {
        self.kept.total()
    }

    /// The edges of `count` cycles, drawn independently. There must be a cycle.
    pub fn draw(&self, count: usize, rng: &mut Rng) -> Result<Vec<Vec<Edge>>, Stopped> {
        // With a generator for each trace, the result does not depend on which layers were kept.
        let start = Traceback { pattern: 0, key: vec![0], edges: Vec::new() };
        let mut traces: Vec<_> = (0..count).map(|_| (start.clone(), rng.fork())).collect();
        let (mut transitions, mut recounted) = (&self.program.transitions[..], None);
        while !transitions.is_empty() && count > 0 {
            if transitions.len() < self.program.transitions.len() {
                let mut goals: Vec<_> = traces.iter().map(|(trace, _)| trace.pattern).collect();
                goals.sort_unstable();
                goals.dedup();
                drop(recounted.take());
                recounted = Some(sweep(self.program.task, transitions, goals, true)?);
            }
            for layer in recounted.as_ref().unwrap_or(&self.kept).0.iter().rev().skip(1) {
                let Some(transition) = transitions.split_off_last() else { break };
                for (trace, rng) in &mut traces {
                    self.program.task.stop.check()?;
                    trace.step_back(transition, layer, rng);
                }
            }
        }
        Ok(traces.into_iter().map(|(trace, _)| trace.edges).collect())
    }
}

impl Traceback {
    fn step_back(&mut self, transition: &Transition, layer: &Layer, rng: &mut Rng) {
        let (mut ways, mut total, mut image) = (Vec::new(), BigUint::ZERO, self.key.clone());
        let target = transition.in_own_slots(self.pattern);
        for (choice, index) in SourceFinder::new(transition, &layer.patterns).sources(target) {
            let (choice, source) = (&transition.choices[choice], layer.patterns[index]);
            let splice = Splice::new(transition, source, choice);
            for (key, count) in layer.group(index, transition.ends(source)).entries() {
                if splice.apply(key, &mut image) && image == self.key {
                    total += BigUint::from_slice(count);
                    ways.push((total.clone(), choice, source, key));
                }
            }
        }
        let drawn = uniform_below(&total, rng);
        let (_, choice, source, key) = ways[ways.partition_point(|way| way.0 <= drawn)];
        self.edges.extend(choice.edges.iter().map(|edge| edge.0));
        (self.pattern, self.key) = (source, key.to_vec());
    }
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
