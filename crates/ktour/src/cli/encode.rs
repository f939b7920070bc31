//! `ktour encode`

use std::path::PathBuf;

use anyhow::bail;
use ktour::Solver;
use ktour::formula::EncodeError;

use super::failure::Failure;
use super::method::FormulaArgs;
use super::output::{Output, has_extension, require_text_name};
use super::problem::ProblemArgs;
use super::process::Exit;
use super::supervisor::Supervisor;

pub const EXAMPLES: &str = "\
Examples:
  ktour encode 8 --closed -o tour.cnf               DIMACS, for any SAT solver
  ktour encode 30 --encoding crt -o tour.cnf.gz     a smaller encoding, compressed
  ktour encode 5 --break-symmetry none              every tour is a model, for a model counter
  ktour encode 8 -o tour.mzn                        a MiniZinc model";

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

impl Args {
    /// The format that the flags name or imply. It fails if they do not go together.
    fn format(&self) -> anyhow::Result<Format> {
        let format = match (self.format, &self.output) {
            (Some(format), _) => format,
            (None, Some(path)) if has_extension(path, "mzn") => Format::Minizinc,
            (None, Some(path)) => require_text_name(path, &["json"]).map(|()| Format::Dimacs)?,
            (None, None) => Format::Dimacs,
        };
        if let (Format::Minizinc, Some(flag)) = (format, self.formula.clausal_flag()) {
            bail!("{flag} is for --format dimacs, and does not go with MiniZinc");
        }
        Ok(format)
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let format = args.format()?;
    let supervisor = Supervisor::new(args.formula.configure(Solver::new()), None)?;
    let output = Output::open(args.output.as_deref())?;
    supervisor.supervise(move |solver| {
        let problem = args.problem.problem(&args.board)?;
        match format {
            Format::Dimacs => {
                let formula = solver.encode(&problem).map_err(explain)?.source(args.board, args.problem.hole);
                output.write(|out| formula.write(out))
            }
            Format::Minizinc => {
                let model = solver.encode_minizinc(&problem).map_err(explain)?;
                output.write(|out| model.write(out))
            }
        }
    })??;
    Ok(Exit::Yes)
}

fn explain(error: EncodeError) -> Failure {
    let failure = Failure::new(error.code(), &error);
    match error {
        EncodeError::LazyEncoding => {
            failure.hint("use step, binary, lfsr or crt, or run 'ktour solve --encoding edge'")
        }
        EncodeError::TooLarge(_) => failure.hint("use a smaller board, or another --encoding or --amo"),
        _ => failure,
    }
}
