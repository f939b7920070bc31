//! The complete search for what repair leaves: a race between methods that fail on different graphs.
//!
//! What enters the race, and with what share of the work, follows from the circuit's size, its cuts of two edges and
//! the width of its parts.

mod global;
mod local;
mod pieces;
mod race;

use fastrand::Rng;
use ktour_engines::repair::{Factor, closing};
use ktour_stop::{Stop, Stopped};

use crate::case::{Case, End};
use crate::{Engine, Options, SatSolver, limits};
use global::Global;
use local::Local;
use pieces::Field;
use race::{Entry, Rival, Turn};

/// Setting up the other rivals costs about this much work for each vertex, so the local one has as much first.
const HEAD_START: u64 = 100;

/// Writing the whole formula costs about this much work for each end of an edge.
const ENCODING_FEE: u64 = 20;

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
        while learners == 0 || spent < HEAD_START * order * if large { 3 } else { 1 } {
            match local.turn(u64::MAX, stop)? {
                Turn::Found(found) => return Ok(found),
                Turn::Worked(work) => spent += work,
                Turn::Retired => break,
            }
        }
    }
    stop.report("searching", 0, None);
    let hint = local.as_ref().map(|local| local.factor().clone());
    // A field takes a learner's room for the whole, one for the copies of its parts, and one for each thread.
    let guess = if learners >= 6 { closing(&case.circuit, case.legend.inside(), stop)? } else { None };
    let room = learners / (1 + usize::from(guess.is_some()));
    let mut field = |guess, hint| Field::new(case, guess, hint, room, options, (&mut *rng, stop));
    let fields = [Some(field(None, hint.as_ref())?), guess.as_ref().map(|guess| field(Some(guess), None)).transpose()?];
    let everything: Vec<_> = graph.vertices().collect();
    let mut entries = Vec::from_iter(local.map(|local| Entry::new(local, if large { 16 } else { 2 }, 0)));
    fields.iter().flatten().for_each(|field| field.enter(&mut entries, rng));
    if limits::formula_fits(&ktour_model::edge::size(graph), SatSolver::Batsat, options) {
        let global = Global::new((&case.circuit, &everything), hint.as_ref(), rng.fork());
        entries.push(Entry::new(global, if options.proof { 2 } else { 1 }, ENCODING_FEE * graph.slot_count() as u64));
    }
    race::run(entries, options.threads, stop)?.ok_or(End::Stopped(Stopped::Memory(options.memory)))
}
