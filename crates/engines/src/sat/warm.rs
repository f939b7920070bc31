//! Warm starts: a Warnsdorff walk as the first guess of a SAT solver.
//!
//! Nothing here can say that there is no tour. If the guess leads nowhere, the caller searches without it.

use std::collections::HashSet;

use ktour_backend::Attempt;
use ktour_cnf::Lit;
use ktour_graph::MoveGraph;
use ktour_model::{Model, ModelOptions, SymmetryBreaking};
use ktour_problem::{Problem, Square};
use ktour_stop::{Stop, Stopped};

use super::setup;
use crate::repair::Factor;
use crate::warnsdorff::Guide;
use crate::{Instance, Options, Termination};

/// The steps released after the first failure. Each later failure releases half as many again as are free.
const FIRST_RELEASE: usize = 8;

/// The conflicts allowed to an attempt, for each square that is free in it.
const CONFLICTS_PER_SQUARE: u64 = 100;

/// The edges for a solver to try first. There are none where three forced edges meet, which no factor can hold.
pub(super) fn phases(instance: &Instance, options: &Options, stop: &Stop) -> Result<Option<Factor>, Stopped> {
    let mut ends: Vec<_> = instance.circuit.forced.iter().flat_map(|&(a, b)| [a, b]).collect();
    ends.sort_unstable();
    if ends.windows(3).any(|three| three[0] == three[2]) {
        return Ok(None);
    }
    let problem = instance.legend.problem();
    let guide = Guide::new(problem, &MoveGraph::new(problem), options.seed, stop)?;
    Ok(Some(Factor::from_edges(&instance.circuit, guide.edges(&instance.legend))))
}

/// Looks for a tour that begins as a walk does. The steps of the walk are assumptions, and after each failure more of
/// them are released, from the end. It gives up when none is left.
pub(super) fn complete_walk(
    problem: &Problem,
    shape: &ModelOptions,
    options: &Options,
    stop: &Stop,
) -> Result<Option<Vec<Square>>, Termination> {
    let moves = MoveGraph::new(problem);
    let guide = Guide::new(problem, &moves, options.seed, stop)?;
    // Symmetry breaking may keep only a mirror image of the walk, and the walk breaks the symmetry anyway.
    let shape = ModelOptions { breaking: SymmetryBreaking::None, ..*shape };
    let mut solver = setup::solver(options);
    stop.report("encoding", 0, None);
    let model = Model::encode(&anchored(problem, moves.squares.square(guide.walk[0])), &shape, &mut *solver, stop)?;
    let mut kept = assumptions(&model, &moves, &guide);
    let squares = moves.graph.len();
    while !kept.is_empty() {
        let free = squares.saturating_sub(kept.len());
        stop.report("releasing the walk", free as u64, Some(squares as u64));
        let before_blame =
            match solver.solve_assuming(&kept, CONFLICTS_PER_SQUARE * (free + FIRST_RELEASE) as u64, stop)? {
                Attempt::Sat(assignment) => return Ok(Some(model.decode(&assignment))),
                Attempt::Blocked(core) => {
                    let core: HashSet<_> = core.into_iter().collect();
                    kept.iter().rposition(|lit| core.contains(lit)).unwrap_or(0)
                }
                Attempt::Undecided => kept.len(),
            };
        kept.truncate(before_blame.min(kept.len().saturating_sub(FIRST_RELEASE.max(free / 2))));
    }
    Ok(None)
}

/// An open problem with free ends is made to start where the walk does, which fixes the colour of each step.
fn anchored(problem: &Problem, first: Square) -> Problem {
    let free = !problem.is_closed() && problem.start().or(problem.end()).is_none();
    free.then(|| problem.to_builder().start(first).build().ok()).flatten().unwrap_or_else(|| problem.clone())
}

/// The literals that make the walk, in the order walked. A step that the formula rules out has none.
fn assumptions(model: &Model, moves: &MoveGraph, guide: &Guide) -> Vec<Lit> {
    // The model counts steps from its own first square, so the walk is padded to a full order of the squares and
    // turned to agree. The padding's literals are dropped.
    let (squares, walked) = (moves.graph.len(), guide.walk.len());
    let seen: HashSet<_> = guide.walk.iter().copied().collect();
    let padding = moves.graph.vertices().filter(|vertex| !seen.contains(vertex));
    let mut order: Vec<_> = guide.walk.iter().copied().chain(padding).map(|at| moves.squares.square(at)).collect();
    if guide.backward {
        order.reverse();
    }
    let root = order.iter().position(|&square| Some(square) == model.root()).unwrap_or(0);
    order.rotate_left(root);
    let mut lits = model.walk_literals(&order);
    lits.resize(squares, None);
    lits.rotate_right(root);
    if guide.backward {
        lits.reverse();
    }
    // A literal may speak of the move onto its square, so that of a square just after the padding goes too.
    let (skipped, taken) = (usize::from(model.root().is_some()), walked - usize::from(guide.backward));
    lits.into_iter().take(taken).skip(skipped).flatten().collect()
}
