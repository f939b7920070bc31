//! Where and how the commands that answer a problem write their answer.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ktour::host::Encoded;
use ktour::io::{Answer, AnswerWriter, Format};
use ktour::picture::{ImageFormat, Picture};
use ktour::{Engine, Problem, Reason, Statistics, Tour};

use super::output::{Output, has_extension, require_text_name};
use super::picture::{self, LookArgs};
use super::process::{Exit, elapsed, remark};
use super::values::choice;
use super::{chequer, failure};

/// A longer grid is not coloured. No terminal keeps so many rows, and colouring takes memory for each.
const MAX_CHEQUERED_ROWS: u64 = 10_000;

/// A value of `--format`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Text(Format),
    Picture(ImageFormat),
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    Format::ALL.iter().copied().map(Form::Text).chain(ImageFormat::ALL.iter().copied().map(Form::Picture)).collect()
});

impl Form {
    fn name(self) -> &'static str {
        match self {
            Self::Text(format) => format.name(),
            Self::Picture(format) => format.name(),
        }
    }

    /// The form that a file's extension picks.
    fn of_file(path: &Path) -> anyhow::Result<Self> {
        if let Some(format) = picture::format_of(path) {
            return Ok(Self::Picture(format));
        }
        require_text_name(path, &["cnf", "mzn"])?;
        let is_picked = |format: &Format| format.extensions().any(|extension| has_extension(path, extension));
        Ok(Self::Text(Format::ALL.iter().copied().find(is_picked).unwrap_or_default()))
    }

    /// Whether it is a grid that is wider than the terminal. `columns` is `None` if the output is not a terminal.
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
    #[command(flatten)]
    look: LookArgs,
}

impl AnswerArgs {
    /// As if only `-o` were given, with this look if that names a picture.
    pub fn to_file(path: &Path, look: LookArgs) -> Self {
        Self {
            format: None,
            output: Some(path.into()),
            look: picture::format_of(path).map(|_| look).unwrap_or_default(),
        }
    }

    pub fn wants_json(&self) -> bool {
        matches!(self.form(), Ok(Form::Text(Format::Json)))
    }

    /// Opens the output. It fails now, before any search, if the answer could not be written there.
    pub fn open(&self) -> anyhow::Result<AnswerOutput> {
        let (form, output) = (self.form()?, Output::open(self.output.as_deref())?);
        let writer = match form {
            Form::Text(format) => self.look.refuse().map(|()| AnswerWriter::new(format))?,
            Form::Picture(format) => picture::suit(format, &output).map(|()| AnswerWriter::new(Format::default()))?,
        };
        Ok(AnswerOutput { form, look: self.look, output, writer })
    }

    fn form(&self) -> anyhow::Result<Form> {
        match (self.format, &self.output) {
            (None, Some(path)) => Form::of_file(path),
            (form, _) => Ok(form.unwrap_or(Form::Text(Format::default()))),
        }
    }
}

/// An output that waits for one answer. Each method that writes the answer gives the exit code that goes with it.
///
/// Those for an answer without a tour take an `Option` of the problem, since a limit may be reached before it is read.
pub struct AnswerOutput {
    form: Form,
    look: LookArgs,
    pub output: Output,
    /// Writes the answer as text. For a picture, that is its caption.
    writer: AnswerWriter<'static>,
}

impl AnswerOutput {
    /// The format, unless the answer is to be a picture.
    pub fn text_format(&self) -> Option<Format> {
        match self.form {
            Form::Text(format) => Some(format),
            Form::Picture(_) => None,
        }
    }

    /// Adds the size of the formula behind the answer, if there was one.
    pub fn with_formula(mut self, formula: Option<Encoded>) -> Self {
        if let Some(Encoded { variables, clauses, time }) = formula {
            self.writer = self.writer.formula(variables, clauses, time);
        }
        self
    }

    /// Adds the statistics of the search, if they were asked for.
    pub fn with_statistics(self, statistics: Option<Statistics>) -> Self {
        Self { writer: self.writer.statistics(statistics), ..self }
    }

    /// Adds how good the tour is: its value, a bound on that of every tour, and whether it is proven to be the best.
    pub fn with_score(self, value: f64, bound: f64, optimal: bool) -> Self {
        Self { writer: self.writer.objective(value, bound, optimal), ..self }
    }

    /// A test of whether a tour of a problem could be written within `memory` bytes, for a worker to make before it
    /// searches.
    pub fn gate(&self, memory: u64) -> impl Fn(&Problem) -> anyhow::Result<()> + use<> {
        let (form, columns) = (self.form, self.output.terminal_width());
        move |problem| match form {
            Form::Picture(format) => picture::admit(format, problem.square_count()),
            _ if form.overflows(columns, problem) => Ok(()),
            Form::Text(format) => Ok(format.admit(problem, memory)?),
        }
    }

    /// Writes a tour, with the name of the engine that found it.
    pub fn write_tour(self, tour: &Tour, engine: &str) -> anyhow::Result<Exit> {
        let Self { form, look, output, writer } = self;
        let (writer, answer) = (writer.seconds(elapsed()), Answer::Found { tour, engine });
        let (problem, columns) = (tour.problem(), output.terminal_width());
        match form {
            Form::Picture(format) => picture::write(look.in_format(format), output, Picture::tour(tour))?,
            _ if form.overflows(columns, problem) => write_summary(output, tour)?,
            Form::Text(Format::Grid) if is_chequered(columns, problem) => {
                output.write_buffered(|out| chequer::write(out, &to_text(writer, &answer)?, tour))?;
            }
            Form::Text(format) => {
                format.admit(problem, u64::MAX)?;
                output.write_long(Some(format.size(problem)), |out| writer.write(out, &answer))?;
            }
        }
        Ok(Exit::Yes)
    }

    /// Writes why there is no tour if the reason has evidence, and otherwise why that is not known. A picture marks
    /// the reason's witness, or shows its walk.
    pub fn write_reason(mut self, reason: &Reason, problem: Option<&Problem>) -> anyhow::Result<Exit> {
        if let Some((walk, problem)) = reason.walk().zip(problem) {
            return self.write_walk(reason, walk, problem).map(|()| Exit::Unknown);
        }
        if reason.evidence().is_none() {
            return self.write_unknown(reason.code(), failure::name_flags(reason), problem);
        }
        self.writer = self.writer.engine(reason.engine().map(Engine::name)).completable(reason.completable());
        let answer = Answer::None { code: reason.code(), reason: reason.to_string() };
        self.write_without_tour(&answer, problem, Some(reason)).map(|()| Exit::No)
    }

    /// Writes that there is no tour.
    pub fn write_none(self, code: &str, reason: impl Display, problem: Option<&Problem>) -> anyhow::Result<Exit> {
        self.write_without_tour(&Answer::None { code, reason: reason.to_string() }, problem, None).map(|()| Exit::No)
    }

    /// Writes that the question is still open.
    pub fn write_unknown(self, code: &str, reason: impl Display, problem: Option<&Problem>) -> anyhow::Result<Exit> {
        let answer = Answer::Unknown { code, reason: reason.to_string() };
        self.write_without_tour(&answer, problem, None).map(|()| Exit::Unknown)
    }

    /// Writes that a search gave up, with its longest walk.
    fn write_walk(self, reason: &Reason, walk: &Tour, problem: &Problem) -> anyhow::Result<()> {
        let Self { form, look, output, writer } = self;
        if let Form::Picture(format) = form {
            return picture::write_remarked(look.in_format(format), output, Picture::walk(problem, walk));
        }
        let answer = Answer::Unknown { code: reason.code(), reason: failure::name_flags(reason).to_string() };
        let fits = !form.overflows(output.terminal_width(), problem);
        let writer = writer.problem(problem).seconds(elapsed()).walk(fits.then_some(walk));
        output.write(|out| writer.write(out, &answer))?;
        if !fits {
            remark(format_args!("note: the longest walk is too wide for this terminal; add -o FILE or --format list"));
        }
        Ok(())
    }

    fn write_without_tour(
        self,
        answer: &Answer,
        problem: Option<&Problem>,
        reason: Option<&Reason>,
    ) -> anyhow::Result<()> {
        let writer = self.writer.problem(problem).seconds(elapsed());
        let Form::Picture(format) = self.form else { return self.output.write(|out| writer.write(out, answer)) };
        let subject = match (problem, reason) {
            (Some(problem), Some(reason)) => Picture::infeasible(problem, reason),
            (Some(problem), None) => Picture::problem(problem),
            (None, _) => Picture::notice(""),
        };
        picture::write_remarked(
            self.look.in_format(format),
            self.output,
            subject.caption(to_text(writer, answer)?.trim_end()),
        )
    }
}

fn to_text(writer: AnswerWriter, answer: &Answer) -> io::Result<String> {
    let mut text = Vec::new();
    writer.write(&mut text, answer).map(|()| String::from_utf8_lossy(&text).into_owned())
}

/// Whether a grid goes to a terminal that can show it with its squares in two colours.
fn is_chequered(columns: Option<u64>, problem: &Problem) -> bool {
    let fits = columns.is_some_and(|columns| Format::grid_width(problem) < columns);
    fits && problem.board().rows() <= MAX_CHEQUERED_ROWS && problem.grid().is_some() && chequer::is_wanted()
}

/// Says what was found, in place of a grid that is too wide for the terminal.
fn write_summary(output: Output, tour: &Tour) -> anyhow::Result<()> {
    let (kind, width) = (if tour.is_closed() { "closed" } else { "open" }, Format::grid_width(tour.problem()));
    let what = if tour.is_partial() { "path" } else { "tour" };
    output.write(|out| writeln!(out, "found: a verified {kind} {what} of {} squares", tour.len()))?;
    remark(format_args!(
        "note: its grid is {width} characters wide, too wide for this terminal; to get the tour, add -o FILE or \
         --format moves (or list, algebraic, json), or pipe it, as in '| less -S'"
    ));
    Ok(())
}
