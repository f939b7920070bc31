//! Shortest walks in a graph, of any parity or of a given one.

use ktour_graph::{Bfs, UNREACHED};
use ktour_problem::{Network, Vertex};
use ktour_stop::Stopped;

use crate::limits::Limits;
use crate::route::{Parity, UncheckedRoute};
use crate::terrain::Vector;

pub(crate) fn vector(vertex: Vertex) -> Vector {
    [0, vertex.into()]
}

pub(crate) fn predecessors(network: &Network, to: Vertex) -> impl Iterator<Item = Vertex> + '_ {
    network.neighbours(to).iter().copied().filter(move |&from| network.leads(from, to))
}

/// The fewest moves to each vertex, or [`UNREACHED`]. With two `layers` the search is of the bipartite double cover,
/// and the table of even walks is followed by that of odd ones.
pub(crate) fn distances(network: &Network, from: Vertex, layers: u32, limits: Limits) -> Result<Vec<u32>, Stopped> {
    let count = network.vertex_count() as u32;
    limits.afford((count * layers) as usize * 8)?;
    let offset = |depth: u32| (depth & (layers - 1)) * count;
    let mut bfs: Bfs = Bfs::new((count * layers) as usize);
    bfs.restart([from]);
    let mut turn = 0;
    while let Some((state, depth)) = bfs.pop() {
        turn += 1;
        limits.stop.check_at(turn)?;
        network.successors(state - offset(depth)).for_each(|next| _ = bfs.reach(offset(depth + 1) + next, depth + 1));
    }
    Ok(bfs.into_depths())
}

/// Follows a walk of `moves` back from `to`. `is_at(vertex, depth)` says whether `depth` moves reach the vertex.
pub(crate) fn trace_back(
    network: &Network,
    to: Vertex,
    moves: usize,
    is_at: impl Fn(Vertex, usize) -> bool,
) -> UncheckedRoute {
    let nearer = |&(at, left): &(Vertex, usize)| {
        let left = left.checked_sub(1)?;
        predecessors(network, at).find(|&before| is_at(before, left)).map(|before| (before, left))
    };
    UncheckedRoute::new(moves as u128, || {
        let mut path: Vec<_> = std::iter::successors(Some((to, moves)), nearer).map(|(at, _)| vector(at)).collect();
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
    limits: Limits,
) -> Result<Option<UncheckedRoute>, Stopped> {
    let (count, layers) = (network.vertex_count() as u32, 1 + u32::from(parity.is_some()));
    let table = distances(network, from, layers, limits)?;
    let distance = |vertex: Vertex, parity: u32| table[(parity % layers * count + vertex) as usize];
    let moves = distance(to, parity.unwrap_or(0).into());
    let is_at = |vertex, depth: usize| distance(vertex, depth as u32) == depth as u32;
    Ok((moves != UNREACHED).then(|| trace_back(network, to, moves as usize, is_at)))
}
