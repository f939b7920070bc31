//! The arguments of the commands that read a tour.

use std::path::PathBuf;

use anyhow::ensure;
use ktour_formats::{Claim, ReadError, StatedBoard};

use super::problem::ProblemArgs;
use super::{input, remark};

#[derive(clap::Args)]
pub struct ClaimArgs {
    /// A file with the tour, or - for standard input
    pub tour: PathBuf,
    /// A size or a board file [default: the one that the tour implies]
    #[arg(long, allow_negative_numbers = true)]
    board: Option<PathBuf>,
    /// Accept a legal path that leaves squares out
    #[arg(long)]
    pub partial: bool,
}

impl ClaimArgs {
    pub fn board(&self, problem: &ProblemArgs) -> anyhow::Result<Option<StatedBoard>> {
        let Some(path) = &self.board else { return Ok(None) };
        ensure!(!(input::is_stdin(path) && input::is_stdin(&self.tour)), "only one of TOUR and --board can be -");
        problem.board(path).map(Some)
    }

    /// Names the file at fault. A given move is checked only once the piece is known, but its line is in the board's.
    pub fn blame(&self, error: ReadError) -> anyhow::Error {
        let culprit = self.board.as_ref().filter(|_| error.is_in_board_file()).unwrap_or(&self.tour);
        anyhow::Error::new(error).context(input::name(culprit))
    }

    /// Says how an unusual input was read.
    pub fn remark_on(&self, claim: &Claim) {
        for note in claim.remarks.iter().filter(|note| !(self.partial && note.ends_with("needs --partial"))) {
            remark(format_args!("note: {note}"));
        }
    }
}
