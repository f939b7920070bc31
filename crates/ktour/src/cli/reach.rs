//! `ktour reach`

use std::path::PathBuf;

use anyhow::{bail, ensure};
use ktour::picture::Picture;
use ktour::reach::{DistancesOutcome, Length, ReachError, ReachOutcome, Terrain};
use ktour::{Solver, Wrap};

use super::failure::Failure;
use super::limits::LimitArgs;
use super::picture;
use super::problem::ProblemArgs;
use super::process::{Exit, elapsed};
use super::verdict::VerdictArgs;

pub const EXAMPLES: &str = "\
Examples:
  ktour reach a1 h8                          the fewest knight's moves, and a path
  ktour reach 16 21 --within 4               yes or no, with squares by index
  ktour reach a1 b2 --exactly 6              in just so many moves
  ktour reach d4 --piece zebra               the distance of every square
  ktour reach a1 --board 40 -o reach.png     the same as a heat map
  ktour reach 0,0 -1,-1 --board infinite     on the board without edges
  ktour reach 1,1 30,30 --board board.txt    on a map with holes";

/// The problem flags that are about tours, which the help of this command hides.
const TOUR_FLAGS: [&str; 5] = ["closed", "start", "end", "invariant", "avoid"];

#[derive(clap::Args)]
#[command(mut_args = |arg| if TOUR_FLAGS.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg })]
pub struct Args {
    /// The first square: 3,5 (row, column), e4 (chess), 20 (index from 0), or a vertex's name
    #[arg(allow_hyphen_values = true, value_parser = square)]
    from: String,
    /// The last square [default: print the distance of every square]
    #[arg(allow_hyphen_values = true, value_parser = square)]
    to: Option<String>,
    /// A size (8, or 5x6 as rows by columns), a board or graph file, - for standard input, or infinite
    #[arg(long, default_value = "8", allow_negative_numbers = true)]
    board: PathBuf,
    /// In at most this many moves
    #[arg(long, value_name = "K", value_parser = moves, allow_negative_numbers = true)]
    within: Option<u128>,
    /// In just this many moves; squares may be visited again
    #[arg(long, value_name = "K", value_parser = moves, allow_negative_numbers = true, conflicts_with = "within")]
    exactly: Option<u128>,
    #[command(flatten)]
    pub verdict: VerdictArgs<true>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// Since `-1,-1` is a square, a misspelt flag comes here too.
fn square(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") { Err("there is no such flag") } else { Ok(text.into()) }
}

fn moves(text: &str) -> Result<u128, &'static str> {
    text.parse().map_err(|_| "give a whole number of moves, from 0 and below 2^128")
}

/// The answer to a question with TO, or to one without.
enum Answer {
    Route(ReachOutcome),
    Table(DistancesOutcome),
}

impl Args {
    fn terrain(&self) -> anyhow::Result<Terrain> {
        if let Some(flag) = self.problem.tour_flag() {
            bail!("--{flag} is about tours, and means nothing to reach, whose squares are FROM and TO");
        }
        if !self.board.as_os_str().eq_ignore_ascii_case("infinite") {
            let board = self.problem.board(&self.board)?;
            return Ok(Terrain::of(&self.problem.problem_without_note(&board, &self.board)?).map_err(failure)?);
        }
        ensure!(self.problem.wrap.unwrap_or_default() == Wrap::None, "the infinite board has no edges to --wrap");
        Ok(Terrain::infinite(self.problem.piece.clone().unwrap_or_default()))
    }

    fn answer(&self, solver: &Solver) -> anyhow::Result<Answer> {
        let terrain = self.terrain()?;
        let length = self.within.map(Length::Within).or(self.exactly.map(Length::Exactly)).unwrap_or_default();
        let from = terrain.parse(&self.from).map_err(failure)?;
        let answer = match (&self.to, terrain.problem().zip(from.to_square())) {
            (Some(to), _) => {
                terrain.parse(to).and_then(|to| solver.reach(&terrain, from, to, length)).map(Answer::Route)
            }
            (None, Some((problem, from))) => solver.distances(problem, from, length).map(Answer::Table),
            (None, None) => bail!("the infinite board has no table of distances; name a second square"),
        };
        Ok(answer.map_err(failure)?)
    }
}

fn failure(error: ReachError) -> Failure {
    let failure = Failure::new(error.code(), &error);
    match error {
        ReachError::NegativeSquare(_) => failure.hint("negative squares need --board infinite"),
        ReachError::LeapTooLong(_) => failure.hint("give a smaller --board"),
        ReachError::BoardTooLarge => failure.hint("give a smaller --board, or --board infinite"),
        ReachError::TableTooLarge => failure.hint("name a second square, or give a smaller --board"),
        _ => failure,
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (supervisor, json, medium) = (args.limits.supervisor()?, args.verdict.wants_json(), args.verdict.medium());
    let output = args.verdict.open()?;
    ensure!(medium.is_none() || args.to.is_none(), "a picture shows the distance of every square, so leave out TO");
    let answer = supervisor.supervise(move |solver| args.answer(solver))?;
    // A limit is reported in the same way for both questions.
    let (answer, time) =
        (answer.unwrap_or_else(|stopped| Answer::Table(DistancesOutcome::Unknown(stopped))), elapsed());
    match (&answer, medium) {
        (Answer::Route(route), _) if json => output.write_buffered(|out| route.write_json(out, time)),
        (Answer::Route(route), _) => output.write_buffered(|out| route.write_text(out)),
        (Answer::Table(table), None) if json => output.write_buffered(|out| table.write_json(out, time)),
        (Answer::Table(table), None) => output.write_buffered(|out| table.write_text(out)),
        (Answer::Table(DistancesOutcome::Found(table)), Some(format)) => {
            picture::write(format, output, Picture::distances(table))
        }
        (Answer::Table(DistancesOutcome::Unknown(stopped)), Some(format)) => {
            picture::write_remarked(format, output, Picture::notice(format!("unknown: {stopped}")))
        }
    }?;
    Ok(match answer {
        Answer::Route(ReachOutcome::Found(_)) => Exit::Yes,
        Answer::Table(DistancesOutcome::Found(table)) if table.farthest().is_some() => Exit::Yes,
        Answer::Route(ReachOutcome::Impossible(_)) | Answer::Table(DistancesOutcome::Found(_)) => Exit::No,
        Answer::Route(ReachOutcome::Unknown(_)) | Answer::Table(DistancesOutcome::Unknown(_)) => Exit::Unknown,
    })
}
