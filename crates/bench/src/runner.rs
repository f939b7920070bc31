//! A benchmark in its folder: the runs that it has, and those still to make.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use ktour_stop::{Stop, Stopped};

use crate::journal::Journal;
use crate::plan::Task;
use crate::results::Merger;
use crate::{BenchError, FORMAT, Machine, Plan, Record, Results, Summary, run};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A plan, and the folder that it alone writes to.
pub struct Benchmark<'a> {
    tasks: Vec<Task<'a>>,
    pending: Vec<Task<'a>>,
    journal: Journal,
    results: Results,
    planned: BTreeMap<String, usize>,
}

impl<'a> Benchmark<'a> {
    /// Makes the folder, or takes up the runs in it, which must have the plan's limits and problems.
    pub fn open(plan: &'a Plan, folder: &Path) -> Result<Self, BenchError> {
        let tasks = plan.tasks()?;
        let digests = plan.instances.iter().map(|instance| (instance.name.clone(), instance.digest.clone())).collect();
        let mut merger = Merger { limits: Some(plan.limits), digests, ..Merger::default() };
        let (digest, runs) = (plan.digest(), plan.runs());
        let expected: HashMap<_, _> =
            plan.instances.iter().map(|instance| (&instance.name, instance.expected)).collect();
        // Old runs are held to what the manifest says now, and count towards this plan.
        let revise = |record: &mut Record| {
            let Some(&expected) = expected.get(&record.instance) else { return };
            record.expected = expected;
            if plan.seeds.contains(&record.seed) && plan.configs.contains(&record.config) {
                record.planned.insert(digest.clone(), runs);
            }
        };
        let journal = Journal::open(folder, &mut merger, revise)?;
        merger.records.iter_mut().for_each(revise);
        let pending = tasks.iter().copied().filter(|task| !merger.seen.contains_key(&task.key())).collect();
        let results = Results { limits: plan.limits, records: merger.records };
        Ok(Self { tasks, pending, journal, results, planned: [(digest, runs)].into() })
    }

    /// The number of runs in the plan's shard.
    pub fn planned(&self) -> usize {
        self.tasks.len()
    }

    /// The number of those that the folder lacks.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// The other versions of ktour that made runs in the folder.
    pub fn other_versions(&self) -> BTreeSet<&str> {
        self.results.records.iter().map(|record| &*record.version).filter(|&version| version != VERSION).collect()
    }

    /// Makes the pending runs with the ktour at `program`, until `stop` holds. `notify` sees each once it is stored.
    pub fn run(
        mut self,
        program: &Path,
        jobs: NonZeroUsize,
        stop: &Stop,
        mut notify: impl FnMut(&Record),
    ) -> Result<Summary, BenchError> {
        let (limits, machine, planned) = (self.results.limits, Machine::here(), self.planned);
        let blank = Record { schema: FORMAT, limits, version: VERSION.into(), machine, planned, ..Record::default() };
        let (stop, next, (sender, finished)) = (stop.child(), AtomicUsize::new(0), mpsc::channel());
        let work = |sender: mpsc::Sender<_>| {
            while let Some(&task) = self.pending.get(next.fetch_add(1, Ordering::Relaxed)) {
                if stop.check().is_err() || sender.send(run::run(program, task, &blank, &stop)).is_err() {
                    break;
                }
            }
        };
        std::thread::scope(|scope| {
            let started = (0..jobs.get().min(self.pending.len())).try_for_each(|_| {
                let sender = sender.clone();
                std::thread::Builder::new().spawn_scoped(scope, || work(sender)).map(drop)
            });
            drop(sender);
            let outcome = started.map_err(BenchError::io("start so many jobs of", program)).and_then(|()| {
                for result in finished {
                    let Some(record) = result? else { continue };
                    self.journal.append(&record)?;
                    notify(&record);
                    self.results.records.push(record);
                }
                Ok(())
            });
            stop.raise(Stopped::Cancelled);
            outcome
        })?;
        let mut keys: HashSet<_> = self.tasks.iter().map(Task::key).collect();
        let own = self.results.records.iter().filter(|record| keys.remove(&record.key()));
        Ok(Summary::new(own, self.results.conflicts()))
    }
}
