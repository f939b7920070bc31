//! Joins the rings of a 2-factor into one.
//!
//! Simple swaps join nearly all of them. For each one left, an edge that leaves it is closed into a shortest
//! alternating cycle, whose flip is made unless it would give more rings. Now and then it is made even so, which
//! lets the search out of a dead end.

use fastrand::Rng;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::repair::adjacency::rotated;
use crate::repair::alternating::Alternating;
use crate::repair::subtours::{Rings, Rope};
use crate::repair::swaps::join_by_swaps;
use crate::repair::window::{self, Window};
use crate::repair::{Adjacency, Factor};

/// One flip in so many that adds a ring is made.
const UPHILL: u32 = 8;

/// A 2-factor on its way to one ring. The work can be broken off and taken up again.
#[derive(Debug)]
pub struct Joiner<'a, G = Graph> {
    graph: &'a G,
    factor: Factor,
    /// Not built if swaps leave only one.
    rings: Option<Rings>,
    search: Alternating,
    rng: Rng,
    work: u64,
}

impl<'a, G: Adjacency> Joiner<'a, G> {
    /// Takes a 2-factor of `graph`, and makes the simple swaps.
    pub fn new(graph: &'a G, mut factor: Factor, rng: Rng, stop: &Stop) -> Result<Self, Stopped> {
        let rings = (join_by_swaps(graph, &mut factor, stop)? > 1).then(|| Rings::new(&factor));
        Ok(Self { graph, factor, rings, search: Alternating::new(graph), rng, work: 0 })
    }

    /// The 2-factor as it now is.
    pub fn factor(&self) -> &Factor {
        &self.factor
    }

    /// The 2-factor, to keep.
    pub fn into_factor(self) -> Factor {
        self.factor
    }

    /// The vertices of the ring through `member`, in order.
    pub(crate) fn into_ring(self, member: Vertex) -> Vec<Vertex> {
        self.rings.map_or_else(|| self.factor.subtour(member).collect(), |rings| rings.vertices(rings.locate(member).0))
    }

    /// The work done so far, in the units of [`Joiner::run`].
    pub fn work(&self) -> u64 {
        self.work
    }

    /// The number of rings.
    pub fn subtour_count(&self) -> usize {
        self.rings.as_ref().map_or(1, |rings| rings.all().len())
    }

    /// Flips until one ring is left, and says whether it is. It gives up after `patience` units of work, each about
    /// one vertex looked at, in which the number of rings reaches no new low.
    pub fn run(&mut self, patience: u64, stop: &Stop) -> Result<bool, Stopped> {
        self.run_within(patience, u64::MAX, stop)
    }

    /// [`Joiner::run`], giving up also after `most` units of work in all.
    pub fn run_within(&mut self, patience: u64, most: u64, stop: &Stop) -> Result<bool, Stopped> {
        let limit = self.work.saturating_add(most);
        let (first, mut fewest) = (self.subtour_count(), self.subtour_count());
        let (mut idle, mut polled, mut tries) = (0, 0, 0u64);
        while self.subtour_count() > 1 && idle < patience && self.work < limit {
            // Most walks are short and some do not exist, so searches of each length get an equal share of the work,
            // and a long one is allowed only once short ones have long been in vain.
            tries += 1;
            let work = self.try_flip((200u64 << tries.trailing_zeros().min(40)).min(200 + idle) as usize) as u64;
            idle = if self.subtour_count() < fewest { 0 } else { idle + work };
            fewest = fewest.min(self.subtour_count());
            self.work += work;
            polled += work;
            if polled > 10_000 {
                polled = 0;
                stop.report("joining circuits", (first - fewest) as u64, Some(first as u64));
                stop.check()?;
            }
        }
        Ok(self.subtour_count() == 1)
    }

    /// Tries one flip, and returns the work done.
    fn try_flip(&mut self, limit: usize) -> usize {
        let Self { graph, factor, rings: Some(rings), search, rng, .. } = self else { return 1 };
        let (one, step) = (rng.usize(..rings.all().len()), rng.usize(1..rings.all().len()));
        let pair = [rings.all()[one], rings.all()[(one + step) % rings.all().len()]];
        let ring = pair[usize::from(rings.is_most(pair[0]))];
        let (edge, looked_at) = leaving_edge(*graph, factor, rings, ring, limit, rng);
        let Some(edge) = edge else { return looked_at };
        if let Some(walk) = search.close(*graph, factor, edge, limit, rng) {
            let plan = rings.plan(&walk);
            if plan.change() <= 0 || plan.change() == 1 && rng.u32(..UPHILL) == 0 {
                rings.apply(&plan);
                factor.flip(&walk);
            }
        }
        looked_at + search.effort()
    }
}

impl Joiner<'_> {
    /// One vertex of each ring but the largest.
    pub fn stragglers(&self) -> Vec<Vertex> {
        let Some(rings) = &self.rings else { return Vec::new() };
        let mut all = rings.all().to_vec();
        all.sort_by_key(|&ring| rings.len(ring));
        all.pop();
        all.into_iter().map(|ring| rings.vertex(ring, 0)).collect()
    }

    /// A window of about `size` vertices around the ring through `member`, unless that ring holds most of the
    /// graph by now. Vertices from `inside` on are the outside of an open tour.
    pub fn window(&mut self, member: Vertex, size: usize, inside: Vertex) -> Option<Window> {
        let rings = self.rings.as_ref().filter(|r| !r.is_most(r.locate(member).0))?;
        let ball = window::surround(self.graph, (&self.factor, rings), member, (size, inside), &mut self.rng);
        Some(Window::new(self.graph, &self.factor, rings, &ball)).filter(|window| !window.vertices.is_empty())
    }

    /// Takes over a 2-factor of the latest window.
    pub fn adopt(&mut self, window: &Window, solved: &Factor) {
        let Some(rings) = &mut self.rings else { return };
        for walk in window.walks_to(solved) {
            rings.apply(&rings.plan(&walk));
            self.factor.flip(&walk);
        }
    }
}

/// A random unchosen edge from `ring`, as a rule one that leaves it, and the number of edges looked at.
fn leaving_edge(
    graph: &impl Adjacency,
    factor: &Factor,
    rings: &Rings,
    ring: Rope,
    limit: usize,
    rng: &mut Rng,
) -> (Option<(Vertex, Vertex)>, usize) {
    let any_will_do = rng.u32(..8) == 0;
    let mut looked_at = 1;
    for from in factor.subtour(rings.vertex(ring, rng.u32(..rings.len(ring)))) {
        for to in rotated(graph, from, rng.u32(..)).take(16) {
            looked_at += 1;
            if !factor.uses(from, to) && (any_will_do || rings.locate(to).0 != ring) {
                return (Some((from, to)), looked_at);
            }
        }
        if looked_at > limit {
            break;
        }
    }
    (None, looked_at)
}
