//! `ktour verify`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use ktour_formats::proof::Judgement;
use ktour_formats::{Claim, Invalid, Judge, Judged, json};
use ktour_stop::Stop;
use ktour_verify::{MAX_MEASURED_SQUARES, Measures, Objective, Verified};

use super::claim::ClaimArgs;
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::verdict::VerdictArgs;
use super::{Exit, input, interrupt, values};

/// The bytes of input that are held at a time.
const WINDOW: usize = 1 << 18;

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
    verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    fn judge(&self, stop: &Stop) -> anyhow::Result<Judged> {
        let (board, flags) = (self.claim.board(&self.problem)?, self.problem.flags());
        let judge = Judge { board: board.as_ref(), flags: &flags, partial: self.claim.partial, window: WINDOW };
        let judged = input::judge(&self.claim.tour, &judge, stop).map_err(|error| self.claim.blame(error))?;
        self.claim.remark_on(&judged.0);
        Ok(judged)
    }
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.verdict.wants_json()
    }
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let supervisor = Supervisor::start(started, args.timeout, ktour::host::options(&ktour::Solver::new()).memory)?;
    let (output, as_json) = (args.verdict.open()?, args.verdict.wants_json());
    let result = supervisor.run(move |stop| args.judge(stop))?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let (claim, verdict) = match result {
        Ok(judged) => judged,
        Err(stopped) => {
            return output.write(|out| Judgement::Unknown(stopped).write(out, as_json)).map(|()| Exit::Unknown);
        }
    };
    if as_json {
        output.write(|out| json::write_verdict(out, &verdict, &claim.board))?;
    } else {
        output.write(|out| write_text(out, &verdict, &claim))?;
    }
    Ok(if verdict.is_ok() { Exit::Yes } else { Exit::No })
}

fn write_text(out: &mut dyn Write, verdict: &Result<Verified, Invalid>, claim: &Claim) -> io::Result<()> {
    match *verdict {
        Ok(Verified { squares, closed, .. }) => {
            let (kind, total) = (if closed { "a closed" } else { "an open" }, claim.problem.square_count());
            let [one, many] =
                if claim.problem.network().is_some() { ["vertex", "vertices"] } else { ["square", "squares"] };
            match squares {
                _ if squares < total => writeln!(out, "valid: {kind} path through {squares} of {total} {many}"),
                1 => writeln!(out, "valid: {kind} tour of 1 {one}"),
                _ => writeln!(out, "valid: {kind} tour of {squares} {many}"),
            }
        }
        Err(ref invalid) => writeln!(out, "invalid: {}", invalid.reason),
    }?;
    writeln!(out, "board: {}", claim.board)?;
    match verdict {
        Ok(Verified { measures: Some(measures), closed, .. }) => {
            if *closed && !claim.problem.is_closed() {
                writeln!(out, "measured without the closing move, which --closed would count")?;
            }
            write_measures(out, measures, claim)
        }
        Ok(_) if claim.problem.network().is_none() => {
            writeln!(out, "not measured: the board has more than {MAX_MEASURED_SQUARES} squares")
        }
        _ => Ok(()),
    }
}

fn write_measures(out: &mut dyn Write, measures: &Measures, claim: &Claim) -> io::Result<()> {
    let Measures { edges_last, turns, crossings, distance, symmetries } = measures;
    writeln!(out, "edges-last: {edges_last}\nturns: {turns}")?;
    match (crossings, Objective::Crossings.misfit(&claim.problem)) {
        (Some(count), _) => writeln!(out, "crossings: {count}"),
        (None, why) => writeln!(out, "crossings: not counted, since {}", why.unwrap_or("the leaps are too long")),
    }?;
    writeln!(out, "distance: {distance:.6}\nsymmetries: {symmetries}")
}
