//! Answers and tables, as text and as JSON. Each JSON result is one object on one line.

use std::io::{self, Write};

use ktour_problem::{Network, SerialProblem, Square};
use ktour_stop::Stopped;

use crate::plan::in_words;
use crate::space::place;
use crate::{Answer, MAX_PATH, Place, Space, Table};

/// The version of the JSON results.
const SCHEMA: u32 = 1;

/// Writes an answer in words.
pub fn text(out: &mut dyn Write, space: &Space, answer: &Answer) -> io::Result<()> {
    let route = match answer {
        Answer::Found(route) => route,
        Answer::None(miss) => return writeln!(out, "no: {miss}"),
    };
    writeln!(out, "yes: {}", in_words(route.moves()))?;
    let Some(path) = route.path() else { return writeln!(out, "(a path of over {MAX_PATH} moves is not listed)") };
    separated(out, path.iter(), " -> ", |out, &at| write!(out, "{}", space.name(at)))?;
    writeln!(out)
}

/// Writes an answer as JSON.
pub fn json(out: &mut dyn Write, space: &Space, answer: &Answer, seconds: f64) -> io::Result<()> {
    match answer {
        Answer::Found(route) => {
            write!(out, r#"{{"schema":{SCHEMA},"status":"found","moves":{}"#, route.moves())?;
            about(out, space, seconds)?;
            if let Some(path) = route.path() {
                write!(out, r#","path":["#)?;
                separated(out, path.iter(), ",", |out, &at| json_place(out, space, at))?;
                write!(out, "]")?;
            }
        }
        Answer::None(miss) => {
            refusal(out, "none", miss.code(), &miss.to_string())?;
            miss.fewest().map_or(Ok(()), |fewest| write!(out, r#","fewest":{fewest}"#))?;
            about(out, space, seconds)?;
        }
    }
    writeln!(out, "}}")
}

/// Writes that a limit was reached.
pub fn unknown(out: &mut dyn Write, stopped: Stopped, json: bool) -> io::Result<()> {
    if !json {
        return writeln!(out, "unknown: {stopped}");
    }
    refusal(out, "unknown", stopped.code(), &stopped.to_string())?;
    writeln!(out, "}}")
}

/// Writes a table as a grid, with `#` for a hole and `.` for a square not reached, or a graph's as a line a vertex.
pub fn table_text(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let (space, board) = (Space::Finite(table.problem().clone()), table.problem().board());
    if space.network().is_some() {
        return board.squares().try_for_each(|at| {
            writeln!(out, "{} {}", space.name(place(at)), table.get(at).map_or(".".into(), |moves| moves.to_string()))
        });
    }
    let width = table.farthest().unwrap_or(0).to_string().len();
    (0..board.rows()).try_for_each(|row| {
        separated(out, (0..board.cols()).map(|col| Square::new(row, col)), " ", |out, at| match table.get(at) {
            Some(moves) => write!(out, "{moves:width$}"),
            None => write!(out, "{:>width$}", if board.contains(at) { '.' } else { '#' }),
        })?;
        writeln!(out)
    })
}

/// Writes a table as JSON: a list of rows, or for a graph an object by vertex name. `null` is not reached.
pub fn table_json(out: &mut dyn Write, table: &Table, seconds: f64) -> io::Result<()> {
    let (space, board) = (Space::Finite(table.problem().clone()), table.problem().board());
    match table.farthest() {
        Some(farthest) => write!(out, r#"{{"schema":{SCHEMA},"status":"found","farthest":{farthest}"#)?,
        None => refusal(out, "none", "length", "no square is reached in that many moves")?,
    }
    write!(out, r#","from":"#)?;
    json_place(out, &space, place(table.from()))?;
    about(out, &space, seconds)?;
    let distance = |out: &mut dyn Write, at| match table.get(at) {
        Some(moves) => write!(out, "{moves}"),
        None => write!(out, "null"),
    };
    if let Some(network) = space.network() {
        write!(out, r#","distances":{{"#)?;
        separated(out, 0..network.vertex_count() as u32, ",", |out, vertex| {
            write!(out, "{}:", quoted(&network.name(vertex)))?;
            distance(out, Network::square(vertex))
        })?;
        return writeln!(out, "}}}}");
    }
    write!(out, r#","distances":[["#)?;
    separated(out, 0..board.rows(), "],[", |out, row| {
        separated(out, 0..board.cols(), ",", |out, col| distance(out, Square::new(row, col)))
    })?;
    writeln!(out, "]]}}")
}

fn quoted(text: &str) -> serde_json::Value {
    text.into()
}

fn refusal(out: &mut dyn Write, status: &str, code: &str, reason: &str) -> io::Result<()> {
    write!(out, r#"{{"schema":{SCHEMA},"status":"{status}","reason":{},"code":"{code}""#, quoted(reason))
}

/// The keys that every answer has.
fn about(out: &mut dyn Write, space: &Space, seconds: f64) -> io::Result<()> {
    write!(out, r#","seconds":{seconds:.6}"#)?;
    match space {
        Space::Infinite(piece) => write!(out, r#","board":"infinite","piece":"{piece}""#),
        Space::Finite(problem) => {
            write!(out, r#","origin":{},"problem":"#, problem.origin().first())?;
            Ok(serde_json::to_writer(out, &SerialProblem::of(problem))?)
        }
    }
}

fn json_place(out: &mut dyn Write, space: &Space, [row, col]: Place) -> io::Result<()> {
    let first = match (space, space.network()) {
        (_, Some(network)) if network.is_numeric() => return write!(out, "{}", network.name(col as u32)),
        (_, Some(network)) => return write!(out, "{}", quoted(&network.name(col as u32))),
        (Space::Finite(problem), None) => i128::from(problem.origin().first()),
        (Space::Infinite(_), None) => 0,
    };
    write!(out, "[{},{}]", row + first, col + first)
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
