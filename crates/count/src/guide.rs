//! Asks the solver for a cycle within one cube of a shard, to guide the backtracking there.

use ktour_graph::{cycle_problem, cycle_vertices};
use ktour_problem::{Problem, Vertex};
use ktour_solve::SolveError;

use crate::circuit::{Edge, IndexedCircuit};
use crate::propagate::{Decision, EdgeStates};
use crate::restriction::Restriction;
use crate::screen;
use crate::task::{Abort, Task};

/// The edges of a cycle of `cube`. It is only a hint, so `None` does not mean that there is none.
pub(crate) fn within(task: Task, circuit: &IndexedCircuit, cube: &[Decision]) -> Result<Option<Vec<Edge>>, Abort> {
    let is_symmetric = task.problem.invariant().is_some();
    let narrower = if is_symmetric { with_avoided_moves(circuit, cube) } else { as_graph(circuit, cube) };
    let Some(problem) = &narrower else { return Ok(None) };
    let tour = match screen::first_tour(Task { problem, ..task }) {
        Ok(Some(tour)) => tour,
        Ok(None) | Err(Abort::Infeasible(_) | Abort::Failed(SolveError::TooLarge(_))) => return Ok(None),
        Err(abort) => return Err(abort),
    };
    if is_symmetric {
        return Ok(Some(circuit.cycle_of(tour.squares())));
    }
    let cycle = cycle_vertices(tour.squares());
    Ok(cycle.iter().zip(cycle.iter().cycle().skip(1)).map(|(&a, &b)| circuit.edge(a, b)).collect())
}

/// The circuit within the cube, as a problem on a graph.
fn as_graph(circuit: &IndexedCircuit, cube: &[Decision]) -> Option<Problem> {
    let mut states = EdgeStates::new(circuit, &Restriction::default())?;
    states.decide_all(cube).then_some(())?;
    let pairs = |value| {
        let edges = circuit.edges().filter(|&edge| states.value(edge) == value);
        edges.map(|edge| circuit.ends[edge as usize].into()).collect::<Vec<_>>()
    };
    cycle_problem(circuit.graph.len(), &pairs(None), &pairs(Some(true))).ok()
}

/// A graph cannot ask for a symmetric drawing, and a board cannot force a move without a direction. So this chooses a
/// second move beside each forced one, and avoids all the moves that are then left out.
fn with_avoided_moves(circuit: &IndexedCircuit, cube: &[Decision]) -> Option<Problem> {
    let mut states = Restriction::all_of(circuit).iter().find_map(|restriction| {
        let mut states = EdgeStates::new(circuit, restriction)?;
        states.decide_all(cube).then_some(states)
    })?;
    let forced = cube.iter().filter(|(_, take)| *take).map(|&(edge, _)| circuit.ends[edge as usize]);
    for &edge in forced.flat_map(|[end, _]| circuit.edges_at(end)) {
        if states.supposing(&[(edge, true)], |_| ()).is_some() {
            states.decide(edge, true);
        }
    }
    let is_out = |a: Vertex, b: Vertex| circuit.edge(a, b).is_none_or(|edge| states.value(edge) == Some(false));
    let mut builder = circuit.legend.problem().to_builder();
    for &[a, b] in &circuit.ends {
        // In the directed form, a move is two edges.
        let is_avoided = is_out(a, b) && (!circuit.legend.is_directed() || is_out(a ^ 1, b ^ 1));
        if let (true, Some(from), Some(to)) = (is_avoided, circuit.legend.square(a), circuit.legend.square(b)) {
            builder = builder.avoid(from, to);
        }
    }
    builder.build().ok()
}
