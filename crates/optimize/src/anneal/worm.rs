//! Simulated annealing of a patch by the worm algorithm (Prokof'ev and Svistunov).
//!
//! A link is cut, which leaves two ports vacant: the *tail* and the *head*. At each step the head takes an edge to a
//! neighbour and evicts one of that neighbour's links, whose far end becomes the new head. Each step must pass the
//! Metropolis test on the cost. When the head meets the tail, the links form cycles again, and a second Metropolis test
//! weighs their defects. Accepting some defects is what lets the search move freely.
//!
//! A vacant port saves more at some vertices than at others, so the head would stay where edges are dear. Each vertex
//! therefore has a *potential*, which the head pays for being there. It rises while the head is there, until the head
//! is about equally often everywhere, as in Wang and Landau's flat-histogram method (2001).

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
const DEFECT_PENALTY: [f64; 2] = [0.5, 5.0];

/// How far each potential would rise in a run, in units of their scale, at the first rate of learning and if
/// the head were equally often everywhere.
const LEARNING: f64 = 12.0;

/// The cooling schedule of one run. All but `steps` are in units of cost.
pub(super) struct Cooling {
    pub steps: u64,
    pub hot: f64,
    pub cold: f64,
    /// The scale of the potentials. With zero, none are learnt.
    pub potential_scale: f64,
    /// The penalty for a defect when the best state is picked.
    pub defect_weight: i64,
}

/// The best state that a run met.
pub(super) struct Annealed {
    pub ports: Vec<Port>,
    /// Its change in cost, with the penalty for its defects.
    pub score: i64,
    pub is_better: bool,
}

/// What the head pays for being at each vertex.
struct Potentials {
    values: Vec<f64>,
    /// How much a value rises in each step that the head spends at its vertex.
    rate: f64,
    /// The mean of the values.
    mean: f64,
    /// A moving average of what cutting a link saves.
    link_cost: f64,
}

impl Potentials {
    #[inline]
    fn at(&self, port: u32) -> f64 {
        self.values[port as usize / 2]
    }

    /// What closing a worm between two ports gives back. On average it is the cost of a link.
    #[inline]
    fn refund(&self, head: u32, tail: u32) -> f64 {
        self.at(head) + self.at(tail) - 2.0 * self.mean + self.link_cost
    }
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
    thresholds: [f64; 256],
    potentials: Potentials,
    steps: u64,
}

impl<'a, 'b> Worm<'a, 'b> {
    pub fn new(patch: &'a mut Patch, sequencer: &'a mut Sequencer<'b>, is_directed: bool, rng: &'a mut Rng) -> Self {
        let potentials = Potentials { values: vec![0.0; patch.vertices.len()], rate: 0.0, mean: 0.0, link_cost: 0.0 };
        let (log, cycle) = (Vec::new(), Vec::new());
        Self { patch, sequencer, rng, is_directed, log, cycle, thresholds: [0.0; 256], potentials, steps: 0 }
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
            self.thresholds = quantiles.map(|quantile| quantile * temperature);
            self.thresholds[0] = temperature * (256.0 / (1.0 - self.rng.f64())).ln();
            let (len, left) = (self.patch.vertices.len() as f64, 1.0 - progress);
            self.potentials.rate = LEARNING * cooling.potential_scale * left * left * len / cooling.steps as f64;
            let (penalty, until) =
                (DEFECT_PENALTY[0] * left + DEFECT_PENALTY[1] * progress, self.steps + STEPS_PER_TEMPERATURE);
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
        Ok(Some(Annealed { ports, score: best, is_better: best < first }))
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
        self.potentials.link_cost += (self.patch.link_cost(head) as f64 - self.potentials.link_cost) / 64.0;
        self.unlink(head);
        let mean_rate = self.potentials.rate / self.potentials.values.len() as f64;
        for _ in 0..MAX_WORM_STEPS {
            self.steps += 1;
            self.potentials.values[head as usize / 2] += self.potentials.rate;
            self.potentials.mean += mean_rate;
            let (bits, patch) = (self.rng.u64(..), &*self.patch);
            let arcs = &patch.arcs[head as usize / 2];
            let arc = arcs[(((bits >> 32) * arcs.len() as u64) >> 32) as usize];
            let next = match arc.to {
                _ if patch.chosen[arc.edge as usize] => continue,
                to if to == head / 2 => head ^ 1,
                to if to == tail / 2 && bits & 0x600 != 0 => tail,
                to if self.is_directed => 2 * to,
                to => {
                    let port = 2 * to + u32::from(bits & 0x100 != 0);
                    port ^ u32::from(patch.ports[port as usize].edge == PINNED)
                }
            };
            let evicted = patch.ports[next as usize];
            if evicted.edge == PINNED {
                continue;
            }
            let turns = patch.turn(head, arc.heading) + patch.turn(next, arc.heading.rotate_left(32));
            let saved = if next == tail {
                self.potentials.refund(head, tail)
            } else {
                patch.link_cost(next) as f64 + self.potentials.at(head) - self.potentials.at(evicted.next)
            };
            if (patch.weights[arc.edge as usize] + turns) as f64 - saved > self.thresholds[bits as u8 as usize] {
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
