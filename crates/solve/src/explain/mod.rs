//! Why there is no tour, in words that a chess player follows. A problem on a graph gets the words of graphs.

mod board;
pub(crate) mod clues;
mod colours;
mod graph;
pub(crate) mod rules;
pub(crate) mod symmetry;
mod words;

use ktour_engines::{EngineKind, GaveUp, Instance};
use ktour_graph::{forced_moves, required_moves};
use ktour_problem::{Domain, Problem, Square, Vertex};
use ktour_verify::Obstruction;

use crate::{Reason, ReasonKind};
use words::{Nouns, Words};

/// The reason for an obstruction that needs no graph, and so is seen on a board of any size.
pub(crate) fn geometric(problem: &Problem, obstruction: &Obstruction) -> Reason {
    match problem.domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => board::geometric(problem, obstruction),
        Domain::Graph(_) => graph::geometric(problem, obstruction),
    }
}

/// The reason for an obstruction in an instance.
pub(crate) fn obstruction(instance: &Instance, obstruction: &Obstruction) -> Reason {
    match instance.legend.problem().domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => Words::of(instance).on_board(obstruction),
        Domain::Graph(_) => Words::of(instance).on_graph(obstruction),
    }
}

/// Adds to a reason that it leaves the avoided moves out, if the problem has any.
pub(crate) fn with_avoided_moves(problem: &Problem, reason: Reason) -> Reason {
    if problem.avoided_moves().is_empty() {
        return reason;
    }
    let prefixed = || format!("without the avoided {}s, {reason}", Nouns::of(problem).step);
    let text = required_and_avoided(problem).unwrap_or_else(prefixed);
    reason.with_text(text)
}

/// The words for a move that the tour must both use and avoid, if there is one.
fn required_and_avoided(problem: &Problem) -> Option<String> {
    let is_avoided = |&(a, b): &(Square, Square)| problem.avoided_moves().binary_search(&(a.min(b), a.max(b))).is_ok();
    let (from, to) = required_moves(problem).into_iter().chain(forced_moves(problem)).find(is_avoided)?;
    Some(format!(
        "the {} from {} to {} has to be used, and is also to be avoided",
        Nouns::of(problem).step,
        problem.name(from),
        problem.name(to)
    ))
}

/// The reason for a complete search of the whole problem.
pub(crate) fn searched(problem: &Problem) -> Reason {
    let invariant = problem.invariant().filter(|_| problem.clues().is_empty());
    rules::searched(problem).or(invariant.map(symmetry::searched)).unwrap_or_else(|| words::searched(problem))
}

/// The reason for a complete search of some vertices, unless they are all there are.
pub(crate) fn window(instance: &Instance, window: &[Vertex]) -> Option<Reason> {
    let (problem, searched) = (instance.legend.problem(), Words::of(instance).squares(window));
    let middle = *searched.get(searched.len() / 2).filter(|_| window.len() < instance.circuit.graph.len())?;
    let Nouns { squares, tour, subtour, .. } = Nouns::of(problem);
    let text = format!(
        "a complete search of the {} {squares} around {} shows that however a {tour} passes through them, it misses \
         one or closes a {subtour} too early",
        searched.len(),
        problem.name(middle),
    );
    Some(Reason::new(ReasonKind::Search, text))
}

/// The reason for a complete search of a shortened board.
pub(crate) fn shortened() -> Reason {
    let text = "a complete search of the squares near the given ends and near the ends of the board shows that \
                however a tour passes through them, it misses one or finishes too early";
    Reason::new(ReasonKind::Search, text)
}

/// The reason for an outside solver's UNSAT.
pub(crate) fn unverified(program: &str) -> Reason {
    let text =
        format!("the outside solver {program:?} says that the formula has no model; this is its word, unchecked");
    Reason::new(ReasonKind::SolverUnsat, text)
}

/// The reason for an unknown answer from the engine that the caller chose.
pub(crate) fn gave_up(engine: EngineKind, cause: GaveUp) -> Reason {
    let advice = "it cannot tell whether a tour exists, and the auto engine can";
    let text = match cause {
        GaveUp::OutOfWork => "the search used up its work budget".into(),
        // The auto engine relies on an incomplete method only for clues on a board that is too large for the others.
        GaveUp::Stalled if engine == EngineKind::Auto => {
            "routing between the clues gave up, and the board is too large for a complete search".into()
        }
        GaveUp::Stalled => format!("the {engine} engine gave up; {advice}"),
        GaveUp::TooWide => {
            format!(
                "the {engine} engine gave up, as it found no tree decomposition narrow enough for the memory; {advice}"
            )
        }
    };
    Reason::new(ReasonKind::GaveUp, text)
}
