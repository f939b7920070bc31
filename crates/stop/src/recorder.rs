//! Collects the statistics of a search, and passes on its account of what it does.
//!
//! The recorder is shared, so its figures outlive a search that is abandoned at a limit.

use std::panic::RefUnwindSafe;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::clock::Instant;
use crate::statistics::{Counter, Phase, Statistics};

/// How much a search tells of what it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    /// What the planner tries, and what comes of it.
    Plan,
    /// Also each stage of an engine, and each turn in a portfolio.
    Detail,
}

/// Receives the lines of the trace, from any thread.
type Listener = Box<dyn Fn(&str) + Send + Sync + RefUnwindSafe>;

/// The statistics of one search so far.
#[derive(Default)]
pub struct Recorder {
    /// Whether each counter has been used, and its value.
    counts: [(AtomicBool, AtomicU64); Counter::ALL.len()],
    timeline: Mutex<Timeline>,
    listener: Option<(Verbosity, Listener)>,
}

#[derive(Clone, Copy, Default)]
struct Timeline {
    times: [Option<Duration>; Phase::ALL.len()],
    /// The phase under way, and when it began.
    current: Option<(Phase, Instant)>,
}

impl Timeline {
    /// Ends the phase under way and returns it, and begins `next`.
    fn switch(&mut self, next: Option<Phase>) -> Option<Phase> {
        let now = Instant::now();
        let (ended, since) = std::mem::replace(&mut self.current, next.map(|phase| (phase, now)))?;
        *self.times[ended as usize].get_or_insert_default() += now - since;
        Some(ended)
    }
}

impl Recorder {
    /// A recorder that also passes the lines of the trace to `listener`, up to this verbosity.
    pub fn tracing(verbosity: Verbosity, listener: impl Fn(&str) + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self { listener: Some((verbosity, Box::new(listener))), ..Self::default() }
    }

    /// The figures up to this moment, with the time of a phase that is still under way.
    pub fn statistics(&self) -> Statistics {
        let mut timeline = *self.timeline.lock().unwrap_or_else(PoisonError::into_inner);
        timeline.switch(None);
        let counts = self.counts.each_ref().map(|(is_used, count)| is_used.load(Relaxed).then(|| count.load(Relaxed)));
        Statistics { times: timeline.times, counts }
    }

    #[inline]
    pub(crate) fn add(&self, counter: Counter, amount: u64) {
        let (is_used, count) = &self.counts[counter as usize];
        count.fetch_add(amount, Relaxed);
        is_used.store(true, Relaxed);
    }

    pub(crate) fn switch(&self, next: Option<Phase>) -> Option<Phase> {
        self.timeline.lock().unwrap_or_else(PoisonError::into_inner).switch(next)
    }

    /// The listener, if it wants lines of this verbosity.
    pub(crate) fn listener(&self, verbosity: Verbosity) -> Option<&Listener> {
        self.listener.as_ref().filter(|(wanted, _)| verbosity <= *wanted).map(|(_, listener)| listener)
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Recorder").field(&self.statistics()).finish()
    }
}

/// Goes back to the previous phase when it is dropped.
#[must_use]
pub struct PhaseGuard<'a>(Option<(&'a Recorder, Option<Phase>)>);

impl<'a> PhaseGuard<'a> {
    pub(crate) fn enter(recorder: Option<&'a Recorder>, phase: Phase) -> Self {
        Self(recorder.map(|recorder| (recorder, recorder.switch(Some(phase)))))
    }
}

impl Drop for PhaseGuard<'_> {
    fn drop(&mut self) {
        if let Some((recorder, previous)) = self.0 {
            recorder.switch(previous);
        }
    }
}
