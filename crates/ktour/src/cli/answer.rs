//! Where and how the commands that answer a problem write their answer.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::bail;
use ktour_board::Problem;
use ktour_formats::json::Cost;
use ktour_formats::{Answer, Format};
use ktour_stop::Encoded;

use super::Exit;
use super::output::{Output, has_extension};
use super::values::choice;

/// Extensions that promise something other than a text grid.
const FOREIGN_EXTENSIONS: [&str; 11] =
    ["svg", "png", "html", "moves", "tsplib", "tour", "asp", "lp", "csv", "cnf", "mzn"];

#[derive(clap::Args)]
pub struct AnswerArgs {
    /// How to write the answer [default: by the extension of -o, else grid]
    #[arg(long, value_parser = choice(Format::ALL, Format::name))]
    format: Option<Format>,
    /// Write the answer to this file, compressed if its name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl AnswerArgs {
    pub fn wants_json(&self) -> bool {
        matches!(self.format(), Ok(Format::Json))
    }

    pub fn open(&self) -> anyhow::Result<AnswerOutput> {
        Ok(AnswerOutput { format: self.format()?, output: Output::open(self.output.as_deref())?, encoded: None })
    }

    fn format(&self) -> anyhow::Result<Format> {
        let (None, Some(path)) = (self.format, &self.output) else { return Ok(self.format.unwrap_or_default()) };
        if let Some(extension) = FOREIGN_EXTENSIONS.iter().find(|extension| has_extension(path, extension)) {
            bail!("there is no format for a .{extension} file; name one with --format");
        }
        Ok(Format::ALL.iter().copied().find(|format| has_extension(path, format.name())).unwrap_or_default())
    }
}

pub struct AnswerOutput {
    format: Format,
    pub output: Output,
    encoded: Option<Encoded>,
}

impl AnswerOutput {
    /// Adds the figures of the formula behind the answer.
    pub fn with_formula(self, encoded: Option<Encoded>) -> Self {
        Self { encoded, ..self }
    }

    /// Writes the answer, and gives the exit code that goes with it.
    pub fn write(self, answer: &Answer, problem: Option<&Problem>, started: Instant) -> anyhow::Result<Exit> {
        let cost = Cost { seconds: started.elapsed().as_secs_f64(), encoded: self.encoded };
        self.output.write(|out| answer.write(out, self.format, problem, cost))?;
        Ok(match answer {
            Answer::Found { .. } => Exit::Yes,
            Answer::None { .. } => Exit::No,
            Answer::Unknown { .. } => Exit::Unknown,
        })
    }
}
