//! A problem as a MiniZinc model: its data, and then constraints that are the same for every problem.

use std::io::{self, Write};

use ktour_graph::{Crossings, Graph, MoveGraph, forced_moves};
use ktour_problem::{Domain, Problem, Rule, Symmetry, Vertex};
use ktour_stop::Stop;

use crate::instance::EncoderInput;
use crate::options::SymmetryBreaking;
use crate::schedule::Schedule;

/// The most squares in a MiniZinc model. It lists every square, and no solver could handle nearly this many.
pub const MAX_MINIZINC_SQUARES: u64 = 1_000_000;

const PRINT_SQUARES: &str =
    r#"output ["[" ++ join(", ", ["(\(row[fix(at[t])]),\(col[fix(at[t])]))" | t in 1..n]) ++ "]\n"];"#;
const PRINT_LAYERED: &str = r#"array[SQUARE] of int: layer;
output ["[" ++ join(", ", ["(\(layer[fix(s)]),\(row[fix(s)]),\(col[fix(s)]))" | s in at]) ++ "]\n"];"#;
const PRINT_NAMES: &str = r#"output [join(" ", [name[fix(at[t])] | t in 1..n]) ++ "\n"];"#;

/// Writes a model that MiniZinc runs as it is, and that prints a tour as a list of squares. Its solutions are the
/// directed paths or directed cycles that `breaking` keeps, once each.
///
/// A board of more than a million squares is refused as invalid input, before anything is written.
pub fn write_minizinc(problem: &Problem, breaking: SymmetryBreaking, out: &mut dyn Write) -> io::Result<()> {
    if problem.square_count() > MAX_MINIZINC_SQUARES || MoveGraph::slot_bound(problem) > Graph::MAX_SLOTS.into() {
        let cause =
            format!("the board is too large for a MiniZinc model, which takes up to {MAX_MINIZINC_SQUARES} squares");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    // Clues are constraints of their own here, so no step is fixed beforehand.
    let instance = EncoderInput::new(problem, &[], &Stop::never()).map_err(io::Error::other)?;
    let (head, print) = match problem.domain() {
        Domain::Graph(_) => (include_str!("minizinc/graph.mzn"), PRINT_NAMES),
        Domain::Grid(_) => (include_str!("minizinc/board.mzn"), PRINT_SQUARES),
        Domain::Cuboid(_) => (include_str!("minizinc/board.mzn"), PRINT_LAYERED),
    };
    writeln!(out, "{head}{}{print}", include_str!("minizinc/tour.mzn"))?;
    write_squares(&instance, out)?;
    write_moves(&instance, out)?;
    problem.rules().iter().try_for_each(|rule| write_rule(rule, &instance, out))?;
    write_forced_moves(&instance, out)?;
    if breaking != SymmetryBreaking::None {
        out.write_all(include_bytes!("minizinc/symmetry.mzn"))?;
        write_symmetries(&instance, breaking, out)?;
    }
    Ok(())
}

fn write_squares(instance: &EncoderInput, out: &mut dyn Write) -> io::Result<()> {
    let (problem, graph) = (&instance.problem, instance.graph());
    let (closed, origin) = (problem.is_closed(), problem.origin().first());
    let size = format!("n = {};\nclosed = {closed};", graph.len());
    match problem.domain() {
        Domain::Graph(network) => {
            writeln!(out, "\n{size}")?;
            write_list(out, "name = [", graph.vertices().map(|vertex| quoted(&word(network.name(vertex)))), "];\n")
        }
        Domain::Grid(_) | Domain::Cuboid(_) => {
            let (board, piece) = (problem.board(), problem.domain().piece().expect("a board has a piece"));
            writeln!(out, "\n% This problem: {piece} on {}.\n{size}", board.size())?;
            let mut axes = ["layer", "row", "col"].into_iter().enumerate().skip(board.layers().is_none().into());
            axes.try_for_each(|(axis, name)| {
                let places = board.squares().map(|square| board.locate(square)[axis] + origin);
                write_list(out, &format!("{name} = ["), places, "];\n")
            })
        }
    }
}

fn write_moves(instance: &EncoderInput, out: &mut dyn Write) -> io::Result<()> {
    let (problem, graph, closed) = (&instance.problem, instance.graph(), instance.problem.is_closed());
    writeln!(out, "moves = [")?;
    for successors in &instance.successors {
        write_list(out, "  {", successors.iter().map(|&to| number(to)), "},\n")?;
    }
    writeln!(out, "];")?;
    let schedule = Schedule::pruned(instance, SymmetryBreaking::None, &Stop::never()).map_err(io::Error::other)?;
    for (name, fixed, step) in [("firsts", problem.start(), 0), ("lasts", problem.end(), graph.len() - 1)] {
        let fixed = fixed.and_then(|square| instance.squares().vertex(square));
        // A closed tour with no step fixed is read from its root, so that each cycle is one solution.
        let is_free = problem.end().is_none() && problem.clues().is_empty() && !problem.is_magic();
        let root = instance.root().filter(|_| step == 0 && is_free);
        let allowed = |&vertex: &Vertex| {
            fixed.or(root).is_none_or(|only| only == vertex) && (closed || schedule.allows(vertex, step))
        };
        write_list(out, &format!("{name} = {{"), graph.vertices().filter(allowed).map(number), "};\n")?;
    }
    Ok(())
}

fn write_rule(rule: &Rule, instance: &EncoderInput, out: &mut dyn Write) -> io::Result<()> {
    match rule {
        // The move graph already lacks these.
        Rule::AvoidedMoves(_) => Ok(()),
        // The instance has already removed the competing arcs from `moves`.
        Rule::GivenMoves(_) => Ok(()),
        Rule::Clues(clues) => {
            let mut placed = clues.iter().filter_map(|&(step, at)| Some((step, instance.squares().vertex(at)?)));
            placed.try_for_each(|(step, vertex)| writeln!(out, "constraint at[{step}] = {};", number(vertex)))
        }
        Rule::Invariant(invariant) => {
            out.write_all(include_bytes!("minizinc/invariant.mzn"))?;
            let twins = instance.squares().images(*invariant).map(|image| image.map_or(0, number));
            write_list(out, "twin = [", twins, "];\n")
        }
        // These are among the forced moves.
        Rule::FixedEdges(_) | Rule::UsedMoves(_) | Rule::Beginning(_) => Ok(()),
        Rule::Order(squares) => {
            writeln!(out, "include \"value_precede_chain.mzn\";")?;
            let vertices = squares.iter().filter_map(|&square| instance.squares().vertex(square));
            write_list(out, "constraint value_precede_chain([", vertices.map(number), "], at);\n")
        }
        Rule::Magic => out.write_all(include_bytes!("minizinc/magic.mzn")),
        Rule::Uncrossed => {
            writeln!(out, "predicate joined(int: a, int: b) = next[a] = b \\/ next[b] = a;")?;
            Crossings::new(&instance.problem).pairs(instance.moves()).try_for_each(|[(a, b), (c, d)]| {
                let [a, b, c, d] = [a, b, c, d].map(number);
                writeln!(out, "constraint not (joined({a}, {b}) /\\ joined({c}, {d}));")
            })
        }
    }
}

fn write_forced_moves(instance: &EncoderInput, out: &mut dyn Write) -> io::Result<()> {
    let node = |square| instance.squares().vertex(square).map(number);
    forced_moves(&instance.problem).into_iter().filter_map(|(a, b)| node(a).zip(node(b))).try_for_each(|(a, b)| {
        let back = if instance.is_directed() { String::new() } else { format!(" \\/ next[{b}] = {a}") };
        writeln!(out, "constraint next[{a}] = {b}{back};")
    })
}

fn write_symmetries(instance: &EncoderInput, breaking: SymmetryBreaking, out: &mut dyn Write) -> io::Result<()> {
    let (group, graph) = (Symmetry::all_of(&instance.problem), instance.graph());
    // The outside stays in place.
    let outside = instance.root().is_none().then_some(graph.len() as Vertex);
    writeln!(out, "\nsymmetries = {};", group.len() - 1)?;
    write_list(out, "reverses = [", group[1..].iter().map(|symmetry| symmetry.reverses()), "];\n")?;
    writeln!(out, "image = array2d(1..symmetries, NODE, [")?;
    for &symmetry in &group[1..] {
        let images = graph.vertices().map(|vertex| instance.image(symmetry, vertex)).chain(outside);
        write_list(out, "  ", images.map(number), ",\n")?;
    }
    writeln!(out, "]);")?;
    match breaking {
        SymmetryBreaking::Full => writeln!(out, "compared = [s | s in NODE];"),
        _ => write_list(out, "compared = [", instance.first.or(outside).map(number), "];\n"),
    }
}

/// A vertex's name as it appears in a printed tour: in quotes, unless it is one plain word.
fn word(name: String) -> String {
    if !name.is_empty() && name.chars().all(char::is_alphanumeric) { name } else { quoted(&name) }
}

/// A JSON string literal. If the text has no control character, this is a MiniZinc literal too. Backslashes must be
/// escaped there, because one could begin an interpolated expression.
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
    out: &mut dyn Write,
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
