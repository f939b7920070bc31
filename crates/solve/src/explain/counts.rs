//! Words for the arguments that count pieces or moves.

use ktour_engines::presolve::separator;
use ktour_problem::Vertex;
use ktour_verify::Obstruction;
use ktour_verify::proof::Pocket;

use super::{Words, count};
use crate::Reason;
use crate::ReasonKind;

impl Words<'_> {
    pub(super) fn separator(&self, set: &[Vertex]) -> Reason {
        let (inside, graph) = (self.0.legend.inside(), &self.0.circuit.graph);
        let squares = self.squares(set);
        let mut pieces = separator::pieces(graph, set);
        let total = pieces.len();
        pieces.retain(|piece| piece[0] < inside);
        if pieces.len() < 2 && squares.is_empty() {
            return self.few_moves(inside);
        }
        if squares.is_empty() {
            let [first, second] = [0, 1].map(|piece| self.list(&self.squares(&pieces[piece][..1])));
            let premise = if self.0.journal.is_empty() { String::new() } else { self.premise() };
            let text = format!(
                "{premise}the board falls into separate parts: no run of {} moves leads from {first} to {second}",
                self.problem().piece()
            );
            return Reason::new(ReasonKind::Disconnected, text);
        }
        let gates = match squares.len() {
            1 => self.list(&squares),
            many => format!("the {many} squares {}", self.list(&squares)),
        };
        let holds = |vertex| set.binary_search(vertex).is_ok();
        let mut most =
            set.len().saturating_sub(self.0.circuit.forced.iter().filter(|(a, b)| holds(a) && holds(b)).count());
        let mut parts = count(total, "separate part");
        if !self.problem().is_closed() && set.last().is_some_and(|&last| last < inside) {
            // The outside joins the parts where an end can be into one piece, which takes up one stretch.
            pieces.retain(|piece| piece.iter().all(|&vertex| vertex < inside));
            most = most.saturating_sub(total - pieces.len());
            parts = format!(
                "{} in which no end of the tour can lie, by colour or as the ends are fixed",
                count(pieces.len(), "separate part")
            );
        }
        let smallest = pieces
            .iter()
            .min_by_key(|piece| piece.len())
            .map_or(String::new(), |piece| self.list(&self.squares(&piece[..1])));
        let text = format!(
            "{}taking away {gates} leaves {parts} (one holds {smallest}); the tour gets in and out of a part only \
             through a square taken away, and visits each of those once, so it can reach {}",
            self.premise(),
            if most == 0 { "none of them".to_owned() } else { format!("only {most} of them") },
        );
        Reason::new(ReasonKind::Separator, text)
    }

    pub(super) fn pockets(&self, pockets: &[Pocket]) -> Reason {
        let place = |pocket: &Pocket| match &pocket.obstruction {
            Obstruction::Separator(door) => format!("in the dead end behind {}", self.list(&self.squares(door))),
            _ => format!(
                "on {}, whose forced moves would otherwise clash",
                self.list(&self.squares(&pocket.squares)).replace(" and ", " or ")
            ),
        };
        let known = self.known_ends().into_iter().map(|end| format!("on {}", self.name(end)));
        let places: Vec<_> = known.chain(pockets.iter().map(place)).collect();
        let text = format!("{}a tour has two ends, but needs one {}", self.premise(), places.join("; and one "));
        Reason::new(ReasonKind::TooManyEnds, text)
    }

    pub(super) fn shortage(&self, needy: &[Vertex], supply: &[Vertex]) -> Reason {
        let circuit = &self.0.circuit;
        let [is_needy, is_supply] = [needy, supply].map(|set| move |vertex: &Vertex| set.binary_search(vertex).is_ok());
        let singly =
            needy.iter().flat_map(|&vertex| circuit.graph.neighbours(vertex)).filter(|other| !is_supply(other));
        let spent =
            circuit.forced.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|(a, b)| is_supply(a) && !is_needy(b));
        let lack = (2 * needy.len() + spent.count()).saturating_sub(2 * supply.len() + singly.count());
        let squares = self.squares(needy);
        let wanted = match (self.0.legend.is_directed(), self.problem().is_closed()) {
            (true, _) => "a way in and a way out",
            (false, true) => "two moves",
            (false, false) => "two moves, or one as an end of the tour",
        };
        let text = format!(
            "{}there are not enough moves to go round: each of the {} {} needs {wanted}, and the neighbours that they \
             share, which can take only two each, leave them {} short",
            self.premise(),
            count(squares.len(), "square"),
            self.list(&squares),
            count(lack, "move"),
        );
        Reason::new(ReasonKind::MoveShortage, text)
    }
}
