//! What a move on a grid costs: its direction and its length.

use std::collections::HashMap;

use ktour_problem::{Grid, Seam, Square};
use ktour_solve::SolveError;

/// The cost of one unit of length. Lengths are rounded down to this fixed point, so a lower bound stays true.
pub(crate) const LENGTH_SCALE: f64 = (1u64 << 31) as f64;

/// The directions in which a move may point, with a bit for each. Opposite directions are 32 bits apart. A move has
/// more than one only if glued edges let several leaps make it.
pub(crate) type Heading = u64;

/// The heading that makes no turn with any other.
pub(crate) const ANY: Heading = Heading::MAX;

/// Whether a path turns at a square that these two moves lead away from.
#[inline]
pub(crate) fn turns(a: Heading, b: Heading) -> bool {
    a & b.rotate_left(32) == 0
}

/// The heading and the cost of each move of a grid, by the offset between its squares.
pub(crate) struct LeapTable {
    /// The number of rows and of columns, each with its seam.
    axes: [(u64, Seam); 2],
    leaps: HashMap<[i64; 2], (Heading, i64)>,
}

impl LeapTable {
    /// A table for counting turns, in which no move has a cost of its own.
    pub fn of_headings(grid: &Grid) -> Result<Self, SolveError> {
        let mut directions = Vec::new();
        Self::new(grid, |[down, across]| {
            let divisor = gcd(down, across.abs());
            let direction = [down / divisor, across / divisor];
            let bit = directions.iter().position(|&known| known == direction).unwrap_or(directions.len());
            directions.extend((bit == directions.len()).then_some(direction));
            (bit < 32).then(|| (1 << bit, 0))
        })
    }

    /// A table of lengths, in which no move makes a turn. Each is even, so that it can be halved.
    pub fn of_lengths(grid: &Grid) -> Result<Self, SolveError> {
        Self::new(grid, |[down, across]| {
            let length = (down as f64).hypot(across as f64) * LENGTH_SCALE;
            (length * (grid.board().square_count() as f64) < 1e18).then_some((ANY, length as i64 & !1))
        })
    }

    /// `describe` is asked about one leap of each opposite pair. It gives `None` if the table cannot hold the leap.
    fn new(grid: &Grid, mut describe: impl FnMut([i64; 2]) -> Option<(Heading, i64)>) -> Result<Self, SolveError> {
        if grid.is_twisted() {
            return Err(SolveError::Unsupported("cannot optimise turns or distance on a twisted board".into()));
        }
        let [row_seam, col_seam] = grid.seams();
        let axes = [(grid.board().rows(), row_seam), (grid.board().cols(), col_seam)];
        let mut table = Self { axes, leaps: HashMap::new() };
        let leaps = grid.piece().leaps().iter().flat_map(|&(a, b)| [[a, b], [b, a]]);
        let leaps = leaps.map(|leap| leap.map(i64::from)).flat_map(|[a, b]| [[a, b], [a, -b]]);
        for leap in leaps.filter(|&leap| leap > [0, 0]) {
            let too_large = || SolveError::TooLarge("the piece has too many or too long leaps to optimise".into());
            let (heading, cost) = describe(leap).ok_or_else(too_large)?;
            for (leap, heading) in [(leap, heading), (leap.map(|gap| -gap), heading.rotate_left(32))] {
                let known = table.leaps.entry(table.key(leap)).or_insert((heading, cost));
                *known = (known.0 | heading, known.1.min(cost));
            }
        }
        Ok(table)
    }

    fn key(&self, offset: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| match self.axes[axis] {
            (_, Seam::Open) => offset[axis],
            (side, Seam::Straight | Seam::Twisted) => offset[axis].rem_euclid(side as i64),
        })
    }

    pub fn get(&self, from: Square, to: Square) -> (Heading, i64) {
        self.leaps[&self.key([to.row() as i64 - from.row() as i64, to.col() as i64 - from.col() as i64])]
    }

    /// The distinct costs of a move, in ascending order.
    pub fn costs(&self) -> Vec<i64> {
        let mut costs: Vec<_> = self.leaps.values().map(|leap| leap.1).collect();
        costs.sort_unstable();
        costs.dedup();
        costs
    }
}

pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
