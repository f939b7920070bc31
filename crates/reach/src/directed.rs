//! Walks of an exact length in a directed graph, where a move cannot be taken back to waste time.
//!
//! Choose an *anchor* in each strongly connected part, with a circuit of `c` moves through it. A walk through the
//! anchor that is short of the length by a multiple of `c` is padded with that circuit. If no walk through the anchor
//! has the right remainder, no walk of the length touches its part, since `c` detours to the anchor would keep the
//! remainder. What this leaves open has a length below `2 × c × vertices`, and is searched move by move.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use ktour_problem::{Network, Vertex};
use ktour_stop::Stopped;

use crate::Budget;
use crate::plain::{self, FAR, place, predecessors};
use crate::walk::Walk;

/// Up to this length the search move by move is the cheaper.
const SHORT: u128 = 8;

/// The circuit of each anchor, listed so that it ends on the anchor.
type Circuits = HashMap<Vertex, Vec<Vertex>>;

/// A walk of exactly `moves`.
pub(crate) fn exactly(
    network: &Network,
    from: Vertex,
    to: Vertex,
    moves: u128,
    budget: Budget,
) -> Result<Option<Walk>, Stopped> {
    let mut parts = parts(network, from, to, budget)?;
    if moves > SHORT {
        for (period, circuits) in circuits(network, &parts, budget)? {
            let remainder = (moves % u128::from(period)) as u32;
            match through_anchor(network, &parts, [from, to], &circuits, [remainder, period], budget)? {
                Some((path, anchor)) if path.len() as u128 - 1 <= moves => {
                    let walk = Walk::new(path.len() as u128 - 1, || path.into_iter().map(place).collect());
                    let circuit: Vec<_> = circuits[&anchor].iter().copied().map(place).collect();
                    return Ok(Some(walk.padded(moves, &circuit)));
                }
                Some(_) => {}
                None => parts.iter_mut().filter(|part| circuits.contains_key(part)).for_each(|part| *part = FAR),
            }
        }
    }
    let (mut levels, mut held) = (vec![vec![from]], 0);
    while levels.len() as u128 <= moves {
        let mut next = step(network, &levels[levels.len() - 1], budget)?;
        next.retain(|&vertex| parts[vertex as usize] != FAR);
        if next.is_empty() {
            return Ok(None);
        }
        next.shrink_to_fit();
        held += next.len() * 4 + 64;
        budget.afford(held)?;
        levels.push(next);
    }
    let is_at = |vertex, depth: usize| levels[depth].binary_search(&vertex).is_ok();
    Ok(is_at(to, levels.len() - 1).then(|| plain::trace(network, to, levels.len() - 1, is_at)))
}

/// The vertices that exactly `moves` lead to, ascending. Brent's method finds when the sets begin to repeat.
pub(crate) fn ends(network: &Network, from: Vertex, moves: u128, budget: Budget) -> Result<Vec<Vertex>, Stopped> {
    let (mut set, mut saved, mut saved_at) = (vec![from], vec![from], 0);
    let (mut made, mut last) = (0u128, moves);
    while made < last {
        set = step(network, &set, budget)?;
        made += 1;
        if set == saved {
            last = made + (last - made) % (made - saved_at);
        } else if made.is_power_of_two() {
            (saved, saved_at) = (set.clone(), made);
        }
    }
    Ok(set)
}

fn step(network: &Network, set: &[Vertex], budget: Budget) -> Result<Vec<Vertex>, Stopped> {
    budget.stop.check()?;
    let mut next: Vec<_> = set.iter().flat_map(|&at| network.successors(at)).collect();
    next.sort_unstable();
    next.dedup();
    Ok(next)
}

/// Kosaraju's algorithm: the anchor of each vertex's part, or `FAR` if it lies on no walk from `from` to `to`.
fn parts(network: &Network, from: Vertex, to: Vertex, budget: Budget) -> Result<Vec<Vertex>, Stopped> {
    let count = network.vertex_count() as usize;
    budget.afford(count * 16)?;
    let (mut useful, mut pending, mut turn) = (vec![false; count], vec![to], 0);
    let mut poll = || {
        turn += 1;
        budget.stop.check_at(turn)
    };
    while let Some(at) = pending.pop() {
        poll()?;
        if !std::mem::replace(&mut useful[at as usize], true) {
            pending.extend(predecessors(network, at));
        }
    }
    let (mut entered, mut finished, mut stack) = (vec![false; count], Vec::new(), vec![(from, false)]);
    while let Some((at, leaving)) = stack.pop() {
        poll()?;
        if leaving {
            finished.push(at);
        } else if useful[at as usize] && !std::mem::replace(&mut entered[at as usize], true) {
            stack.push((at, true));
            stack.extend(network.successors(at).map(|next| (next, false)));
        }
    }
    let mut parts = vec![FAR; count];
    for &anchor in finished.iter().rev() {
        pending.push(anchor);
        while let Some(at) = pending.pop() {
            poll()?;
            if entered[at as usize] && parts[at as usize] == FAR {
                parts[at as usize] = anchor;
                pending.extend(predecessors(network, at));
            }
        }
    }
    Ok(parts)
}

/// The shortest circuit through each anchor that has one, grouped by length.
fn circuits(network: &Network, parts: &[Vertex], budget: Budget) -> Result<BTreeMap<u32, Circuits>, Stopped> {
    let (mut groups, mut before, mut turn) = (BTreeMap::<u32, Circuits>::new(), vec![FAR; parts.len()], 0);
    for anchor in (0..parts.len() as Vertex).filter(|&vertex| parts[vertex as usize] == vertex) {
        let mut queue = VecDeque::from([anchor]);
        while let Some(at) = queue.pop_front().filter(|_| before[anchor as usize] == FAR) {
            turn += 1;
            budget.stop.check_at(turn)?;
            for next in network.successors(at) {
                if parts[next as usize] == anchor && before[next as usize] == FAR {
                    before[next as usize] = at;
                    queue.push_back(next);
                }
            }
        }
        if before[anchor as usize] != FAR {
            let back = |&at: &Vertex| Some(before[at as usize]).filter(|&before| before != anchor);
            let mut circuit: Vec<_> = std::iter::successors(Some(anchor), back).collect();
            circuit.reverse();
            groups.entry(circuit.len() as u32).or_default().insert(anchor, circuit);
        }
    }
    Ok(groups)
}

/// The shortest walk whose length leaves `remainder`, through one of the anchors, and that anchor.
fn through_anchor(
    network: &Network,
    parts: &[Vertex],
    [from, to]: [Vertex; 2],
    circuits: &Circuits,
    [remainder, period]: [u32; 2],
    budget: Budget,
) -> Result<Option<(Vec<Vertex>, Vertex)>, Stopped> {
    let start = (from, 0, circuits.contains_key(&from));
    let (mut seen, mut found, mut head) = (HashSet::from([start]), vec![(start, 0)], 0);
    while let Some(&((at, length, passed), _)) = found.get(head) {
        budget.poll(head, found.len() * 80)?;
        if (at, length, passed) == (to, remainder, true) {
            let back = std::iter::successors(Some(head), |&index| (index > 0).then(|| found[index].1));
            let mut path: Vec<_> = back.map(|index| found[index].0.0).collect();
            path.reverse();
            let anchor = path.iter().copied().find(|vertex| circuits.contains_key(vertex));
            return Ok(anchor.map(|anchor| (path, anchor)));
        }
        for next in network.successors(at).filter(|&next| parts[next as usize] != FAR) {
            let state = (next, (length + 1) % period, passed || circuits.contains_key(&next));
            if seen.insert(state) {
                found.push((state, head));
            }
        }
        head += 1;
    }
    Ok(None)
}
