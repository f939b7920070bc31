//! A 2-matching: a choice of at most two edges at each vertex. A vertex with fewer is *deficient*. With none such, the
//! choice is a 2-factor, and its edges form disjoint cycles, the *subtours*.

use std::num::NonZeroUsize;
use std::ops::Range;

use ktour_graph::{Circuit, TwoMatching, Vertex};
use ktour_stop::threads;

use super::adjacency::Adjacency;

/// An empty place among a vertex's mates.
pub(crate) const VACANT: Vertex = Vertex::MAX;

/// The chosen edges, as each vertex's *mates*. Some are *pinned*, and are never given up. The forced edges of the
/// circuit are among those.
#[derive(Clone, Debug)]
pub struct Factor {
    pub(crate) mates: Vec<[Vertex; 2]>,
    /// How many of each vertex's mates, from the first, are pinned.
    pub(crate) pinned: Vec<u8>,
}

impl Factor {
    pub(crate) fn empty(len: usize) -> Self {
        Self { mates: vec![[VACANT; 2]; len], pinned: vec![0; len] }
    }

    /// [`Factor::empty`] for a large graph. Most of its cost is the first touch of each page, which the threads share.
    pub(crate) fn empty_on_threads(len: usize, thread_count: NonZeroUsize) -> Self {
        let mut mates = vec![[0; 2]; len];
        threads::map(thread_count, mates.chunks_mut(1 << 16), |part| part.fill([VACANT; 2]));
        Self { mates, pinned: vec![0; len] }
    }

    /// The forced edges alone. No vertex may have more than two.
    pub fn new(circuit: &Circuit) -> Self {
        let mut factor = Self::empty(circuit.graph.len());
        for &(a, b) in &circuit.forced {
            factor.pin(a, b);
        }
        factor
    }

    /// The forced edges, and those of `edges` that the circuit still has and that fit.
    pub fn from_edges(circuit: &Circuit, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Self {
        Self::with_pinned(circuit, &[], edges)
    }

    /// [`Factor::from_edges`], after pinning those of `pinned` that fit. A refutation that is drawn from the result
    /// holds only for tours that use them.
    pub fn with_pinned(
        circuit: &Circuit,
        pinned: &[(Vertex, Vertex)],
        edges: impl IntoIterator<Item = (Vertex, Vertex)>,
    ) -> Self {
        let mut factor = Self::new(circuit);
        let fits = |factor: &Self, a, b| {
            factor.lacks(a) > 0 && factor.lacks(b) > 0 && !factor.uses(a, b) && circuit.graph.adjacent(a, b)
        };
        for &(a, b) in pinned {
            if fits(&factor, a, b) {
                factor.pin(a, b);
            }
        }
        for (a, b) in edges {
            if fits(&factor, a, b) {
                factor.link(a, b);
            }
        }
        factor
    }

    /// Each chosen edge once.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> + '_ {
        let rows = (0..).zip(&self.mates);
        rows.flat_map(|(a, mates)| mates.iter().filter(move |&&b| a < b && b != VACANT).map(move |&b| (a, b)))
    }

    /// This 2-matching in `graph`, as the search for augmenting paths takes it.
    #[inline]
    pub fn on<'a>(&'a self, graph: &'a impl Adjacency) -> impl TwoMatching + 'a {
        InGraph { factor: self, graph }
    }

    /// Takes a vertex that has no mates out of the graph: it then lacks no edge, and has none to give up.
    #[inline]
    pub fn remove(&mut self, vertex: Vertex) {
        (self.mates[vertex as usize], self.pinned[vertex as usize]) = ([vertex; 2], 2);
    }

    /// Undoes [`Factor::remove`].
    #[inline]
    pub fn restore(&mut self, vertex: Vertex) {
        (self.mates[vertex as usize], self.pinned[vertex as usize]) = ([VACANT; 2], 0);
    }

    /// The far ends of the chosen edges at a vertex.
    #[inline]
    pub fn mates(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        self.mates[vertex as usize].into_iter().filter(move |&mate| mate != VACANT && mate != vertex)
    }

    /// Whether the vertex has not been [removed](Factor::remove). One that has is its own pinned mate.
    #[inline]
    pub fn is_present(&self, vertex: Vertex) -> bool {
        self.mates[vertex as usize][0] != vertex
    }

    /// Whether the edge is chosen.
    #[inline]
    pub fn uses(&self, a: Vertex, b: Vertex) -> bool {
        let [first, second] = self.mates[a as usize];
        first == b || second == b
    }

    /// How many more edges the vertex needs.
    #[inline]
    pub fn lacks(&self, vertex: Vertex) -> usize {
        let [first, second] = self.mates[vertex as usize];
        usize::from(first == VACANT) + usize::from(second == VACANT)
    }

    /// The vertices that lack an edge, ascending.
    pub(crate) fn deficient(&self) -> impl Iterator<Item = Vertex> + '_ {
        (0..self.mates.len() as Vertex).filter(|&vertex| self.lacks(vertex) > 0)
    }

    /// Whether the edge is chosen and not pinned.
    #[inline]
    pub(crate) fn can_release(&self, a: Vertex, b: Vertex) -> bool {
        self.releasable(a).any(|mate| mate == b)
    }

    /// The mates that the vertex may give up.
    #[inline]
    pub(crate) fn releasable(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        let pinned = self.pinned[vertex as usize].into();
        self.mates[vertex as usize].into_iter().skip(pinned).filter(|&mate| mate != VACANT)
    }

    /// Chooses an edge for good. Any other edges at its ends must be pinned too.
    pub(crate) fn pin(&mut self, a: Vertex, b: Vertex) {
        self.link(a, b);
        self.pinned[a as usize] += 1;
        self.pinned[b as usize] += 1;
    }

    /// Pins a vertex that has no edges to `mates`, of which the second may be vacant. Those mates are left as they are.
    #[inline]
    pub(crate) fn pin_to(&mut self, vertex: Vertex, mates: [Vertex; 2]) {
        (self.mates[vertex as usize], self.pinned[vertex as usize]) = (mates, 1 + u8::from(mates[1] != VACANT));
    }

    /// Chooses an edge. Both its ends must lack one.
    #[inline]
    pub fn link(&mut self, a: Vertex, b: Vertex) {
        replace(&mut self.mates[a as usize], VACANT, b);
        replace(&mut self.mates[b as usize], VACANT, a);
    }

    /// Gives up a chosen edge.
    #[inline]
    pub fn unlink(&mut self, a: Vertex, b: Vertex) {
        replace(&mut self.mates[a as usize], b, VACANT);
        replace(&mut self.mates[b as usize], a, VACANT);
    }

    /// Flips an alternating walk: it chooses the first edge, gives up the second, chooses the third, and so on.
    pub fn flip(&mut self, walk: &[Vertex]) {
        walk[1..].chunks_exact(2).for_each(|edge| self.unlink(edge[0], edge[1]));
        walk.chunks_exact(2).for_each(|edge| self.link(edge[0], edge[1]));
    }

    /// The vertices of the subtour through `first`, in order. `first` must lie on a cycle.
    pub fn subtour(&self, first: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        self.walk_within(0..self.mates.len() as Vertex, first)
    }

    /// The vertices of a path or a cycle that the chosen edges form within `block`, in order. On a path, `first` must
    /// be one of the [ends](Factor::path_ends).
    #[inline]
    pub(crate) fn walk_within(&self, block: Range<Vertex>, first: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        let [a, b] = self.mates[first as usize];
        let mut next = Some((if block.contains(&a) { b } else { a }, first));
        std::iter::from_fn(move || {
            let (before, at) = next?;
            let [a, b] = self.mates[at as usize];
            let onward = a ^ b ^ before;
            next = (onward != first && block.contains(&onward)).then_some((at, onward));
            Some(at)
        })
    }

    /// The vertices of `block` that have fewer than two mates in it.
    #[inline]
    pub(crate) fn path_ends(&self, block: Range<Vertex>) -> impl Iterator<Item = Vertex> + '_ {
        let (start, len) = (block.start, block.len() as Vertex);
        let is_end = move |[a, b]: [Vertex; 2]| a.wrapping_sub(start).max(b.wrapping_sub(start)) >= len;
        let own = &self.mates[block.start as usize..block.end as usize];
        block.zip(own).filter(move |&(_, &mates)| is_end(mates)).map(|(vertex, _)| vertex)
    }

    /// The other end of the path that ends at `end`, which must lack an edge.
    pub(crate) fn far_end(&self, end: Vertex) -> Vertex {
        let (mut before, mut at) = (VACANT, end);
        loop {
            let [a, b] = self.mates[at as usize];
            match a ^ b ^ before {
                VACANT => return at,
                onward => (before, at) = (at, onward),
            }
        }
    }

    /// The subtours of a 2-factor, each in ascending order of vertex.
    pub fn subtours(&self) -> Vec<Vec<Vertex>> {
        let (labels, count) = self.subtour_labels();
        let mut sets = vec![Vec::new(); count];
        (0..).zip(labels).for_each(|(vertex, label)| sets[label as usize].push(vertex));
        sets
    }

    /// The number of each vertex's subtour, and how many subtours there are. If vertices are deficient, all the paths
    /// that end at them count as subtour 0.
    pub(crate) fn subtour_labels(&self) -> (Vec<u32>, usize) {
        let (mut labels, mut count) = (vec![VACANT; self.mates.len()], 0);
        let all = 0..self.mates.len() as Vertex;
        for end in self.path_ends(all.clone()) {
            if labels[end as usize] == VACANT {
                self.walk_within(all.clone(), end).for_each(|vertex| labels[vertex as usize] = 0);
                count = 1;
            }
        }
        for first in 0..self.mates.len() {
            if labels[first] == VACANT && self.is_present(first as Vertex) {
                self.subtour(first as Vertex).for_each(|vertex| labels[vertex as usize] = count);
                count += 1;
            }
        }
        (labels, count as usize)
    }
}

struct InGraph<'a, G> {
    factor: &'a Factor,
    graph: &'a G,
}

impl<G: Adjacency> TwoMatching for InGraph<'_, G> {
    #[inline]
    fn lacks(&self, vertex: Vertex) -> usize {
        self.factor.lacks(vertex)
    }

    #[inline]
    fn unchosen(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        let [first, second] = self.factor.mates[vertex as usize];
        self.graph.adjacent_to(vertex).filter(move |&other| other != first && other != second)
    }

    #[inline]
    fn releasable(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.factor.releasable(vertex)
    }
}

/// Puts `new` in the place of `old` among a vertex's mates.
#[inline]
pub(crate) fn replace(mates: &mut [Vertex; 2], old: Vertex, new: Vertex) {
    debug_assert!(mates.contains(&old));
    mates[usize::from(mates[0] != old)] = new;
}
