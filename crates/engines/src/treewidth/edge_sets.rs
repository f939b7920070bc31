//! The edges of each partial solution, from which the cycle is read at the end. Rows share them, as a DAG of unions.

/// A set of edges. A number below the count of edges is that one edge, and a higher one is a union in [`EdgeSets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EdgeSet(u32);

impl EdgeSet {
    pub const EMPTY: Self = Self(u32::MAX);

    pub fn edge(edge: usize) -> Self {
        Self(edge as u32)
    }
}

/// The sets of more than one edge. Each is the union of two sets with lower numbers.
#[derive(Debug)]
pub(super) struct EdgeSets {
    edges: usize,
    unions: Vec<[EdgeSet; 2]>,
}

impl EdgeSets {
    pub fn new(edges: usize) -> Self {
        Self { edges, unions: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.unions[..])
    }

    #[inline]
    pub fn union(&mut self, a: EdgeSet, b: EdgeSet) -> EdgeSet {
        if a == EdgeSet::EMPTY || b == EdgeSet::EMPTY {
            return EdgeSet(a.0.min(b.0));
        }
        self.unions.push([a, b]);
        EdgeSet((self.edges + self.unions.len() - 1) as u32)
    }

    fn union_index(&self, edge_set: EdgeSet) -> Option<usize> {
        (edge_set.0 as usize).checked_sub(self.edges).filter(|_| edge_set != EdgeSet::EMPTY)
    }

    pub fn edges_of(&self, edge_set: EdgeSet) -> Vec<usize> {
        let (mut edges, mut stack) = (Vec::new(), vec![edge_set]);
        while let Some(edge_set) = stack.pop() {
            match self.union_index(edge_set) {
                Some(index) => stack.extend(self.unions[index]),
                None => edges.push(edge_set.0 as usize),
            }
        }
        edges
    }

    /// Marks and compacts: keeps only the sets that `live` reaches, and rewrites `live` with their new numbers.
    pub fn collect_garbage(&mut self, live: &mut [&mut [EdgeSet]]) {
        let mut renamed = vec![EdgeSet::EMPTY; self.unions.len()];
        let mark =
            |renamed: &mut [EdgeSet], edge_set| self.union_index(edge_set).map(|index| renamed[index] = edge_set);
        live.iter().flat_map(|some| some.iter()).for_each(|&edge_set| _ = mark(&mut renamed, edge_set));
        for index in (0..renamed.len()).rev() {
            if renamed[index] != EdgeSet::EMPTY {
                self.unions[index].into_iter().for_each(|half| _ = mark(&mut renamed, half));
            }
        }
        let mut kept = 0;
        for index in 0..renamed.len() {
            if renamed[index] != EdgeSet::EMPTY {
                self.unions[kept] =
                    self.unions[index].map(|half| self.union_index(half).map_or(half, |old| renamed[old]));
                renamed[index] = EdgeSet((self.edges + kept) as u32);
                kept += 1;
            }
        }
        self.unions.truncate(kept);
        for edge_set in live.iter_mut().flat_map(|some| some.iter_mut()) {
            *edge_set = self.union_index(*edge_set).map_or(*edge_set, |old| renamed[old]);
        }
    }
}
