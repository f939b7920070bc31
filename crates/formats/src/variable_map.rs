//! The variable map of a formula, as JSON: what each position variable and each move variable says.

use std::io::{self, Write};

use ktour_cnf::Lit;
use ktour_problem::{Domain, Problem, Square, notation};

use crate::envelope::Envelope;

/// Writes the map. `positions` gives each variable with its square and step, and `moves` each with its two squares.
pub fn write(
    out: &mut dyn Write,
    problem: &Problem,
    positions: &mut dyn Iterator<Item = (Lit, Square, u64)>,
    moves: &mut dyn Iterator<Item = (Lit, Square, Square)>,
) -> io::Result<()> {
    let name = |square| json_name(problem, square);
    let mut positions =
        positions.map(|(lit, at, step)| format!(r#"{{"var":{},"square":{},"step":{step}}}"#, lit.dimacs(), name(at)));
    let mut moves =
        moves.map(|(lit, from, to)| format!(r#"{{"var":{},"from":{},"to":{}}}"#, lit.dimacs(), name(from), name(to)));
    Envelope::new().problem(problem).write_long(out, "at", &mut |out| {
        write_array(out, &mut positions)?;
        out.write_all(b",\"move\":")?;
        write_array(out, &mut moves)
    })
}

/// A square as a tour in JSON has it.
fn json_name(problem: &Problem, square: Square) -> String {
    match problem.domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => {
            format!("[{}]", notation::coordinates(square, problem.board(), problem.origin()))
        }
        Domain::Graph(network) if network.is_numeric() => network.name(square.col() as u32),
        Domain::Graph(network) => serde_json::Value::from(network.name(square.col() as u32)).to_string(),
    }
}

/// Puts each element on a line of its own, so that `grep` can find a variable.
fn write_array(out: &mut dyn Write, elements: &mut dyn Iterator<Item = String>) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, element) in elements.enumerate() {
        write!(out, "{}\n{element}", if index == 0 { "" } else { "," })?;
    }
    out.write_all(b"\n]")
}
