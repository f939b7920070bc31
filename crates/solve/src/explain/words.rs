//! What the explanations for boards and for graphs share.

use std::collections::HashSet;
use std::mem::discriminant;

use ktour_engines::Instance;
use ktour_engines::presolve::Journal;
use ktour_graph::{Circuit, Legend};
use ktour_problem::{Domain, Problem, Square, Vertex};
use ktour_verify::Deduction;

use crate::{Reason, ReasonKind};

/// A list names at most this many squares.
const LISTED: usize = 6;

/// What things are called in a problem's domain.
pub(super) struct Nouns {
    pub squares: &'static str,
    pub step: &'static str,
    pub tour: &'static str,
    pub subtour: &'static str,
}

impl Nouns {
    pub fn of(problem: &Problem) -> Self {
        match problem.domain() {
            Domain::Grid(_) | Domain::Cuboid(_) => {
                Self { squares: "squares", step: "move", tour: "tour", subtour: "circuit" }
            }
            Domain::Graph(network) => Self {
                squares: "vertices",
                step: if network.is_directed() { "arc" } else { "edge" },
                tour: if problem.is_closed() { "Hamiltonian cycle" } else { "Hamiltonian path" },
                subtour: "cycle",
            },
        }
    }
}

/// The reason that a complete search of the whole domain gives.
pub(super) fn searched(problem: &Problem) -> Reason {
    let Nouns { step, tour, .. } = Nouns::of(problem);
    let finding = match problem.domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => {
            "every way to choose the moves misses a square or closes a circuit too early".into()
        }
        Domain::Graph(_) => format!("no choice of {step}s makes a {tour}"),
    };
    Reason::new(ReasonKind::Search, format!("a complete search shows that {finding}"))
}

/// Puts the state of an instance into words. The files for boards, graphs and colours each add their own methods.
pub(super) struct Words<'a> {
    pub problem: &'a Problem,
    pub circuit: &'a Circuit,
    pub legend: &'a Legend,
    pub journal: &'a Journal,
}

impl<'a> Words<'a> {
    pub fn of(Instance { circuit, legend, journal }: &'a Instance) -> Self {
        Self { problem: legend.problem(), circuit, legend, journal }
    }

    pub fn name(&self, square: Square) -> String {
        self.problem.name(square)
    }

    /// The squares that these vertices stand for, in order. The outside is left out.
    pub fn squares(&self, vertices: &[Vertex]) -> Vec<Square> {
        let mut squares: Vec<_> = vertices.iter().filter_map(|&vertex| self.legend.square(vertex)).collect();
        squares.dedup();
        squares
    }

    /// Such as "a1, b3 and 20 more".
    pub fn list(&self, squares: &[Square]) -> String {
        let shown = if squares.len() > LISTED { LISTED - 2 } else { LISTED };
        join(squares.iter().take(shown).map(|&square| self.name(square)).collect(), squares.len())
    }

    /// The squares of the forced subtour through `first`, and whether it passes through the outside.
    pub fn forced_subtour(&self, first: Vertex) -> (Vec<Square>, bool) {
        let mut subtour = self.circuit.forced_subtour(first);
        let outside = subtour.iter().position(|&vertex| vertex >= self.legend.inside());
        subtour.rotate_left(outside.unwrap_or(0));
        let mut squares = self.squares(&subtour);
        if squares.len() > 1 && squares.first() == squares.last() {
            squares.pop();
        }
        (squares, outside.is_some())
    }

    /// The vertices joined to `vertex` by a forced edge.
    pub fn forced_at(&self, vertex: Vertex) -> Vec<Vertex> {
        let at = self.circuit.forced.iter().filter(|&&(a, b)| a == vertex || b == vertex);
        at.map(|&(a, b)| a ^ b ^ vertex).collect()
    }

    /// The squares that are known to be ends of an open tour.
    pub fn known_ends(&self) -> Vec<Square> {
        let outside = self.legend.inside()..self.circuit.graph.vertices().end;
        self.squares(&outside.flat_map(|vertex| self.forced_at(vertex)).collect::<Vec<_>>())
    }

    /// The words for Tutte's condition. Like those of the next two methods, they are alike for boards and graphs.
    pub fn odd_shortage(&self, needy: &[Vertex], supply: &[Vertex]) -> (ReasonKind, String) {
        let Nouns { squares, step, subtour, .. } = Nouns::of(self.problem);
        let mut both = [needy, supply].concat();
        both.sort_unstable();
        let apart = Some(self.list(&self.squares(&both))).filter(|list| !list.is_empty());
        let text = format!(
            "the {squares} cannot even be covered by separate {subtour}s (Tutte's condition): {}they fall into groups, \
             and more of those need an odd number of {step}s from elsewhere than there are {step}s to spare",
            apart.map(|list| format!("without {list} ")).unwrap_or_default()
        );
        (ReasonKind::MoveShortage, text)
    }

    pub fn weighted_cuts(&self, cut_count: usize) -> (ReasonKind, String) {
        let Nouns { squares, step, tour, .. } = Nouns::of(self.problem);
        let cuts = (cut_count > 0)
            .then(|| format!(" and to enter and leave {} of them", count(cut_count, "particular group")));
        let text = format!(
            "a {tour} has to pass through all the {squares}{}, and a weighted count shows that the {step}s cannot do that",
            cuts.unwrap_or_default()
        );
        (ReasonKind::WeightedCount, text)
    }

    pub fn even_subtours(&self) -> (ReasonKind, String) {
        let Nouns { squares, step, tour, subtour } = Nouns::of(self.problem);
        let text = format!(
            "every choice of {step}s that covers the {squares} with {subtour}s makes an even number of them, and a \
             {tour} would be one (Rankin's parity argument)"
        );
        (ReasonKind::CircuitParity, text)
    }

    /// What the reader must do before the contradiction shows, as the opening of a sentence: `rules`, and then the
    /// `words` for each kind of deduction made.
    pub fn premise_from(&self, mut rules: Vec<String>, words: impl Fn(&Deduction) -> String) -> String {
        let mut kinds = HashSet::new();
        for rule in self.journal.deductions().filter(|&step| kinds.insert(discriminant(step))).map(words) {
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        if rules.is_empty() { String::new() } else { format!("{}; then ", rules.join(", and ")) }
    }
}

/// Such as "1 move" or "2 moves".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A list of `names`, which are the first of `total` things, such as "a, b and 20 more".
pub(super) fn join(mut names: Vec<String>, total: usize) -> String {
    names.extend((total > names.len()).then(|| format!("{} more", total - names.len())));
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
