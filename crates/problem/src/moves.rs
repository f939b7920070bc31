//! Where a piece can go from each square of a domain, before any rule narrows that down.

use std::sync::Arc;

use crate::{Cuboid, Domain, Grid, Network, Piece, Seam, Square, Vertex};

/// The moves of a piece on a rectangle or in a box, holes aside, or the edges of a graph. No two lead to one cell, and none stays
/// in place.
#[derive(Clone, Debug)]
pub struct Moves {
    axes: [Axis; 2],
    /// Ascending. Along an axis that wraps, an offset is reduced to the one nearest 0.
    offsets: Vec<[i64; 2]>,
    /// The likely index of an offset, by its [`slot`].
    guesses: [u8; 256],
    shape: Shape,
}

/// What a move takes, beyond a step along each of the two axes.
#[derive(Clone, Debug)]
enum Shape {
    Plain,
    /// A move over the twisted seam turns the rows over. On a narrow board, two offsets may then lead to one cell.
    Twisted {
        is_narrow: bool,
    },
    /// The axes are those of the stacked layers. Each offset goes so many rows down within a layer.
    Layered {
        height: u64,
        downs: Vec<i64>,
    },
    /// A graph has no offsets.
    Graph(Arc<Network>),
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    len: i64,
    seam: Seam,
}

impl Axis {
    fn reduce(self, offset: i64) -> Option<i64> {
        let period = match self.seam {
            Seam::Open => return (offset.abs() < self.len).then_some(offset),
            Seam::Straight => self.len,
            Seam::Twisted => 2 * self.len,
        };
        let ahead = offset.rem_euclid(period);
        Some(if 2 * ahead > period { ahead - period } else { ahead })
    }

    #[inline]
    fn step(self, from: u64, offset: i64) -> Option<u64> {
        let to = from as i64 + offset;
        if (0..self.len).contains(&to) {
            return Some(to as u64);
        }
        match self.seam {
            Seam::Open => None,
            Seam::Straight | Seam::Twisted => Some(to.rem_euclid(self.len) as u64),
        }
    }
}

/// A hash that tells apart all offsets of up to seven cells each way.
#[inline]
fn slot([down, across]: [i64; 2]) -> usize {
    (16 * (down & 15) + (across & 15)) as usize
}

/// The leaps of a piece in all their directions, as steps down and to the right. Some may be repeated.
fn directions(piece: &Piece) -> impl Iterator<Item = [i64; 2]> {
    let leaps = piece.leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]).map(|leap| leap.map(i64::from));
    leaps.flat_map(|[a, b]| [[a, b], [a, -b], [-a, b], [-a, -b]])
}

impl Moves {
    pub(crate) fn on(domain: &Domain) -> Self {
        match domain {
            Domain::Grid(grid) => Self::on_grid(grid),
            Domain::Cuboid(cuboid) => Self::in_cuboid(cuboid),
            Domain::Graph(network) => {
                Self::new([Axis { len: 0, seam: Seam::Open }; 2], Vec::new(), Shape::Graph(network.clone()))
            }
        }
    }

    /// The moves of a grid's piece.
    pub fn on_grid(grid: &Grid) -> Self {
        let [row_seam, col_seam] = grid.seams();
        let down = Axis { len: grid.board().rows() as i64, seam: row_seam };
        let across = Axis { len: grid.board().cols() as i64, seam: col_seam };
        let mut offsets: Vec<_> = directions(grid.piece())
            .filter_map(|[a, b]| Some([down.reduce(a)?, across.reduce(b)?]))
            .filter(|&offset| offset != [0, 0])
            .collect();
        offsets.sort_unstable();
        offsets.dedup();
        let is_narrow = offsets.iter().any(|offset| 2 * offset[1] >= across.len);
        Self::new([down, across], offsets, if grid.is_twisted() { Shape::Twisted { is_narrow } } else { Shape::Plain })
    }

    fn in_cuboid(cuboid: &Cuboid) -> Self {
        let (board, sides) = (cuboid.board(), cuboid.board().sides());
        let mut steps: Vec<_> = directions(cuboid.piece())
            .flat_map(|[a, b]| [[0, a, b], [a, 0, b], [a, b, 0]])
            .filter(|step| step.iter().zip(sides).all(|(gap, side)| gap.unsigned_abs() < side))
            .map(|[deep, down, across]| ([deep * sides[1] as i64 + down, across], down))
            .collect();
        steps.sort_unstable();
        steps.dedup();
        let (offsets, downs) = steps.into_iter().unzip();
        let axes = [board.rows(), board.cols()].map(|len| Axis { len: len as i64, seam: Seam::Open });
        Self::new(axes, offsets, Shape::Layered { height: sides[1], downs })
    }

    fn new(axes: [Axis; 2], offsets: Vec<[i64; 2]>, shape: Shape) -> Self {
        let mut guesses = [0; 256];
        (0..=u8::MAX).zip(&offsets).for_each(|(index, &offset)| guesses[slot(offset)] = index);
        Self { axes, offsets, guesses, shape }
    }

    /// An upper bound on the moves of a square.
    pub fn max_degree(&self) -> usize {
        self.network().and_then(|network| network.degrees().max()).unwrap_or(self.offsets.len())
    }

    fn network(&self) -> Option<&Network> {
        if let Shape::Graph(network) = &self.shape { Some(network) } else { None }
    }

    /// The moves as steps down and to the right, ascending. Along an axis that wraps, each is the shortest. In a box,
    /// they are steps on the stacked layers.
    pub fn offsets(&self) -> &[[i64; 2]] {
        &self.offsets
    }

    /// Where the move at `index` of [`Moves::offsets`] leads from `square`, if it stays on the rectangle.
    #[inline]
    pub fn leap(&self, square: Square, index: usize) -> Option<Square> {
        let to = self.land(square, index)?;
        match &self.shape {
            Shape::Plain | Shape::Graph(_) => Some(to),
            Shape::Twisted { is_narrow } => {
                let to = self.turned(square, index, to);
                (!is_narrow || self.is_new(square, index, to)).then_some(to)
            }
            Shape::Layered { height, downs } => {
                ((square.row() % height).wrapping_add_signed(downs[index]) < *height).then_some(to)
            }
        }
    }

    /// Where an offset leads along the two axes.
    #[inline]
    fn land(&self, square: Square, index: usize) -> Option<Square> {
        let ([down, across], [a, b]) = (self.axes, self.offsets[index]);
        Some(Square::new(down.step(square.row(), a)?, across.step(square.col(), b)?))
    }

    /// The cell `landed` on, with its row turned over if the move crossed the twisted seam.
    #[inline]
    fn turned(&self, square: Square, index: usize, landed: Square) -> Square {
        let crosses = !(0..self.axes[1].len).contains(&(square.col() as i64 + self.offsets[index][1]));
        if crosses { Square::new(self.axes[0].len as u64 - 1 - landed.row(), landed.col()) } else { landed }
    }

    /// Whether `to` is neither the square itself nor the goal of an earlier offset.
    fn is_new(&self, square: Square, index: usize, to: Square) -> bool {
        let goal = |earlier| self.land(square, earlier).map(|landed| self.turned(square, earlier, landed));
        to != square && (0..index).all(|earlier| goal(earlier) != Some(to))
    }

    /// The index in [`Moves::offsets`] of the move between two cells. They must be one move apart.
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
        let edges = self.network().into_iter().flat_map(move |network| network.successors(square.col() as Vertex));
        (0..self.offsets.len()).filter_map(move |index| self.leap(square, index)).chain(edges.map(Network::square))
    }
}
