//! Words for a board: squares and moves, tours and circuits.

use ktour_problem::{Piece, Problem, Rule, Square, Vertex};
use ktour_verify::proof::Pocket;
use ktour_verify::{Deduction, Obstruction};

use super::colours;
use super::words::{Words, count, searched};
use crate::{Reason, ReasonKind};

fn piece_of(problem: &Problem) -> &Piece {
    problem.domain().piece().expect("a graph has words of its own")
}

/// The reason for an obstruction that is seen from the problem alone.
pub(super) fn geometric(problem: &Problem, obstruction: &Obstruction) -> Reason {
    let lines = if problem.board().rows() == 4 { "rows" } else { "columns" };
    match (obstruction, problem.start().zip(problem.end())) {
        (Obstruction::FewSquares, _) => {
            Reason::new(ReasonKind::TooFewSquares, "a closed tour takes at least three squares")
        }
        (Obstruction::EndsApart, Some((start, end))) => {
            let (piece, [start, end]) = (piece_of(problem), [start, end].map(|square| problem.name(square)));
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
        _ => colours::of_chessboard(problem).unwrap_or_else(|| searched(problem)),
    }
}

impl Words<'_> {
    pub(super) fn on_board(&self, obstruction: &Obstruction) -> Reason {
        let after_premise = |(kind, text)| Reason::new(kind, format!("{}{text}", self.premise()));
        match obstruction {
            Obstruction::FewSquares | Obstruction::EndsApart | Obstruction::Narrow | Obstruction::FourLines => {
                geometric(self.problem, obstruction)
            }
            Obstruction::Colours => self.colours(),
            Obstruction::FewMoves(vertex) => self.few_moves(*vertex),
            Obstruction::Overfull(vertex) => self.overfull(*vertex),
            Obstruction::Subtour(vertex) => self.subtour(*vertex),
            Obstruction::Separator(set) => self.separator(set),
            Obstruction::Pockets(pockets) => self.pockets(pockets),
            Obstruction::Shortage { needy, supply } => self.shortage(needy, supply),
            Obstruction::OddShortage { needy, supply } => after_premise(self.odd_shortage(needy, supply)),
            Obstruction::WeightedCuts { cuts, .. } => after_premise(self.weighted_cuts(cuts.len())),
            Obstruction::EvenSubtours => after_premise(self.even_subtours()),
        }
    }

    /// What the reader must do before the contradiction shows, as the opening of a sentence.
    fn premise(&self) -> String {
        let problem = self.problem;
        let of_rule = |rule: &Rule| match rule {
            Rule::GivenMoves(_) if self.legend.is_directed() => Some("make the given moves in their directions"),
            Rule::GivenMoves(_) => Some("make the given moves"),
            // The whole reason is prefaced with these.
            Rule::AvoidedMoves(_) => None,
            Rule::UsedMoves(_) => Some("make the required moves"),
            Rule::Beginning(path) => (path.len() > 1).then_some("play the beginning"),
            // An obstruction holds without the rules that a circuit leaves out, and a board has no fixed edges.
            Rule::Clues(_)
            | Rule::Invariant(_)
            | Rule::Order(_)
            | Rule::Magic
            | Rule::Uncrossed
            | Rule::FixedEdges(_) => None,
        };
        let mut rules: Vec<_> = problem.rules().iter().filter_map(of_rule).map(String::from).collect();
        if problem.given_moves().is_empty() && problem.is_closed() && problem.start().and(problem.end()).is_some() {
            rules.push("join the end to the start".into());
        }
        self.premise_from(rules, |deduction| {
            String::from(match deduction {
                Deduction::Weights(_) => "strike out the moves that would leave other squares with too few",
                Deduction::Pockets(_) => "put the ends where the tour would otherwise be trapped",
                _ => "follow the forced moves (a square with just two moves left must use both)",
            })
        })
    }

    fn few_moves(&self, vertex: Vertex) -> Reason {
        let (problem, piece) = (self.problem, piece_of(self.problem));
        let Some(square) = self.legend.square(vertex) else { return self.no_ends() };
        let name = self.name(square);
        let all = moves_from(problem, square);
        let text = match all[..] {
            [] if problem.square_count() > 1 => format!("no {piece} move leads to {name} or from it"),
            [] => return geometric(problem, &Obstruction::FewSquares),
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
        let kept = self.squares(self.circuit.graph.neighbours(vertex));
        lost.retain(|to| !kept.contains(to));
        let lack = match (self.legend.is_directed(), self.problem.is_closed() || kept.is_empty()) {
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
        match self.problem.start().zip(self.problem.end()) {
            _ if self.legend.clash().is_some() => self.colours(),
            Some(_) if self.problem.is_closed() => geometric(self.problem, &Obstruction::EndsApart),
            _ => Reason::new(
                ReasonKind::TooFewMoves,
                format!("{}no square is left for the tour to end on", self.premise()),
            ),
        }
    }

    fn overfull(&self, vertex: Vertex) -> Reason {
        let forced = self.forced_at(vertex);
        let Some(square) = self.legend.square(vertex) else {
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
        let limit = match (self.legend.is_directed(), partners.len() < forced.len()) {
            (true, _) if vertex.is_multiple_of(2) => "only one move can lead into it",
            (true, _) => "only one move can lead out of it",
            (false, true) => "as an end of the tour it has only one move",
            (false, false) => "a tour enters and leaves a square only once",
        };
        let (premise, name, partners) = (self.premise(), self.name(square), self.list(&partners));
        Reason::new(ReasonKind::OverusedSquare, format!("{premise}{name} has to be joined to {partners}, but {limit}"))
    }

    fn subtour(&self, first: Vertex) -> Reason {
        let (squares, is_path) = self.forced_subtour(first);
        let (shape, total) = (if is_path { "path from end to end" } else { "circuit" }, self.problem.square_count());
        let (premise, count, list) = (self.premise(), squares.len(), self.list(&squares));
        Reason::new(
            ReasonKind::ShortCircuit,
            format!("{premise}the moves make a {shape} through {list}, only {count} of the {total} squares"),
        )
    }

    fn separator(&self, set: &[Vertex]) -> Reason {
        let (inside, graph) = (self.legend.inside(), &self.circuit.graph);
        let squares = self.squares(set);
        let mut components = graph.components_without(set);
        let total = components.len();
        components.retain(|component| component[0] < inside);
        if components.len() < 2 && squares.is_empty() {
            return self.few_moves(inside);
        }
        if squares.is_empty() {
            let [first, second] = [0, 1].map(|component| self.list(&self.squares(&components[component][..1])));
            let premise = if self.journal.is_empty() { String::new() } else { self.premise() };
            let text = format!(
                "{premise}the board falls into separate parts: no run of {} moves leads from {first} to {second}",
                piece_of(self.problem)
            );
            return Reason::new(ReasonKind::Disconnected, text);
        }
        let gates = match squares.len() {
            1 => self.list(&squares),
            many => format!("the {many} squares {}", self.list(&squares)),
        };
        let holds = |vertex| set.binary_search(vertex).is_ok();
        let mut most =
            set.len().saturating_sub(self.circuit.forced.iter().filter(|(a, b)| holds(a) && holds(b)).count());
        let mut parts = count(total, "separate part");
        if !self.problem.is_closed() && set.last().is_some_and(|&last| last < inside) {
            // The outside joins all the components where an end can be into one, which takes up one stretch.
            components.retain(|component| component.iter().all(|&vertex| vertex < inside));
            most = most.saturating_sub(total - components.len());
            parts = format!(
                "{} in which no end of the tour can lie, by colour or as the ends are fixed",
                count(components.len(), "separate part")
            );
        }
        let smallest = components
            .iter()
            .min_by_key(|component| component.len())
            .map_or(String::new(), |component| self.list(&self.squares(&component[..1])));
        let text = format!(
            "{}taking away {gates} leaves {parts} (one holds {smallest}); the tour gets in and out of a part only \
             through a square taken away, and visits each of those once, so it can reach {}",
            self.premise(),
            if most == 0 { "none of them".to_owned() } else { format!("only {most} of them") },
        );
        Reason::new(ReasonKind::Separator, text)
    }

    fn pockets(&self, pockets: &[Pocket]) -> Reason {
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

    fn shortage(&self, needy: &[Vertex], supply: &[Vertex]) -> Reason {
        let circuit = self.circuit;
        let [is_needy, is_supply] = [needy, supply].map(|set| move |vertex: &Vertex| set.binary_search(vertex).is_ok());
        let singly =
            needy.iter().flat_map(|&vertex| circuit.graph.neighbours(vertex)).filter(|other| !is_supply(other));
        let spent =
            circuit.forced.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|(a, b)| is_supply(a) && !is_needy(b));
        let lack = (2 * needy.len() + spent.count()).saturating_sub(2 * supply.len() + singly.count());
        let squares = self.squares(needy);
        let wanted = match (self.legend.is_directed(), self.problem.is_closed()) {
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

/// The squares that are a move from `square`, under the problem's rules.
fn moves_from(problem: &Problem, square: Square) -> Vec<Square> {
    problem.moves().from(square).filter(|&to| ktour_verify::is_move(problem, square, to)).collect()
}
