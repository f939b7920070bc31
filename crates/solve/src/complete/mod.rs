//! The complete search for what repair leaves: a race between methods that fail on different graphs.
//!
//! What enters the race, and with what share of the work, follows from the circuit's size, its cuts of two edges and
//! the width of its parts.

mod global;
mod local;
mod pieces;
mod race;

use fastrand::Rng;
use ktour_search::learn::Style;
use ktour_search::{Factor, Split};
use ktour_stop::{Stop, Stopped};

use crate::case::{Case, End};
use crate::{Engine, Options, SatSolver, limits};
use global::Global;
use local::Local;
use pieces::{Field, Learning, Narrowing};
use race::{Entry, Rival, Turn};

/// Setting up the other rivals costs about this much work for each vertex, so the local one has as much first.
const HEAD_START: u64 = 100;

/// Past this many vertices the trouble is mostly in a few places, where the local rival does best.
const LARGE: usize = 20_000;

/// A Hamiltonian cycle, and the engine to credit.
pub(crate) type Found = (Factor, Engine);

/// Settles `case`, of which `factor` is a 2-factor if one is known.
pub(crate) fn search(
    case: &Case,
    factor: Option<Factor>,
    options: &Options,
    rng: &mut Rng,
    stop: &Stop,
) -> Result<Found, End> {
    let graph = &case.circuit.graph;
    let (order, large) = (graph.len() as u64, graph.len() > LARGE);
    let learners = limits::learners_that_fit(graph, options);
    let mut local = factor.map(|factor| Local::new(case, factor, rng.fork(), stop)).transpose()?;
    if let Some(local) = &mut local {
        let mut spent = 0;
        while learners == 0 || if large { local.effort() } else { spent } < HEAD_START * order {
            match local.turn(0, stop)? {
                Turn::Found(found) => return Ok(found),
                Turn::Worked(work) => spent += work,
                Turn::Retired => break,
            }
        }
    }
    stop.report("searching", 0, None);
    let hint = local.as_ref().map(|local| local.factor().clone());
    let split = if learners > 3 { Split::new(&case.circuit, rng, stop)? } else { Split::default() };
    let field = Field::new(case, &split, hint.as_ref(), options);
    let everything: Vec<_> = graph.vertices().collect();
    let mut entries = Vec::from_iter(local.map(|local| Entry::new(local, if large { 16 } else { 2 }, 0)));
    // Each thread has a learner of its own, as far as there is room beside the parts and the whole's.
    let learners = options.threads.get().min(if learners > 3 { learners - 2 } else { learners });
    for piece in field.pieces().filter(|_| learners > 0) {
        // Beside its parts, the whole is needed only for a none.
        let (share, learners) = if piece.is_whole() && !split.parts.is_empty() { (1, 1) } else { (8, learners) };
        entries.push(Entry::new(Narrowing::new(piece), share, 20 * piece.edge_count()));
        for (rank, &style) in (1..).zip(Style::ALL.iter().cycle().take(learners)) {
            entries.push(Entry::new(Learning::new(piece, style, rng.fork()), share, rank * 10 * piece.edge_count()));
        }
    }
    if limits::formula_fits(&ktour_model::edge::size(graph), SatSolver::Batsat, options) {
        let global = Global::new((&case.circuit, &everything), hint.as_ref(), rng.fork());
        entries.push(Entry::new(global, if options.proof { 8 } else { 1 }, 20 * graph.slot_count() as u64));
    }
    race::run(entries, options.threads, stop)?.ok_or(End::Stopped(Stopped::Memory(options.memory)))
}
