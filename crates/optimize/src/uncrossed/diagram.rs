//! A decision diagram of the uncrossed sets of moves in which every square but the ends has two moves or none.
//!
//! It has a layer of frontiers for each cell. Such a set may have any number of cycles, so the most moves below a node
//! are an upper bound for a path. A layer that grows too wide keeps its most promising nodes, which makes the diagram
//! *restricted* (Bergman and others 2016). It then holds only some of the sets, and bounds nothing.

use ktour_stop::{Stop, Stopped};
use rustc_hash::FxHashMap;

use super::beam;
use super::frontier::{Choice, Frontier, Sweep};

/// An arc packs the number of its node and its choice into one word.
const CHOICE_BITS: u32 = 4;

/// The widest layer whose successors can all be numbered in an arc.
pub(super) const MAX_WIDTH: u64 = 1 << 24;

/// In place of a number of moves, for a node from which no arcs lead to the last layer.
const DEAD: i32 = i32::MIN / 2;

pub(super) struct Diagram {
    layers: Vec<Layer>,
    is_exact: bool,
}

#[derive(Default)]
struct Layer {
    /// Where the arcs of each node begin, and where the last one's end.
    firsts: Vec<u32>,
    arcs: Vec<u32>,
    /// For each node, the most moves on any way to the last layer.
    bounds: Vec<i32>,
}

impl Layer {
    fn arcs(&self, node: usize) -> impl Iterator<Item = (Choice, u32)> {
        let arcs = &self.arcs[self.firsts[node] as usize..self.firsts[node + 1] as usize];
        arcs.iter().map(|arc| ((arc % (1 << CHOICE_BITS)) as Choice, arc >> CHOICE_BITS))
    }

    /// Drops the arcs to all but the `kept` of `count` nodes, and renumbers those.
    fn restrict(&mut self, kept: &[u32], count: usize) {
        let mut numbers = vec![None; count];
        (0..).zip(kept).for_each(|(new, &old)| numbers[old as usize] = Some(new));
        let mut restricted = Self { firsts: vec![0], ..Self::default() };
        for node in 0..self.firsts.len() - 1 {
            restricted.arcs.extend(self.arcs(node).filter_map(|(choice, to)| Some(arc(choice, numbers[to as usize]?))));
            restricted.firsts.push(restricted.arcs.len() as u32);
        }
        *self = restricted;
    }
}

fn arc(choice: Choice, to: u32) -> u32 {
    to << CHOICE_BITS | u32::from(choice)
}

impl Diagram {
    /// Builds the diagram with at most `width` nodes in a layer.
    pub fn new(sweep: &Sweep, width: usize, stop: &Stop) -> Result<Self, Stopped> {
        let mut diagram = Self { layers: Vec::new(), is_exact: true };
        // Each node comes with the most moves on any way to it.
        let (mut nodes, mut numbers) = (vec![(sweep.start(), 0)], FxHashMap::<Frontier, u32>::default());
        for cell in 0..sweep.len() {
            stop.report("bounding uncrossed paths", cell as u64, Some(sweep.len() as u64));
            let (step, mut layer) = (sweep.step(cell), Layer { firsts: vec![0], ..Layer::default() });
            let mut next: Vec<(Frontier, i32)> = Vec::with_capacity(2 * nodes.len());
            numbers.clear();
            for (turn, &(frontier, moves)) in nodes.iter().enumerate() {
                stop.check_at(turn)?;
                step.each_choice(frontier, |choice, frontier| {
                    let moves = moves + choice.count_ones() as i32;
                    let number = *numbers.entry(frontier).or_insert(next.len() as u32);
                    match next.get_mut(number as usize) {
                        Some((_, most)) => *most = moves.max(*most),
                        None => next.push((frontier, moves)),
                    }
                    layer.arcs.push(arc(choice, number));
                });
                layer.firsts.push(layer.arcs.len() as u32);
            }
            if next.len() > width {
                let scores = Vec::from_iter(next.iter().map(|(frontier, moves)| 16 * moves + frontier.promise()));
                let kept = beam::best(&scores, width);
                layer.restrict(&kept, next.len());
                (next, diagram.is_exact) = (kept.iter().map(|&node| next[node as usize]).collect(), false);
            }
            layer.firsts.shrink_to_fit();
            layer.arcs.shrink_to_fit();
            diagram.layers.push(layer);
            nodes = next;
        }
        diagram.layers.push(Layer { bounds: vec![0; nodes.len()], ..Layer::default() });
        for cell in (0..sweep.len()).rev() {
            stop.check()?;
            let (layer, below) = (&diagram.layers[cell], &diagram.layers[cell + 1].bounds);
            let through = |(choice, to): (Choice, u32)| choice.count_ones() as i32 + below[to as usize];
            let bounds = (0..layer.firsts.len() - 1).map(|node| layer.arcs(node).map(through).max().unwrap_or(DEAD));
            diagram.layers[cell].bounds = bounds.collect();
        }
        Ok(diagram)
    }

    /// Whether it holds every set of moves.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The choices at a node of a cell's layer, each with the node that it leads to and the most moves below that.
    pub fn arcs(&self, cell: usize, node: u32) -> impl Iterator<Item = (Choice, u32, i32)> {
        let below = &self.layers[cell + 1].bounds;
        self.layers[cell].arcs(node as usize).map(|(choice, to)| (choice, to, below[to as usize]))
    }
}
