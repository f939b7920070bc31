//! A line on the terminal that says what a long search is doing.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use ktour_stop::Progress;

/// A search that ends sooner shows nothing, and pays nothing.
const DELAY: Duration = Duration::from_millis(500);

/// The line is cleared when this is dropped.
pub struct ProgressLine {
    started: Instant,
    bar: Option<ProgressBar>,
}

impl ProgressLine {
    pub fn new(started: Instant) -> Self {
        Self { started, bar: None }
    }

    pub fn show(&mut self, progress: Progress) {
        // Before the first report the program may be waiting for typed input, which a spinner would overwrite.
        if progress.stage.is_empty() || self.started.elapsed() < DELAY || !std::io::stderr().is_terminal() {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            ProgressBar::no_length().with_elapsed(self.started.elapsed()).with_finish(ProgressFinish::AndClear)
        });
        let template = match progress {
            Progress { total: Some(_), .. } => "{spinner} {elapsed} {msg} {bar:30} {human_pos}/{human_len}",
            Progress { done: 1.., .. } => "{spinner} {elapsed} {msg} {human_pos}",
            _ => "{spinner} {elapsed} {msg}",
        };
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()));
        bar.set_message(progress.stage);
        bar.update(|state| {
            state.set_len(progress.total.unwrap_or(0));
            state.set_pos(progress.done);
        });
    }
}
