//! What belongs to the process as a whole: its exit code, its clock, its file size limit and its standard error.

use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use ktour::host::Stopwatch;

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Found, or valid.
    Yes = 0,
    /// Impossible, or invalid.
    No = 1,
    /// Bad usage or input, or a failure.
    Error = 2,
    /// A limit was reached, or an incomplete engine gave up.
    Unknown = 3,
    /// A signal came. Shells give this code for Ctrl-C.
    Interrupted = 130,
}

static CLOCK: LazyLock<Stopwatch> = LazyLock::new(Stopwatch::start);

/// Marks the start of the program.
pub fn start_clock() {
    LazyLock::force(&CLOCK);
}

/// The time since the start of the program, which results report as `seconds`.
pub fn elapsed() -> Duration {
    CLOCK.elapsed()
}

/// Makes a write past `ulimit -f` fail like any other. By default it kills the process with SIGXFSZ.
///
/// The signal is caught and not ignored, because only a caught signal gets its default action back in an outside solver.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
}

/// Writes a line to stderr. If that fails there is nowhere left to say so.
pub fn remark(line: std::fmt::Arguments) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
