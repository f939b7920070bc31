//! Writes tours on their own, without the details of how they were found.

use std::io::{self, Write};

use ktour_problem::{Domain, Problem, SerialProblem};
use ktour_stop::Shard;
use ktour_verify::Tour;

use super::format::{Format, Unwritable};
use super::{buffered, squares};
use crate::{Envelope, moves, tsplib};

/// Writes one tour, and flushes `out`. The formats JSON and moves carry the problem too.
///
/// # Errors
/// If `out` fails, or the format does not [admit](Format::admit) the tour's problem.
pub fn write_tour(out: &mut dyn Write, tour: &Tour, format: Format) -> io::Result<()> {
    buffered(out, |out| match (format, tour.problem().domain()) {
        (Format::Json, _) => {
            let head = Envelope::new().with_some("partial", tour.is_partial().then_some(true));
            head.problem(tour.problem()).write_tour(out, tour)
        }
        (Format::Tsplib, _) => tsplib::write_tour(out, tour),
        (Format::Grid, Domain::Graph(network)) => squares::vertices(out, tour, network, ["", "\n", " "], false),
        (Format::Grid, _) => squares::grid(out, tour),
        (Format::List, Domain::Graph(network)) => squares::vertices(out, tour, network, ["[", "]\n", ", "], false),
        (Format::List, _) => squares::coordinates(out, tour, ["(", ")", ", "]).and_then(|()| writeln!(out)),
        (Format::Algebraic, Domain::Grid(_)) => squares::algebraic(out, tour).and_then(|()| writeln!(out)),
        (Format::Moves, Domain::Grid(_) | Domain::Cuboid(_)) => moves::write(out, tour),
        (Format::Asp, Domain::Grid(_)) => squares::facts(out, tour),
        (Format::Algebraic | Format::Asp, Domain::Cuboid(_)) => {
            Err(io::Error::other(Unwritable::NeedsRectangle(format)))
        }
        (Format::Algebraic | Format::Moves | Format::Asp, Domain::Graph(_)) => {
            Err(io::Error::other(Unwritable::NeedsBoard(format)))
        }
    })?;
    out.flush()
}

/// Writes many tours of one problem, one after another.
///
/// A blank line separates grids, and two separate boxes. In JSON each line carries the problem, so that any line can be verified alone.
#[derive(Clone, Debug)]
#[must_use]
pub struct TourWriter {
    format: Format,
    problem: Problem,
    seed: Option<u64>,
    shard: Option<Shard>,
    /// What every line of JSON starts with. It is made for the first tour.
    json_head: Option<Envelope>,
    needs_blank_line: bool,
}

impl TourWriter {
    /// A writer of tours of `problem`.
    pub fn new(format: Format, problem: &Problem) -> Self {
        Self { format, problem: problem.clone(), seed: None, shard: None, json_head: None, needs_blank_line: false }
    }

    /// The seed that the tours were drawn with, for JSON to record.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// The shard that the tours are of, for JSON to record.
    pub fn shard(self, shard: impl Into<Option<Shard>>) -> Self {
        Self { shard: shard.into(), ..self }
    }

    /// Writes the next tour.
    ///
    /// # Errors
    /// As for [`write_tour`].
    pub fn write(&mut self, out: &mut dyn Write, tour: &Tour) -> io::Result<()> {
        if self.format == Format::Json {
            // The released format has the problem's keys in alphabetical order, which `json!` gives.
            let head = self.json_head.get_or_insert_with(|| {
                let head = Envelope::new().with_some("seed", self.seed);
                let head = head.with_some("shard", self.shard.map(|shard| shard.to_string()));
                let head = head.with("origin", self.problem.origin().first());
                head.with("problem", serde_json::json!(SerialProblem::of(&self.problem)))
            });
            return head.write_tour(out, tour);
        }
        if self.needs_blank_line {
            out.write_all(if self.problem.board().layers().is_some() { b"\n\n" } else { b"\n" })?;
        }
        self.needs_blank_line = self.format == Format::Grid && self.problem.network().is_none();
        write_tour(out, tour, self.format)
    }
}
