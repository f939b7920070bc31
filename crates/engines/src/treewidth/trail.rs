//! The edges behind each row of a table, with what rows have in common stored once.

/// A set of edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trail(u32);

impl Trail {
    pub const EMPTY: Self = Self(u32::MAX);

    pub fn edge(edge: usize) -> Self {
        Self(edge as u32)
    }
}

/// The trails numbered after the edges. Each is the union of two earlier ones.
#[derive(Debug)]
pub(crate) struct Trails {
    edges: usize,
    unions: Vec<[Trail; 2]>,
}

impl Trails {
    pub fn new(edges: usize) -> Self {
        Self { edges, unions: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.unions[..])
    }

    #[inline]
    pub fn unite(&mut self, a: Trail, b: Trail) -> Trail {
        if a == Trail::EMPTY || b == Trail::EMPTY {
            return Trail(a.0.min(b.0));
        }
        self.unions.push([a, b]);
        Trail((self.edges + self.unions.len() - 1) as u32)
    }

    fn place(&self, trail: Trail) -> Option<usize> {
        (trail.0 as usize).checked_sub(self.edges).filter(|_| trail != Trail::EMPTY)
    }

    pub fn edges_of(&self, trail: Trail) -> Vec<usize> {
        let (mut edges, mut waiting) = (Vec::new(), vec![trail]);
        while let Some(trail) = waiting.pop() {
            match self.place(trail) {
                Some(place) => waiting.extend(self.unions[place]),
                None => edges.push(trail.0 as usize),
            }
        }
        edges
    }

    /// Forgets all but `wanted`, and numbers those afresh.
    pub fn keep_only(&mut self, wanted: &mut [&mut [Trail]]) {
        let mut renamed = vec![Trail::EMPTY; self.unions.len()];
        let mark = |renamed: &mut [Trail], trail| self.place(trail).map(|place| renamed[place] = trail);
        wanted.iter().flat_map(|some| some.iter()).for_each(|&trail| _ = mark(&mut renamed, trail));
        for place in (0..renamed.len()).rev() {
            if renamed[place] != Trail::EMPTY {
                self.unions[place].into_iter().for_each(|half| _ = mark(&mut renamed, half));
            }
        }
        let mut kept = 0;
        for place in 0..renamed.len() {
            if renamed[place] != Trail::EMPTY {
                self.unions[kept] = self.unions[place].map(|half| self.place(half).map_or(half, |old| renamed[old]));
                renamed[place] = Trail((self.edges + kept) as u32);
                kept += 1;
            }
        }
        self.unions.truncate(kept);
        for trail in wanted.iter_mut().flat_map(|some| some.iter_mut()) {
            *trail = self.place(*trail).map_or(*trail, |old| renamed[old]);
        }
    }
}
