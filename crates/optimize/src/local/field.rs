//! A start for large boards: parallel lines, which neither turn nor cross, tied together anyhow at the rim.
//!
//! Annealing could not comb a large board by itself, since it would comb each region its own way.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, Joiner, complete};
use ktour_graph::Circuit;
use ktour_problem::Vertex;

use super::cover::{Cover, Reader};
use crate::record::{Break, Referee};
use crate::space::NONE;

/// Offers a tour for each of a few directions, and returns the rings that the best was joined from.
pub(super) fn comb(referee: &Referee, reader: &mut Reader, rng: &mut Rng) -> Result<Option<Cover>, Break> {
    let Referee { space, stop, .. } = referee;
    let (moves, (circuit, legend)) = (space.problem.moves(), Circuit::plain(&space.problem));
    let mut leaps: Vec<_> = (0..moves.offsets().len()).filter(|&leap| moves.offsets()[leap] > [0, 0]).collect();
    rng.shuffle(&mut leaps);
    leaps.sort_by_key(|&leap| moves.offsets()[leap].map(|gap| gap * gap).iter().sum::<i64>());
    let most = (0..space.count).map(|square| space.around(square).len()).max().unwrap_or(0);
    let is_roomy = |square: &Vertex| 2 * space.around(*square).len() > most;
    let mut best = None;
    for leap in leaps.into_iter().take(if space.count > 100_000 { 1 } else { 4 }) {
        let line = |from| Some((from, space.vertex(moves.leap(space.square(from), leap)?).filter(is_roomy)?));
        let mut factor = Factor::from_edges(&circuit, (0..space.count).filter(is_roomy).filter_map(line));
        match complete(&circuit, &mut factor, legend.inside(), rng, stop) {
            Ok(true) => {}
            Err(Halt::Stopped(stopped)) => return Err(stopped.into()),
            _ => continue,
        }
        let rings = cover(&factor, space.count, space.graph.len());
        let mut joiner = Joiner::new(&circuit.graph, factor, rng.fork(), stop)?;
        joiner.run(50 * u64::from(space.count), stop)?;
        let path = cover(joiner.factor(), space.count, space.graph.len()).path(reader);
        let cost = path.map(|path| referee.offer(&path, "anneal")).transpose()?.flatten().unwrap_or(i64::MAX);
        if best.as_ref().is_none_or(|&(least, _)| cost < least) {
            best = Some((cost, rings));
        }
    }
    Ok(best.map(|(_, rings)| rings))
}

/// A circuit may have two vertices for the outside, and a space has one.
fn cover(factor: &Factor, outside: Vertex, len: usize) -> Cover {
    let mut mates = vec![[NONE; 2]; len];
    for (a, b) in factor.edges().filter(|edge| edge.0 < outside).map(|(a, b)| (a, b.min(outside))) {
        for (end, other) in [(a, b), (b, a)] {
            let own = &mut mates[end as usize];
            own[usize::from(own[0] != NONE)] = other;
        }
    }
    Cover(mates)
}
