//! Where and how the commands that answer a problem write their answer.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::bail;
use ktour_board::Problem;
use ktour_formats::json::Cost;
use ktour_formats::{Answer, Format, Objective, Unwritable};
use ktour_stop::Encoded;

use super::output::{Output, has_extension};
use super::values::choice;
use super::{Exit, remark};

/// Extensions that promise something other than a text grid.
const FOREIGN_EXTENSIONS: [&str; 6] = ["svg", "png", "html", "csv", "cnf", "mzn"];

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
        Ok(AnswerOutput {
            format: self.format()?,
            output: Output::open(self.output.as_deref())?,
            encoded: None,
            objective: None,
        })
    }

    fn format(&self) -> anyhow::Result<Format> {
        let (None, Some(path)) = (self.format, &self.output) else { return Ok(self.format.unwrap_or_default()) };
        if let Some(extension) = FOREIGN_EXTENSIONS.iter().find(|extension| has_extension(path, extension)) {
            bail!("there is no format for a .{extension} file; name one with --format");
        }
        let is_picked = |format: &Format| format.extensions().any(|extension| has_extension(path, extension));
        Ok(Format::ALL.iter().copied().find(is_picked).unwrap_or_default())
    }
}

pub struct AnswerOutput {
    format: Format,
    pub output: Output,
    encoded: Option<Encoded>,
    objective: Option<Objective>,
}

/// Whether the answer would be a grid that is wider than the terminal of `columns` that it goes to.
fn overflows(format: Format, columns: Option<u64>, problem: &Problem) -> bool {
    format == Format::Grid && columns.is_some_and(|columns| Format::grid_width(problem) > columns)
}

impl AnswerOutput {
    /// Adds the figures of the formula behind the answer.
    pub fn with_formula(self, encoded: Option<Encoded>) -> Self {
        Self { encoded, ..self }
    }

    /// Adds how good the tour is.
    pub fn with_objective(self, objective: Objective) -> Self {
        Self { objective: Some(objective), ..self }
    }

    /// A test of whether a tour of a problem could be written within `memory` bytes.
    pub fn gate(&self, memory: u64) -> impl Fn(&Problem) -> Result<(), Unwritable> + use<> {
        let (format, columns) = (self.format, self.output.terminal_width());
        move |problem| if overflows(format, columns, problem) { Ok(()) } else { format.admit(problem, memory) }
    }

    /// Writes the answer, and gives the exit code that goes with it.
    pub fn write(self, answer: &Answer, problem: Option<&Problem>, started: Instant) -> anyhow::Result<Exit> {
        let cost = Cost { seconds: started.elapsed().as_secs_f64(), encoded: self.encoded };
        let mut size = None;
        if let Answer::Found { tour, .. } = answer {
            if overflows(self.format, self.output.terminal_width(), tour.problem()) {
                let (kind, width) =
                    (if tour.is_closed() { "closed" } else { "open" }, Format::grid_width(tour.problem()));
                let what = if tour.is_partial() { "path" } else { "tour" };
                self.output.write(|out| writeln!(out, "found: a verified {kind} {what} of {} squares", tour.len()))?;
                remark(format_args!(
                    "note: its grid is {width} characters wide, too wide for this terminal; to get the tour, add -o FILE \
                     or --format moves (or list, algebraic, json), or pipe it, as in '| less -S'"
                ));
                return Ok(Exit::Yes);
            }
            self.format.admit(tour.problem(), u64::MAX)?;
            size = Some(self.format.size(tour.problem()));
        }
        self.output.write_long(size, |out| answer.write_with(out, self.format, problem, cost, self.objective))?;
        Ok(match answer {
            Answer::Found { .. } => Exit::Yes,
            Answer::None { .. } => Exit::No,
            Answer::Unknown { .. } => Exit::Unknown,
        })
    }
}
