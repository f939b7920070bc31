//! Puts moves that come in any order end to end, in linear time if they cover most of a rectangle.

use std::collections::HashSet;

/// A square that is left and one that is entered, each as a row and a column.
pub(super) type Move = [[u64; 2]; 2];

/// A table may have this many cells for each move.
const CELLS_PER_MOVE: u64 = 8;

/// In place of a successor.
const NONE: usize = usize::MAX;

/// The path that some moves make.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Chain {
    /// It starts with the first move that no other leads to, or else with the first move. It ends on a square that no
    /// move leaves, or that it has left already. Where several moves leave a square, it takes the last to be stated.
    pub path: Vec<[u64; 2]>,
    /// How many different moves there are.
    pub distinct: usize,
    /// How many different squares they leave.
    pub sources: usize,
}

impl Chain {
    pub fn of(moves: Vec<Move>) -> Self {
        let numbering = Numbering::of(&moves);
        let (mut next, mut is_entered) = (vec![NONE; numbering.len()], vec![false; numbering.len()]);
        // `forks` holds the moves from the squares that are left in more than one way. A tour has none.
        let (mut forks, mut distinct, mut sources) = (HashSet::new(), 0, 0);
        let numbered = || moves.iter().map(|ends| ends.map(|square| numbering.number(square)));
        for [from, to] in numbered() {
            let known = next[from];
            if known != NONE && known != to {
                forks.insert([from, known]);
            }
            if known == NONE || known != to && forks.insert([from, to]) {
                (next[from], is_entered[to]) = (to, true);
                distinct += 1;
                sources += usize::from(known == NONE);
            }
        }
        let first = numbered().find(|&[from, _]| !is_entered[from]).or(numbered().next()).map(|[from, _]| from);
        drop(moves);
        let onward = |&at: &usize| Some(std::mem::replace(&mut next[at], NONE)).filter(|&to| to != NONE);
        let path = std::iter::successors(first, onward).map(|number| numbering.square(number)).collect();
        Self { path, distinct, sources }
    }
}

/// Small numbers for the squares of some moves. An array by these numbers keeps near squares near in memory, where a
/// hash table would miss the cache at every step.
enum Numbering {
    /// Row by row, from row and column 0.
    Rectangle { rows: u64, cols: u64 },
    /// By their places in this sorted list, if the rectangle would be mostly empty.
    Listed(Vec<[u64; 2]>),
}

impl Numbering {
    fn of(moves: &[Move]) -> Self {
        let squares = moves.as_flattened();
        let [rows, cols] =
            [0, 1].map(|axis| squares.iter().map(|square| square[axis].saturating_add(1)).max().unwrap_or(0));
        if rows.saturating_mul(cols) <= CELLS_PER_MOVE * moves.len() as u64 {
            return Self::Rectangle { rows, cols };
        }
        let mut squares = squares.to_vec();
        squares.sort_unstable();
        squares.dedup();
        Self::Listed(squares)
    }

    fn len(&self) -> usize {
        match self {
            Self::Rectangle { rows, cols } => (rows * cols) as usize,
            Self::Listed(squares) => squares.len(),
        }
    }

    fn number(&self, square: [u64; 2]) -> usize {
        match self {
            Self::Rectangle { cols, .. } => (square[0] * cols + square[1]) as usize,
            Self::Listed(squares) => squares.partition_point(|&other| other < square),
        }
    }

    fn square(&self, number: usize) -> [u64; 2] {
        match self {
            Self::Rectangle { cols, .. } => [number as u64 / cols, number as u64 % cols],
            Self::Listed(squares) => squares[number],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// [`Chain::of`], by its definition.
    fn plain_chain(stated: &[Move]) -> Chain {
        let is_new = |&at: &usize| !stated[..at].contains(&stated[at]);
        let mut moves: Vec<_> = (0..stated.len()).filter(is_new).map(|at| stated[at]).collect();
        let (distinct, sources) = (moves.len(), moves.iter().map(|ends| ends[0]).collect::<HashSet<_>>().len());
        let first = moves.iter().find(|own| moves.iter().all(|other| other[1] != own[0])).or(moves.first());
        let mut path = Vec::from_iter(first.map(|ends| ends[0]));
        while let Some(&[from, to]) = moves.iter().rfind(|ends| Some(&ends[0]) == path.last()) {
            moves.retain(|ends| ends[0] != from);
            path.push(to);
        }
        Chain { path, distinct, sources }
    }

    #[test]
    fn random_moves_chain_as_defined_whether_near_or_far_apart() {
        let mut rng = fastrand::Rng::with_seed(0);
        for spacing in [1, u64::MAX / 3].repeat(500) {
            let count = rng.usize(..14);
            let moves: Vec<_> =
                (0..count).map(|_| [(); 2].map(|()| [rng.u64(1..4) * spacing, rng.u64(1..4)])).collect();
            assert_eq!(Chain::of(moves.clone()), plain_chain(&moves), "{moves:?}");
        }
    }
}
