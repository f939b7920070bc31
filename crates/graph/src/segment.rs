//! Moves as line segments on a flat board, and which of them cross. The verifier has a test of its own.

use ktour_problem::{Problem, Square, Vertex};

use crate::move_graph::MoveGraph;

/// A move on a flat board, upper end first.
#[derive(Clone, Copy, Debug)]
pub struct Segment([[i64; 2]; 2]);

impl Segment {
    /// The line between the centres of two squares.
    #[inline]
    pub fn new(a: Square, b: Square) -> Self {
        Self([a.min(b), a.max(b)].map(|at| [at.row() as i64, at.col() as i64]))
    }

    /// Whether they meet at a point inside both.
    #[inline]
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

/// Shows `visit` the indices of each two segments that cross, by a sweep from the top.
pub fn each_crossing(segments: &[Option<Segment>], mut visit: impl FnMut(usize, usize)) {
    let mut sorted: Vec<_> = segments.iter().zip(0..).filter_map(|(segment, at)| Some(((*segment)?, at))).collect();
    sorted.sort_by_key(|(segment, _)| segment.0[0][0]);
    for (place, &(one, first)) in sorted.iter().enumerate() {
        let within_reach = sorted[place + 1..].iter().take_while(|(other, _)| other.0[0][0] < one.0[1][0]);
        within_reach.filter(|(other, _)| one.crosses(*other)).for_each(|&(_, second)| visit(first, second));
    }
}

/// The moves that cross any one move of a flat board. It stores only a pattern for each leap of the piece.
#[derive(Clone, Debug)]
pub struct Crossings(Vec<([i64; 2], Vec<Segment>)>);

impl Crossings {
    /// Works out the patterns. That takes time in proportion to [`Crossings::bound`].
    pub fn new(problem: &Problem) -> Self {
        let leaps = Vec::from_iter(problem.moves().offsets().iter().copied().filter(|&leap| leap > [0, 0]));
        let pattern = |leap: [i64; 2]| {
            let within_reach = leaps.iter().flat_map(|other| {
                let cols = leap[1].min(0) - other[1].max(0)..=leap[1].max(0) - other[1].min(0);
                let starts = (-other[0]..=leap[0]).flat_map(move |row| cols.clone().map(move |col| [row, col]));
                starts.map(move |[row, col]| Segment([[row, col], [row + other[0], col + other[1]]]))
            });
            within_reach.filter(|other| other.crosses(Segment([[0, 0], leap]))).collect()
        };
        Self(leaps.iter().map(|&leap| (leap, pattern(leap))).collect())
    }

    /// An upper bound on how many moves cross any one. Two leaps cross in fewer ways than their parallelogram has area.
    pub fn bound(problem: &Problem) -> u128 {
        let leaps = Vec::from_iter(problem.moves().offsets().iter().map(|leap| leap.map(i128::from)));
        let areas = |[a, b]: &[i128; 2]| leaps.iter().map(|[c, d]| (a * d - b * c).unsigned_abs()).sum::<u128>() / 2;
        leaps.iter().map(areas).max().unwrap_or(0)
    }

    /// The pairs of cells, upper one first, whose leap would cross the move between two squares. Some may be holes, or
    /// lie below or to the right of the board.
    #[inline]
    pub fn of(&self, a: Square, b: Square) -> impl Iterator<Item = (Square, Square)> {
        let Segment([top, bottom]) = Segment::new(a, b);
        let pattern = self.0.iter().find(|(leap, _)| *leap == [bottom[0] - top[0], bottom[1] - top[1]]);
        let cell =
            move |at: [i64; 2]| Some(Square::new((top[0] + at[0]).try_into().ok()?, (top[1] + at[1]).try_into().ok()?));
        pattern
            .into_iter()
            .flat_map(|(_, pattern)| pattern)
            .filter_map(move |other| cell(other.0[0]).zip(cell(other.0[1])))
    }

    /// Each two edges of a move graph that cross, once.
    pub fn pairs<'a>(&'a self, moves: &'a MoveGraph) -> impl Iterator<Item = [(Vertex, Vertex); 2]> + 'a {
        let MoveGraph { graph, squares } = moves;
        graph.edges().flat_map(move |edge| {
            let others = self.of(squares.square(edge.0), squares.square(edge.1));
            let others = others.filter_map(|(a, b)| squares.vertex(a).zip(squares.vertex(b)));
            others
                .filter(move |&other| edge < other && graph.adjacent(other.0, other.1))
                .map(move |other| [edge, other])
        })
    }
}
