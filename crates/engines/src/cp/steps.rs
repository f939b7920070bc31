//! Arc consistency between the step variables of neighbouring squares, and their channelling to the edge variables.
//!
//! Clues anchor these variables, so they prune far more than the [positions](super::positions) of a bare cycle. Their
//! domains are therefore trailed, and revised at every node, from a queue as in AC-3. Steps count from 0 here.

use std::collections::VecDeque;

use ktour_problem::Vertex;
use ktour_stop::Stop;

use super::domains::StepDomains;
use super::edges::{Conflict, Edge, EdgeStore, Interrupt, Value};

pub(super) struct Steps {
    pub domains: StepDomains,
    closed: bool,
    queue: VecDeque<Vertex>,
    is_queued: Vec<bool>,
    /// The length of the part of the edge trail that has been propagated.
    propagated: usize,
    neighbours: Vec<Neighbour>,
    revisions: usize,
    /// The revisions made, each weighted by the words that it read.
    pub work: u64,
}

/// A possible neighbour of the square under revision.
struct Neighbour {
    edge: Edge,
    /// The square's steps, within the current word, that this neighbour can come just before, and just after.
    before: u64,
    after: u64,
    /// This becomes nonzero once some step has a support that uses this edge.
    used: u64,
    /// This stays zero only if every support uses this edge.
    avoidable: u64,
    /// This becomes nonzero once the square loses a step that may have supported one of this neighbour's.
    undermined: u64,
}

impl Steps {
    pub fn new(domains: StepDomains, closed: bool) -> Self {
        let len = domains.len();
        let (queue, is_queued) = ((0..len as Vertex).collect(), vec![true; len]);
        Self { domains, closed, queue, is_queued, propagated: 0, neighbours: Vec::new(), revisions: 0, work: 0 }
    }

    /// Returns to a fixed point, at which the trails of the edges and of the domains had these lengths.
    pub fn backtrack(&mut self, edge_trail: usize, domain_trail: usize) {
        self.propagated = edge_trail;
        self.domains.backtrack(domain_trail);
        self.queue.drain(..).for_each(|vertex| self.is_queued[vertex as usize] = false);
    }

    /// Brings the domains and the edge store to their common fixed point.
    pub fn propagate(&mut self, edges: &mut EdgeStore, stop: &Stop) -> Result<(), Interrupt> {
        loop {
            edges.propagate()?;
            for &(edge, _) in &edges.trail()[std::mem::replace(&mut self.propagated, edges.trail().len())..] {
                self.enqueue(edge.from);
                self.enqueue(edge.to);
            }
            self.domains.all_different()?;
            while let Some(vertex) = self.domains.pop_changed() {
                edges.possible(vertex).for_each(|e| self.enqueue(e.to));
                self.enqueue(vertex);
            }
            match self.queue.pop_front() {
                Some(vertex) => {
                    self.revisions += 1;
                    self.work += 1 + self.domains.span(vertex).len() as u64 / 4;
                    stop.check_at(self.revisions * 16)?;
                    self.revise(edges, vertex)?;
                }
                None if self.domains.start_counting()? => {}
                None => return Ok(()),
            }
        }
    }

    #[inline]
    fn enqueue(&mut self, vertex: Vertex) {
        if let Some(flag) = self.is_queued.get_mut(vertex as usize).filter(|flag| !**flag) {
            *flag = true;
            self.queue.push_back(vertex);
        }
    }

    /// Removes the steps of `vertex` that have no support. A support is one neighbour just before and another just
    /// after, with the included edges among the two. An edge in no support is excluded, and one in all is included.
    fn revise(&mut self, edges: &mut EdgeStore, vertex: Vertex) -> Result<(), Conflict> {
        self.neighbours.clear();
        let mut has_included = false;
        for edge in edges.possible(vertex) {
            self.neighbours.push(Neighbour { edge, before: 0, after: 0, used: 0, avoidable: 0, undermined: 0 });
            if edges.value(edge) == Value::Included {
                has_included = true;
                let last = self.neighbours.len() - 1;
                self.neighbours.swap(0, last);
            }
        }
        self.is_queued[vertex as usize] = false;
        let mut lost = false;
        for index in self.domains.span(vertex) {
            let own = self.domains.word(vertex, index);
            if own == 0 {
                continue;
            }
            for neighbour in &mut self.neighbours {
                let (before, after) = self.domains.shifted(neighbour.edge.to, index, self.closed);
                (neighbour.before, neighbour.after) = (before & own, after & own);
            }
            let kept = if has_included {
                supports_with_first(&mut self.neighbours)
            } else {
                supports_of_any_pair(&mut self.neighbours)
            };
            self.neighbours.iter_mut().for_each(|other| other.undermined |= (other.before | other.after) & !kept);
            lost |= self.domains.remove(vertex, index, own & !kept)?;
        }
        if lost {
            // The removed steps had no support, so this square need not be revised again.
            self.domains.pop_changed();
            for place in 0..self.neighbours.len() {
                if self.neighbours[place].undermined != 0 {
                    self.enqueue(self.neighbours[place].edge.to);
                }
            }
        }
        for neighbour in &self.neighbours[usize::from(has_included)..] {
            if neighbour.used == 0 {
                edges.exclude(neighbour.edge)?;
            } else if !has_included && neighbour.avoidable == 0 {
                edges.include(neighbour.edge)?;
            }
        }
        Ok(())
    }
}

/// The steps that the first neighbour supports together with one other.
#[inline]
fn supports_with_first(neighbours: &mut [Neighbour]) -> u64 {
    let Some((first, others)) = neighbours.split_first_mut() else { return 0 };
    others.iter_mut().fold(0, |kept, neighbour| {
        let supported = first.before & neighbour.after | first.after & neighbour.before;
        neighbour.used |= supported;
        kept | supported
    })
}

/// The steps that any two different neighbours support.
#[inline]
fn supports_of_any_pair(neighbours: &mut [Neighbour]) -> u64 {
    let (mut before, mut two_before, mut after, mut two_after, mut kept) = (0, 0, 0, 0, 0);
    for neighbour in neighbours.iter() {
        kept |= before & neighbour.after | after & neighbour.before;
        two_before |= before & neighbour.before;
        two_after |= after & neighbour.after;
        before |= neighbour.before;
        after |= neighbour.after;
    }
    for neighbour in neighbours {
        let (other_before, other_after) =
            (two_before | before & !neighbour.before, two_after | after & !neighbour.after);
        neighbour.used |= neighbour.before & other_after | neighbour.after & other_before;
        neighbour.avoidable |= kept & other_before & other_after;
    }
    kept
}
