//! `ktour solve`

mod goal;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use ktour_formats::Answer;
use ktour_solve::{Options, Outcome, stop_reason};

use super::answer::AnswerArgs;
use super::limits::LimitArgs;
use super::method::MethodArgs;
use super::output::Output;
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::{Exit, interrupt};

pub const EXAMPLES: &str = "\
Examples:
  ktour solve 8                               any tour of the chessboard
  ktour solve 8 --start a1 --end h1           between two squares
  ktour solve 5x6 --closed --format list      a closed tour, as coordinates
  ktour solve 8 --closed -o tour.png          a picture
  ktour solve board.txt -o tour.json          a map with '.' for a square and '#' for a hole
  ktour solve 10 --piece giraffe --wrap both  another piece, on a torus
  ktour solve 30 --closed --optimize turns    the fewest turns that 10 s can find
  ktour solve 4 --longest                     the longest path, where there is no tour
  ktour solve 8 --solver splr --timeout 30    by SAT, within a time limit
  ktour solve 8 --solver-cmd 'cadical -q'     by an outside SAT solver";

#[derive(clap::Args)]
pub struct Args {
    /// A size (8, or 5x6 as rows by columns), a file with a map, clues, ASP facts or a graph, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    #[command(flatten)]
    answer: AnswerArgs,
    /// If there is no tour, write a proof for `ktour check` to this file
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    goal: goal::GoalArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.answer.wants_json()
    }
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let options =
        Options { proof: args.proof.is_some(), ..ktour::host::options(&args.method.configure(args.limits.solver())?) };
    if let Some(goal) = args.goal.goal() {
        return goal::run(args, goal, options, started);
    }
    let supervisor = Supervisor::start(started, args.limits.timeout, options.memory)?;
    let output = args.answer.open()?;
    let proof_output = args.proof.as_deref().map(|path| Output::open(Some(path))).transpose()?;
    let clash = proof_output.as_ref().is_some_and(|proof| proof.is_same_as(&output.output));
    anyhow::ensure!(!clash, "the proof and the answer would go to the same file; give --proof and -o different ones");
    // The worker reads the board too, so that the limits hold while input is slow to come.
    let problem = Arc::new(OnceLock::new());
    let posed = Arc::clone(&problem);
    let reports = supervisor.stop();
    let admit = output.gate(options.memory);
    let outcome = supervisor.run(move |stop| {
        let problem = args.problem.problem(&args.board)?;
        let _hold = args.method.runs_a_program().then(interrupt::Hold::new);
        stop.report("searching", 0, None);
        let problem = posed.get_or_init(|| problem);
        let Err(refusal) = admit(problem) else { return Ok(ktour_solve::solve(problem, &options, stop)?) };
        // With no memory no engine starts, but a reason that needs no search is still found, and any format holds that.
        match ktour_solve::solve(problem, &Options { memory: 1, ..options }, stop) {
            Ok(none @ Outcome::Impossible(_)) => Ok(none),
            _ => Err(refusal),
        }
    })?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let outcome = outcome.unwrap_or_else(|stopped| Outcome::Unknown(stop_reason(stopped)));
    if let (Outcome::Impossible(why), Some(output)) = (&outcome, proof_output) {
        output.write_buffered(|out| why.proof().map_or(Ok(()), |proof| proof.write(out)))?;
    }
    let answer = match &outcome {
        Outcome::Found(found) => Answer::Found { tour: found.tour(), engine: found.engine().name() },
        Outcome::Impossible(why) => Answer::None { code: why.code(), reason: why.to_string() },
        Outcome::Unknown(why) => Answer::Unknown { code: why.code(), reason: why.to_string() },
    };
    let output = if let Outcome::Impossible(why) = &outcome { output.with_exhibit(why) } else { output };
    output.with_formula(reports.encoded()).write(&answer, problem.get(), started)
}
