//! Counts in several passes where one would outgrow the memory.
//!
//! The cycles are split into those with some edge and those without it, and each half is counted alone, or split again.
//! A half has fewer states only while that edge is near the frontier. So this serves a board whose large layers are few
//! and close together, and not a long one.

use ktour_solve::{Options, ReasonKind};
use num_bigint::BigUint;

use super::order::Order;
use super::sweep::FrontierProgram;
use crate::circuit::{Edge, IndexedCircuit};
use crate::propagate::{Decision, EdgeStates};
use crate::restriction::Restriction;
use crate::task::{Abort, Task};

/// After a pass has failed, another is tried only if its estimated size is below this share of the failed one's.
const RETRY_SHARE: f64 = 0.7;

/// A split must bring the estimated size of each half below this share of the whole.
const USEFUL_SHARE: f64 = 0.95;

/// The most splits that lead to one pass.
const MAX_DEPTH: usize = 16;

/// No split is tried if the estimated size is this many times the bytes of memory.
const HOPELESS: f64 = 1000.0;

/// About what a process takes beside the tables of a count.
const PROCESS_BYTES: u64 = 20 << 20;

/// Counts the Hamiltonian cycles that meet a restriction, within any number of cubes.
pub(crate) struct Passes<'a> {
    task: Task<'a>,
    order: Order<'a>,
    states: EdgeStates<'a>,
    /// The least estimated size that is taken not to fit.
    too_large: f64,
}

impl<'a> Passes<'a> {
    /// Gives `None` if propagation alone shows that there is no such cycle.
    pub fn new(
        task: Task<'a>,
        circuit: &'a IndexedCircuit,
        restriction: &'a Restriction,
    ) -> Result<Option<Self>, Abort> {
        let Some(states) = EdgeStates::new(circuit, restriction) else { return Ok(None) };
        let order = Order::new(circuit, restriction, &states, task.stop)?.ok_or(Abort::TooWide)?;
        Ok(Some(Self { task, order, states, too_large: f64::INFINITY }))
    }

    /// The estimated size of the count within a cube, which is 0 if propagation rules it out.
    pub fn size(&mut self, cube: &[Decision]) -> f64 {
        self.states.supposing(cube, |states| self.order.size(states)).unwrap_or(0.0)
    }

    /// The number of cycles that agree with the decisions of a cube.
    pub fn count(&mut self, cube: &[Decision]) -> Result<BigUint, Abort> {
        self.count_at(cube, 0)
    }

    fn count_at(&mut self, cube: &[Decision], depth: usize) -> Result<BigUint, Abort> {
        let memory = self.task.options.memory;
        let size = (Order::can_compare(self.order.circuit) && depth < MAX_DEPTH).then(|| self.size(cube));
        let Some(size) = size.filter(|&size| size < HOPELESS * memory as f64) else { return self.pass(cube, memory) };
        if size < self.too_large {
            // The pass must fail by its own measure, before the whole process is stopped for passing the limit.
            match self.pass(cube, memory - memory / 8 - PROCESS_BYTES.min(memory / 2)) {
                Err(Abort::Unknown(why)) if why.kind() == ReasonKind::Memory => self.too_large = RETRY_SHARE * size,
                count => return count,
            }
        }
        self.task.stop.check()?;
        let Some(edge) = self.best_split(cube, size) else { return self.pass(cube, memory) };
        // The half without the edge is usually the larger. It goes first, so that a count that must fail does so early.
        [false, true].into_iter().map(|take| self.count_at(&[cube, &[(edge, take)]].concat(), depth + 1)).sum()
    }

    /// Counts a cube in one sweep, whose tables may take this many bytes.
    fn pass(&mut self, cube: &[Decision], memory: u64) -> Result<BigUint, Abort> {
        let task = Task { options: &Options { memory, ..self.task.options.clone() }, ..self.task };
        let program = self.states.supposing(cube, |states| FrontierProgram::new(task, &self.order, states));
        Ok(program.transpose()?.map_or(Ok(BigUint::ZERO), |program| program.count())?)
    }

    /// The edge whose two halves are smallest, if any is useful.
    fn best_split(&mut self, cube: &[Decision], size: f64) -> Option<Edge> {
        let mut best = None;
        for edge in self.states.supposing(cube, EdgeStates::undecided)? {
            let [with, without] = [true, false].map(|take| self.size(&[cube, &[(edge, take)]].concat()));
            let cost = with * with + without * without;
            if with.max(without) < USEFUL_SHARE * size && best.is_none_or(|(least, _)| cost < least) {
                best = Some((cost, edge));
            }
        }
        best.map(|(_, edge)| edge)
    }
}
