//! The program. It parses the command line, calls the `ktour` library, and prints. It is a hidden module of the
//! library so that the Python package can hold it too.
//!
//! Each command is a module with its `Args`, its `EXAMPLES` and a `run`. They share these modules:
//!
//! - flags: `problem`, `method`, `limits`, `claim` and `values`;
//! - reading and writing: `input`, `output`, `draft`, `answer`, `verdict`, `picture` and `chequer`;
//! - running a task: `batch`, `supervisor`, `interrupt`, `progress`, `watch`, `failure` and `process`.

mod answer;
mod batch;
mod bench;
mod check;
mod chequer;
mod claim;
mod count;
mod decode;
mod draft;
mod draw;
mod encode;
mod failure;
mod generate;
mod hint;
mod input;
mod interrupt;
mod limits;
mod list;
mod manual;
mod method;
mod output;
mod picture;
mod problem;
mod process;
mod progress;
mod proof_files;
mod puzzle;
mod reach;
mod report;
mod slide;
mod solve;
mod supervisor;
mod values;
mod verdict;
mod verify;
mod watch;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
pub use ktour_bench::Program;

use self::process::Exit;

/// Examples come first, since most readers need nothing more.
const HELP: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

const EXAMPLES: &str = "\
Examples:
  ktour solve 8                       a knight's tour of the chessboard
  ktour solve 5x6 --closed            one that returns to its start
  ktour solve board.txt -o tour.json  a board with holes, saved as JSON
  ktour verify tour.json              check a tour
  ktour draw tour.json -o tour.png    draw it
  ktour count 6 --closed              count the tours
  ktour encode 8 -o tour.cnf          the problem, for any SAT solver";

const EXIT_CODES: &str =
    "Exit codes: 0 found or valid, 1 impossible or invalid, 2 bad usage or input, 3 unknown, 130 interrupted.";

/// Finds a knight's tour of any board, or the reason that none exists
#[derive(Parser)]
#[command(name = "ktour", version, help_template = HELP, before_help = EXAMPLES, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the flags of the command that is run are set up, which shortens the start. In return, a doc comment on a struct
// of flags would replace the command's description, so those structs have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find a tour, or the reason that none exists
    #[command(help_template = HELP, before_help = solve::EXAMPLES, after_help = EXIT_CODES)]
    Solve(solve::Args),
    /// Check a tour, and name its first fault
    #[command(help_template = HELP, before_help = verify::EXAMPLES, after_help = EXIT_CODES)]
    Verify(verify::Args),
    /// Check a proof that a board has no tour
    #[command(help_template = HELP, before_help = check::EXAMPLES, after_help = EXIT_CODES)]
    Check(check::Args),
    /// Count the tours exactly
    #[command(help_template = HELP, before_help = count::EXAMPLES, after_help = EXIT_CODES)]
    Count(count::Args),
    /// Print every tour, or a uniform sample
    #[command(help_template = HELP, before_help = list::EXAMPLES, after_help = EXIT_CODES)]
    List(list::Args),
    /// Find the fewest moves from one square to another
    #[command(help_template = HELP, before_help = reach::EXAMPLES, after_help = EXIT_CODES)]
    Reach(reach::Args),
    /// Make clue grids that have exactly one solution
    #[command(help_template = HELP, before_help = puzzle::EXAMPLES, after_help = EXIT_CODES)]
    Puzzle(puzzle::Args),
    /// Name the next deduction in a clue grid
    #[command(help_template = HELP, before_help = hint::EXAMPLES, after_help = EXIT_CODES)]
    Hint(hint::Args),
    /// Solve a sliding-block puzzle, or make new ones
    #[command(help_template = HELP, before_help = slide::EXAMPLES, after_help = EXIT_CODES)]
    Slide(slide::Args),
    /// Draw a tour as SVG, PNG, PDF or a page that plays it
    #[command(help_template = HELP, before_help = draw::EXAMPLES, after_help = EXIT_CODES)]
    Draw(draw::Args),
    /// Write a problem for a SAT solver, or for MiniZinc
    #[command(help_template = HELP, before_help = encode::EXAMPLES, after_help = EXIT_CODES)]
    Encode(encode::Args),
    /// Turn a SAT solver's answer into a verified tour
    #[command(help_template = HELP, before_help = decode::EXAMPLES, after_help = EXIT_CODES)]
    Decode(decode::Args),
    /// Print a random board with holes
    #[command(help_template = HELP, before_help = generate::EXAMPLES)]
    Generate(generate::Args),
    /// Run engines, encodings and solvers on a set of instances
    #[command(help_template = HELP, before_help = bench::EXAMPLES, after_help = bench::EXIT_CODES)]
    Bench(bench::Args),
    /// Make tables and plots of a benchmark's runs
    #[command(help_template = HELP, before_help = report::EXAMPLES, after_help = report::EXIT_CODES)]
    Report(report::Args),
    /// Print a script that completes ktour's commands and flags in a shell
    #[command(help_template = HELP, before_help = manual::COMPLETIONS_EXAMPLES)]
    Completions(manual::CompletionsArgs),
    /// Write the man pages
    #[command(help_template = HELP, before_help = manual::MANUAL_EXAMPLES)]
    Manual(manual::ManualArgs),
}

impl Command {
    /// Whether the result is to be JSON, in which case an error is printed as JSON too.
    fn wants_json(&self) -> bool {
        match self {
            Self::Solve(args) => args.answer.wants_json(),
            Self::Verify(args) => args.verdict.wants_json(),
            Self::Check(args) => args.verdict.wants_json(),
            Self::Count(args) => args.verdict.wants_json(),
            Self::List(args) => args.wants_json(),
            Self::Reach(args) => args.verdict.wants_json(),
            Self::Puzzle(args) => args.verdict.wants_json(),
            Self::Hint(args) => args.verdict.wants_json(),
            Self::Slide(args) => args.verdict.wants_json(),
            Self::Decode(args) => args.answer.wants_json(),
            Self::Bench(args) => args.wants_json(),
            Self::Report(args) => args.wants_json(),
            Self::Draw(_) | Self::Encode(_) | Self::Generate(_) | Self::Completions(_) | Self::Manual(_) => false,
        }
    }

    fn run(self, program: Option<Program>) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Check(args) => check::run(args),
            Self::Count(args) => count::run(args),
            Self::List(args) => list::run(args),
            Self::Reach(args) => reach::run(args),
            Self::Puzzle(args) => puzzle::run(args),
            Self::Hint(args) => hint::run(args),
            Self::Slide(args) => slide::run(args),
            Self::Draw(args) => draw::run(args),
            Self::Encode(args) => encode::run(args),
            Self::Decode(args) => decode::run(args),
            Self::Generate(args) => generate::run(args),
            Self::Bench(args) => bench::run(args, program),
            Self::Report(args) => report::run(args),
            Self::Completions(args) => manual::completions(&args, Cli::command()),
            Self::Manual(args) => manual::manual(&args, Cli::command()),
        }
    }
}

/// Runs the command that `args` name, reports its error if it has one, and gives the exit code. The first argument is
/// the program's name. `program` says how a benchmark starts ktour again, if not by this executable.
///
/// It takes over the signals and the panic hook, and may leave threads running, so the process should end afterwards.
pub fn run(args: Vec<OsString>, program: Option<Program>) -> u8 {
    execute(&args, program) as u8
}

fn execute(args: &[OsString], program: Option<Program>) -> Exit {
    process::start_clock();
    process::survive_size_limit();
    let command = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command,
        Err(error) => return failure::report_usage(&error, args),
    };
    let wants_json = command.wants_json();
    failure::report_panics(wants_json);
    let result = command.run(program);
    // An abandoned worker may still be writing. The lock is kept, so that it starts no other draft.
    std::mem::forget(draft::discard());
    match result {
        _ if interrupt::happened() => interrupt::exit(),
        Ok(exit) => exit,
        Err(error) => failure::report(&error, wants_json),
    }
}
