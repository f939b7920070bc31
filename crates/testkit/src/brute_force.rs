//! Brute force. It has its own idea of a move and of each rule, and shares nothing with the engines or the verifier.

use std::ops::ControlFlow;

use ktour_problem::{Domain, Invariant, Network, Problem, Rule, Seam, Square};

/// The squares one move from `from`, whatever the rules say.
pub fn moves(problem: &Problem, from: Square) -> Vec<Square> {
    let grid = match problem.domain() {
        Domain::Grid(grid) => grid,
        Domain::Cuboid(cuboid) => {
            let is_leap = |to: &Square| {
                let [here, there] = [from, *to].map(|square| cuboid.board().locate(square));
                let mut gaps = [0, 1, 2].map(|axis| here[axis].abs_diff(there[axis]) as u32);
                gaps.sort_unstable();
                gaps[0] == 0 && cuboid.piece().leaps().contains(&(gaps[1], gaps[2]))
            };
            return cuboid.board().squares().filter(is_leap).collect();
        }
        Domain::Graph(network) => return network.successors(from.col() as u32).map(Network::square).collect(),
    };
    let (board, [row_seam, col_seam]) = (grid.board(), grid.seams());
    let (rows, cols, mut found) = (board.rows() as i64, board.cols() as i64, Vec::new());
    for &(a, b) in grid.piece().leaps() {
        let (a, b) = (i64::from(a), i64::from(b));
        for (down, across) in [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)] {
            let (mut row, mut col) = (from.row() as i64 + down, from.col() as i64 + across);
            while col_seam != Seam::Open && !(0..cols).contains(&col) {
                col -= cols * col.signum();
                row = if col_seam == Seam::Twisted { rows - 1 - row } else { row };
            }
            row = if row_seam == Seam::Open { row } else { row.rem_euclid(rows) };
            let to = Square::new(row as u64, col as u64);
            found.extend(Some(to).filter(|&to| to != from && board.contains(to) && !found.contains(&to)));
        }
    }
    found
}

/// Whether `problem`, of at most 64 squares, has a tour.
pub fn has_tour(problem: &Problem) -> bool {
    each_tour(problem, |_| ControlFlow::Break(())).is_break()
}

/// Every tour of `problem` as a sequence: a reversal, or another first square of a cycle, is another tour.
pub fn all_tours(problem: &Problem) -> Vec<Vec<Square>> {
    let mut tours = Vec::new();
    let _ = each_tour(problem, |tour| {
        tours.push(tour.to_vec());
        ControlFlow::Continue(())
    });
    tours
}

/// Shows `visit` the tours of [`all_tours`] one by one, until it breaks.
pub fn each_tour(problem: &Problem, mut visit: impl FnMut(&[Square]) -> ControlFlow<()>) -> ControlFlow<()> {
    let squares: Vec<_> = problem.board().squares().collect();
    assert!(squares.len() <= 64, "brute force keeps the visited squares in one word");
    let places = |from| moves(problem, from).iter().filter_map(|to| squares.binary_search(to).ok()).collect();
    let next = squares.iter().map(|&from| places(from)).collect();
    let mut search = BruteForce { problem, squares: &squares, next, path: Vec::new(), barren: Default::default() };
    for first in (0..squares.len()).filter(|&first| problem.start().is_none_or(|start| start == squares[first])) {
        if problem.is_closed() {
            search.barren.clear();
        }
        search.extend(first, 0, &mut visit)?;
    }
    ControlFlow::Continue(())
}

/// Whether a path through every square keeps `rule`.
fn keeps(rule: &Rule, problem: &Problem, path: &[Square]) -> bool {
    let after = path.iter().cycle().skip(1).copied();
    let moves = || path.iter().copied().zip(after.clone()).take(path.len() - usize::from(!problem.is_closed()));
    let made = |a, b| moves().any(|made| made == (a, b));
    let drawn = |a, b| made(a, b) || made(b, a);
    match rule {
        Rule::GivenMoves(given) => given.iter().all(|&(a, b)| made(a, b)),
        Rule::Clues(clues) => clues.iter().all(|&(step, square)| path[step as usize - 1] == square),
        Rule::Invariant(invariant) => {
            let (last_row, last_col) = (problem.board().rows() - 1, problem.board().cols() - 1);
            let image = |at: Square| match invariant {
                Invariant::Rot180 => Square::new(last_row - at.row(), last_col - at.col()),
                Invariant::Rot90 => Square::new(last_col - at.col(), at.row()),
                Invariant::Mirror => Square::new(at.row(), last_col - at.col()),
                Invariant::Flip => Square::new(last_row - at.row(), at.col()),
                Invariant::Diagonal => Square::new(at.col(), at.row()),
                Invariant::Antidiagonal => Square::new(last_col - at.col(), last_row - at.row()),
                other => unreachable!("brute force does not know the symmetry {other}"),
            };
            moves().all(|(a, b)| drawn(image(a), image(b)))
        }
        Rule::AvoidedMoves(avoided) => avoided.iter().all(|&(a, b)| !drawn(a, b)),
        Rule::FixedEdges(fixed) => {
            let directed = problem.network().is_some_and(Network::is_directed);
            let mut edges = fixed.iter().map(|&(a, b)| (Network::square(a), Network::square(b)));
            edges.all(|(a, b)| if directed { made(a, b) } else { drawn(a, b) })
        }
        Rule::UsedMoves(used) => used.iter().all(|&(a, b)| drawn(a, b)),
        Rule::Beginning(squares) => path.starts_with(squares),
        Rule::Order(squares) => path.iter().filter(|square| squares.contains(square)).eq(squares),
        Rule::Magic => [Square::row, Square::col].into_iter().all(|line| {
            let sum = |of: &Square| (0..path.len()).filter(|&step| line(path[step]) == line(*of)).sum::<usize>();
            path.iter().all(|square| sum(square) == sum(&path[0]))
        }),
        Rule::Uncrossed => moves().all(|one| moves().all(|other| !cross(one, other))),
    }
}

/// Whether two moves meet at a point inside both, found by solving for how far along each that point lies.
fn cross((a, b): (Square, Square), (c, d): (Square, Square)) -> bool {
    let vector = |from: Square, to: Square| [to.row() as f64 - from.row() as f64, to.col() as f64 - from.col() as f64];
    let determinant = |u: [f64; 2], v: [f64; 2]| u[0] * v[1] - u[1] * v[0];
    let (one, other, gap) = (vector(a, b), vector(c, d), vector(a, c));
    let shares = [other, one].map(|along| determinant(gap, along) / determinant(one, other));
    shares.iter().all(|&share| 0.0 < share && share < 1.0)
}

/// Depth-first search over all paths. It prunes by clues and by the rules about single moves only to save time.
struct BruteForce<'a> {
    problem: &'a Problem,
    squares: &'a [Square],
    next: Vec<Vec<usize>>,
    path: Vec<Square>,
    /// Pairs of a square and the set visited before it that led to no tour.
    barren: std::collections::HashSet<(usize, u64)>,
}

impl BruteForce<'_> {
    /// Goes on through `at`, and says whether that led to a tour.
    fn extend(
        &mut self,
        at: usize,
        before: u64,
        visit: &mut impl FnMut(&[Square]) -> ControlFlow<()>,
    ) -> ControlFlow<(), bool> {
        let step = self.path.len() as u64 + 1;
        let clashes = |&(due, square): &(u64, Square)| (due == step) != (square == self.squares[at]);
        let strays = self.problem.beginning().get(self.path.len()).is_some_and(|&due| due != self.squares[at]);
        if self.barren.contains(&(at, before)) || self.problem.clues().iter().any(clashes) || strays {
            return ControlFlow::Continue(false);
        }
        self.path.push(self.squares[at]);
        let mut fruitful = self.path.len() == self.squares.len() && self.ends_well(at);
        // A rule may depend on the whole path, so a path that breaks one does not make its squares barren.
        if fruitful && self.problem.rules().iter().all(|rule| keeps(rule, self.problem, &self.path)) {
            visit(&self.path)?;
        }
        for choice in 0..self.next[at].len() {
            let to = self.next[at][choice];
            if before >> to & 1 == 0 && self.allowed(at, self.squares[to]) {
                fruitful |= self.extend(to, before | 1 << at, visit)?;
            }
        }
        self.path.pop();
        if !fruitful {
            self.barren.insert((at, before));
        }
        ControlFlow::Continue(fruitful)
    }

    fn allowed(&self, from: usize, to: Square) -> bool {
        let (problem, from) = (self.problem, self.squares[from]);
        // The first square of a closed tour may leave one move for the end.
        let may_wait = problem.is_closed() && self.path.len() == 1;
        let is_owed = |other: Square| other != to && !self.path.contains(&other) && !may_wait;
        problem.given_moves().iter().all(|&(a, b)| a != from || b == to)
            && !problem.avoided_moves().contains(&(from.min(to), from.max(to)))
            && !problem.used_moves().iter().any(|&(a, b)| a == from && is_owed(b) || b == from && is_owed(a))
    }

    fn ends_well(&self, last: usize) -> bool {
        let first = self.path[0];
        let closes = || self.path.len() >= 3 && self.next[last].iter().any(|&to| self.squares[to] == first);
        self.problem.end().is_none_or(|end| end == self.squares[last])
            && (!self.problem.is_closed() || closes() && self.allowed(last, first))
    }
}

#[cfg(test)]
mod tests {
    use ktour_problem::Board;

    use super::*;

    #[test]
    fn brute_force_gives_the_published_counts() {
        // OEIS A169696 and A003763, here with each direction and each first square of a cycle apart.
        let cases = [(3, 4, "knight", false, 16), (3, 7, "knight", false, 104), (4, 4, "wazir", true, 6 * 2 * 16)];
        for (rows, cols, piece, closed, count) in cases {
            let builder = Problem::builder(Board::new(rows, cols).unwrap()).piece(piece.parse().unwrap());
            assert_eq!(all_tours(&builder.closed(closed).build().unwrap()).len(), count);
        }
    }
}
