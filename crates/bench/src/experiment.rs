//! The runs that a benchmark is to make, and how they are divided among shards.

use std::ops::RangeInclusive;

use ktour_stop::Shard;

use crate::config::Config;
use crate::error::{BenchError, MAX_RUNS};
use crate::instance::{Instance, hash};
use crate::record::{Limits, RunKey};

/// Every configuration on every instance with every seed.
#[derive(Clone, Debug)]
pub struct Experiment {
    /// The instances, which have distinct names.
    pub instances: Vec<Instance>,
    /// The configurations, which are distinct.
    pub configs: Vec<Config>,
    /// The seeds.
    pub seeds: RangeInclusive<u64>,
    /// The part to run here.
    pub shard: Shard,
    /// What each run may use.
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub(crate) struct PlannedRun<'a> {
    pub instance: &'a Instance,
    pub config: &'a Config,
    pub seed: u64,
}

impl PlannedRun<'_> {
    /// The key that its record will have.
    pub fn key(&self) -> RunKey {
        (self.instance.name.clone(), self.config.clone(), self.seed)
    }
}

impl Experiment {
    /// The number of runs in all the shards.
    pub(crate) fn total_runs(&self) -> usize {
        self.seeds.size_hint().0.saturating_mul(self.instances.len()).saturating_mul(self.configs.len())
    }

    /// A fingerprint that is the same for every shard, whatever the order of the instances and the configurations.
    pub(crate) fn digest(&self) -> String {
        let (mut names, mut configs) =
            (Vec::from_iter(self.instances.iter().map(|own| &own.name)), self.configs.clone());
        names.sort_unstable();
        configs.sort_unstable();
        format!("{:016x}", hash(&(names, configs, &self.seeds)))
    }

    /// The shard's runs, instance by instance.
    pub(crate) fn shard_runs(&self) -> Result<Vec<PlannedRun<'_>>, BenchError> {
        if self.total_runs() as u64 > MAX_RUNS {
            return Err(BenchError::TooManyRuns);
        }
        let mut runs = Vec::new();
        for instance in &self.instances {
            for config in &self.configs {
                runs.extend(self.seeds.clone().map(|seed| PlannedRun { instance, config, seed }));
            }
        }
        // The shards take turns in the order of the runs' hashes. So no shard gets all the runs of one slow
        // configuration, and the order of the flags does not matter.
        let mut order: Vec<_> =
            runs.iter().map(|run| hash(&(run.seed, &run.instance.name, run.config))).zip(0..).collect();
        order.sort_unstable();
        let mut is_ours = vec![false; runs.len()];
        self.shard.deal(order).for_each(|(_, at)| is_ours[at] = true);
        Ok(runs.into_iter().zip(is_ours).filter_map(|(run, is_ours)| is_ours.then_some(run)).collect())
    }
}
