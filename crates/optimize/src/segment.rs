//! Moves as straight lines.

use ktour_problem::Square;

/// A move on a flat board, upper end first.
#[derive(Clone, Copy)]
pub(crate) struct Segment([[i64; 2]; 2]);

impl Segment {
    pub fn new(a: Square, b: Square) -> Self {
        Self([a.min(b), a.max(b)].map(|at| [at.row() as i64, at.col() as i64]))
    }

    pub fn crosses(self, other: Self) -> bool {
        let ([a, b], [c, d]) = (self.0, other.0);
        if a[1].max(b[1]) <= c[1].min(d[1]) || c[1].max(d[1]) <= a[1].min(b[1]) {
            return false;
        }
        let side = |p: [i64; 2], q: [i64; 2], r: [i64; 2]| {
            ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])).signum()
        };
        side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0
    }
}

/// Shows `visit` the places of each two segments that cross, by a sweep from the top.
pub(crate) fn each_crossing(segments: &[Option<Segment>], mut visit: impl FnMut(usize, usize)) {
    let mut sorted: Vec<_> = segments.iter().zip(0..).filter_map(|(segment, at)| Some(((*segment)?, at))).collect();
    sorted.sort_by_key(|(segment, _)| segment.0[0][0]);
    for (place, &(one, first)) in sorted.iter().enumerate() {
        let within_reach = sorted[place + 1..].iter().take_while(|(other, _)| other.0[0][0] < one.0[1][0]);
        within_reach.filter(|(other, _)| one.crosses(*other)).for_each(|&(_, second)| visit(first, second));
    }
}
