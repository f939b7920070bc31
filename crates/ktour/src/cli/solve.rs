//! `ktour solve`

mod goal;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::ensure;
use ktour::{Outcome, Problem, Solver, host};

use super::answer::AnswerArgs;
use super::interrupt;
use super::limits::LimitArgs;
use super::method::MethodArgs;
use super::output::Output;
use super::problem::ProblemArgs;
use super::process::Exit;
use super::supervisor::Supervisor;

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

pub fn run(args: Args) -> anyhow::Result<Exit> {
    if let Some(goal) = args.goal.goal() {
        return goal::run(goal, args.board, args.problem, args.answer, args.method, args.limits);
    }
    let solver = args.method.configure(args.limits.solver())?.proof(args.proof.is_some());
    let supervisor = Supervisor::new(solver, args.limits.timeout)?;
    let output = args.answer.open()?;
    let proof_output = args.proof.as_deref().map(|path| Output::open(Some(path))).transpose()?;
    let clash = proof_output.as_ref().is_some_and(|proof| proof.is_same_as(&output.output));
    ensure!(!clash, "the proof and the answer would go to the same file; give --proof and -o different ones");

    // The worker reads the board too, so that the limits hold while input is slow to come. It shares the problem at
    // once, since the answer names the problem even if the worker is abandoned.
    let problem = Arc::new(OnceLock::new());
    let workers_problem = Arc::clone(&problem);
    let (reports, admit) = (supervisor.stop(), output.gate(supervisor.solver().memory_limit()));
    let outcome = supervisor.supervise(move |solver| {
        let problem = args.problem.problem(&args.board)?;
        let problem = workers_problem.get_or_init(|| problem);
        let _hold = args.method.runs_a_program().then(interrupt::Hold::new);
        host::stop(solver).report("searching", 0, None);
        match admit(problem) {
            Ok(()) => Ok(solver.solve(problem)?),
            Err(refusal) => refute_at_once(solver, problem).ok_or(refusal),
        }
    })?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let outcome = outcome.unwrap_or_else(|stopped| Outcome::Unknown(stopped.into()));
    if let (Outcome::Impossible(reason), Some(output)) = (&outcome, proof_output) {
        output.write_buffered(|out| reason.proof().map_or(Ok(()), |proof| proof.write(out)))?;
    }
    output.with_formula(reports.encoded()).write_outcome(&outcome, problem.get())
}

/// A format that could not hold the tour can still say that there is none, if seeing that takes no search.
fn refute_at_once(solver: &Solver, problem: &Problem) -> Option<Outcome> {
    host::at_a_glance(solver, problem).ok().flatten().map(Outcome::Impossible)
}
