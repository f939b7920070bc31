//! Words for the contradictions that forced moves lead to.

use std::collections::HashMap;

use ktour_problem::{Square, Vertex};

use ktour_verify::Obstruction;

use super::{Words, geometry};
use crate::Reason;
use crate::ReasonKind;

impl Words<'_> {
    pub(super) fn few_moves(&self, vertex: Vertex) -> Reason {
        let (problem, piece) = (self.problem(), self.problem().piece());
        let Some(square) = self.0.legend.square(vertex) else { return self.no_ends() };
        let name = self.name(square);
        let all: Vec<_> = problem.moves().from(square).filter(|&to| problem.board().contains(to)).collect();
        let text = match all[..] {
            [] if problem.square_count() > 1 => format!("no {piece} move leads to {name} or from it"),
            [] => return geometry(problem, &Obstruction::FewSquares),
            [only] if problem.is_closed() => {
                format!("{name} has only one move, to {}, and a closed tour needs one in and one out", self.name(only))
            }
            [only] => format!(
                "{name} has only one move, to {}, so a tour must start or end there, but {}",
                self.name(only),
                self.why_no_end()
            ),
            _ => self.moves_lost(vertex, square, all),
        };
        Reason::new(ReasonKind::TooFewMoves, text)
    }

    fn moves_lost(&self, vertex: Vertex, square: Square, mut lost: Vec<Square>) -> String {
        let kept = self.squares(self.0.circuit.graph.neighbours(vertex));
        lost.retain(|to| !kept.contains(to));
        let lack = match (self.0.legend.is_directed(), self.problem().is_closed() || kept.is_empty()) {
            (true, _) => if vertex.is_multiple_of(2) { "no way in" } else { "no way out" }.to_owned(),
            (false, true) => "no way in and out".to_owned(),
            (false, false) => format!("one move left and cannot be an end, since {}", self.why_no_end()),
        };
        format!(
            "{}{} has {lack}: a move between it and {} is ruled out, because that square has its two moves \
             already or the move would close a circuit too early",
            self.premise(),
            self.name(square),
            self.list(&lost).replace(" and ", " or "),
        )
    }

    fn why_no_end(&self) -> String {
        match self.known_ends()[..] {
            [first, second] => format!("the ends have to be {} and {}", self.name(first), self.name(second)),
            [end] => format!("one end has to be {}, and the colours do not let this be the other", self.name(end)),
            _ => "both ends have to be on the colour that has more squares".to_owned(),
        }
    }

    /// The outside has too few edges.
    fn no_ends(&self) -> Reason {
        match self.problem().start().zip(self.problem().end()) {
            _ if self.0.legend.clash().is_some() => self.colours(),
            Some(_) if self.problem().is_closed() => geometry(self.problem(), &Obstruction::EndsApart),
            _ => Reason::new(
                ReasonKind::TooFewMoves,
                format!("{}no square is left for the tour to end on", self.premise()),
            ),
        }
    }

    pub(super) fn overfull(&self, vertex: Vertex) -> Reason {
        let forced = self.forced_at(vertex);
        let Some(square) = self.0.legend.square(vertex) else {
            let ends = self.known_ends();
            let limit = if ends.len() > 2 {
                "a tour has only two"
            } else {
                "their colours are alike, and those of the ends must differ"
            };
            let text = format!("{}{} would each have to be an end, but {limit}", self.premise(), self.list(&ends));
            return Reason::new(ReasonKind::TooManyEnds, text);
        };
        let mut partners = self.squares(&forced);
        partners.retain(|&other| other != square);
        let limit = match (self.0.legend.is_directed(), partners.len() < forced.len()) {
            (true, _) if vertex.is_multiple_of(2) => "only one move can lead into it",
            (true, _) => "only one move can lead out of it",
            (false, true) => "as an end of the tour it has only one move",
            (false, false) => "a tour enters and leaves a square only once",
        };
        let (premise, name, partners) = (self.premise(), self.name(square), self.list(&partners));
        Reason::new(ReasonKind::OverusedSquare, format!("{premise}{name} has to be joined to {partners}, but {limit}"))
    }

    /// The squares of the forced circuit through `first`, and whether it passes through the outside.
    pub(super) fn forced_ring(&self, first: Vertex) -> (Vec<Square>, bool) {
        let mut forced = HashMap::<_, Vec<_>>::new();
        for &(a, b) in &self.0.circuit.forced {
            forced.entry(a).or_default().push(b);
            forced.entry(b).or_default().push(a);
        }
        // The edges forced last may branch off the circuit, but each vertex's first two lie on it.
        let (mut ring, mut before) = (vec![first], None);
        while let Some(&at) = ring.last() {
            let next = forced[&at].iter().take(2).copied().find(|&next| Some(next) != before);
            let Some(next) = next.filter(|&next| next != first && ring.len() < forced.len()) else { break };
            before = Some(at);
            ring.push(next);
        }
        let outside = ring.iter().position(|&vertex| vertex >= self.0.legend.inside());
        ring.rotate_left(outside.unwrap_or(0));
        let mut squares = self.squares(&ring);
        if squares.len() > 1 && squares.first() == squares.last() {
            squares.pop();
        }
        (squares, outside.is_some())
    }

    pub(super) fn short_circuit(&self, first: Vertex) -> Reason {
        let (squares, is_path) = self.forced_ring(first);
        let (shape, total) = (if is_path { "path from end to end" } else { "circuit" }, self.problem().square_count());
        let (premise, count, list) = (self.premise(), squares.len(), self.list(&squares));
        Reason::new(
            ReasonKind::ShortCircuit,
            format!("{premise}the moves make a {shape} through {list}, only {count} of the {total} squares"),
        )
    }
}
