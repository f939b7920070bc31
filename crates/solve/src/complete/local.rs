//! The rival that goes on flipping, and gives each stubborn ring to a SAT solver in a window. Each round has twice
//! the effort of the one before.

use fastrand::Rng;
use ktour_backend::Builtin;
use ktour_engines::repair::{Factor, Joiner, Window};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use super::race::{Rival, Turn};
use crate::Engine;
use crate::case::{Case, End};
use crate::lazy::{Answer, Lazy};

const FIRST_EFFORT: u64 = 20_000;

pub(super) struct Local<'a> {
    case: &'a Case,
    joiner: Joiner<'a>,
    effort: u64,
    /// The effort that the round has yet to spend on flips.
    flips: u64,
    /// A vertex of each ring that is yet to have its window in this round.
    stragglers: Vec<Vertex>,
    rng: Rng,
}

impl<'a> Local<'a> {
    pub fn new(case: &'a Case, factor: Factor, mut rng: Rng, stop: &Stop) -> Result<Self, Stopped> {
        let joiner = Joiner::new(&case.circuit.graph, factor, rng.fork(), stop)?;
        Ok(Self { case, joiner, effort: FIRST_EFFORT, flips: FIRST_EFFORT, stragglers: Vec::new(), rng })
    }

    pub fn factor(&self) -> &Factor {
        self.joiner.factor()
    }

    /// The window grows more slowly than the effort, because the solver's work grows faster than the window.
    fn window_size(&self) -> usize {
        self.effort.isqrt() as usize
    }

    /// Joins the rings that touch a window. If that cannot be done with the rest frozen, tries to show that it
    /// cannot be done at all. Returns the work done.
    fn settle(&mut self, window: &Window, member: Vertex, stop: &Stop) -> Result<u64, End> {
        let all: Vec<_> = window.circuit.graph.vertices().collect();
        let (solver, effort) = (|| Builtin::Batsat.create(0), Some(self.effort.saturating_mul(4)));
        let mut frozen = Lazy::new((&window.circuit, &all), solver(), Some(&window.factor), self.rng.fork(), stop)?;
        if let Answer::Tour(solved) = frozen.run(effort, stop)? {
            self.joiner.adopt(window, &solved);
            return Ok(frozen.spent());
        }
        let (circuit, factor) = (&self.case.circuit, self.joiner.factor());
        let mut narrow = window.vertices.clone();
        narrow.retain(|&vertex| circuit.graph.neighbours(vertex).len() <= window.vertices.len());
        let mut free = Lazy::new((circuit, &narrow), solver(), Some(factor), self.rng.fork(), stop)?;
        let mut ring: Vec<_> = factor.subtour(member).collect();
        ring.sort_unstable();
        free.cut(vec![ring]);
        match free.run(effort, stop)? {
            Answer::Refuted => Err(End::Exhausted(free.into_exhaustion())),
            _ => Ok(frozen.spent() + free.spent()),
        }
    }
}

impl Rival for Local<'_> {
    /// One window, or some flips.
    fn turn(&mut self, effort: u64, stop: &Stop) -> Result<Turn, End> {
        let before = self.joiner.work();
        let mut work = 0;
        if self.flips > 0 {
            let patience = self.flips.min(effort);
            self.flips -= patience;
            self.joiner.run_within(patience, patience.saturating_mul(4), stop)?;
            if self.flips == 0 && 2 * self.window_size() < self.case.circuit.graph.len() {
                self.stragglers = self.joiner.stragglers();
                self.stragglers.reverse();
            }
        } else if let Some(member) = self.stragglers.pop() {
            stop.report("solving around stubborn circuits", 0, None);
            if let Some(window) = self.joiner.window(member, self.window_size(), self.case.legend.inside()) {
                work = self.settle(&window, member, stop)?;
            }
        }
        if self.joiner.subtour_count() == 1 {
            return Ok(Turn::Found((self.factor().clone(), Engine::Repair)));
        }
        if self.flips == 0 && self.stragglers.is_empty() {
            self.effort = self.effort.saturating_mul(2);
            self.flips = self.effort;
        }
        Ok(Turn::Worked(work + self.joiner.work() - before))
    }
}
