//! `ktour verify`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use ktour_formats::{Claim, Invalid, StatedBoard, json, text};
use ktour_verify::Verified;

use super::problem::ProblemArgs;
use super::verdict::VerdictArgs;
use super::{Exit, input, interrupt, remark};

pub const EXAMPLES: &str = "\
Examples:
  ktour verify tour.txt                        a grid, a list, chess names or JSON
  ktour verify tour.txt --closed --start a1    with further demands
  ktour verify tour.txt --board board.txt      on a board with holes
  ktour verify path.txt --board 8 --partial    a path that may leave squares out
  ktour solve 8 | ktour verify -";

#[derive(clap::Args)]
pub struct Args {
    /// A file with the tour, or - for standard input
    tour: PathBuf,
    /// A size or a board file [default: the one that the tour implies]
    #[arg(long, allow_negative_numbers = true)]
    board: Option<PathBuf>,
    /// Accept a legal path that leaves squares out
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    pub verdict: VerdictArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    fn board(&self) -> anyhow::Result<Option<StatedBoard>> {
        let Some(path) = &self.board else { return Ok(None) };
        ensure!(!(input::is_stdin(path) && input::is_stdin(&self.tour)), "only one of TOUR and --board can be -");
        self.problem.board(path).map(Some)
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    interrupt::watch(|| {})?;
    let output = args.verdict.open()?;
    let board = args.board()?;
    let text = input::read(&args.tour, text::TOUR_LIMIT).with_context(|| input::name(&args.tour))?;
    let is_proof = text.starts_with("{\"ktour-proof\"");
    ensure!(!is_proof, "{}: this is a proof, not a tour; check it with `ktour check`", input::name(&args.tour));
    let claim = Claim::parse(&text, board.as_ref(), &args.problem.flags()).map_err(|error| {
        // A given move is checked only once the piece is known, but its line is in the board's file.
        let culprit = args.board.as_ref().filter(|_| error.is_in_board_file()).unwrap_or(&args.tour);
        anyhow::Error::new(error).context(input::name(culprit))
    })?;
    for note in &claim.remarks {
        remark(format_args!("note: {note}"));
    }
    let verdict = claim.check(args.partial);
    if args.verdict.wants_json() {
        output.write(|out| json::write_verdict(out, &verdict, &claim.board))?;
    } else {
        output.write(|out| write_text(out, &verdict, &claim))?;
    }
    Ok(if verdict.is_ok() { Exit::Yes } else { Exit::No })
}

fn write_text(out: &mut dyn Write, verdict: &Result<Verified, Invalid>, claim: &Claim) -> io::Result<()> {
    match *verdict {
        Ok(Verified { squares, closed }) => {
            let (kind, total) = (if closed { "a closed" } else { "an open" }, claim.problem.square_count());
            match squares {
                _ if squares < total => writeln!(out, "valid: {kind} path through {squares} of {total} squares"),
                1 => writeln!(out, "valid: {kind} tour of 1 square"),
                _ => writeln!(out, "valid: {kind} tour of {squares} squares"),
            }
        }
        Err(ref invalid) => writeln!(out, "invalid: {}", invalid.reason),
    }?;
    writeln!(out, "board: {}", claim.board)
}
