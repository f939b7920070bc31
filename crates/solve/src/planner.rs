//! The planner: a table of what to run on which problem.
//!
//! Its rows are tried from the top. Each one that applies may settle the problem, and otherwise the next one goes on.

use std::io::Write;

use ktour_engines::construct::engine::ConstructEngine;
use ktour_engines::cp::engine::CpEngine;
use ktour_engines::cp::with_clues;
use ktour_engines::presolve::geometric;
use ktour_engines::{Engine, EngineEntry, EngineKind, Instance, Job, Options, SolveError, Termination};
use ktour_engines::{magic, memory, sat};
use ktour_graph::Circuit;
use ktour_problem::{Network, Problem, ProblemBuilder, RuleKind};
use ktour_stop::{Phase, Stop, Verbosity};
use ktour_verify::Obstruction::{Colours, EndsApart, FewSquares, FourLines, Narrow};

use crate::conclude::{self, Settled};
use crate::{Outcome, Reason, Solution, auto, beginning, clues, explain};

/// On a smaller board repair is as quick as construction, and an obstruction has a witness small enough to show.
const LEAST_SQUARES_TO_CONSTRUCT: u64 = 20_000;

/// A row of a table: the conditions that must all hold, what then runs, and what the trace calls it. A row that can
/// only refuse the problem has no name.
struct Row(&'static [fn(&Job) -> bool], fn(&mut Job) -> Settled, &'static str);

/// Bounded tests that run before any search. They can only show that there is no tour, or refuse the problem.
///
/// With clues the symmetry is tested first, because that needs no graph. Without them it comes after the geometry,
/// whose reasons are plainer.
#[rustfmt::skip]
const PRECHECKS: &[Row] = &[
    //  When                                        Run                         Name
    Row(&[is_magic],                                refuse_proof,               ""),
    Row(&[is_magic, presolves],                     test_line_sums,             "the tests of the line sums"),
    Row(&[has_clues, has_invariant, presolves],     test_symmetry,              "the tests of the symmetry"),
    Row(&[has_clues],                               check_capabilities,         ""),
    Row(&[has_clues],                               check_graph_size,           ""),
    Row(&[has_clues, presolves],                    clues::test,                "the tests of the clues"),
    Row(&[presolves],                               test_geometry,              "the tests of colours and ends"),
    Row(&[has_no_clues, has_invariant, presolves],  test_symmetry,              "the tests of the symmetry"),
    Row(&[has_no_clues],                            check_capabilities,         ""),
    Row(&[constructs],                              test_rectangle,             "the tests of a rectangle"),
    Row(&[has_directions, presolves],               test_without_directions,    "presolve without the directions"),
];

/// The searches. The rows after that of the chosen engine are those of the auto engine.
#[rustfmt::skip]
const SEARCH: &[Row] = &[
    //  When                                        Run                         Name
    Row(&[constructs],                              construct,                  "construction"),
    Row(&[chose_construct],                         solve_as_one_block,         "the board as one block"),
    Row(&[chose_an_engine],                         run_chosen_engine,          "the chosen engine"),
    Row(&[is_magic],                                search_magic,               "the search for magic tours"),
    Row(&[has_order],                               route_in_order,             "routes through the ordered squares"),
    Row(&[has_order_or_no_crossing],                search_with_propagators,    "the engines for an order or no crossing"),
    Row(&[has_clues, has_invariant, presolves],     solve_without_clues,        "the problem without its clues"),
    Row(&[has_clues],                               search_with_clues,          "the engines for clues"),
    Row(&[has_invariant],                           search_symmetric,           "the engines for a symmetric drawing"),
    Row(&[],                                        search_general,             "the general engines"),
];

/// Answers `problem`. With a complete engine, the answer is unknown only if a limit is reached.
pub fn solve(problem: &Problem, options: &Options, stop: &Stop) -> Result<Outcome, SolveError> {
    if let Some(engine) = EngineEntry::of(options.engine) {
        (engine.counters)(options).iter().for_each(|&counter| stop.count(counter, 0));
    }
    let (squares, engine) = (problem.square_count(), options.engine);
    let units = if problem.network().is_none() { "squares" } else { "vertices" };
    stop.trace(Verbosity::Plan, format_args!("solving for {squares} {units} with the {engine} engine"));
    let outcome = match follow_table(problem, options, stop)? {
        // Some engines keep no record to make a proof from, and the auto engine always can.
        Outcome::Impossible(reason) if options.proof && reason.proof().is_none() => {
            let _phase = stop.during(Phase::Prove);
            stop.trace(Verbosity::Plan, format_args!("solving again with the auto engine, to make a proof"));
            match follow_table(problem, &with_auto(options), &stop.unrecorded())? {
                Outcome::Found(_) => {
                    return Err(SolveError::Solver(format!("there is a tour, though the answer was: {reason}")));
                }
                outcome => outcome,
            }
        }
        outcome => outcome,
    };
    Ok(match outcome {
        Outcome::Impossible(reason) => {
            let solve = |shorter: &Problem, stop: &Stop| {
                follow_table(shorter, &Options { proof: false, ..with_auto(options) }, stop)
            };
            Outcome::Impossible(beginning::advise(problem, explain::with_avoided_moves(problem, reason), &solve, stop)?)
        }
        outcome => outcome,
    })
}

/// Answers `problem` by a built-in SAT solver alone. If there is no tour, `out` holds that solver's DRAT proof.
pub fn solve_with_drat(
    problem: &Problem,
    options: &Options,
    out: &mut dyn Write,
    stop: &Stop,
) -> Result<Outcome, SolveError> {
    let options = &Options { engine: EngineKind::Sat, presolve: false, proof: false, ..options.clone() };
    let _phase = stop.during(Phase::Search);
    must_settle(conclude::search(&mut Job::new(problem, options, stop), |job| sat::engine::solve_with_drat(job, out)))
}

/// Looks for a proof that has only deductions, counts and clauses. It is about `problem` without the rules that a
/// circuit leaves out, which must have no tour either.
pub fn prove_by_clauses(problem: &Problem, options: &Options, stop: &Stop) -> Result<Outcome, SolveError> {
    let left_out = RuleKind::ALL.iter().copied().filter(|&kind| !Circuit::expresses(kind));
    let plain = left_out.fold(problem.to_builder(), ProblemBuilder::without).build();
    let plain = plain.expect("a problem stays well formed with fewer rules");
    let options = Options { proof: true, ..with_auto(options) };
    must_settle(conclude::search(&mut Job::new(&plain, &options, stop), auto::clausal::solve))
}

/// Why there is no tour, if that can be seen without listing the moves. It answers on a board of any size.
pub fn at_a_glance(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Reason>, SolveError> {
    // Every row that builds a graph first checks that it fits. A limit of one byte therefore ends the table there.
    infeasibility(problem, follow_table(problem, &Options { memory: 1, ..with_auto(options) }, stop).map(Some))
}

/// Why there is no tour, if presolve shows it. It makes no open-ended search.
pub fn presolve(problem: &Problem, options: &Options, stop: &Stop) -> Result<Option<Reason>, SolveError> {
    let graph_tests = [check_graph_size, test_instance].map(|run| Row(&[], run, ""));
    let settled = run_rows(PRECHECKS.iter().chain(&graph_tests), &mut Job::new(problem, &with_auto(options), stop));
    infeasibility(problem, settled)
}

fn follow_table(problem: &Problem, options: &Options, stop: &Stop) -> Result<Outcome, SolveError> {
    let job = &mut Job::new(problem, options, stop);
    let _phase = stop.during(if options.presolve { Phase::Presolve } else { Phase::Search });
    if let Some(outcome) = run_rows(PRECHECKS.iter(), job)? {
        return Ok(outcome);
    }
    stop.enter(Phase::Search);
    must_settle(run_rows(SEARCH.iter(), job))
}

fn must_settle(settled: Settled) -> Result<Outcome, SolveError> {
    settled?.ok_or_else(|| SolveError::Internal("no search settled the problem".into()))
}

fn run_rows<'a>(rows: impl Iterator<Item = &'a Row>, job: &mut Job) -> Settled {
    for Row(when, run, name) in rows {
        if !when.iter().all(|holds| holds(job)) {
            continue;
        }
        let is_traced = job.stop.is_recording() && !name.is_empty();
        if is_traced {
            job.stop.trace(Verbosity::Plan, format_args!("trying {name}"));
        }
        let outcome = run(job)?;
        if is_traced {
            job.stop.trace(Verbosity::Plan, format_args!("{name}: {}", finding(outcome.as_ref())));
        }
        if outcome.is_some() {
            return Ok(outcome);
        }
    }
    Ok(None)
}

/// What came of a row, for the trace.
fn finding(outcome: Option<&Outcome>) -> String {
    match outcome {
        None => "still open".into(),
        Some(Outcome::Found(found)) => format!("a tour, found by {}", found.engine),
        Some(Outcome::Impossible(reason)) => match reason.engine() {
            Some(engine) => format!("no tour, by a search of {engine}"),
            None => format!("no tour ({})", reason.code()),
        },
        Some(Outcome::Unknown(reason)) => format!("no answer ({})", reason.code()),
    }
}

fn with_auto(options: &Options) -> Options {
    Options { engine: EngineKind::Auto, presolve: true, ..options.clone() }
}

/// The reason of an infeasible answer. A problem that was too large to test has none.
fn infeasibility(problem: &Problem, settled: Settled) -> Result<Option<Reason>, SolveError> {
    match settled {
        Ok(Some(Outcome::Impossible(reason))) => Ok(Some(explain::with_avoided_moves(problem, reason))),
        Ok(_) | Err(SolveError::TooLarge(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

// When a row applies.

fn chose_an_engine(job: &Job) -> bool {
    job.options.engine != EngineKind::Auto
}

fn chose_construct(job: &Job) -> bool {
    job.options.engine == EngineKind::Construct
}

fn presolves(job: &Job) -> bool {
    job.options.presolve
}

fn has_clues(job: &Job) -> bool {
    !job.problem.clues().is_empty()
}

fn has_no_clues(job: &Job) -> bool {
    !has_clues(job)
}

fn has_invariant(job: &Job) -> bool {
    job.problem.invariant().is_some()
}

fn is_magic(job: &Job) -> bool {
    job.problem.is_magic()
}

fn has_order(job: &Job) -> bool {
    !job.problem.order().is_empty()
}

fn has_order_or_no_crossing(job: &Job) -> bool {
    has_order(job) || job.problem.is_uncrossed()
}

/// Whether the engines will work on the directed form only because of the directions of given moves.
fn has_directions(job: &Job) -> bool {
    let has_arcs = job.problem.domain().network().is_some_and(Network::is_directed);
    Circuit::needs_direction(job.problem) && !has_arcs && Circuit::rule_left_out(job.problem).is_none()
}

/// Whether construction is to be tried: by choice, or by the auto engine on a large rectangle.
fn constructs(&Job { problem, options, .. }: &Job) -> bool {
    let is_large = options.engine == EngineKind::Auto && problem.square_count() >= LEAST_SQUARES_TO_CONSTRUCT;
    (is_large || options.engine == EngineKind::Construct)
        && ConstructEngine::capabilities(problem, options).admit(problem).is_ok()
}

// What a row runs.

fn check_capabilities(&mut Job { problem, options, .. }: &mut Job) -> Settled {
    EngineEntry::of(options.engine).map_or(Ok(()), |engine| (engine.capabilities)(problem, options).admit(problem))?;
    Ok(None)
}

fn check_graph_size(job: &mut Job) -> Settled {
    memory::check_graph(job.problem, job.options).map(|()| None)
}

fn refuse_proof(job: &mut Job) -> Settled {
    let text = "the proof format cannot speak of line sums, so there are no proofs about magic tours";
    if job.options.proof { Err(SolveError::Unsupported(text.into())) } else { Ok(None) }
}

fn test_line_sums(job: &mut Job) -> Settled {
    Ok(magic::find_imparity(job.problem).map(|found| Outcome::Impossible(explain::rules::imparity(job.problem, found))))
}

fn test_symmetry(job: &mut Job) -> Settled {
    let found = job.problem.invariant().zip(geometric::find_asymmetry(job.problem));
    found.map_or(Ok(None), |(invariant, asymmetry)| conclude::asymmetry(job, invariant, asymmetry))
}

fn test_geometry(job: &mut Job) -> Settled {
    conclude::first_geometric(job, &[FewSquares, Colours, EndsApart])
}

/// Construction takes for granted that none of these holds, so they are tested even when presolve is off.
fn test_rectangle(job: &mut Job) -> Settled {
    conclude::first_geometric(job, &[Colours, EndsApart, Narrow, FourLines])
}

fn test_instance(job: &mut Job) -> Settled {
    conclude::tests(job, Job::test_obstructions)
}

/// What holds whatever the directions of the given moves is more plainly said without them.
fn test_without_directions(job: &mut Job) -> Settled {
    memory::check_graph(job.problem, job.options)?;
    conclude::tests(job, |job| {
        job.instance.insert(Instance::plain(job.problem)).presolve(&mut job.rng, job.stop)?;
        job.instance = None;
        Ok(())
    })
}

fn construct(job: &mut Job) -> Settled {
    match ConstructEngine::solve(job) {
        Err(Termination::GaveUp(_)) => Ok(None),
        result => conclude::search(job, |_| result),
    }
}

/// The construct engine solves its blocks as the auto engine would, and so also a board that it could not cut up.
fn solve_as_one_block(job: &mut Job) -> Settled {
    Ok(match conclude::search(job, auto::general::solve)? {
        Some(Outcome::Found(found)) if ConstructEngine::is_one_block(job.problem) => {
            Some(Outcome::Found(Solution { engine: EngineKind::Construct, ..found }))
        }
        outcome => outcome,
    })
}

fn run_chosen_engine(job: &mut Job) -> Settled {
    let Some(engine) = EngineEntry::of(job.options.engine) else { return Ok(None) };
    (engine.check_size)(job.problem, job.options)?;
    conclude::search(job, engine.solve)
}

/// A search among the clues might never find out that no tour has the symmetry at all.
fn solve_without_clues(job: &mut Job) -> Settled {
    match follow_table(&with_clues(job.problem, &[]), &Options { proof: false, ..job.options.clone() }, job.stop)? {
        Outcome::Impossible(reason) => conclude::with_clue_proof(job, reason),
        Outcome::Found(_) | Outcome::Unknown(_) => Ok(None),
    }
}

fn search_with_clues(job: &mut Job) -> Settled {
    conclude::search(job, auto::clues::solve)
}

fn search_magic(job: &mut Job) -> Settled {
    CpEngine::check_size(job.problem, job.options)?;
    conclude::search(job, CpEngine::solve)
}

fn route_in_order(job: &mut Job) -> Settled {
    memory::check_graph(job.problem, job.options)?;
    auto::routes::attempt(job)
}

/// The portfolio for clues serves any rule that its engines have propagators or clauses for.
fn search_with_propagators(job: &mut Job) -> Settled {
    memory::check_graph(job.problem, job.options)?;
    conclude::search(job, |job| job.test_obstructions().map_err(Into::into).and_then(|()| auto::clues::solve(job)))
}

fn search_symmetric(job: &mut Job) -> Settled {
    conclude::search(job, auto::symmetric::solve)
}

fn search_general(job: &mut Job) -> Settled {
    conclude::search(job, auto::general::solve)
}
