//! `ktour draw`

use std::path::PathBuf;

use anyhow::Context;
use ktour::picture::{ImageFormat, Picture};
use ktour::slide::{PuzzleFile, Solution};
use ktour::{Solver, host};

use super::claim::{Claim, ClaimArgs};
use super::output::Output;
use super::picture::{self, LookArgs, Medium};
use super::problem::ProblemArgs;
use super::process::{Exit, remark};
use super::supervisor::Supervisor;
use super::{input, values};

pub const EXAMPLES: &str = "\
Examples:
  ktour draw tour.txt -o tour.png                    a picture of any tour that verify reads
  ktour draw tour.json -o tour.html                  a page that plays it
  ktour draw tour.txt --style lines -o tour.pdf      only the path, to print
  ktour draw tour.txt --board board.txt -o tour.svg  on a board with holes
  ktour draw clues.txt -o puzzle.svg                 a clue grid, to print
  ktour draw solution.json -o klotski.html           a solution from slide --format json

An invalid tour is drawn with its fault marked, and gives exit 1.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    claim: ClaimArgs,
    /// How to draw it [default: by the extension of -o, else svg]
    #[arg(long, value_parser = values::choice(ImageFormat::ALL, ImageFormat::name))]
    format: Option<ImageFormat>,
    /// Write the picture to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    fn format(&self) -> anyhow::Result<ImageFormat> {
        let (None, Some(path)) = (self.format, &self.output) else { return Ok(self.format.unwrap_or_default()) };
        picture::format_of(path)
            .context("the name after -o must end in .svg, .png, .pdf or .html, unless --format is given")
    }

    fn draw(&self, format: Medium, output: Output) -> anyhow::Result<Exit> {
        let board = self.claim.board(&self.problem)?;
        let name = || input::name(&self.claim.tour);
        let text = self.claim.text()?;
        if Solution::is_json(&text) {
            let solution = Solution::from_json(&text).with_context(name)?;
            if let more @ 2.. = PuzzleFile::parse(&text, None).with_context(name)?.puzzles().len() {
                remark(format_args!(
                    "note: this is the first of {more} answers; `ktour slide` makes a booklet of them all"
                ));
            }
            return picture::write(format, output, Picture::sliding_solution(&solution)).map(|()| Exit::Yes);
        }
        let tour = match self.claim.read(&self.problem, board.as_ref(), &text)? {
            Claim::Tour(tour) => tour,
            Claim::Puzzle(problem) => {
                return picture::write(format, output, Picture::clue_grid(&problem)).map(|()| Exit::Yes);
            }
        };
        drop(text);
        let verdict = tour.verify();
        let shown = Picture::unverified(&tour, &verdict);
        let Some(fault) = verdict.fault() else { return picture::write(format, output, shown).map(|()| Exit::Yes) };
        let caption = format!("invalid: {}", input::with_flags(&fault.message()));
        picture::write_remarked(format, output, shown.caption(caption)).map(|()| Exit::No)
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let format = args.format()?;
    let supervisor = Supervisor::new(Solver::new(), None)?;
    let output = Output::open(args.output.as_deref())?;
    picture::suit(format, &output)?;
    let drawn = supervisor.supervise_past_interrupt(move |solver| {
        host::stop(solver).report("drawing", 0, None);
        args.draw(args.look.in_format(format), output)
    })?;
    Ok(drawn.unwrap_or_else(|stopped| {
        remark(format_args!("unknown: {stopped}"));
        Exit::Unknown
    }))
}
