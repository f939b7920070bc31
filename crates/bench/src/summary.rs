//! The closing line of a benchmark.

use std::collections::BTreeMap;
use std::fmt;

use ktour_formats::{Envelope, counted};

use crate::{Conflict, Record, Status};

/// The runs of a benchmark by status, including those that were recorded before it was resumed.
#[derive(Clone, Debug)]
pub struct Summary {
    counts: BTreeMap<Status, usize>,
    /// The conflicts among all the runs of the folder.
    pub conflicts: Vec<Conflict>,
}

impl Summary {
    pub(crate) fn new<'a>(records: impl Iterator<Item = &'a Record>, conflicts: Vec<Conflict>) -> Self {
        let mut counts = BTreeMap::new();
        records.for_each(|record| *counts.entry(record.status).or_default() += 1);
        Self { counts, conflicts }
    }

    fn runs(&self) -> usize {
        self.counts.values().sum()
    }

    /// The summary as a JSON result.
    pub fn envelope(&self) -> Envelope {
        let conflicts: Vec<_> = self.conflicts.iter().map(Conflict::to_string).collect();
        Envelope::new().with("runs", self.runs()).with("counts", &self.counts).with("conflicts", conflicts)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.runs() as u64, "run"))?;
        for (index, (status, count)) in self.counts.iter().enumerate() {
            write!(f, "{} {count} {}", if index == 0 { ":" } else { "," }, status.name())?;
        }
        Ok(())
    }
}
