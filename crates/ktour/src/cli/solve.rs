//! `ktour solve`, for any tour or, with `--optimize` or `--longest`, for the best one.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, ensure};
use ktour::host::Boards;
use ktour::io::{BoardFile, Format};
use ktour::optimize::{Best, Goal, Objective};
use ktour::{Outcome, Phase, Problem, Solver, Stopped, host};

use super::answer::{AnswerArgs, AnswerOutput};
use super::batch::{self, Batch, Sizes};
use super::limits::LimitArgs;
use super::method::MethodArgs;
use super::output::Output;
use super::problem::ProblemArgs;
use super::process::{Exit, remark};
use super::supervisor::{Supervisor, lock};
use super::values::choice;
use super::watch::{Watch, WatchArgs};
use super::{input, interrupt};

pub const EXAMPLES: &str = "\
Examples:
  ktour solve 8                               any tour of the chessboard
  ktour solve 8 --start a1 --end h1           between two squares
  ktour solve 5x6 --closed --format list      a closed tour, as coordinates
  ktour solve 8 --closed -o tour.png          a picture
  ktour solve board.txt -o tour.json          a map with '.' for a square and '#' for a hole
  ktour solve 10 --piece giraffe --wrap both  another piece, on a torus
  ktour solve 4x4x4 --closed                  a box, layer by layer
  ktour solve 8 --begin 'a1 b3 c5 e6'         finish a begun tour, or say how far to go back
  ktour solve 8 --magic                       equal sums in all rows and columns
  ktour solve 3x3..12x12 --piece zebra        a table of which boards have a tour
  ktour solve graphs.g6 --closed              an answer for each graph of a file
  ktour solve 30 --closed --optimize turns    the fewest turns that 10 s can find
  ktour solve 4 --longest                     the longest path, where there is no tour
  ktour solve 7 --uncrossed --longest         the longest path that never crosses itself
  ktour solve 6 --engine cp --stats -v        watch a search, and count its work
  ktour solve 8 --solver splr --timeout 30    by SAT, within a time limit
  ktour solve 8 --solver-cmd 'cadical -q'     by an outside SAT solver";

#[derive(clap::Args)]
pub struct Args {
    /// A size (8, 5x6 as rows by columns, or 4x5x6 with layers first), a range of sizes (3x3..8x12), a file with a map,
    /// clues, ASP facts or graphs, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    #[command(flatten)]
    pub answer: AnswerArgs,
    /// If there is no tour, write a proof for `ktour check` to this file
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Solve by SAT alone; if there is no tour, write the solver's DRAT proof of the formula that `ktour encode` writes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["proof", "optimize", "longest", "solver_cmd", "warm_start"])]
    drat: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    goal: GoalArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    watch: WatchArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Goal")]
struct GoalArgs {
    /// Look for the tour with the least of this, for 10 s unless --timeout says otherwise
    #[arg(long, value_name = "OBJECTIVE", value_parser = choice(Objective::ALL, Objective::name), conflicts_with = "proof")]
    optimize: Option<Objective>,
    /// Look likewise for the longest path (with --closed, circuit) on a board that may have no tour
    #[arg(long, conflicts_with_all = ["optimize", "proof"])]
    longest: bool,
}

/// What the worker leaves behind, even if it is abandoned at a limit.
#[derive(Default)]
struct Shared {
    problem: OnceLock<Problem>,
    incumbent: Mutex<Option<Best>>,
    /// Whether the file holds many problems, whose answers the worker writes itself.
    is_batch: AtomicBool,
}

impl Shared {
    /// States the problem on a board and shares it at once, since the answer names it even if the worker is abandoned.
    fn state(&self, args: &Args, file: BoardFile, solver: &Solver) -> anyhow::Result<&Problem> {
        // Two lines can declare more vertices than there is room to list.
        file.vertex_count().map_or(Ok(()), |count| host::admit_vertices(solver, count))?;
        let problem = reading(solver, || args.problem.problem_on(&file, &args.board))?;
        host::stop(solver).report("searching", 0, None);
        Ok(self.problem.get_or_init(|| problem))
    }
}

/// The worker reads the board too, so that the limits hold while input is slow to come.
fn reading<T>(solver: &Solver, read: impl FnOnce() -> T) -> T {
    let stop = host::stop(solver);
    let _phase = stop.during(Phase::Read);
    read()
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let goal = args.goal.optimize.map(Goal::Minimize).or(args.goal.longest.then_some(Goal::Longest));
    args.drat.as_ref().map_or(Ok(()), |_| args.method.admit_drat())?;
    let solver = args.method.configure(args.limits.solver())?.proof(args.proof.is_some());
    let supervisor = Supervisor::new(solver, args.limits.timeout.or(goal.map(|_| host::GOAL_TIMEOUT)))?;
    let output = args.answer.open()?;
    match (Sizes::parse(&args.board).filter(|_| !args.board.exists()).transpose()?, goal) {
        (Some(sizes), _) => find_each_size(sizes, args, supervisor, output),
        (None, None) => find_any(args, supervisor, output),
        (None, Some(goal)) => find_best(goal, args, supervisor, output),
    }
}

impl Args {
    /// The flag that asks for a proof, with its file.
    fn proof_file(&self) -> Option<(&'static str, &Path)> {
        self.proof.as_deref().map(|path| ("--proof", path)).or(self.drat.as_deref().map(|path| ("--drat", path)))
    }

    /// The format in which many problems can be answered, unless the flags ask for something that serves only one.
    fn batch_format(&self, output: &AnswerOutput) -> Option<Format> {
        let is_plain = self.proof_file().is_none() && self.goal.optimize.is_none() && !self.goal.longest;
        output.text_format().filter(|&format| is_plain && batch::is_one_line(format))
    }

    fn batch(&self, solver: Solver, format: Format) -> Batch<'_> {
        Batch { solver, spec: self.problem.spec(), timeout: self.limits.timeout, watch: &self.watch, format }
    }
}

fn find_each_size(sizes: Sizes, args: Args, supervisor: Supervisor, output: AnswerOutput) -> anyhow::Result<Exit> {
    let format = args.batch_format(&output).context(
        "a range gives a table, or with --format list, algebraic or json a line for each size; other formats, --proof, \
         --drat, --optimize and --longest take one board",
    )?;
    let solver = supervisor.time_limit_lifter()();
    let exit = supervisor.supervise(move |_| {
        let _hold = args.method.runs_a_program().then(interrupt::Hold::new);
        args.batch(solver, format).solve_sizes(sizes, output.output)
    })?;
    Ok(exit.unwrap_or_else(batch::cut_short))
}

/// What came of a file, which only reading it shows to hold one problem or many.
enum Ending {
    One(Outcome),
    /// The answers are written already.
    Many(Exit),
}

fn find_any(args: Args, mut supervisor: Supervisor, output: AnswerOutput) -> anyhow::Result<Exit> {
    let mut proof_output = args.proof_file().map(|(_, path)| Output::open(Some(path))).transpose()?;
    if let Some(((flag, _), proof)) = args.proof_file().zip(proof_output.as_ref()) {
        let clash = proof.is_same_as(&output.output);
        ensure!(!clash, "the proof and the answer would go to the same file; give {flag} and -o different ones");
    }
    let drat_output = proof_output.take_if(|_| args.drat.is_some());
    let watch = args.watch.start();
    if let Some(watch) = &watch {
        supervisor = supervisor.recording(&watch.recorder);
    }
    let (shared, reports) = (Arc::new(Shared::default()), supervisor.stop());
    let (workers_share, admit) = (Arc::clone(&shared), output.gate(supervisor.solver().memory_limit()));
    let (format, lift_time_limit) = (args.batch_format(&output), supervisor.time_limit_lifter());
    let ending = supervisor.supervise(move |solver| {
        let hold = || args.method.runs_a_program().then(interrupt::Hold::new);
        let file = match (reading(solver, || args.problem.boards(&args.board))?, format) {
            (Boards::One(file), _) => file,
            (Boards::Many(graphs), None) => graphs.into_only().with_context(|| input::name(&args.board))?,
            (Boards::Many(graphs), Some(format)) => {
                workers_share.is_batch.store(true, Ordering::SeqCst);
                let (batch, _hold) = (args.batch(lift_time_limit(), format), hold());
                let output = args.answer.open()?.output;
                return batch.solve_graphs(graphs, &input::name(&args.board), output).map(Ending::Many);
            }
        };
        let (problem, _hold) = (workers_share.state(&args, file, solver)?, hold());
        Ok(Ending::One(match (admit(problem), drat_output) {
            (Ok(()), None) => solver.solve(problem)?,
            (Err(refusal), None) => refute_at_once(solver, problem).ok_or(refusal)?,
            (admitted, Some(output)) => admitted.and_then(|()| solve_with_drat(solver, problem, output))?,
        }))
    });
    let outcome = match ending {
        Ok(Ok(Ending::Many(exit))) => return Ok(exit),
        Ok(Err(stopped)) if shared.is_batch.load(Ordering::SeqCst) => return Ok(batch::cut_short(stopped)),
        Ok(Ok(Ending::One(outcome))) => Ok(outcome),
        Ok(Err(stopped)) => Ok(Outcome::Unknown(stopped.into())),
        Err(error) => Err(error),
    };
    let statistics = watch.and_then(Watch::finish);
    // After Ctrl-C no answer is written, but the table still shows how far the search came.
    if let Some(table) = statistics.filter(|_| outcome.is_ok() || interrupt::happened()) {
        remark(format_args!("{table}\n"));
    }
    let outcome = outcome?;
    if let (Outcome::Impossible(reason), Some(output)) = (&outcome, proof_output) {
        output.write_buffered(|out| reason.proof().map_or(Ok(()), |proof| proof.write(out)))?;
    }
    let output = output.with_formula(reports.encoded()).with_statistics(statistics);
    match &outcome {
        Outcome::Found(solution) => output.write_tour(solution.tour(), solution.engine().name()),
        Outcome::Impossible(reason) | Outcome::Unknown(reason) => output.write_reason(reason, shared.problem.get()),
    }
}

/// The proof is written during the search, and takes the place of the file only if there is no tour.
fn solve_with_drat(solver: &Solver, problem: &Problem, output: Output) -> anyhow::Result<Outcome> {
    let mut outcome = None;
    let written = output.write(|out| {
        let search = |out: &mut dyn io::Write| match outcome.insert(solver.solve_with_drat(problem, out)) {
            Ok(Outcome::Impossible(_)) => Ok(()),
            _ => Err(io::Error::other("there is no proof")),
        };
        host::write_buffered(out, Box::new(search))
    });
    match outcome {
        Some(Ok(refuted @ Outcome::Impossible(_))) => written.map(|()| refuted),
        Some(outcome) => Ok(outcome?),
        None => Err(written.err().context("the proof's file took no text")?),
    }
}

/// A format that could not hold the tour can still say that there is none, if seeing that takes no search.
fn refute_at_once(solver: &Solver, problem: &Problem) -> Option<Outcome> {
    host::at_a_glance(solver, problem).ok().flatten().map(Outcome::Impossible)
}

/// Once there is an incumbent, it is written however the search ends, even after Ctrl-C.
fn find_best(goal: Goal, args: Args, supervisor: Supervisor, output: AnswerOutput) -> anyhow::Result<Exit> {
    let (shared, as_json) = (Arc::new(Shared::default()), args.answer.wants_json());
    let (workers_share, admit) = (Arc::clone(&shared), output.gate(supervisor.solver().memory_limit()));
    let outcome = supervisor.supervise_past_interrupt(move |solver| {
        let problem = workers_share.state(&args, args.problem.board(&args.board)?, solver)?;
        let _hold = args.method.runs_a_program().then(interrupt::Hold::new);
        admit(problem)?;
        let keep = |best: &Best| {
            *lock(&workers_share.incumbent) = Some(best.clone());
            ControlFlow::Continue(())
        };
        Ok(solver.improve(problem, goal, keep)?)
    })?;
    let incumbent = lock(&shared.incumbent).take();
    let (stopped, best) = match (outcome, incumbent) {
        (Ok(Outcome::Found(best)), _) => (best.stopped(), best),
        (Err(stopped), Some(best)) => (Some(stopped), best),
        _ if interrupt::happened() => return Ok(Exit::Interrupted),
        (Ok(Outcome::Impossible(reason) | Outcome::Unknown(reason)), _) => {
            return output.write_reason(&reason, shared.problem.get());
        }
        (Err(stopped), None) => return output.write_reason(&stopped.into(), shared.problem.get()),
    };
    interrupt::defer(|| {
        let output = output.with_score(best.value(), best.bound(), best.is_optimal());
        let exit = output.write_tour(best.tour(), best.engine())?;
        if let (Some(full @ Stopped::Memory(_)), false) = (stopped, best.is_optimal()) {
            remark(format_args!("note: the search ended early: {full}"));
        }
        if !as_json {
            remark(format_args!("{}", summary(goal, &best)));
        }
        Ok(exit)
    })
}

fn summary(goal: Goal, best: &Best) -> String {
    let [value, bound] = [(best.value() * 1e6).round() / 1e6, (best.bound() * 1e6).floor() / 1e6];
    let (name, side) = match goal {
        Goal::Minimize(objective) => (objective.name(), "less"),
        _ => ("length", "more"),
    };
    if best.is_optimal() {
        format!("{name}: {value}, optimal")
    } else {
        format!("{name}: {value}, not proven optimal; none has {side} than {bound}")
    }
}
