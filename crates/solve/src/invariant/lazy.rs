//! The complete search: the edge formula, which ties each move to its image, with a cut for each short circuit.
//!
//! Trades in the whole board would spoil the symmetry of a model, so its circuits are joined in the quotient.

use ktour_backend::{Solver, Verdict};
use ktour_cnf::Lit;
use ktour_engines::repair::Factor;
use ktour_graph::Legend;
use ktour_model::edge::EdgeFormula;
use ktour_problem::Vertex;
use ktour_stop::Stop;
use ktour_verify::Tour;

use super::repair::Repair;
use crate::case::{Case, End, Exhaustion};
use crate::{Engine, Solution};

/// The conflicts between two turns of a rival.
const SPELL: u64 = 2000;

/// How the formula is solved.
pub(super) struct Method {
    pub solver: Box<dyn Solver>,
    /// The edges to try first.
    pub hint: Option<Factor>,
    /// Whether repair also makes attempts of its own, between spells of the solver.
    pub rivalry: bool,
}

/// A tour of `case`, which has the exact circuit. There is no `repair` on a board that lacks the symmetry itself.
pub(super) fn search(case: &Case, method: Method, mut repair: Option<Repair>, stop: &Stop) -> Result<Solution, End> {
    let Method { mut solver, hint, rivalry } = method;
    let window: Vec<_> = case.circuit.graph.vertices().collect();
    stop.report("encoding", 0, None);
    let formula = EdgeFormula::new(&case.circuit, &window);
    for &(a, b) in formula.edges() {
        solver.fresh_hinted(hint.as_ref().is_some_and(|hint| hint.uses(a, b)));
    }
    formula.add_degrees(&mut *solver, stop)?;
    formula.add_symmetry(&case.legend, &mut *solver);
    let (mut cuts, mut conflicts) = (Vec::new(), SPELL);
    loop {
        stop.report("solving", 0, None);
        let verdict = if rivalry { solver.solve_within(&mut conflicts, stop)? } else { Some(solver.solve(stop)?) };
        let mut moves = Vec::new();
        match verdict {
            Some(Verdict::Unsat) => return Err(End::Exhausted(Exhaustion { window: window.clone(), cuts })),
            Some(Verdict::Sat(model)) => {
                let edges = formula.edges().iter().enumerate();
                let chosen = edges.filter(|&(index, _)| model.holds(Lit::positive(index))).map(|(_, &edge)| edge);
                let factor = Factor::from_edges(&case.circuit, chosen);
                let rings = factor.subtours();
                if rings.len() == 1 {
                    let tour = Tour::verify(case.legend.problem(), case.legend.squares_of(factor.subtour(0).collect()));
                    let tour =
                        tour.map_err(|fault| End::Bug(format!("the sat engine's tour was rejected: {fault}")))?;
                    return Ok(Solution { tour, engine: Engine::Sat });
                }
                cuts.extend(rings.into_iter().filter(|ring| formula.add_cut(ring, &mut *solver)));
                moves.extend(factor.edges().filter_map(|edge| as_move(&case.legend, edge)));
            }
            None => conflicts = SPELL,
        }
        if let Some(tour) = repair.as_mut().map(|repair| repair.mend(&moves, stop)).transpose()?.flatten() {
            return Ok(Solution { tour, engine: if moves.is_empty() { Engine::Repair } else { Engine::Sat } });
        }
    }
}

/// The squares that an edge, lower end first, joins.
fn as_move(legend: &Legend, (a, b): (Vertex, Vertex)) -> Option<(Vertex, Vertex)> {
    let squares = match (legend.is_directed(), a % 2) {
        (false, _) => (a, b),
        (true, 0) => (b / 2, a / 2),
        (true, _) => (a / 2, b / 2),
    };
    Some(squares).filter(|(from, to)| b < legend.inside() && from != to)
}
