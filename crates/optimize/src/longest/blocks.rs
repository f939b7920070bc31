//! A bound and a long path from the *blocks* (biconnected components) of the graph.
//!
//! A cycle stays within one block. A path never returns to a block that it has left, so its blocks form a chain in the
//! block-cut tree. Within a block, neither has more edges than a maximum 2-matching.

use std::cmp::Reverse;

use fastrand::Rng;
use ktour_problem::Vertex;
use ktour_solve::Options;
use ktour_stop::Stopped;

use super::cycle::{self, End, Subgraph};
use super::matching::most_edges;
use crate::incumbent::{Abort, Context};

/// Raises the bound, and offers a path through the most promising blocks.
pub(super) fn search(context: &Context, options: &Options, rng: &mut Rng) -> Result<(), Abort> {
    let Context { instance, stop, .. } = context;
    stop.report("bounding", 0, None);
    if !instance.has_free_end() {
        return through_best_block(context, options, rng);
    }
    let (graph, root) = (instance.move_graph(), instance.start.or(instance.end).or(instance.required().next()));
    let blocks = graph.blocks(root.map_or(graph.vertices(), |root| root..root + 1), stop)?;
    // A count of colours is enough to choose the chain, and if the path meets that bound no better one is needed.
    let by_colours = |block: &[Vertex]| Ok(block.len() - instance.excess(block).unsigned_abs() as usize);
    let chain = best_chain(context, &blocks, by_colours)?;
    if cycle::keeps_rules(instance) {
        offer_chain(context, &chain, rng)?;
    }
    stop.check()?;
    // Neither bound implies the other, since two blocks may each count on both edges of a vertex that they share.
    if blocks.len() > 1 {
        context.raise_bound(i64::from(instance.count) - most_edges(graph.clone(), rng, stop)? as i64 - 1)?;
        stop.check()?;
    }
    best_chain(context, &blocks, |block| most_edges(graph.induced(&ascending(block)), rng, stop))?;
    // The ends of the chain may have been a poor choice, and a cycle needs none.
    if context.cost() - context.bound() > i64::from(instance.count / 100) {
        through_best_block(context, options, rng)?;
    }
    Ok(())
}

fn ascending(block: &[Vertex]) -> Vec<Vertex> {
    let mut block = block.to_vec();
    block.sort();
    block
}

/// Offers a cycle of the block with the largest 2-matching. If a path has two given ends, a bridge joins them. Unless
/// the path has a free end, that 2-matching also gives a bound.
fn through_best_block(context: &Context, options: &Options, rng: &mut Rng) -> Result<(), Abort> {
    let Context { instance, stop, .. } = context;
    let (required, ends) =
        (Vec::from_iter(instance.required()), instance.start.zip(instance.end).filter(|_| !instance.is_closed));
    let roots = required.first().map_or(0..instance.count, |&root| root..root + 1);
    let mut blocks = if instance.is_closed {
        instance.graph.blocks(roots, stop)?
    } else {
        let mut graph = instance.move_graph();
        if let Some((start, end)) = ends {
            graph.add_vertex(&[start.min(end), start.max(end)]);
        }
        graph.blocks(roots, stop)?
    };
    blocks.sort_by_key(|block| Reverse(block.len()));
    let (mut most, mut best) = (0, None);
    for mut block in blocks {
        if block.len() <= most.max(2) {
            break;
        }
        block.sort();
        block.pop_if(|&mut last| last == instance.count);
        if !instance.has_free_end() && !required.iter().all(|vertex| block.binary_search(vertex).is_ok()) {
            continue;
        }
        let (len, mut subgraph) = (block.len(), Subgraph::induced(instance, block));
        if let Some((start, end)) = ends {
            subgraph.open(
                instance,
                [start, end].map(|end| End { choices: subgraph.places([end]), colour: instance.colour(end) }),
                rng,
            );
        }
        let bridge = subgraph.graph.len() - len;
        let Some(matched) = subgraph.matched(context, rng)? else { continue };
        let squares = matched.bound(rng, stop)?.saturating_sub(bridge);
        if squares > most {
            (most, best) = (squares, Some(matched));
        }
    }
    if !instance.has_free_end() {
        context.raise_bound(i64::from(instance.count) - most as i64)?;
    }
    stop.check()?;
    match best.filter(|_| cycle::keeps_rules(instance)) {
        Some(best) if instance.arcs.len() > 1 => best.offer_by_solver(context, options, rng),
        Some(best) => best.offer(context, rng),
        None => Ok(()),
    }
}

/// A chain of blocks that leads down the block-cut tree: a bound on its moves, and the index of its first block.
type Descent = (usize, Option<usize>);

/// The chain of blocks that may hold the longest path with a free end, by dynamic programming over the block-cut tree.
/// It raises the bound. `edges_within` bounds the edges of a path within one block.
fn best_chain<'a>(
    context: &Context,
    blocks: &'a [Vec<Vertex>],
    mut edges_within: impl FnMut(&[Vertex]) -> Result<usize, Stopped>,
) -> Result<Vec<&'a [Vertex]>, Abort> {
    let instance = context.instance;
    // The best descent from each vertex, the block that follows each block in its own, and the best two that meet.
    let mut down: Vec<Descent> = vec![(0, None); instance.count as usize];
    let (mut next, mut best) = (Vec::new(), (0, [None; 2]));
    for (index, block) in blocks.iter().enumerate() {
        let (&top, below) = block.split_last().expect("a block has an edge");
        let [first, second] = (below.iter().map(|&vertex| down[vertex as usize]))
            .fold([(0, None); 2], |[first, second], other| [other.max(first), other.min(first).max(second)]);
        let edges = if block.len() == 2 { 1 } else { edges_within(block)?.min(below.len()) };
        let (own, other) = ((edges + first.0, Some(index)), second.max(down[top as usize]));
        best = best.max((own.0 + other.0, [own.1, other.1]));
        down[top as usize] = down[top as usize].max(own);
        next.push(first.1);
    }
    let from_end = |end: Vertex| (down[end as usize].0, [None, down[end as usize].1]);
    let (moves, heads) = instance.start.or(instance.end).map_or(best, from_end);
    context.raise_bound(i64::from(instance.count) - moves as i64 - 1)?;
    context.stop.check()?;
    let [one, other] = heads.map(|head| Vec::from_iter(std::iter::successors(head, |&index| next[index])));
    Ok(one.iter().rev().chain(&other).map(|&index| &blocks[index][..]).collect())
}

/// Offers a path from the first block of a chain to the last. A given end must be in the first.
fn offer_chain(context: &Context, chain: &[&[Vertex]], rng: &mut Rng) -> Result<(), Abort> {
    let (instance, Some(first), Some(last)) = (context.instance, chain.first(), chain.last()) else { return Ok(()) };
    let mut members = chain.concat();
    members.sort();
    let shared: Vec<_> = members.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
    members.dedup();
    let excess = instance.excess(&members);
    let unshared =
        |block: &[Vertex]| Vec::from_iter(block.iter().copied().filter(|v| shared.binary_search(v).is_err()));
    let choices = [instance.start.or(instance.end).map_or_else(|| unshared(first), |end| vec![end]), unshared(last)];
    // The colours of a path's squares add up to the mean of those of its ends.
    let [near, far] = choices.each_ref().map(|squares| {
        [-1, 0, 1].into_iter().filter(|&colour| squares.iter().any(|&square| instance.colour(square) == colour))
    });
    let far: Vec<_> = far.collect();
    let pairs = near.flat_map(|near| far.iter().map(move |&far| [near, far]));
    let Some(colours) = pairs.min_by_key(|[near, far]| (2 * excess - near - far).abs()) else { return Ok(()) };
    let mut subgraph = Subgraph::induced(instance, members);
    let ends = [0, 1].map(|side| {
        let fitting = choices[side].iter().copied().filter(|&square| instance.colour(square) == colours[side]);
        End { choices: subgraph.places(fitting), colour: colours[side] }
    });
    subgraph.required.extend(subgraph.places(shared));
    subgraph.open(instance, ends, rng);
    subgraph.offer(context, rng)
}
