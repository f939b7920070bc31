//! `ktour solve --optimize` and `--longest`, which hold an answer at any time.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use ktour::optimize::{Best, Goal, Objective};
use ktour::{Outcome, Problem, Stopped, host};

use crate::cli::answer::{AnswerArgs, AnswerOutput};
use crate::cli::interrupt;
use crate::cli::limits::LimitArgs;
use crate::cli::method::MethodArgs;
use crate::cli::problem::ProblemArgs;
use crate::cli::process::{Exit, remark};
use crate::cli::supervisor::Supervisor;
use crate::cli::values::choice;

/// The time limit where none is given.
const LIMIT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Goal")]
pub struct GoalArgs {
    /// Look for the tour with the least of this, for 10 s unless --timeout says otherwise
    #[arg(long, value_name = "OBJECTIVE", value_parser = choice(Objective::ALL, Objective::name), conflicts_with = "proof")]
    optimize: Option<Objective>,
    /// Look likewise for the longest path (with --closed, circuit) on a board that may have no tour
    #[arg(long, conflicts_with_all = ["optimize", "proof"])]
    longest: bool,
}

impl GoalArgs {
    pub fn goal(&self) -> Option<Goal> {
        self.optimize.map(Goal::Minimize).or(self.longest.then_some(Goal::Longest))
    }
}

/// What the worker leaves behind, even if it is abandoned at a limit.
#[derive(Default)]
struct Shared {
    problem: OnceLock<Problem>,
    incumbent: Mutex<Option<Best>>,
}

pub fn run(
    goal: Goal,
    board: PathBuf,
    problem: ProblemArgs,
    answer: AnswerArgs,
    method: MethodArgs,
    limits: LimitArgs,
) -> anyhow::Result<Exit> {
    let supervisor = Supervisor::new(method.configure(limits.solver())?, limits.timeout.or(Some(LIMIT)))?;
    let (output, shared) = (answer.open()?, Arc::new(Shared::default()));
    let (workers_share, admit) = (Arc::clone(&shared), output.gate(supervisor.solver().memory_limit()));
    let outcome = supervisor.supervise(move |solver| {
        let problem = problem.problem(&board)?;
        let problem = workers_share.problem.get_or_init(|| problem);
        let _hold = method.runs_a_program().then(interrupt::Hold::new);
        host::stop(solver).report("searching", 0, None);
        admit(problem)?;
        let keep = |best: &Best| {
            *workers_share.incumbent.lock().unwrap_or_else(PoisonError::into_inner) = Some(best.clone());
            ControlFlow::Continue(())
        };
        Ok(solver.improve(problem, goal, keep)?)
    })?;
    let incumbent = shared.incumbent.lock().unwrap_or_else(PoisonError::into_inner).take();
    let reason = match (outcome, incumbent) {
        (Ok(Outcome::Found(best)), _) => return write_best(output, &answer, goal, &best, best.stopped()),
        (Err(stopped), Some(best)) => return write_best(output, &answer, goal, &best, Some(stopped)),
        (Ok(Outcome::Impossible(reason) | Outcome::Unknown(reason)), _) => reason,
        (Err(stopped), None) => stopped.into(),
    };
    if interrupt::happened() { Ok(Exit::Interrupted) } else { output.write_reason(&reason, shared.problem.get()) }
}

/// The answer is written even after Ctrl-C.
fn write_best(
    output: AnswerOutput,
    answer: &AnswerArgs,
    goal: Goal,
    best: &Best,
    stopped: Option<Stopped>,
) -> anyhow::Result<Exit> {
    interrupt::defer(|| {
        let output = output.with_score(best.value(), best.bound(), best.is_optimal());
        let exit = output.write_tour(best.tour(), best.engine())?;
        if let (Some(full @ Stopped::Memory(_)), false) = (stopped, best.is_optimal()) {
            remark(format_args!("note: the search ended early: {full}"));
        }
        if !answer.wants_json() {
            remark(format_args!("{}", summary(goal, best)));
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
