//! Writes a formula as DIMACS, and tests a solver's model against such a file.
//!
//! No clause is kept in memory. The header needs exact counts, so the formula is made twice: once by [`count_clauses`]
//! and again by [`write_dimacs`]. Nothing here is generic, so these loops are compiled with this crate's optimisation.

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;

use ktour_cnf::{Assignment, Lit, Sink, Size, dimacs};
use ktour_problem::Problem;
use ktour_stop::{Stop, Stopped};

use crate::model::Model;
use crate::options::ModelOptions;

/// The clauses between two reports of progress.
const REPORT_INTERVAL: u64 = 1 << 14;

/// The meaning of a formula's variables, and its exact size.
pub fn count_clauses(problem: &Problem, options: &ModelOptions, stop: &Stop) -> Result<(Model, Size), Stopped> {
    stop.report("counting clauses", 0, None);
    let mut size = Size::default();
    Model::encode(problem, options, &mut size, stop).map(|model| (model, size))
}

/// [`Model::shown`], for the comment that lists those variables.
pub fn shown(model: &Model) -> Box<dyn Iterator<Item = Lit> + '_> {
    Box::new(model.shown())
}

/// Writes the header and the clauses. `size` must come from [`count_clauses`].
pub fn write_dimacs(
    problem: &Problem,
    options: &ModelOptions,
    size: Size,
    out: &mut dyn Write,
    stop: &Stop,
) -> io::Result<()> {
    let (total, stop) = (size.clauses as u64, &stop.child());
    let mut sink =
        ReportingWriter { writer: dimacs::Writer::new(out, size.variables as u64, total), done: 0, total, stop };
    match Model::encode(problem, options, &mut sink, stop) {
        Err(stopped) if !sink.writer.has_failed() => Err(io::Error::other(stopped)),
        _ => sink.writer.finish().map(drop),
    }
}

/// A DIMACS writer that reports its progress, and stops the encoder once a write has failed.
struct ReportingWriter<'a> {
    writer: dimacs::Writer<&'a mut dyn Write>,
    done: u64,
    total: u64,
    stop: &'a Stop,
}

impl Sink for ReportingWriter<'_> {
    fn fresh(&mut self) -> Lit {
        self.writer.fresh()
    }

    #[inline]
    fn add(&mut self, clause: &[Lit]) {
        self.writer.add(clause);
        self.done += 1;
        if self.done.is_multiple_of(REPORT_INTERVAL) {
            self.stop.report("writing clauses", self.done, Some(self.total));
            if self.writer.has_failed() {
                self.stop.raise(Stopped::Cancelled);
            }
        }
    }
}

/// Shows `visit` each clause as DIMACS numbers, until it breaks. That counts as a cancellation.
pub fn visit_clauses(
    problem: &Problem,
    options: &ModelOptions,
    visit: &mut dyn FnMut(&[i32]) -> ControlFlow<()>,
    stop: &Stop,
) -> Result<(), Stopped> {
    let stop = &stop.child();
    let mut sink = Visitor { visit, size: Size::default(), numbers: Vec::new(), has_broken: false, stop };
    let encoded = Model::encode(problem, options, &mut sink, stop);
    if sink.has_broken { Err(Stopped::Cancelled) } else { encoded.map(drop) }
}

/// The values of a formula's variables, of which those that `model` lists as positive DIMACS numbers are true.
pub fn assignment(model: &[i32], size: Size) -> Assignment {
    let mut values = vec![false; size.variables as usize];
    for lit in model.iter().filter_map(|&number| Lit::from_dimacs(number)) {
        values.get_mut(lit.index()).into_iter().for_each(|value| *value = lit.is_positive());
    }
    values.into_iter().collect()
}

/// A sink that hands each clause on, and stops the encoder once the visitor has had enough.
struct Visitor<'a> {
    visit: &'a mut dyn FnMut(&[i32]) -> ControlFlow<()>,
    size: Size,
    numbers: Vec<i32>,
    has_broken: bool,
    stop: &'a Stop,
}

impl Sink for Visitor<'_> {
    fn fresh(&mut self) -> Lit {
        self.size.fresh()
    }

    fn add(&mut self, clause: &[Lit]) {
        self.numbers.clear();
        self.numbers.extend(clause.iter().map(|lit| lit.dimacs()));
        if !self.has_broken && (self.visit)(&self.numbers).is_break() {
            self.has_broken = true;
            self.stop.raise(Stopped::Cancelled);
        }
    }
}

/// Whether a file has more clauses than were `written`, whether or not its header counts them.
pub fn has_added_clauses(
    mut clauses: dimacs::Reader<Box<dyn BufRead + '_>>,
    written: u64,
    stop: &Stop,
) -> Result<bool, Stopped> {
    if clauses.header().clauses > written {
        return Ok(true);
    }
    let mut done = 0;
    loop {
        stop.check_at(done)?;
        match clauses.next_clause() {
            Ok(Some(_)) => done += 1,
            Ok(None) => return Ok(false),
            Err(error) => return Ok(matches!(error.fault, dimacs::Fault::TooManyClauses(_))),
        }
    }
}

/// The line of the first clause that `assignment` does not satisfy, if there is one.
///
/// The file is read to its end even then, because damage to the file is the better explanation of a false clause.
pub fn first_false_clause(
    mut clauses: dimacs::Reader<Box<dyn BufRead + '_>>,
    assignment: &Assignment,
    stop: &Stop,
) -> Result<Result<Option<u64>, Stopped>, dimacs::Error> {
    let (total, mut done, mut first) = (clauses.header().clauses, 0u64, None);
    while let Some(clause) = clauses.next_clause()? {
        if !clause.iter().any(|&lit| assignment.holds(lit)) {
            first.get_or_insert(clauses.line());
        }
        done += 1;
        if done.is_multiple_of(REPORT_INTERVAL) {
            stop.report("checking clauses", done, Some(total));
            if let Err(stopped) = stop.check() {
                return Ok(Err(stopped));
            }
        }
    }
    Ok(Ok(first))
}
