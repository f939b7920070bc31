//! `ktour encode`

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use ktour::formula::EncodeError;
use ktour::{Board, Problem, Solver, host};
use ktour_bench::{Instance, SetReader};

use super::failure::Failure;
use super::input;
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
  ktour encode 6 --encoding textbook --map at.json  the plain model, and what its variables mean
  ktour encode 6..12 --closed -o formulas/          a file for each size
  ktour encode 8 --closed --format opb              the pseudo-Boolean formula that certificates refute
  ktour encode 8 -o tour.mzn                        a MiniZinc model";

#[derive(clap::Args)]
pub struct Args {
    /// A size (8, or 5x6 as rows by columns), a file with a map, clues, ASP facts or a graph, or - for standard input;
    /// with a folder as -o, also a set as 'ktour bench' takes it
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    /// What to write [default: minizinc for a .mzn file, opb for a .opb file, else dimacs]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file, compressed if its name ends in .gz; or write a file for each instance to this folder
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write what the variables mean to this JSON file; for a set, to this folder
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Leave out the long 'c p show' comment, which model counters need and some solvers cannot read
    #[arg(long)]
    no_show: bool,
    /// Where a manifest's board files are [default: beside it]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    formula: FormulaArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Dimacs,
    Minizinc,
    Opb,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Dimacs => "cnf",
            Self::Minizinc => "mzn",
            Self::Opb => "opb",
        }
    }
}

impl Args {
    /// The format that the flags name or imply. It fails if they do not go together.
    fn format(&self) -> anyhow::Result<Format> {
        let format = match (self.format, &self.output) {
            (Some(format), _) => format,
            (None, Some(path)) if has_extension(path, "mzn") => Format::Minizinc,
            (None, Some(path)) if has_extension(path, "opb") => Format::Opb,
            (None, Some(path)) => require_text_name(path, &["json"]).map(|()| Format::Dimacs)?,
            (None, None) => Format::Dimacs,
        };
        let clausal_flag = self.formula.clausal_flag().or(self.no_show.then_some("--no-show"));
        let (foreign_flag, name) = match format {
            Format::Dimacs => (None, "DIMACS"),
            Format::Minizinc => (clausal_flag.or(self.map.as_ref().map(|_| "--map")), "MiniZinc"),
            Format::Opb => (clausal_flag.or(self.formula.breaks_symmetry().then_some("--break-symmetry")), "OPB"),
        };
        if let Some(flag) = foreign_flag {
            bail!("{flag} is for --format dimacs, and does not go with {name}");
        }
        Ok(format)
    }

    /// The folder to write, if there is to be a file for each instance of a set.
    fn output_folder(&self) -> anyhow::Result<Option<&Path>> {
        let is_set = SetReader::is_set(&self.board) || self.folder.is_some();
        match self.output.as_deref() {
            Some(path) if is_folder(path) || is_set && path.extension().is_none() && path != "-" => Ok(Some(path)),
            _ if is_set => bail!("{} is a set, so -o must name a folder, such as -o formulas/", self.board.display()),
            _ => Ok(None),
        }
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Where one problem goes.
struct Export {
    format: Format,
    output: Output,
    map: Option<Output>,
    show: bool,
}

impl Export {
    fn open(args: &Args, output: Option<&Path>, map: Option<&Path>) -> anyhow::Result<Self> {
        let (format, output) = (args.format()?, Output::open(output)?);
        let map = map.map(|path| Output::open(Some(path))).transpose()?;
        let clash = map.as_ref().is_some_and(|map| map.is_same_as(&output));
        ensure!(!clash, "the formula and its map would go to the same file; give --map and -o different ones");
        Ok(Self { format, output, map, show: !args.no_show })
    }

    /// `board` and `hole` say how the problem's board was read.
    fn write(self, solver: &Solver, problem: &Problem, board: &Path, hole: Option<char>) -> anyhow::Result<()> {
        match self.format {
            Format::Dimacs => {
                let formula = solver.encode(problem).map_err(explain)?.source(board, hole).show(self.show);
                // The map comes first, so that it is there when a solver at the end of a pipe has its answer.
                self.map.map_or(Ok(()), |map| map.write(|out| formula.write_map(out)))?;
                self.output.write(|out| formula.write(out))
            }
            Format::Minizinc => {
                let model = solver.encode_minizinc(problem).map_err(explain)?;
                self.output.write(|out| model.write(out))
            }
            Format::Opb => {
                let formula = solver.encode_opb(problem).map_err(explain)?;
                self.map.map_or(Ok(()), |map| map.write(|out| formula.write_map(out)))?;
                self.output.write(|out| formula.write(out))
            }
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let supervisor = Supervisor::new(args.formula.configure(Solver::new()), None)?;
    supervisor.supervise(move |solver| match args.output_folder()? {
        Some(folder) => write_set(&args, solver, folder),
        None => {
            let export = Export::open(&args, args.output.as_deref(), args.map.as_deref())?;
            let board = args.problem.board(&args.board)?;
            // Two lines can declare a hundred million vertices, so their number is judged before the graph is built.
            if let Some(count) = board.vertex_count() {
                let without_edges = Problem::builder(Board::new(1, count)?).closed(true).build()?;
                admit(solver, &without_edges, export.format)?;
            }
            export.write(solver, &args.problem.problem_on(&board, &args.board)?, &args.board, args.problem.hole)
        }
    })??;
    Ok(Exit::Yes)
}

/// Writes nothing unless every instance can be read, named and encoded.
fn write_set(args: &Args, solver: &Solver, folder: &Path) -> anyhow::Result<()> {
    let format = args.format()?;
    ensure!(!input::is_stdin(&args.board), "standard input has no name for its formula; give -o a file");
    let is_file = |map: &Path| !is_folder(map) && (map.extension().is_some() || map == "-");
    ensure!(!args.map.as_deref().is_some_and(is_file), "-o names a folder, so --map must too; it may be the same one");
    let instances =
        SetReader { spec: args.problem.spec(), folder: args.folder.clone() }.read_set_or_board(&args.board)?;
    input::remark_on_set(&instances);
    let mut names = HashMap::new();
    for instance in &instances {
        let (name, problem) = (instance.name(), instance.problem()?);
        if let Some(twin) = names.insert(file_stem(instance).to_lowercase(), name) {
            bail!("the instances {twin:?} and {name:?} would go to the same file; rename one");
        }
        admit(solver, &problem, format).with_context(|| name.escape_debug().to_string())?;
    }
    for folder in args.map.as_deref().into_iter().chain([folder]) {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    }
    for instance in &instances {
        let file = |folder: &Path, extension| folder.join(format!("{}.{extension}", file_stem(instance)));
        let output = file(folder, format.extension());
        let map = args.map.as_deref().map(|folder| file(folder, "map.json"));
        let (board, hole) = instance.file().unwrap_or((Path::new(""), None));
        Export::open(args, Some(&output), map.as_deref())?.write(solver, &instance.problem()?, board, hole)?;
    }
    Ok(())
}

/// Fails if the problem would be refused.
fn admit(solver: &Solver, problem: &Problem, format: Format) -> Result<(), Failure> {
    match format {
        Format::Dimacs => host::admit_formula(solver, problem).map_err(explain),
        Format::Minizinc => solver.encode_minizinc(problem).map(drop).map_err(explain),
        Format::Opb => solver.encode_opb(problem).map(drop).map_err(explain),
    }
}

/// An instance's name, with `_` for whatever could lead out of the folder or mean something to a shell.
fn file_stem(instance: &Instance) -> String {
    let is_plain = |at: usize, c: char| c.is_alphanumeric() || at > 0 && "._-+".contains(c);
    instance.name().char_indices().map(|(at, c)| if is_plain(at, c) { c } else { '_' }).collect()
}

fn explain(error: EncodeError) -> Failure {
    let failure = Failure::new(error.code(), &error);
    match error {
        EncodeError::LazyEncoding => {
            failure.hint("use another --encoding, such as elimination, or run 'ktour solve --encoding edge'")
        }
        EncodeError::TooLarge(_) => failure.hint("use a smaller board, or another --encoding or --amo"),
        _ => failure,
    }
}
