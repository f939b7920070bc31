//! `ktour verify`

use std::time::Duration;

use ktour::Solver;
use ktour::host::{self, Envelope};

use super::claim::ClaimArgs;
use super::problem::ProblemArgs;
use super::process::Exit;
use super::supervisor::Supervisor;
use super::verdict::VerdictArgs;
use super::{input, values};

pub const EXAMPLES: &str = "\
Examples:
  ktour verify tour.txt                        a grid, a list, chess names, JSON or moves
  ktour verify tour.txt --closed --start a1    with further demands
  ktour verify tour.txt --board board.txt      on a board with holes
  ktour verify path.txt --board 8 --partial    a path that may leave squares out
  ktour solve 8 | ktour verify -";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    claim: ClaimArgs,
    /// Give up, with exit 3, after this much wall-clock time
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    #[command(flatten)]
    pub verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let supervisor = Supervisor::new(Solver::new(), args.timeout)?;
    let (output, as_json) = (args.verdict.open()?, args.verdict.wants_json());
    let result = supervisor.supervise(move |solver| args.claim.verify(&args.problem, &host::stop(solver)))?;
    output.write(|out| match &result {
        Ok(verdict) if as_json => verdict.write_json(out, input::with_flags),
        Ok(verdict) => writeln!(out, "{}", input::with_flags(&verdict.message())),
        Err(stopped) if as_json => Envelope::unknown(stopped.code(), stopped).write(out),
        Err(stopped) => writeln!(out, "unknown: {stopped}"),
    })?;
    Ok(result.map_or(Exit::Unknown, |verdict| if verdict.is_valid() { Exit::Yes } else { Exit::No }))
}
