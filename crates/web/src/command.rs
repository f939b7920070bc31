//! The command line that asks the page's question, and the board file that it needs.

use std::collections::HashMap;

use ktour::io::{BoardFile, BoardKind, ProblemSpec};
use ktour::{Network, Problem, Square};
use serde_json::{Value, json};

use crate::question::{Question, error_text};

/// A file that states a board or a graph, with the rules for which there is no flag.
pub struct BoardText {
    name: &'static str,
    kind: BoardKind,
    pub text: String,
}

impl BoardText {
    pub fn of(problem: &Problem) -> Self {
        let (name, kind, text) = match problem.network() {
            Some(network) if !problem.fixed_edges().is_empty() => ("graph.hcp", BoardKind::Hcp, hcp(problem, network)),
            Some(network) => ("graph.json", BoardKind::NodeLink, node_link(network)),
            None if !problem.given_moves().is_empty() => ("board.lp", BoardKind::Asp, facts(problem)),
            None if !problem.clues().is_empty() => ("board.txt", BoardKind::Clues, grid(problem)),
            None => ("board.txt", BoardKind::Map, grid(problem)),
        };
        Self { name, kind, text }
    }
}

/// The commands that solve a problem and check its proof, and the file that they read unless a size will do.
pub struct Commands {
    pub solve: String,
    pub check: String,
    pub file: Option<&'static str>,
}

pub fn commands(problem: &Problem, question: &Question) -> Result<Commands, String> {
    let (board, BoardText { name, kind, text }) = (problem.board(), BoardText::of(problem));
    let is_plain = kind == BoardKind::Map && board.holes().len() == 0;
    let spec = if is_plain { ProblemSpec::new() } else { ProblemSpec::new().input(kind).layers(board.layers()) };
    let file =
        if is_plain { board.clone().into() } else { BoardFile::read(text.as_bytes(), &spec).map_err(error_text)? };
    let settings = spec.settings().into_iter().chain(spec.unstated(problem, &file));
    let mut subject = if is_plain { board.size() } else { name.into() };
    for (setting, value) in settings {
        subject += &flag(setting.name(), value.as_deref())?;
    }
    let mut solve = format!("ktour solve {subject}");
    for (name, value) in [("engine", &question.engine), ("encoding", &question.encoding)] {
        if value.is_some() {
            solve += &flag(name, value.as_deref())?;
        }
    }
    Ok(Commands { solve, check: format!("ktour check why.proof --board {subject}"), file: (!is_plain).then_some(name) })
}

/// A flag and its value, after a blank.
fn flag(name: &str, value: Option<&str>) -> Result<String, String> {
    let Some(value) = value else { return Ok(format!(" --{name}")) };
    // A value that began with a hyphen would be taken for a flag if it stood alone.
    Ok(format!(" --{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value)?))
}

/// A word for a POSIX shell. Coordinates need no quotes, though `shlex` would give them some for their comma.
fn quoted(word: &str) -> Result<String, String> {
    let is_safe = !word.is_empty() && word.chars().all(|mark| mark.is_ascii_alphanumeric() || ",-".contains(mark));
    if is_safe { Ok(word.into()) } else { shlex::try_quote(word).map(Into::into).map_err(error_text) }
}

/// A map, or a clue grid if there are clues. The layers of a box follow each other.
fn grid(problem: &Problem) -> String {
    let (board, has_clues) = (problem.board(), !problem.clues().is_empty());
    let steps: HashMap<_, _> = problem.clues().iter().map(|&(step, square)| (square, step)).collect();
    let mut text = String::new();
    for square in (0..board.rows() * board.cols()).map(|cell| board.square_at(cell)) {
        match steps.get(&square) {
            Some(step) => text += &step.to_string(),
            None => text.push(if board.contains(square) { '.' } else { '#' }),
        }
        text += if square.col() + 1 == board.cols() {
            "\n"
        } else if has_clues {
            " "
        } else {
            ""
        };
    }
    text
}

fn facts(problem: &Problem) -> String {
    let name = |square: Square| format!("{},{}", square.row() + 1, square.col() + 1);
    let holes = problem.board().holes().map(|hole| format!("forbidden({}).\n", name(hole)));
    let given = problem.given_moves().iter().map(|&(from, to)| format!("givenmove({},{}).\n", name(from), name(to)));
    format!("size({}).\n{}", problem.board().rows(), String::from_iter(holes.chain(given)))
}

fn hcp(problem: &Problem, network: &Network) -> String {
    let line = |(from, to): (u32, u32)| format!("{} {}\n", from + 1, to + 1);
    let edges = String::from_iter(network.edges().map(line));
    let fixed = String::from_iter(problem.fixed_edges().iter().copied().map(line));
    let head = format!("TYPE : HCP\nDIMENSION : {}\nEDGE_DATA_FORMAT : EDGE_LIST", network.vertex_count());
    format!("{head}\nEDGE_DATA_SECTION\n{edges}-1\nFIXED_EDGES_SECTION\n{fixed}-1\nEOF\n")
}

fn node_link(network: &Network) -> String {
    let nodes = (0..network.vertex_count() as u32).map(|vertex| json!({"id": network.name(vertex)}));
    let links = network.edges().map(|(from, to)| json!({"source": network.name(from), "target": network.name(to)}));
    json!({"directed": network.is_directed(), "nodes": Value::from_iter(nodes), "links": Value::from_iter(links)})
        .to_string()
}
