//! What only the search for the longest path needs: a first path, an upper bound on the length, and a long path to
//! start annealing from.
//!
//! The last two come from the *blocks* (biconnected components) of the graph. A cycle stays within one block, and a
//! path never returns to a block that it has left. Within a block, no path has more edges than a maximum 2-matching.

mod cycle;
mod matching;
mod tour;

use fastrand::Rng;
use ktour_graph::Graph;
use ktour_solve::Options;
use matching::Matching;
pub(crate) use tour::TourSearch;

use crate::branch::BranchAndBound;
use crate::incumbent::{Abort, Context};

/// Does all that comes before the portfolio.
pub(crate) fn begin(context: &Context, tour_search: &mut TourSearch, options: &Options) -> Result<(), Abort> {
    first_path(context)?;
    // An attempt that may never return waits for its turn in the portfolio, which comes after the bound.
    if tour_search.keeps_budget() {
        tour_search.run(context, 0)?;
    }
    context.stop.check()?;
    by_blocks(context, options)
}

/// Looks briefly for any path at all, so that there is an answer whenever the search is stopped.
fn first_path(context: &Context) -> Result<(), Abort> {
    let instance = context.instance;
    if let (Some(start), Some(end), false) = (instance.start, instance.end, instance.is_closed) {
        context.offer(&instance.shortest_path(start, &instance.distances_to(end)), "exact")?;
    }
    let (count, work) = (instance.count as usize, 20_000 + 8 * u64::from(instance.count));
    // A long path is a good start, but only a short one is likely to be symmetric by chance.
    for depth in [count, 4, 8, 12] {
        if depth == count || context.cost() + 2 > instance.count.into() {
            BranchAndBound::probe(context, depth, if depth < count { 20 * work } else { work })?;
        }
    }
    Ok(())
}

/// Bounds the length, and offers a path through the block with the largest 2-matching.
fn by_blocks(context: &Context, options: &Options) -> Result<(), Abort> {
    let (Context { instance, stop, .. }, rng) = (context, &mut Rng::with_seed(options.seed));
    stop.report("bounding", 0, None);
    let without_outside = |square, row: &mut Vec<_>| row.extend(instance.around(square));
    let mut graph = Graph::from_rows(instance.count as usize, instance.graph.slot_count(), without_outside);
    let mut required: Vec<_> = instance.required().collect();
    let ends = instance.start.zip(instance.end).filter(|_| !instance.is_closed);
    if let Some((start, end)) = ends {
        // A path between two given ends becomes a cycle through a *bridge* of one or two new vertices, whichever keeps
        // the graph bipartite.
        let differ = instance.colours.as_ref().is_some_and(|colours| colours[start as usize] != colours[end as usize]);
        let near = if differ { graph.add_vertex(&[start]) } else { start };
        required.push(graph.add_vertex(&[near.min(end), near.max(end)]));
        required.push(near);
    }
    required.sort_unstable();
    required.dedup();
    let (is_cycle, bridge) = (instance.is_closed || ends.is_some(), graph.len() - instance.count as usize);
    let root = instance.start.or(instance.end).or(required.first().copied());
    // A dynamic program over the tree of blocks bounds the moves of a path that leads down from each vertex, and the
    // moves of any path.
    let (mut down, mut longest) = (vec![0; graph.len()], 0);
    let mut largest = (0, Vec::new());
    for mut block in graph.blocks(root.map_or(graph.vertices(), |root| root..root + 1), stop)? {
        let (&top, below) = block.split_last().expect("a block has an edge");
        let deepest = below.iter().map(|&vertex| down[vertex as usize]);
        let [first, second] =
            deepest.fold([0; 2], |[first, second], next| [next.max(first), next.min(first).max(second)]);
        block.sort_unstable();
        if is_cycle && !required.iter().all(|vertex| block.binary_search(vertex).is_ok()) {
            continue;
        }
        let edges = if block.len() == 2 { 1 } else { Matching::bound(graph.induced(&block), rng, stop)? };
        let within = edges.min(block.len() - 1);
        longest = (within + first + second.max(down[top as usize])).max(longest);
        down[top as usize] = down[top as usize].max(within + first);
        if block.len() > 2 && edges > largest.0 {
            largest = (edges, block);
        }
    }
    let squares = match instance.start.or(instance.end) {
        _ if is_cycle => largest.0.saturating_sub(bridge),
        Some(end) => down[end as usize] + 1,
        None => longest + 1,
    };
    context.raise_bound(i64::from(instance.count) - squares as i64)?;
    stop.check()?;
    if instance.is_directed || !instance.image.is_empty() || !instance.clues.is_empty() || largest.1.is_empty() {
        return Ok(());
    }
    cycle::offer(context, &graph, &largest.1, &required, options, rng)
}
