//! The squares and moves that a reason speaks of, for a picture of it.

use std::collections::BTreeSet;
use std::panic::{RefUnwindSafe, UnwindSafe};

use ktour_engines::Instance;
use ktour_graph::Legend;
use ktour_problem::{Problem, Square, Vertex};
use ktour_verify::Obstruction;

/// On a larger board no single square could be made out, so a witness lists no more than this many in a group.
const MAX_SQUARES: u64 = 250_000;

/// The moves within a larger component would be a tangle.
const MAX_DRAWN_COMPONENT: usize = 16;

/// What to point at to show why no tour exists. It may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Witness {
    groups: Vec<(&'static str, Vec<Square>)>,
    forced_moves: Vec<(Square, Square)>,
    component_moves: Vec<(Square, Square)>,
}

impl Witness {
    /// Sets of squares, each with a label that says what they are. The set at fault comes first.
    pub fn groups(&self) -> impl Iterator<Item = (&'static str, &[Square])> {
        self.groups.iter().map(|(label, squares)| (*label, &squares[..]))
    }

    /// Moves that every tour would have to make.
    pub fn forced_moves(&self) -> &[(Square, Square)] {
        &self.forced_moves
    }

    /// The moves within each small component that a separator cuts off, so that a reader can count the components.
    pub fn component_moves(&self) -> &[(Square, Square)] {
        &self.component_moves
    }

    fn of_groups(groups: Vec<(&'static str, Vec<Square>)>) -> Self {
        Self { groups, ..Self::default() }
    }
}

/// Builds a [`Witness`] when one is asked for. Most callers never ask.
pub(crate) struct WitnessSource(Box<dyn Fn() -> Witness + Send + Sync + UnwindSafe + RefUnwindSafe>);

impl WitnessSource {
    pub fn build(&self) -> Witness {
        self.0()
    }

    /// For one group of squares.
    pub fn squares(label: &'static str, squares: Vec<Square>) -> Self {
        Self(Box::new(move || Witness::of_groups(vec![(label, squares.clone())])))
    }

    /// For a complete search of some of the vertices.
    pub fn window(legend: &Legend, window: &[Vertex]) -> Self {
        Self::squares("searched in every way", squares_of(legend, window))
    }

    /// For an obstruction that needs no graph.
    pub fn geometric(problem: &Problem, obstruction: &Obstruction) -> Self {
        let (problem, obstruction) = (problem.clone(), obstruction.clone());
        Self(Box::new(move || of_geometry(&problem, &obstruction)))
    }

    /// For an obstruction in an instance.
    pub fn obstruction(instance: Instance, obstruction: Obstruction) -> Self {
        if is_small(instance.legend.problem()) {
            return Self(Box::new(move || of_obstruction(&instance, &obstruction)));
        }
        // A reason must not keep a large instance alive, and the witness of one is only the squares at fault.
        let witness = of_obstruction(&instance, &obstruction);
        Self(Box::new(move || witness.clone()))
    }
}

impl std::fmt::Debug for WitnessSource {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WitnessSource").finish_non_exhaustive()
    }
}

fn is_small(problem: &Problem) -> bool {
    problem.square_count() <= MAX_SQUARES
}

fn squares_of(legend: &Legend, vertices: &[Vertex]) -> Vec<Square> {
    vertices.iter().take(MAX_SQUARES as usize).filter_map(|&vertex| legend.square(vertex)).collect()
}

fn of_geometry(problem: &Problem, obstruction: &Obstruction) -> Witness {
    let board = problem.board();
    if *obstruction != Obstruction::FourLines || !is_small(problem) {
        return Witness::default();
    }
    let is_outer = |at: &Square| matches!(if board.rows() == 4 { at.row() } else { at.col() }, 0 | 3);
    let (outer, inner) = board.squares().partition(is_outer);
    Witness::of_groups(vec![("outer square", outer), ("inner square", inner)])
}

fn of_obstruction(instance: &Instance, obstruction: &Obstruction) -> Witness {
    let Instance { circuit, legend, .. } = instance;
    let (graph, is_small) = (&circuit.graph, is_small(legend.problem()));
    let mut within = Vec::new();
    let groups = match obstruction {
        &Obstruction::FewMoves(vertex) => {
            vec![("too few moves", vec![vertex]), ("where it can still go", graph.neighbours(vertex).to_vec())]
        }
        &Obstruction::Overfull(vertex) => vec![("too many forced moves", vec![vertex])],
        &Obstruction::Subtour(vertex) => vec![("on a circuit that is forced", circuit.forced_subtour(vertex))],
        Obstruction::Separator(set) => {
            let mut components = if is_small { graph.components_without(set) } else { Vec::new() };
            components.sort_by_key(Vec::len);
            components.pop();
            for component in components.iter().filter(|component| component.len() <= MAX_DRAWN_COMPONENT) {
                let edges = component.iter().flat_map(|&a| graph.adjacent_to(a).map(move |b| (a, b)));
                within.extend(edges.filter(|(a, b)| a < b && component.contains(b)));
            }
            vec![("take these away", set.clone()), ("cut off", components.concat())]
        }
        Obstruction::Pockets(pockets) => {
            let squares = pockets.iter().flat_map(|pocket| pocket.squares.iter().copied());
            vec![("an end would have to be here", squares.collect())]
        }
        Obstruction::Shortage { needy, supply } => {
            vec![("need more moves", needy.clone()), ("than these can give", supply.clone())]
        }
        Obstruction::OddShortage { needy, supply } => {
            let removed = [("take these away: they need moves", needy), ("and these: they give moves", supply)];
            removed.map(|(label, set)| (label, set.clone())).into()
        }
        Obstruction::WeightedCuts { weights, cuts } => {
            let with_sign =
                |sign| weights.iter().filter(|entry| entry.1.signum() == sign).map(|entry| entry.0).collect();
            // Either side of a cut may stand for it, and the smaller is the one to point at.
            let smaller_side = |(set, _): &(Vec<Vertex>, _)| {
                let is_small = 2 * set.len() <= graph.len();
                Vec::from_iter(graph.vertices().filter(|vertex| set.binary_search(vertex).is_ok() == is_small))
            };
            let in_cuts = BTreeSet::from_iter(cuts.iter().flat_map(smaller_side));
            let outside_cuts = |set: Vec<_>| set.into_iter().filter(|vertex| !in_cuts.contains(vertex)).collect();
            let [positive, negative] = [1, -1].map(with_sign).map(outside_cuts);
            let cut = ("in a group to enter and leave", in_cuts.into_iter().collect());
            vec![cut, ("others of positive weight", positive), ("others of negative weight", negative)]
        }
        Obstruction::EvenSubtours => Vec::new(),
        geometric => return of_geometry(legend.problem(), geometric),
    };
    let moves = |edges: &[(Vertex, Vertex)]| {
        edges.iter().filter_map(|&(a, b)| legend.square(a).zip(legend.square(b))).collect::<Vec<_>>()
    };
    let mut forced_moves = if is_small { moves(&circuit.forced) } else { Vec::new() };
    forced_moves.retain(|(a, b)| a != b);
    let groups = groups.into_iter().map(|(label, set)| (label, squares_of(legend, &set))).collect();
    Witness { groups, forced_moves, component_moves: moves(&within) }
}
