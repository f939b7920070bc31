//! The command line: parsing, dispatch, and the exit code.

mod answer;
mod bench;
mod check;
mod chequer;
mod claim;
mod count;
mod decode;
mod draw;
mod encode;
mod failure;
mod generate;
mod input;
mod interrupt;
mod limits;
mod list;
mod manual;
mod memory;
mod method;
mod output;
mod picture;
mod problem;
mod progress;
mod puzzle;
mod reach;
mod report;
mod slide;
mod solve;
mod supervisor;
mod values;
mod verdict;
mod verify;

use std::io::Write;
use std::process::ExitCode;
use std::time::Instant;

use clap::{Parser, Subcommand};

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

#[derive(Subcommand)]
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
    /// Make a clue grid that has exactly one solution
    #[command(help_template = HELP, before_help = puzzle::EXAMPLES, after_help = EXIT_CODES)]
    Puzzle(puzzle::Args),
    /// Solve a sliding-block puzzle in the fewest moves
    #[command(help_template = HELP, before_help = slide::EXAMPLES, after_help = EXIT_CODES)]
    Slide(slide::Args),
    /// Draw a tour as SVG, PNG or a page that plays it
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

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Yes = 0,
    No = 1,
    Error = 2,
    Unknown = 3,
    Interrupted = 130,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub fn run() -> Exit {
    let started = Instant::now();
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => return failure::report_usage(&error),
    };
    failure::silence_panics();
    let (json, result) = match command {
        Command::Solve(args) => (args.wants_json(), failure::catch_panic(|| solve::run(args, started))),
        Command::Count(args) => (args.wants_json(), failure::catch_panic(|| count::run(args, started))),
        Command::List(args) => (args.wants_json(), failure::catch_panic(|| list::run(args, started))),
        Command::Reach(args) => (args.wants_json(), failure::catch_panic(|| reach::run(args, started))),
        Command::Puzzle(args) => (args.wants_json(), failure::catch_panic(|| puzzle::run(args, started))),
        Command::Slide(args) => (args.wants_json(), failure::catch_panic(|| slide::run(args, started))),
        Command::Draw(args) => (false, failure::catch_panic(|| draw::run(args, started))),
        Command::Encode(args) => (false, failure::catch_panic(|| encode::run(args, started))),
        Command::Decode(args) => (args.wants_json(), failure::catch_panic(|| decode::run(args, started))),
        Command::Report(args) => (args.wants_json(), failure::catch_panic(|| report::run(args))),
        Command::Verify(args) => (args.verdict.wants_json(), failure::catch_panic(|| verify::run(args, started))),
        Command::Check(args) => (args.verdict.wants_json(), failure::catch_panic(|| check::run(args, started))),
        Command::Completions(args) => (false, failure::catch_panic(|| manual::completions(&args))),
        Command::Manual(args) => (false, failure::catch_panic(|| manual::manual(&args))),
        Command::Generate(args) => (false, failure::catch_panic(|| generate::run(args))),
        Command::Bench(args) => (args.wants_json(), failure::catch_panic(|| bench::run(args))),
    };
    // An abandoned worker may still be writing. The lock is kept, so that it starts no other draft.
    std::mem::forget(output::discard_draft());
    match result {
        _ if interrupt::happened() => interrupt::exit(),
        Ok(exit) => exit,
        Err(error) => failure::report(&error, json),
    }
}

/// Writes a line to stderr. If that fails there is nowhere left to say so.
fn remark(line: std::fmt::Arguments) {
    let _ = writeln!(std::io::stderr(), "{line}");
}
