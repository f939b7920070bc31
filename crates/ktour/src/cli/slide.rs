//! `ktour slide`

use std::io::{self, Write};
use std::iter;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, ensure};
use ktour::host::{self, Aim, Envelope};
use ktour::io::parse_size;
use ktour::picture::{Booklet, Picture};
use ktour::slide::{Metric, Movement, ParseError, ParseErrorKind, PuzzleFile, Recipe, Report, SlideOutcome};
use ktour::{Origin, Outcome, Solver, Stopped};

use super::failure::Failure;
use super::limits::LimitArgs;
use super::output::Output;
use super::picture::{self, BookletArgs};
use super::process::{Exit, elapsed, remark};
use super::supervisor::{Supervisor, lock};
use super::verdict::VerdictArgs;
use super::{input, values};

pub const EXAMPLES: &str = "\
Examples:
  ktour slide klotski.txt                 a start grid, a blank line and a goal grid
  ktour slide klotski.txt --metric steps  count each cell that a piece crosses
  ktour slide klotski.txt -o play.html    a page that plays the solution
  ktour slide rush.txt                    Rush Hour, one line of 36 characters a puzzle
  ktour slide card.txt --piece car        Rush Hour as six rows
  ktour slide guarini.txt --piece knight  swap knights
  ktour slide klotski.txt --hardest       the start that is farthest from the goal
  ktour slide tray.txt --any              any solution, quickly
  ktour slide --generate 6x6 --moves 40..80 --count 5 -o trays.pdf

In a grid, a letter or number is a piece, '#' a wall, and '.' empty (in the goal: anything).";

/// The most trays on pages.
const MAX_DRAWN: usize = 10_000;

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("Decides which trays --generate makes [default: drawn, and reported]")))]
pub struct Args {
    /// The puzzle, or - for standard input
    #[arg(required_unless_present = "generate")]
    file: Option<PathBuf>,
    /// One move is one piece along any path, in a straight line, or by one cell [default: the file's, else moves]
    #[arg(long, value_parser = values::choice(Metric::ALL, Metric::name))]
    metric: Option<Metric>,
    /// How the pieces move: block (default), car (along its length), or a leaper such as knight or 2,5, one to a cell
    #[arg(long, value_name = "P", value_parser = movement)]
    piece: Option<Movement>,
    /// Print the start that is farthest from the goal, among the positions that the given one can reach
    #[arg(long)]
    hardest: bool,
    /// Find any solution quickly, which need not be the shortest
    #[arg(long, conflicts_with = "hardest")]
    any: bool,
    /// Make a new tray of this size, such as 6x6
    #[arg(long, value_name = "SIZE", requires = "moves", conflicts_with_all = ["file", "piece", "hardest", "any"])]
    generate: Option<String>,
    /// The fewest moves of a new tray lie in this range, such as 40..80
    #[arg(long, value_name = "RANGE", requires = "generate", conflicts_with = "file", value_parser = values::range)]
    moves: Option<RangeInclusive<u32>>,
    /// Make this many trays, the shortest first
    #[arg(long, value_name = "N", requires = "generate", conflicts_with = "file", value_parser = values::amount)]
    count: Option<NonZeroUsize>,
    /// Count rows and columns from this number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(0..=1))]
    origin: u8,
    #[command(flatten)]
    pub verdict: VerdictArgs<true>,
    #[command(flatten)]
    booklet: BookletArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// What the worker has found so far. It is shared, so that a limit costs only what is still open.
#[derive(Default)]
struct Findings {
    file: Option<Arc<PuzzleFile>>,
    reports: Vec<(Report, Duration)>,
    /// The state of the search that is running.
    current: Option<Report>,
}

impl Args {
    fn aim(&self) -> Aim {
        match (self.hardest, self.any) {
            (true, _) => Aim::Hardest,
            (_, true) => Aim::Any,
            _ => Aim::Fewest,
        }
    }

    fn metric_of(&self, file: &PuzzleFile, index: usize) -> Metric {
        self.metric.or(file.metric_of(index)).unwrap_or_default()
    }

    /// Whether so many trays go on pages. It fails if they should, and the output is not for pages.
    fn is_booklet(&self, count: usize) -> anyhow::Result<bool> {
        let medium = self.verdict.medium();
        let is_booklet = self.booklet.is_given() || medium.is_some() && (count > 1 || self.count.is_some());
        ensure!(!is_booklet || count <= MAX_DRAWN, "a booklet holds at most {MAX_DRAWN} puzzles");
        let context = || format!("there are {count} puzzles to draw");
        is_booklet.then(|| BookletArgs::require_pages(medium).with_context(context)).transpose().map(|_| is_booklet)
    }

    fn solve_file(&self, path: &Path, solver: &Solver, findings: &Mutex<Findings>) -> anyhow::Result<()> {
        let name = || input::name(path);
        let text = input::read(path, host::TRAY_FILE_LIMIT).with_context(name)?;
        let file = Arc::new(PuzzleFile::parse_as(&text, self.piece.as_ref()).map_err(failure).with_context(name)?);
        let rules = |index: usize| (file.puzzles()[index].movement(), self.metric_of(&file, index));
        let is_mixed = (1..file.puzzles().len()).any(|index| rules(index) != rules(0));
        let is_booklet = self.is_booklet(file.puzzles().len())?;
        ensure!(!(is_booklet && is_mixed), "the puzzles of one booklet must have the same piece and metric");
        file.note().into_iter().for_each(|note| remark(format_args!("note: {}: {note}", name())));
        lock(findings).file = Some(Arc::clone(&file));
        for (index, puzzle) in file.puzzles().iter().enumerate() {
            let metric = self.metric_of(&file, index);
            let mut observe = |report: &Report| lock(findings).current = Some(report.clone());
            let report = host::observe_slide(solver, puzzle, metric, self.aim(), &mut observe)?;
            // The next puzzle must not be credited with this one's positions.
            host::stop(solver).report("positions", 0, None);
            let mut findings = lock(findings);
            findings.reports.push((report, elapsed()));
            findings.current = None;
        }
        Ok(())
    }

    /// Makes different trays from consecutive seeds.
    fn generate(&self, size: &str, solver: &Solver, findings: &Mutex<Findings>) -> anyhow::Result<()> {
        let board = parse_size(size).with_context(|| format!("{size:?} is not a size such as 6 or 5x6"))??;
        ensure!(board.layers().is_none(), "a tray is flat; give its rows and its columns");
        let moves = self.moves.clone().context("--generate needs --moves")?;
        let recipe = Recipe::new(board.rows(), board.cols(), moves, self.metric.unwrap_or_default())?;
        let (count, seed) = (self.count.map_or(1, NonZeroUsize::get), self.limits.seed_or_drawn());
        self.is_booklet(count)?;
        remark(format_args!("seed {seed}"));
        for seed in (0..).map(|offset| seed.wrapping_add(offset)).take_while(|_| lock(findings).reports.len() < count) {
            let Outcome::Found(report) = solver.clone().seed(seed).make_slide(&recipe)? else { break };
            let reports = &mut lock(findings).reports;
            if reports.iter().all(|(other, _)| other.puzzle() != report.puzzle()) {
                reports
                    .insert(reports.partition_point(|(other, _)| other.bound() <= report.bound()), (report, elapsed()));
            }
        }
        Ok(())
    }

    fn write_text(&self, out: &mut dyn Write, reports: &[(Report, Duration)]) -> io::Result<()> {
        let (origin, json) = (if self.origin == 0 { Origin::Zero } else { Origin::One }, self.verdict.wants_json());
        reports.iter().enumerate().try_for_each(|(index, (report, time))| {
            out.write_all(if index > 0 && !json && !self.hardest { b"\n" } else { b"" })?;
            match self.hardest || self.generate.is_some() {
                _ if json => report.write_json(out, origin, *time),
                // In a set of grids, a tray that has no solution leaves only a comment.
                true if reports.len() > 1
                    && report.best().is_none()
                    && *report.puzzle().movement() != Movement::Cars =>
                {
                    writeln!(out, "% {report}")
                }
                true => report.write_puzzle(out),
                false => report.write_text(out, origin),
            }
        })
    }

    /// Writes the reports, of which there is at least one.
    fn write(&self, output: Output, reports: Vec<(Report, Duration)>) -> anyhow::Result<()> {
        let Some(medium) = self.verdict.medium() else {
            return output.write_buffered(|out| self.write_text(out, &reports));
        };
        let reports = Vec::from_iter(reports.into_iter().map(|(report, _)| report));
        if self.is_booklet(reports.len())? {
            return self.booklet.write(medium, output, Booklet::of_trays(&reports));
        }
        let shown = reports[0].best().map_or(Picture::sliding_puzzle(reports[0].puzzle()), Picture::sliding_solution);
        picture::write(medium, output, shown.caption(reports[0].to_string()))
    }

    /// Writes that a limit came before any puzzle was read or made.
    fn write_unknown(&self, output: Output, stopped: Stopped) -> anyhow::Result<()> {
        let words = format!("unknown: {stopped}");
        match self.verdict.medium() {
            Some(medium) => picture::write_remarked(medium, output, Picture::notice(words)),
            None if self.verdict.wants_json() => {
                output.write(|out| Envelope::unknown(stopped.code(), stopped).write(out))
            }
            None => output.write(|out| writeln!(out, "{words}")),
        }
    }
}

fn movement(name: &str) -> Result<Movement, String> {
    name.parse().map_err(|error| format!("it is not block or car, nor a leaper; {error}"))
}

/// Words an error in a puzzle file with the flag that bears on it.
fn failure(error: ParseError) -> Failure {
    let words = match error.kind() {
        ParseErrorKind::SplitPiece => format!("{error}, or for a knight swap add --piece knight"),
        ParseErrorKind::MissingGoal => format!("{error}, or for Rush Hour add --piece car"),
        ParseErrorKind::Contradiction => format!("--piece {error}"),
        _ => error.to_string(),
    };
    Failure::new(error.code(), words)
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let to_make = args.generate.as_ref().map(|_| args.count.map_or(1, NonZeroUsize::get));
    let timeout = args.limits.timeout.or(to_make.map(|count| host::TIME_PER_TRAY * count as u32));
    let (supervisor, output) = (Supervisor::new(args.limits.solver(), timeout)?, args.verdict.open()?);
    let (args, findings, stop) = (Arc::new(args), Arc::new(Mutex::default()), supervisor.stop());
    let (job, shared) = (Arc::clone(&args), Arc::clone(&findings));
    let ended = supervisor.supervise(move |solver| match (&job.file, &job.generate) {
        (Some(path), _) => job.solve_file(path, solver, &shared),
        (None, size) => job.generate(size.as_deref().unwrap_or_default(), solver, &shared),
    })?;
    let Findings { file, mut reports, mut current } = std::mem::take(&mut *lock(&findings));
    let stopped = ended.and(stop.check()).err().unwrap_or(Stopped::Memory(args.limits.solver().memory_limit()));
    if let Some(file) = file {
        // An abandoned search has left its count in its last report of progress.
        let positions = iter::once(stop.progress().done).chain(iter::repeat(0));
        for (puzzle, positions) in file.puzzles()[reports.len()..].iter().zip(positions) {
            let metric = args.metric_of(&file, reports.len());
            let report = current.take().unwrap_or_else(|| Report::open(puzzle.clone(), metric, args.aim()));
            reports.push((report.stopped(stopped, positions), elapsed()));
        }
    }
    if reports.is_empty() {
        return args.write_unknown(output, stopped).map(|()| Exit::Unknown);
    }
    if to_make.is_some_and(|count| reports.len() < count) {
        remark(format_args!("unknown: {stopped}, so there are only {} trays", reports.len()));
        return args.write(output, reports).map(|()| Exit::Unknown);
    }
    let exits = reports.iter().map(|(report, _)| match report.outcome() {
        SlideOutcome::Solved(_) => Exit::Yes,
        SlideOutcome::Unknown(_) => Exit::Unknown,
        _ => Exit::No,
    });
    let exit = exits.max().unwrap_or(Exit::Yes);
    args.write(output, reports).map(|()| exit)
}
