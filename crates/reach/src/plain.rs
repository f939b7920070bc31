//! Breadth-first search of a graph, vertex by vertex.

use ktour_problem::{Network, Vertex};
use ktour_stop::Stopped;

use crate::walk::{Parity, Walk};
use crate::{Budget, Place};

/// The distance of what cannot be reached.
pub(crate) const FAR: u32 = u32::MAX;

pub(crate) fn place(vertex: Vertex) -> Place {
    [0, vertex.into()]
}

pub(crate) fn predecessors(network: &Network, to: Vertex) -> impl Iterator<Item = Vertex> + '_ {
    network.neighbours(to).iter().copied().filter(move |&from| network.leads(from, to))
}

/// The fewest moves to each vertex. With `by_parity` there are two tables: of even walks, and of odd ones.
pub(crate) fn distances(
    network: &Network,
    from: Vertex,
    by_parity: bool,
    budget: Budget,
) -> Result<Vec<Vec<u32>>, Stopped> {
    let (count, layers) = (network.vertex_count() as usize, 1 + usize::from(by_parity));
    budget.afford(count * 8 * layers)?;
    let mut tables = vec![vec![FAR; count]; layers];
    tables[0][from as usize] = 0;
    let (mut frontier, mut next, mut depth, mut turn) = (vec![from], Vec::new(), 0, 0);
    while !frontier.is_empty() {
        depth += 1;
        let table = &mut tables[depth as usize % layers];
        for to in frontier.drain(..).flat_map(|at| network.successors(at)) {
            turn += 1;
            budget.stop.check_at(turn)?;
            if table[to as usize] == FAR {
                table[to as usize] = depth;
                next.push(to);
            }
        }
        std::mem::swap(&mut frontier, &mut next);
    }
    Ok(tables)
}

/// The walk of `moves` that ends on `to`, where `is_at(vertex, depth)` tells what each number of moves reaches.
pub(crate) fn trace(network: &Network, to: Vertex, moves: usize, is_at: impl Fn(Vertex, usize) -> bool) -> Walk {
    let nearer = |&(at, left): &(Vertex, usize)| {
        let left = left.checked_sub(1)?;
        predecessors(network, at).find(|&before| is_at(before, left)).map(|before| (before, left))
    };
    Walk::new(moves as u128, || {
        let mut path: Vec<_> = std::iter::successors(Some((to, moves)), nearer).map(|(at, _)| place(at)).collect();
        path.reverse();
        path
    })
}

/// The shortest walk of that parity.
pub(crate) fn shortest(
    network: &Network,
    from: Vertex,
    to: Vertex,
    parity: Parity,
    budget: Budget,
) -> Result<Option<Walk>, Stopped> {
    let tables = distances(network, from, parity.is_some(), budget)?;
    let moves = tables[usize::from(parity.unwrap_or(0))][to as usize];
    let is_at = |vertex: Vertex, depth: usize| tables[depth % tables.len()][vertex as usize] == depth as u32;
    Ok((moves != FAR).then(|| trace(network, to, moves as usize, is_at)))
}
