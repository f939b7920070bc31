//! Refuses a problem that is too large for an engine, from an estimate, before any memory is taken.

use ktour_engines::cdcl::Cdcl;
use ktour_graph::Circuit;
use ktour_graph::{Graph, MoveGraph};
use ktour_model::Size;
use ktour_problem::Problem;
use ktour_stop::Bytes;
use ktour_verify::MAX_DENSE_CELLS;

use crate::{Options, SatSolver, SolveError};

/// Every solver numbers its variables, and the words of its clauses, in 32 bits or a little less.
const MAX_VARIABLES: u128 = 200_000_000;
const MAX_WORDS: u128 = 1 << 31;

/// The position domains grow as the square of the squares.
const MAX_CP_SQUARES: u128 = 100_000;

/// Fails unless the engines that work on the move graph have room.
pub(crate) fn check_graph(problem: &Problem, options: &Options) -> Result<(), SolveError> {
    let squares = u128::from(problem.square_count());
    let [board, units] = nouns(problem);
    let slots = MoveGraph::slot_bound(problem);
    let copies = if Circuit::needs_direction(problem) { 3 } else { 1 };
    let bytes = copies * (4 * slots + 48 * squares);
    let limit = if Circuit::slot_bound(problem) > Graph::MAX_SLOTS.into() {
        format!(
            "the engines number moves in 32 bits, which allows {} {units}",
            u128::from(Graph::MAX_SLOTS) * squares / Circuit::slot_bound(problem)
        )
    } else if bytes > options.memory.into() {
        format!("the limit is {} (--memory)", Bytes(options.memory.into()))
    } else {
        return Ok(());
    };
    Err(SolveError::TooLarge(format!(
        "a {board} of {squares} {units} is too large: it would take about {} of memory, and {limit}; use a smaller \
         {board}",
        Bytes(bytes)
    )))
}

/// Fails unless the CP engine has room for a bit for each square at each position.
pub(crate) fn check_domains(problem: &Problem, options: &Options) -> Result<(), SolveError> {
    let (squares, directed) = (u128::from(problem.square_count()), u8::from(Circuit::needs_direction(problem)));
    let [board, units] = nouns(problem);
    let vertices = (squares << directed) + 2;
    let moves = (MoveGraph::slot_bound(problem) + 2 * squares) << directed;
    let bytes = (vertices * (vertices / 8 + 128)).saturating_add(24 * moves);
    let limit = if squares > MAX_CP_SQUARES {
        format!("it takes at most {MAX_CP_SQUARES} {units}")
    } else if bytes > options.memory.into() {
        format!("the limit is {} (--memory)", Bytes(options.memory.into()))
    } else {
        return Ok(());
    };
    Err(SolveError::TooLarge(format!(
        "a {board} of {squares} {units} is too large for the cp engine: it would take about {} of memory, and {limit}; \
         use --engine auto",
        Bytes(bytes)
    )))
}

/// How many clause-learning searches of `graph` half the memory holds.
pub(crate) fn learners_that_fit(graph: &Graph, options: &Options) -> usize {
    let bytes = Cdcl::BYTES_PER_EDGE * (graph.slot_count() as u64 / 2).max(1);
    usize::try_from(options.memory / 2 / bytes).unwrap_or(usize::MAX)
}

/// What a problem is on, and what that is made of.
fn nouns(problem: &Problem) -> [&'static str; 2] {
    if problem.network().is_some() { ["graph", "vertices"] } else { ["board", "squares"] }
}

/// Whether there is room for an attempt by tiles, which stores no graph.
pub(crate) fn lattice_fits(problem: &Problem, options: &Options) -> bool {
    problem.board().rows() * problem.board().cols() <= options.memory / 32
}

/// Fails unless the verifier has room for a constructed tour, at one bit a square.
pub(crate) fn check_construction(problem: &Problem, options: &Options) -> Result<(), SolveError> {
    let squares = problem.square_count();
    let limit = match squares / 8 {
        _ if squares > MAX_DENSE_CELLS => format!("ktour builds tours of at most {MAX_DENSE_CELLS} squares"),
        bytes if bytes > options.memory => format!("the limit is {} (--memory)", Bytes(options.memory.into())),
        _ => return Ok(()),
    };
    Err(SolveError::TooLarge(format!(
        "a board of {squares} squares is too large: verifying its tour would take {} of memory, and {limit}; use a \
         smaller board",
        Bytes((squares / 8).into())
    )))
}

/// The memory that a formula takes in a solver before it has learnt anything.
fn formula_bytes(size: &Size, solver: SatSolver) -> u128 {
    let copies = if solver == SatSolver::Batsat { 1 } else { 2 };
    let parts = [(size.variables, 120), (size.clauses, 40), (size.literals, 5)];
    parts.into_iter().fold(0u128, |sum, (count, bytes)| sum.saturating_add(count.saturating_mul(bytes * copies)))
}

/// Whether a solver has room for a formula.
pub(crate) fn formula_fits(size: &Size, solver: SatSolver, options: &Options) -> bool {
    let words = size.literals.saturating_add(size.clauses.saturating_mul(3));
    size.variables <= MAX_VARIABLES && words <= MAX_WORDS && formula_bytes(size, solver) <= options.memory.into()
}

/// Fails unless the chosen solver has room for a formula in the chosen encoding.
pub(crate) fn check_formula(size: &Size, options: &Options) -> Result<(), SolveError> {
    // An outside solver is taken to need what the leanest built-in one does.
    let solver = if options.command.is_some() { SatSolver::Batsat } else { options.solver };
    let name = options.command.as_ref().map_or(solver.name(), |command| command.program());
    if formula_fits(size, solver, options) {
        return Ok(());
    }
    Err(SolveError::TooLarge(format!(
        "this problem is too large for the {} encoding: about {:.1e} variables and {:.1e} clauses would take {} of \
         memory, past what {} can hold in {}; use --engine auto, which needs no such formula",
        options.encoding,
        size.variables as f64,
        size.clauses as f64,
        Bytes(formula_bytes(size, solver)),
        name,
        Bytes(options.memory.into()),
    )))
}
