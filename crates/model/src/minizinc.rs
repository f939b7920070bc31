//! A problem as a MiniZinc model: its data, and then constraints that are the same for every problem.

use std::io::{self, Write};

use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Problem, Symmetry, Vertex};
use ktour_stop::Stop;

use crate::Breaking;
use crate::route::Route;
use crate::schedule::Schedule;

/// A model lists every square, and no solver of MiniZinc comes near this many.
const MAX_SQUARES: u64 = 1_000_000;

const PRINT_SQUARES: &str =
    r#"output ["[" ++ join(", ", ["(\(row[fix(at[t])]),\(col[fix(at[t])]))" | t in 1..n]) ++ "]\n"];"#;
const PRINT_NAMES: &str = r#"output [join(" ", [name[fix(at[t])] | t in 1..n]) ++ "\n"];"#;

/// Writes a model that MiniZinc runs as it is, and that prints a tour as a list of squares. Its solutions are the
/// directed paths or directed cycles that `breaking` keeps, once each.
///
/// A board of more than a million squares is refused as invalid input, before anything is written.
pub fn write_minizinc(problem: &Problem, breaking: Breaking, out: &mut impl Write) -> io::Result<()> {
    if problem.square_count() > MAX_SQUARES || MoveGraph::slot_bound(problem) > Graph::MAX_SLOTS.into() {
        let cause = format!("the board is too large for a MiniZinc model, which takes up to {MAX_SQUARES} squares");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    let route = Route::new(problem, &Stop::never()).map_err(io::Error::other)?;
    let (head, print) = match problem.network() {
        Some(_) => (include_str!("minizinc/graph.mzn"), PRINT_NAMES),
        None => (include_str!("minizinc/board.mzn"), PRINT_SQUARES),
    };
    writeln!(out, "{head}{}{print}", include_str!("minizinc/tour.mzn"))?;
    write_squares(&route, out)?;
    write_moves(&route, out)?;
    write_side_rules(&route, out)?;
    if breaking != Breaking::None {
        out.write_all(include_bytes!("minizinc/symmetry.mzn"))?;
        write_symmetries(&route, breaking, out)?;
    }
    Ok(())
}

fn write_squares(route: &Route, out: &mut impl Write) -> io::Result<()> {
    let (problem, graph) = (&route.problem, route.graph());
    let (closed, origin) = (problem.is_closed(), problem.origin().first());
    if let Some(network) = problem.network() {
        writeln!(out, "\nn = {};\nclosed = {closed};", graph.len())?;
        return write_list(out, "name = [", graph.vertices().map(|vertex| quoted(&word(network.name(vertex)))), "];\n");
    }
    writeln!(out, "\n% This problem: {} on {}x{}.", problem.piece(), problem.board().rows(), problem.board().cols())?;
    writeln!(out, "n = {};\nclosed = {closed};", graph.len())?;
    let squares = || graph.vertices().map(|vertex| route.square(vertex));
    write_list(out, "row = [", squares().map(|square| square.row() + origin), "];\n")?;
    write_list(out, "col = [", squares().map(|square| square.col() + origin), "];\n")
}

fn write_moves(route: &Route, out: &mut impl Write) -> io::Result<()> {
    let (problem, graph, closed) = (&route.problem, route.graph(), route.problem.is_closed());
    writeln!(out, "moves = [")?;
    for successors in &route.successors {
        write_list(out, "  {", successors.iter().map(|&to| number(to)), "},\n")?;
    }
    writeln!(out, "];")?;
    let schedule = Schedule::new(route, Breaking::None);
    for (name, fixed, step) in [("firsts", problem.start(), 0), ("lasts", problem.end(), graph.len() - 1)] {
        let fixed = fixed.and_then(|square| route.vertex(square));
        // A closed tour with no step fixed is read from its root, so that each cycle is one solution.
        let root = route.root().filter(|_| step == 0 && problem.end().is_none() && route.pins.is_empty());
        let allowed = |&vertex: &Vertex| {
            fixed.or(root).is_none_or(|only| only == vertex)
                && schedule.as_ref().is_some_and(|schedule| closed || schedule.allows(vertex, step))
        };
        write_list(out, &format!("{name} = {{"), graph.vertices().filter(allowed).map(number), "};\n")?;
    }
    Ok(())
}

fn write_side_rules(route: &Route, out: &mut impl Write) -> io::Result<()> {
    let problem = &route.problem;
    for (step, vertex) in problem.clues().iter().filter_map(|&(step, square)| Some((step, route.vertex(square)?))) {
        writeln!(out, "constraint at[{step}] = {};", number(vertex))?;
    }
    if let Some(network) = problem.network() {
        for (a, b) in problem.fixed_edges().iter().map(|&(a, b)| (number(a), number(b))) {
            let back = if network.is_directed() { String::new() } else { format!(" \\/ next[{b}] = {a}") };
            writeln!(out, "constraint next[{a}] = {b}{back};")?;
        }
    }
    let Some(images) = route.invariant_images() else { return Ok(()) };
    out.write_all(include_bytes!("minizinc/invariant.mzn"))?;
    write_list(out, "twin = [", images.into_iter().map(|image| image.map_or(0, number)), "];\n")
}

fn write_symmetries(route: &Route, breaking: Breaking, out: &mut impl Write) -> io::Result<()> {
    let (group, graph) = (Symmetry::all_of(&route.problem), route.graph());
    // The outside stays in place.
    let outside = route.root().is_none().then_some(graph.len() as Vertex);
    writeln!(out, "\nsymmetries = {};", group.len() - 1)?;
    write_list(out, "reverses = [", group[1..].iter().map(|symmetry| symmetry.reverses()), "];\n")?;
    writeln!(out, "image = array2d(1..symmetries, NODE, [")?;
    for &symmetry in &group[1..] {
        let images = graph.vertices().map(|vertex| route.image(symmetry, vertex)).chain(outside);
        write_list(out, "  ", images.map(number), ",\n")?;
    }
    writeln!(out, "]);")?;
    match breaking {
        Breaking::Full => writeln!(out, "compared = [s | s in NODE];"),
        _ => write_list(out, "compared = [", route.first.or(outside).map(number), "];\n"),
    }
}

/// A name as a list of vertices has it: in quotes, unless it is one plain word.
fn word(name: String) -> String {
    if !name.is_empty() && name.chars().all(char::is_alphanumeric) { name } else { quoted(&name) }
}

/// A string as JSON writes it and, if it has no control character, as MiniZinc does. There a bare backslash could begin
/// an expression.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_ascii_control() => format!("\\u{:04x}", u32::from(c)),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// MiniZinc counts from 1.
fn number(vertex: Vertex) -> u64 {
    u64::from(vertex) + 1
}

fn write_list(
    out: &mut impl Write,
    open: &str,
    items: impl IntoIterator<Item = impl std::fmt::Display>,
    close: &str,
) -> io::Result<()> {
    write!(out, "{open}")?;
    for (place, item) in items.into_iter().enumerate() {
        let separator = match place {
            0 => "",
            _ if place % 20 == 0 => ",\n  ",
            _ => ", ",
        };
        write!(out, "{separator}{item}")?;
    }
    write!(out, "{close}")
}
