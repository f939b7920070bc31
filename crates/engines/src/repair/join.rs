//! Patches the subtours of a 2-factor into one cycle.
//!
//! One pass of 2-exchanges joins nearly all of them. A local search deals with the rest: it finds a short alternating
//! cycle through an edge that leaves a subtour, and flips it unless that would make more subtours. Now and then it
//! accepts one more subtour, which lets it out of a local minimum.

use std::num::NonZeroUsize;
use std::ops::Range;

use fastrand::Rng;
use ktour_graph::{AlternatingTree, Graph, UnionFind, Vertex};
use ktour_stop::{Stop, Stopped};

use super::adjacency::Adjacency;
use super::alternating::{cycle_through, leaving_edge};
use super::factor::{Factor, VACANT};
use super::subtours::Subtours;
use super::window::{self, Window};

/// Of the flips that add a subtour, one in this many is made.
const UPHILL_ODDS: u32 = 8;

/// The work limit of the shortest searches for an alternating cycle.
const SHORTEST_SEARCH: u64 = 200;

/// How many vertices of a subtour [`Joiner::exchange_nearby`] tries.
const NEARBY: usize = 64;

/// The work between two polls of the stop condition.
const POLL_INTERVAL: u64 = 10_000;

/// A 2-factor on its way to being one cycle. The work can be broken off and taken up again.
#[derive(Debug)]
pub struct Joiner<'a, G = Graph> {
    graph: &'a G,
    factor: Factor,
    /// `None` if the 2-exchanges left only one subtour.
    subtours: Option<Subtours>,
    tree: AlternatingTree,
    rng: Rng,
    work: u64,
}

impl<'a, G: Adjacency> Joiner<'a, G> {
    /// Takes a 2-factor of `graph`, and makes the pass of 2-exchanges.
    pub fn new(graph: &'a G, mut factor: Factor, rng: Rng, stop: &Stop) -> Result<Self, Stopped> {
        if join_by_exchanges(graph, &mut factor, Scan::EveryEdge, stop)? > 1 {
            return Self::after_exchanges(graph, factor, &[graph.vertices()], NonZeroUsize::MIN, rng, stop);
        }
        Ok(Self { graph, factor, subtours: None, tree: AlternatingTree::new(0), rng, work: 0 })
    }

    /// Takes a 2-factor in which most 2-exchanges have been made. `blocks` are as for [`Subtours::new`].
    pub(super) fn after_exchanges(
        graph: &'a G,
        factor: Factor,
        blocks: &[Range<Vertex>],
        threads: NonZeroUsize,
        rng: Rng,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let subtours = Some(Subtours::new(&factor, blocks, threads, stop)?);
        Ok(Self { graph, factor, subtours, tree: AlternatingTree::new(graph.vertex_count()), rng, work: 0 })
    }

    /// Makes a 2-exchange at each subtour that has one among its first few vertices. That is much cheaper than a
    /// search, and deals with most of the subtours that exchanges within tiles could not see.
    pub(super) fn exchange_nearby(&mut self, stop: &Stop) -> Result<(), Stopped> {
        let Self { graph, factor, subtours: Some(subtours), .. } = self else { return Ok(()) };
        let members: Vec<_> = subtours.ids().iter().map(|&id| subtours.vertex(id, 0)).collect();
        for (turn, member) in members.into_iter().enumerate() {
            stop.check_at(turn)?;
            let own = subtours.of(member);
            let exchange_at = |a: Vertex| {
                let unchosen = graph.adjacent_to(a).filter(|&c| !factor.uses(a, c));
                unchosen.filter_map(|c| exchange(*graph, factor, a, c)).find(|cycle| subtours.of(cycle[1]) != own)
            };
            let found = factor.subtour(member).take(NEARBY).find_map(exchange_at);
            if let Some(cycle) = found {
                subtours.apply(&subtours.effect_of(&cycle));
                factor.flip(&cycle);
            }
        }
        Ok(())
    }

    /// The 2-factor as it now is.
    pub fn factor(&self) -> &Factor {
        &self.factor
    }

    /// The 2-factor, to keep.
    pub fn into_factor(self) -> Factor {
        self.factor
    }

    /// The vertices of the subtour through `member`, in order.
    pub(crate) fn into_subtour(self, member: Vertex) -> Vec<Vertex> {
        let Some(all) = self.subtours else { return self.factor.subtour(member).collect() };
        let subtour = all.of(member);
        all.into_vertices(subtour)
    }

    /// The work done so far, in the units of [`Joiner::run`].
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The number of subtours.
    pub fn subtour_count(&self) -> usize {
        self.subtours.as_ref().map_or(1, |subtours| subtours.ids().len())
    }

    /// Searches until one cycle is left, and says whether it got there. It gives up after `patience` units of work that
    /// bring no new fewest subtours. A unit is about one vertex looked at.
    pub fn run(&mut self, patience: u64, stop: &Stop) -> Result<bool, Stopped> {
        self.run_within(patience, u64::MAX, stop)
    }

    /// [`Joiner::run`], giving up also once it has spent the work `budget`.
    pub fn run_within(&mut self, patience: u64, budget: u64, stop: &Stop) -> Result<bool, Stopped> {
        let limit = self.work.saturating_add(budget);
        let (initial, mut fewest) = (self.subtour_count(), self.subtour_count());
        let (mut since_progress, mut since_poll, mut tries) = (0, 0, 0u64);
        while self.subtour_count() > 1 && since_progress < patience && self.work < limit {
            // Most cycles are short, but some edges lie on none. So searches twice as long are made half as often, and
            // none may take much more work than has been spent since the last progress.
            tries += 1;
            let length = (SHORTEST_SEARCH << tries.trailing_zeros().min(40)).min(SHORTEST_SEARCH + since_progress);
            let work = self.try_flip(length as usize) as u64;
            since_progress = if self.subtour_count() < fewest { 0 } else { since_progress + work };
            fewest = fewest.min(self.subtour_count());
            self.work += work;
            since_poll += work;
            if since_poll > POLL_INTERVAL {
                since_poll = 0;
                stop.report("joining subtours", (initial - fewest) as u64, Some(initial as u64));
                stop.check()?;
            }
        }
        Ok(self.subtour_count() == 1)
    }

    /// Tries one flip at a random subtour, though never at one that holds most vertices. It returns the work done.
    fn try_flip(&mut self, limit: usize) -> usize {
        let Self { graph, factor, subtours: Some(subtours), tree, rng, .. } = self else { return 1 };
        let ids = subtours.ids();
        let (index, shift) = (rng.usize(..ids.len()), rng.usize(1..ids.len()));
        let subtour = if subtours.holds_most(ids[index]) { ids[(index + shift) % ids.len()] } else { ids[index] };
        let (edge, looked_at) = leaving_edge(*graph, factor, subtours, subtour, limit, rng);
        let Some(edge) = edge else { return looked_at };
        if let Some(cycle) = cycle_through(*graph, factor, tree, edge, limit, rng) {
            let effect = subtours.effect_of(&cycle);
            if effect.subtours_added() <= 0 || effect.subtours_added() == 1 && rng.u32(..UPHILL_ODDS) == 0 {
                subtours.apply(&effect);
                factor.flip(&cycle);
            }
        }
        looked_at + tree.reached().len()
    }
}

impl Joiner<'_> {
    /// One vertex of each subtour but the largest, the smallest first.
    pub fn minor_subtours(&self) -> Vec<Vertex> {
        let Some(subtours) = &self.subtours else { return Vec::new() };
        let mut ids = subtours.ids().to_vec();
        ids.sort_by_key(|&id| subtours.len(id));
        ids.pop();
        ids.into_iter().map(|id| subtours.vertex(id, 0)).collect()
    }

    /// A window of about `size` vertices around the subtour through `member`, unless that subtour holds most of the
    /// graph by now. The vertices from `inside` on are the outside of an open tour.
    pub fn window(&mut self, member: Vertex, size: usize, inside: Vertex) -> Option<Window> {
        let subtours = self.subtours.as_ref().filter(|all| !all.holds_most(all.of(member)))?;
        let ball = window::around_border(self.graph, &self.factor, subtours, member, size, inside, &mut self.rng);
        Some(Window::new(self.graph, &self.factor, subtours, &ball)).filter(|window| !window.vertices.is_empty())
    }

    /// Replaces the edges within the latest window by those of `solved`, a 2-factor of that window.
    pub fn adopt(&mut self, window: &Window, solved: &Factor) {
        let Some(subtours) = &mut self.subtours else { return };
        for cycle in window.cycles_to(solved) {
            subtours.apply(&subtours.effect_of(&cycle));
            self.factor.flip(&cycle);
        }
    }
}

/// Where a pass looks for 2-exchanges. Either way it meets every edge between two subtours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scan {
    /// At each edge, from its lower end.
    EveryEdge,
    /// At the vertices outside subtour 0, which is quicker if that holds most of them.
    MinorSubtours,
}

/// Makes each 2-exchange that one pass over the graph meets: where a–b and c–d lie on different subtours, it takes a–c
/// and b–d instead. It returns the number of subtours left, among which all paths count as one.
pub(super) fn join_by_exchanges(
    graph: &impl Adjacency,
    factor: &mut Factor,
    scan: Scan,
    stop: &Stop,
) -> Result<usize, Stopped> {
    let (labels, mut count) = factor.subtour_labels();
    let mut joined = UnionFind::new(count);
    for (a, &label) in (0..).zip(&labels) {
        stop.check_at(a as usize)?;
        if count == 1 {
            break;
        }
        if label == VACANT || scan == Scan::MinorSubtours && joined.find(label) == 0 {
            continue;
        }
        let lowest = if scan == Scan::EveryEdge { a } else { 0 };
        for c in graph.adjacent_to(a).rev().take_while(|&c| c >= lowest).filter(|&c| labels[c as usize] != label) {
            let (own, other) = (joined.find(label), joined.find(labels[c as usize]));
            if other == own {
                continue;
            }
            if let Some(cycle) = exchange(graph, factor, a, c) {
                factor.flip(&cycle);
                joined.union(own, other);
                count -= 1;
            }
        }
    }
    Ok(count)
}

/// A 2-exchange that chooses the edge from `a` to `c`, as a closed walk for [`Factor::flip`].
#[inline]
fn exchange(graph: &impl Adjacency, factor: &Factor, a: Vertex, c: Vertex) -> Option<[Vertex; 5]> {
    let mut pairs = factor.releasable(a).flat_map(|b| factor.releasable(c).map(move |d| (b, d)));
    pairs.find(|&(b, d)| graph.has_edge(b, d)).map(|(b, d)| [a, c, d, b, a])
}
