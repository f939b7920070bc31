//! Sequences of distinct numbers, or *items*, that can be split, concatenated and reversed in logarithmic time.
//!
//! A sequence is a randomised binary search tree (Martínez and Roura 1998) ordered by position. Each node holds a run
//! of consecutive items, so memory grows with the number of splits and not with the number of items.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;

/// A sequence, named by its root. The name lapses when the sequence is split or concatenated.
pub(super) type SequenceId = u32;

/// The empty sequence.
pub(super) const EMPTY: SequenceId = 0;

#[derive(Clone, Debug, Default)]
struct Node {
    run: Range<u32>,
    /// Whether the run is read from its end.
    backward: bool,
    /// Whether the whole subtree is reversed. The reversal is pushed down to the children only when they are detached.
    is_reversed: bool,
    children: [SequenceId; 2],
    parent: SequenceId,
    /// The number of items in the subtree.
    items: u32,
    /// The number of nodes in the subtree.
    nodes: u32,
}

/// A set of sequences over distinct items.
#[derive(Debug)]
pub(super) struct Sequences {
    nodes: Vec<Node>,
    /// The node of each run, by its lowest item.
    runs: BTreeMap<u32, SequenceId>,
    rng: Rng,
}

impl Sequences {
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], runs: BTreeMap::new(), rng: Rng::with_seed(0) }
    }

    /// A sequence of these runs, each with whether it is read from its end.
    pub fn add_runs(&mut self, runs: &[(Range<u32>, bool)]) -> SequenceId {
        let (before, [(run, backward), after @ ..]) = runs.split_at(runs.len() / 2) else { return EMPTY };
        let root = self.add(run.clone());
        self.nodes[root as usize].backward = *backward;
        let children = [self.add_runs(before), self.add_runs(after)];
        self.attach(root, children)
    }

    /// A sequence of these items in ascending order.
    fn add(&mut self, run: Range<u32>) -> SequenceId {
        let sequence = self.nodes.len() as SequenceId;
        self.runs.insert(run.start, sequence);
        self.nodes.push(Node { items: run.len() as u32, nodes: 1, run, ..Node::default() });
        sequence
    }

    pub fn len(&self, sequence: SequenceId) -> u32 {
        self.nodes[sequence as usize].items
    }

    /// The sequence that holds `item`, and the position of `item` in it.
    pub fn locate(&self, item: u32) -> (SequenceId, u32) {
        let (_, &(mut at)) = self.runs.range(..=item).next_back().expect("every item is in a run");
        let mut node = &self.nodes[at as usize];
        let within = if node.backward { node.run.end - 1 - item } else { item - node.run.start };
        let mut position = self.len(node.children[0]) + within;
        loop {
            if node.is_reversed {
                position = node.items - 1 - position;
            }
            if node.parent == EMPTY {
                return (at, position);
            }
            let parent = &self.nodes[node.parent as usize];
            if parent.children[1] == at {
                position += parent.items - node.items;
            }
            (at, node) = (node.parent, parent);
        }
    }

    /// The item at `position` in `sequence`.
    pub fn item(&self, mut sequence: SequenceId, mut position: u32) -> u32 {
        loop {
            let node = &self.nodes[sequence as usize];
            if node.is_reversed {
                position = node.items - 1 - position;
            }
            let (before, own) = (self.len(node.children[0]), node.run.len() as u32);
            match position.checked_sub(before) {
                None => sequence = node.children[0],
                Some(past) if past >= own => (sequence, position) = (node.children[1], past - own),
                Some(past) => return if node.backward { node.run.end - 1 - past } else { node.run.start + past },
            }
        }
    }

    /// Shows `visit` the runs of `sequence` in order, each with whether it is read from its end.
    pub fn each_run(&self, sequence: SequenceId, reversed: bool, visit: &mut impl FnMut(Range<u32>, bool)) {
        if sequence != EMPTY {
            let node = &self.nodes[sequence as usize];
            let reversed = reversed ^ node.is_reversed;
            self.each_run(node.children[usize::from(reversed)], reversed, visit);
            visit(node.run.clone(), node.backward ^ reversed);
            self.each_run(node.children[usize::from(!reversed)], reversed, visit);
        }
    }

    pub fn reverse(&mut self, sequence: SequenceId) {
        self.nodes[sequence as usize].is_reversed ^= sequence != EMPTY;
    }

    /// One sequence of `first` followed by `second`.
    pub fn concat(&mut self, first: SequenceId, second: SequenceId) -> SequenceId {
        if first == EMPTY || second == EMPTY {
            return first + second;
        }
        let [weight, other] = [first, second].map(|sequence| self.nodes[sequence as usize].nodes);
        if self.rng.u32(..weight + other) < weight {
            let [left, right] = self.detach(first);
            let right = self.concat(right, second);
            self.attach(first, [left, right])
        } else {
            let [left, right] = self.detach(second);
            let left = self.concat(first, left);
            self.attach(second, [left, right])
        }
    }

    /// Splits `sequence` into its first `count` items and the rest.
    pub fn split(&mut self, sequence: SequenceId, count: u32) -> (SequenceId, SequenceId) {
        if count == 0 || count == self.len(sequence) {
            return if count == 0 { (EMPTY, sequence) } else { (sequence, EMPTY) };
        }
        let [left, right] = self.detach(sequence);
        let Node { run, backward, .. } = self.nodes[sequence as usize].clone();
        let (before, own) = (self.len(left), run.len() as u32);
        if count <= before {
            let (first, middle) = self.split(left, count);
            return (first, self.attach(sequence, [middle, right]));
        }
        if count >= before + own {
            let (middle, last) = self.split(right, count - before - own);
            return (self.attach(sequence, [left, middle]), last);
        }
        let border = if backward { run.end - (count - before) } else { run.start + (count - before) };
        self.nodes[sequence as usize].run.end = border;
        let (lower, upper) = (self.attach(sequence, [EMPTY; 2]), self.add(border..run.end));
        self.nodes[upper as usize].backward = backward;
        let (first, second) = if backward { (upper, lower) } else { (lower, upper) };
        (self.concat(left, first), self.concat(second, right))
    }

    /// Takes the children off a root, in their true order, and pushes its reversal down to them.
    fn detach(&mut self, sequence: SequenceId) -> [SequenceId; 2] {
        let node = &mut self.nodes[sequence as usize];
        let is_reversed = std::mem::take(&mut node.is_reversed);
        node.backward ^= is_reversed;
        let [left, right] = node.children;
        for child in [left, right].into_iter().filter(|&child| child != EMPTY) {
            self.nodes[child as usize].is_reversed ^= is_reversed;
            self.nodes[child as usize].parent = EMPTY;
        }
        if is_reversed { [right, left] } else { [left, right] }
    }

    /// Gives a detached root these children.
    fn attach(&mut self, sequence: SequenceId, children: [SequenceId; 2]) -> SequenceId {
        let (mut items, mut nodes) = (self.nodes[sequence as usize].run.len() as u32, 1);
        for child in children.into_iter().filter(|&child| child != EMPTY) {
            let child = &mut self.nodes[child as usize];
            child.parent = sequence;
            items += child.items;
            nodes += child.nodes;
        }
        let node = &mut self.nodes[sequence as usize];
        (node.children, node.items, node.nodes) = (children, items, nodes);
        sequence
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sequence_follows_a_vector_through_random_edits() {
        let (mut rng, mut sequences) = (Rng::with_seed(1), Sequences::new());
        let (mut sequence, mut plain) = (sequences.add(0..60), (0..60).collect::<Vec<u32>>());
        for _ in 0..500 {
            let count = rng.u32(..=60);
            let (first, second) = sequences.split(sequence, count);
            sequences.reverse(first);
            sequence = sequences.concat(second, first);
            plain[..count as usize].reverse();
            plain.rotate_left(count as usize);
            for (position, &item) in (0..).zip(&plain) {
                assert_eq!((sequences.locate(item), sequences.item(sequence, position)), ((sequence, position), item));
            }
        }
    }
}
