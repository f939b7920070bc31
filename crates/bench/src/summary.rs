//! What a benchmark came to, in a line.

use std::collections::BTreeMap;
use std::fmt;

use crate::{Conflict, FORMAT, Record, Status};

/// The runs of a benchmark by status, those of earlier sittings included.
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

    /// One JSON object.
    pub fn to_json(&self) -> String {
        let conflicts: Vec<_> = self.conflicts.iter().map(Conflict::to_string).collect();
        serde_json::json!({ "schema": FORMAT, "runs": self.runs(), "counts": self.counts, "conflicts": conflicts })
            .to_string()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} run{}", self.runs(), if self.runs() == 1 { "" } else { "s" })?;
        for (index, (status, count)) in self.counts.iter().enumerate() {
            write!(f, "{} {count} {}", if index == 0 { ":" } else { "," }, status.name())?;
        }
        Ok(())
    }
}
