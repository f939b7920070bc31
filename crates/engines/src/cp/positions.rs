//! The position variables: for each vertex, a bitset of the places that it may have in the cycle.
//!
//! A cycle has no first vertex and no direction, so any taken edge may be called its first move. The root of that
//! edge has the positions 0 and n. Domains are worked out afresh from the edge store and never trailed.
//!
//! A pass costs about n² / 64 words for each edge at a vertex. Each node earns a fixed allowance of words, and a pass
//! waits until it can be paid for: on a small board that is at every node.

use std::collections::VecDeque;

use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::Break;
use super::store::{Conflict, Edge, State, Store};

const WORDS_PER_NODE: usize = 4096;

/// The most revisions in a pass, for each vertex.
const REVISIONS: usize = 8;

#[derive(Default)]
pub(super) struct Positions {
    /// The words in a domain.
    width: usize,
    domains: Vec<u64>,
    /// The allowance earned, and the allowance spent.
    earned: usize,
    spent: usize,
}

impl Positions {
    /// Narrows the domains, and strikes out each edge whose ends cannot be at consecutive positions.
    pub fn propagate(&mut self, store: &mut Store, stop: &Stop) -> Result<(), Break> {
        let len = store.graph.len();
        self.width = len / 64 + 1;
        self.earned += WORDS_PER_NODE;
        if self.earned < self.spent + self.width * store.graph.slot_count() {
            return Ok(());
        }
        let first = store.graph.vertices().find_map(|vertex| store.edges_in(vertex, State::Taken).next());
        let Some(first) = first else { return Ok(()) };
        self.earned = self.earned.min(self.spent + self.width * store.graph.slot_count() * REVISIONS);
        let order = self.reset(store, first, stop)?;
        self.narrow(store, first.from, order, stop)?;
        for from in store.graph.vertices() {
            stop.check_at(from as usize * 64)?;
            let apart = |edge: &Edge| from < edge.to && !self.consecutive(*edge);
            for edge in store.edges_in(from, State::Open).filter(apart).collect::<Vec<_>>() {
                store.strike(edge)?;
            }
        }
        Ok(())
    }

    fn domain(&self, vertex: Vertex) -> &[u64] {
        &self.domains[vertex as usize * self.width..][..self.width]
    }

    fn domain_mut(&mut self, vertex: Vertex) -> &mut [u64] {
        &mut self.domains[vertex as usize * self.width..][..self.width]
    }

    /// Bounds each position by the distance from the root. It returns the vertices but the root, nearest first.
    fn reset(&mut self, store: &Store, first: Edge, stop: &Stop) -> Result<VecDeque<Vertex>, Break> {
        let len = store.graph.len();
        self.domains.resize(len * self.width, 0);
        let mut distances = vec![None; len];
        distances[first.from as usize] = Some(0);
        let (mut order, mut next) = (VecDeque::from([first.from]), 0);
        while let Some(&at) = order.get(next) {
            stop.check_at(next)?;
            next += 1;
            let distance = distances[at as usize].unwrap_or(0);
            let last = if at == first.to { 1 } else { len - distance };
            for (index, word) in self.domain_mut(at).iter_mut().enumerate() {
                let from_bit = |bit: usize| u64::MAX.unbounded_shl(bit.saturating_sub(64 * index) as u32);
                *word = from_bit(distance) & !from_bit(last + 1);
            }
            for edge in store.edges(at).filter(|&edge| store.state(edge) != State::Struck) {
                if distances[edge.to as usize].is_none() {
                    distances[edge.to as usize] = Some(distance + 1);
                    order.push_back(edge.to);
                }
            }
        }
        if order.len() < len {
            return Err(Conflict(first.from).into());
        }
        let root = self.domain_mut(first.from);
        root.fill(0);
        root[0] = 1;
        root[len / 64] |= 1 << (len % 64);
        order.pop_front();
        Ok(order)
    }

    /// Alternates arc consistency and all-different, up to a fixed point or the limit on revisions.
    fn narrow(&mut self, store: &Store, root: Vertex, mut waiting: VecDeque<Vertex>, stop: &Stop) -> Result<(), Break> {
        // The root is never revised, so it counts as waiting throughout.
        let mut is_waiting = vec![true; store.graph.len()];
        let mut scratch = vec![Support::default(); self.width];
        for turn in 0..REVISIONS * store.graph.len() {
            stop.check_at(turn * 64)?;
            let (changed, many) = match waiting.pop_front() {
                Some(vertex) => {
                    is_waiting[vertex as usize] = false;
                    (self.revise(store, vertex, &mut scratch)?.then_some(vertex), Vec::new())
                }
                None => match self.all_different(store, root)? {
                    many if many.is_empty() => break,
                    many => (None, many),
                },
            };
            for edge in changed.into_iter().chain(many).flat_map(|vertex| store.edges(vertex)) {
                if store.state(edge) != State::Struck && !std::mem::replace(&mut is_waiting[edge.to as usize], true) {
                    waiting.push_back(edge.to);
                }
            }
        }
        Ok(())
    }

    /// Keeps the positions of `vertex` for which the move table has one neighbour just before and another just after,
    /// with its taken edges among the two. It says whether any was lost.
    fn revise(&mut self, store: &Store, vertex: Vertex, supports: &mut [Support]) -> Result<bool, Conflict> {
        supports.fill(Support::default());
        let taken = store.left(vertex) - store.open(vertex);
        let edges = store.edges_in(vertex, State::Taken).chain(store.edges_in(vertex, State::Open));
        for (count, edge) in (0..).zip(edges) {
            // With an edge taken, which comes first, every pair must hold that one.
            let leads = if taken == 0 || count == 0 { u64::MAX } else { 0 };
            for (support, (before, after)) in supports.iter_mut().zip(shifts(self.domain(edge.to))) {
                support.both |= support.before & after | support.after & before;
                support.before |= before & leads;
                support.after |= after & leads;
            }
        }
        self.spent += self.width * store.graph.neighbours(vertex).len();
        self.keep(vertex, supports.iter().map(|support| support.both))
    }

    /// A position that is one vertex's only choice is no other's, and one that only one vertex can take is its own.
    /// It returns the vertices that lost some.
    fn all_different(&mut self, store: &Store, root: Vertex) -> Result<Vec<Vertex>, Conflict> {
        let [mut once, mut twice, mut owned] = [(); 3].map(|()| vec![0u64; self.width]);
        let size = |domain: &[u64]| domain.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let mut unsettled = Vec::new();
        for vertex in store.graph.vertices() {
            let settled = vertex == root || size(self.domain(vertex)) == 1;
            unsettled.extend((!settled).then_some(vertex));
            for (index, &word) in self.domain(vertex).iter().enumerate() {
                if settled && owned[index] & word != 0 {
                    return Err(Conflict(vertex));
                }
                owned[index] |= if settled { word } else { 0 };
                twice[index] |= once[index] & word;
                once[index] |= word;
            }
        }
        self.spent += 3 * self.domains.len();
        if size(&once) <= store.graph.len() {
            return Err(Conflict(root));
        }
        let mut changed = Vec::new();
        for vertex in unsettled {
            let own: Vec<_> = self.domain(vertex).iter().zip(&twice).map(|(word, shared)| word & !shared).collect();
            let lost = match size(&own) {
                0 => self.keep(vertex, owned.iter().map(|word| !word))?,
                1 => self.keep(vertex, own.into_iter())?,
                _ => return Err(Conflict(vertex)),
            };
            changed.extend(lost.then_some(vertex));
        }
        Ok(changed)
    }

    /// Intersects a domain with `mask`, and says whether it shrank.
    fn keep(&mut self, vertex: Vertex, mask: impl Iterator<Item = u64>) -> Result<bool, Conflict> {
        let (mut lost, mut kept) = (0, 0);
        for (word, mask) in self.domain_mut(vertex).iter_mut().zip(mask) {
            lost |= *word & !mask;
            *word &= mask;
            kept |= *word;
        }
        if kept == 0 { Err(Conflict(vertex)) } else { Ok(lost != 0) }
    }

    fn consecutive(&self, edge: Edge) -> bool {
        let mut words = self.domain(edge.from).iter().zip(shifts(self.domain(edge.to)));
        words.any(|(word, (before, after))| word & (before | after) != 0)
    }
}

/// For 64 positions of a vertex: whether a neighbour seen so far can come just before, just after, or two do both.
#[derive(Clone, Copy, Default)]
struct Support {
    before: u64,
    after: u64,
    both: u64,
}

/// Word by word, the positions that a vertex with this domain can come just before, and just after.
#[inline]
fn shifts(domain: &[u64]) -> impl Iterator<Item = (u64, u64)> + '_ {
    domain.iter().enumerate().map(|(index, &word)| {
        let (lower, higher) = (domain.get(index.wrapping_sub(1)).unwrap_or(&0), domain.get(index + 1).unwrap_or(&0));
        (word << 1 | lower >> 63, word >> 1 | higher << 63)
    })
}
