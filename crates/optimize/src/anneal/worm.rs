//! Simulated annealing of a patch by the worm algorithm (Prokof'ev and Svistunov).
//!
//! A link is cut, which leaves two ports vacant: the *tail* and the *head*. At each step the head takes an edge to a
//! neighbour and evicts one of that neighbour's links, whose far end becomes the new head. Each step must pass the
//! Metropolis test on the cost. When the head meets the tail, the links form cycles again, and a second Metropolis test
//! weighs their defects. Accepting some defects is what lets the search move freely.

use fastrand::Rng;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::cover::Sequencer;
use super::patch::{PINNED, Patch, Port};
use crate::instance::NONE;

/// The temperature is lowered, and the stop is polled, after this many steps.
const STEPS_PER_TEMPERATURE: u64 = 2048;

/// A worm that has not closed after this many steps is taken back.
const MAX_WORM_STEPS: u64 = 300;

/// The penalty for a defect in the second test, as a multiple of the temperature, at the start and the end of a run.
const DEFECT_PENALTY: [f64; 2] = [2.0, 6.0];

/// The cooling schedule of one run. All but `steps` are in units of cost.
pub(super) struct Cooling {
    pub steps: u64,
    pub hot: f64,
    pub cold: f64,
    /// The penalty for a defect when the best state is picked.
    pub defect_weight: i64,
}

/// The best state that a run met.
pub(super) struct Annealed {
    pub ports: Vec<Port>,
    pub is_better: bool,
}

pub(super) struct Worm<'a, 'b> {
    patch: &'a mut Patch,
    sequencer: &'a mut Sequencer<'b>,
    rng: &'a mut Rng,
    is_directed: bool,
    /// The undo log of the latest worm: each link that it made (`true`) or cut, with its port.
    log: Vec<(u32, Port, bool)>,
    cycle: Vec<Vertex>,
    /// Quantiles of the exponential distribution at the current temperature. The Metropolis test accepts a rise in cost
    /// that is at most one of them, drawn at random.
    thresholds: [i64; 256],
    steps: u64,
}

impl<'a, 'b> Worm<'a, 'b> {
    pub fn new(patch: &'a mut Patch, sequencer: &'a mut Sequencer<'b>, is_directed: bool, rng: &'a mut Rng) -> Self {
        Self { patch, sequencer, rng, is_directed, log: Vec::new(), cycle: Vec::new(), thresholds: [0; 256], steps: 0 }
    }

    /// Anneals the patch, unless no cycle passes through it.
    pub fn anneal(&mut self, cooling: &Cooling, stop: &Stop) -> Result<Option<Annealed>, Stopped> {
        let Some(mut now) = self.evaluate() else { return Ok(None) };
        let score =
            |energy: i64, (defects, step_cost): (i64, i64)| energy + defects * cooling.defect_weight + step_cost;
        let (first, mut ports) = (score(0, now), self.patch.ports.clone());
        let mut best = first;
        let quantiles: [f64; 256] = std::array::from_fn(|place| -((place as f64 + 0.5) / 256.0).ln());
        while self.steps < cooling.steps {
            stop.check()?;
            let progress = self.steps as f64 / cooling.steps as f64;
            let temperature = cooling.hot * (cooling.cold / cooling.hot).powf(progress);
            // One entry stands for the whole tail of the distribution, and is drawn anew at each temperature.
            self.thresholds = quantiles.map(|quantile| (quantile * temperature) as i64);
            self.thresholds[0] = (temperature * (256.0 / (1.0 - self.rng.f64())).ln()) as i64;
            let (penalty, until) = (
                DEFECT_PENALTY[0] + (DEFECT_PENALTY[1] - DEFECT_PENALTY[0]) * progress,
                self.steps + STEPS_PER_TEMPERATURE,
            );
            while self.steps < until {
                let energy = self.patch.energy;
                let Some(is_new) = self.run_worm() else {
                    self.undo();
                    continue;
                };
                if !is_new {
                    continue;
                }
                let evaluated =
                    if self.patch.images.is_empty() || self.apply_to_images() { self.evaluate() } else { None };
                let passes = |&(defects, step_cost): &(i64, i64)| {
                    let rise = (defects - now.0) as f64 * penalty + (step_cost - now.1) as f64 / temperature;
                    rise <= 0.0 || self.rng.f64() < (-rise).exp()
                };
                if let Some(evaluated) = evaluated.filter(passes) {
                    now = evaluated;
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

    /// The number of defects, and the cost of the step numbers. Where step numbers matter, any defect gives `None`.
    fn evaluate(&mut self) -> Option<(i64, i64)> {
        self.steps += self.patch.vertices.len() as u64 / 6;
        if self.sequencer.counts_steps() {
            self.patch.only_cycle(&mut self.cycle).then_some(())?;
            self.steps += self.cycle.len() as u64 / 3;
            return self.sequencer.arrange(&mut self.cycle).map(|cost| (0, cost));
        }
        let (cycles, against) = self.patch.count_defects();
        (cycles > 0).then_some((cycles - 1 + against, 0))
    }

    /// Runs one worm. If it closes in time, says whether it changed anything.
    fn run_worm(&mut self) -> Option<bool> {
        self.log.clear();
        self.steps += 1;
        let mut head = self.rng.u32(..self.patch.ports.len() as u32) | u32::from(self.is_directed);
        let Port { next: tail, edge, .. } = self.patch.ports[head as usize];
        if edge == PINNED {
            return None;
        }
        // `changes` is the XOR of the hashes of the changed edges, so an edge that changes back drops out.
        let hash = |edge: u32| (u64::from(edge) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(edge);
        let mut changes = hash(edge);
        self.unlink(head);
        for _ in 0..MAX_WORM_STEPS {
            self.steps += 1;
            let (bits, patch) = (self.rng.u64(..), &*self.patch);
            let arcs = &patch.arcs[head as usize / 2];
            let arc = arcs[(((bits >> 32) * arcs.len() as u64) >> 32) as usize];
            let next = match arc.to {
                _ if patch.chosen[arc.edge as usize] => continue,
                to if to == head / 2 => head ^ 1,
                to if to == tail / 2 && bits & 0x600 != 0 => tail,
                to => 2 * to + u32::from(!self.is_directed && bits & 0x100 != 0),
            };
            let evicted = patch.ports[next as usize];
            if evicted.edge == PINNED {
                continue;
            }
            let turns = patch.turn(head, arc.heading) + patch.turn(next, arc.heading.rotate_left(32));
            let saved = if next == tail { 0 } else { patch.link_cost(next) };
            if patch.weights[arc.edge as usize] + turns - saved > self.thresholds[bits as u8 as usize] {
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

    /// Repeats the latest worm's changes on their images, and says whether that gives symmetric cycles.
    fn apply_to_images(&mut self) -> bool {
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
