//! What the Markdown and the HTML page say, as plain text that each then escapes.

use std::collections::HashSet;

use super::ranking::Report;
use super::standing::{RunOutcome, Standing, Times};
use crate::{ReasonCode, Record, Status};

pub const TITLE: &str = "Benchmark report";

pub enum Block {
    Heading(&'static str),
    /// A paragraph. It never begins with a user's text, which Markdown could take for a heading or a list.
    Text(String),
    Alarm(String, Vec<String>),
    /// The first two columns hold words, and the rest figures.
    Table(Vec<String>, Vec<Vec<Cell>>),
    Plots,
}

pub struct Cell {
    pub text: String,
    pub bold: bool,
}

impl<T: ToString> From<&T> for Cell {
    fn from(text: &T) -> Self {
        Self { text: text.to_string(), bold: false }
    }
}

/// To three significant digits, and at most four decimals.
fn seconds(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 4.0) as usize;
    format!("{value:.decimals$}")
}

fn time(value: Option<f64>) -> String {
    value.map_or("unsolved".into(), seconds)
}

fn counted(count: usize, noun: &str) -> String {
    ktour_formats::counted(count as u64, noun)
}

/// The different strings, in order.
fn distinct(strings: impl Iterator<Item = String>) -> Vec<String> {
    let mut strings: Vec<_> = strings.collect();
    strings.sort_unstable();
    strings.dedup();
    strings
}

impl Report<'_> {
    pub(super) fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        if let Some(alarm) = self.alarm() {
            blocks.push(Block::Alarm(alarm, self.conflicts.iter().map(ToString::to_string).collect()));
        }
        blocks.extend(self.setting().into_iter().map(Block::Text));
        let terms = "Times are wall-clock seconds. PAR-2 is the mean time, with twice the limit for a run that is \
            unsolved or missing. The median and the quartiles take such a run as the slowest. The virtual best takes \
            the fastest configuration for each instance and seed.";
        let cells = "The median seconds over the seeds, with the least and the most. The fastest is in bold.";
        blocks.extend([Block::Heading("Configurations"), self.summary(), Block::Text(terms.into()), Block::Plots]);
        blocks.extend([Block::Heading("Instances"), Block::Text(cells.into()), self.by_instance()]);
        blocks
    }

    pub(super) fn alarm(&self) -> Option<String> {
        let count = self.conflicts.len();
        (count > 0).then(|| format!("WRONG ANSWERS: conflicts on {}", counted(count, "instance")))
    }

    fn setting(&self) -> Vec<String> {
        let runs = &self.results.records;
        let distinct = |of: fn(&Record) -> String| distinct(runs.iter().map(of));
        let versions = distinct(|run| run.version.clone());
        let machines = distinct(|run| format!("{} ({})", run.machine.cpu, counted(run.machine.cores, "core")));
        let mut lines = vec![format!(
            "{} of {} on {} with {}, each limited to {}. Measured with ktour {} on {}.",
            counted(runs.len(), "run"),
            counted(self.standings.len(), "configuration"),
            counted(self.instances().count(), "instance"),
            counted(distinct(|run| run.seed.to_string()).len(), "seed"),
            self.results.limits,
            versions.join(" and "),
            machines.join(" and "),
        )];
        if versions.len() > 1 || machines.len() > 1 {
            lines.push("The runs differ in version or in machine, so their times may not be comparable.".into());
        }
        let missing: usize = self.standings.iter().map(Standing::missing).sum();
        if missing > 0 {
            lines.push(format!("Incomplete: {} missing, and counted as unsolved.", counted(missing, "run")));
        }
        lines.extend(self.results.shortfalls());
        lines
    }

    fn summary(&self) -> Block {
        let failures = [
            ("Time-outs", Status::Timeout),
            ("Memory-outs", Status::Memout),
            ("Gave up", Status::Unknown),
            ("Errors", Status::Error),
        ];
        let failures = failures.into_iter().filter(|own| self.standings.iter().any(|other| other.count(own.1) > 0));
        let failures: Vec<_> = failures.collect();
        let incomplete = self.standings.iter().any(|standing| standing.missing() > 0);
        let mut head = vec!["Rank", "Configuration", "Solved", "PAR-2", "Median", "Quartiles", "Fastest"];
        head.extend(failures.iter().map(|failure| failure.0).chain(incomplete.then_some("Missing")));
        let row = |rank: String, own: &Standing| {
            let [low, median, high] = own.quartiles();
            let spread = if low.is_some() { format!("{} to {}", time(low), time(high)) } else { time(None) };
            let solved = format!("{} of {}", own.solved(), self.tasks.len());
            let mut cells =
                vec![rank, own.label.clone(), solved, seconds(own.par2(self.limit())), time(median), spread];
            let counts = failures.iter().map(|failure| own.count(failure.1)).chain(incomplete.then(|| own.missing()));
            cells.extend([self.fastest(own)].into_iter().chain(counts).map(|count| count.to_string()));
            cells.iter().map(Cell::from).collect()
        };
        let ranked = self.standings.iter().zip(1..).map(|(standing, rank): (_, usize)| row(rank.to_string(), standing));
        let rows = ranked.chain([row(String::new(), &self.virtual_best)]).collect();
        Block::Table(head.into_iter().map(String::from).collect(), rows)
    }

    fn by_instance(&self) -> Block {
        let labels = self.standings.iter().map(|standing| standing.label.clone());
        let is_checked = |run: &&Record| {
            run.expected == Some(Status::None)
                || (run.status == Status::None && run.code != Some(ReasonCode::SolverUnsat))
        };
        let checked: HashSet<_> = self.results.records.iter().filter(is_checked).map(|run| &*run.instance).collect();
        let rows = self.instances().map(|(name, tasks)| {
            let outcomes = || self.standings.iter().map(|standing| &standing.outcomes[tasks.clone()]);
            let best = outcomes().filter_map(|own| Times::of(own).quantile(0.5)).min_by(f64::total_cmp);
            let said = |status| outcomes().flatten().flatten().any(|outcome| outcome.status == status);
            let answer = match () {
                () if self.conflicts.iter().any(|conflict| conflict.instance == name) => "CONFLICT",
                () if said(Status::Found) => "yes",
                () if said(Status::None) && checked.contains(name) => "no",
                () if said(Status::None) => "no (unchecked)",
                () => "unknown",
            };
            [name, answer].iter().map(Cell::from).chain(outcomes().map(|own| over_seeds(own, best))).collect()
        });
        Block::Table(["Instance".into(), "Tour".into()].into_iter().chain(labels).collect(), rows.collect())
    }
}

fn over_seeds(outcomes: &[Option<RunOutcome>], best: Option<f64>) -> Cell {
    let times = Times::of(outcomes);
    let median = times.quantile(0.5);
    let text = match times.solved[..] {
        [] => {
            let names = outcomes.iter().map(|outcome| outcome.map_or("missing", |outcome| outcome.status.name()));
            distinct(names.map(String::from)).join(", ")
        }
        _ if times.solved.len() < outcomes.len() => {
            format!("{} ({} of {} solved)", time(median), times.solved.len(), outcomes.len())
        }
        [only] => seconds(only),
        [least, .., most] => format!("{} ({}–{})", time(median), seconds(least), seconds(most)),
    };
    Cell { text, bold: median.is_some() && median == best }
}
