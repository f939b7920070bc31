//! `ktour solve --optimize` and `--longest`, which hold an answer at any time.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use ktour_formats::Answer;
use ktour_optimize::{Best, Ending, Goal, Record, optimize};
use ktour_solve::{Options, stop_reason};
use ktour_stop::Stopped;
use ktour_verify::Objective;

use super::Args;
use crate::cli::supervisor::Supervisor;
use crate::cli::values::choice;
use crate::cli::{Exit, interrupt, remark};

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
        self.optimize.map(Goal::Least).or(self.longest.then_some(Goal::Longest))
    }
}

pub fn run(args: Args, goal: Goal, options: Options, started: Instant) -> anyhow::Result<Exit> {
    let supervisor = Supervisor::start(started, args.limits.timeout.or(Some(LIMIT)), options.memory)?;
    let (output, as_json) = (args.answer.open()?, args.wants_json());
    let shared = Arc::new((OnceLock::new(), Record::default()));
    let (theirs, admit) = (Arc::clone(&shared), output.gate(options.memory));
    let ending = supervisor.run(move |stop| {
        let problem = args.problem.problem(&args.board)?;
        let _hold = options.command.is_some().then(interrupt::Hold::new);
        stop.report("searching", 0, None);
        let problem = theirs.0.get_or_init(|| problem);
        admit(problem)?;
        Ok(optimize(problem, goal, &options, &theirs.1, stop)?)
    })?;
    let ending = ending.unwrap_or_else(Ending::Stopped);
    let (problem, record) = (shared.0.get(), &shared.1);
    if let Some(best) = record.best() {
        let Best { ref tour, engine, value, bound, optimal } = best;
        let objective = ktour_formats::Objective { value, bound, optimal };
        return interrupt::defer(|| {
            let exit = output.with_objective(objective).write(&Answer::Found { tour, engine }, problem, started)?;
            if let (Ending::Stopped(full @ Stopped::Memory(_)), false) = (&ending, optimal) {
                remark(format_args!("note: the search ended early: {full}"));
            }
            if !as_json {
                remark(format_args!("{}", summary(goal, &best)));
            }
            Ok(exit)
        });
    }
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let answer = match ending {
        Ending::NoTour(why) => Answer::None { code: why.code(), reason: why.to_string() },
        Ending::NoPath => {
            let kind = if problem.is_some_and(|problem| problem.is_closed()) { "circuit" } else { "path" };
            Answer::None { code: "no-path", reason: format!("no {kind} of any length keeps the rules") }
        }
        Ending::Unknown(why) => Answer::Unknown { code: why.code(), reason: why.to_string() },
        Ending::Stopped(stopped) => Answer::Unknown { code: stopped.code(), reason: stop_reason(stopped).to_string() },
        Ending::Proven => unreachable!("a proven answer is on record"),
    };
    output.write(&answer, problem, started)
}

fn summary(goal: Goal, best: &Best) -> String {
    let [value, bound] = [(best.value * 1e6).round() / 1e6, (best.bound * 1e6).floor() / 1e6];
    let (name, side) = match goal {
        Goal::Least(objective) => (objective.name(), "less"),
        Goal::Longest => ("length", "more"),
    };
    if best.optimal {
        format!("{name}: {value}, optimal")
    } else {
        format!("{name}: {value}, not proven optimal; none has {side} than {bound}")
    }
}
