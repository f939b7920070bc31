//! `ktour puzzle`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use ktour_formats::json::{Cost, SCHEMA};
use ktour_formats::{Answer, clues};
use ktour_problem::{Problem, SerialProblem, Square};
use ktour_puzzle::{Level, Puzzle, PuzzleError};
use ktour_solve::{Options, Outcome, Reason, SolveError, stop_reason};
use ktour_stop::Stop;
use serde_json::{Value, json};

use super::answer::AnswerArgs;
use super::limits::LimitArgs;
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::verdict::VerdictArgs;
use super::{Exit, interrupt, picture, remark, values};
use ktour::picture::Picture;

pub const EXAMPLES: &str = "\
Examples:
  ktour puzzle 8                                      a knight's puzzle on the chessboard
  ktour puzzle 8 --level hard --solution answer.txt   one with no clue to spare, and its solution
  ktour puzzle 9 --piece king --level easy --seed 7   Hidato, the same one every time
  ktour puzzle 8 -o puzzle.svg --solution answer.svg  both as pictures, to print
  ktour puzzle 9 --piece wazir | ktour solve -        make a Numbrix and solve it";

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("Decides every random choice [default: drawn, and reported]")))]
pub struct Args {
    /// A size (8, or 5x6 as rows by columns), a file with a map or with clues to keep, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    /// The deduction that the puzzle needs; on hard no clue can be removed, except those that you gave
    #[arg(long, default_value = "medium", value_parser = values::choice(Level::ALL, Level::name))]
    level: Level,
    /// Write the solution to this file, in the format of its extension, else as a grid
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    verdict: VerdictArgs<true>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.verdict.wants_json()
    }
}

enum Made {
    Puzzle(Puzzle),
    None(Reason),
    Unknown(Reason),
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let (seed, level, json) = (args.limits.seed_or_drawn(), args.level, args.wants_json());
    // Rivals on threads would make the first tour, and so the puzzle, depend on more than the seed.
    let options = Options { seed, threads: std::num::NonZeroUsize::MIN, ..args.limits.options() };
    let supervisor = Supervisor::start(started, args.limits.timeout, options.memory)?;
    let output = args.verdict.open()?;
    let solution_output = args.solution.as_deref().map(|path| AnswerArgs::to_file(path).open()).transpose()?;
    let clash = solution_output.as_ref().is_some_and(|solution| solution.output.is_same_as(&output));
    anyhow::ensure!(!clash, "the puzzle and its solution would go to one file; give --solution and -o different ones");
    let medium = args.verdict.medium();
    let made = supervisor.run(move |stop| make(&args.problem.problem(&args.board)?, level, &options, stop))?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let cost = Cost { seconds: started.elapsed().as_secs_f64(), ..Cost::default() };
    let (exit, status, reason) = match made.unwrap_or_else(|stopped| Made::Unknown(stop_reason(stopped))) {
        Made::None(reason) => (Exit::No, "none", reason),
        Made::Unknown(reason) => (Exit::Unknown, "unknown", reason),
        Made::Puzzle(puzzle) => {
            let posed = puzzle.solution.problem();
            if let Some(output) = solution_output {
                let answer = Answer::Found { tour: &puzzle.solution, engine: "puzzle" };
                output.write(&answer, Some(posed), started)?;
            }
            match medium {
                Some(medium) => {
                    picture::write(medium, output, &Picture::puzzle(posed).caption(instructions(&puzzle, seed)))
                }
                None if json => output.write(|out| write_json(out, describe(&puzzle)?, seed, cost)),
                None => output.write(|out| clues::write(posed, out)),
            }?;
            if !json {
                let (level, clues) = (puzzle.level.name(), posed.known_steps().len());
                remark(format_args!("level {level}, {clues} clue{}, seed {seed}", if clues == 1 { "" } else { "s" }));
            }
            if puzzle.level != level {
                let (wanted, found) = (level.name(), puzzle.level.name());
                remark(format_args!("note: no {wanted} puzzle turned up on this board; this one is {found}"));
            }
            return Ok(Exit::Yes);
        }
    };
    let words = format!("{}: {reason}", if exit == Exit::No { "no solution" } else { "unknown" });
    let body = json!({"status": status, "reason": reason.to_string(), "code": reason.code()});
    match medium {
        Some(medium) => picture::write_remarked(medium, output, &Picture::notice(words)),
        None if json => output.write(|out| write_json(out, body, seed, cost)),
        None => output.write(|out| writeln!(out, "{words}")),
    }?;
    Ok(exit)
}

/// The rules, for someone who has only the printed grid.
fn instructions(puzzle: &Puzzle, seed: u64) -> String {
    let problem = puzzle.solution.problem();
    let (last, piece) = (problem.square_count(), problem.piece());
    let rules = [
        Some(format!("Number the squares from 1 to {last}, each a {piece} move from the one before.")),
        problem.is_closed().then(|| format!("{last} is a move from 1.")),
        problem.wrap().cols().then(|| "The left and right edges adjoin.".into()),
        problem.wrap().rows().then(|| "The top and bottom edges adjoin.".into()),
        problem.invariant().map(|invariant| format!("The drawing of the moves has {invariant} symmetry.")),
        Some(format!("Level {}, seed {seed}.", puzzle.level.name())),
    ];
    rules.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn make(problem: &Problem, level: Level, options: &Options, stop: &Stop) -> anyhow::Result<Made> {
    let failed = |error: PuzzleError| match error {
        PuzzleError::Stopped(stopped) => Ok(Made::Unknown(stop_reason(stopped))),
        PuzzleError::TooLarge(_) => Err(SolveError::TooLarge(error.to_string()).into()),
        PuzzleError::Internal(cause) => Err(SolveError::Internal(cause).into()),
        PuzzleError::Graph | PuzzleError::GivenMoves => Err(error.into()),
    };
    if let Err(error) = ktour_puzzle::admit(problem) {
        return failed(error);
    }
    match ktour_solve::solve(problem, options, stop)? {
        Outcome::Found(found) => {
            ktour_puzzle::make(found.tour(), level, options.seed, stop).map(Made::Puzzle).or_else(failed)
        }
        Outcome::Impossible(reason) => Ok(Made::None(reason)),
        Outcome::Unknown(reason) => Ok(Made::Unknown(reason)),
    }
}

fn describe(puzzle: &Puzzle) -> io::Result<Value> {
    let problem = puzzle.solution.problem();
    let origin = problem.origin().first();
    let pair = |square: Square| [square.row() + origin, square.col() + origin];
    let clues: Vec<_> =
        problem.known_steps().into_iter().map(|(step, at)| json!({"step": step, "square": pair(at)})).collect();
    let mut text = Vec::new();
    clues::write(problem, &mut text)?;
    Ok(json!({
        "status": "found",
        "level": puzzle.level.name(),
        "puzzle": String::from_utf8_lossy(&text),
        "clues": clues,
        "origin": origin,
        "problem": SerialProblem::of(problem),
        "tour": puzzle.solution.squares().map(pair).collect::<Vec<_>>(),
    }))
}

fn write_json(out: &mut dyn Write, mut body: Value, seed: u64, cost: Cost) -> io::Result<()> {
    body["schema"] = SCHEMA.into();
    body["seed"] = seed.into();
    body["seconds"] = ((cost.seconds * 1e6).round() / 1e6).into();
    writeln!(out, "{body}")
}
