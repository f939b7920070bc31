//! A starting state for large boards: parallel lines, which neither turn nor cross, joined at the rim by repair.
//!
//! Annealing could not reach such a state by itself, since each region of a large board would pick its own direction.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, Joiner, complete_factor};
use ktour_graph::Circuit;
use ktour_problem::Vertex;

use super::cover::{CycleCover, Sequencer};
use crate::incumbent::{Abort, Context};

/// Offers a tour for each of a few directions, and returns the cover that the best of them was joined from.
pub(super) fn initial_cover(
    context: &Context,
    sequencer: &mut Sequencer,
    rng: &mut Rng,
) -> Result<Option<CycleCover>, Abort> {
    let Context { instance, stop, .. } = context;
    let (moves, (circuit, legend)) = (instance.problem.moves(), Circuit::plain(&instance.problem));
    let mut leaps: Vec<_> = (0..moves.offsets().len()).filter(|&leap| moves.offsets()[leap] > [0, 0]).collect();
    rng.shuffle(&mut leaps);
    leaps.sort_by_key(|&leap| moves.offsets()[leap].map(|gap| gap * gap).iter().sum::<i64>());
    let most = instance.max_degree();
    let is_roomy = |square: &Vertex| 2 * instance.around(*square).len() > most;
    let mut best = None;
    for leap in leaps.into_iter().take(if instance.count > 100_000 { 1 } else { 4 }) {
        // The lines are only a suggestion. The factor keeps those of their moves that the circuit has.
        let line = |from| Some((from, instance.vertex(moves.leap(instance.square(from), leap)?).filter(is_roomy)?));
        let mut factor = Factor::from_edges(&circuit, (0..instance.count).filter(is_roomy).filter_map(line));
        if Halt::unless_refuted(complete_factor(&circuit, &mut factor, legend.inside(), rng, stop))?.is_none() {
            continue;
        }
        let cycles = CycleCover::of_factor(instance, &factor);
        let mut joiner = Joiner::new(&circuit.graph, factor, rng.fork(), stop)?;
        joiner.run(50 * u64::from(instance.count), stop)?;
        let path = CycleCover::of_factor(instance, joiner.factor()).path(sequencer);
        let cost = path.map(|path| context.offer(&path, "anneal")).transpose()?.flatten().unwrap_or(i64::MAX);
        if best.as_ref().is_none_or(|&(least, _)| cost < least) {
            best = Some((cost, cycles));
        }
    }
    Ok(best.map(|(_, cycles)| cycles))
}
