//! The auto engine on a problem with clues, an order of squares or no crossing.
//!
//! | Member | Suits |
//! |---|---|
//! | cp | small grids, dense clues, and clues that contradict each other |
//! | repair, once for each thread | large grids that have a solution |
//! | sat, on the step encoding | contradictions that lie deep, because it learns from its failures |
//!
//! Repair gets most of the work until it is overdue, and little afterwards. The work budget doubles with each turn.

use fastrand::Rng;
use ktour_backend::SatSolver;
use ktour_engines::clue_repair::ClueRepair;
use ktour_engines::cp::CpModel;
use ktour_engines::cp::engine::CpEngine;
use ktour_engines::repair::engine::{RepairEngine, route};
use ktour_engines::sat::engine::SatEngine;
use ktour_engines::sat::setup::{formula_fits, model_options};
use ktour_engines::{Answer, Encoding, Engine, Job, Options, Refutation};
use ktour_graph::MoveGraph;
use ktour_problem::Problem;
use ktour_stop::Stop;

use super::{Ending, as_turn, run_complete};
use crate::portfolio::{Portfolio, Turn};

const FIRST_BUDGET: u64 = 10_000;

/// On more than [`LARGE`] squares, with more than [`SPARSE`] for each clue, the first propagation can cost more than the
/// whole of repair. So the cp engine waits there, as if it had done [`CP_DELAY`] units of work for each square.
const LARGE: u64 = 200;
const SPARSE: u64 = 8;
const CP_DELAY: u64 = 500;

/// The sat engine waits for this much work for each square, and for a unit for each [`CLAUSES_PER_WORK`] of its clauses.
const SAT_DELAY: u64 = 1000;
const CLAUSES_PER_WORK: u128 = 16;

/// Repair does this many units of its own work for each unit of its budget, which gives it about four times the time of
/// the cp engine. Once its budgets add up to [`OVERDUE`] for each square, it does one.
const REPAIR_PACE: u64 = 10;
const OVERDUE: u64 = 4000;

fn doubling(spent: u64) -> u64 {
    spent.saturating_add(FIRST_BUDGET)
}

pub(crate) fn solve(job: &mut Job) -> Ending {
    let Job { problem, options, .. } = *job;
    CpEngine::capabilities(problem, options).admit_for_auto(problem)?;
    let can_repair = RepairEngine::capabilities(problem, options).admit(problem).is_ok();
    if let Err(too_large) = CpEngine::check_size(problem, options) {
        return if can_repair { RepairEngine::solve(job) } else { Err(too_large.into()) };
    }
    let (stop, mut rng) = (&job.stop.child(), Rng::with_seed(options.seed));
    let (model, moves) = (CpModel::new(problem), can_repair.then(|| MoveGraph::new(problem)));
    let (squares, mut cp) = (problem.square_count(), CpEngine(model.search(rng.fork(), stop)?));

    // Most grids that people write are settled here, before any thread starts.
    let is_sparse = can_repair && squares > LARGE.max(SPARSE * problem.clues().len() as u64);
    let limit = options.work_budget.unwrap_or(u64::MAX);
    let first_turn = if is_sparse { 0 } else { FIRST_BUDGET.min(limit) };
    if first_turn > 0
        && let Some(answer) = cp.step(first_turn, stop)?
    {
        return Ok(answer);
    }

    let mut portfolio = Portfolio::new(doubling);
    portfolio.limit(Some(limit - first_turn));
    let cp_delay = if is_sparse { CP_DELAY * squares } else { first_turn };
    portfolio.add("cp", 1, cp_delay, |budget, stop| as_turn(cp.step(budget, stop), budget));
    if let Some(moves) = &moves {
        add_repair(&mut portfolio, problem, moves, options, &mut rng);
    }
    add_sat(&mut portfolio, problem, options);
    Ok(match run_complete(portfolio, options.threads, stop)? {
        // The cp engine looks for the clues at fault, so its own work is the measure of how long that may take.
        Answer::Infeasible(engine, _) => Answer::Infeasible(engine, Refutation::Exhausted { work: cp.work() }),
        feasible => feasible,
    })
}

/// Adds a search by repair for each thread. Together they may take a quarter of the memory.
fn add_repair<'a>(
    portfolio: &mut Portfolio<'a, Ending>,
    problem: &'a Problem,
    moves: &'a MoveGraph,
    options: &Options,
    rng: &mut Rng,
) {
    let memory = options.memory / 4 / options.threads.get() as u64;
    for _ in 0..options.threads.get() {
        let (mut rng, mut search, mut spent) = (rng.fork(), None, 0u64);
        portfolio.add("repair", 1, 0, move |budget, stop| {
            if spent == 0 {
                search = ClueRepair::new(problem, moves, memory, rng.fork(), stop)?;
            }
            let Some(search) = &mut search else { return Ok(Turn::Retired) };
            let pace = if spent < OVERDUE * problem.square_count() { REPAIR_PACE } else { 1 };
            spent = spent.saturating_add(budget);
            as_turn(route(search, budget.saturating_mul(pace), stop), budget)
        });
    }
}

/// Adds the sat engine if its formula fits in half the memory. The formula is not written until its first turn.
fn add_sat<'a>(portfolio: &mut Portfolio<'a, Ending>, problem: &'a Problem, options: &'a Options) {
    let shape = model_options(&Options { encoding: Encoding::Step, ..options.clone() }).expect("steps have a model");
    let size = ktour_model::estimate(problem, &shape);
    if !formula_fits(&size, SatSolver::Batsat, options.memory / 2) {
        return;
    }
    let (delay, mut sat) = (SAT_DELAY * problem.square_count() + (size.clauses / CLAUSES_PER_WORK) as u64, None);
    portfolio.add("sat", 1, delay, move |budget, stop: &Stop| {
        let mut step = || match &mut sat {
            Some(sat) => SatEngine::step(sat, budget, stop),
            None => {
                let solver = ktour_backend::portable(options.seed);
                sat.insert(SatEngine::eager(problem, &shape, solver, stop)?).step(budget, stop)
            }
        };
        as_turn(step(), budget)
    });
}
