//! Refuses a problem that is too large, from an estimate, before any memory is taken.

use ktour_graph::{Circuit, Graph, MoveGraph};
use ktour_problem::{Domain, Problem};
use ktour_stop::Bytes;

use crate::answer::SolveError;
use crate::options::{EngineKind, Options};

/// What the move graph, presolve and repair take for each vertex, apart from its edges.
const BYTES_PER_VERTEX: u128 = 48;

/// Fails unless there is room for the vertices of a graph, which need not have been built.
pub fn check_vertices(count: u64, options: &Options) -> Result<(), SolveError> {
    let bytes = BYTES_PER_VERTEX * u128::from(count);
    limit_passed(bytes, options)
        .map_or(Ok(()), |limit| Err(too_large(count.into(), ["graph", "vertices"], bytes, &limit)))
}

/// Fails unless there is room for the move graph, and for presolve and repair on it.
pub fn check_graph(problem: &Problem, options: &Options) -> Result<(), SolveError> {
    let (squares, [_, units]) = (u128::from(problem.square_count()), nouns(problem));
    let copies = if Circuit::needs_direction(problem) { 3 } else { 1 };
    let bytes = copies * (4 * MoveGraph::slot_bound(problem) + BYTES_PER_VERTEX * squares);
    let (slots, max_slots) = (Circuit::slot_bound(problem), u128::from(Graph::MAX_SLOTS));
    let too_many = (slots > max_slots)
        .then(|| format!("the engines number moves in 32 bits, which allows {} {units}", max_slots * squares / slots));
    let Some(limit) = too_many.or_else(|| limit_passed(bytes, options)) else { return Ok(()) };
    Err(too_large(squares, nouns(problem), bytes, &limit))
}

fn too_large(squares: u128, [domain, units]: [&str; 2], bytes: u128, limit: &str) -> SolveError {
    SolveError::TooLarge(format!(
        "a {domain} of {squares} {units} is too large: it would take about {} of memory, and {limit}; use a smaller \
         {domain}",
        Bytes(bytes)
    ))
}

/// Fails unless there is room for an engine that needs `bytes` and takes at most `max_squares`, and for the move graph.
pub(crate) fn check_engine(
    engine: EngineKind,
    bytes: u128,
    max_squares: u64,
    problem: &Problem,
    options: &Options,
) -> Result<(), SolveError> {
    let (squares, [domain, units]) = (problem.square_count(), nouns(problem));
    let too_many = (squares > max_squares).then(|| format!("it takes at most {max_squares} {units}"));
    let Some(limit) = too_many.or_else(|| limit_passed(bytes, options)) else { return check_graph(problem, options) };
    Err(SolveError::TooLarge(format!(
        "a {domain} of {squares} {units} is too large for the {engine} engine: it would take about {} of memory, and \
         {limit}; use the auto engine",
        Bytes(bytes)
    )))
}

/// The memory limit in words, if `bytes` is more than it allows.
pub(crate) fn limit_passed(bytes: u128, options: &Options) -> Option<String> {
    (bytes > options.memory.into()).then(|| format!("the memory limit is {}", Bytes(options.memory.into())))
}

/// What a problem is on, and what that is made of.
fn nouns(problem: &Problem) -> [&'static str; 2] {
    match problem.domain() {
        Domain::Grid(_) | Domain::Cuboid(_) => ["board", "squares"],
        Domain::Graph(_) => ["graph", "vertices"],
    }
}
