//! Finds the runs that contradict each other, and the experiments that lack some of their runs.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use crate::{Record, Results, Status};

/// Evidence of a wrong answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The instance's name.
    pub instance: String,
    /// Which runs give which answers.
    pub detail: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.instance, self.detail)
    }
}

impl Results {
    /// A sentence for each benchmark of which some planned runs are not here.
    pub fn shortfalls(&self) -> Vec<String> {
        let mut experiments = BTreeMap::<_, HashSet<_>>::new();
        for run in &self.records {
            for (digest, &planned) in &run.planned {
                experiments.entry((planned, digest)).or_default().insert((&run.instance, &run.config, run.seed));
            }
        }
        let counts = experiments.into_iter().map(|((planned, _), runs)| (runs.len(), planned));
        let say = |(runs, planned)| {
            format!("Incomplete: {runs} of {planned} planned runs are here. A shard is missing, or was not finished.")
        };
        counts.filter(|(runs, planned)| runs < planned).map(say).collect()
    }

    /// One conflict for each instance on which runs disagree with each other, the manifest or the verifier.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut instances = BTreeMap::<_, Vec<_>>::new();
        for record in &self.records {
            instances.entry(&record.instance).or_default().push(record);
        }
        let conflict =
            |(name, runs): (&String, Vec<_>)| Some(Conflict { instance: name.clone(), detail: dispute(&runs)? });
        instances.into_iter().filter_map(conflict).collect()
    }
}

/// The first evidence of a wrong answer among the runs of one instance.
fn dispute(runs: &[&Record]) -> Option<String> {
    let who = |run: &Record| format!("{} with seed {}", run.config.label(), run.seed);
    if let Some((run, what)) = runs.iter().find_map(|run| Some((run, run.rejected()?))) {
        return Some(format!("{} gave a wrong {what}: {}", who(run), run.reason.as_deref().unwrap_or("rejected")));
    }
    let saying = |status| runs.iter().find(|run| run.status == status).map(|run| who(run));
    let expects = |status| runs.iter().any(|run| run.expected == Some(status));
    match (saying(Status::Found), saying(Status::None)) {
        (Some(yes), Some(no)) => Some(format!("the runs disagree: {yes} found a tour, but {no} says there is none")),
        (Some(yes), None) if expects(Status::None) => {
            Some(format!("{yes} found a tour, but the manifest expects none"))
        }
        (None, Some(no)) if expects(Status::Found) => Some(format!("{no} says none, but the manifest expects a tour")),
        _ => None,
    }
}
