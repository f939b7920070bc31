//! The runs, or the configurations' figures, for a spreadsheet. The columns are named after the JSON keys.

use serde_json::{Value, json};

use super::escape;
use super::ranking::{Report, natural_order};

const RUN_COLUMNS: &str = "instance,configuration,seed,status,seconds,cpu_seconds,peak_memory,variables,clauses,\
    encoding_seconds,engine,encoding,amo,symmetry,solver,solver_cmd,warm_start,presolve,expected,conflict,code,reason,\
    time_limit,memory_limit,threads,version,cpu";

const SUMMARY_COLUMNS: &str = "configuration,solved,total,par2,median,lower_quartile,upper_quartile,fastest,\
    found,none,timeout,memout,unknown,error,missing";

impl Report<'_> {
    /// A row for each run, in an order that does not depend on the folders.
    pub fn runs_csv(&self) -> String {
        let mut runs: Vec<_> = self.results.records.iter().collect();
        runs.sort_by_cached_key(|&run| (natural_order(&run.instance), &run.config, run.seed));
        let rows = runs.into_iter().map(|run| {
            let mut row = json!(run);
            row["configuration"] = run.config.label().into();
            row["conflict"] = self.conflicts.iter().any(|conflict| conflict.instance == run.instance).into();
            row["time_limit"] = run.limits.timeout.into();
            row["memory_limit"] = run.limits.memory.into();
            row["threads"] = run.limits.threads.into();
            row["cpu"] = run.machine.cpu.as_str().into();
            row
        });
        table(RUN_COLUMNS, rows)
    }

    /// A row for each configuration, best first, and one for the virtual best.
    pub fn summary_csv(&self) -> String {
        table(SUMMARY_COLUMNS, self.standings.iter().chain([&self.virtual_best]).map(|own| self.figures(own)))
    }
}

fn table(columns: &str, rows: impl Iterator<Item = Value>) -> String {
    let field = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => escape::csv(text),
        other => other.to_string(),
    };
    let line = |row: Value| columns.split(',').map(|key| field(&row[key])).collect::<Vec<_>>().join(",") + "\n";
    [format!("{columns}\n")].into_iter().chain(rows.map(line)).collect()
}
