//! The variable and value orders for step variables: which step to put on which square next.
//!
//! Such a decision propagates much further than one on an edge, but its refutation says little unless the domain is
//! small. The variable is a square, whose values are steps, or a step, whose values are squares. The order is by failure
//! rate over domain size (Li, Yin and Li 2021). A hint or a saved phase is the first value, and otherwise the one with the
//! fewest other uses.

use ktour_problem::Vertex;

use super::domains::{Placement, StepDomains};
use super::edges::Conflict;

/// A square is preferred to a step unless the step scores this many times better.
const SQUARE_PREFERENCE: f32 = 2.0;

/// How the decisions on one variable have fared. Both counts begin above zero, so that the first few change little.
#[derive(Clone, Copy)]
struct Record {
    failures: f32,
    decisions: f32,
}

impl Record {
    fn score(self, domain_size: u32) -> f32 {
        self.failures / (self.decisions * domain_size as f32)
    }
}

pub(super) struct StepBranching {
    squares: Vec<Record>,
    steps: Vec<Record>,
    /// The square of each step in the hint, or before the last restart.
    phases: Vec<Option<Vertex>>,
}

impl StepBranching {
    pub fn new(len: usize) -> Self {
        let records = vec![Record { failures: 10.0, decisions: 20.0 }; len];
        Self { squares: records.clone(), steps: records, phases: vec![None; len] }
    }

    /// Replaces the saved phases with the square of each step of a path.
    pub fn guide(&mut self, path: impl Iterator<Item = Vertex>) {
        self.phases.iter_mut().zip(path).for_each(|(phase, vertex)| *phase = Some(vertex));
    }

    /// A decision on a variable that is not fixed and has at most `max_size` values, if there is one.
    pub fn choose(&mut self, domains: &StepDomains, max_size: u32) -> Option<Placement> {
        let best_of = |records: &[Record], size_of: &dyn Fn(usize) -> u32| {
            let open = (0..records.len()).map(|at| (at, size_of(at))).filter(|(_, size)| (2..=max_size).contains(size));
            open.map(|(at, size)| (records[at].score(size), at)).max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let square = best_of(&self.squares, &|vertex| domains.size(vertex as Vertex));
        let step = best_of(&self.steps, &|step| domains.candidate_count(step));
        let is_new = |step: usize, vertex| self.phases[step] != Some(vertex);
        let placement = match step.filter(|step| square.is_none_or(|square| step.0 > SQUARE_PREFERENCE * square.0)) {
            Some((_, step)) => {
                let vertex = domains.candidates(step).min_by_key(|&at| (is_new(step, at), domains.size(at)))?;
                Placement { step, vertex }
            }
            None => {
                let vertex = square?.1 as Vertex;
                let step = domains.steps(vertex).min_by_key(|&at| (is_new(at, vertex), domains.candidate_count(at)))?;
                Placement { step, vertex }
            }
        };
        self.squares[placement.vertex as usize].decisions += 1.0;
        self.steps[placement.step].decisions += 1.0;
        Some(placement)
    }

    /// Blames the square of a conflict, and the latest decision that is still in force.
    pub fn on_conflict(&mut self, Conflict(culprit): Conflict, Placement { step, vertex }: Placement) {
        self.steps[step].failures += 1.0;
        self.squares[vertex as usize].failures += 1.0;
        self.squares.get_mut(culprit as usize).into_iter().for_each(|record| record.failures += 1.0);
    }

    pub fn save_phases(&mut self, domains: &StepDomains) {
        for (step, phase) in self.phases.iter_mut().enumerate() {
            *phase = domains.square(step).or(*phase);
        }
    }
}
