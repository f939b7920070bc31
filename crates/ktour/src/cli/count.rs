//! `ktour count`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use ktour_count::{Cause, Count, Halt, Merge};
use ktour_formats::json::SCHEMA;
use serde_json::json;

use super::limits::LimitArgs;
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::verdict::VerdictArgs;
use super::{Exit, interrupt};

pub const EXAMPLES: &str = "\
Examples:
  ktour count 5                              the knight's tours of 5x5
  ktour count 6x8 --closed                   cycles, whatever their start and direction
  ktour count 6 --closed --up-to-symmetry    rotations and reflections as one
  ktour count 8 --closed --invariant rot180  those that a half turn keeps
  ktour count puzzle.txt --format json       the solutions of a clue grid";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// Which tours `count` and `list` are about.
#[derive(clap::Args)]
pub struct SubjectArgs {
    /// A size (8, or 5x6 as rows by columns), a file with a map, clues, ASP facts or a graph, or - for standard input
    #[arg(allow_negative_numbers = true)]
    pub board: PathBuf,
    /// Take tours as one if a rotation or reflection of the problem turns one into the other
    #[arg(long)]
    up_to_symmetry: bool,
}

impl SubjectArgs {
    pub fn merge(&self) -> Merge {
        if self.up_to_symmetry { Merge::Symmetries } else { Merge::Reversals }
    }
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.verdict.wants_json()
    }
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let (options, merge, as_json) = (args.limits.options(), args.subject.merge(), args.wants_json());
    let supervisor = Supervisor::start(started, args.limits.timeout, options.memory)?;
    let output = args.verdict.open()?;
    let counted = supervisor.run(move |stop| {
        let problem = args.problem.problem(&args.subject.board)?;
        Ok(ktour_count::count(&problem, merge, &options, stop))
    })?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let (exit, count, cause) = match counted.unwrap_or_else(|stopped| Err(stopped.into())) {
        Ok(count) => (Exit::Yes, Some(count), None),
        Err(Halt::Impossible(cause)) => (Exit::No, Some(Count::default()), Some(cause)),
        Err(Halt::Unknown(cause)) => (Exit::Unknown, None, Some(cause)),
        Err(Halt::Failed(error)) => return Err(error.into()),
    };
    let verdict = Verdict { count, cause, merge };
    output.write(|out| if as_json { verdict.write_json(out, started) } else { verdict.write_text(out) })?;
    Ok(exit)
}

struct Verdict {
    count: Option<Count>,
    /// Why the count is zero, or why there is none.
    cause: Option<Cause>,
    merge: Merge,
}

impl Verdict {
    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let reason = self.cause.as_ref().map(|cause| format!(": {}", cause.text)).unwrap_or_default();
        let Some(Count { tours, directed, .. }) = &self.count else { return writeln!(out, "unknown{reason}") };
        let noun = if *tours == 1u32.into() { "tour" } else { "tours" };
        let merged = if self.merge == Merge::Symmetries { " up to symmetry" } else { "" };
        writeln!(out, "{tours} {noun}{merged} ({directed} directed){reason}")
    }

    fn write_json(&self, out: &mut dyn Write, started: Instant) -> io::Result<()> {
        let status = match (&self.count, &self.cause) {
            (None, _) => "unknown",
            (_, None) => "found",
            _ => "none",
        };
        let mut body =
            json!({"schema": SCHEMA, "status": status, "seconds": started.elapsed().as_micros() as f64 / 1e6});
        if let Some(count) = &self.count {
            body["count"] = count.tours.to_string().into();
            body["directed"] = count.directed.to_string().into();
            body["up_to_symmetry"] = (self.merge == Merge::Symmetries).into();
        }
        if let Some(cause) = &self.cause {
            body["reason"] = cause.text.as_str().into();
            body["code"] = cause.code.into();
        }
        writeln!(out, "{body}")
    }
}
