//! Routes and tables of distances, as text and as JSON.

use std::io::{self, Write};
use std::ops::Range;
use std::time::Duration;

use ktour_formats::Envelope;
use ktour_problem::{Board, Domain, Network, Problem, Square};
use serde::Serialize;

use crate::distances::{Distances, DistancesOutcome};
use crate::route::{ReachOutcome, Route, in_words};
use crate::terrain::{Extent, Point, Terrain};

impl ReachOutcome {
    /// Writes the number of moves and the path, or the reason that there is none.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let route = match self {
            Self::Found(route) => route,
            Self::Impossible(reason) => return writeln!(out, "no: {reason}"),
            Self::Unknown(stopped) => return writeln!(out, "unknown: {stopped}"),
        };
        writeln!(out, "yes: {}", in_words(route.moves()))?;
        match route.path() {
            Some(path) => separated(out, path.iter(), " -> ", |out, &at| write!(out, "{}", route.terrain.name(at)))?,
            None => write!(out, "(a path of over {} moves is not listed)", Route::MAX_LISTED)?,
        }
        writeln!(out)
    }

    /// Writes the outcome as one line of JSON, with the `time` that it took.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut dyn Write, time: Duration) -> io::Result<()> {
        let with_question = |head: Envelope, terrain: &Terrain| match &terrain.0 {
            Extent::Finite(problem) => head.seconds(time).problem(problem),
            Extent::Infinite(piece) => head.seconds(time).with("board", "infinite").with("piece", piece.to_string()),
        };
        match self {
            Self::Found(route) => {
                let head = with_question(Envelope::found().with("moves", route.moves()), &route.terrain);
                let Some(path) = route.path() else { return head.write(out) };
                head.write_long(out, "path", &mut |out| {
                    json_list(out, path.iter(), |out, &at| {
                        Ok(serde_json::to_writer(out, &json_point(route.terrain.problem(), at))?)
                    })
                })
            }
            Self::Impossible(reason) => {
                let head = Envelope::none(reason.code(), reason).with_some("fewest", reason.fewest());
                with_question(head, &reason.terrain).write(out)
            }
            Self::Unknown(stopped) => Envelope::unknown(stopped.code(), stopped).write(out),
        }
    }
}

impl DistancesOutcome {
    /// Writes a grid with `#` for a hole and `.` for a square out of reach, or for a graph a line for each vertex.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Found(distances) => table_text(out, distances),
            Self::Unknown(stopped) => ReachOutcome::Unknown(*stopped).write_text(out),
        }
    }

    /// Writes the outcome as one line of JSON, with the `time` that it took.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, out: &mut dyn Write, time: Duration) -> io::Result<()> {
        let distances = match self {
            Self::Found(distances) => distances,
            Self::Unknown(stopped) => return ReachOutcome::Unknown(*stopped).write_json(out, time),
        };
        let head = match distances.farthest() {
            Some(farthest) => Envelope::found().with("farthest", farthest),
            None => Envelope::none("length", "no square is reached in that many moves"),
        };
        let problem = distances.problem();
        let head = head.with("from", json_point(Some(problem), distances.source().into()));
        head.seconds(time).problem(problem).write_long(out, "distances", &mut |out| table_json(out, distances))
    }
}

fn table_text(out: &mut dyn Write, distances: &Distances) -> io::Result<()> {
    let problem = distances.problem();
    let (board, width) = (problem.board(), distances.farthest().unwrap_or(0).to_string().len());
    let cell = |out: &mut dyn Write, at, width: usize| match distances.get(at) {
        Some(moves) => write!(out, "{moves:width$}"),
        None => write!(out, "{:>width$}", if board.contains(at) { '.' } else { '#' }),
    };
    match problem.domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => separated(out, layers(board), "\n\n", |out, rows| {
            separated(out, rows, "\n", |out, row| {
                separated(out, 0..board.cols(), " ", |out, col| cell(out, Square::new(row, col), width))
            })
        }),
        Domain::Graph(_) => separated(out, board.squares(), "\n", |out, at| {
            write!(out, "{} ", problem.name(at)).and_then(|()| cell(out, at, 0))
        }),
    }?;
    writeln!(out)
}

/// The rows of each layer.
fn layers(board: &Board) -> impl Iterator<Item = Range<u64>> {
    let [layers, height, _] = board.sides();
    (0..layers).map(move |layer| layer * height..(layer + 1) * height)
}

/// A list of rows, for a box a list of such layers, or for a graph an object by vertex name.
fn table_json(out: &mut dyn Write, distances: &Distances) -> io::Result<()> {
    let cell = |out: &mut dyn Write, at| match distances.get(at) {
        Some(moves) => write!(out, "{moves}"),
        None => write!(out, "null"),
    };
    let board = distances.problem().board();
    let layer = |out: &mut dyn Write, rows: Range<u64>| {
        json_list(out, rows, |out, row| json_list(out, 0..board.cols(), |out, col| cell(out, Square::new(row, col))))
    };
    match distances.problem().domain() {
        Domain::Grid(_) => layer(out, 0..board.rows()),
        Domain::Cuboid(_) => json_list(out, layers(board), layer),
        Domain::Graph(network) => {
            write!(out, "{{")?;
            separated(out, 0..network.vertex_count() as u32, ",", |out, vertex| {
                write!(out, "{}:", serde_json::Value::from(network.name(vertex)))?;
                cell(out, Network::square(vertex))
            })?;
            write!(out, "}}")
        }
    }
}

/// Coordinates counted from the problem's origin, or the name of a vertex.
#[derive(Serialize)]
#[serde(untagged)]
enum JsonPoint {
    Square([i128; 2]),
    Layered([u64; 3]),
    Number(u64),
    Name(String),
}

fn json_point(problem: Option<&Problem>, at: Point) -> JsonPoint {
    if let Some((problem, square)) = problem.filter(|problem| problem.board().layers().is_some()).zip(at.to_square()) {
        return JsonPoint::Layered(problem.board().locate(square).map(|number| number + problem.origin().first()));
    }
    let Some(network) = problem.and_then(Problem::network) else {
        return JsonPoint::Square(at.0.map(|n| n + problem.map_or(0, |problem| i128::from(problem.origin().first()))));
    };
    let name = network.name(at.col() as u32);
    name.parse().ok().filter(|_| network.is_numeric()).map_or(JsonPoint::Name(name), JsonPoint::Number)
}

fn json_list<T>(
    out: &mut dyn Write,
    items: impl Iterator<Item = T>,
    item: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    separated(out, items, ",", item)?;
    out.write_all(b"]")
}

fn separated<T>(
    out: &mut dyn Write,
    items: impl Iterator<Item = T>,
    separator: &str,
    mut item: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, each) in items.enumerate() {
        if index > 0 {
            out.write_all(separator.as_bytes())?;
        }
        item(out, each)?;
    }
    Ok(())
}
