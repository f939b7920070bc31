//! `ktour puzzle`

use std::collections::HashSet;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::ensure;
use ktour::host::Envelope;
use ktour::io::write_clues;
use ktour::picture::{Booklet, Picture};
use ktour::puzzle::{Level, Puzzle, PuzzleError};
use ktour::{Invariant, Outcome, Problem, Solver, Square};
use serde_json::json;

use super::answer::AnswerArgs;
use super::failure::Failure;
use super::limits::LimitArgs;
use super::picture::{self, BookletArgs};
use super::problem::ProblemArgs;
use super::process::{Exit, elapsed, remark};
use super::supervisor::{Supervisor, lock};
use super::values;
use super::verdict::VerdictArgs;

pub const EXAMPLES: &str = "\
Examples:
  ktour puzzle 8                                      a knight's puzzle on the chessboard
  ktour puzzle 8 --level hard --solution answer.txt   one with no clue to spare, and its solution
  ktour puzzle 9 --piece king --level easy --seed 7   Hidato, the same one every time
  ktour puzzle 8 -o puzzle.svg --solution answer.svg  both as pictures, to print
  ktour puzzle 8 --count 20 --level easy,medium,tricky -o book.pdf
  ktour puzzle 9 --piece wazir | ktour solve -        make a Numbrix and solve it";

/// A board is taken to have no further puzzle once this many in a row are repeats.
const MAX_REPEATS: usize = 200;

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("Decides every random choice [default: drawn, and reported]")))]
pub struct Args {
    /// A size (8, or 5x6 as rows by columns), a file with a map or with clues to keep, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    /// The deduction that the puzzle needs; on hard no clue can be removed, except those that you gave. Several
    /// levels, with commas between them, share the puzzles of --count
    #[arg(long, default_value = "medium", value_delimiter = ',', value_parser = values::choice(Level::ALL, Level::name))]
    level: Vec<Level>,
    /// Make this many different puzzles, in order of difficulty; .pdf or .html makes a booklet of them
    #[arg(long, value_name = "N", value_parser = values::amount)]
    count: Option<NonZeroUsize>,
    /// The squares that have clues form a pattern with this symmetry
    #[arg(long, value_name = "SYMMETRY", value_parser = values::choice(Invariant::ALL, Invariant::name))]
    clue_symmetry: Option<Invariant>,
    /// Write the solution to this file, in the format of its extension, else as a grid
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    pub verdict: VerdictArgs<true>,
    #[command(flatten)]
    booklet: BookletArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// The puzzles so far, each with the level that it was to have.
type Made = Vec<(Puzzle, Level)>;

impl Args {
    /// Adds different puzzles from consecutive seeds to `made`, until there are enough or no other turns up.
    fn make(&self, solver: &Solver, seed: u64, made: &Mutex<Made>) -> anyhow::Result<Outcome<()>> {
        let (problem, count) = (self.problem.problem(&self.board)?, self.count.map_or(1, NonZeroUsize::get));
        let (mut solutions, mut repeats) = (HashSet::new(), 0);
        for seed in (0..).map(|offset| seed.wrapping_add(offset)) {
            let level = self.level[solutions.len() % self.level.len()];
            let puzzle = match self.make_one(&solver.clone().seed(seed), &problem, level)? {
                Outcome::Found(puzzle) => puzzle,
                Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
                Outcome::Unknown(reason) => return Ok(Outcome::Unknown(reason)),
            };
            repeats += 1;
            if solutions.insert(Vec::from_iter(puzzle.solution().squares())) {
                repeats = 0;
                lock(made).push((puzzle, level));
            }
            if solutions.len() == count || repeats == MAX_REPEATS {
                break;
            }
        }
        Ok(Outcome::Found(()))
    }

    fn make_one(&self, solver: &Solver, problem: &Problem, level: Level) -> anyhow::Result<Outcome<Puzzle>> {
        match self.clue_symmetry {
            Some(symmetry) => solver.make_symmetric_puzzle(problem, level, symmetry),
            None => solver.make_puzzle(problem, level),
        }
        .map_err(failure)
    }
}

pub fn failure(error: PuzzleError) -> anyhow::Error {
    match error {
        PuzzleError::Solve(error) => error.into(),
        _ => Failure::new(error.code(), error).into(),
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (seed, json, medium) = (args.limits.seed_or_drawn(), args.verdict.wants_json(), args.verdict.medium());
    let count = args.count.map_or(1, NonZeroUsize::get);
    ensure!(args.level.len() <= count, "{} levels need as many puzzles; add or raise --count", args.level.len());
    ensure!(count == 1 || args.solution.is_none(), "--solution holds one solution; a booklet or JSON has them all");
    let is_booklet = args.booklet.is_given() || args.count.is_some() && medium.is_some();
    let booklet = is_booklet.then(|| BookletArgs::require_pages(medium).map(|_| args.booklet.clone())).transpose()?;
    let supervisor = Supervisor::new(args.limits.solver(), args.limits.timeout)?;
    let has_other_picture = args.solution.as_deref().and_then(picture::format_of).is_some();
    let output = if has_other_picture { args.verdict.open_for_any_look() } else { args.verdict.open() }?;
    let open = |path| AnswerArgs::to_file(path, args.verdict.look).open();
    let solution_output = args.solution.as_deref().map(open).transpose()?;
    let clash = solution_output.as_ref().is_some_and(|solution| solution.output.is_same_as(&output));
    ensure!(!clash, "the puzzle and its solution would go to one file; give --solution and -o different ones");
    let made = Arc::new(Mutex::default());
    let shared = Arc::clone(&made);
    let outcome = supervisor.supervise(move |solver| args.make(solver, seed, &shared))?;
    let mut made = std::mem::take(&mut *lock(&made));
    made.sort_by(|(one, _), (other, _)| one.difficulty().total_cmp(&other.difficulty()));
    let (exit, words, head) = match outcome.unwrap_or_else(|stopped| Outcome::Unknown(stopped.into())) {
        Outcome::Impossible(why) => (Exit::No, format!("no solution: {why}"), Envelope::none(why.code(), &why)),
        Outcome::Unknown(why) if made.is_empty() => {
            (Exit::Unknown, format!("unknown: {why}"), Envelope::unknown(why.code(), &why))
        }
        ending => {
            let (puzzles, levels): (Vec<_>, Vec<_>) = made.into_iter().unzip();
            solution_output.map(|output| output.write_tour(puzzles[0].solution(), "puzzle")).transpose()?;
            match (medium, booklet) {
                (Some(medium), Some(booklet)) => booklet.write(medium, output, Booklet::of_puzzles(&puzzles)),
                (Some(medium), None) => picture::write(medium, output, Picture::puzzle(&puzzles[0])),
                (None, _) if json => output.write(|out| puzzles.iter().try_for_each(|puzzle| write_json(out, puzzle))),
                (None, _) => output.write(|out| write_grids(out, &puzzles)),
            }?;
            puzzles.iter().zip(levels).for_each(|(puzzle, level)| remark_on(puzzle, level, json));
            if puzzles.len() == count {
                return Ok(Exit::Yes);
            }
            let cause =
                if let Outcome::Unknown(why) = ending { why.to_string() } else { "no other solution turned up".into() };
            remark(format_args!("unknown: {cause}, so there are only {} of the {count} puzzles", puzzles.len()));
            return Ok(Exit::Unknown);
        }
    };
    match medium {
        Some(medium) => picture::write_remarked(medium, output, Picture::notice(words)),
        None if json => output.write(|out| head.with("seed", seed).seconds(elapsed()).write(out)),
        None => output.write(|out| writeln!(out, "{words}")),
    }?;
    Ok(exit)
}

/// Tells the user what the grid itself does not show.
fn remark_on(puzzle: &Puzzle, wanted: Level, json: bool) {
    let (level, clues, seed) = (puzzle.level(), puzzle.clues().len(), puzzle.seed());
    if !json {
        let (plural, difficulty) = (if clues == 1 { "" } else { "s" }, puzzle.difficulty());
        remark(format_args!("level {level}, {clues} clue{plural}, seed {seed}, difficulty {difficulty:.2}"));
    }
    if level != wanted {
        remark(format_args!("note: no {wanted} puzzle turned up on this board; this one is {level}"));
    }
}

/// A blank line stands between two grids.
fn write_grids(out: &mut dyn Write, puzzles: &[Puzzle]) -> io::Result<()> {
    puzzles.iter().enumerate().try_for_each(|(index, puzzle)| {
        out.write_all(if index > 0 { b"\n" } else { b"" })?;
        write_clues(out, puzzle.problem())
    })
}

fn write_json(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let (first, mut grid) = (puzzle.problem().origin().first(), Vec::new());
    write_clues(&mut grid, puzzle.problem())?;
    let clue = |(step, at): (u64, Square)| json!({"step": step, "square": [at.row() + first, at.col() + first]});
    Envelope::found()
        .with("level", puzzle.level().name())
        .with("difficulty", puzzle.difficulty())
        .with("seed", puzzle.seed())
        .seconds(elapsed())
        .with("puzzle", String::from_utf8_lossy(&grid))
        .with("clues", puzzle.clues().into_iter().map(clue).collect::<Vec<_>>())
        .problem(puzzle.problem())
        .write_tour(out, puzzle.solution())
}
