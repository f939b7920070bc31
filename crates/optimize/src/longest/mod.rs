//! The bound on the longest path, and a long path to start from. Both come from the largest 2-matching of each block.

mod blocks;
mod matching;
mod ring;

use blocks::{blocks, induced};
use fastrand::Rng;
use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_solve::Options;
use matching::Matching;

use crate::exact::{Search, distances_to};
use crate::record::{Break, Referee};
use crate::space::{NONE, Space};

/// The graph without the outside.
fn moves(space: &Space) -> Graph {
    let slots = space.graph.slot_count();
    Graph::from_rows(space.count as usize, slots, |square, row| row.extend(space.around(square)))
}

/// Looks briefly for any path at all, so that there is an answer whenever the search is stopped.
pub(crate) fn first_path(referee: &Referee) -> Result<(), Break> {
    let space = referee.space;
    if let (Some(start), Some(end), false) = (space.start, space.end, space.is_closed()) {
        referee.offer(&downhill(space, start, &distances_to(space, end)), "exact")?;
    }
    let work = 20_000 + 8 * u64::from(space.count);
    // A long walk is a good start, but only a short one is likely to be symmetric by chance.
    for depth in [space.count as usize, 4, 8, 12] {
        if depth == space.count as usize || referee.cost() + 2 > space.count.into() {
            Search::probe(referee, depth, if depth < space.count as usize { 20 * work } else { work })?;
        }
    }
    Ok(())
}

/// A shortest path from `start` to where `distances` are measured from, or just `start` if there is none.
fn downhill(space: &Space, start: Vertex, distances: &[u32]) -> Vec<Vertex> {
    let nearer = |&at: &Vertex| {
        let wanted = distances[at as usize].checked_sub(1).filter(|_| distances[at as usize] != NONE)?;
        space.around(at).iter().copied().find(|&next| distances[next as usize] == wanted && space.leads(at, next))
    };
    std::iter::successors(Some(start), nearer).collect()
}

/// Raises the bound, and offers a path round the block that has most room.
pub(crate) fn by_blocks(referee: &Referee, options: &Options, rng: &mut Rng) -> Result<(), Break> {
    let Referee { space, stop, .. } = referee;
    stop.report("bounding", 0, None);
    let mut graph = moves(space);
    let mut required: Vec<_> = space.required().collect();
    let ends = space.start.zip(space.end).filter(|_| !space.is_closed());
    if let Some((start, end)) = ends {
        // A path between two given ends is a circuit through a bridge, whose length keeps the graph's two colours.
        let differ = space.colours.as_ref().is_some_and(|colours| colours[start as usize] != colours[end as usize]);
        let near = if differ { graph.add_vertex(&[start]) } else { start };
        required.push(graph.add_vertex(&[near.min(end), near.max(end)]));
        required.push(near);
    }
    required.sort_unstable();
    required.dedup();
    let (is_circuit, bridge) = (space.is_closed() || ends.is_some(), graph.len() - space.count as usize);
    let root = space.start.or(space.end).or(required.first().copied());
    // The most moves of a path that leads down from each vertex, and of any path.
    let (mut down, mut longest) = (vec![0; graph.len()], 0);
    let mut roomiest = (0, Vec::new());
    for mut block in blocks(&graph, root.map_or(graph.vertices(), |root| root..root + 1), stop)? {
        let (&top, below) = block.split_last().expect("a block has an edge");
        let deepest = below.iter().map(|&vertex| down[vertex as usize]);
        let [first, second] =
            deepest.fold([0; 2], |[first, second], next| [next.max(first), next.min(first).max(second)]);
        block.sort_unstable();
        if is_circuit && !required.iter().all(|vertex| block.binary_search(vertex).is_ok()) {
            continue;
        }
        let edges = if block.len() == 2 { 1 } else { Matching::bound(&induced(&graph, &block), rng, stop)? };
        let within = edges.min(block.len() - 1);
        longest = (within + first + second.max(down[top as usize])).max(longest);
        down[top as usize] = down[top as usize].max(within + first);
        if block.len() > 2 && edges > roomiest.0 {
            roomiest = (edges, block);
        }
    }
    let squares = match space.start.or(space.end) {
        _ if is_circuit => roomiest.0.saturating_sub(bridge),
        Some(end) => down[end as usize] + 1,
        None => longest + 1,
    };
    referee.raise(i64::from(space.count) - squares as i64)?;
    stop.check()?;
    if space.is_directed() || !space.image.is_empty() || !space.clues.is_empty() || roomiest.1.is_empty() {
        return Ok(());
    }
    ring::offer(referee, &graph, &roomiest.1, &required, options, rng)
}
