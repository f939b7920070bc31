//! Writes the answer to a problem: a tour, the reason that there is none, or the reason that it is not known.

use std::io::{self, Write};
use std::time::Duration;

use ktour_problem::Problem;
use ktour_stop::{Shard, Statistics};
use ktour_verify::Tour;
use serde::Serialize;
use serde::ser::SerializeMap;

use super::format::Format;
use super::squares;
use super::tour::write_tour;
use crate::envelope::{Envelope, in_seconds};

/// The code of an infeasible answer that rests only on the word of an outside SAT solver.
const SOLVER_UNSAT: &str = "solver-unsat";

pub(crate) const NONE_PREFIX: &str = "no solution: ";
pub(crate) const UNKNOWN_PREFIX: &str = "unknown: ";

/// The answer to a problem, as it is written.
#[derive(Clone, Debug)]
pub enum Answer<'a> {
    /// A tour was found.
    Found {
        /// The tour.
        tour: &'a Tour,
        /// The name of the engine that found it.
        engine: &'a str,
    },
    /// No tour exists.
    None {
        /// The stable word for the reason. JSON marks `solver-unsat` as `"verified": false`.
        code: &'a str,
        /// The reason in words.
        reason: String,
    },
    /// The question is still open.
    Unknown {
        /// The stable word for the reason.
        code: &'a str,
        /// The reason in words.
        reason: String,
    },
}

/// Writes an [`Answer`] in a format. Only JSON has a place for the details that can be added, apart from a walk.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct AnswerWriter<'a> {
    format: Format,
    problem: Option<&'a Problem>,
    engine: Option<&'a str>,
    seconds: Duration,
    formula: Option<(u64, u64, Duration)>,
    objective: Option<Score>,
    statistics: Option<Statistics>,
    walk: Option<&'a Tour>,
    shard: Option<Shard>,
    completable: Option<u64>,
}

/// How good an optimised tour is.
#[derive(Clone, Copy, Debug, Serialize)]
struct Score {
    #[serde(serialize_with = "without_needless_fraction")]
    value: f64,
    #[serde(serialize_with = "without_needless_fraction")]
    bound: f64,
    optimal: bool,
}

fn without_needless_fraction<S: serde::Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    let whole = *number as u64;
    if whole as f64 == *number { serializer.serialize_u64(whole) } else { serializer.serialize_f64(*number) }
}

/// The value of `stats`: the phases, and then a key for each counter that has a value.
struct StatisticsJson(Statistics);

#[derive(Serialize)]
struct PhaseJson {
    name: &'static str,
    seconds: f64,
}

impl Serialize for StatisticsJson {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let phases = self.0.phases().map(|(phase, time)| PhaseJson { name: phase.name(), seconds: in_seconds(time) });
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("phases", &Vec::from_iter(phases))?;
        self.0.counters().try_for_each(|(counter, count)| object.serialize_entry(counter.name(), &count))?;
        object.end()
    }
}

impl<'a> AnswerWriter<'a> {
    /// A writer that adds no details.
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// The problem that was asked. For a tour, the default is the tour's own.
    pub fn problem(self, problem: impl Into<Option<&'a Problem>>) -> Self {
        Self { problem: problem.into(), ..self }
    }

    /// The name of the engine that showed that there is no tour. A tour comes with its own.
    pub fn engine(self, engine: impl Into<Option<&'a str>>) -> Self {
        Self { engine: engine.into(), ..self }
    }

    /// The wall-clock time that the answer took.
    pub fn seconds(self, seconds: Duration) -> Self {
        Self { seconds, ..self }
    }

    /// The size of the formula that a SAT solver was given, and the time that encoding it took.
    pub fn formula(self, variables: u64, clauses: u64, time: Duration) -> Self {
        Self { formula: Some((variables, clauses, time)), ..self }
    }

    /// The value of an optimised tour, the best value that any tour could have, and whether the tour is optimal.
    pub fn objective(self, value: f64, bound: f64, optimal: bool) -> Self {
        Self { objective: Some(Score { value, bound, optimal }), ..self }
    }

    /// The phases and the counters of the search.
    pub fn statistics(self, statistics: impl Into<Option<Statistics>>) -> Self {
        Self { statistics: statistics.into(), ..self }
    }

    /// The longest walk of a search that gave up, to go with an unknown answer. The formats grid, list and algebraic
    /// show it below the reason, and JSON has it as `walk`.
    pub fn walk(self, walk: impl Into<Option<&'a Tour>>) -> Self {
        Self { walk: walk.into(), ..self }
    }

    /// The shard of the tours that the answer is about, for JSON to record.
    pub fn shard(self, shard: impl Into<Option<Shard>>) -> Self {
        Self { shard: shard.into(), ..self }
    }

    /// How many squares of the problem's beginning can be completed to a tour, to go with the answer that there is none.
    pub fn completable(self, squares: impl Into<Option<u64>>) -> Self {
        Self { completable: squares.into(), ..self }
    }

    /// Writes the answer, and flushes `out`.
    ///
    /// # Errors
    /// If `out` fails, or the format does not [admit](Format::admit) the tour's problem.
    pub fn write(&self, out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
        match answer {
            _ if self.format == Format::Json => self.write_json(out, answer),
            Answer::Found { tour, .. } => return write_tour(out, tour, self.format),
            Answer::None { reason, .. } => writeln!(out, "{NONE_PREFIX}{reason}"),
            Answer::Unknown { reason, .. } => {
                writeln!(out, "{UNKNOWN_PREFIX}{reason}").and_then(|()| self.write_walk(out))
            }
        }?;
        out.flush()
    }

    /// Readers take no text that begins as an unknown answer for a tour. The other formats are for programs alone.
    fn write_walk(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_shown = matches!(self.format, Format::Grid | Format::List | Format::Algebraic);
        let Some(walk) = self.walk.filter(|_| is_shown) else { return Ok(()) };
        writeln!(out, "the longest walk {}:", describe_walk(walk))?;
        write_tour(out, walk, self.format)
    }

    fn write_json(&self, out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
        let (line, tour) = match *answer {
            Answer::Found { tour, engine } => {
                let line = Envelope::found().with("closed", tour.is_closed());
                (line.with_some("partial", tour.is_partial().then_some(true)).with("engine", engine), Some(tour))
            }
            Answer::None { code, ref reason } => {
                let line = Envelope::none(code, reason).with_some("verified", (code == SOLVER_UNSAT).then_some(false));
                (line.with_some("engine", self.engine).with_some("completable", self.completable), None)
            }
            Answer::Unknown { code, ref reason } => (Envelope::unknown(code, reason), None),
        };
        let line = line.with_some("shard", self.shard.map(|shard| shard.to_string()));
        let mut line = line.with_some("objective", self.objective).seconds(self.seconds);
        if let Some((variables, clauses, time)) = self.formula {
            line = line.with("variables", variables).with("clauses", clauses).with_time("encoding_seconds", time);
        }
        line = line.with_some("stats", self.statistics.map(StatisticsJson));
        if let Some(problem) = self.problem.or(tour.map(Tour::problem)) {
            line = line.problem(problem);
        }
        match (tour, self.walk.filter(|_| matches!(answer, Answer::Unknown { .. }))) {
            (Some(tour), _) => line.write_tour(out, tour),
            (None, Some(walk)) => line.write_long(out, "walk", &mut |out| squares::json_steps(out, walk)),
            (None, None) => line.write(out),
        }
    }
}

/// How a walk falls short of a tour, such as "visits 57 of 64 squares".
pub fn describe_walk(walk: &Tour) -> String {
    let (len, total) = (walk.len(), walk.problem().square_count());
    let units = if walk.problem().network().is_none() { "squares" } else { "vertices" };
    if walk.is_partial() {
        format!("visits {len} of {total} {units}")
    } else {
        format!("visits all {total} {units}, but does not close or breaks a rule")
    }
}
