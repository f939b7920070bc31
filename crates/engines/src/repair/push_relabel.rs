//! Completes most of a factor at once, by Goldberg and Tarjan's push-relabel method.
//!
//! Vertices of one side that lack an edge take one from the other side, whose vertex may then evict a mate. Each
//! vertex's *height* is a lower bound on its distance, along such steps, from a vertex with room, and evictions run
//! downhill. Edges within a side are not used, so the graph need not be bipartite.

use std::collections::VecDeque;

use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::repair::{Adjacency, Factor};

/// The height of a vertex that can reach no room.
const HOPELESS: u32 = u32::MAX / 2;

/// Adds as many edges as fit between the sides, among the vertices below `inside`.
pub(crate) fn maximise(
    graph: &impl Adjacency,
    factor: &mut Factor,
    sides: &[bool],
    inside: Vertex,
    stop: &Stop,
) -> Result<(), Stopped> {
    let lacking = |side| (0..inside).filter(|&v| factor.lacks(v) > 0 && sides[v as usize] == side).collect::<Vec<_>>();
    let (mut active, mut rooms) = (VecDeque::from(lacking(false)), lacking(true));
    let mut flow = Flow { graph, factor, sides, inside, heights: vec![HOPELESS; graph.order()], queue: Vec::new() };
    while !active.is_empty() {
        rooms.retain(|&room| flow.factor.lacks(room) > 0);
        flow.measure(&rooms, stop)?;
        let mut vacancies: usize = rooms.iter().map(|&room| flow.factor.lacks(room)).sum();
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

struct Flow<'a, G> {
    graph: &'a G,
    factor: &'a mut Factor,
    sides: &'a [bool],
    inside: Vertex,
    heights: Vec<u32>,
    queue: Vec<Vertex>,
}

impl<G: Adjacency> Flow<'_, G> {
    /// Makes every height exact, by a search backwards from the vertices with room.
    fn measure(&mut self, rooms: &[Vertex], stop: &Stop) -> Result<(), Stopped> {
        self.heights.fill(HOPELESS);
        self.queue.clear();
        self.queue.extend(rooms);
        rooms.iter().for_each(|&room| self.heights[room as usize] = 0);
        let mut next = 0;
        while let Some(&giver) = self.queue.get(next) {
            stop.check_at(next)?;
            next += 1;
            let (height, mates) = (self.heights[giver as usize], self.factor.mates[giver as usize]);
            for taker in self.graph.around(giver) {
                let place = taker as usize;
                if self.heights[place] != HOPELESS
                    || mates.contains(&taker)
                    || self.sides[place]
                    || taker >= self.inside
                {
                    continue;
                }
                self.heights[place] = height + 1;
                for mate in self.factor.loose(taker) {
                    if self.heights[mate as usize] == HOPELESS && self.sides[mate as usize] && mate < self.inside {
                        self.heights[mate as usize] = height + 2;
                        self.queue.push(mate);
                    }
                }
            }
        }
        Ok(())
    }

    /// Gives `taker` an edge to its lowest neighbour, and says whether that one had room.
    fn push(&mut self, taker: Vertex, active: &mut VecDeque<Vertex>) -> bool {
        let mates = self.factor.mates[taker as usize];
        let (mut giver, mut lowest, mut second) = (taker, HOPELESS, HOPELESS);
        for other in self.graph.around(taker) {
            let usable = self.sides[other as usize] && !mates.contains(&other);
            let height = if usable { self.heights[other as usize] } else { HOPELESS };
            second = second.min(height.max(lowest));
            (giver, lowest) = if height < lowest { (other, height) } else { (giver, lowest) };
        }
        if lowest >= HOPELESS {
            return false;
        }
        let had_room = self.factor.lacks(giver) > 0;
        if !had_room {
            let height =
                |mate: &Vertex| if self.sides[*mate as usize] { HOPELESS } else { self.heights[*mate as usize] };
            let evicted = self.factor.loose(giver).min_by_key(height).filter(|mate| height(mate) <= lowest);
            let Some(evicted) = evicted else {
                let below = self.factor.loose(giver).map(|mate| height(&mate)).min().unwrap_or(HOPELESS);
                self.heights[giver as usize] = (below + 1).min(HOPELESS);
                active.push_front(taker);
                return false;
            };
            if self.factor.lacks(evicted) == 0 {
                active.push_back(evicted);
            }
            self.factor.unlink(giver, evicted);
        }
        self.factor.link(taker, giver);
        self.heights[taker as usize] = (second + 1).min(HOPELESS);
        if self.factor.lacks(taker) > 0 {
            active.push_back(taker);
        }
        had_room
    }
}
