//! Why there is no tour, in words that a chess player follows.

mod colours;
mod counts;
mod forced;
mod graph;

use std::collections::HashSet;
use std::mem::discriminant;

use ktour_problem::{Problem, Square, Vertex};
use ktour_verify::{Deduction, Obstruction};

use crate::ReasonKind;
use crate::case::{Case, Exhaustion};
use crate::{Engine, Reason};

/// A list names at most this many squares.
const LISTED: usize = 6;

/// The words for a rule that needs no graph, and so is seen on a board of any size.
pub(crate) fn geometry(problem: &Problem, rule: &Obstruction) -> Reason {
    if problem.network().is_some() {
        return graph::rule(problem, rule);
    }
    let lines = if problem.board().rows() == 4 { "rows" } else { "columns" };
    match (rule, problem.start().zip(problem.end())) {
        (Obstruction::FewSquares, _) => {
            Reason::new(ReasonKind::TooFewSquares, "a closed tour takes at least three squares")
        }
        (Obstruction::EndsApart, Some((start, end))) => {
            let (piece, [start, end]) = (problem.piece(), [start, end].map(|square| problem.name(square)));
            let text =
                format!("a closed tour ends one move from its start, and {end} is not a {piece} move from {start}");
            Reason::new(ReasonKind::EndsApart, text)
        }
        (Obstruction::Narrow, _) => Reason::new(
            ReasonKind::Disconnected,
            "on a board this narrow a knight moves two squares along it or not at all, so it cannot reach them all",
        ),
        (Obstruction::FourLines, _) => Reason::new(
            ReasonKind::Separator,
            format!(
                "from the two outer {lines} a knight can only move to the two inner ones, so a tour that {} must \
                 alternate between outer and inner squares; it alternates colours too, and so would meet outer squares \
                 of only one colour",
                if problem.is_closed() { "is closed" } else { "has an end on an inner one" }
            ),
        ),
        _ => colours::of_chessboard(problem).unwrap_or_else(searched),
    }
}

pub(crate) fn shortened() -> Reason {
    let text = "a complete search of the squares near the given ends and near the ends of the board shows that \
                however a tour passes through them, it misses one or finishes too early";
    Reason::new(ReasonKind::Search, text)
}

pub(crate) fn obstruction(case: &Case, obstruction: &Obstruction) -> Reason {
    let words = Words(case);
    match obstruction {
        _ if words.problem().network().is_some() => words.of_graph(obstruction),
        Obstruction::FewSquares | Obstruction::EndsApart | Obstruction::Narrow | Obstruction::FourLines => {
            geometry(words.problem(), obstruction)
        }
        Obstruction::Colours => words.colours(),
        Obstruction::FewMoves(vertex) => words.few_moves(*vertex),
        Obstruction::Overfull(vertex) => words.overfull(*vertex),
        Obstruction::ShortCircuit(vertex) => words.short_circuit(*vertex),
        Obstruction::Separator(set) => words.separator(set),
        Obstruction::Pockets(pockets) => words.pockets(pockets),
        Obstruction::Shortage { needy, supply } => words.shortage(needy, supply),
    }
}

pub(crate) fn exhaustion(case: &Case, exhaustion: &Exhaustion) -> Reason {
    let (problem, squares) = (case.legend.problem(), Words(case).squares(&exhaustion.window));
    let [units, tour, ring] = if problem.network().is_some() {
        ["vertices", graph::tour(problem), "cycle"]
    } else {
        ["squares", "tour", "circuit"]
    };
    match squares.get(squares.len() / 2).filter(|_| exhaustion.window.len() < case.circuit.graph.len()) {
        None => searched_in(problem),
        Some(&middle) => Reason::new(
            ReasonKind::Search,
            format!(
                "a complete search of the {} {units} around {} shows that however a {tour} passes through them, it \
                 misses one or closes a {ring} too early",
                squares.len(),
                problem.name(middle),
            ),
        ),
    }
}

/// [`searched`], in the words that fit a graph if the problem is on one.
pub(crate) fn searched_in(problem: &Problem) -> Reason {
    if problem.network().is_some() { graph::searched(problem) } else { searched() }
}

pub(crate) fn searched() -> Reason {
    Reason::new(
        ReasonKind::Search,
        "a complete search shows that every way to choose the moves misses a square or closes a circuit too early",
    )
}

pub(crate) fn gave_up(engine: Engine) -> Reason {
    let text = format!("the {engine} engine gave up; it cannot tell whether a tour exists, and --engine auto can");
    Reason::new(ReasonKind::GaveUp, text)
}

/// Puts the state of a case into words.
struct Words<'a>(&'a Case);

impl Words<'_> {
    fn problem(&self) -> &Problem {
        self.0.legend.problem()
    }

    fn name(&self, square: Square) -> String {
        self.problem().name(square)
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
        self.premise_from(rules.into_iter().map(String::from).collect(), |deduction| {
            String::from(match deduction {
                Deduction::Weights(_) => "strike out the moves that would leave other squares with too few",
                Deduction::Pockets(_) => "put the ends where the tour would otherwise be trapped",
                _ => "follow the forced moves (a square with just two moves left must use both)",
            })
        })
    }

    /// The premise of `rules`, and of the words for each kind of deduction made.
    fn premise_from(&self, mut rules: Vec<String>, words: impl Fn(&Deduction) -> String) -> String {
        let mut kinds = HashSet::new();
        for rule in self.0.journal.deductions().filter(|&step| kinds.insert(discriminant(step))).map(words) {
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        if rules.is_empty() { String::new() } else { format!("{}; then ", rules.join(", and ")) }
    }
}

/// Such as "1 move" or "2 moves".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
