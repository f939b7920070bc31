//! The order of the vertices around each subtour of a 2-factor, kept up to date through flips.
//!
//! With it, the effect of a flip on the number of subtours is known before the flip is made. The cost is that of a few
//! tree operations for each edge of the flip, however long the subtours are.

use std::num::NonZeroUsize;
use std::ops::Range;

use fastrand::Rng;
use ktour_graph::Vertex;
use ktour_stop::{Stop, Stopped, threads};

use super::factor::Factor;
use super::sequences::{EMPTY, SequenceId, Sequences};

/// Names a subtour until the next flip that touches it.
pub(super) type SubtourId = SequenceId;

/// The subtours of a 2-factor, each as a sequence that is read cyclically.
#[derive(Debug)]
pub(super) struct Subtours {
    /// The vertices, path after path, as they were at first. The sequences hold indices into this, or *items*.
    vertices: Vec<Vertex>,
    /// The number of vertices on subtours.
    total: usize,
    /// The item of each vertex.
    items: Vec<u32>,
    sequences: Sequences,
    ids: Vec<SubtourId>,
    /// Where each subtour is in `ids`.
    listed_at: Vec<u32>,
}

/// What flipping an alternating cycle would do. It cuts subtours into *segments*, and links those up differently.
///
/// Each edge that the flip gives up leaves a [`Gap`], with a *port* at either end. Ports `2i` and `2i + 1` are the ends
/// of the cycle's `i`th such edge, and a new edge links each odd port to the next even one.
pub(super) struct FlipEffect {
    /// Sorted by subtour and position. Segment `i` is the one that follows gap `i`.
    gaps: Vec<Gap>,
    /// For each new subtour, its segments in order, each with whether it is reversed.
    new_subtours: Vec<Vec<(usize, bool)>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    subtour: SubtourId,
    /// The position of the vertex after the gap.
    position: u32,
    /// The port at that vertex.
    port_after: usize,
}

impl FlipEffect {
    /// The change in the number of subtours.
    pub fn subtours_added(&self) -> isize {
        self.new_subtours.len() as isize - by_subtour(&self.gaps).count() as isize
    }
}

fn by_subtour(gaps: &[Gap]) -> impl Iterator<Item = &[Gap]> {
    gaps.chunk_by(|a, b| a.subtour == b.subtour)
}

/// Lists the paths and cycles within `block` in its part of the `vertices`, and gives the run of items of each.
fn list_block(factor: &Factor, block: Range<Vertex>, vertices: &mut [Vertex], items: &mut [u32]) -> Vec<Range<u32>> {
    const UNLISTED: u32 = u32::MAX;
    items.fill(UNLISTED);
    let (mut runs, mut next) = (Vec::new(), block.start);
    // Finding all the ends before the first walk also brings the block into the cache.
    let ends: Vec<_> = factor.path_ends(block.clone()).collect();
    for first in ends.into_iter().chain(block.clone()) {
        if items[(first - block.start) as usize] == UNLISTED && factor.is_present(first) {
            let start = next;
            for vertex in factor.walk_within(block.clone(), first) {
                items[(vertex - block.start) as usize] = next;
                vertices[(next - block.start) as usize] = vertex;
                next += 1;
            }
            runs.push(start..next);
        }
    }
    runs
}

impl Subtours {
    /// Orders the subtours of a 2-factor. `blocks` must divide the vertices, in ascending order.
    ///
    /// Following a subtour across a large graph misses the cache at most steps. So each block is walked alone, and then
    /// the paths are linked up. That pays if few chosen edges leave the blocks.
    pub fn new(
        factor: &Factor,
        blocks: &[Range<Vertex>],
        thread_count: NonZeroUsize,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let (mut vertices, mut items) = (vec![0; factor.mates.len()], vec![0; factor.mates.len()]);
        let mut rest = [&mut vertices[..], &mut items[..]];
        let jobs = blocks
            .iter()
            .map(|block| (block, rest.each_mut().map(|rest| rest.split_off_mut(..block.len()).unwrap_or_default())));
        let runs = threads::map(thread_count, jobs, |(block, [vertices, items])| {
            stop.check().map(|()| list_block(factor, block.clone(), vertices, items))
        });
        let runs = runs.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        let total = runs.iter().map(Range::len).sum();
        let mut all =
            Self { vertices, total, items, sequences: Sequences::new(), ids: Vec::new(), listed_at: Vec::new() };
        all.link_up(factor, &runs);
        Ok(all)
    }

    /// Makes a sequence for each subtour out of the ascending `runs`, which are its paths.
    fn link_up(&mut self, factor: &Factor, runs: &[Range<u32>]) {
        // Each run has two ends, numbered `2 * run` and `2 * run + 1`. An edge between runs joins two ends.
        let ends: Vec<_> = runs.iter().flat_map(|run| self.ends_of(factor, run)).collect();
        let mut by_edge: Vec<_> = ends.iter().zip(0..).map(|(&[a, b], end)| ([a.min(b), a.max(b)], end)).collect();
        by_edge.sort_unstable();
        let mut joined_to = vec![0; ends.len()];
        for pair in by_edge.chunks_exact(2) {
            (joined_to[pair[0].1], joined_to[pair[1].1]) = (pair[1].1, pair[0].1);
        }
        let (mut used, mut own) = (vec![false; runs.len()], Vec::new());
        for first in 0..runs.len() {
            let mut entry = 2 * first;
            while !std::mem::replace(&mut used[entry / 2], true) {
                own.push((runs[entry / 2].clone(), entry % 2 == 1));
                entry = joined_to[entry ^ 1];
            }
            if !own.is_empty() {
                let subtour = self.sequences.add_runs(&own);
                self.list(subtour);
                own.clear();
            }
        }
    }

    /// The chosen edges that lead on from the first vertex of a run and from its last.
    fn ends_of(&self, factor: &Factor, run: &Range<u32>) -> [[Vertex; 2]; 2] {
        let onward = |end: Vertex, inner: Vertex| {
            let [a, b] = factor.mates[end as usize];
            [end, a ^ b ^ inner]
        };
        match self.vertices[run.start as usize..run.end as usize] {
            ref path @ [first, second, ..] => {
                [onward(first, second), onward(path[path.len() - 1], path[path.len() - 2])]
            }
            ref only => factor.mates[only[0] as usize].map(|mate| [only[0], mate]),
        }
    }

    pub fn ids(&self) -> &[SubtourId] {
        &self.ids
    }

    pub fn len(&self, subtour: SubtourId) -> u32 {
        self.sequences.len(subtour)
    }

    /// Whether a subtour holds more than half of the vertices.
    pub fn holds_most(&self, subtour: SubtourId) -> bool {
        2 * self.len(subtour) as usize > self.total
    }

    /// The subtour of a vertex, and its position there.
    pub fn locate(&self, vertex: Vertex) -> (SubtourId, u32) {
        self.sequences.locate(self.items[vertex as usize])
    }

    /// The subtour of a vertex.
    pub fn of(&self, vertex: Vertex) -> SubtourId {
        self.locate(vertex).0
    }

    pub fn vertex(&self, subtour: SubtourId, position: u32) -> Vertex {
        self.vertices[self.sequences.item(subtour, position) as usize]
    }

    pub fn random_vertex(&self, subtour: SubtourId, rng: &mut Rng) -> Vertex {
        self.vertex(subtour, rng.u32(..self.len(subtour)))
    }

    /// The vertices of a subtour in order, copied a run at a time into memory that is already in use.
    pub fn into_vertices(self, subtour: SubtourId) -> Vec<Vertex> {
        let mut vertices = self.items;
        vertices.clear();
        self.sequences.each_run(subtour, false, &mut |run, backward| {
            let run = self.vertices[run.start as usize..run.end as usize].iter();
            if backward { vertices.extend(run.rev()) } else { vertices.extend(run) }
        });
        vertices
    }

    /// Works out what [`Factor::flip`] would do with a closed walk.
    pub fn effect_of(&self, cycle: &[Vertex]) -> FlipEffect {
        let gap = |(i, edge): (usize, &[Vertex])| {
            let ((subtour, a), (_, b)) = (self.locate(edge[0]), self.locate(edge[1]));
            let forward = (a + 1) % self.len(subtour) == b;
            Gap { subtour, position: if forward { b } else { a }, port_after: 2 * i + usize::from(forward) }
        };
        let mut gaps: Vec<_> = cycle[1..].chunks_exact(2).enumerate().map(gap).collect();
        gaps.sort_unstable();
        // For each port: its segment, whether it is at that segment's tail, and the port at the other end.
        let mut ports = vec![(0, false, 0); 2 * gaps.len()];
        let neighbouring_gaps = by_subtour(&gaps).flat_map(|own| own.iter().zip(own.iter().cycle().skip(1)));
        for (segment, (before, after)) in neighbouring_gaps.enumerate() {
            let (head, tail) = (before.port_after, after.port_after ^ 1);
            ports[head] = (segment, false, tail);
            ports[tail] = (segment, true, head);
        }
        let (mut new_subtours, mut used) = (Vec::new(), vec![false; gaps.len()]);
        for mut port in 0..ports.len() {
            let mut segments = Vec::new();
            while !std::mem::replace(&mut used[ports[port].0], true) {
                let (segment, reversed, exit) = ports[port];
                segments.push((segment, reversed));
                port = if exit % 2 == 1 { exit + 1 } else { exit + ports.len() - 1 } % ports.len();
            }
            new_subtours.extend((!segments.is_empty()).then_some(segments));
        }
        FlipEffect { gaps, new_subtours }
    }

    /// Records a flip. No other may have been applied since its `effect` was worked out.
    pub fn apply(&mut self, effect: &FlipEffect) {
        let mut segments = Vec::with_capacity(effect.gaps.len());
        for gaps in by_subtour(&effect.gaps) {
            self.unlist(gaps[0].subtour);
            let (head, mut rest) = self.sequences.split(gaps[0].subtour, gaps[0].position);
            for pair in gaps.windows(2) {
                let segment;
                (segment, rest) = self.sequences.split(rest, pair[1].position - pair[0].position);
                segments.push(segment);
            }
            segments.push(self.sequences.concat(rest, head));
        }
        for new in &effect.new_subtours {
            let mut subtour = EMPTY;
            for &(segment, reversed) in new {
                if reversed {
                    self.sequences.reverse(segments[segment]);
                }
                subtour = self.sequences.concat(subtour, segments[segment]);
            }
            self.list(subtour);
        }
    }

    fn list(&mut self, subtour: SubtourId) {
        self.listed_at.resize(self.listed_at.len().max(subtour as usize + 1), 0);
        self.listed_at[subtour as usize] = self.ids.len() as u32;
        self.ids.push(subtour);
    }

    fn unlist(&mut self, subtour: SubtourId) {
        let at = self.listed_at[subtour as usize];
        self.ids.swap_remove(at as usize);
        if let Some(&moved) = self.ids.get(at as usize) {
            self.listed_at[moved as usize] = at;
        }
    }
}
