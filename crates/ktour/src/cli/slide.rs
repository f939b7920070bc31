//! `ktour slide`

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Instant;

use anyhow::Context;
use ktour_problem::{Origin, Piece};
use ktour_slide::{Budget, Metric, Outcome, Report, json, text};
use ktour_solve::SolveError;

use super::limits::LimitArgs;
use super::supervisor::Supervisor;
use super::verdict::VerdictArgs;
use super::{Exit, input, interrupt, picture, values};
use ktour::picture::Picture;

pub const EXAMPLES: &str = "\
Examples:
  ktour slide klotski.txt                 a start grid, a blank line and a goal grid
  ktour slide klotski.txt --metric steps  count each cell that a piece crosses
  ktour slide klotski.txt -o play.html    a page that plays the solution
  ktour slide rush.txt                    Rush Hour, one line of 36 characters a puzzle
  ktour slide guarini.txt --piece knight  swap knights
  ktour slide klotski.txt --hardest       the start that is farthest from the goal

In a grid, a letter or digit is a piece, '#' a wall, and '.' empty (in the goal: anything).";

/// The largest file, which holds some 400,000 lines of Rush Hour.
const FILE_LIMIT: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle, or - for standard input
    file: PathBuf,
    /// One move is one piece along any path, in a straight line, or by one cell [default: the file's, else moves]
    #[arg(long, value_parser = values::choice(Metric::ALL, Metric::name))]
    metric: Option<Metric>,
    /// Each cell is a piece of its letter's colour that leaps like this: knight, camel, a leap such as 2,5, ...
    #[arg(long, value_name = "P")]
    piece: Option<Piece>,
    /// Print the start that is farthest from the goal, among the positions that the given one can reach
    #[arg(long)]
    hardest: bool,
    /// Count rows and columns from this number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(0..=1))]
    origin: u8,
    #[command(flatten)]
    verdict: VerdictArgs<true>,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn wants_json(&self) -> bool {
        self.verdict.wants_json()
    }
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let (memory, as_json, hardest) = (args.limits.options().memory, args.wants_json(), args.hardest);
    let threads = args.limits.options().threads.get();
    let origin = if args.origin == 0 { Origin::Zero } else { Origin::One };
    let supervisor = Supervisor::start(started, args.limits.timeout, memory)?;
    let output = args.verdict.open()?;
    let medium = args.verdict.medium();
    // Each answer is handed over as it comes, so that a limit costs only those that are still open.
    let ((pose, posed), (hand_in, handed_in)) = (mpsc::channel(), mpsc::channel());
    let ended = supervisor.run(move |stop| {
        let name = || input::name(&args.file);
        let content = input::read(&args.file, FILE_LIMIT).with_context(name)?;
        let stated = ktour_slide::read(&content, args.piece.as_ref()).with_context(name)?;
        let count = stated.puzzles.len();
        anyhow::ensure!(medium.is_none() || count == 1, "{} holds {count} puzzles, and a picture shows one", name());
        let metric = args.metric.or(stated.metric).unwrap_or_default();
        let answer = if hardest { ktour_slide::hardest } else { ktour_slide::solve };
        // Nobody listens once the worker is abandoned.
        let _ = pose.send((stated.puzzles.clone(), metric));
        for puzzle in &stated.puzzles {
            let report = answer(puzzle, metric, Budget { stop, memory, threads });
            let _ = hand_in.send((report.map_err(|bug| SolveError::Internal(bug.to_string()))?, started.elapsed()));
        }
        Ok(())
    })?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let mut reports: Vec<_> = handed_in.try_iter().collect();
    if let Err(stopped) = ended {
        let Ok((puzzles, metric)) = posed.try_recv() else {
            match medium {
                Some(medium) => {
                    picture::write_remarked(medium, output, &Picture::notice(format!("unknown: {stopped}")))
                }
                None => output.write(|out| ktour_reach::write::unknown(out, stopped, as_json)),
            }?;
            return Ok(Exit::Unknown);
        };
        let unknown = |puzzle| Report { puzzle, metric, outcome: Outcome::Unknown(stopped), positions: 0 };
        let open = puzzles.into_iter().skip(reports.len());
        reports.extend(open.map(|puzzle| (unknown(puzzle), started.elapsed())));
    }
    if let Some((medium, (report, _))) = medium.zip(reports.first()) {
        let solution = if let Outcome::Solved(solution) = &report.outcome { Some(solution) } else { None };
        picture::write(medium, output, &Picture::sliding(&report.puzzle, solution).caption(report.summary()))?;
    } else {
        output.write_buffered(|out| {
            for (index, (report, elapsed)) in reports.iter().enumerate() {
                if as_json {
                    json::write(out, report, origin, elapsed.as_secs_f64())?;
                } else if hardest {
                    text::write_puzzle(out, report)?;
                } else {
                    write!(out, "{}", if index > 0 { "\n" } else { "" })?;
                    text::write_solution(out, report, origin)?;
                }
            }
            Ok(())
        })?;
    }
    let exits = reports.iter().map(|(report, _)| match report.outcome {
        Outcome::Solved(_) => Exit::Yes,
        Outcome::Exhausted | Outcome::Blocked(_) => Exit::No,
        Outcome::Unknown(_) => Exit::Unknown,
    });
    Ok(exits.max_by_key(|&exit| exit as u8).unwrap_or(Exit::Yes))
}
