//! The bar of a benchmark. It is drawn only on a terminal, and cleared when this is dropped.

use std::collections::HashSet;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use ktour::host::Stopwatch;
use ktour_bench::{Config, Record, Status};

use crate::cli::process::remark;

pub struct Progress {
    bar: ProgressBar,
    started: Stopwatch,
    done: usize,
    pending: usize,
    failed: HashSet<Config>,
}

impl Progress {
    pub fn new(planned: usize, pending: usize) -> Self {
        let style = ProgressStyle::with_template("{elapsed} {bar:30} {human_pos}/{human_len} runs{msg}");
        let bar = ProgressBar::new(planned as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_position((planned - pending) as u64)
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(500));
        Self { bar, started: Stopwatch::start(), done: 0, pending, failed: HashSet::new() }
    }

    /// Counts a run. A method's first error is printed at once, since the rest of its runs may fail alike.
    pub fn advance(&mut self, record: &Record) {
        if record.status == Status::Error && self.failed.insert(record.config.clone()) {
            let (label, reason) = (record.config.label(), record.reason.as_deref().unwrap_or_default());
            self.bar.suspend(|| remark(format_args!("warning: {label} failed on {:?}: {reason}", record.instance)));
        }
        self.done += 1;
        // The estimate uses the mean of all runs so far, because their times differ too widely to go by the recent ones.
        let left = self.started.elapsed().mul_f64((self.pending - self.done) as f64 / self.done as f64);
        self.bar.set_message(format!(", about {} left", HumanDuration(left)));
        self.bar.inc(1);
    }
}
