//! Errors as the user sees them: a line on stderr, and JSON on stdout where JSON was asked for.

use std::ffi::OsString;
use std::fmt::Display;
use std::panic;
use std::path::Path;

use ktour::SolveError;
use ktour::host::Envelope;
use ktour::io::{ReadError, Unwritable};
use ktour_bench::{BenchError, LoadError};

use super::draft;
use super::process::{Exit, remark};
use super::{input, output};

/// A library's error with the code that JSON gives it. The library names no flag, so the command adds that as a hint.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    code: &'static str,
    message: String,
}

impl Failure {
    pub fn new(code: &'static str, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    /// Adds what the user can do about it.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { message: format!("{}; {hint}", self.message), ..self }
    }
}

/// Prints the error that ended a command.
pub fn report(error: &anyhow::Error, json: bool) -> Exit {
    let reason = reason(error);
    remark(format_args!("error: {reason}"));
    if json {
        print_json(code(error), &reason);
    }
    Exit::Error
}

/// An error and its causes in words.
pub fn reason(error: &anyhow::Error) -> String {
    let reason = error.chain().map(describe).collect::<Vec<_>>().join(": ");
    let is_about_settings = matches!(error.downcast_ref(), Some(SolveError::TooLarge(_) | SolveError::Unsupported(_)));
    if is_about_settings { name_flags(reason) } else { reason }
}

/// One link of an error's chain in words. The settings that it refers to are named as flags.
fn describe(error: &(dyn std::error::Error + 'static)) -> String {
    if let Some(error) = error.downcast_ref::<ReadError>() {
        return input::with_flags(&error.message());
    } else if let Some(error) = error.downcast_ref::<Unwritable>() {
        return input::with_flags(&error.message());
    }
    match error.downcast_ref::<BenchError>() {
        Some(BenchError::NoManifest(set)) => {
            format!("{set}: --folder holds the files of a manifest, and this is no manifest")
        }
        Some(error @ BenchError::MissingBoard(_)) => format!("{error}; name the boards' folder with --folder"),
        Some(error @ BenchError::Resume(_)) => format!("{error}; to start afresh, name another folder with -o"),
        Some(error) => input::with_flags(&error.message()),
        None => error.to_string(),
    }
}

/// Names the flag wherever a search's message names a setting. `SolveError` and `Reason` hold their advice as text, so
/// this goes by the library's fixed phrases.
pub fn name_flags(message: impl Display) -> String {
    message
        .to_string()
        .replace("the auto engine", "--engine auto")
        .replace("the memory limit", "the memory limit (--memory)")
}

/// The `code` of an error in JSON. One that a command states in words alone is a fault of usage.
pub fn code(error: &anyhow::Error) -> &'static str {
    (error.downcast_ref::<Failure>().map(|failure| failure.code))
        .or_else(|| error.downcast_ref().map(SolveError::code))
        .or_else(|| error.downcast_ref().map(ReadError::code))
        .or_else(|| error.downcast_ref().map(BenchError::code))
        .or_else(|| error.downcast_ref().map(LoadError::code))
        .or_else(|| error.is::<Unwritable>().then_some("too-large"))
        .or_else(|| error.is::<std::io::Error>().then_some("io"))
        .unwrap_or("usage")
}

/// Reports what clap has to say, which may be the help or the version.
pub fn report_usage(error: &clap::Error, args: &[OsString]) -> Exit {
    let printed = error.print();
    if !error.use_stderr() {
        let failed = printed.is_err_and(|error| error.kind() != std::io::ErrorKind::BrokenPipe);
        return if failed { Exit::Error } else { Exit::Yes };
    }
    let args: Vec<_> = args.iter().map(|arg| arg.to_string_lossy().into_owned()).collect();
    if asks_for_json(&args) {
        let text = error.to_string();
        let lines: Vec<_> = text.lines().map(str::trim).take_while(|line| !line.is_empty()).collect();
        print_json("usage", lines.join(" ").trim_start_matches("error: "));
    }
    Exit::Error
}

/// Looks for the output flags in a command line that does not parse.
fn asks_for_json(args: &[String]) -> bool {
    let value = |flag: &str| {
        args.iter().enumerate().rev().find_map(|(at, arg)| match arg.strip_prefix(flag)? {
            "" => args.get(at + 1).map(String::as_str),
            joined => Some(joined.trim_start_matches('=')),
        })
    };
    match value("--format") {
        Some(format) => format == "json",
        None => value("-o").or(value("--output")).is_some_and(|path| output::has_extension(Path::new(path), "json")),
    }
}

fn print_json(code: &str, reason: &str) {
    // The error is on stderr already, so a failure here loses nothing.
    let _ = Envelope::error(code, reason).write(&mut std::io::stdout().lock());
}

/// Makes a panic on any thread end the program as an internal error. The optimised builds cannot unwind.
///
/// Rust's own report comes first if a backtrace is asked for.
pub fn report_panics(wants_json: bool) {
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if std::env::var_os("RUST_BACKTRACE").is_some() {
            usual_report(panic);
        }
        std::mem::forget(draft::discard());
        let error = SolveError::Internal(panic.payload_as_str().unwrap_or("the cause is unknown").into());
        #[expect(clippy::exit, reason = "a panic hook cannot return to `main`")]
        std::process::exit(report(&error.into(), wants_json) as i32);
    }));
}
