//! The command line that asks the page's question, and the board file that it needs.

use std::collections::HashMap;

use ktour::io::{BoardFile, BoardKind, ProblemSpec};
use ktour::{Network, Problem, Square};
use serde_json::{Value, json};

use crate::question::{Question, words};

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

/// The command, and the name of the file that it reads unless a size will do.
pub fn solve_command(problem: &Problem, question: &Question) -> Result<(String, Option<&'static str>), String> {
    let (board, BoardText { name, kind, text }) = (problem.board(), BoardText::of(problem));
    let is_plain = kind == BoardKind::Map && board.holes().len() == 0;
    let spec = if is_plain { ProblemSpec::new() } else { ProblemSpec::new().input(kind).layers(board.layers()) };
    let file = if is_plain { board.clone().into() } else { BoardFile::read(text.as_bytes(), &spec).map_err(words)? };
    let settings = spec.settings().into_iter().chain(spec.unstated(problem, &file));
    let method = [("engine", &question.engine), ("encoding", &question.encoding)];
    let method = method.into_iter().filter(|(_, value)| value.is_some()).map(|(flag, value)| (flag, value.clone()));
    let mut command = format!("ktour solve {}", if is_plain { board.size() } else { name.into() });
    for (flag, value) in settings.map(|(setting, value)| (setting.name(), value)).chain(method) {
        command += &format!(" --{flag}");
        if let Some(value) = value {
            // A value of its own that began with a hyphen would be taken for a flag.
            command.push(if value.starts_with('-') { '=' } else { ' ' });
            command += &quoted(&value)?;
        }
    }
    Ok((command, (!is_plain).then_some(name)))
}

/// A word for a POSIX shell. Coordinates need no quotes, though `shlex` would give them some for their comma.
fn quoted(word: &str) -> Result<String, String> {
    let is_safe = !word.is_empty() && word.chars().all(|mark| mark.is_ascii_alphanumeric() || ",-".contains(mark));
    if is_safe { Ok(word.into()) } else { shlex::try_quote(word).map(Into::into).map_err(words) }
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
