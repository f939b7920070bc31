//! Ctrl-C. It ends the program even if the main thread is stuck in a read or a write.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;

use super::{Exit, output};

/// How long the main thread has to end the program in good order.
const BACKSTOP: Duration = Duration::from_millis(100);

static HAPPENED: AtomicBool = AtomicBool::new(false);

/// Installs the handler, which calls `notify` first. A process may do this once.
pub fn watch(notify: impl Fn() + Send + 'static) -> anyhow::Result<()> {
    let handler = move || {
        HAPPENED.store(true, Ordering::SeqCst);
        notify();
        std::thread::sleep(BACKSTOP);
        let _no_more_drafts = output::discard_draft();
        #[expect(clippy::exit, reason = "the main thread is blocked, and cannot return")]
        std::process::exit(Exit::Interrupted as i32);
    };
    ctrlc::set_handler(handler).map_err(std::io::Error::other).context("cannot watch for Ctrl-C")
}

pub fn happened() -> bool {
    HAPPENED.load(Ordering::SeqCst)
}
