//! `ktour encode`. The header needs exact counts and no clause is kept, so the formula is made twice.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, bail};
use ktour_cnf::{Lit, Sink, Size, dimacs};
use ktour_formats::formula::Recipe;
use ktour_model::{Model, ModelOptions, VERSION};
use ktour_problem::Problem;
use ktour_solve::{Options, SolveError};
use ktour_stop::{Bytes, Stop, Stopped};

use super::Exit;
use super::method::FormulaArgs;
use super::output::{Output, has_extension, require_text_name};
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;

pub const EXAMPLES: &str = "\
Examples:
  ktour encode 8 --closed -o tour.cnf               DIMACS, for any SAT solver
  ktour encode 30 --encoding crt -o tour.cnf.gz     a smaller encoding, compressed
  ktour encode 5 --break-symmetry none              every tour is a model, for a model counter
  ktour encode 8 -o tour.mzn                        a MiniZinc model";

/// The largest formula, by estimate. It has far fewer than the 2^31 variables that DIMACS readers allow.
const MAX_BYTES: u128 = 16 << 30;

const MAX_MINIZINC_SQUARES: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// A size (8, or 5x6 as rows by columns), a file with a map, clues, ASP facts or a graph, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    /// What to write [default: minizinc for a .mzn file, else dimacs]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, compressed if its name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    formula: FormulaArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Dimacs,
    Minizinc,
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    if let (None, Some(path)) = (args.format, &args.output) {
        require_text_name(path, &["json"])?;
    }
    let by_extension = args.output.as_ref().is_some_and(|path| has_extension(path, "mzn"));
    let minizinc = args.format.map_or(by_extension, |format| format == Format::Minizinc);
    if minizinc && let Some(flag) = args.formula.clausal_flag() {
        bail!("{flag} is for --format dimacs, and does not go with MiniZinc");
    }
    let options = ktour::host::options(&args.formula.configure(ktour::Solver::new()));
    let shape = shape(&options)?;
    let supervisor = Supervisor::start(started, None, options.memory)?;
    let output = Output::open(args.output.as_deref())?;
    supervisor.run(move |stop| {
        let problem = args.problem.problem(&args.board)?;
        if minizinc {
            return write_minizinc(&problem, &shape, output);
        }
        check_size(&problem, &shape)?;
        stop.report("counting clauses", 0, None);
        let mut size = Size::default();
        let model = Model::encode(&problem, &shape, &mut size, stop)?;
        let (encoding, amo, symmetry) =
            (options.encoding.to_string(), options.amo.to_string(), options.symmetry.to_string());
        let recipe = Recipe { version: VERSION, encoding, amo, symmetry, problem };
        output.write(|out| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            recipe.write(&mut out, &args.board, args.problem.flags().hole, &model.describe(), model.shown())?;
            drop(model);
            write_clauses(out, &recipe.problem, &shape, size, stop)
        })
    })??;
    Ok(Exit::Yes)
}

/// The formula that `options` ask for.
pub fn shape(options: &Options) -> anyhow::Result<ModelOptions> {
    ktour_solve::model_options(options).context(
        "the edge encoding adds clauses while it is solved, so no file can hold it; \
         use step, binary, lfsr or crt, or run 'ktour solve --encoding edge'",
    )
}

/// Refuses a formula that is too large, before any of it is made.
pub fn check_size(problem: &Problem, shape: &ModelOptions) -> Result<(), SolveError> {
    let Size { variables, clauses, literals } = ktour_model::estimate(problem, shape);
    // The digits, the space, and a sign on most literals.
    let width = u128::from(variables.max(1).ilog10()) + 3;
    let bytes = literals.saturating_mul(width).saturating_add(clauses.saturating_mul(2));
    if bytes <= MAX_BYTES && variables <= i32::MAX as u128 {
        return Ok(());
    }
    Err(SolveError::TooLarge(format!(
        "this formula is too large: about {:.1e} variables and {:.1e} clauses would take {}, and the limit is {}; \
         use a smaller board, or another --encoding or --amo",
        variables as f64,
        clauses as f64,
        Bytes(bytes),
        Bytes(MAX_BYTES),
    )))
}

fn write_minizinc(problem: &Problem, shape: &ModelOptions, output: Output) -> anyhow::Result<()> {
    let squares = problem.square_count();
    if squares > MAX_MINIZINC_SQUARES {
        bail!(SolveError::TooLarge(format!(
            "a board of {squares} squares is too large for a MiniZinc model: the limit is {MAX_MINIZINC_SQUARES}"
        )));
    }
    output.write(|out| {
        let mut out = BufWriter::new(out);
        ktour_model::write_minizinc(problem, shape.breaking, &mut out)?;
        out.flush()
    })
}

fn write_clauses(out: impl Write, problem: &Problem, shape: &ModelOptions, size: Size, stop: &Stop) -> io::Result<()> {
    let (total, encoder) = (size.clauses as u64, stop.child());
    let writer = dimacs::Writer::new(out, size.variables as u64, total);
    let mut sink = Watched { writer, done: 0, total, progress: stop, encoder: &encoder };
    match Model::encode(problem, shape, &mut sink, &encoder) {
        Err(stopped) if !sink.writer.has_failed() => Err(io::Error::other(stopped)),
        _ => sink.writer.finish().map(drop),
    }
}

/// Reports progress, and stops the encoder once a write has failed.
struct Watched<'a, W: Write> {
    writer: dimacs::Writer<W>,
    done: u64,
    total: u64,
    progress: &'a Stop,
    encoder: &'a Stop,
}

impl<W: Write> Sink for Watched<'_, W> {
    fn fresh(&mut self) -> Lit {
        self.writer.fresh()
    }

    #[inline]
    fn add(&mut self, clause: &[Lit]) {
        self.writer.add(clause);
        self.done += 1;
        if self.done.is_multiple_of(1 << 14) {
            self.progress.report("writing clauses", self.done, Some(self.total));
            if self.writer.has_failed() {
                self.encoder.raise(Stopped::Cancelled);
            }
        }
    }
}
