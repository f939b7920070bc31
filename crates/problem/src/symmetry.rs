//! The rotations and reflections that keep a problem, and so map its tours to its tours.
//!
//! A leaper moves alike in every direction, so only the shape, the holes, the wrapping and the fixed squares and
//! moves can break a symmetry. Shifts along a wrapped axis are not counted, nor are a graph's own symmetries.

use crate::{Domain, Invariant, Problem, Rule, Square};

/// A rotation or reflection of a board, with or without a reversal of the tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// The bottom right cell.
    corner: Square,
    flips_rows: bool,
    flips_cols: bool,
    /// Applied after the flips, and only to a square board.
    transposes: bool,
    reverses: bool,
}

impl Symmetry {
    /// The group of `problem`, the identity first: at most 16 elements. On a board of one row or column, several of
    /// them move the squares alike.
    ///
    /// A reversal exchanges the start and the end, except where a closed tour has only one of the two. That square
    /// just says where to begin reading the cycle, so it stays in place.
    pub fn all_of(problem: &Problem) -> Vec<Self> {
        let corner = Square::new(problem.board().rows() - 1, problem.board().cols() - 1);
        let candidates = (0..16).map(|bits| Self {
            corner,
            reverses: bits & 1 != 0,
            flips_rows: bits & 2 != 0,
            flips_cols: bits & 4 != 0,
            transposes: bits & 8 != 0,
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
        let flip = |flips, last: u64, at| if flips { last.wrapping_sub(at) } else { at };
        let row = flip(self.flips_rows, self.corner.row(), square.row());
        let col = flip(self.flips_cols, self.corner.col(), square.col());
        if self.transposes { Square::new(col, row) } else { Square::new(row, col) }
    }

    /// The image of a move, or of any pair of squares of which one comes before the other.
    #[inline]
    pub fn apply_to_pair(self, (from, to): (Square, Square)) -> (Square, Square) {
        if self.reverses { (self.apply(to), self.apply(from)) } else { (self.apply(from), self.apply(to)) }
    }

    fn keeps(self, problem: &Problem) -> bool {
        self.keeps_ends(problem)
            && self.keeps_domain(problem.domain())
            && problem.rules().iter().all(|rule| self.keeps_rule(rule, problem))
    }

    fn keeps_domain(self, domain: &Domain) -> bool {
        match domain {
            Domain::Grid(grid) => {
                let (board, [row_seam, col_seam]) = (grid.board(), grid.seams());
                (!self.transposes || board.rows() == board.cols() && row_seam == col_seam)
                    && board.holes().all(|hole| !board.contains(self.apply(hole)))
            }
            Domain::Graph(network) => {
                !(self.flips_rows || self.flips_cols || self.transposes || self.reverses && network.is_directed())
            }
        }
    }

    fn keeps_rule(self, rule: &Rule, problem: &Problem) -> bool {
        match rule {
            Rule::GivenMoves(given) => given.iter().all(|&pair| given.binary_search(&self.apply_to_pair(pair)).is_ok()),
            Rule::Clues(clues) => self.keeps_clues(clues, problem),
            Rule::Invariant(Invariant::Rot180 | Invariant::Rot90) => true,
            Rule::Invariant(Invariant::Mirror) => !self.transposes,
            // The only symmetry of a graph that is counted is the reversal of an undirected one.
            Rule::FixedEdges(_) => true,
            Rule::AvoidedMoves(avoided) => avoided.iter().all(|&(a, b)| {
                let (a, b) = (self.apply(a), self.apply(b));
                avoided.binary_search(&(a.min(b), a.max(b))).is_ok()
            }),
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
