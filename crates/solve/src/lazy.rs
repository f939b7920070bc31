//! The loop of the edge encoding: solve, join the circuits of the model, cut off those that remain, and again.

use fastrand::Rng;
use ktour_backend::{Solver, Verdict};
use ktour_engines::repair::{Factor, Joiner};
use ktour_graph::Circuit;
use ktour_model::edge::Edges;
use ktour_problem::Vertex;
use ktour_stop::Stop;

use crate::case::{End, Exhaustion};

/// A conflict takes about as long as repair takes to look at this many vertices.
const WORK_PER_CONFLICT: u64 = 300;

/// Writing a formula costs about this much work for each vertex.
const ENCODING_WORK: u64 = 100;

/// What a spell of work came to.
pub(crate) enum Answer {
    /// A Hamiltonian cycle.
    Tour(Factor),
    /// The formula has no model.
    Refuted,
    /// The window has a model with no short circuit, so it alone rules nothing out.
    Consistent,
    /// The work allowed is spent.
    Paused,
}

pub(crate) struct Lazy<'a, S: ?Sized = dyn Solver> {
    circuit: &'a Circuit,
    window: &'a [Vertex],
    edges: Edges<'a>,
    solver: Box<S>,
    rng: Rng,
    spent: u64,
}

impl<'a, S: Solver + ?Sized> Lazy<'a, S> {
    /// Encodes `window`, which is ascending. The solver first tries the edges of `hint`.
    pub fn new(
        (circuit, window): (&'a Circuit, &'a [Vertex]),
        mut solver: Box<S>,
        hint: Option<&Factor>,
        rng: Rng,
        stop: &Stop,
    ) -> Result<Self, End> {
        let hinted = |(a, b)| hint.is_some_and(|factor| factor.uses(a, b));
        let edges =
            Edges::encode(circuit, window, &mut *solver, |solver, edge| solver.fresh_hinted(hinted(edge)), stop)?;
        Ok(Self { circuit, window, edges, solver, rng, spent: ENCODING_WORK * window.len() as u64 })
    }

    /// The work done so far. Unlike the effort allowed, it counts a conflict in a large formula for more.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Cuts off sets of vertices, each ascending.
    pub fn cut(&mut self, sets: Vec<Vec<Vertex>>) {
        sets.into_iter().for_each(|set| self.edges.cut(set, &mut *self.solver));
    }

    /// Works for about `effort` units, or with `None` until there is an answer.
    pub fn run(&mut self, mut effort: Option<u64>, stop: &Stop) -> Result<Answer, End> {
        while effort != Some(0) {
            let mut conflicts = effort.map(|effort| effort.div_ceil(WORK_PER_CONFLICT));
            let allowed = conflicts;
            let verdict = match &mut conflicts {
                Some(conflicts) => self.solver.solve_within(conflicts, stop)?,
                None => Some(self.solver.solve(stop)?),
            };
            let (size, met) = (self.window.len() as u64, allowed.zip(conflicts).map_or(0, |(all, left)| all - left));
            self.spent += 20 * size + met * (WORK_PER_CONFLICT + size / 4);
            let chosen = match verdict {
                Some(Verdict::Sat(model)) => self.edges.chosen(&model),
                Some(Verdict::Unsat) => return Ok(Answer::Refuted),
                None => break,
            };
            let mut circuits = self.edges.circuits(&chosen);
            if self.window.len() == self.circuit.graph.len() {
                let factor = Factor::from_edges(self.circuit, chosen);
                let mut joiner = Joiner::new(&self.circuit.graph, factor, self.rng.fork(), stop)?;
                if joiner.run(self.window.len() as u64, stop)? {
                    return Ok(Answer::Tour(joiner.into_factor()));
                }
                circuits.extend(joiner.factor().subtours());
                circuits.sort_unstable();
                circuits.dedup();
            } else if circuits.is_empty() {
                return Ok(Answer::Consistent);
            }
            self.cut(circuits);
            effort = conflicts.map(|left| (left * WORK_PER_CONFLICT).saturating_sub(20 * size));
        }
        Ok(Answer::Paused)
    }

    /// The formula, once it is refuted.
    pub fn into_exhaustion(self) -> Exhaustion {
        Exhaustion { window: self.window.to_vec(), cuts: self.edges.into_cuts() }
    }
}
