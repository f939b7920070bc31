//! The step variables of a problem with clues: for each square, a bitset of the steps that it may have.
//!
//! Unlike the [positions](super::positions) of a bare cycle, these are anchored by the clues, so they say much. They
//! are kept on a trail and revised only where something changed. Here steps count from 0.

use std::collections::VecDeque;

use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::Break;
use super::domains::Domains;
use super::store::{Conflict, Edge, State, Store};

pub(super) struct Steps {
    pub domains: Domains,
    closed: bool,
    waiting: VecDeque<Vertex>,
    is_waiting: Vec<bool>,
    /// How much of the edge store's trail has been seen.
    read: usize,
    links: Vec<Link>,
    revisions: usize,
    /// The revisions made, each weighed by the words that it read.
    pub work: u64,
}

/// An edge of the square under revision.
struct Link {
    edge: Edge,
    /// In the word at hand, the steps that the neighbour can come just before, and just after.
    before: u64,
    after: u64,
    /// Not zero once some step is seen to have a use for this edge.
    used: u64,
    /// Not zero once some step is seen to do without it.
    spared: u64,
}

impl Steps {
    pub fn new(domains: Domains, closed: bool) -> Self {
        let len = domains.len();
        let (waiting, is_waiting) = ((0..len as Vertex).collect(), vec![true; len]);
        Self { domains, closed, waiting, is_waiting, read: 0, links: Vec::new(), revisions: 0, work: 0 }
    }

    /// Returns to a fixed point, at which the trails of the edges and of the domains had these lengths.
    pub fn undo(&mut self, edges: usize, words: usize) {
        self.read = edges;
        self.domains.undo(words);
        self.waiting.drain(..).for_each(|vertex| self.is_waiting[vertex as usize] = false);
    }

    /// Brings the domains and the edge store to their common fixed point.
    pub fn propagate(&mut self, store: &mut Store, stop: &Stop) -> Result<(), Break> {
        loop {
            store.propagate()?;
            for &(edge, _) in &store.trail()[std::mem::replace(&mut self.read, store.trail().len())..] {
                self.wake(edge.from);
                self.wake(edge.to);
            }
            self.domains.all_different()?;
            while let Some(vertex) = self.domains.pop_changed() {
                store.edges(vertex).filter(|&edge| store.state(edge) != State::Struck).for_each(|e| self.wake(e.to));
                self.wake(vertex);
            }
            match self.waiting.pop_front() {
                Some(vertex) => {
                    self.revisions += 1;
                    self.work += 1 + self.domains.span(vertex).len() as u64 / 4;
                    stop.check_at(self.revisions * 16)?;
                    self.revise(store, vertex)?;
                }
                None if self.domains.start_tally()? => {}
                None => return Ok(()),
            }
        }
    }

    #[inline]
    fn wake(&mut self, vertex: Vertex) {
        if let Some(flag) = self.is_waiting.get_mut(vertex as usize).filter(|flag| !**flag) {
            *flag = true;
            self.waiting.push_back(vertex);
        }
    }

    /// Keeps the steps of `vertex` that have one neighbour just before and another just after, with its taken edges
    /// among the two. An edge that no such pair uses is struck out, and one that all use is taken.
    fn revise(&mut self, store: &mut Store, vertex: Vertex) -> Result<(), Conflict> {
        self.links.clear();
        let mut led = false;
        for edge in store.edges(vertex).filter(|&edge| store.state(edge) != State::Struck) {
            self.links.push(Link { edge, before: 0, after: 0, used: 0, spared: 0 });
            if store.state(edge) == State::Taken {
                led = true;
                let last = self.links.len() - 1;
                self.links.swap(0, last);
            }
        }
        self.is_waiting[vertex as usize] = false;
        let mut lost = false;
        for index in self.domains.span(vertex) {
            let own = self.domains.word(vertex, index);
            if own == 0 {
                continue;
            }
            for link in &mut self.links {
                let (before, after) = self.domains.beside(link.edge.to, index, self.closed);
                (link.before, link.after) = (before & own, after & own);
            }
            let kept = if led { pair_with_first(&mut self.links) } else { pair_freely(&mut self.links) };
            lost |= self.domains.remove(vertex, index, own & !kept)?;
        }
        if lost {
            // What it lost had no support, so a second revision would find nothing.
            self.domains.pop_changed();
            (0..self.links.len()).for_each(|place| self.wake(self.links[place].edge.to));
        }
        for link in &self.links[usize::from(led)..] {
            if link.used == 0 {
                store.exclude(link.edge)?;
            } else if !led && link.spared == 0 {
                store.take(link.edge)?;
            }
        }
        Ok(())
    }
}

/// The steps that the first link and one other support.
#[inline]
fn pair_with_first(links: &mut [Link]) -> u64 {
    let Some((first, others)) = links.split_first_mut() else { return 0 };
    others.iter_mut().fold(0, |kept, link| {
        let served = first.before & link.after | first.after & link.before;
        link.used |= served;
        kept | served
    })
}

/// The steps that any two links support.
#[inline]
fn pair_freely(links: &mut [Link]) -> u64 {
    let (mut before, mut two_before, mut after, mut two_after, mut kept) = (0, 0, 0, 0, 0);
    for link in links.iter() {
        kept |= before & link.after | after & link.before;
        two_before |= before & link.before;
        two_after |= after & link.after;
        before |= link.before;
        after |= link.after;
    }
    for link in links {
        let (other_before, other_after) = (two_before | before & !link.before, two_after | after & !link.after);
        link.used |= link.before & other_after | link.after & other_before;
        link.spared |= kept & other_before & other_after;
    }
    kept
}
