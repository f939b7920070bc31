//! The arguments of the commands that read a tour.

use std::path::PathBuf;

use anyhow::ensure;
use ktour::host::Stop;
use ktour::io::{BoardFile, Message, ReadError, TourReader, UnverifiedTour, Verdict};

use super::input;
use super::problem::ProblemArgs;
use super::process::remark;

#[derive(clap::Args)]
pub struct ClaimArgs {
    /// A file with the tour, or - for standard input
    pub tour: PathBuf,
    /// A size or a board file [default: the one that the tour implies]
    #[arg(long, allow_negative_numbers = true)]
    board: Option<PathBuf>,
    /// Accept a legal path that leaves squares out
    #[arg(long)]
    partial: bool,
}

impl ClaimArgs {
    /// Reads `--board`, if it is given.
    pub fn board(&self, problem: &ProblemArgs) -> anyhow::Result<Option<BoardFile>> {
        let Some(path) = &self.board else { return Ok(None) };
        ensure!(!(input::is_stdin(path) && input::is_stdin(&self.tour)), "only one of TOUR and --board can be -");
        problem.board(path).map(Some)
    }

    /// Reads the tour from `text`, the content of its file.
    pub fn read(&self, problem: &ProblemArgs, board: Option<&BoardFile>, text: &str) -> anyhow::Result<UnverifiedTour> {
        let tour = TourReader::new(&problem.spec()).board(board).partial(self.partial).read(text.as_bytes());
        tour.inspect(|tour| print_notes(tour.notes())).map_err(|error| self.name_file(error))
    }

    /// Reads the board, and verifies the tour as it streams by.
    pub fn verify(&self, problem: &ProblemArgs, reports: &Stop) -> anyhow::Result<Verdict> {
        let (board, spec) = (self.board(problem)?, problem.spec());
        let reader = TourReader::new(&spec).board(board.as_ref()).partial(self.partial);
        let verdict = input::verify(&self.tour, &reader, reports);
        verdict.inspect(|verdict| print_notes(verdict.notes())).map_err(|error| self.name_file(error))
    }

    /// Adds the name of the file at fault. That can be the board's, whose given moves are checked only now.
    fn name_file(&self, error: ReadError) -> anyhow::Error {
        let culprit = self.board.as_ref().filter(|_| error.is_in_board_file()).unwrap_or(&self.tour);
        anyhow::Error::new(error).context(input::name(culprit))
    }
}

fn print_notes(notes: &[Message]) {
    for note in notes {
        remark(format_args!("note: {}", input::with_flags(note)));
    }
}
