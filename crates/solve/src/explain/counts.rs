//! Words for the arguments that count pieces or moves.

use ktour_board::Vertex;
use ktour_search::separator;

use super::{Words, count};
use crate::Reason;

impl Words<'_> {
    pub(super) fn separator(&self, set: &[Vertex]) -> Reason {
        let (premise, inside) = (self.premise(), self.0.legend.inside());
        let squares = self.squares(set);
        let mut pieces = separator::pieces(&self.0.circuit.graph, set);
        pieces.retain(|piece| piece[0] < inside);
        if pieces.len() < 2 {
            return self.few_moves(inside);
        }
        if squares.is_empty() {
            let [first, second] = [0, 1].map(|piece| self.list(&self.squares(&pieces[piece][..1])));
            let piece = self.problem().piece();
            let text = format!(
                "{premise}the board falls into separate parts: no run of {piece} moves leads from {first} to {second}"
            );
            return Reason::new("disconnected", text);
        }
        let gates = match squares.len() {
            1 => self.list(&squares),
            many => format!("the {many} squares {}", self.list(&squares)),
        };
        let through = if squares.len() == 1 { "that square" } else { "those squares" };
        let ends_inside = !self.problem().is_closed() && set.last().is_some_and(|&last| last < inside);
        let parts = if ends_inside {
            format!("{} in which the tour can neither start nor end", count(pieces.len() - 1, "separate part"))
        } else {
            count(pieces.len(), "separate part")
        };
        let given_end =
            [self.problem().start(), self.problem().end()].iter().flatten().any(|end| squares.contains(end));
        let tour = match (self.problem().is_closed(), given_end) {
            (true, _) => "a closed tour",
            (false, true) => "a tour with the given ends",
            (false, false) => "a tour",
        };
        let text = format!(
            "{premise}taking away {gates} leaves {parts}; {tour} can pass in and out of a part only through \
             {through}, once each, which is not enough to visit them all"
        );
        Reason::new("separator", text)
    }

    pub(super) fn shortage(&self, needy: &[Vertex], supply: &[Vertex]) -> Reason {
        let (needy, supply) = (self.squares(needy), self.squares(supply));
        let wanted = match (self.0.legend.is_directed(), self.problem().is_closed()) {
            (true, _) => "a way in and a way out each",
            (false, true) => "two moves each",
            (false, false) => "two moves each, or one at an end of the tour",
        };
        let text = format!(
            "{}there are not enough moves to go round: {} ({}) need {wanted}, but nearly all their moves lead to \
             the same {} ({}), which can take only two each",
            self.premise(),
            count(needy.len(), "square"),
            self.list(&needy),
            count(supply.len(), "square"),
            self.list(&supply),
        );
        Reason::new("move-shortage", text)
    }
}
