//! Holds a search to its limits, whether or not the engine polls them.
//!
//! The search runs on a worker thread. The main thread sleeps on a channel, so a quick answer wakes it at once. Once
//! a limit is reached the worker gets a short grace and is then abandoned: it ends with the process. One that
//! may have a child process is waited for, since only it can end the child.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::Context;
use ktour_stop::{Stop, Stopped};

use super::progress::ProgressLine;
use super::{failure, interrupt, memory};

/// How often memory and progress are looked at.
const TICK: Duration = Duration::from_millis(20);

/// How long a stopped worker has to tidy up, or to hand in an answer that it already holds.
const GRACE: Duration = Duration::from_millis(25);

/// SAT solvers recurse. Only the pages in use cost memory.
const STACK: usize = 64 << 20;

enum Event<T> {
    Done(anyhow::Result<T>),
    Interrupt,
}

pub struct Supervisor<T> {
    started: Instant,
    stop: Stop,
    memory: u64,
    sender: Sender<Event<T>>,
    events: Receiver<Event<T>>,
}

impl<T: Send + 'static> Supervisor<T> {
    /// Starts the clock, and watches for Ctrl-C.
    pub fn start(started: Instant, timeout: Option<Duration>, memory: u64) -> anyhow::Result<Self> {
        let stop = timeout.map_or_else(Stop::never, Stop::after);
        let (sender, events) = mpsc::channel();
        let (raised, waker) = (stop.clone(), sender.clone());
        interrupt::watch(move || {
            raised.raise(Stopped::Cancelled);
            // Once the search is over, nobody listens.
            let _ = waker.send(Event::Interrupt);
        })?;
        Ok(Self { started, stop, memory, sender, events })
    }

    /// The condition that `work` polls, and reports to.
    pub fn stop(&self) -> Stop {
        self.stop.clone()
    }

    /// The result of `work`, or why there is none.
    pub fn run(
        self,
        work: impl FnOnce(&Stop) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<Result<T, Stopped>> {
        let (stop, sender) = (self.stop.clone(), self.sender);
        let worker = move || sender.send(Event::Done(failure::catch_panic(|| work(&stop)))).is_ok();
        std::thread::Builder::new().stack_size(STACK).spawn(worker).context("cannot start the search")?;
        let mut progress = ProgressLine::new(self.started);
        let stopped = loop {
            if let Ok(Event::Done(result)) = self.events.recv_timeout(self.stop.remaining().unwrap_or(TICK).min(TICK)) {
                return result.map(Ok);
            }
            if memory::resident(interrupt::is_held()) > self.memory {
                self.stop.raise(Stopped::Memory(self.memory));
            }
            match self.stop.check() {
                Ok(()) => progress.show(self.stop.progress()),
                Err(stopped) => break stopped,
            }
        };
        interrupt::await_release();
        match self.events.recv_timeout(GRACE) {
            Ok(Event::Done(result)) => result.map(Ok),
            _ => Ok(Err(stopped)),
        }
    }
}
