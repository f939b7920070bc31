//! Draws cycles uniformly, by walking back through the layers and choosing each state in proportion to its count.
//!
//! Layers that did not fit in memory are counted again, but only towards the patterns that the walks have reached.

use fastrand::Rng;
use ktour_solve::Options;
use ktour_stop::{Stop, Stopped};
use num_bigint::BigUint;

use super::Plan;
use super::layer::Layer;
use super::patterns::Finder;
use super::splice::Splice;
use super::step::{Pattern, Step};
use super::sweep::{Tail, sweep};
use crate::web::Edge;

pub(crate) struct Sampler {
    plan: Plan,
    tail: Tail,
}

/// A state, and the edges that lead from it to the end.
#[derive(Clone)]
struct Walk {
    pattern: Pattern,
    key: Vec<u32>,
    edges: Vec<Edge>,
}

impl Sampler {
    pub fn new(plan: Plan, options: &Options, stop: &Stop) -> Result<Self, Stopped> {
        Ok(Self { tail: sweep(&plan.0, vec![0], Some(options.memory / 8), options, stop)?, plan })
    }

    pub fn total(&self) -> BigUint {
        self.tail.total()
    }

    /// The edges of `count` cycles, each drawn on its own. There must be a cycle.
    pub fn draw(&self, count: usize, rng: &mut Rng, options: &Options, stop: &Stop) -> Result<Vec<Vec<Edge>>, Stopped> {
        // With a generator for each walk, the result does not depend on which layers were kept.
        let start = Walk { pattern: 0, key: vec![0], edges: Vec::new() };
        let mut walks: Vec<_> = (0..count).map(|_| (start.clone(), rng.fork())).collect();
        let (mut steps, mut recounted) = (&self.plan.0[..], None);
        while !steps.is_empty() && count > 0 {
            if steps.len() < self.plan.0.len() {
                let mut goals: Vec<_> = walks.iter().map(|(walk, _)| walk.pattern).collect();
                goals.sort_unstable();
                goals.dedup();
                drop(recounted.take());
                recounted = Some(sweep(steps, goals, Some(options.memory / 8), options, stop)?);
            }
            for layer in recounted.as_ref().unwrap_or(&self.tail).0.iter().rev().skip(1) {
                let Some(step) = steps.split_off_last() else { break };
                for (walk, rng) in &mut walks {
                    stop.check()?;
                    walk.step_back(step, layer, rng);
                }
            }
        }
        Ok(walks.into_iter().map(|(walk, _)| walk.edges).collect())
    }
}

impl Walk {
    fn step_back(&mut self, step: &Step, layer: &Layer, rng: &mut Rng) {
        let (mut ways, mut total, mut image) = (Vec::new(), BigUint::ZERO, self.key.clone());
        for (choice, index) in Finder::new(step, &layer.patterns).sources(step.take_back(self.pattern)) {
            let (choice, source) = (&step.choices[choice], layer.patterns[index]);
            let splice = Splice::new(step, source, choice);
            for (key, count) in layer.group(index, step.ends(source)).entries() {
                if splice.apply(key, &mut image) && image == self.key {
                    total += BigUint::from_slice(count);
                    ways.push((total.clone(), choice, source, key));
                }
            }
        }
        let drawn = below(&total, rng);
        let (_, choice, source, key) = ways[ways.partition_point(|way| way.0 <= drawn)];
        self.edges.extend(choice.edges.iter().map(|edge| edge.0));
        (self.pattern, self.key) = (source, key.to_vec());
    }
}

/// A uniform number below `bound`.
pub(crate) fn below(bound: &BigUint, rng: &mut Rng) -> BigUint {
    assert!(bound.bits() > 0, "only what has been counted is drawn");
    let limbs = bound.bits().div_ceil(32);
    loop {
        let drawn = BigUint::new((0..limbs).map(|_| rng.u32(..)).collect()) >> (32 * limbs - bound.bits());
        if drawn < *bound {
            return drawn;
        }
    }
}
