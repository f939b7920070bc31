//! The auto engine on a problem whose tours are exactly the Hamiltonian cycles of its circuit.
//!
//! Repair goes first, and settles most problems. What it leaves goes to a portfolio:
//!
//! | Member | Works on | Suits |
//! |---|---|---|
//! | repair, by neighbourhood search | the whole | large graphs whose trouble lies in a few places |
//! | treewidth | each subproblem | graphs of small treewidth |
//! | cdcl, once for each thread | each subproblem | wide graphs with many forced edges |
//! | look-ahead, shared by the threads | each subproblem | graphs that are built of gadgets |
//! | contraction | the whole | floor plans |
//! | the subtour relaxation | the whole | graphs that a count refutes, such as those of long leapers |
//! | rotations | the whole | triangulations |
//! | sat, on the edge encoding | the whole | proofs that the others cannot give |

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_backend::SatSolver;
use ktour_engines::cdcl::engine::CdclEngine;
use ktour_engines::presolve::{Relaxed, SubtourLp};
use ktour_engines::repair::engine::{Handover, RepairEngine, first_attempt};
use ktour_engines::repair::neighbourhood::NeighbourhoodSearch;
use ktour_engines::repair::{Factor, Rotations, guess_closed_tour};
use ktour_engines::sat::engine::SatEngine;
use ktour_engines::sat::lazy::SubtourElimination;
use ktour_engines::sat::setup::formula_fits;
use ktour_engines::{Answer, Candidate, Engine, EngineKind, GaveUp, Instance, Job, Termination, UNLIMITED};
use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped, Verbosity};

use super::contraction::{Contraction, SolveSmall};
use super::subproblems::Subproblems;
use super::{Ending, take_turn};
use crate::conclude;
use crate::portfolio::{Portfolio, Turn};

/// Repair's first attempt ends after this many times its patience. Where each subtour takes that long to join, other
/// engines do better.
const PATIENCE_MULTIPLE: u64 = 20;

/// Setting up the other engines costs about this much work for each vertex, so repair first has as much to itself.
const HEAD_START: u64 = 100;

/// Writing the edge formula costs about this much work for each end of an edge.
const ENCODING_WORK: u64 = 20;

/// Past this many vertices the trouble is mostly in a few places, where repair does best.
const LARGE: usize = 20_000;

/// Rotations seldom get far in a graph whose mean degree is below this.
const ROTATION_DEGREE: usize = 4;

/// The members other than the complete searches mostly succeed within this much work, if they do at all. Their later work
/// counts for several times as much.
pub(super) const OVERDUE: u64 = 2_000_000;
const OVERDUE_MULTIPLE: u64 = 4;

/// A turn takes about a millisecond at first, and grows with the work done so that switching costs little.
pub(super) fn next_budget(spent: u64) -> u64 {
    (spent / 8).max(20_000)
}

pub(crate) fn solve(job: &mut Job) -> Ending {
    solve_with(job, true)
}

/// The small problems that contraction makes are solved in the same way, but are not contracted again.
fn solve_with(job: &mut Job, may_contract: bool) -> Ending {
    let Job { problem, options, stop, .. } = *job;
    CdclEngine::capabilities(problem, options).admit_for_auto(problem)?;
    let Handover { instance, factor, rng } = match first_attempt(job, PATIENCE_MULTIPLE)? {
        ControlFlow::Break(answer) => return Ok(answer),
        ControlFlow::Continue(stalled) => stalled,
    };
    let (circuit, graph) = (&instance.circuit, &instance.circuit.graph);
    let (is_large, cdcl_room) = (graph.len() > LARGE, CdclEngine::how_many_fit(graph, options));
    let mut repair = NeighbourhoodSearch::new(instance, factor, rng.fork(), stop)?;
    stop.trace(Verbosity::Plan, format_args!("trying repair, with SAT in a window around each subtour"));
    let head_start = HEAD_START * graph.len() as u64 * if is_large { 3 } else { 1 };
    while cdcl_room == 0 || repair.work() < head_start {
        if options.work_budget.is_some_and(|budget| repair.work() >= budget) {
            return Err(GaveUp::OutOfWork.into());
        }
        if let Some(answer) = repair.step(UNLIMITED, stop)? {
            return Ok(answer);
        }
    }

    stop.report("searching", 0, None);
    let hint = repair.factor().clone();
    // Each set of subproblems needs room for three CDCL searches, so a guess is made only if there is room for six.
    let guess = if cdcl_room >= 6 { guess_closed_tour(circuit, instance.legend.inside(), stop)? } else { None };
    let room = cdcl_room / (1 + usize::from(guess.is_some()));
    let mut split = |guess, hint| Subproblems::new(instance, guess, hint, room, options, rng, stop);
    let exact = split(None, Some(&hint))?;
    let guessed = guess.as_ref().map(|guess| split(Some(guess), None)).transpose()?;
    let all: Vec<_> = graph.vertices().collect();

    let mut portfolio = Portfolio::new(next_budget);
    portfolio.limit(options.work_budget);
    let (mut repair, (share, due)) = (RepairEngine(repair), if is_large { (16, UNLIMITED) } else { (2, OVERDUE) });
    portfolio.add("repair", share, 0, fading(due, move |budget, stop| take_turn(&mut repair, budget, stop)));
    if !instance.legend.is_directed() {
        portfolio.add("rotations", 4, 0, fading(OVERDUE, rotation_member(instance, &hint, rng.fork())));
    }
    if options.presolve && may_contract {
        let solve_small: SolveSmall = |job| conclude::search(job, |job| solve_with(job, false));
        let mut contraction = Contraction::new(instance, options, solve_small);
        portfolio.add("contraction", 8, 0, move |_, stop| contraction.turn(stop));
    }
    if options.presolve {
        portfolio.add("the subtour relaxation", 4, 0, fading(OVERDUE, relaxation_member(circuit)));
    }
    exact.enter(&mut portfolio, rng);
    guessed.iter().for_each(|guessed| guessed.enter(&mut portfolio, rng));
    if formula_fits(&ktour_model::edge::size(graph), SatSolver::Batsat, options.memory) {
        let (share, delay) = (if options.proof { 2 } else { 1 }, ENCODING_WORK * graph.slot_count() as u64);
        portfolio.add("sat", share, delay, fading(OVERDUE / 4, sat_member(circuit, &all, &hint, rng.fork())));
    }
    // With no limit on its work, the portfolio lacks an answer only if every engine lacked the memory.
    let no_answer = options.work_budget.map_or(Stopped::Memory(options.memory).into(), |_| GaveUp::OutOfWork.into());
    portfolio.run(options.threads, &stop.child())?.unwrap_or(Err(no_answer))
}

/// A member whose work counts for more, so that it has fewer turns, once it has done the work that is `due`.
pub(super) fn fading(
    due: u64,
    mut member: impl FnMut(u64, &Stop) -> Result<Turn<Ending>, Stopped> + Send,
) -> impl FnMut(u64, &Stop) -> Result<Turn<Ending>, Stopped> + Send {
    let mut done = 0u64;
    move |budget, stop| {
        let multiple = if done < due { 1 } else { OVERDUE_MULTIPLE };
        let turn = member(budget / multiple, stop)?;
        let Turn::Worked(work) = turn else { return Ok(turn) };
        done = done.saturating_add(work);
        Ok(Turn::Worked(work.saturating_mul(multiple)))
    }
}

/// Rotations from the 2-factor `first`. While they get on, their work counts for less, and so they have more turns.
fn rotation_member<'a>(
    instance: &'a Instance,
    first: &'a Factor,
    mut rng: Rng,
) -> impl FnMut(u64, &Stop) -> Result<Turn<Ending>, Stopped> + Send + 'a {
    let (mut rotations, graph) = (None, &instance.circuit.graph);
    let suits = graph.len() <= LARGE && graph.slot_count() >= ROTATION_DEGREE * graph.len();
    move |budget, stop| {
        let Some(rotations) = &mut rotations else {
            rotations = Some(Rotations::new(graph, instance.legend.inside(), first, rng.fork(), stop)?);
            return Ok(Turn::Worked(0));
        };
        Ok(match rotations.run(budget, stop)? {
            Some(cycle) => Turn::Done(Ok(Answer::Feasible(EngineKind::Repair, Candidate::Cycle(cycle)))),
            None if !suits => Turn::Worked(4 * budget),
            None if rotations.is_advancing() => Turn::Worked(budget / 8),
            None => Turn::Worked(2 * budget),
        })
    }
}

/// The subtour relaxation, which retires once it seems to be feasible.
pub(super) fn relaxation_member(circuit: &Circuit) -> impl FnMut(u64, &Stop) -> Result<Turn<Ending>, Stopped> + Send {
    let mut relaxation = None;
    move |_, stop| {
        let relaxation = relaxation.get_or_insert_with(|| SubtourLp::new(circuit));
        let before = relaxation.work();
        Ok(match relaxation.round(stop)? {
            Relaxed::Refuted(obstruction) => Turn::Done(Err(Termination::Obstructed(obstruction))),
            Relaxed::Feasible => Turn::Retired,
            Relaxed::Undecided => Turn::Worked(relaxation.work() - before),
        })
    }
}

/// The sat engine on the whole circuit. Its first turn writes the formula, with a cut for each subtour of `hint`.
fn sat_member<'a>(
    circuit: &'a Circuit,
    all: &'a [Vertex],
    hint: &'a Factor,
    mut rng: Rng,
) -> impl FnMut(u64, &Stop) -> Result<Turn<Ending>, Stopped> + Send + 'a {
    let mut engine = None;
    move |budget, stop| {
        if let Some(engine) = &mut engine {
            return take_turn(engine, budget, stop);
        }
        let mut search =
            SubtourElimination::new(circuit, all, ktour_backend::portable(0), Some(hint), rng.fork(), stop)?;
        search.cut(hint.subtours());
        engine = Some(SatEngine::Lazy(search));
        Ok(Turn::Worked(0))
    }
}
