//! Checks the obstructions that count edges or subtours over the whole graph.

use ktour_problem::Vertex;

use super::edge_states::{EdgeState, EdgeStates};

/// Whether weights on vertices and on cuts show that there is no Hamiltonian cycle.
///
/// An edge weighs the sum of its ends and of the cuts that it leaves. A Hamiltonian cycle has two edges at each vertex
/// and at least two that leave each cut, so it weighs at least twice the total of the weights. Here the forced and the
/// positive edges together weigh less.
pub(super) fn outweigh(states: &EdgeStates, weights: &[(Vertex, i64)], cuts: &[(Vec<Vertex>, u32)]) -> bool {
    let graph = states.graph();
    let is_proper = |set: &[Vertex]| graph.require_set(set).is_ok() && (1..graph.len()).contains(&set.len());
    let weighted: Vec<_> = weights.iter().map(|&(vertex, _)| vertex).collect();
    if graph.require_set(&weighted).is_err() || !cuts.iter().all(|(set, _)| is_proper(set)) {
        return false;
    }
    // Each edge's weight is the sum of its entries in the rows of its two ends.
    let neighbours = states.all_neighbours();
    let mut rows: Vec<_> = neighbours.iter().map(|row| vec![0i128; row.len()]).collect();
    let mut total = 0;
    for &(vertex, weight) in weights {
        total += i128::from(weight);
        rows[vertex as usize].fill(weight.into());
    }
    for (set, weight) in cuts {
        total += i128::from(*weight);
        for &member in set {
            let row = neighbours[member as usize].iter().zip(&mut rows[member as usize]);
            row.filter(|(other, _)| set.binary_search(other).is_err()).for_each(|(_, sum)| *sum += i128::from(*weight));
        }
    }
    let mut most = 0;
    for a in graph.vertices() {
        for (&b, own) in neighbours[a as usize].iter().zip(&rows[a as usize]).filter(|&(&b, _)| a < b) {
            let weight = own + rows[b as usize][neighbours[b as usize].partition_point(|&other| other < a)];
            most += if states.state(a, b) == EdgeState::Forced { weight } else { weight.max(0) };
        }
    }
    most < 2 * total
}

/// Whether two disjoint sets violate Tutte's condition for a 2-factor (1952). Only open edges count, and a vertex
/// *lacks* two less its forced edges.
///
/// The `needy` get edges from the `supply`, at most what that lacks, and otherwise one from each edge to a vertex not in
/// the supply. A component of the rest is odd if what it lacks and its edges to the needy add up to an odd number. It
/// must then leave one of those edges unused or take one from the supply, so it costs the needy one.
pub(super) fn violate_tutte(states: &EdgeStates, needy: &[Vertex], supply: &[Vertex]) -> bool {
    let graph = states.graph();
    let mut both = [needy, supply].concat();
    both.sort_unstable();
    if [needy, supply, &both].iter().any(|set| graph.require_set(set).is_err()) {
        return false;
    }
    let lacks = |vertex| 2 - states.neighbours_by(vertex, EdgeState::Forced).len() as i64;
    let open_into = |vertex, holds: &dyn Fn(&Vertex) -> bool| {
        states.neighbours_by(vertex, EdgeState::Open).into_iter().filter(holds).count() as i64
    };
    let mut slack: i64 = supply.iter().map(|&vertex| lacks(vertex)).sum();
    for &vertex in needy {
        slack += open_into(vertex, &|other| supply.binary_search(other).is_err()) - lacks(vertex);
    }
    let mut is_seen = vec![false; graph.len()];
    both.iter().for_each(|&vertex| is_seen[vertex as usize] = true);
    for first in graph.vertices() {
        let (mut waiting, mut sum) = (vec![first], 0);
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[vertex as usize], true) {
                sum += lacks(vertex) + open_into(vertex, &|other| needy.binary_search(other).is_ok());
                waiting.extend(states.neighbours_by(vertex, EdgeState::Open));
            }
        }
        slack -= sum.rem_euclid(2);
    }
    slack < 0
}

/// Whether every 2-factor has an even number of subtours, by Rankin's argument (1948).
///
/// Each vertex must have two forced edges and no open one, or else one forced edge and two open ones. The open edges
/// then form disjoint cycles, and a 2-factor takes every second edge of each. The vertices on those cycles must divide
/// into *tails* and *heads*, so that each open edge and each path of forced edges joins one of either kind. A 2-factor
/// is then a permutation of the paths, and taking the other edges of a cycle with k tails multiplies it by a k-cycle. If
/// every k is odd, all the permutations have one sign, and so one 2-factor gives the parity of all.
pub(super) fn has_even_subtours(states: &EdgeStates) -> bool {
    let graph = states.graph();
    let [open, forced]: [Vec<_>; 2] = [EdgeState::Open, EdgeState::Forced]
        .map(|state| graph.vertices().map(|vertex| states.neighbours_by(vertex, state)).collect());
    if !open.iter().zip(&forced).all(|(open, forced)| matches!((open.len(), forced.len()), (0, 2) | (2, 1))) {
        return false;
    }
    let onward =
        |rows: &[Vec<Vertex>], before: Vertex, at: Vertex| rows[at as usize][0] ^ rows[at as usize][1] ^ before;
    let far_end = |start: Vertex| {
        let (mut before, mut at) = (start, forced[start as usize][0]);
        while forced[at as usize].len() == 2 {
            (before, at) = (at, onward(&forced, before, at));
        }
        at
    };
    let joints: Vec<_> = graph.vertices().filter(|&vertex| !open[vertex as usize].is_empty()).collect();
    let mut is_tail = vec![None; graph.len()];
    for &first in &joints {
        let mut waiting = vec![(first, is_tail[first as usize].unwrap_or(true))];
        while let Some((joint, kind)) = waiting.pop() {
            match is_tail[joint as usize].replace(kind) {
                None => waiting.extend(open[joint as usize].iter().chain([&far_end(joint)]).map(|&to| (to, !kind))),
                Some(earlier) if earlier != kind => return false,
                Some(_) => {}
            }
        }
    }
    // Going round each cycle gives each of its tails a head, and so a successor: the tail at the far end of that head.
    let tails: Vec<_> = joints.into_iter().filter(|&joint| is_tail[joint as usize] == Some(true)).collect();
    let mut successors = vec![None; graph.len()];
    for &first in &tails {
        let (mut tail, mut head, mut count) = (first, open[first as usize][0], 0);
        while successors[tail as usize].is_none() {
            successors[tail as usize] = Some(far_end(head));
            let next = onward(&open, tail, head);
            (tail, head, count) = (next, onward(&open, head, next), count + 1);
        }
        if count > 0 && count % 2 == 0 {
            return false;
        }
    }
    let mut subtours = 0;
    for mut tail in tails {
        subtours += usize::from(successors[tail as usize].is_some());
        while let Some(next) = successors[tail as usize].take() {
            tail = next;
        }
    }
    subtours > 0 && subtours % 2 == 0
}
