//! Where and how the commands that answer a problem write their answer.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use ktour::io::{Answer, AnswerWriter, Format};
use ktour::picture::Picture;
use ktour_formats::Objective; // TEMPORARY
use ktour_problem::Problem;
use ktour_solve::Reason;
use ktour_stop::Encoded;
use ktour_verify::Tour;

use super::chequer;
use super::output::{Output, has_extension, require_text_name};
use super::picture::{self, Medium};
use super::process::{Exit, elapsed, remark};
use super::values::choice;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Text(Format),
    Picture(Medium),
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    Format::ALL.iter().copied().map(Form::Text).chain(Medium::ALL.iter().copied().map(Form::Picture)).collect()
});

impl Form {
    fn name(self) -> &'static str {
        match self {
            Self::Text(format) => format.name(),
            Self::Picture(medium) => medium.name(),
        }
    }

    fn of_file(path: &Path) -> anyhow::Result<Self> {
        if let Some(medium) = picture::format_of(path) {
            return Ok(Self::Picture(medium));
        }
        require_text_name(path, &["cnf", "mzn"])?;
        let is_picked = |format: &Format| format.extensions().any(|extension| has_extension(path, extension));
        Ok(Self::Text(Format::ALL.iter().copied().find(is_picked).unwrap_or_default()))
    }

    /// Whether it is a grid that is wider than the terminal of `columns` that it goes to.
    fn overflows(self, columns: Option<u64>, problem: &Problem) -> bool {
        self == Self::Text(Format::Grid) && columns.is_some_and(|columns| Format::grid_width(problem) > columns)
    }
}

#[derive(clap::Args)]
pub struct AnswerArgs {
    /// How to write the answer [default: by the extension of -o, else grid]
    #[arg(long, value_parser = choice(&FORMS, Form::name))]
    format: Option<Form>,
    /// Write the answer to this file, compressed if its name ends in .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl AnswerArgs {
    /// As if only `-o` were given.
    pub fn to_file(path: &Path) -> Self {
        Self { format: None, output: Some(path.into()) }
    }

    pub fn wants_json(&self) -> bool {
        matches!(self.form(), Ok(Form::Text(Format::Json)))
    }

    pub fn open(&self) -> anyhow::Result<AnswerOutput> {
        let (form, output) = (self.form()?, Output::open(self.output.as_deref())?);
        if let Form::Picture(medium) = form {
            picture::suit(medium, &output)?;
        }
        Ok(AnswerOutput { form, output, encoded: None, objective: None, reason: None })
    }

    fn form(&self) -> anyhow::Result<Form> {
        match (self.format, &self.output) {
            (None, Some(path)) => Form::of_file(path),
            (form, _) => Ok(form.unwrap_or(Form::Text(Format::default()))),
        }
    }
}

pub struct AnswerOutput {
    form: Form,
    pub output: Output,
    encoded: Option<Encoded>,
    objective: Option<Objective>,
    reason: Option<Reason>,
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

    /// Adds what a picture marks, to show why there is no tour.
    pub fn with_exhibit(self, reason: &Reason) -> Self {
        Self { reason: Some(reason.clone()), ..self }
    }

    /// A test of whether a tour of a problem could be written within `memory` bytes.
    pub fn gate(&self, memory: u64) -> impl Fn(&Problem) -> anyhow::Result<()> + use<> {
        let (form, columns) = (self.form, self.output.terminal_width());
        move |problem| match form {
            Form::Picture(medium) => picture::admit(medium, problem.square_count()),
            _ if form.overflows(columns, problem) => Ok(()),
            Form::Text(format) => Ok(format.admit(problem, memory)?),
        }
    }

    /// Adds how good the tour is: its value, a bound on that of every tour, and whether it is proven to be the best.
    pub fn with_score(self, value: f64, bound: f64, optimal: bool) -> Self {
        self.with_objective(Objective { value, bound, optimal })
    }

    /// Writes the outcome of a search. A limit may have been reached before there was a `problem`.
    pub fn write_outcome(self, outcome: &ktour::Outcome, problem: Option<&Problem>) -> anyhow::Result<Exit> {
        match outcome {
            ktour::Outcome::Found(solution) => self.write_tour(solution.tour(), solution.engine().name()),
            ktour::Outcome::Impossible(reason) | ktour::Outcome::Unknown(reason) => self.write_reason(reason, problem),
        }
    }

    /// Writes why there is no tour, or why that is not known.
    pub fn write_reason(self, reason: &Reason, problem: Option<&Problem>) -> anyhow::Result<Exit> {
        match reason.evidence() {
            Some(_) => self.with_exhibit(reason).write_none(reason.code(), reason, problem),
            None => self.write_unknown(reason.code(), super::failure::name_flags(reason), problem),
        }
    }

    /// Writes a tour, with the name of the engine that found it.
    pub fn write_tour(self, tour: &Tour, engine: &str) -> anyhow::Result<Exit> {
        self.write_answer(&Answer::Found { tour, engine }, Some(tour.problem()))
    }

    /// Writes that there is no tour.
    pub fn write_none(
        self,
        code: &str,
        reason: impl std::fmt::Display,
        problem: Option<&Problem>,
    ) -> anyhow::Result<Exit> {
        self.write_answer(&Answer::None { code, reason: reason.to_string() }, problem)
    }

    /// Writes that the question is still open.
    pub fn write_unknown(
        self,
        code: &str,
        reason: impl std::fmt::Display,
        problem: Option<&Problem>,
    ) -> anyhow::Result<Exit> {
        self.write_answer(&Answer::Unknown { code, reason: reason.to_string() }, problem)
    }

    // TEMPORARY
    pub fn write(self, answer: &Answer, problem: Option<&Problem>, _: Instant) -> anyhow::Result<Exit> {
        self.write_answer(answer, problem)
    }

    fn write_answer(self, answer: &Answer, problem: Option<&Problem>) -> anyhow::Result<Exit> {
        let seconds = elapsed().as_secs_f64();
        let engine = self.reason.as_ref().and_then(Reason::engine).map(ktour::Engine::name);
        let (encoded, objective) = (self.encoded, self.objective);
        let spell = |out: &mut dyn std::io::Write, format| {
            let mut writer = AnswerWriter::new(format).problem(problem).engine(engine).seconds(seconds);
            if let Some(Encoded { variables, clauses, time }) = encoded {
                writer = writer.formula(variables, clauses, time);
            }
            if let Some(Objective { value, bound, optimal }) = objective {
                writer = writer.objective(value, bound, optimal);
            }
            writer.write(out, answer)
        };
        let text = || {
            let mut text = Vec::new();
            spell(&mut text, Format::Grid).map(|()| String::from_utf8_lossy(&text).into_owned())
        };
        let columns = self.output.terminal_width();
        match (self.form, answer) {
            (Form::Picture(medium), Answer::Found { tour, .. }) => {
                picture::write(medium, self.output, &Picture::tour(tour))?
            }
            (Form::Picture(medium), _) => {
                let shown = match (problem, &self.reason) {
                    (Some(problem), Some(reason)) => Picture::infeasible(problem, reason),
                    (Some(problem), None) => Picture::problem(problem),
                    (None, _) => Picture::notice(""),
                };
                picture::write_remarked(medium, self.output, &shown.caption(text()?.trim_end()))?;
            }
            (form, Answer::Found { tour, .. }) if form.overflows(columns, tour.problem()) => sum_up(self.output, tour)?,
            (Form::Text(Format::Grid), Answer::Found { tour, .. }) if is_chequered(columns, tour.problem()) => {
                self.output.write_buffered(|out| chequer::write(out, &text()?, tour))?;
            }
            (Form::Text(format), Answer::Found { tour, .. }) => {
                format.admit(tour.problem(), u64::MAX)?;
                self.output.write_long(Some(format.size(tour.problem())), |out| spell(out, format))?;
            }
            (Form::Text(format), _) => self.output.write(|out| spell(out, format))?,
        }
        Ok(match answer {
            Answer::Found { .. } => Exit::Yes,
            Answer::None { .. } => Exit::No,
            Answer::Unknown { .. } => Exit::Unknown,
        })
    }
}

/// A grid of more rows than any terminal keeps is not worth the memory that colouring it takes.
fn is_chequered(columns: Option<u64>, problem: &Problem) -> bool {
    let fits = columns.is_some_and(|columns| Format::grid_width(problem) < columns) && problem.board().rows() <= 10_000;
    fits && problem.network().is_none() && chequer::is_wanted()
}

/// In place of a grid that is too wide for the terminal.
fn sum_up(output: Output, tour: &Tour) -> anyhow::Result<()> {
    let (kind, width) = (if tour.is_closed() { "closed" } else { "open" }, Format::grid_width(tour.problem()));
    let what = if tour.is_partial() { "path" } else { "tour" };
    output.write(|out| writeln!(out, "found: a verified {kind} {what} of {} squares", tour.len()))?;
    remark(format_args!(
        "note: its grid is {width} characters wide, too wide for this terminal; to get the tour, add -o FILE or \
         --format moves (or list, algebraic, json), or pipe it, as in '| less -S'"
    ));
    Ok(())
}
