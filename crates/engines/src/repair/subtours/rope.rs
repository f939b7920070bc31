//! Sequences that can be cut, joined and reversed in logarithmic time.
//!
//! A rope is a randomised search tree (Martínez and Roura) whose nodes are runs of consecutive *places*. Memory
//! grows with the cuts made and not with the places, and a place can find its rope and its index in it.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;

/// A rope, named by its root. The name lapses when the rope is cut or joined.
pub(crate) type Rope = u32;

/// The empty rope.
pub(crate) const EMPTY: Rope = 0;

#[derive(Clone, Debug, Default)]
struct Node {
    run: Range<u32>,
    /// Whether the run is read from its end.
    backward: bool,
    /// Whether the whole subtree is yet to be reversed.
    pending: bool,
    children: [Rope; 2],
    parent: Rope,
    places: u32,
    nodes: u32,
}

/// A set of ropes over distinct places.
#[derive(Debug)]
pub(crate) struct Ropes {
    nodes: Vec<Node>,
    /// The node of each run, by its lowest place.
    runs: BTreeMap<u32, Rope>,
    rng: Rng,
}

impl Ropes {
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], runs: BTreeMap::new(), rng: Rng::with_seed(0) }
    }

    /// A rope of these places in ascending order.
    pub fn add(&mut self, run: Range<u32>) -> Rope {
        let rope = self.nodes.len() as Rope;
        self.runs.insert(run.start, rope);
        self.nodes.push(Node { places: run.len() as u32, nodes: 1, run, ..Node::default() });
        rope
    }

    pub fn len(&self, rope: Rope) -> u32 {
        self.nodes[rope as usize].places
    }

    /// The rope that holds `place`, and the index of `place` in it.
    pub fn locate(&self, place: u32) -> (Rope, u32) {
        let (_, &(mut at)) = self.runs.range(..=place).next_back().expect("every place is in a run");
        let mut node = &self.nodes[at as usize];
        let within = if node.backward { node.run.end - 1 - place } else { place - node.run.start };
        let mut index = self.len(node.children[0]) + within;
        loop {
            if node.pending {
                index = node.places - 1 - index;
            }
            if node.parent == EMPTY {
                return (at, index);
            }
            let parent = &self.nodes[node.parent as usize];
            if parent.children[1] == at {
                index += parent.places - node.places;
            }
            (at, node) = (node.parent, parent);
        }
    }

    /// The place at `index` in `rope`.
    pub fn place(&self, mut rope: Rope, mut index: u32) -> u32 {
        loop {
            let node = &self.nodes[rope as usize];
            if node.pending {
                index = node.places - 1 - index;
            }
            let (before, own) = (self.len(node.children[0]), node.run.len() as u32);
            match index.checked_sub(before) {
                None => rope = node.children[0],
                Some(past) if past >= own => (rope, index) = (node.children[1], past - own),
                Some(past) => return if node.backward { node.run.end - 1 - past } else { node.run.start + past },
            }
        }
    }

    /// Shows `visit` the runs of `rope` in order, each with whether it is read from its end.
    pub fn each_run(&self, rope: Rope, reversed: bool, visit: &mut impl FnMut(Range<u32>, bool)) {
        if rope != EMPTY {
            let node = &self.nodes[rope as usize];
            let reversed = reversed ^ node.pending;
            self.each_run(node.children[usize::from(reversed)], reversed, visit);
            visit(node.run.clone(), node.backward ^ reversed);
            self.each_run(node.children[usize::from(!reversed)], reversed, visit);
        }
    }

    pub fn reverse(&mut self, rope: Rope) {
        self.nodes[rope as usize].pending ^= rope != EMPTY;
    }

    /// One rope of `first` followed by `second`.
    pub fn join(&mut self, first: Rope, second: Rope) -> Rope {
        if first == EMPTY || second == EMPTY {
            return first + second;
        }
        let [weight, other] = [first, second].map(|rope| self.nodes[rope as usize].nodes);
        if self.rng.u32(..weight + other) < weight {
            let [left, right] = self.open(first);
            let right = self.join(right, second);
            self.close(first, [left, right])
        } else {
            let [left, right] = self.open(second);
            let left = self.join(first, left);
            self.close(second, [left, right])
        }
    }

    /// The first `count` places of `rope`, and the rest.
    pub fn cut(&mut self, rope: Rope, count: u32) -> (Rope, Rope) {
        if count == 0 || count == self.len(rope) {
            return if count == 0 { (EMPTY, rope) } else { (rope, EMPTY) };
        }
        let [left, right] = self.open(rope);
        let Node { run, backward, .. } = self.nodes[rope as usize].clone();
        let (before, own) = (self.len(left), run.len() as u32);
        if count <= before {
            let (first, middle) = self.cut(left, count);
            return (first, self.close(rope, [middle, right]));
        }
        if count >= before + own {
            let (middle, last) = self.cut(right, count - before - own);
            return (self.close(rope, [left, middle]), last);
        }
        let border = if backward { run.end - (count - before) } else { run.start + (count - before) };
        self.nodes[rope as usize].run.end = border;
        let (lower, upper) = (self.close(rope, [EMPTY; 2]), self.add(border..run.end));
        self.nodes[upper as usize].backward = backward;
        let (first, second) = if backward { (upper, lower) } else { (lower, upper) };
        (self.join(left, first), self.join(second, right))
    }

    /// Carries out a pending reversal of a root, and frees its children.
    fn open(&mut self, rope: Rope) -> [Rope; 2] {
        let node = &mut self.nodes[rope as usize];
        let pending = std::mem::take(&mut node.pending);
        node.backward ^= pending;
        let [left, right] = node.children;
        for child in [left, right].into_iter().filter(|&child| child != EMPTY) {
            self.nodes[child as usize].pending ^= pending;
            self.nodes[child as usize].parent = EMPTY;
        }
        if pending { [right, left] } else { [left, right] }
    }

    /// Gives an opened root its children.
    fn close(&mut self, rope: Rope, children: [Rope; 2]) -> Rope {
        let (mut places, mut nodes) = (self.nodes[rope as usize].run.len() as u32, 1);
        for child in children.into_iter().filter(|&child| child != EMPTY) {
            let child = &mut self.nodes[child as usize];
            child.parent = rope;
            places += child.places;
            nodes += child.nodes;
        }
        let node = &mut self.nodes[rope as usize];
        (node.children, node.places, node.nodes) = (children, places, nodes);
        rope
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rope_follows_a_vector_through_random_edits() {
        let (mut rng, mut ropes) = (Rng::with_seed(1), Ropes::new());
        let (mut rope, mut plain) = (ropes.add(0..60), (0..60).collect::<Vec<u32>>());
        for _ in 0..500 {
            let count = rng.u32(..=60);
            let (first, second) = ropes.cut(rope, count);
            ropes.reverse(first);
            rope = ropes.join(second, first);
            plain[..count as usize].reverse();
            plain.rotate_left(count as usize);
            for (index, &place) in (0..).zip(&plain) {
                assert_eq!((ropes.locate(place), ropes.place(rope, index)), ((rope, index), place));
            }
        }
    }
}
