//! Why there is no tour, in words that a chess player follows.

mod colours;
mod counts;
mod forced;

use ktour_board::{Problem, Square, Vertex, notation};
use ktour_verify::Obstruction;

use crate::case::{Case, Exhaustion};
use crate::{Engine, Reason};

/// A list names at most this many squares.
const LISTED: usize = 6;

/// The obstructions that need no graph, and so are seen on a board of any size.
pub(crate) fn at_a_glance(problem: &Problem) -> Option<Reason> {
    if problem.is_closed() && problem.square_count() < 3 {
        return Some(Reason::new("too-few-squares", "a closed tour takes at least three squares"));
    }
    colours::of_chessboard(problem)
}

pub(crate) fn obstruction(case: &Case, obstruction: &Obstruction) -> Reason {
    let words = Words(case);
    match obstruction {
        Obstruction::Colours => words.colours(),
        Obstruction::FewMoves(vertex) => words.few_moves(*vertex),
        Obstruction::Overfull(vertex) => words.overfull(*vertex),
        Obstruction::ShortCircuit(vertex) => words.short_circuit(*vertex),
        Obstruction::Separator(set) => words.separator(set),
        Obstruction::Shortage { needy, supply } => words.shortage(needy, supply),
    }
}

pub(crate) fn exhaustion(case: &Case, exhaustion: &Exhaustion) -> Reason {
    let squares = Words(case).squares(&exhaustion.window);
    match squares.get(squares.len() / 2).filter(|_| exhaustion.window.len() < case.circuit.graph.len()) {
        None => searched(),
        Some(&middle) => Reason::new(
            "search",
            format!(
                "a complete search of the {} squares around {} shows that however a tour passes through them, it \
                 misses one or closes a circuit too early",
                squares.len(),
                notation::name(middle, case.legend.problem()),
            ),
        ),
    }
}

pub(crate) fn searched() -> Reason {
    Reason::new(
        "search",
        "a complete search shows that every way to choose the moves misses a square or closes a circuit too early",
    )
}

pub(crate) fn gave_up(engine: Engine) -> Reason {
    let text = format!("the {engine} engine gave up; it cannot tell whether a tour exists, and --engine auto can");
    Reason::new("gave-up", text)
}

/// Puts the state of a case into words.
struct Words<'a>(&'a Case);

impl Words<'_> {
    fn problem(&self) -> &Problem {
        self.0.legend.problem()
    }

    fn name(&self, square: Square) -> String {
        notation::name(square, self.problem())
    }

    /// The squares that these vertices stand for, in order. The outside is left out.
    fn squares(&self, vertices: &[Vertex]) -> Vec<Square> {
        let mut squares: Vec<_> = vertices.iter().filter_map(|&vertex| self.0.legend.square(vertex)).collect();
        squares.dedup();
        squares
    }

    /// Such as "a1, b3 and 20 more".
    fn list(&self, squares: &[Square]) -> String {
        let shown = if squares.len() > LISTED { LISTED - 2 } else { LISTED };
        let mut names: Vec<_> = squares.iter().take(shown).map(|&square| self.name(square)).collect();
        names.extend((squares.len() > shown).then(|| format!("{} more", squares.len() - shown)));
        match names.split_last() {
            Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
            _ => names.concat(),
        }
    }

    /// The vertices joined to `vertex` by a forced edge.
    fn forced_at(&self, vertex: Vertex) -> Vec<Vertex> {
        let at = self.0.circuit.forced.iter().filter(|&&(a, b)| a == vertex || b == vertex);
        at.map(|&(a, b)| a ^ b ^ vertex).collect()
    }

    /// The squares that are known to be ends of an open tour.
    fn known_ends(&self) -> Vec<Square> {
        let outside = self.0.legend.inside()..self.0.circuit.graph.vertices().end;
        self.squares(&outside.flat_map(|vertex| self.forced_at(vertex)).collect::<Vec<_>>())
    }

    /// What the reader must have done before the contradiction shows, as the opening of a sentence.
    fn premise(&self) -> String {
        let mut rules = Vec::new();
        if !self.problem().given_moves().is_empty() {
            rules.push(if self.0.legend.is_directed() {
                "make the given moves in their directions"
            } else {
                "make the given moves"
            });
        } else if self.problem().is_closed() && self.problem().start().and(self.problem().end()).is_some() {
            rules.push("join the end to the start");
        }
        if !self.0.journal.is_empty() {
            rules.push("follow the forced moves (a square with just two moves left must use both)");
        }
        if self.0.journal.has_counted() {
            rules.push("strike out the moves that would leave other squares with too few");
        }
        if rules.is_empty() { String::new() } else { format!("{}; then ", rules.join(", and ")) }
    }
}

/// Such as "1 move" or "2 moves".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
