//! Deadlines, cancellation, progress reports and statistics, polled or fed by every long loop.
//!
//! This is the only crate that reads a clock or starts a thread, so it is the only one to change for a platform that
//! has neither.
//!
//! Internal to ktour: only what the `ktour` crate exports is stable.

mod clock;
mod recorder;
mod shard;
mod statistics;
pub mod threads;

use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use clock::Instant;
pub use recorder::{PhaseGuard, Recorder, Verbosity};
pub use shard::{Shard, ShardError};
pub use statistics::{Counter, Phase, Statistics};

/// Why work ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The wall-clock limit, given here, has passed.
    #[error("time limit of {} s reached", .0.as_secs_f64())]
    Timeout(Duration),
    /// The memory limit, given here in bytes, was passed.
    #[error("memory limit of {} reached", Bytes(u128::from(*.0)))]
    Memory(u64),
    /// The caller gave up, or another engine of the portfolio finished first.
    #[error("interrupted")]
    Cancelled,
}

impl Stopped {
    /// The cause as a word that stays the same in every version.
    pub fn code(self) -> &'static str {
        match self {
            Self::Timeout(_) => "timeout",
            Self::Memory(_) => "memory",
            Self::Cancelled => "interrupted",
        }
    }
}

/// What a search is doing now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The activity, in words for the user, such as "joining cycles".
    pub stage: &'static str,
    /// Units of work done in this stage.
    pub done: u64,
    /// Units of work in this stage, where that is known.
    pub total: Option<u64>,
}

/// The formula that a SAT solver was given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoded {
    /// Its variables.
    pub variables: u64,
    /// Its clauses.
    pub clauses: u64,
    /// The time that making it took.
    pub time: Duration,
}

/// The one stop condition of a search. Clones share it, across threads too.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    deadline: Option<(Instant, Duration)>,
    /// This condition's own flag is last; those of the conditions it was derived from come before it.
    flags: Flags,
    progress: Arc<Mutex<Progress>>,
    encoded: Arc<Mutex<Option<Encoded>>>,
    recorder: Option<Arc<Recorder>>,
    observer: Option<PollObserver>,
}

#[derive(Clone)]
struct PollObserver(Arc<dyn Fn(&Stop) + Send + Sync + RefUnwindSafe>);

impl std::fmt::Debug for PollObserver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("PollObserver")
    }
}

#[derive(Clone, Debug)]
struct Flags(Vec<Arc<OnceLock<Stopped>>>);

impl Default for Flags {
    fn default() -> Self {
        Self(vec![Arc::default()])
    }
}

impl Stop {
    /// A condition that holds only once it is raised.
    pub fn never() -> Self {
        Self::default()
    }

    /// A condition that holds once `limit` has passed from now.
    pub fn after(limit: Duration) -> Self {
        Self::never().within(limit)
    }

    /// This condition, with a time limit of at most `limit` from now.
    pub fn within(mut self, limit: Duration) -> Self {
        // A limit too distant for the clock to express is no limit.
        let sooner = Instant::now().checked_add(limit).filter(|at| self.deadline.is_none_or(|(old, _)| *at < old));
        self.deadline = sooner.map(|at| (at, limit)).or(self.deadline);
        self
    }

    /// A condition that holds when this one does, and that can be raised without raising this one.
    pub fn child(&self) -> Self {
        let mut child = self.clone();
        child.flags.0.push(Arc::default());
        child
    }

    /// This condition for another task, which has reported no formula yet.
    pub fn for_next_task(self) -> Self {
        Self { encoded: Arc::default(), ..self }
    }

    /// This condition, which calls `observer` whenever it is polled. Without a second thread, that is the only way to
    /// watch a search. The observer must not poll the condition itself.
    pub fn observed(self, observer: impl Fn(&Self) + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self { observer: Some(PollObserver(Arc::new(observer))), ..self }
    }

    /// Stops every search that polls this condition. The first cause given is the one reported.
    pub fn raise(&self, cause: Stopped) {
        if let Some(own) = self.flags.0.last() {
            own.get_or_init(|| cause);
        }
    }

    /// Fails once the search should end. It reads the clock, so tight loops call [`Stop::check_at`].
    pub fn check(&self) -> Result<(), Stopped> {
        if let Some(PollObserver(observer)) = &self.observer {
            observer(self);
        }
        if let Some(cause) = self.flags.0.iter().find_map(|flag| flag.get()) {
            return Err(*cause);
        }
        match self.deadline {
            Some((at, limit)) if Instant::now() >= at => Err(Stopped::Timeout(limit)),
            _ => Ok(()),
        }
    }

    /// [`Stop::check`] on one turn in 4096 of a loop.
    #[inline]
    pub fn check_at(&self, turn: usize) -> Result<(), Stopped> {
        if turn.is_multiple_of(4096) { self.check() } else { Ok(()) }
    }

    /// The time left, where there is a limit.
    pub fn remaining(&self) -> Option<Duration> {
        self.deadline.map(|(at, _)| at.saturating_duration_since(Instant::now()))
    }

    /// Says what the search is doing, for whoever shows progress.
    pub fn report(&self, stage: &'static str, done: u64, total: Option<u64>) {
        let progress = Progress { stage, done, total };
        let previous = std::mem::replace(&mut *self.progress.lock().unwrap_or_else(PoisonError::into_inner), progress);
        if self.is_recording() && previous.stage != stage {
            self.trace(Verbosity::Detail, format_args!("stage: {stage}"));
        }
    }

    /// Notes a finished formula here, where it outlives a search that is abandoned at a limit.
    pub fn report_encoded(&self, formula: Encoded) {
        let mut slot = self.encoded.lock().unwrap_or_else(PoisonError::into_inner);
        *slot = Some(Encoded { time: formula.time + slot.unwrap_or_default().time, ..formula });
    }

    /// The size of the latest formula, with the time that all of them took.
    pub fn encoded(&self) -> Option<Encoded> {
        *self.encoded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The latest report.
    pub fn progress(&self) -> Progress {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Statistics and the trace. Without a recorder, these do nothing.
impl Stop {
    /// This condition, with its statistics and its trace going to `recorder`.
    pub fn recording(self, recorder: Arc<Recorder>) -> Self {
        Self { recorder: Some(recorder), ..self }
    }

    /// This condition without its recorder, for a search that only explains or proves the answer of another.
    pub fn unrecorded(&self) -> Self {
        Self { recorder: None, ..self.clone() }
    }

    /// Whether anyone collects statistics.
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Adds to a counter. An amount of 0 still says that the engine has this counter.
    #[inline]
    pub fn count(&self, counter: Counter, amount: u64) {
        if let Some(recorder) = &self.recorder {
            recorder.add(counter, amount);
        }
    }

    /// Publishes a total that a hot loop keeps for itself. `published` holds how much of it has been counted before.
    #[inline]
    pub fn count_up_to(&self, counter: Counter, total: u64, published: &mut u64) {
        self.count(counter, total - std::mem::replace(published, total));
    }

    /// Charges the time from now on to `phase`. There is one timeline, so the members of a portfolio leave it alone.
    pub fn enter(&self, phase: Phase) {
        if let Some(recorder) = &self.recorder {
            recorder.switch(Some(phase));
        }
    }

    /// [`Stop::enter`] until the guard is dropped.
    pub fn during(&self, phase: Phase) -> PhaseGuard<'_> {
        PhaseGuard::enter(self.recorder.as_deref(), phase)
    }

    /// Adds a line to the trace. It is formatted only if someone listens at this verbosity.
    pub fn trace(&self, verbosity: Verbosity, line: std::fmt::Arguments) {
        if let Some(listener) = self.recorder.as_ref().and_then(|recorder| recorder.listener(verbosity)) {
            listener(&line.to_string());
        }
    }
}

/// Measures elapsed time, for reports. A search never steers by it, so that one thread and one seed repeat exactly.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    /// Starts from now.
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// The time since the start.
    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}

/// An amount of memory, shown in the binary units that `--memory` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u128);

impl std::fmt::Display for Bytes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        if self.0 == 1 {
            return f.write_str("1 byte");
        }
        let power = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let amount = self.0 as f64 / 1024f64.powi(power as i32);
        write!(f, "{} {}", (amount * 10.0).round() / 10.0, UNITS[power])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passed_deadline_names_its_limit() {
        assert_eq!(Stop::after(Duration::ZERO).check(), Err(Stopped::Timeout(Duration::ZERO)));
        assert_eq!(Stop::after(Duration::MAX).check(), Ok(()));
        assert!(Stop::after(Duration::ZERO).within(Duration::from_secs(3600)).check().is_err());
        assert_eq!(Stopped::Timeout(Duration::from_secs(10)).to_string(), "time limit of 10 s reached");
    }

    #[test]
    fn a_child_follows_its_parent_and_not_the_reverse() {
        let parent = Stop::never();
        let (first, second) = (parent.child(), parent.child());
        first.raise(Stopped::Cancelled);
        assert_eq!((first.check(), parent.check(), second.check()), (Err(Stopped::Cancelled), Ok(()), Ok(())));
        parent.raise(Stopped::Memory(3 << 29));
        assert_eq!(second.check().unwrap_err().to_string(), "memory limit of 1.5 GiB reached");
    }
}
