//! `ktour solve` on many problems in one process: a range of sizes, or a file with a graph on each line.
//!
//! Each answer is written as soon as it is ready. A problem that fails gets an error for an answer, and the rest go on.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use ktour::host::{self, Envelope, GraphLines, Stopwatch};
use ktour::io::{Answer, AnswerWriter, BoardFile, Format, ProblemSpec, ReadError};
use ktour::{Board, Engine, Outcome, Problem, Solver, Stopped};

use super::output::Output;
use super::process::{Exit, remark};
use super::watch::{Watch, WatchArgs};
use super::{failure, progress};

/// The most sizes in a range.
const MAX_SIZES: u128 = 1_000_000;

/// The width of the longest word in a table.
const CELL: usize = "error".len();

/// Every size from one board to another, row by row.
pub struct Sizes {
    rows: RangeInclusive<u64>,
    cols: RangeInclusive<u64>,
}

impl Sizes {
    /// Reads a BOARD argument, if it has the shape of a range.
    pub fn parse(board: &Path) -> Option<anyhow::Result<Self>> {
        let ends = board.to_str().and_then(host::parse_size_range)?;
        Some(ends.map_err(Into::into).and_then(|[first, last]| {
            let (rows, cols) = (first.rows()..=last.rows(), first.cols()..=last.cols());
            ensure!(!rows.is_empty() && !cols.is_empty(), "a range runs upwards in both sides, as in 3x3..8x12");
            let len = |side: &RangeInclusive<u64>| u128::from(side.end() - side.start() + 1);
            ensure!(len(&rows) * len(&cols) <= MAX_SIZES, "a range has at most {MAX_SIZES} sizes");
            Ok(Self { rows, cols })
        }))
    }
}

/// What every problem of a batch shares.
pub struct Batch<'a> {
    pub solver: Solver,
    pub spec: ProblemSpec,
    /// The time limit of each problem.
    pub timeout: Option<Duration>,
    pub watch: &'a WatchArgs,
    pub format: Format,
}

/// The answer to one problem, with the details that JSON has a place for.
struct Solved {
    problem: Problem,
    outcome: Outcome,
    details: AnswerWriter<'static>,
}

/// Whether each answer in this format is one line.
pub fn is_one_line(format: Format) -> bool {
    matches!(format, Format::Grid | Format::List | Format::Algebraic | Format::Json)
}

impl Batch<'_> {
    /// Writes a line for each graph. `name` is that of their file.
    pub fn solve_graphs(&self, graphs: GraphLines, name: &str, output: Output) -> anyhow::Result<Exit> {
        self.write(output, |out, worst| {
            for (line, file) in graphs {
                let is_read = file.is_ok();
                let place = || if is_read { format!("{name}: line {line}") } else { name.into() };
                self.write_line(out, &self.solve(file).with_context(place), worst)?;
                if self.is_stopped() {
                    break;
                }
            }
            Ok(())
        })
    }

    /// Writes a table of which sizes have a tour or, in any format but the grid, a line for each size.
    pub fn solve_sizes(&self, Sizes { rows, cols }: Sizes, output: Output) -> anyhow::Result<Exit> {
        let digits = |side: &RangeInclusive<u64>| side.end().to_string().len();
        let (is_table, margin, width) = (self.format == Format::Grid, digits(&rows) + 1, digits(&cols).max(CELL) + 1);
        self.write(output, |out, worst| {
            if is_table {
                let head: String = cols.clone().map(|col| format!("{col:width$}")).collect();
                writeln!(out, "{:margin$}{head}", "")?;
            }
            for row in rows.take_while(|_| !self.is_stopped()) {
                let mut cells = String::new();
                for col in cols.clone().take_while(|_| !self.is_stopped()) {
                    let board = Board::new(row, col).map(BoardFile::from).map_err(ReadError::from);
                    let solved = self.solve(board).with_context(|| format!("{row}x{col}"));
                    if is_table {
                        cells += &format!("{:>width$}", word(note(&solved, worst)));
                    } else {
                        self.write_line(out, &solved, worst)?;
                    }
                }
                if is_table {
                    writeln!(out, "{:>margin$}{cells}", format!("{row}x"))?;
                }
            }
            Ok(())
        })
    }

    /// Runs `content`, which keeps the highest exit code of its answers.
    fn write(
        &self,
        output: Output,
        content: impl FnOnce(&mut dyn Write, &mut Exit) -> io::Result<()>,
    ) -> anyhow::Result<Exit> {
        let mut worst = Exit::Yes;
        output.write(|out| content(out, &mut worst))?;
        Ok(match host::stop(&self.solver).check() {
            Err(stopped @ Stopped::Memory(_)) => cut_short(stopped),
            _ => worst,
        })
    }

    fn is_stopped(&self) -> bool {
        host::stop(&self.solver).check().is_err()
    }

    fn solve(&self, file: Result<BoardFile, ReadError>) -> anyhow::Result<Solved> {
        let (clock, problem, watch) = (Stopwatch::start(), self.spec.problem(&file?)?, self.watch.start());
        // Graphs are written as a list even in the grid format, and a table has no tour.
        if self.format != Format::Grid {
            self.format.admit(&problem, self.solver.memory_limit())?;
        }
        let mut stop = host::stop(&self.solver).for_next_task().within(self.timeout.unwrap_or(Duration::MAX));
        if let Some(watch) = &watch {
            stop = stop.recording(Arc::clone(&watch.recorder));
        }
        let outcome = host::supervised(self.solver.clone(), &stop).solve(&problem)?;
        let statistics = watch.and_then(Watch::finish);
        if let Some(table) = statistics {
            progress::remark_above(format_args!("{table}\n"));
        }
        let mut details = AnswerWriter::new(self.format).seconds(clock.elapsed()).statistics(statistics);
        if let Some(formula) = stop.encoded() {
            details = details.formula(formula.variables, formula.clauses, formula.time);
        }
        Ok(Solved { problem, outcome, details })
    }

    fn write_line(&self, out: &mut dyn Write, solved: &anyhow::Result<Solved>, worst: &mut Exit) -> io::Result<()> {
        note(solved, worst);
        // The line is handed on whole, since each small write to a file would be a system call.
        let mut line = Vec::new();
        match solved {
            Ok(solved) => solved.write(&mut line, self.format)?,
            Err(error) if self.format == Format::Json => {
                Envelope::error(failure::code(error), failure::reason(error)).write(&mut line)?;
            }
            Err(error) => writeln!(line, "error: {}", failure::reason(error))?,
        }
        out.write_all(&line)
    }
}

impl Solved {
    fn write(&self, out: &mut dyn Write, format: Format) -> io::Result<()> {
        let writer = self.details.problem(&self.problem);
        match &self.outcome {
            Outcome::Found(_) => writer.write(out, &ktour::io::answer(&self.outcome)),
            Outcome::Impossible(reason) => {
                let writer = writer.engine(reason.engine().map(Engine::name)).completable(reason.completable());
                writer.write(out, &ktour::io::answer(&self.outcome))
            }
            Outcome::Unknown(reason) => {
                // In text a walk would take lines of its own.
                let writer = writer.walk(reason.walk().filter(|_| format == Format::Json));
                writer.write(out, &Answer::Unknown { code: reason.code(), reason: failure::name_flags(reason) })
            }
        }
    }
}

/// The exit code of one answer. It also raises `worst` to that, and reports an error on stderr.
fn note(solved: &anyhow::Result<Solved>, worst: &mut Exit) -> Exit {
    let exit = match solved.as_ref().map(|solved| &solved.outcome) {
        Ok(Outcome::Found(_)) => Exit::Yes,
        Ok(Outcome::Impossible(_)) => Exit::No,
        Ok(Outcome::Unknown(_)) => Exit::Unknown,
        Err(error) => failure::report(error, false),
    };
    *worst = exit.max(*worst);
    exit
}

fn word(exit: Exit) -> &'static str {
    match exit {
        Exit::Yes => "yes",
        Exit::No => "no",
        Exit::Error => "error",
        Exit::Unknown | Exit::Interrupted => "?",
    }
}

/// Says that a limit on the whole process has ended the batch.
pub fn cut_short(stopped: Stopped) -> Exit {
    remark(format_args!("note: {stopped}, so any later problems were not tried"));
    Exit::Unknown
}
