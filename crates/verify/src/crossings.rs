//! Finds the crossings of a flat drawing, by comparing the moves of neighbouring tiles.

use ktour_problem::Square;

/// The count is given up if it would compare more pairs than this, and [`PAIRS_PER_MOVE`] more for each move.
const MAX_PAIRS: usize = 200_000_000;
const PAIRS_PER_MOVE: usize = 1000;

pub(crate) type Move = (Square, Square);

/// Moves in the order of their tiles. No move is longer than a tile, so the top left corners of two that cross lie in
/// one tile or in two that touch.
struct Tiled(Vec<((u64, u64), Move)>);

impl Tiled {
    fn new(moves: impl Iterator<Item = Move> + Clone) -> Self {
        let span = |(a, b): Move| a.row().abs_diff(b.row()).max(a.col().abs_diff(b.col()));
        let side = moves.clone().map(span).max().unwrap_or(1).max(1);
        let tile = |(a, b): Move| (a.row().min(b.row()) / side, a.col().min(b.col()) / side);
        let mut sorted: Vec<_> = moves.map(|made| (tile(made), made)).collect();
        sorted.sort_unstable_by_key(|&(tile, _)| tile);
        Self(sorted)
    }

    /// Each move with the later moves that it may cross: those of its own tile and the next, and of the three below.
    fn nearby(&self) -> impl Iterator<Item = (Move, impl Iterator<Item = Move>)> {
        let (mut marks, sorted) = ([0; 3], &self.0);
        sorted.iter().enumerate().map(move |(place, &((row, col), made))| {
            for (mark, from) in marks.iter_mut().zip([(row, col + 2), (row + 1, col.max(1) - 1), (row + 1, col + 2)]) {
                *mark += sorted[*mark..].iter().take_while(|(tile, _)| *tile < from).count();
            }
            (made, sorted[place + 1..marks[0]].iter().chain(&sorted[marks[1]..marks[2]]).map(|near| near.1))
        })
    }

    fn crossings(&self) -> impl Iterator<Item = [Move; 2]> {
        self.nearby().flat_map(|(made, near)| {
            near.filter(move |&other| separates(made, other) && separates(other, made)).map(move |other| [made, other])
        })
    }
}

/// The number of pairs of moves that cross at a point inside both, unless there are too many pairs to compare.
pub(crate) fn crossings(moves: impl Iterator<Item = Move> + Clone) -> Option<u64> {
    let tiled = Tiled::new(moves);
    let pairs: usize = tiled.nearby().map(|(_, near)| near.size_hint().0).sum();
    (pairs <= MAX_PAIRS + PAIRS_PER_MOVE * tiled.0.len()).then(|| tiled.crossings().count() as u64)
}

/// Two moves that cross at a point inside both, if any do.
pub(crate) fn first_crossing(moves: impl Iterator<Item = Move> + Clone) -> Option<[Move; 2]> {
    Tiled::new(moves).crossings().next()
}

/// Every such pair.
pub(crate) fn all_crossings(moves: impl Iterator<Item = Move> + Clone) -> Vec<[Move; 2]> {
    Tiled::new(moves).crossings().collect()
}

/// Whether the line through one move has the ends of another strictly on its two sides.
fn separates((from, to): Move, (a, b): Move) -> bool {
    let offset = |at: Square| [at.row().wrapping_sub(from.row()), at.col().wrapping_sub(from.col())].map(|x| x as i64);
    let [down, across] = offset(to).map(i128::from);
    let side = |[row, col]: [i64; 2]| (down * i128::from(col) - across * i128::from(row)).signum();
    side(offset(a)) * side(offset(b)) < 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_miss_no_pair() {
        let mut rng = fastrand::Rng::with_seed(1);
        for reach in 1..6 {
            let mut near = |at: u64| at + rng.u64(..=2 * reach) - reach;
            let starts = (0..400).map(|cell| Square::new(reach + cell / 20, reach + cell % 20));
            let moves: Vec<_> = starts.map(|at| (at, Square::new(near(at.row()), near(at.col())))).collect();
            let twice =
                moves.iter().flat_map(|&a| moves.iter().filter(move |&&b| separates(a, b) && separates(b, a))).count();
            assert!(twice > 0);
            assert_eq!(crossings(moves.iter().copied()), Some(twice as u64 / 2));
        }
    }
}
