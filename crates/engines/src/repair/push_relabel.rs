//! A maximum bipartite 2-matching, by Goldberg and Tarjan's push-relabel method (1988).
//!
//! A deficient vertex of the `false` side (a *taker*) takes an edge to a vertex of the `true` side (a *giver*), which
//! evicts a mate if it is full. A vertex's *height* is a lower bound on its distance, by such steps, from a giver with
//! a vacancy, and evictions run downhill. Edges within a side are not used, so the graph need not be bipartite.
//!
//! Global relabelling is a breadth-first search of its own, not a [`Bfs`](ktour_graph::Bfs): it writes straight into
//! the heights and queues only givers, and it is the inner loop of repair on large graphs.

use std::collections::VecDeque;

use ktour_graph::Vertex;
use ktour_stop::{Stop, Stopped};

use super::adjacency::Adjacency;
use super::factor::Factor;

/// The height of a vertex that can reach no vacancy.
const INFINITE: u32 = u32::MAX / 2;

/// Adds as many edges as fit between the sides, among the vertices below `inside`.
pub(super) fn maximise(
    graph: &impl Adjacency,
    factor: &mut Factor,
    sides: &[bool],
    inside: Vertex,
    stop: &Stop,
) -> Result<(), Stopped> {
    let deficient =
        |side| (0..inside).filter(|&v| factor.lacks(v) > 0 && sides[v as usize] == side).collect::<Vec<_>>();
    let (mut active, mut sinks) = (VecDeque::from(deficient(false)), deficient(true));
    let mut flow =
        Preflow { graph, factor, sides, inside, heights: vec![INFINITE; graph.vertex_count()], queue: Vec::new() };
    while !active.is_empty() {
        sinks.retain(|&sink| flow.factor.lacks(sink) > 0);
        flow.relabel_all(&sinks, stop)?;
        let mut vacancies: usize = sinks.iter().map(|&sink| flow.factor.lacks(sink)).sum();
        for turn in 0..inside as usize / 4 + active.len() {
            stop.check_at(turn)?;
            let Some(vertex) = active.pop_front() else { break };
            vacancies -= usize::from(flow.push(vertex, &mut active));
            if vacancies == 0 {
                return Ok(());
            }
        }
    }
    Ok(())
}

struct Preflow<'a, G> {
    graph: &'a G,
    factor: &'a mut Factor,
    sides: &'a [bool],
    inside: Vertex,
    heights: Vec<u32>,
    queue: Vec<Vertex>,
}

impl<G: Adjacency> Preflow<'_, G> {
    /// Global relabelling: makes every height exact, by a search backwards from the givers that have a vacancy.
    fn relabel_all(&mut self, sinks: &[Vertex], stop: &Stop) -> Result<(), Stopped> {
        self.heights.fill(INFINITE);
        self.queue.clear();
        self.queue.extend(sinks);
        sinks.iter().for_each(|&sink| self.heights[sink as usize] = 0);
        let mut next = 0;
        while let Some(&giver) = self.queue.get(next) {
            stop.check_at(next)?;
            next += 1;
            let (height, mates) = (self.heights[giver as usize], self.factor.mates[giver as usize]);
            for taker in self.graph.adjacent_to(giver) {
                let place = taker as usize;
                if self.heights[place] != INFINITE
                    || mates.contains(&taker)
                    || self.sides[place]
                    || taker >= self.inside
                {
                    continue;
                }
                self.heights[place] = height + 1;
                for mate in self.factor.releasable(taker) {
                    if self.heights[mate as usize] == INFINITE && self.sides[mate as usize] && mate < self.inside {
                        self.heights[mate as usize] = height + 2;
                        self.queue.push(mate);
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives `taker` an edge to its lowest neighbour, and says whether that filled a vacancy.
    fn push(&mut self, taker: Vertex, active: &mut VecDeque<Vertex>) -> bool {
        let mates = self.factor.mates[taker as usize];
        let (mut giver, mut lowest, mut second) = (taker, INFINITE, INFINITE);
        for other in self.graph.adjacent_to(taker) {
            let usable = self.sides[other as usize] && !mates.contains(&other);
            let height = if usable { self.heights[other as usize] } else { INFINITE };
            second = second.min(height.max(lowest));
            (giver, lowest) = if height < lowest { (other, height) } else { (giver, lowest) };
        }
        if lowest >= INFINITE {
            return false;
        }
        let had_vacancy = self.factor.lacks(giver) > 0;
        if !had_vacancy {
            let height =
                |mate: &Vertex| if self.sides[*mate as usize] { INFINITE } else { self.heights[*mate as usize] };
            let evicted = self.factor.releasable(giver).min_by_key(height).filter(|mate| height(mate) <= lowest);
            let Some(evicted) = evicted else {
                let below = self.factor.releasable(giver).map(|mate| height(&mate)).min().unwrap_or(INFINITE);
                self.heights[giver as usize] = (below + 1).min(INFINITE);
                active.push_front(taker);
                return false;
            };
            if self.factor.lacks(evicted) == 0 {
                active.push_back(evicted);
            }
            self.factor.unlink(giver, evicted);
        }
        self.factor.link(taker, giver);
        self.heights[taker as usize] = (second + 1).min(INFINITE);
        if self.factor.lacks(taker) > 0 {
            active.push_back(taker);
        }
        had_vacancy
    }
}
