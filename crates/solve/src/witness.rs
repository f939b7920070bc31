//! The squares and moves that a reason speaks of, for a picture of it.

use ktour_engines::presolve::separator;
use ktour_problem::{Problem, Square, Vertex};
use ktour_verify::Obstruction;

use crate::Reason;
use crate::case::{Case, Exhaustion};

/// On a larger board no single square could be made out, and listing them would slow the answer.
const MOST_SQUARES: u64 = 250_000;

/// The moves within a larger part would be a tangle.
const MOST_TIED: usize = 16;

/// What to point at to show why no tour exists. It may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Witness {
    /// Sets of squares, each with what they are, the culprits first.
    pub groups: Vec<(&'static str, Vec<Square>)>,
    /// Moves that every tour would have to make.
    pub forced: Vec<(Square, Square)>,
    /// The moves within each part that is cut off, so that the parts can be counted.
    pub ties: Vec<(Square, Square)>,
}

#[derive(Debug)]
pub(crate) struct WitnessSource(pub Witness);

impl WitnessSource {
    pub fn build(&self) -> Witness {
        self.0.clone()
    }
}

impl Witness {
    /// Use [`Reason::witness`].
    // TEMPORARY
    pub fn of(reason: &Reason) -> &Self {
        Box::leak(Box::new(reason.witness()))
    }

    /// Sets of squares, each with a label that says what they are. The set at fault comes first.
    pub fn groups(&self) -> impl Iterator<Item = (&'static str, &[Square])> {
        self.groups.iter().map(|(label, squares)| (*label, &squares[..]))
    }

    /// Moves that every tour would have to make.
    pub fn forced_moves(&self) -> &[(Square, Square)] {
        &self.forced
    }

    /// The moves within each small component that a separator cuts off, so that a reader can count the components.
    pub fn component_moves(&self) -> &[(Square, Square)] {
        &self.ties
    }

    pub(crate) fn of_geometry(problem: &Problem, rule: &Obstruction) -> Self {
        let board = problem.board();
        if *rule != Obstruction::FourLines || board.square_count() > MOST_SQUARES {
            return Self::default();
        }
        let is_outer = |at: &Square| matches!(if board.rows() == 4 { at.row() } else { at.col() }, 0 | 3);
        let (outer, inner) = board.squares().partition(is_outer);
        Self { groups: vec![("outer square", outer), ("inner square", inner)], ..Self::default() }
    }

    pub(crate) fn of_obstruction(case: &Case, obstruction: &Obstruction) -> Self {
        let (graph, is_small) = (&case.circuit.graph, case.legend.problem().square_count() <= MOST_SQUARES);
        let mut ties = Vec::new();
        let groups = match obstruction {
            &Obstruction::FewMoves(vertex) => {
                vec![("too few moves", vec![vertex]), ("where it can still go", graph.neighbours(vertex).to_vec())]
            }
            &Obstruction::Overfull(vertex) => vec![("too many forced moves", vec![vertex])],
            &Obstruction::ShortCircuit(vertex) => vec![("on a circuit that is forced", circuit(case, vertex))],
            Obstruction::Separator(set) => {
                let mut pieces = if is_small { separator::pieces(graph, set) } else { Vec::new() };
                pieces.sort_by_key(Vec::len);
                pieces.pop();
                for piece in pieces.iter().filter(|piece| piece.len() <= MOST_TIED) {
                    let moves = piece.iter().flat_map(|&a| graph.neighbours(a).iter().map(move |&b| (a, b)));
                    ties.extend(moves.filter(|(a, b)| a < b && piece.contains(b)));
                }
                vec![("take these away", set.clone()), ("cut off", pieces.concat())]
            }
            Obstruction::Pockets(pockets) => {
                let squares = pockets.iter().flat_map(|pocket| pocket.squares.iter().copied());
                vec![("an end would have to be here", squares.collect())]
            }
            Obstruction::Shortage { needy, supply } => {
                vec![("need more moves", needy.clone()), ("than these can give", supply.clone())]
            }
            rule => return Self::of_geometry(case.legend.problem(), rule),
        };
        let square = |vertex| case.legend.square(vertex);
        let moves = case.circuit.forced.iter().filter_map(|&(a, b)| square(a).zip(square(b)));
        let forced = if is_small { moves.filter(|(a, b)| a != b).collect() } else { Vec::new() };
        let ties = ties.into_iter().filter_map(|(a, b)| square(a).zip(square(b))).collect();
        Self { groups: groups.into_iter().map(|(what, set)| (what, squares(case, &set))).collect(), forced, ties }
    }

    pub(crate) fn of_exhaustion(case: &Case, exhaustion: &Exhaustion) -> Self {
        let window = Some(&exhaustion.window).filter(|window| window.len() < case.circuit.graph.len());
        let groups = window.map(|window| ("searched in every way", squares(case, window)));
        Self { groups: groups.into_iter().collect(), ..Self::default() }
    }
}

fn squares(case: &Case, vertices: &[Vertex]) -> Vec<Square> {
    vertices.iter().take(MOST_SQUARES as usize).filter_map(|&vertex| case.legend.square(vertex)).collect()
}

/// The vertices that forced edges join to `start`.
fn circuit(case: &Case, start: Vertex) -> Vec<Vertex> {
    let forced = ktour_graph::Graph::from_edges(case.circuit.graph.len(), case.circuit.forced.iter().copied());
    let (mut found, mut before) = (vec![start], start);
    while let Some(&next) = forced.neighbours(found[found.len() - 1]).iter().find(|&&next| next != before) {
        if next == start || found.len() > case.circuit.forced.len() {
            break;
        }
        before = found[found.len() - 1];
        found.push(next);
    }
    found
}
