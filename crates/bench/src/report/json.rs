//! The report's figures, unrounded, for other programs.

use serde_json::{Value, json};

use super::Report;
use super::standing::{Standing, Times};
use crate::Status;

/// A key keeps its meaning while this stays the same.
const SCHEMA: u32 = 1;

impl Report<'_> {
    /// One object on one line.
    pub fn json(&self) -> String {
        let instances = self.instances().map(|(name, tasks)| {
            let medians = self.standings.iter().map(|own| Times::of(&own.outcomes[tasks.clone()]).quantile(0.5));
            json!({"instance": name, "medians": medians.collect::<Vec<_>>()})
        });
        let conflicts = self.conflicts.iter().map(|own| json!({"instance": own.instance, "reason": own.detail}));
        let report = json!({
            "schema": SCHEMA,
            "status": if self.conflicts.is_empty() { "ok" } else { "conflict" },
            "runs": self.results.records.len(),
            "complete": self.results.shortfalls().is_empty() && self.standings.iter().all(|own| own.missing() == 0),
            "limits": self.results.limits,
            "configurations": self.standings.iter().map(|own| self.figures(own)).collect::<Vec<_>>(),
            "virtual_best": self.figures(&self.virtual_best),
            "instances": instances.collect::<Vec<_>>(),
            "conflicts": conflicts.collect::<Vec<_>>(),
        });
        format!("{report}\n")
    }

    pub(super) fn figures(&self, own: &Standing) -> Value {
        let [low, median, high] = own.quartiles();
        let mut figures = json!({
            "configuration": own.label,
            "solved": own.solved(),
            "total": self.tasks.len(),
            "par2": own.par2(self.limit()),
            "median": median,
            "lower_quartile": low,
            "upper_quartile": high,
            "fastest": self.fastest(own),
            "missing": own.missing(),
        });
        for status in Status::ALL {
            figures[status.name()] = own.count(status).into();
        }
        figures
    }
}
