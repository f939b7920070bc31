//! `ktour count`

use std::io::{self, Write};
use std::path::PathBuf;

use ktour::count::{Count, Shard, UpTo};
use ktour::host::Envelope;
use ktour::{Outcome, Reason, ReasonKind, SolveError};

use super::failure::Failure;
use super::limits::LimitArgs;
use super::problem::ProblemArgs;
use super::process::{Exit, elapsed};
use super::verdict::VerdictArgs;

pub const EXAMPLES: &str = "\
Examples:
  ktour count 5                              the knight's tours of 5x5
  ktour count 6x8 --closed                   cycles, whatever their start and direction
  ktour count 6 --closed --up-to-symmetry    rotations and reflections as one
  ktour count 8 --closed --invariant rot180  those that a half turn keeps
  ktour count 7x8 --closed --shard 2/3       one of three parts that add up
  ktour count puzzle.txt --format json       the solutions of a clue grid";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: SubjectArgs,
    #[command(flatten)]
    pub verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

// Which tours `count` and `list` are about.
#[derive(clap::Args)]
pub struct SubjectArgs {
    /// A size (8, or 5x6 as rows by columns), a file with a map, clues, ASP facts or a graph, or - for standard input
    #[arg(allow_negative_numbers = true)]
    pub board: PathBuf,
    /// Take tours as one if a rotation or reflection of the problem turns one into the other
    #[arg(long)]
    up_to_symmetry: bool,
    /// Take only part I of N of the tours, I from 1. The parts are disjoint, and together are all the tours
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl SubjectArgs {
    pub fn up_to(&self) -> UpTo {
        if self.up_to_symmetry { UpTo::Symmetry } else { UpTo::Reversal }
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (up_to, shard, as_json) = (args.subject.up_to(), args.subject.shard, args.verdict.wants_json());
    let supervisor = args.limits.supervisor()?;
    let output = args.verdict.open()?;
    let outcome = supervisor.supervise(move |solver| {
        let problem = args.problem.problem(&args.subject.board)?;
        solver.count_shard(&problem, up_to, shard.unwrap_or_default()).map_err(with_hint)
    })?;
    let outcome = outcome.unwrap_or_else(|stopped| Outcome::Unknown(stopped.into()));
    let write = if as_json { write_json } else { write_text };
    output.write(|out| write(out, &outcome, up_to, shard))?;
    Ok(match outcome {
        Outcome::Found(_) => Exit::Yes,
        Outcome::Impossible(_) => Exit::No,
        Outcome::Unknown(_) => Exit::Unknown,
    })
}

/// Names the command that can still do something with a board that is too large.
pub fn with_hint(error: SolveError) -> anyhow::Error {
    match error {
        SolveError::TooLarge(_) => Failure::new("too-large", error).hint("use ktour solve for one tour").into(),
        _ => error.into(),
    }
}

/// The reason in words, with the command that can still do something with a board that is too wide.
pub fn reason_with_hint(reason: &Reason) -> String {
    let hint = if reason.kind() == ReasonKind::TooWide { "; ktour list still prints them" } else { "" };
    format!("{reason}{hint}")
}

fn write_text(out: &mut dyn Write, outcome: &Outcome<Count>, up_to: UpTo, shard: Option<Shard>) -> io::Result<()> {
    let within = shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
    let figures = |count: &Count| {
        let noun = if *count.tours() == 1u32.into() { "tour" } else { "tours" };
        let merged = if up_to == UpTo::Symmetry { " up to symmetry" } else { "" };
        format!("{} {noun}{merged} ({} directed){within}", count.tours(), count.directed())
    };
    match outcome {
        Outcome::Found(count) => writeln!(out, "{}", figures(count)),
        Outcome::Impossible(reason) => writeln!(out, "{}: {reason}", figures(&Count::default())),
        Outcome::Unknown(reason) => writeln!(out, "unknown: {}{within}", reason_with_hint(reason)),
    }
}

fn write_json(out: &mut dyn Write, outcome: &Outcome<Count>, up_to: UpTo, shard: Option<Shard>) -> io::Result<()> {
    // Counts are strings, since many readers of JSON would round a long number.
    let with_figures = |envelope: Envelope, count: &Count| {
        let envelope = envelope.with("count", count.tours().to_string()).with("directed", count.directed().to_string());
        envelope.with("up_to_symmetry", up_to == UpTo::Symmetry)
    };
    let envelope = match outcome {
        Outcome::Found(count) => with_figures(Envelope::found(), count),
        Outcome::Impossible(reason) => with_figures(Envelope::none(reason.code(), reason), &Count::default()),
        Outcome::Unknown(reason) => Envelope::unknown(reason.code(), reason_with_hint(reason)),
    };
    envelope.with_some("shard", shard.map(|shard| shard.to_string())).seconds(elapsed()).write(out)
}
