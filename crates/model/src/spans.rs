//! The steps that clues leave to each square.
//!
//! Between two squares whose steps are known, the tour runs over squares that have no clue. It can pass a square
//! there only at the steps that leave time to come from the one and to go on to the other.

use std::ops::Range;

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::route::Route;

/// The lists can grow faster than the board. No `step` formula can be numbered beyond this many squares, and the
/// other schemes are right without them.
const MAX_SQUARES: usize = 1 << 16;

/// For each vertex, the runs of steps at which it can be. They ascend, and do not overlap.
#[derive(Clone, Debug)]
pub(crate) struct Spans(Vec<Vec<Range<u32>>>);

impl Spans {
    /// `None` for a problem without clues, or with too many squares.
    pub(crate) fn new(route: &Route, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let steps = route.graph().len();
        if route.pins.is_empty() || steps > MAX_SQUARES {
            return Ok(None);
        }
        let (mut spans, mut free) = (vec![Vec::new(); steps], vec![true; steps]);
        for &(step, vertex) in &route.pins {
            spans[vertex as usize].push(step as u32..step as u32 + 1);
            free[vertex as usize] = false;
        }
        let (mut ahead, mut behind) = (Reach::new(&route.successors, &free), Reach::new(&route.predecessors, &free));
        // A closed tour is back at its root one step after the last.
        let ends = route.pins.iter().copied().map(Some).chain([route.root().map(|root| (steps, root))]);
        let mut before = None::<(usize, Vertex)>;
        for after in ends {
            stop.check()?;
            let gap = before.map_or(0, |pin| pin.0 as u32 + 1)..after.map_or(steps, |pin| pin.0) as u32;
            let (from, to) = (before.map(|pin| pin.1), after.map(|pin| pin.1));
            ahead.search(from, gap.len() as u32);
            behind.search(to, gap.len() as u32);
            for &vertex in if from.is_some() { &ahead.reached } else { &behind.reached } {
                if let Some((early, late)) = ahead.between(from, vertex).zip(behind.between(to, vertex)) {
                    spans[vertex as usize].extend(Some(gap.start + early..gap.end - late).filter(|s| !s.is_empty()));
                }
            }
            before = after;
        }
        Ok(Some(Self(spans)))
    }

    /// Whether `vertex` can be at one of `steps`.
    #[inline]
    pub(crate) fn meets(&self, vertex: Vertex, steps: Range<u32>) -> bool {
        let spans = &self.0[vertex as usize];
        spans.get(spans.partition_point(|span| span.end <= steps.start)).is_some_and(|span| span.start < steps.end)
    }

    /// Whether `to` can be one step after `from`.
    pub(crate) fn chain(&self, from: Vertex, to: Vertex) -> bool {
        self.0[from as usize].iter().any(|span| self.meets(to, span.start + 1..span.end + 1))
    }
}

/// Breadth-first searches over the free vertices. Each costs no more than what it reaches.
struct Reach<'a> {
    arcs: &'a [Vec<Vertex>],
    free: &'a [bool],
    /// The fewest vertices between the source and each one reached.
    passed: Vec<Option<u32>>,
    reached: Vec<Vertex>,
}

impl<'a> Reach<'a> {
    fn new(arcs: &'a [Vec<Vertex>], free: &'a [bool]) -> Self {
        Self { arcs, free, passed: vec![None; free.len()], reached: Vec::new() }
    }

    /// Reaches what is at most `moves` from `source`.
    fn search(&mut self, source: Option<Vertex>, moves: u32) {
        self.reached.drain(..).for_each(|vertex| self.passed[vertex as usize] = None);
        let (mut next, mut done) = (source.map(|source| (source, 0)), 0);
        while let Some((at, passed)) = next.filter(|&(_, passed)| passed < moves) {
            for &to in &self.arcs[at as usize] {
                if self.free[to as usize] && self.passed[to as usize].is_none() {
                    self.passed[to as usize] = Some(passed);
                    self.reached.push(to);
                }
            }
            next = self.reached.get(done).and_then(|&at| Some((at, self.passed[at as usize]? + 1)));
            done += 1;
        }
    }

    /// The fewest vertices between the latest source and `vertex`. A free end can be anywhere, so that takes none.
    fn between(&self, source: Option<Vertex>, vertex: Vertex) -> Option<u32> {
        source.map_or(Some(0), |_| self.passed[vertex as usize])
    }
}
