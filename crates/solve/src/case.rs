//! A problem as a circuit, with all that has been deduced about it, and the steps that engines take on it.

use fastrand::Rng;
use ktour_backend::SolverError;
use ktour_engines::Halt;
use ktour_engines::presolve::{Journal, filter, place_ends, propagate, separator};
use ktour_engines::repair::{Factor, complete};
use ktour_graph::{Circuit, Legend};
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Obstruction;

use crate::Reason;

/// Why work on a circuit ended without a tour.
#[derive(Debug)]
pub(crate) enum End {
    Obstructed(Obstruction),
    Exhausted(Exhaustion),
    /// A complete search found no way. The reason has a proof, if one is wanted.
    Refuted(Reason),
    Stopped(Stopped),
    /// An incomplete engine gave up.
    GaveUp,
    /// A solver broke down.
    Failed(String),
    /// A result failed its check.
    Bug(String),
}

/// An edge formula that has no model.
#[derive(Debug)]
pub(crate) struct Exhaustion {
    pub window: Vec<Vertex>,
    pub cuts: Vec<Vec<Vertex>>,
}

impl From<Halt> for End {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Refuted(obstruction) => Self::Obstructed(obstruction),
            Halt::Stopped(stopped) => Self::Stopped(stopped),
        }
    }
}

impl From<Obstruction> for End {
    fn from(obstruction: Obstruction) -> Self {
        Self::Obstructed(obstruction)
    }
}

impl From<Stopped> for End {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl From<SolverError> for End {
    fn from(error: SolverError) -> Self {
        match error {
            SolverError::Stopped(stopped) => Self::Stopped(stopped),
            SolverError::GaveUp => Self::GaveUp,
            SolverError::Failed(cause) => Self::Failed(cause),
        }
    }
}

/// A circuit that deductions narrow down.
#[derive(Debug)]
pub(crate) struct Case {
    pub circuit: Circuit,
    pub legend: Legend,
    pub journal: Journal,
}

impl Case {
    /// The problem with the directions of its given moves ignored.
    pub fn plain(problem: &Problem) -> Self {
        Self::new(Circuit::plain(problem))
    }

    /// The problem itself.
    pub fn exact(problem: &Problem) -> Self {
        Self::new(Circuit::exact(problem))
    }

    fn new((circuit, legend): (Circuit, Legend)) -> Self {
        Self { circuit, legend, journal: Journal::default() }
    }

    /// The obstructions that cost less than a repair. Each is tested before those that it would make obscure.
    pub fn quick_tests(&mut self, stop: &Stop) -> Result<(), End> {
        stop.report("looking for obstructions", 0, None);
        let (graph, inside) = (&self.circuit.graph, self.legend.inside());
        let stranded = |&square: &Vertex| inside > 1 && graph.neighbours(square).first().is_none_or(|&to| to >= inside);
        if let Some(square) = (0..inside).find(stranded).filter(|&square| graph.neighbours(square).len() < 2) {
            return Err(Obstruction::FewMoves(square).into());
        }
        if self.legend.clash().is_some() {
            return Err(Obstruction::Colours.into());
        }
        self.propagate(stop)
    }

    pub fn propagate(&mut self, stop: &Stop) -> Result<(), End> {
        Ok(propagate(&mut self.circuit, &mut self.journal, stop)?)
    }

    /// A 2-factor that keeps what it can of `edges`. Off bipartite graphs one may exist and not be found.
    pub fn factor(
        &self,
        edges: impl IntoIterator<Item = (Vertex, Vertex)>,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<Option<Factor>, End> {
        let mut factor = Factor::from_edges(&self.circuit, edges);
        Ok(complete(&self.circuit, &mut factor, self.legend.inside(), rng, stop)?.then_some(factor))
    }

    /// The obstructions that cost more than a repair, given a 2-factor. It returns one of what is then left.
    pub fn deep_tests(
        &mut self,
        mut factor: Option<Factor>,
        rng: &mut Rng,
        stop: &Stop,
    ) -> Result<Option<Factor>, End> {
        let inside = self.legend.inside();
        separator::test_hubs(&self.circuit, inside)?;
        loop {
            stop.report("looking for obstructions", 0, None);
            separator::test_cut_vertices(&self.circuit, inside, stop)?;
            let (mut changed, ends) = place_ends(&mut self.circuit, inside, &mut self.journal, stop)?;
            if let Some(factor) = factor.as_ref().filter(|_| !changed) {
                separator::test_subtour_borders(&self.circuit, &factor.subtours(), inside)?;
                changed = filter(&mut self.circuit, factor, &mut self.journal, stop)?;
            }
            if changed {
                separator::test_connected(&self.circuit, inside)?;
                self.propagate(stop)?;
            }
            let kept = || factor.iter().flat_map(Factor::edges);
            if !ends.is_empty() {
                factor = self.factor(self.guess_ends(&ends, kept(), rng, stop)?.edges(), rng, stop)?;
            } else if changed {
                factor = self.factor(kept(), rng, stop)?;
            }
            if !changed {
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
        match complete(&self.circuit, &mut factor, self.legend.inside(), rng, stop) {
            Err(Halt::Stopped(stopped)) => Err(stopped),
            // A wrong guess refutes nothing.
            Ok(_) | Err(Halt::Refuted(_)) => Ok(factor),
        }
    }

    /// Every obstruction test.
    pub fn presolve(&mut self, rng: &mut Rng, stop: &Stop) -> Result<(), End> {
        self.quick_tests(stop)?;
        let factor = self.factor([], rng, stop)?;
        self.deep_tests(factor, rng, stop).map(drop)
    }

    /// A plainer obstruction than the one found, if there is one: a separator that holds on the board as given.
    /// A board in pieces always gets that reason, since each piece is coloured on its own and the counts mean nothing.
    pub fn simplest(self, found: Obstruction) -> (Self, Obstruction) {
        let problem = self.legend.problem();
        let fresh = if self.legend.is_directed() { Self::exact(problem) } else { Self::plain(problem) };
        let plainer = || {
            if matches!(found, Obstruction::FewMoves(square) if square < self.legend.inside() && self.journal.is_empty())
            {
                return Ok(());
            }
            separator::test_connected(&fresh.circuit, fresh.legend.inside())?;
            let Obstruction::Separator(set) = &found else { return Ok(()) };
            separator::test(&fresh.circuit, set.clone())?;
            separator::test_colour_classes(&fresh.circuit, &separator::pieces(&self.circuit.graph, set))
        };
        match plainer() {
            Err(obstruction) => (fresh, obstruction),
            Ok(()) => (self, found),
        }
    }
}
