//! How a rectangle is cut into blocks, and the tree that they form.
//!
//! A detour must have an even number of squares. So every band of rows or columns is even, except perhaps the one that
//! holds the start. The only block that can be odd is then the first of the chain.

/// A row and a column, of squares or of blocks.
pub(super) type Point = [i64; 2];

/// No border comes nearer than this to an end of the tour, so that ports and ends keep out of each other's way.
const MARGIN: i64 = 7;

/// A side of a block. Along axis 0 the near side is the top, and along axis 1 it is the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Side {
    pub axis: usize,
    pub far: bool,
}

impl Side {
    pub const ALL: [Self; 4] = [
        Self { axis: 0, far: false },
        Self { axis: 0, far: true },
        Self { axis: 1, far: false },
        Self { axis: 1, far: true },
    ];

    /// The block on this side of `block`.
    pub fn beyond(self, mut block: Point) -> Point {
        block[self.axis] += if self.far { 1 } else { -1 };
        block
    }
}

/// The blocks of a rectangle. A block is named by its row and column among the blocks.
pub(super) struct Layout {
    /// Along each axis, the first line of each band and then the board's size.
    borders: [Vec<i64>; 2],
    /// The blocks of the start and of the end. A free end is put in the block of the other.
    end_blocks: [Point; 2],
    /// The colour of the last square of each block of the chain.
    pub last_colour: i64,
}

impl Layout {
    /// The layout for a tour with these ends. `size` must have no more rows than columns.
    pub fn new(size: Point, [start, end]: [Option<Point>; 2]) -> Self {
        // Larger blocks are fewer to place, and smaller ones quicker to solve.
        let area = ((size[0] * size[1]).isqrt() / 4).max(256);
        let side = area.isqrt() / 2 * 2;
        let sides = if size[0] < 2 * side { [size[0], (area / size[0] / 2 * 2).max(16)] } else { [side; 2] };
        let ends = [start.or(end), end.or(start)].map(Option::unwrap_or_default);
        let borders = [0, 1].map(|axis| {
            let (len, side) = (size[axis], sides[axis]);
            // On an odd side, the borders past the start move on by one line.
            let inner = (1..len / side).map(|band| band * side).map(|at| at + len % 2 * i64::from(at > ends[0][axis]));
            let clear = inner.filter(|at| ends.iter().all(|end| (end[axis] - at).abs() >= MARGIN));
            [0].into_iter().chain(clear).chain([len]).collect::<Vec<_>>()
        });
        let end_blocks =
            ends.map(|end| [0, 1].map(|axis| borders[axis].partition_point(|&at| at <= end[axis]) as i64 - 1));
        Self { borders, end_blocks, last_colour: (ends[1][0] + ends[1][1]) % 2 }
    }

    pub fn block_count(&self) -> u64 {
        self.borders.iter().map(|borders| borders.len() as u64 - 1).product()
    }

    /// The first block of the chain.
    pub fn first(&self) -> Point {
        self.end_blocks[0]
    }

    /// The top left square of a block.
    pub fn origin(&self, block: Point) -> Point {
        [0, 1].map(|axis| self.borders[axis][block[axis] as usize])
    }

    pub fn size(&self, block: Point) -> Point {
        [0, 1].map(|axis| self.borders[axis][block[axis] as usize + 1] - self.borders[axis][block[axis] as usize])
    }

    /// The side on which a block's parent lies. The way to the root runs along a row and then along the root's column.
    fn parent(&self, block: Point) -> Option<Side> {
        let root = self.end_blocks[1];
        [1, 0]
            .into_iter()
            .find(|&axis| block[axis] != root[axis])
            .map(|axis| Side { axis, far: block[axis] < root[axis] })
    }

    fn is_on_chain(&self, block: Point) -> bool {
        let [first, root] = self.end_blocks;
        let between = |axis: usize| (block[axis] - first[axis]) * (block[axis] - root[axis]) <= 0;
        block[0] == first[0] && between(1) || block[1] == root[1] && between(0)
    }

    /// The side by which the chain leaves a block, if it passes through and goes on.
    pub fn onward(&self, block: Point) -> Option<Side> {
        self.parent(block).filter(|_| self.is_on_chain(block))
    }

    /// Whether the block on `side` is a detour from this one.
    pub fn has_detour(&self, block: Point, side: Side) -> bool {
        let other = side.beyond(block);
        (0..self.borders[side.axis].len() as i64 - 1).contains(&other[side.axis])
            && self.parent(other).is_some_and(|parent| parent.beyond(other) == block)
            && !self.is_on_chain(other)
    }
}
