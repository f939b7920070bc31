//! Runs a task on a thread of its own, so that the caller can release the GIL and still notice Ctrl-C.
//!
//! Python handles a signal only when its main thread asks for that. The task never touches a Python object, so one
//! that is slow to notice a cancellation can be left behind.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use ktour::host::{STACK, threads};
use ktour::{CancelHandle, SolveError, Solver};
use pyo3::prelude::*;

use crate::errors::search_failed;

/// The time between two looks for a signal.
const TICK: Duration = Duration::from_millis(20);

/// How long Ctrl-C waits for a task to end, and so for an outside solver to be killed.
const GRACE: Duration = Duration::from_millis(100);

/// A running task that sends any number of messages. Dropping this makes its next `send` fail.
pub struct Worker<T> {
    cancel: CancelHandle,
    messages: Receiver<PyResult<T>>,
}

impl<T: Send + 'static> Worker<T> {
    /// Starts `task`, whose result is its last message. It waits whenever `backlog` messages are unread.
    pub fn start(
        solver: Solver,
        backlog: usize,
        task: impl FnOnce(&Solver, &SyncSender<PyResult<T>>) -> PyResult<T> + Send + 'static,
    ) -> PyResult<Self> {
        let (cancel, (sender, messages)) = (CancelHandle::new(), sync_channel(backlog));
        let solver = solver.cancel_on(&cancel);
        // Once the worker is dropped, nobody listens.
        threads::spawn(Some(STACK), move || drop(sender.send(guarded(|| task(&solver, &sender)))))?;
        Ok(Self { cancel, messages })
    }

    /// Waits for the next message. If a signal's handler raises an exception first, the task is cancelled.
    pub fn next(&mut self, py: Python<'_>) -> PyResult<T> {
        let mut message = self.messages.try_recv().map_err(|_| RecvTimeoutError::Timeout);
        loop {
            if let Err(interrupt) = py.check_signals() {
                self.cancel();
                drop(self.wait(py, GRACE));
                return Err(interrupt);
            }
            match message {
                Ok(message) => return message,
                Err(RecvTimeoutError::Timeout) => message = self.wait(py, TICK),
                Err(RecvTimeoutError::Disconnected) => return Err(internal("the task has ended")),
            }
        }
    }

    /// Asks the task to end.
    pub fn cancel(&self) {
        self.cancel.cancel();
    }

    fn wait(&mut self, py: Python<'_>, time: Duration) -> Result<PyResult<T>, RecvTimeoutError> {
        let messages = &mut self.messages;
        py.detach(move || messages.recv_timeout(time))
    }
}

/// Runs `task` to its end.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    solver: Solver,
    task: impl FnOnce(&Solver) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    Worker::start(solver, 1, |solver, _| task(solver))?.next(py)
}

/// Runs `work` on this thread, and turns a panic into a `RuntimeError`.
pub fn guarded<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    let words = |panic: &(dyn Any + Send)| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        internal(text.unwrap_or("the cause is unknown"))
    };
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(words(&*panic)))
}

fn internal(cause: &str) -> PyErr {
    search_failed(SolveError::Internal(cause.into()))
}
