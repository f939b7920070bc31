//! Walks of an exact length in a directed graph, where a move cannot be taken back to waste time.
//!
//! Choose an *anchor* in each strongly connected component, and a cycle through it, of `c` moves. A walk through the
//! anchor that falls short of the length by a multiple of `c` is padded with that cycle. If no walk through the anchor
//! has the right remainder, then no walk of the length touches its component, since `c` detours to the anchor would
//! keep the remainder. Any case that is left has a length below `2 × c × vertices`, and is searched move by move.

use std::collections::{BTreeMap, HashMap, HashSet};

use ktour_graph::{Bfs, StrongComponents};
use ktour_problem::{Network, Vertex};
use ktour_stop::Stopped;

use crate::limits::Limits;
use crate::network::{Walkable, trace_back};
use crate::route::UncheckedRoute;

/// Up to this length, searching move by move is cheaper than looking for cycles.
const SHORT: u128 = 8;

/// The anchor of a vertex that no walk of the wanted length can touch.
const EXCLUDED: Vertex = Vertex::MAX;

/// A cycle for each anchor, listed so that it ends on the anchor.
type Cycles = HashMap<Vertex, Vec<Vertex>>;

/// A walk of exactly `moves`.
pub(crate) fn exactly(
    network: &Network,
    from: Vertex,
    to: Vertex,
    moves: u128,
    limits: Limits,
) -> Result<Option<UncheckedRoute>, Stopped> {
    let mut anchors = anchors(network, from, to, limits)?;
    if moves > SHORT {
        for (period, cycles) in shortest_cycles(network, &anchors, limits)? {
            let remainder = (moves % u128::from(period)) as u32;
            match through_anchor(network, &anchors, [from, to], &cycles, [remainder, period], limits)? {
                Some((path, anchor)) if path.len() as u128 - 1 <= moves => {
                    let route = UncheckedRoute::new(path.len() as u128 - 1, || {
                        path.into_iter().map(|at| network.vector(at)).collect()
                    });
                    let cycle: Vec<_> = cycles[&anchor].iter().copied().map(|at| network.vector(at)).collect();
                    return Ok(Some(route.padded(moves, &cycle)));
                }
                Some(_) => {}
                None => anchors
                    .iter_mut()
                    .filter(|anchor| cycles.contains_key(anchor))
                    .for_each(|anchor| *anchor = EXCLUDED),
            }
        }
    }
    let (mut levels, mut held) = (vec![vec![from]], 0);
    while levels.len() as u128 <= moves {
        let mut next = successors(network, &levels[levels.len() - 1], limits)?;
        next.retain(|&vertex| anchors[vertex as usize] != EXCLUDED);
        if next.is_empty() {
            return Ok(None);
        }
        next.shrink_to_fit();
        held += next.len() * 4 + 64;
        limits.afford(held)?;
        levels.push(next);
    }
    let is_at = |vertex, depth: usize| levels[depth].binary_search(&vertex).is_ok();
    let depth = levels.len() - 1;
    Ok(is_at(to, depth).then(|| trace_back(network, to, depth, is_at)))
}

/// The vertices that exactly `moves` lead to, ascending. Brent's cycle detection finds when the sets begin to repeat.
pub(crate) fn ends(network: &Network, from: Vertex, moves: u128, limits: Limits) -> Result<Vec<Vertex>, Stopped> {
    let (mut set, mut saved, mut saved_at) = (vec![from], vec![from], 0);
    let (mut made, mut last) = (0u128, moves);
    while made < last {
        set = successors(network, &set, limits)?;
        made += 1;
        if set == saved {
            last = made + (last - made) % (made - saved_at);
        } else if made.is_power_of_two() {
            (saved, saved_at) = (set.clone(), made);
        }
    }
    Ok(set)
}

/// The vertices one move from any in `set`, ascending.
fn successors(network: &Network, set: &[Vertex], limits: Limits) -> Result<Vec<Vertex>, Stopped> {
    limits.stop.check()?;
    let mut next: Vec<_> = set.iter().flat_map(|&at| network.successors(at)).collect();
    next.sort_unstable();
    next.dedup();
    Ok(next)
}

/// The anchor of each vertex's component, or [`EXCLUDED`] if the vertex lies on no walk from `from` to `to`.
fn anchors(network: &Network, from: Vertex, to: Vertex, limits: Limits) -> Result<Vec<Vertex>, Stopped> {
    let count = network.vertex_count() as usize;
    limits.afford(count * 16)?;
    let mut backwards = Bfs::<bool>::new(count);
    backwards.restart([to]);
    let mut turn = 0;
    while let Some((at, _)) = backwards.pop() {
        turn += 1;
        limits.stop.check_at(turn)?;
        network.before(at).for_each(|before| _ = backwards.reach(before, true));
    }
    let leads_to_goal = backwards.into_depths();
    let successor = |at: Vertex, index: usize| {
        let next = network.neighbours(at).iter().nth_back(index).copied();
        next.filter(|&next| leads_to_goal[next as usize] && network.leads(at, next))
    };
    let StrongComponents { component, roots } =
        StrongComponents::find(count, [from], |at| network.neighbours(at).len(), successor, limits.stop)?;
    Ok(component.into_iter().map(|index| roots.get(index as usize).copied().unwrap_or(EXCLUDED)).collect())
}

/// The shortest cycle through each anchor that lies on one, grouped by length.
fn shortest_cycles(network: &Network, anchors: &[Vertex], limits: Limits) -> Result<BTreeMap<u32, Cycles>, Stopped> {
    let (mut groups, mut parents) = (BTreeMap::<u32, Cycles>::new(), vec![0; anchors.len()]);
    let (mut bfs, mut turn) = (Bfs::<bool>::new(anchors.len()), 0);
    for anchor in (0..anchors.len() as Vertex).filter(|&vertex| anchors[vertex as usize] == vertex) {
        bfs.restart([anchor]);
        while let Some((at, _)) = bfs.pop() {
            turn += 1;
            limits.stop.check_at(turn)?;
            if network.leads(at, anchor) {
                let back = std::iter::successors(Some(at), |&at| Some(parents[at as usize]));
                let mut cycle: Vec<_> = [anchor].into_iter().chain(back.take_while(|&at| at != anchor)).collect();
                cycle.reverse();
                groups.entry(cycle.len() as u32).or_default().insert(anchor, cycle);
                break;
            }
            for next in network.successors(at) {
                if anchors[next as usize] == anchor && bfs.reach(next, true) {
                    parents[next as usize] = at;
                }
            }
        }
    }
    Ok(groups)
}

/// The shortest walk through an anchor of `cycles` whose length is `remainder` modulo `period`, and that anchor.
///
/// A state is a vertex, a length modulo `period`, and whether an anchor has been passed. There may be far too many for
/// the table of [`Bfs`], so this search keeps those that it meets in a hash set.
fn through_anchor(
    network: &Network,
    anchors: &[Vertex],
    [from, to]: [Vertex; 2],
    cycles: &Cycles,
    [remainder, period]: [u32; 2],
    limits: Limits,
) -> Result<Option<(Vec<Vertex>, Vertex)>, Stopped> {
    let start = (from, 0, cycles.contains_key(&from));
    let (mut seen, mut found, mut head) = (HashSet::from([start]), vec![(start, 0)], 0);
    while let Some(&((at, length, passed), _)) = found.get(head) {
        limits.afford(found.len() * 80)?;
        limits.stop.check_at(head)?;
        if (at, length, passed) == (to, remainder, true) {
            let back = std::iter::successors(Some(head), |&index| (index > 0).then(|| found[index].1));
            let mut path: Vec<_> = back.map(|index| found[index].0.0).collect();
            path.reverse();
            let anchor = path.iter().copied().find(|vertex| cycles.contains_key(vertex));
            return Ok(anchor.map(|anchor| (path, anchor)));
        }
        for next in network.successors(at).filter(|&next| anchors[next as usize] != EXCLUDED) {
            let state = (next, (length + 1) % period, passed || cycles.contains_key(&next));
            if seen.insert(state) {
                found.push((state, head));
            }
        }
        head += 1;
    }
    Ok(None)
}
