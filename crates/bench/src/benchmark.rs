//! An experiment in its folder: the runs that are recorded there, and those still to make.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use ktour_stop::{Stop, Stopped, threads};

use crate::execute::{Program, execute};
use crate::experiment::{Experiment, PlannedRun};
use crate::journal::Journal;
use crate::results::{Results, RunMerger};
use crate::{BenchError, FORMAT, Machine, Record, Summary};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// An experiment, with the exclusive right to write to its folder.
pub struct Benchmark<'a> {
    runs: Vec<PlannedRun<'a>>,
    pending: Vec<PlannedRun<'a>>,
    journal: Journal,
    results: Results,
    planned: BTreeMap<String, usize>,
}

impl<'a> Benchmark<'a> {
    /// Makes the folder, or resumes from the runs in it, which must have the experiment's limits and problems.
    pub fn open(experiment: &'a Experiment, folder: &Path) -> Result<Self, BenchError> {
        let runs = experiment.shard_runs()?;
        let digests =
            experiment.instances.iter().map(|instance| (instance.name.clone(), instance.digest.clone())).collect();
        let mut merger = RunMerger { limits: Some(experiment.limits), digests, ..RunMerger::default() };
        let (digest, total) = (experiment.digest(), experiment.total_runs());
        let expected: HashMap<_, _> =
            experiment.instances.iter().map(|instance| (&instance.name, instance.expected)).collect();
        // Earlier runs are compared with what the manifest expects now, and count towards this experiment.
        let revise = |record: &mut Record| {
            let Some(&expected) = expected.get(&record.instance) else { return };
            record.expected = expected;
            if experiment.seeds.contains(&record.seed) && experiment.configs.contains(&record.config) {
                record.planned.insert(digest.clone(), total);
            }
        };
        let journal = Journal::open(folder, &mut merger, &revise)?;
        merger.records.iter_mut().for_each(revise);
        let pending = runs.iter().copied().filter(|run| !merger.seen.contains_key(&run.key())).collect();
        let results = Results { limits: experiment.limits, records: merger.records };
        Ok(Self { runs, pending, journal, results, planned: [(digest, total)].into() })
    }

    /// The number of runs in the experiment's shard.
    pub fn planned(&self) -> usize {
        self.runs.len()
    }

    /// The number of those that the folder lacks.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// The other versions of ktour that made runs in the folder.
    pub fn other_versions(&self) -> Vec<&str> {
        let mut versions: Vec<_> = self.results.records.iter().map(|record| &*record.version).collect();
        versions.retain(|&version| version != VERSION);
        versions.sort_unstable();
        versions.dedup();
        versions
    }

    /// Makes the pending runs with `program`, at most `jobs` at a time, until `stop` holds. `notify` sees
    /// each run once it is stored.
    pub fn run(
        mut self,
        program: &Program,
        jobs: NonZeroUsize,
        stop: &Stop,
        notify: &mut (dyn FnMut(&Record) + Send),
    ) -> Result<Summary, BenchError> {
        let (limits, machine, planned) = (self.results.limits, Machine::here(), self.planned);
        let template =
            Record { schema: FORMAT, limits, version: VERSION.into(), machine, planned, ..Record::default() };
        let (stop, queue) = (stop.child(), Mutex::new(self.pending.iter()));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next().filter(|_| stop.check().is_ok());
        let store = Mutex::new(|record: Record| {
            self.journal.append(&record)?;
            notify(&record);
            self.results.records.push(record);
            Ok(())
        });
        let work = || -> Result<(), BenchError> {
            while let Some(&run) = next() {
                let Some(record) = execute(program, run, &template, &stop)? else { continue };
                store.lock().unwrap_or_else(PoisonError::into_inner)(record)?;
            }
            Ok(())
        };
        let workers = 0..jobs.get().min(self.pending.len());
        let outcomes = threads::each(workers, |_| work().inspect_err(|_| stop.raise(Stopped::Cancelled)));
        outcomes.into_iter().collect::<Result<(), _>>()?;
        let mut keys: HashSet<_> = self.runs.iter().map(PlannedRun::key).collect();
        let own = self.results.records.iter().filter(|record| keys.remove(&record.key()));
        Ok(Summary::new(own, self.results.conflicts()))
    }
}
