//! Random small problems, and brute force to judge them by. For tests only.
//!
//! The brute force has its own idea of a move, so that it shares nothing with the engines or the verifier.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_board::{Board, Invariant, Network, Problem, Square, Wrap};

const PIECES: [&str; 12] = [
    "knight",
    "knight",
    "knight",
    "knight",
    "king",
    "wazir",
    "camel",
    "zebra",
    "knight+wazir",
    "knight+camel",
    "knight+1,1",
    "0,2+wazir",
];

/// A problem of at most `max_squares` squares, with random piece, wrapping, holes, ends and given moves.
/// Holes are often placed symmetrically, since that is where symmetry breaking can go wrong.
pub fn random_problem(rng: &mut Rng, max_squares: u64) -> Problem {
    loop {
        if let Some(problem) = try_problem(rng).filter(|problem| problem.square_count() <= max_squares) {
            return problem;
        }
    }
}

fn try_problem(rng: &mut Rng) -> Option<Problem> {
    let rows = rng.u64(1..=6).max(rng.u64(1..=4));
    let cols = if rng.u8(..3) == 0 { rows } else { rng.u64(1..=7).max(rng.u64(1..=4)) };
    let mut holes: Vec<_> = (0..rng.usize(..4)).map(|_| Square::new(rng.u64(..rows), rng.u64(..cols))).collect();
    let images: Vec<_> = match rng.u8(..5) {
        0 => holes.iter().map(|hole| Square::new(hole.row(), cols - 1 - hole.col())).collect(),
        1 => holes.iter().map(|hole| Square::new(rows - 1 - hole.row(), cols - 1 - hole.col())).collect(),
        2 => holes.iter().map(|hole| Square::new(hole.col(), hole.row())).collect(),
        _ => Vec::new(),
    };
    holes.extend(images);
    let board = Board::new(rows, cols).ok()?.with_holes(holes).ok()?;
    let squares: Vec<_> = board.squares().collect();
    let wrap = rng.choice([Wrap::None, Wrap::None, Wrap::None, Wrap::Cols, Wrap::Rows, Wrap::Both])?;
    let closed = rng.u8(..5) < 2;
    let plain = Problem::builder(board).piece(rng.choice(PIECES)?.parse().ok()?).wrap(wrap).closed(closed);
    let (mut builder, plain) = (plain.clone(), plain.build().ok()?);
    if rng.u8(..3) == 0 {
        builder = builder.start(*rng.choice(&squares)?);
    }
    if rng.u8(..3) == 0 {
        builder = builder.end(*rng.choice(&squares)?);
    }
    for _ in 0..if closed && rng.u8(..3) == 0 { rng.usize(1..=3) } else { 0 } {
        let from = *rng.choice(&squares)?;
        builder = builder.given_move(from, rng.choice(moves(&plain, from))?);
    }
    builder.build().ok()
}

/// A problem on a graph of at most `max_vertices`, directed or not, with random ends and fixed edges.
pub fn random_graph_problem(rng: &mut Rng, max_vertices: u32) -> Problem {
    let count = rng.u32(1..=max_vertices);
    let directed = rng.u8(..3) == 0;
    let size = count * rng.u32(2..=5) / if directed { 1 } else { 2 };
    let edges: Vec<_> = (0..size).map(|_| (rng.u32(..count), rng.u32(..count))).collect();
    let fixed = &edges[..if rng.u8(..3) == 0 { rng.usize(..=edges.len().min(3)) } else { 0 }];
    let network = Network::new(count.into(), &edges, fixed, directed).expect("the edges are in range");
    let (start, end) = (rng.u32(..count), rng.u32(..count));
    let mut builder = Problem::on_network(network).closed(rng.bool());
    if rng.u8(..3) == 0 {
        builder = builder.start(Network::square(start));
    }
    if rng.u8(..3) == 0 && start != end {
        builder = builder.end(Network::square(end));
    }
    builder.build().expect("the ends are two vertices")
}

/// The squares one move from `from`.
pub fn moves(problem: &Problem, from: Square) -> Vec<Square> {
    if let Some(network) = problem.network() {
        return network.successors(from.col() as u32).map(Network::square).collect();
    }
    let (board, wrap) = (problem.board(), problem.wrap());
    let shift = |at: u64, by: i64, side: u64, wraps: bool| {
        u64::try_from(if wraps { (at as i64 + by).rem_euclid(side as i64) } else { at as i64 + by }).ok()
    };
    let mut found = Vec::new();
    for &(a, b) in problem.piece().leaps() {
        let (a, b) = (i64::from(a), i64::from(b));
        for (down, across) in [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)] {
            let row = shift(from.row(), down, board.rows(), wrap.rows());
            let col = shift(from.col(), across, board.cols(), wrap.cols());
            let to = row.zip(col).map(|(row, col)| Square::new(row, col));
            found.extend(to.filter(|&to| to != from && board.contains(to) && !found.contains(&to)));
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
    let mut search = Search { problem, squares: &squares, next, path: Vec::new(), barren: Default::default() };
    for first in (0..squares.len()).filter(|&first| problem.start().is_none_or(|start| start == squares[first])) {
        if problem.is_closed() {
            search.barren.clear();
        }
        search.extend(first, 0, &mut visit)?;
    }
    ControlFlow::Continue(())
}

fn keeps_side_rules(problem: &Problem, path: &[Square]) -> bool {
    let after = path.iter().cycle().skip(1).copied();
    let moves = || path.iter().copied().zip(after.clone()).take(path.len() - usize::from(!problem.is_closed()));
    let drawn = |a, b| moves().any(|made| made == (a, b) || made == (b, a));
    let (last_row, last_col) = (problem.board().rows() - 1, problem.board().cols() - 1);
    let image = |at: Square| match problem.invariant() {
        Some(Invariant::Rot180) => Square::new(last_row - at.row(), last_col - at.col()),
        Some(Invariant::Rot90) => Square::new(last_col - at.col(), at.row()),
        _ => Square::new(at.row(), last_col - at.col()),
    };
    let uses_fixed = |network: &Network| {
        let mut fixed = network.fixed_edges().iter().map(|&(a, b)| (Network::square(a), Network::square(b)));
        fixed.all(|(a, b)| if network.is_directed() { moves().any(|made| made == (a, b)) } else { drawn(a, b) })
    };
    (problem.invariant().is_none() || moves().all(|(a, b)| drawn(image(a), image(b))))
        && problem.network().is_none_or(uses_fixed)
}

struct Search<'a> {
    problem: &'a Problem,
    squares: &'a [Square],
    next: Vec<Vec<usize>>,
    path: Vec<Square>,
    /// Pairs of a square and the set visited before it that led to no tour.
    barren: std::collections::HashSet<(usize, u64)>,
}

impl Search<'_> {
    /// Goes on through `at`, and says whether that led to a tour.
    fn extend(
        &mut self,
        at: usize,
        before: u64,
        visit: &mut impl FnMut(&[Square]) -> ControlFlow<()>,
    ) -> ControlFlow<(), bool> {
        let step = self.path.len() as u64 + 1;
        let clashes = |&(due, square): &(u64, Square)| (due == step) != (square == self.squares[at]);
        if self.barren.contains(&(at, before)) || self.problem.clues().iter().any(clashes) {
            return ControlFlow::Continue(false);
        }
        self.path.push(self.squares[at]);
        let mut fruitful = self.path.len() == self.squares.len() && self.ends_well(at);
        // These rules depend on the whole path, so a path that breaks them does not make its squares barren.
        if fruitful && keeps_side_rules(self.problem, &self.path) {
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
        self.problem.given_moves().iter().all(|&(a, b)| a != self.squares[from] || b == to)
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
