//! `ktour hint`

use std::path::PathBuf;

use ktour::Outcome;
use ktour::host::Envelope;

use super::limits::LimitArgs;
use super::problem::ProblemArgs;
use super::process::{Exit, elapsed};
use super::puzzle::failure;
use super::verdict::VerdictArgs;

pub const EXAMPLES: &str = "\
Examples:
  ktour hint puzzle.txt                the next number to place, and why
  ktour hint hidato.txt --piece king   the same for a grid that does not state its rules
  ktour hint puzzle.txt --format json  with the step, the square and the name of the rule

Write the numbers that you have found into the grid. If one is wrong, the answer names those that clash.";

#[derive(clap::Args)]
pub struct Args {
    /// A clue grid, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    pub verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (supervisor, json, output) = (args.limits.supervisor()?, args.verdict.wants_json(), args.verdict.open()?);
    let answer = supervisor.supervise(move |solver| {
        let problem = args.problem.problem(&args.file)?;
        Ok((solver.hint(&problem).map_err(failure)?, problem.origin().first()))
    })?;
    let (exit, words, head) = match answer.unwrap_or_else(|stopped| (Outcome::Unknown(stopped.into()), 0)) {
        (Outcome::Impossible(why), _) => (Exit::No, format!("no solution: {why}"), Envelope::none(why.code(), &why)),
        (Outcome::Unknown(why), _) => (Exit::Unknown, format!("unknown: {why}"), Envelope::unknown(why.code(), &why)),
        (Outcome::Found(hint), first) => {
            let (step, square) =
                hint.placement().map(|(step, at)| (step, [at.row() + first, at.col() + first])).unzip();
            let head = Envelope::found().with_some("step", step).with_some("square", square);
            let head = head.with("rule", hint.rule().name()).with("hint", hint.to_string()).with("origin", first);
            (Exit::Yes, hint.to_string(), head)
        }
    };
    output.write(|out| if json { head.seconds(elapsed()).write(out) } else { writeln!(out, "{words}") })?;
    Ok(exit)
}
