//! `ktour puzzle`

use std::io::{self, Write};
use std::path::PathBuf;

use ktour::host::Envelope;
use ktour::io::write_clues;
use ktour::picture::Picture;
use ktour::puzzle::{Level, Puzzle, PuzzleError};
use ktour::{Outcome, Square};
use serde_json::json;

use super::answer::AnswerArgs;
use super::failure::Failure;
use super::limits::LimitArgs;
use super::problem::ProblemArgs;
use super::process::{Exit, elapsed, remark};
use super::supervisor::Supervisor;
use super::verdict::VerdictArgs;
use super::{picture, values};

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
    pub verdict: VerdictArgs<true>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (seed, level, json, medium) =
        (args.limits.seed_or_drawn(), args.level, args.verdict.wants_json(), args.verdict.medium());
    let supervisor = Supervisor::new(args.limits.solver().seed(seed), args.limits.timeout)?;
    let output = args.verdict.open()?;
    let solution_output = args.solution.as_deref().map(|path| AnswerArgs::to_file(path).open()).transpose()?;
    let clash = solution_output.as_ref().is_some_and(|solution| solution.output.is_same_as(&output));
    anyhow::ensure!(!clash, "the puzzle and its solution would go to one file; give --solution and -o different ones");
    let outcome = supervisor.supervise(move |solver| {
        let made = solver.make_puzzle(&args.problem.problem(&args.board)?, level);
        made.map_err(|error| match error {
            PuzzleError::Solve(error) => error.into(),
            _ => Failure::new(error.code(), error).into(),
        })
    })?;
    let (exit, words, head) = match outcome.unwrap_or_else(|stopped| Outcome::Unknown(stopped.into())) {
        Outcome::Impossible(why) => (Exit::No, format!("no solution: {why}"), Envelope::none(why.code(), &why)),
        Outcome::Unknown(why) => (Exit::Unknown, format!("unknown: {why}"), Envelope::unknown(why.code(), &why)),
        Outcome::Found(puzzle) => {
            solution_output.map(|output| output.write_tour(puzzle.solution(), "puzzle")).transpose()?;
            match medium {
                Some(format) => picture::write(format, output, &Picture::puzzle(&puzzle)),
                None if json => output.write(|out| write_json(out, &puzzle)),
                None => output.write(|out| write_clues(out, puzzle.problem())),
            }?;
            remark_on(&puzzle, level, json);
            return Ok(Exit::Yes);
        }
    };
    match medium {
        Some(format) => picture::write_remarked(format, output, &Picture::notice(words)),
        None if json => output.write(|out| head.with("seed", seed).seconds(elapsed()).write(out)),
        None => output.write(|out| writeln!(out, "{words}")),
    }?;
    Ok(exit)
}

/// Tells the user what the grid itself does not show.
fn remark_on(puzzle: &Puzzle, wanted: Level, json: bool) {
    let (level, clues, seed) = (puzzle.level(), puzzle.clues().len(), puzzle.seed());
    if !json {
        remark(format_args!("level {level}, {clues} clue{}, seed {seed}", if clues == 1 { "" } else { "s" }));
    }
    if level != wanted {
        remark(format_args!("note: no {wanted} puzzle turned up on this board; this one is {level}"));
    }
}

fn write_json(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let (first, mut grid) = (puzzle.problem().origin().first(), Vec::new());
    write_clues(&mut grid, puzzle.problem())?;
    let clue = |(step, at): (u64, Square)| json!({"step": step, "square": [at.row() + first, at.col() + first]});
    Envelope::found()
        .with("level", puzzle.level().name())
        .with("seed", puzzle.seed())
        .seconds(elapsed())
        .with("puzzle", String::from_utf8_lossy(&grid))
        .with("clues", puzzle.clues().into_iter().map(clue).collect::<Vec<_>>())
        .problem(puzzle.problem())
        .write_tour(out, puzzle.solution())
}
