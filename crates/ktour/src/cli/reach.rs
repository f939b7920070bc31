//! `ktour reach`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{bail, ensure};
use ktour_problem::Wrap;
use ktour_reach::{Answer, Budget, Length, ReachError, Space, Table, write};
use ktour_solve::SolveError;
use ktour_stop::Stopped;

use super::limits::LimitArgs;
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::verdict::VerdictArgs;
use super::{Exit, interrupt, picture};
use ktour::picture::Picture;

pub const EXAMPLES: &str = "\
Examples:
  ktour reach a1 h8                          the fewest knight's moves, and a path
  ktour reach 16 21 --within 4               yes or no, with squares by index
  ktour reach a1 b2 --exactly 6              in just so many moves
  ktour reach d4 --piece zebra               the distance of every square
  ktour reach a1 --board 40 -o reach.png     the same as a heat map
  ktour reach 0,0 -1,-1 --board infinite     on the board without edges
  ktour reach 1,1 30,30 --board board.txt    on a map with holes";

/// The problem flags that are about tours.
const TOUR_FLAGS: [&str; 4] = ["closed", "start", "end", "invariant"];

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
    verdict: VerdictArgs<true>,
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

enum Found {
    Answer(Space, Answer),
    Table(Table),
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.verdict.wants_json()
    }

    fn space(&self) -> anyhow::Result<Space> {
        let flags = self.problem.flags();
        let given = [flags.closed, flags.start.is_some(), flags.end.is_some(), flags.invariant.is_some()];
        if let Some((flag, _)) = TOUR_FLAGS.iter().zip(given).find(|flag| flag.1) {
            bail!("--{flag} is about tours, and means nothing to reach, whose squares are FROM and TO");
        }
        if !self.board.as_os_str().eq_ignore_ascii_case("infinite") {
            return Ok(Space::Finite(self.problem.problem(&self.board)?));
        }
        ensure!(flags.wrap.unwrap_or_default() == Wrap::None, "the infinite board has no edges to --wrap");
        Ok(Space::Infinite(flags.piece.unwrap_or_default()))
    }

    fn find(&self, budget: Budget) -> anyhow::Result<Found> {
        let space = self.space()?;
        let length = self.within.map(Length::Within).or(self.exactly.map(Length::Exactly)).unwrap_or_default();
        let from = space.parse(&self.from)?;
        Ok(match (&self.to, &space) {
            (Some(to), _) => {
                let answer = ktour_reach::reach(&space, from, space.parse(to)?, length, budget)?;
                Found::Answer(space, answer)
            }
            (None, Space::Finite(problem)) => Found::Table(Table::new(problem, from, length, budget)?),
            (None, Space::Infinite(_)) => bail!("the infinite board has no table of distances; name a second square"),
        })
    }
}

/// Tells a limit, which is an answer, from an error, and gives errors the types that decide their codes.
fn sort_out(error: anyhow::Error) -> anyhow::Result<Stopped> {
    Err(match error.downcast::<ReachError>()? {
        ReachError::Stopped(stopped) => return Ok(stopped),
        ReachError::TooLarge(limit) => SolveError::TooLarge(limit).into(),
        bug @ ReachError::Internal(_) => SolveError::Internal(bug.to_string()).into(),
        other => other.into(),
    })
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let (memory, json) = (args.limits.options().memory, args.wants_json());
    let supervisor = Supervisor::start(started, args.limits.timeout, memory)?;
    let output = args.verdict.open()?;
    let medium = args.verdict.medium();
    ensure!(medium.is_none() || args.to.is_none(), "a picture shows the distance of every square, so leave out TO");
    let found = supervisor.run(move |stop| args.find(Budget { stop, memory }));
    let found = found.or_else(|error| sort_out(error).map(Err))?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let seconds = started.elapsed().as_secs_f64();
    match (medium, &found) {
        (Some(medium), Ok(Found::Table(table))) => picture::write(medium, output, &Picture::distances(table)),
        (Some(medium), Err(stopped)) => {
            picture::write_remarked(medium, output, &Picture::notice(format!("unknown: {stopped}")))
        }
        _ => output.write_buffered(|out| match &found {
            Ok(Found::Answer(space, answer)) if json => write::json(out, space, answer, seconds),
            Ok(Found::Answer(space, answer)) => write::text(out, space, answer),
            Ok(Found::Table(table)) if json => write::table_json(out, table, seconds),
            Ok(Found::Table(table)) => write::table_text(out, table),
            Err(stopped) => write::unknown(out, *stopped, json),
        }),
    }?;
    Ok(match found {
        Ok(Found::Answer(_, Answer::Found(_))) => Exit::Yes,
        Ok(Found::Table(table)) if table.farthest().is_some() => Exit::Yes,
        Ok(_) => Exit::No,
        Err(_) => Exit::Unknown,
    })
}
