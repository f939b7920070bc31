//! The syntax that TSPLIB's graphs and tours share, and the writer of its tours. See G. Reinelt, "TSPLIB 95".

use std::io::{self, Write};

use ktour_problem::{Board, Domain, Square};
use ktour_verify::Tour;

use crate::json::{self, PROBLEM_TAG};
use crate::text;
use crate::write::Buffered;

const KEYWORDS: [&str; 6] = ["NAME", "TYPE", "COMMENT", "DIMENSION", "EDGE_DATA_FORMAT", "EDGE_WEIGHT_TYPE"];

/// Whether the text starts with a keyword of TSPLIB.
pub(crate) fn starts(text: &str) -> bool {
    let Some((_, first)) = text::lines(text).next() else { return false };
    keyword(first).is_some_and(|(key, _)| {
        let is_known = KEYWORDS.contains(&&*key);
        key.ends_with("_SECTION") || is_known && (first.contains(':') || text.contains("_SECTION"))
    })
}

/// A line's keyword, in upper case, and its value.
pub(crate) fn keyword(line: &str) -> Option<(String, &str)> {
    let line = line.trim_ascii_start();
    let (key, rest) = line.split_at(line.bytes().take_while(|&b| b.is_ascii_alphabetic() || b == b'_').count());
    let value = rest.trim_start();
    (!key.is_empty()).then(|| (key.to_ascii_uppercase(), value.strip_prefix(':').unwrap_or(value).trim()))
}

/// The squares of a board as TSPLIB's nodes, which count from 1, row by row, and skip the holes.
pub(crate) struct Nodes<'a> {
    board: &'a Board,
    holes: Vec<u64>,
    /// For each hole, how many squares come before it.
    before: Vec<u64>,
}

impl<'a> Nodes<'a> {
    pub fn new(board: &'a Board) -> Self {
        let holes: Vec<_> = board.holes().filter_map(|hole| board.index_of(hole)).collect();
        Self { board, before: holes.iter().zip(0..).map(|(index, earlier)| index - earlier).collect(), holes }
    }

    fn node(&self, square: Square) -> u64 {
        let index = square.row() * self.board.cols() + square.col();
        index + 1 - self.holes.partition_point(|&hole| hole < index) as u64
    }

    pub fn square(&self, node: u64) -> Option<Square> {
        let index = || node - 1 + self.before.partition_point(|&squares| squares < node) as u64;
        (1..=self.board.square_count()).contains(&node).then(|| self.board.square_at(index()))
    }
}

pub(crate) fn write_tour(out: &mut Buffered, tour: &Tour) -> io::Result<()> {
    let (problem, kind) = (tour.problem(), if tour.is_closed() { "a closed" } else { "an open" });
    writeln!(out, "NAME : ktour\nCOMMENT : {kind} {}", if tour.is_partial() { "partial path" } else { "tour" })?;
    // TSPLIB's nodes are numbers, so a graph's own names are used only if they are numbers.
    let names = match problem.domain() {
        Domain::Graph(network) if network.is_numeric() => network.names(),
        Domain::Graph(_) => writeln!(out, "COMMENT : vertices by the order of their names").map(|()| &[])?,
        Domain::Grid(_) | Domain::Cuboid(_) => {
            write!(out, "COMMENT : {PROBLEM_TAG} ")?;
            json::write_problem(out, problem).map(|()| &[])?
        }
    };
    writeln!(out, "TYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION", tour.len())?;
    let (nodes, mut digits) = (Nodes::new(problem.board()), itoa::Buffer::new());
    for square in tour.squares() {
        let name = names.get(square.col() as usize).map_or(digits.format(nodes.node(square)), |name| name);
        out.write_all(name.as_bytes())?;
        out.write_all(b"\n")?;
    }
    out.write_all(b"-1\nEOF\n")
}
