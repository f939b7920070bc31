//! Watching and ending a task from another thread.

use ktour_stop::{Stop, Stopped};

/// Ends tasks from another thread, and tells how far they have come. Clones are one handle.
///
/// ```
/// use ktour::{Board, CancelHandle, Outcome, Problem, Solver};
///
/// let handle = CancelHandle::new();
/// let solver = Solver::new().cancel_on(&handle);
/// handle.cancel();
/// let outcome = solver.solve(&Problem::builder(Board::new(100, 100)?).build()?)?;
/// assert!(matches!(outcome, Outcome::Unknown(reason) if reason.code() == "interrupted"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelHandle(pub(crate) Stop);

impl CancelHandle {
    /// A handle that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every task that has this handle, now and later.
    pub fn cancel(&self) {
        self.0.raise(Stopped::Cancelled);
    }

    /// Whether [`CancelHandle::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.check() == Err(Stopped::Cancelled)
    }

    /// The latest report of any task that has this handle, or `None` before the first. It is cheap enough to poll.
    pub fn progress(&self) -> Option<Progress> {
        Some(Progress(self.0.progress())).filter(|progress| !progress.stage().is_empty())
    }
}

/// What a task is doing, from [`CancelHandle::progress`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress(ktour_stop::Progress);

impl Progress {
    /// The activity, such as "encoding". The words are for people, and may change between versions.
    pub fn stage(&self) -> &'static str {
        self.0.stage
    }

    /// The units of work done in this stage. Each stage has its own unit.
    pub fn done(&self) -> u64 {
        self.0.done
    }

    /// The units of work in the whole stage, if that is known.
    pub fn total(&self) -> Option<u64> {
        self.0.total
    }
}
