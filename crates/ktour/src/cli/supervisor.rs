//! Holds a task to its limits, whether or not the task polls them.
//!
//! The task runs on a worker thread. The main thread sleeps on a channel, so a quick answer wakes it at once. Once a
//! limit is reached, the worker gets a short grace period and is then abandoned: it ends with the process. A worker
//! that may have a child process is waited for, since only it can end the child.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, ensure};
use ktour::host::{self, Recorder, Stop, threads};
use ktour::{Solver, Stopped};

use super::interrupt;
use super::progress::ProgressLine;

/// How often memory and progress are looked at.
const TICK: Duration = Duration::from_millis(20);

/// How long a stopped worker has to tidy up, or to hand in an answer that it already holds.
const GRACE: Duration = Duration::from_millis(25);

/// Locks what a task shares with the main thread, which keeps it even if the task is abandoned.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What wakes the main thread.
#[derive(PartialEq)]
enum Event {
    Done,
    Interrupt,
}

/// Runs one task under a time limit, the solver's memory limit and Ctrl-C, and shows its progress.
pub struct Supervisor {
    solver: Solver,
    /// The condition that holds after Ctrl-C or at the memory limit.
    untimed: Stop,
    /// The same condition, with the time limit.
    stop: Stop,
    is_time_limit_lifted: Arc<AtomicBool>,
    sender: Sender<Event>,
    events: Receiver<Event>,
}

impl Supervisor {
    /// Starts the time limit, and watches for Ctrl-C.
    pub fn new(solver: Solver, timeout: Option<Duration>) -> anyhow::Result<Self> {
        let untimed = Stop::never();
        let stop = untimed.clone().within(timeout.unwrap_or(Duration::MAX));
        let (sender, events) = mpsc::channel();
        let (raised, waker) = (stop.clone(), sender.clone());
        interrupt::watch(move || {
            raised.raise(Stopped::Cancelled);
            // Once the task is over, nobody listens.
            let _ = waker.send(Event::Interrupt);
        })?;
        let solver = host::supervised(solver, &stop);
        Ok(Self { solver, untimed, stop, is_time_limit_lifted: Arc::default(), sender, events })
    }

    /// Has the task send its statistics and its trace to `recorder`.
    pub fn recording(self, recorder: &Arc<Recorder>) -> Self {
        let stop = self.stop.recording(Arc::clone(recorder));
        Self { solver: host::supervised(self.solver, &stop), stop, ..self }
    }

    /// A function by which the task lifts the time limit, if it turns out to have many problems that each need their own.
    /// It gives the solver to go on with.
    pub fn time_limit_lifter(&self) -> impl FnOnce() -> Solver + use<> {
        let solver = host::supervised(self.solver.clone(), &self.untimed);
        let is_lifted = Arc::clone(&self.is_time_limit_lifted);
        move || {
            is_lifted.store(true, Ordering::SeqCst);
            solver
        }
    }

    /// The solver that the task will be given.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The condition that the task polls, and reports to.
    pub fn stop(&self) -> Stop {
        self.stop.clone()
    }

    /// The result of `task`, or the limit at which it was abandoned. It fails after Ctrl-C, so that nothing is written.
    pub fn supervise<T: Send + 'static>(
        self,
        task: impl FnOnce(&Solver) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<Result<T, Stopped>> {
        let result = self.supervise_past_interrupt(task)?;
        ensure!(!interrupt::happened(), Stopped::Cancelled);
        Ok(result)
    }

    /// [`Supervisor::supervise`] for a command that still has something to say after Ctrl-C.
    pub fn supervise_past_interrupt<T: Send + 'static>(
        self,
        task: impl FnOnce(&Solver) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<Result<T, Stopped>> {
        // The result travels beside the channel, so that the channel and the thread are compiled once for all tasks.
        let slot = Arc::new(Mutex::new(None));
        let workers_slot = Arc::clone(&slot);
        let ending = self.watch(Box::new(move |solver| {
            let result = task(solver);
            *lock(&workers_slot) = Some(result);
        }))?;
        let result = lock(&slot).take();
        match (result, ending) {
            (Some(result), _) => result.map(Ok),
            (None, Err(stopped)) => Ok(Err(stopped)),
            (None, Ok(())) => unreachable!("a worker stores its result before it says that it is done"),
        }
    }

    /// Starts the worker, and returns once it is done or abandoned.
    fn watch(self, work: Box<dyn FnOnce(&Solver) + Send>) -> anyhow::Result<Result<(), Stopped>> {
        let Self { solver, untimed, stop, is_time_limit_lifted, sender, events } = self;
        let memory = solver.memory_limit();
        let worker = move || {
            work(&solver);
            // Once the worker is abandoned, nobody listens.
            let _ = sender.send(Event::Done);
        };
        threads::spawn(Some(host::STACK), worker).context("cannot start the search")?;
        let mut progress = ProgressLine::new();
        let stopped = loop {
            let is_lifted = || is_time_limit_lifted.load(Ordering::SeqCst);
            let stop = || if is_lifted() { &untimed } else { &stop };
            if events.recv_timeout(stop().remaining().unwrap_or(TICK).min(TICK)) == Ok(Event::Done) {
                return Ok(Ok(()));
            }
            if host::resident_memory(interrupt::is_held()) > memory {
                stop().raise(Stopped::Memory(memory));
            }
            match stop().check() {
                // Many answers show their own progress, and a spinner would be drawn into them.
                Ok(()) if is_lifted() => progress = ProgressLine::new(),
                Ok(()) => progress.show(stop().progress()),
                Err(stopped) => break stopped,
            }
        };
        interrupt::await_release();
        Ok(if events.recv_timeout(GRACE) == Ok(Event::Done) { Ok(()) } else { Err(stopped) })
    }
}
