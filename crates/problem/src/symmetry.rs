//! The rotations and reflections that keep a problem, and so map its tours to its tours.
//!
//! A leaper moves alike in every direction, so only the shape, the holes, the wrapping and the fixed squares and
//! moves can break a symmetry. Shifts along a wrapped axis are not counted, nor are a graph's own symmetries.

use crate::{Domain, Invariant, Problem, Rule, Square};

/// The orders of the three axes. The first two keep the layers, and so serve a rectangle.
const AXIS_ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// A rotation or reflection of a board, with or without a reversal of the tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// The layers, rows and columns of the board.
    sides: [u64; 3],
    /// Whether each of those axes is turned round.
    flips: [bool; 3],
    /// The axis from which each takes its coordinate, after the flips.
    axes: [usize; 3],
    reverses: bool,
}

impl Symmetry {
    /// The group of `problem`, the identity first: at most 16 elements, or 96 in a box. Where a side of the board is 1,
    /// several of them move the squares alike.
    ///
    /// A reversal exchanges the start and the end, except where a closed tour has only one of the two. That square
    /// just says where to begin reading the cycle, so it stays in place.
    pub fn all_of(problem: &Problem) -> Vec<Self> {
        let (sides, (orders, flips)) =
            (problem.board().sides(), if problem.board().layers().is_some() { (6, 16) } else { (2, 8) });
        let candidates = AXIS_ORDERS[..orders].iter().flat_map(|&axes| {
            (0..flips).map(move |bits| Self {
                sides,
                flips: [8, 2, 4].map(|bit| bits & bit != 0),
                axes,
                reverses: bits & 1 != 0,
            })
        });
        candidates.filter(|symmetry| symmetry.keeps(problem)).collect()
    }

    /// Whether the image of a tour is walked backwards.
    pub fn reverses(self) -> bool {
        self.reverses
    }

    /// The image of a cell of the board.
    #[inline]
    pub fn apply(self, square: Square) -> Square {
        let [layers, height, _] = self.sides;
        let layer = if layers > 1 { square.row() / height } else { 0 };
        let at = [layer, square.row() - layer * height, square.col()];
        let [layer, row, col] = self
            .axes
            .map(|axis| if self.flips[axis] { (self.sides[axis] - 1).wrapping_sub(at[axis]) } else { at[axis] });
        Square::new(layer * height + row, col)
    }

    /// The image of a move, or of any pair of squares of which one comes before the other.
    #[inline]
    pub fn apply_to_pair(self, (from, to): (Square, Square)) -> (Square, Square) {
        if self.reverses { (self.apply(to), self.apply(from)) } else { (self.apply(from), self.apply(to)) }
    }

    fn transposes(self) -> bool {
        self.axes != AXIS_ORDERS[0]
    }

    fn keeps(self, problem: &Problem) -> bool {
        self.keeps_domain(problem.domain())
            && self.keeps_ends(problem)
            && problem.rules().iter().all(|rule| self.keeps_rule(rule, problem))
    }

    fn keeps_domain(self, domain: &Domain) -> bool {
        let board = domain.board();
        let keeps_moves = match domain {
            Domain::Grid(grid) => !self.transposes() || grid.seams()[0] == grid.seams()[1],
            Domain::Cuboid(_) => true,
            Domain::Graph(network) => {
                !(self.flips.contains(&true) || self.transposes() || self.reverses && network.is_directed())
            }
        };
        keeps_moves
            && self.axes.map(|axis| self.sides[axis]) == self.sides
            && board.holes().all(|hole| !board.contains(self.apply(hole)))
    }

    fn keeps_rule(self, rule: &Rule, problem: &Problem) -> bool {
        // A reversal keeps this square at its step, and so numbers the others afresh.
        let pivot = problem.start().xor(problem.end()).filter(|_| self.reverses);
        match rule {
            Rule::GivenMoves(given) => given.iter().all(|&pair| given.binary_search(&self.apply_to_pair(pair)).is_ok()),
            Rule::Clues(clues) => self.keeps_clues(clues, problem),
            Rule::Invariant(Invariant::Rot180 | Invariant::Rot90) => true,
            Rule::Invariant(Invariant::Mirror | Invariant::Flip) => !self.transposes(),
            Rule::Invariant(Invariant::Diagonal | Invariant::Antidiagonal) => self.flips[1] == self.flips[2],
            // The only symmetry of a graph that is counted is the reversal of an undirected one.
            Rule::FixedEdges(_) => true,
            Rule::AvoidedMoves(moves) | Rule::UsedMoves(moves) => moves.iter().all(|&(a, b)| {
                let (a, b) = (self.apply(a), self.apply(b));
                moves.binary_search(&(a.min(b), a.max(b))).is_ok()
            }),
            Rule::Beginning(path) => path[1..].iter().all(|&square| !self.reverses && self.apply(square) == square),
            Rule::Order(squares) => {
                let others = || squares.iter().copied().filter(|&square| Some(square) != pivot);
                let images = others().map(|square| self.apply(square));
                if self.reverses { images.rev().eq(others()) } else { images.eq(others()) }
            }
            Rule::Magic => pivot.is_none(),
            Rule::Uncrossed => true,
        }
    }

    fn keeps_clues(self, clues: &[(u64, Square)], problem: &Problem) -> bool {
        let last = problem.square_count();
        // A closed tour that is turned round about its only given end has that end's step unchanged.
        let sum = match (problem.start(), problem.end()) {
            (Some(_), None) => last + 2,
            (None, Some(_)) => last,
            _ => last + 1,
        };
        let image =
            |&(step, square): &(u64, Square)| (if self.reverses { sum - step } else { step }, self.apply(square));
        clues.iter().all(|clue| clues.binary_search(&image(clue)).is_ok())
    }

    fn keeps_ends(self, problem: &Problem) -> bool {
        match (problem.start(), problem.end()) {
            (None, None) => true,
            (Some(start), Some(end)) => self.apply_to_pair((start, end)) == (start, end),
            (Some(only), None) | (None, Some(only)) => {
                self.apply(only) == only && (problem.is_closed() || !self.reverses)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, ProblemBuilder, Wrap};

    fn on(rows: u64, cols: u64, holes: &[(u64, u64)]) -> ProblemBuilder {
        let holes = holes.iter().map(|&(row, col)| Square::new(row, col));
        Problem::builder(Board::new(rows, cols).unwrap().with_holes(holes).unwrap())
    }

    /// How many symmetries keep the direction, and how many reverse it.
    fn orders(builder: ProblemBuilder) -> (usize, usize) {
        let group = Symmetry::all_of(&builder.build().unwrap());
        let reversing = group.iter().filter(|symmetry| symmetry.reverses()).count();
        (group.len() - reversing, reversing)
    }

    #[test]
    fn shape_holes_and_wrapping_cut_the_group_down() {
        assert_eq!(orders(on(1_000_000_000, 1_000_000_000, &[])), (8, 8));
        assert_eq!(orders(on(5, 6, &[])), (4, 4));
        assert_eq!(orders(on(5, 5, &[]).wrap(Wrap::Cols)), (4, 4));
        assert_eq!(orders(on(5, 5, &[]).wrap(Wrap::Both)), (8, 8));
        assert_eq!(orders(on(5, 5, &[]).wrap(Wrap::Klein)), (4, 4));
        assert_eq!(orders(Problem::builder(Board::cuboid(3, 3, 3).unwrap())), (48, 48));
        assert_eq!(orders(Problem::builder(Board::cuboid(4, 3, 4).unwrap())), (16, 16));
        assert_eq!(orders(on(5, 5, &[(0, 1)])), (1, 1));
        assert_eq!(orders(on(5, 5, &[(0, 1), (1, 4), (4, 3), (3, 0)])), (4, 4));
    }

    #[test]
    fn a_reversal_must_suit_the_ends_and_the_given_moves() {
        let at = Square::new;
        assert_eq!(orders(on(6, 6, &[]).start(at(0, 0))), (2, 0));
        assert_eq!(orders(on(6, 6, &[]).end(at(0, 0)).closed(true)), (2, 2));
        assert_eq!(orders(on(6, 6, &[]).start(at(0, 0)).end(at(0, 5))), (1, 1));
        assert_eq!(orders(on(6, 6, &[]).closed(true).given_move(at(0, 0), at(1, 2))), (1, 0));
        assert_eq!(orders(on(5, 6, &[]).closed(true).given_move(at(1, 2), at(3, 3))), (1, 1));
    }
}
