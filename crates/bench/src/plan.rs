//! The runs of a benchmark, and the share of them that falls to a shard.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::MAX_RUNS;
use crate::instance::hash;
use crate::{BenchError, Config, Instance, Limits};

/// One of some equal parts of a benchmark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0, and under `count`.
    index: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse::<usize>(), count.parse())) {
            Some((Ok(number @ 1..), Ok(count))) if number <= count => Ok(Self { index: number - 1, count }),
            _ => Err("give I/N with I from 1 to N, such as 2/3"),
        }
    }
}

/// Every method on every instance with every seed.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The instances, which have distinct names.
    pub instances: Vec<Instance>,
    /// The methods, which are distinct.
    pub configs: Vec<Config>,
    /// The seeds.
    pub seeds: RangeInclusive<u64>,
    /// The part to run here.
    pub shard: Shard,
    /// What each run may use.
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub instance: &'a Instance,
    pub config: &'a Config,
    pub seed: u64,
}

impl Task<'_> {
    /// The key that its record will have.
    pub fn key(&self) -> (String, Config, u64) {
        (self.instance.name.clone(), self.config.clone(), self.seed)
    }
}

impl Plan {
    /// The number of runs in all the shards.
    pub(crate) fn runs(&self) -> usize {
        self.seeds.size_hint().0.saturating_mul(self.instances.len()).saturating_mul(self.configs.len())
    }

    /// The same for every shard, whatever the order of the instances and the methods.
    pub(crate) fn digest(&self) -> String {
        let instances: BTreeSet<_> = self.instances.iter().map(|instance| &instance.name).collect();
        format!("{:016x}", hash(&(instances, BTreeSet::from_iter(&self.configs), &self.seeds)))
    }

    /// The shard's runs, instance by instance.
    pub(crate) fn tasks(&self) -> Result<Vec<Task<'_>>, BenchError> {
        if self.runs() as u64 > MAX_RUNS {
            return Err(BenchError::TooManyRuns);
        }
        let mut tasks = Vec::new();
        for instance in &self.instances {
            for config in &self.configs {
                tasks.extend(self.seeds.clone().map(|seed| Task { instance, config, seed }));
            }
        }
        // Dealt in the order of their hashes, so that no shard gets all of one slow method, and the order of the
        // flags does not matter.
        let mut deck: Vec<_> = (0..tasks.len()).collect();
        deck.sort_by_cached_key(|&at| hash(&(tasks[at].seed, &tasks[at].instance.name, tasks[at].config)));
        let mut hand: Vec<_> = deck.into_iter().skip(self.shard.index).step_by(self.shard.count).collect();
        hand.sort_unstable();
        Ok(hand.into_iter().map(|at| tasks[at]).collect())
    }
}
