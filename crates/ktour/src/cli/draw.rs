//! `ktour draw`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use ktour::picture::Picture;

use super::claim::ClaimArgs;
use super::output::Output;
use super::picture::{self, Medium};
use super::problem::ProblemArgs;
use super::supervisor::Supervisor;
use super::{Exit, input, remark, values};

pub const EXAMPLES: &str = "\
Examples:
  ktour draw tour.txt -o tour.png                    a picture of any tour that verify reads
  ktour draw tour.json -o tour.html                  a page that plays it
  ktour draw tour.txt --board board.txt -o tour.svg  on a board with holes
  ktour draw solution.json -o klotski.html           a solution from slide --format json

An invalid tour is drawn with its fault marked, and gives exit 1.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    claim: ClaimArgs,
    /// How to draw it [default: by the extension of -o, else svg]
    #[arg(long, value_parser = values::choice(Medium::ALL, Medium::name))]
    format: Option<Medium>,
    /// Write the picture to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
}

impl Args {
    fn medium(&self) -> anyhow::Result<Medium> {
        let (None, Some(path)) = (self.format, &self.output) else { return Ok(self.format.unwrap_or(Medium::Svg)) };
        picture::format_of(path).context("the name after -o must end in .svg, .png or .html, unless --format is given")
    }

    fn draw(&self, medium: Medium, output: Output) -> anyhow::Result<Exit> {
        let board = self.claim.board(&self.problem)?;
        let name = || input::name(&self.claim.tour);
        let text = input::read(&self.claim.tour, ktour::io::TOUR_LIMIT).with_context(name)?;
        if text.starts_with('{') && text.contains("\"metric\"") && !text.contains("\"tour\"") {
            let (puzzle, solution) = ktour_slide::json::read_solution(&text).with_context(name)?;
            return picture::write(medium, output, &Picture::sliding(&puzzle, Some(&solution))).map(|()| Exit::Yes);
        }
        let claim = self.claim.read(&self.problem, board.as_ref(), &text)?;
        drop(text);
        let verdict = claim.verify();
        let shown = Picture::claim(&claim, &verdict);
        let Some(fault) = verdict.fault() else { return picture::write(medium, output, &shown).map(|()| Exit::Yes) };
        let caption = format!("invalid: {}", input::with_flags(&fault.message()));
        picture::write_remarked(medium, output, &shown.caption(caption)).map(|()| Exit::No)
    }
}

pub fn run(args: Args, started: Instant) -> anyhow::Result<Exit> {
    let medium = args.medium()?;
    let supervisor = Supervisor::start(started, None, ktour::host::options(&ktour::Solver::new()).memory)?;
    let output = Output::open(args.output.as_deref())?;
    picture::suit(medium, &output)?;
    let drawn = supervisor.run(move |stop| {
        stop.report("drawing", 0, None);
        args.draw(medium, output)
    })?;
    Ok(drawn.unwrap_or_else(|stopped| {
        remark(format_args!("unknown: {stopped}"));
        Exit::Unknown
    }))
}
