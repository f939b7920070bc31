//! Where a piece can go from each square of a domain, before any rule narrows that down.

use std::sync::Arc;

use crate::{Domain, Grid, Network, Seam, Square, Vertex};

/// The moves of a piece on a rectangle, holes aside, or the edges of a graph. No two lead to one cell, and none stays
/// in place.
#[derive(Clone, Debug)]
pub struct Moves {
    axes: [Axis; 2],
    /// Ascending. Along an axis that wraps, an offset is reduced to the one nearest 0.
    offsets: Vec<[i64; 2]>,
    /// The likely index of an offset, by its [`slot`].
    guesses: [u8; 256],
    /// A graph has no offsets.
    network: Option<Arc<Network>>,
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    len: i64,
    seam: Seam,
}

impl Axis {
    fn reduce(self, offset: i64) -> Option<i64> {
        match self.seam {
            Seam::Open => (offset.abs() < self.len).then_some(offset),
            Seam::Straight => {
                let ahead = offset.rem_euclid(self.len);
                Some(if 2 * ahead > self.len { ahead - self.len } else { ahead })
            }
        }
    }

    #[inline]
    fn step(self, from: u64, offset: i64) -> Option<u64> {
        let to = from as i64 + offset;
        if (0..self.len).contains(&to) {
            return Some(to as u64);
        }
        match self.seam {
            Seam::Open => None,
            Seam::Straight => Some(to.rem_euclid(self.len) as u64),
        }
    }
}

/// A hash that tells apart all offsets of up to seven cells each way.
#[inline]
fn slot([down, across]: [i64; 2]) -> usize {
    (16 * (down & 15) + (across & 15)) as usize
}

impl Moves {
    pub(crate) fn on(domain: &Domain) -> Self {
        match domain {
            Domain::Grid(grid) => Self::on_grid(grid),
            Domain::Graph(network) => {
                let axes = [Axis { len: 0, seam: Seam::Open }; 2];
                Self { axes, offsets: Vec::new(), guesses: [0; 256], network: Some(network.clone()) }
            }
        }
    }

    /// The moves of a grid's piece.
    pub fn on_grid(grid: &Grid) -> Self {
        let [row_seam, col_seam] = grid.seams();
        let down = Axis { len: grid.board().rows() as i64, seam: row_seam };
        let across = Axis { len: grid.board().cols() as i64, seam: col_seam };
        let leaps = grid.piece().leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]).map(|leap| leap.map(i64::from));
        let mut offsets: Vec<_> = leaps
            .flat_map(|[a, b]| [[a, b], [a, -b], [-a, b], [-a, -b]])
            .filter_map(|[a, b]| Some([down.reduce(a)?, across.reduce(b)?]))
            .filter(|&offset| offset != [0, 0])
            .collect();
        offsets.sort_unstable();
        offsets.dedup();
        let mut guesses = [0; 256];
        (0..=u8::MAX).zip(&offsets).for_each(|(index, &offset)| guesses[slot(offset)] = index);
        Self { axes: [down, across], offsets, guesses, network: None }
    }

    /// The most moves that any square has.
    pub fn max_degree(&self) -> usize {
        self.network.as_ref().and_then(|network| network.degrees().max()).unwrap_or(self.offsets.len())
    }

    /// The moves as steps down and to the right, ascending. Along an axis that wraps, each is the shortest.
    pub fn offsets(&self) -> &[[i64; 2]] {
        &self.offsets
    }

    /// Where the move at `index` of [`Moves::offsets`] leads from `square`, if it stays on the rectangle.
    #[inline]
    pub fn leap(&self, square: Square, index: usize) -> Option<Square> {
        let ([down, across], [a, b]) = (self.axes, self.offsets[index]);
        Some(Square::new(down.step(square.row(), a)?, across.step(square.col(), b)?))
    }

    /// The index in [`Moves::offsets`] of the move between two cells, if there is one.
    #[inline]
    pub fn index_between(&self, from: Square, to: Square) -> Option<usize> {
        let step = [to.row().wrapping_sub(from.row()), to.col().wrapping_sub(from.col())].map(u64::cast_signed);
        let guess = usize::from(self.guesses[slot(step)]);
        if self.offsets.get(guess) == Some(&step) {
            return Some(guess);
        }
        let across_a_seam = || (0..self.offsets.len()).find(|&index| self.leap(from, index) == Some(to));
        self.offsets.binary_search(&step).ok().or_else(across_a_seam)
    }

    /// The cells one move from `square`, holes included.
    #[inline]
    pub fn from(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        let edges = self.network.iter().flat_map(move |network| network.successors(square.col() as Vertex));
        (0..self.offsets.len()).filter_map(move |index| self.leap(square, index)).chain(edges.map(Network::square))
    }
}
