//! The constraints of a problem, and the loop that propagates them to a fixed point.

use ktour_graph::{Circuit, Legend};
use ktour_problem::{Rule, Square};
use ktour_stop::Stop;

use super::connectivity::Connectivity;
use super::domains::{Placement, StepDomains};
use super::edges::{Conflict, Edge, EdgeStore, Interrupt, Propagator};
use super::order::Order;
use super::positions::Positions;
use super::steps::Steps;
use super::symmetry::SymmetricDrawing;
use super::two_factor::TwoFactor;
use super::uncrossed::Uncrossed;

/// The variables and their propagators.
pub(super) struct Propagation<'a> {
    pub edges: EdgeStore<'a>,
    /// The step variables, which replace [`Positions`] where some step is known.
    pub steps: Option<Steps>,
    /// The propagators that look only at what has changed.
    local: Vec<Box<dyn Propagator>>,
    /// The propagators that look at the whole graph.
    global: Vec<Box<dyn Propagator>>,
}

/// What the search can branch on.
#[derive(Clone, Copy)]
pub(super) enum Decision {
    /// The tour has this edge, which is free.
    Edge(Edge),
    /// The tour has this step on this square. There must be step variables.
    Step(Placement),
}

/// The lengths of the trails at a fixed point.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    edges: usize,
    domains: usize,
}

impl<'a> Propagation<'a> {
    /// Posts the constraints of a problem. With `wants_steps` it has step variables even if it has no clue.
    pub fn new(circuit: &'a Circuit, legend: &Legend, mut wants_steps: bool, stop: &Stop) -> Result<Self, Interrupt> {
        let (problem, mut edges) = (legend.problem(), EdgeStore::new(circuit)?);
        let (mut local, mut global) = <(Vec<Box<dyn Propagator>>, Vec<Box<dyn Propagator>>)>::default();
        for rule in problem.rules() {
            match rule {
                // The circuit already lacks these.
                Rule::AvoidedMoves(_) => {}
                // The circuit forces these edges. Any direction that it does not keep is checked at the leaves.
                Rule::GivenMoves(_) | Rule::FixedEdges(_) | Rule::UsedMoves(_) | Rule::Beginning(_) => {}
                Rule::Clues(_) => wants_steps = true,
                Rule::Invariant(symmetry) => {
                    local.push(Box::new(SymmetricDrawing::new(*symmetry, legend, &mut edges)?))
                }
                Rule::Order(_) => global.push(Box::new(Order::new(legend, circuit.graph.len())?)),
                Rule::Uncrossed => local.push(Box::new(Uncrossed::new(legend))),
                // Magic tours have a search of their own. Here the sums are checked only at the leaves.
                Rule::Magic => {}
            }
        }
        if circuit.colours.is_some() {
            global.push(Box::new(TwoFactor::new(&circuit.graph)));
        }
        global.push(Box::new(Connectivity::default()));
        let steps = if wants_steps && !legend.is_directed() {
            let from_zero = |(step, square): (u64, Square)| (step as usize - 1, legend.vertex(square));
            let known: Vec<_> = problem.known_steps().into_iter().map(from_zero).collect();
            let domains = StepDomains::new(legend.inside() as usize, &known, circuit.colours.as_deref(), stop)?;
            Some(Steps::new(domains, problem.is_closed()))
        } else {
            global.push(Box::new(Positions::new(&circuit.graph)));
            None
        };
        Ok(Self { edges, steps, local, global })
    }

    pub fn domains(&self) -> Option<&StepDomains> {
        self.steps.as_ref().map(|steps| &steps.domains)
    }

    /// Makes a decision true or false.
    pub fn assume(&mut self, decision: Decision, holds: bool) -> Result<(), Conflict> {
        match decision {
            Decision::Edge(edge) if holds => self.edges.include(edge),
            Decision::Edge(edge) => self.edges.exclude_free(edge),
            Decision::Step(placement) => {
                let domains = &mut self.steps.as_mut().expect("there are step variables").domains;
                if holds { domains.place(placement) } else { domains.forbid(placement) }
            }
        }
    }

    /// Runs the propagators that look at one square or one step at a time, to their fixed point.
    pub fn propagate_locally(&mut self, stop: &Stop) -> Result<(), Interrupt> {
        loop {
            self.edges.propagate()?;
            if let Some(steps) = &mut self.steps {
                steps.propagate(&mut self.edges, stop)?;
            }
            if !run_each(&mut self.local, &mut self.edges, stop)? {
                return Ok(());
            }
        }
    }

    /// Runs all the propagators to their fixed point.
    pub fn propagate(&mut self, stop: &Stop) -> Result<(), Interrupt> {
        loop {
            self.propagate_locally(stop)?;
            if !run_each(&mut self.global, &mut self.edges, stop)? {
                return Ok(());
            }
        }
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { edges: self.edges.trail().len(), domains: self.domains().map_or(0, StepDomains::trail_len) }
    }

    pub fn backtrack(&mut self, to: Checkpoint) {
        self.edges.backtrack(to.edges);
        self.local.iter_mut().chain(&mut self.global).for_each(|propagator| propagator.backtrack(to.edges));
        self.steps.iter_mut().for_each(|steps| steps.backtrack(to.edges, to.domains));
    }
}

/// Runs each propagator once, and returns whether any of them fixed an edge.
fn run_each(propagators: &mut [Box<dyn Propagator>], edges: &mut EdgeStore, stop: &Stop) -> Result<bool, Interrupt> {
    let before = edges.trail().len();
    propagators.iter_mut().try_for_each(|propagator| propagator.propagate(edges, stop))?;
    Ok(edges.trail().len() > before)
}
