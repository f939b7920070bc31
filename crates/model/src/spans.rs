//! The steps that clues leave to each square.
//!
//! Between two consecutive clues, the tour runs over squares that have no clue. It can visit such a square only at the
//! steps that leave enough moves to come from the first clue and to go on to the second.

use std::ops::Range;

use ktour_graph::Bfs;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::instance::EncoderInput;

/// Spans can take quadratic memory, so larger problems get none. The `step` encoding needs them to enforce clues, but
/// cannot number its variables on so many squares. The other encodings use them only to prune.
const MAX_SQUARES: usize = 1 << 16;

/// For each vertex, the intervals of steps at which it can be. They ascend, and do not overlap.
#[derive(Clone, Debug)]
pub(crate) struct Spans(Vec<Vec<Range<u32>>>);

impl Spans {
    /// `None` for a problem without clues, or with too many squares.
    pub(crate) fn new(instance: &EncoderInput, stop: &Stop) -> Result<Option<Self>, Stopped> {
        let steps = instance.graph().len();
        if instance.fixed_steps.is_empty() || steps > MAX_SQUARES {
            return Ok(None);
        }
        let (mut spans, mut free) = (vec![Vec::new(); steps], vec![true; steps]);
        for &(step, vertex) in &instance.fixed_steps {
            spans[vertex as usize].push(step as u32..step as u32 + 1);
            free[vertex as usize] = false;
        }
        let (mut ahead, mut behind) = (Bfs::new(steps), Bfs::new(steps));
        // A closed tour is back at its root one step after the last.
        let ends = instance.fixed_steps.iter().copied().map(Some).chain([instance.root().map(|root| (steps, root))]);
        let mut before = None::<(usize, Vertex)>;
        for after in ends {
            stop.check()?;
            let gap = before.map_or(0, |fixed| fixed.0 as u32 + 1)..after.map_or(steps, |fixed| fixed.0) as u32;
            let (from, to) = (before.map(|fixed| fixed.1), after.map(|fixed| fixed.1));
            for (bfs, source, arcs) in
                [(&mut ahead, from, &instance.successors), (&mut behind, to, &instance.predecessors)]
            {
                bfs.restart(source);
                bfs.run_within(gap.len() as u32, |at| {
                    arcs[at as usize].iter().copied().filter(|&to| free[to as usize])
                });
            }
            for &vertex in if from.is_some() { &ahead } else { &behind }.reached().iter().skip(1) {
                // The fewest squares between a clue and this vertex. A free end can be anywhere, so it needs none.
                let between = |bfs: &Bfs, clue: Option<_>| clue.map_or(Some(0), |_| Some(bfs.depth(vertex)? - 1));
                if let Some((early, late)) = between(&ahead, from).zip(between(&behind, to)) {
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
    pub(crate) fn can_follow(&self, from: Vertex, to: Vertex) -> bool {
        self.0[from as usize].iter().any(|span| self.meets(to, span.start + 1..span.end + 1))
    }
}
