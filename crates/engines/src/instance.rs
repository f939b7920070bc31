//! The presolved instance: a problem as a Hamiltonian cycle question, with all that has been deduced about it.
//!
//! Every deduction keeps all the Hamiltonian cycles, and is written in the journal so that a proof can repeat it.

use fastrand::Rng;
use ktour_graph::{Circuit, Legend};
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Phase, Stop, Stopped, Verbosity};
use ktour_verify::Obstruction;

use crate::halt::Halt;
use crate::presolve::{Journal, filter_edges, place_ends, propagate, separator, test_parity};
use crate::repair::{Factor, complete_factor};

/// A circuit that deductions narrow down.
#[derive(Debug)]
pub struct Instance {
    /// The edges that are still possible, and those that are forced.
    pub circuit: Circuit,
    /// The squares that the vertices stand for.
    pub legend: Legend,
    /// The deductions that led from the problem to the circuit.
    pub journal: Journal,
}

impl Instance {
    /// The problem with the directions of its moves ignored. It has every tour, and perhaps other cycles.
    pub fn plain(problem: &Problem) -> Self {
        Self::new(Circuit::plain(problem))
    }

    /// The problem itself, apart from the rules that a circuit [does not express](Circuit::expresses).
    pub fn exact(problem: &Problem) -> Self {
        Self::new(Circuit::exact(problem))
    }

    fn new((circuit, legend): (Circuit, Legend)) -> Self {
        Self { circuit, legend, journal: Journal::default() }
    }

    /// Makes every deduction, and tests for every obstruction.
    pub fn presolve(&mut self, rng: &mut Rng, stop: &Stop) -> Result<(), Halt> {
        self.cheap_tests(stop)?;
        let factor = self.two_factor([], rng, stop)?;
        self.costly_tests(factor, rng, stop).map(drop)
    }

    /// The part of presolve that costs less than a repair. The obstructions that are plainest to explain come first.
    pub(crate) fn cheap_tests(&mut self, stop: &Stop) -> Result<(), Halt> {
        let _phase = stop.during(Phase::Presolve);
        stop.report("looking for obstructions", 0, None);
        let (graph, inside) = (&self.circuit.graph, self.legend.inside());
        let isolated = |&square: &Vertex| inside > 1 && graph.neighbours(square).first().is_none_or(|&to| to >= inside);
        if let Some(square) = (0..inside).find(isolated).filter(|&square| graph.neighbours(square).len() < 2) {
            return Err(Obstruction::FewMoves(square).into());
        }
        if self.legend.clash().is_some() {
            return Err(Obstruction::Colours.into());
        }
        self.propagate(stop)
    }

    /// Forces and removes edges by the rules of degree and of subtours, until neither has more to say.
    pub(crate) fn propagate(&mut self, stop: &Stop) -> Result<(), Halt> {
        propagate(&mut self.circuit, &mut self.journal, stop)
    }

    /// A 2-factor that keeps what it can of `edges`.
    pub(crate) fn two_factor(
        &self,
        edges: impl IntoIterator<Item = (Vertex, Vertex)>,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<Factor, Halt> {
        let mut factor = Factor::from_edges(&self.circuit, edges);
        complete_factor(&self.circuit, &mut factor, self.legend.inside(), rng, stop)?;
        Ok(factor)
    }

    /// The part of presolve that costs more than a repair. Some of it needs a 2-factor. Deductions may remove edges of
    /// that one, so it returns a 2-factor of what is left.
    pub(crate) fn costly_tests(&mut self, mut factor: Factor, rng: &mut Rng, stop: &Stop) -> Result<Factor, Halt> {
        let (_phase, inside) = (stop.during(Phase::Presolve), self.legend.inside());
        separator::test_hubs(&self.circuit, inside)?;
        loop {
            stop.report("looking for obstructions", 0, None);
            separator::test_articulation_points(&self.circuit, inside, stop)?;
            let (mut changed, ends) = place_ends(&mut self.circuit, inside, &mut self.journal, stop)?;
            if !changed {
                separator::test_subtour_borders(&self.circuit, &factor.subtours(), inside)?;
                changed = filter_edges(&mut self.circuit, &factor, &mut self.journal, stop)?;
            }
            if changed {
                separator::test_connected(&self.circuit, inside)?;
                self.propagate(stop)?;
            }
            if !ends.is_empty() {
                factor = self.two_factor(self.guess_ends(&ends, factor.edges(), rng, stop)?.edges(), rng, stop)?;
            } else if changed {
                factor = self.two_factor(factor.edges(), rng, stop)?;
            }
            if !changed {
                test_parity(&self.circuit, &factor)?;
                let (vertices, forced) = (self.circuit.graph.len(), self.circuit.forced.len());
                stop.trace(
                    Verbosity::Plan,
                    format_args!("presolve found no obstruction among {vertices} vertices, and forced {forced} edges"),
                );
                return Ok(factor);
            }
        }
    }

    /// As much of a 2-factor as can be had with the `ends` held in place, which a matching would otherwise move.
    fn guess_ends(
        &self,
        ends: &[(Vertex, Vertex)],
        edges: impl IntoIterator<Item = (Vertex, Vertex)>,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<Factor, Stopped> {
        let mut factor = Factor::with_pinned(&self.circuit, ends, edges);
        match complete_factor(&self.circuit, &mut factor, self.legend.inside(), rng, stop) {
            Err(Halt::Stopped(stopped)) => Err(stopped),
            // A wrong guess refutes nothing.
            Ok(()) | Err(Halt::Obstructed(_)) => Ok(factor),
        }
    }

    /// The obstruction that is plainest to explain, with the instance that it holds in.
    ///
    /// A separator that holds with no deductions is preferred to the one `found`. A disconnected board always gets
    /// that reason, because each component is coloured on its own, and so counts of colours would mean nothing.
    pub fn plainest(self, found: Obstruction) -> (Self, Obstruction) {
        let is_square = |vertex| vertex < self.legend.inside();
        if matches!(found, Obstruction::FewMoves(vertex) if is_square(vertex)) && self.journal.is_empty() {
            return (self, found);
        }
        let problem = self.legend.problem();
        let fresh = if self.legend.is_directed() { Self::exact(problem) } else { Self::plain(problem) };
        let plainer = || {
            separator::test_connected(&fresh.circuit, fresh.legend.inside())?;
            let Obstruction::Separator(set) = &found else { return Ok(()) };
            separator::test(&fresh.circuit, set.clone())?;
            separator::test_colour_classes(&fresh.circuit, &self.circuit.graph.components_without(set))
        };
        match plainer() {
            Err(obstruction) => (fresh, obstruction),
            Ok(()) => (self, found),
        }
    }
}
