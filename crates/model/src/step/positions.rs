//! The position variables: which there are, and their numbers.
//!
//! They are numbered step by step, and within a step in one fixed order of the vertices, so a number can be
//! computed without a table. Where the colour of each step is known, a step has only the vertices of its colour.

use std::ops::Range;
use std::sync::Arc;

use ktour_cnf::{Assignment, Lit, Sink};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::encoding::Layout;
use crate::instance::EncoderInput;
use crate::schedule::Schedule;

#[derive(Clone, Debug)]
pub(super) struct Positions {
    /// The index of the first variable.
    base: usize,
    schedule: Arc<Schedule>,
}

impl Positions {
    /// The variables as they are numbered from the index `base`.
    pub(super) fn new(schedule: &Arc<Schedule>, base: usize) -> Self {
        Self { base, schedule: Arc::clone(schedule) }
    }

    /// Takes the variables from `sink`, and makes those outside their windows false.
    pub(super) fn allocate(
        schedule: &Arc<Schedule>,
        sink: &mut (impl Sink + ?Sized),
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let mut base = None;
        for (step, members) in schedule.classes.iter().cycle().take(schedule.steps()).enumerate() {
            stop.check()?;
            for &vertex in members {
                let lit = sink.fresh();
                base.get_or_insert(lit.index());
                if !schedule.allows(vertex, step) {
                    sink.add(&[!lit]);
                }
            }
        }
        Ok(Self::new(schedule, base.unwrap_or(0)))
    }

    #[inline]
    pub(super) fn steps(&self) -> usize {
        self.schedule.steps()
    }

    /// The variable for `vertex` at `step`, unless it cannot be there.
    #[inline]
    pub(super) fn get(&self, vertex: Vertex, step: usize) -> Option<Lit> {
        let place = self.schedule.places[vertex as usize].1;
        self.schedule.allows(vertex, step).then(|| Lit::positive(self.start_of(step) + place))
    }

    /// The vertices that can be at `step`, each with its variable.
    pub(super) fn at_step(&self, step: usize) -> impl Iterator<Item = (Vertex, Lit)> + '_ {
        let members = &self.schedule.classes[self.schedule.class_at(step)];
        members.iter().filter_map(move |&vertex| Some((vertex, self.get(vertex, step)?)))
    }

    /// The variables for the steps at which `vertex` can be.
    pub(super) fn of_vertex(&self, vertex: Vertex) -> impl Iterator<Item = Lit> + '_ {
        self.schedule.windows[vertex as usize].clone().filter_map(move |step| self.get(vertex, step))
    }

    /// The index of the first variable of a step.
    #[inline]
    fn start_of(&self, step: usize) -> usize {
        let before = match &self.schedule.classes[..] {
            [even, _] => step / 2 * self.steps() + step % 2 * even.len(),
            _ => step * self.steps(),
        };
        self.base + before
    }
}

impl Layout for Positions {
    fn shown(&self) -> Range<usize> {
        self.base..self.start_of(self.steps())
    }

    fn decode(&self, assignment: &Assignment) -> Vec<Vertex> {
        let vertex_at = |step| self.at_step(step).find(|&(_, lit)| assignment.holds(lit));
        (0..self.steps()).filter_map(vertex_at).map(|(vertex, _)| vertex).collect()
    }

    fn arrival(&self, step: usize, _: Option<Vertex>, to: Vertex) -> Option<Lit> {
        self.get(to, step)
    }

    fn describe(&self, instance: &EncoderInput) -> Vec<String> {
        let (first, steps) = (self.base + 1, self.steps());
        let [even, _] = &self.schedule.classes[..] else {
            return vec![format!("variable {first} + {steps}*t + i: at step t the tour is on square i, both from 0")];
        };
        let (sample, evens) = (instance.name(even[0]), even.len());
        vec![
            format!("a square is even if it is an even number of moves from {sample}, and otherwise odd"),
            format!("variable {first} + {steps}*k + i: at step 2k the tour is on even square i, both from 0"),
            format!("variable {} + {steps}*k + i: at step 2k+1 the tour is on odd square i", first + evens),
        ]
    }
}
