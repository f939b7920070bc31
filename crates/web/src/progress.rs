//! Tells the page how a search is going, and why the module has crashed.
//!
//! The worker runs nothing else during a search, so the reports are sent from within it. To cancel one, the page ends
//! the worker.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use ktour::host::{self, Recorder, Stop, Stopwatch};
use ktour::{SolveError, Solver, Statistics};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// The milliseconds between two reports.
const INTERVAL: u64 = 100;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| report_panic(&SolveError::Internal(panic.to_string()).to_string())));
}

/// A solver whose tasks report their progress, and the record of their work.
pub struct MonitoredSolver {
    pub solver: Solver,
    pub stop: Stop,
    pub recorder: Arc<Recorder>,
    pub clock: Stopwatch,
}

impl MonitoredSolver {
    pub fn new(solver: Solver) -> Self {
        let (recorder, clock, due) = (Arc::new(Recorder::default()), Stopwatch::start(), AtomicU64::new(INTERVAL));
        let counts = Arc::clone(&recorder);
        let stop = Stop::never().recording(Arc::clone(&recorder)).observed(move |stop| {
            let now = clock.elapsed().as_millis() as u64;
            if now >= due.load(Ordering::Relaxed) {
                due.store(now + INTERVAL, Ordering::Relaxed);
                let (progress, counters) = (stop.progress(), counters(&counts.statistics()));
                let report = json!({"stage": progress.stage, "done": progress.done, "total": progress.total, "counters": counters});
                report_progress(&report.to_string());
            }
        });
        Self { solver: host::supervised(solver, &stop), stop, recorder, clock }
    }
}

/// The name and the value of each counter.
pub fn counters(statistics: &Statistics) -> Value {
    statistics.counters().map(|(counter, count)| json!([counter.name(), count])).collect()
}
