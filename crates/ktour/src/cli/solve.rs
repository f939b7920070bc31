//! `ktour solve`

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::bail;
use ktour_formats::{Answer, Format};
use ktour_solve::{Encoding, Engine, Options, Outcome, SatSolver, SymmetryBreaking, stop_reason};

use super::limits::LimitArgs;
use super::output::{Output, has_extension};
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::values::choice;
use super::{Exit, interrupt};

pub const EXAMPLES: &str = "\
Examples:
  ktour solve 8                               any tour of the chessboard
  ktour solve 8 --start a1 --end h1           between two squares
  ktour solve 5x6 --closed --format list      a closed tour, as coordinates
  ktour solve board.txt -o tour.json          a map with '.' for a square and '#' for a hole
  ktour solve 10 --piece giraffe --wrap both  another piece, on a torus
  ktour solve 8 --solver splr --timeout 30    by SAT, within a time limit";

/// Extensions that promise something other than a text grid.
const FOREIGN_EXTENSIONS: [&str; 10] = ["svg", "png", "html", "moves", "tsplib", "tour", "asp", "lp", "csv", "gz"];

#[derive(clap::Args)]
pub struct Args {
    /// A size (8, or 5x6 as rows by columns), a file with a map or ASP facts, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    /// How to write the answer [default: by the extension of -o, else grid]
    #[arg(long, value_parser = choice(Format::ALL, Format::name))]
    format: Option<Format>,
    /// Write the answer to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
struct MethodArgs {
    /// The method of search [default: auto]
    #[arg(long, value_parser = choice(Engine::ALL, Engine::name))]
    engine: Option<Engine>,
    /// The SAT encoding; implies --engine sat
    #[arg(long, value_parser = choice(Encoding::ALL, Encoding::name))]
    encoding: Option<Encoding>,
    /// The SAT solver; implies --engine sat
    #[arg(long, value_parser = choice(SatSolver::ALL, SatSolver::name))]
    solver: Option<SatSolver>,
    /// How far to rule out mirror images; implies --engine sat
    #[arg(long, value_name = "HOW", value_parser = choice(SymmetryBreaking::ALL, SymmetryBreaking::name))]
    break_symmetry: Option<SymmetryBreaking>,
    /// Skip the obstruction tests that come before any engine
    #[arg(long)]
    no_presolve: bool,
}

impl MethodArgs {
    fn apply(&self, base: Options) -> anyhow::Result<Options> {
        let sat_flag = (self.encoding.map(|_| "--encoding"))
            .or(self.solver.map(|_| "--solver"))
            .or(self.break_symmetry.map(|_| "--break-symmetry"));
        let engine = match (self.engine, sat_flag) {
            (engine, None) => engine.unwrap_or(base.engine),
            (None | Some(Engine::Sat), Some(_)) => Engine::Sat,
            (Some(other), Some(flag)) => bail!("{flag} is for --engine sat, and does not go with --engine {other}"),
        };
        Ok(Options {
            engine,
            encoding: self.encoding.unwrap_or(base.encoding),
            solver: self.solver.unwrap_or(base.solver),
            symmetry: self.break_symmetry.unwrap_or(base.symmetry),
            presolve: !self.no_presolve,
            ..base
        })
    }
}

impl Args {
    pub fn wants_json(&self) -> bool {
        matches!(self.format(), Ok(Format::Json))
    }

    fn format(&self) -> anyhow::Result<Format> {
        let (None, Some(path)) = (self.format, &self.output) else { return Ok(self.format.unwrap_or_default()) };
        if let Some(extension) = FOREIGN_EXTENSIONS.iter().find(|extension| has_extension(path, extension)) {
            bail!("there is no format for a .{extension} file; name one with --format");
        }
        Ok(Format::ALL.iter().copied().find(|format| has_extension(path, format.name())).unwrap_or_default())
    }
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let (format, options) = (args.format()?, args.method.apply(args.limits.options())?);
    let supervisor = Supervisor::start(started, args.limits.timeout, options.memory)?;
    let output = Output::open(args.output.as_deref())?;
    // The worker reads the board too, so that the limits hold while input is slow to come.
    let problem = Arc::new(OnceLock::new());
    let posed = Arc::clone(&problem);
    let outcome = supervisor.run(move |stop| {
        let problem = args.problem.problem(&args.board)?;
        stop.report("searching", 0, None);
        Ok(ktour_solve::solve(posed.get_or_init(|| problem), &options, stop)?)
    })?;
    if interrupt::happened() {
        return Ok(Exit::Interrupted);
    }
    let outcome = outcome.unwrap_or_else(|stopped| Outcome::Unknown(stop_reason(stopped)));
    let (answer, exit) = match &outcome {
        Outcome::Found(found) => (Answer::Found { tour: found.tour(), engine: found.engine().name() }, Exit::Yes),
        Outcome::Impossible(why) => (Answer::None { code: why.code(), reason: why.to_string() }, Exit::No),
        Outcome::Unknown(why) => (Answer::Unknown { code: why.code(), reason: why.to_string() }, Exit::Unknown),
    };
    output.write(|out| answer.write(out, format, problem.get(), started.elapsed().as_secs_f64()))?;
    Ok(exit)
}
