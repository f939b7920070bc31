//! Simulated annealing of a patch by the worm algorithm (Prokof'ev and Svistunov).
//!
//! A link is cut, which leaves two ports vacant: the *tail* and the *head*. Step by step the head takes an edge to a
//! neighbour and evicts one of its links, whose far end is the new head. Each step passes Metropolis's test. When the head
//! meets the tail there are rings again, and a second test weighs the *faults*: rings past the first, and given moves
//! made backwards. Letting some pass is what lets the search move freely.

use fastrand::Rng;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::cover::Reader;
use super::patch::{PINNED, Patch, Port};
use crate::space::NONE;

/// The temperature is lowered, and the stop is polled, after this many steps.
const STAGE: u64 = 2048;

/// A worm that has not closed after this many steps is taken back.
const PATIENCE: u64 = 300;

/// What a fault weighs in the second test, in temperatures, as a run begins and as it ends.
const STRICTNESS: [f64; 2] = [2.0, 6.0];

/// How one run cools. All but `steps` are in units of cost.
pub(super) struct Cooling {
    pub steps: u64,
    pub hot: f64,
    pub cold: f64,
    /// What a fault weighs when the best state is picked.
    pub fault: i64,
}

/// The best state that a run met.
pub(super) struct Annealed {
    pub ports: Vec<Port>,
    pub is_better: bool,
}

pub(super) struct Worm<'a, 'b> {
    patch: &'a mut Patch,
    reader: &'a mut Reader<'b>,
    rng: &'a mut Rng,
    is_directed: bool,
    /// Each link that the latest worm made (`true`) or cut, with its port.
    log: Vec<(u32, Port, bool)>,
    ring: Vec<Vertex>,
    /// A rise in cost passes if it is at most one of these, drawn at random.
    allowances: [i64; 256],
    steps: u64,
}

impl<'a, 'b> Worm<'a, 'b> {
    pub fn new(patch: &'a mut Patch, reader: &'a mut Reader<'b>, is_directed: bool, rng: &'a mut Rng) -> Self {
        Self { patch, reader, rng, is_directed, log: Vec::new(), ring: Vec::new(), allowances: [0; 256], steps: 0 }
    }

    /// Anneals the patch, unless no ring passes through it.
    pub fn anneal(&mut self, cooling: &Cooling, stop: &Stop) -> Result<Option<Annealed>, Stopped> {
        let Some(mut now) = self.judge() else { return Ok(None) };
        let score = |energy: i64, (faults, of_steps): (i64, i64)| energy + faults * cooling.fault + of_steps;
        let (first, mut ports) = (score(0, now), self.patch.ports.clone());
        let mut best = first;
        let tails: [f64; 256] = std::array::from_fn(|place| -((place as f64 + 0.5) / 256.0).ln());
        while self.steps < cooling.steps {
            stop.check()?;
            let progress = self.steps as f64 / cooling.steps as f64;
            let heat = cooling.hot * (cooling.cold / cooling.hot).powf(progress);
            // One entry stands for the whole tail of the distribution, and is drawn anew at each stage.
            self.allowances = tails.map(|tail| (tail * heat) as i64);
            self.allowances[0] = (heat * (256.0 / (1.0 - self.rng.f64())).ln()) as i64;
            let (strictness, until) = (STRICTNESS[0] + (STRICTNESS[1] - STRICTNESS[0]) * progress, self.steps + STAGE);
            while self.steps < until {
                let energy = self.patch.energy;
                let Some(is_new) = self.crawl() else {
                    self.undo();
                    continue;
                };
                if !is_new {
                    continue;
                }
                let judged = if self.patch.images.is_empty() || self.mirror() { self.judge() } else { None };
                let passes = |&(faults, of_steps): &(i64, i64)| {
                    let rise = (faults - now.0) as f64 * strictness + (of_steps - now.1) as f64 / heat;
                    rise <= 0.0 || self.rng.f64() < (-rise).exp()
                };
                if let Some(judged) = judged.filter(passes) {
                    now = judged;
                    if score(self.patch.energy, now) <= best {
                        best = score(self.patch.energy, now);
                        ports.copy_from_slice(&self.patch.ports);
                    }
                } else {
                    self.undo();
                    debug_assert_eq!(self.patch.energy, energy);
                }
            }
        }
        Ok(Some(Annealed { ports, is_better: best < first }))
    }

    /// The faults of the rings, and the cost of their step numbers. Where those count no fault is let pass.
    fn judge(&mut self) -> Option<(i64, i64)> {
        self.steps += self.patch.vertices.len() as u64 / 6;
        if self.reader.counts_steps() {
            self.patch.only_ring(&mut self.ring).then_some(())?;
            self.steps += self.ring.len() as u64 / 3;
            return self.reader.arrange(&mut self.ring).map(|cost| (0, cost));
        }
        let (rings, against) = self.patch.survey();
        (rings > 0).then_some((rings - 1 + against, 0))
    }

    /// Runs one worm. If it closes in time, says whether it changed anything.
    fn crawl(&mut self) -> Option<bool> {
        self.log.clear();
        self.steps += 1;
        let mut head = self.rng.u32(..self.patch.ports.len() as u32) | u32::from(self.is_directed);
        let Port { next: tail, edge, .. } = self.patch.ports[head as usize];
        if edge == PINNED {
            return None;
        }
        // The edges that have changed, as a sum of hashes in which two changes cancel.
        let hash = |edge: u32| (u64::from(edge) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(edge);
        let mut changes = hash(edge);
        self.unlink(head);
        for _ in 0..PATIENCE {
            self.steps += 1;
            let (dice, patch) = (self.rng.u64(..), &*self.patch);
            let arcs = &patch.arcs[head as usize / 2];
            let arc = arcs[(((dice >> 32) * arcs.len() as u64) >> 32) as usize];
            let next = match arc.to {
                _ if patch.chosen[arc.edge as usize] => continue,
                to if to == head / 2 => head ^ 1,
                to if to == tail / 2 && dice & 0x600 != 0 => tail,
                to => 2 * to + u32::from(!self.is_directed && dice & 0x100 != 0),
            };
            let evicted = patch.ports[next as usize];
            if evicted.edge == PINNED {
                continue;
            }
            let turns = patch.turn(head, arc.heading) + patch.turn(next, arc.heading.rotate_left(32));
            let saved = if next == tail { 0 } else { patch.link_cost(next) };
            if patch.weights[arc.edge as usize] + turns - saved > self.allowances[dice as u8 as usize] {
                continue;
            }
            changes ^= hash(arc.edge);
            let port = Port { next, edge: arc.edge, heading: arc.heading };
            if next == tail {
                self.link(head, port);
                return Some(changes != 0);
            }
            changes ^= hash(evicted.edge);
            self.unlink(next);
            self.link(head, port);
            head = evicted.next;
        }
        None
    }

    #[inline]
    fn link(&mut self, from: u32, port: Port) {
        self.patch.link(from, port);
        self.log.push((from, port, true));
    }

    #[inline]
    fn unlink(&mut self, from: u32) {
        self.log.push((from, self.patch.unlink(from), false));
    }

    fn undo(&mut self) {
        for (from, port, was_made) in self.log.drain(..).rev() {
            if was_made { _ = self.patch.unlink(from) } else { self.patch.link(from, port) }
        }
    }

    /// Repeats the latest worm's changes on their images, and says whether that gives symmetric rings.
    fn mirror(&mut self) -> bool {
        let mut touched: Vec<_> = self.log.iter().map(|entry| entry.1.edge).collect();
        touched.sort_unstable();
        let mut wanted = Vec::new();
        for edge in touched.chunk_by(|a, b| a == b).filter(|times| times.len() % 2 == 1).map(|times| times[0]) {
            let orbit = std::iter::successors(Some(edge), |&edge| self.patch.images.get(edge as usize).copied());
            wanted.extend(orbit.take(4).map(|image| (self.patch.chosen[edge as usize], image)));
        }
        wanted.sort_unstable();
        let mut vacancies = 0;
        for &(chosen, edge) in &wanted {
            let Some(&(from, arc)) = self.patch.edges.get(edge as usize) else { return false };
            let ports = &self.patch.ports;
            let holding =
                |vertex: u32, edge| (2 * vertex..2 * vertex + 2).filter(move |&at| ports[at as usize].edge == edge);
            let (held, free, far) =
                (holding(from, edge).next(), holding(from, NONE).next(), holding(arc.to, NONE).next_back());
            match (chosen, held, free.zip(far)) {
                (true, Some(_), _) | (false, None, _) => {}
                (false, Some(port), _) => {
                    self.unlink(port);
                    vacancies += 2;
                }
                (true, None, Some((port, next))) if port != next => {
                    self.link(port, Port { next, edge, heading: arc.heading });
                    vacancies -= 2;
                }
                (true, None, _) => return false,
            }
        }
        vacancies == 0 && wanted.iter().all(|&(chosen, edge)| self.patch.chosen[edge as usize] == chosen)
    }
}
