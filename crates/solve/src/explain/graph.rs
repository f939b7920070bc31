//! Words for a graph that a user brings: vertices and edges, paths and cycles.

use ktour_problem::{Problem, Rule, Vertex};
use ktour_verify::{Deduction, Obstruction};

use super::words::{Nouns, Words, count, searched};
use crate::{Reason, ReasonKind};

/// The reason for an obstruction that is seen from the problem alone.
pub(super) fn geometric(problem: &Problem, obstruction: &Obstruction) -> Reason {
    match (obstruction, problem.start().zip(problem.end())) {
        (Obstruction::FewSquares, _) => Reason::new(ReasonKind::TooFewSquares, "a cycle takes at least three vertices"),
        (Obstruction::EndsApart, Some((start, end))) => {
            let (edge, [start, end]) = (Nouns::of(problem).step, [start, end].map(|square| problem.name(square)));
            let text = format!("a cycle ends next to its start, and no {edge} leads from {end} to {start}");
            Reason::new(ReasonKind::EndsApart, text)
        }
        _ => searched(problem),
    }
}

impl Words<'_> {
    pub(super) fn on_graph(&self, obstruction: &Obstruction) -> Reason {
        let Nouns { tour, step: edge, .. } = Nouns::of(self.problem);
        let (kind, text) = match obstruction {
            Obstruction::Colours => return self.colours(),
            Obstruction::FewMoves(vertex) => (ReasonKind::TooFewMoves, self.few_edges(*vertex)),
            Obstruction::Overfull(vertex) => self.many_edges(*vertex),
            Obstruction::Subtour(vertex) => {
                let (squares, is_path) = self.forced_subtour(*vertex);
                let (shape, total) =
                    (if is_path { "path from end to end" } else { "cycle" }, self.problem.square_count());
                let (list, count) = (self.list(&squares), squares.len());
                (
                    ReasonKind::ShortCircuit,
                    format!("the {edge}s make a {shape} through {list}, only {count} of the {total} vertices"),
                )
            }
            Obstruction::Separator(set) => self.split_by(set),
            Obstruction::Pockets(pockets) => {
                let known = self.known_ends().into_iter().map(|end| format!("at {}", self.name(end)));
                let among = pockets.iter().map(|pocket| format!("among {}", self.names(&pocket.squares)));
                let places: Vec<_> = known.chain(among).collect();
                (ReasonKind::TooManyEnds, format!("a path has two ends, but needs one {}", places.join("; and one ")))
            }
            Obstruction::Shortage { needy, .. } => (
                ReasonKind::MoveShortage,
                format!(
                    "there are not enough {edge}s to go round: a {tour} needs more of them at {} than the neighbours \
                     can take",
                    self.names(needy)
                ),
            ),
            Obstruction::OddShortage { needy, supply } => self.odd_shortage(needy, supply),
            Obstruction::WeightedCuts { cuts, .. } => self.weighted_cuts(cuts.len()),
            Obstruction::EvenSubtours => self.even_subtours(),
            Obstruction::FewSquares | Obstruction::EndsApart | Obstruction::Narrow | Obstruction::FourLines => {
                return geometric(self.problem, obstruction);
            }
        };
        Reason::new(kind, format!("{}{text}", self.graph_premise()))
    }

    /// The vertices of the user's graph that these stand for, as a list.
    fn names(&self, vertices: &[Vertex]) -> String {
        Some(self.list(&self.squares(vertices))).filter(|list| !list.is_empty()).unwrap_or_else(|| "its ends".into())
    }

    fn few_edges(&self, vertex: Vertex) -> String {
        let Some(square) = self.legend.square(vertex) else {
            return format!("no {} can begin and end as it has to", Nouns::of(self.problem).tour);
        };
        let (name, left) = (self.name(square), if self.journal.is_empty() { "" } else { " left" });
        let (closed, others) = (self.problem.is_closed(), self.squares(self.circuit.graph.neighbours(vertex)));
        if self.legend.is_directed() {
            let (way, role) = if vertex.is_multiple_of(2) { ("in", "start") } else { ("out", "end") };
            let tail = if closed { String::new() } else { format!(", and the path cannot {role} there") };
            return format!("vertex {name} has no way {way}{left}{tail}");
        }
        let Some(&only) = others.first() else { return format!("vertex {name} has no edge{left}") };
        let need = if closed { "a cycle needs two" } else { "the path cannot end there" };
        format!("vertex {name} has only one edge{left}, to {}, and {need}", self.name(only))
    }

    fn many_edges(&self, vertex: Vertex) -> (ReasonKind, String) {
        let (mut forced, directed) = (self.forced_at(vertex), self.legend.is_directed());
        let (inside, is_entry) = (self.legend.inside(), vertex.is_multiple_of(2));
        let Some(square) = self.legend.square(vertex) else {
            let (role, limit) = match self.squares(&forced).len() {
                _ if directed => (if is_entry { "the end" } else { "the start" }, "a path has only one"),
                ..=2 => ("an end", "the graph is bipartite, and the ends must lie on different sides"),
                _ => ("an end", "a path has only two"),
            };
            return (
                ReasonKind::TooManyEnds,
                format!("{} would each have to be {role}, but {limit}", self.names(&forced)),
            );
        };
        forced.retain(|&other| !directed || other != vertex ^ 1);
        let limit = match (directed, forced.iter().any(|&other| other >= inside)) {
            (true, true) if is_entry => "the path starts there",
            (true, true) => "the path ends there",
            (true, false) if is_entry => "it is entered only once",
            (true, false) => "it is left only once",
            (false, true) => "as an end of the path it has only one edge",
            (false, false) => "it can use only two edges",
        };
        (
            ReasonKind::OverusedSquare,
            format!("vertex {} has to be joined to {}, but {limit}", self.name(square), self.names(&forced)),
        )
    }

    fn split_by(&self, set: &[Vertex]) -> (ReasonKind, String) {
        let (inside, tour) = (self.legend.inside(), Nouns::of(self.problem).tour);
        let mut components = self.circuit.graph.components_without(set);
        components.retain(|component| component[0] < inside);
        match (&self.squares(set)[..], &components[..]) {
            ([], [first, second, ..]) => {
                let [first, second] = [first, second].map(|component| self.names(&component[..1]));
                (ReasonKind::Disconnected, format!("the graph is not connected: no path joins {first} to {second}"))
            }
            ([], _) => (ReasonKind::TooFewMoves, self.few_edges(inside)),
            (gates, _) => {
                let (gates, parts) = (self.list(gates), count(components.len(), "separate part"));
                let ends = if self.problem.is_closed() { "" } else { ", given where its ends can lie" };
                let text = format!(
                    "taking away {gates} leaves {parts}; a {tour} gets in and out of a part only through a vertex \
                     taken away, and visits each of those once, so it cannot take in every part{ends}"
                );
                (ReasonKind::Separator, text)
            }
        }
    }

    fn graph_premise(&self) -> String {
        let edge = Nouns::of(self.problem).step;
        let of_rule = |rule: &Rule| match rule {
            Rule::GivenMoves(_) | Rule::FixedEdges(_) => Some(format!("take the fixed {edge}s")),
            Rule::UsedMoves(_) => Some(format!("take the {edge}s to use")),
            Rule::Beginning(path) => (path.len() > 1).then(|| "follow the beginning".into()),
            Rule::Clues(_) | Rule::Invariant(_) | Rule::AvoidedMoves(_) | Rule::Order(_) => None,
            Rule::Magic | Rule::Uncrossed => None,
        };
        let mut rules: Vec<_> = self.problem.rules().iter().filter_map(of_rule).collect();
        rules.dedup();
        self.premise_from(rules, |deduction| match deduction {
            Deduction::Weights(_) => format!("strike out the {edge}s that would leave other vertices with too few"),
            Deduction::Pockets(_) => "put the ends where the path would otherwise be trapped".into(),
            _ => format!("follow the forced {edge}s (a vertex with none to spare must use those that it has)"),
        })
    }
}
