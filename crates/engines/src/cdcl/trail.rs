//! The edges that are taken or dropped so far, in order, each with its reason.

/// An open edge of the skeleton, numbered from 0.
pub(super) type Edge = u32;

/// A vertex of the skeleton, numbered from 0.
pub(super) type Node = u32;

/// The statement that an edge is taken, or that it is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lit(pub u32);

impl Lit {
    #[inline]
    pub fn new(edge: Edge, taken: bool) -> Self {
        Self(2 * edge + u32::from(!taken))
    }

    #[inline]
    pub fn edge(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn takes(self) -> bool {
        self.0.is_multiple_of(2)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::ops::Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a decision, or holds for good.
    None,
    /// The node has its two edges.
    Full(Node),
    /// The node has only two edges left.
    Tight(Node),
    /// The edge would close a path into a short cycle.
    Shortcut,
    /// The clause at this place has no other way to hold.
    Clause(u32),
}

/// When and why an edge was settled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub level: u32,
    pub place: u32,
    pub reason: Reason,
}

#[derive(Debug)]
pub(super) struct Trail {
    /// For each literal: 1 if it holds, -1 if its opposite does, and otherwise 0.
    values: Vec<i8>,
    pub origins: Vec<Origin>,
    pub lits: Vec<Lit>,
    /// The place of each decision.
    pub decisions: Vec<u32>,
}

impl Trail {
    pub fn new(edges: usize) -> Self {
        let origins = vec![Origin { level: 0, place: 0, reason: Reason::None }; edges];
        Self { values: vec![0; 2 * edges], origins, lits: Vec::with_capacity(edges), decisions: Vec::new() }
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> i8 {
        self.values[lit.index()]
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline]
    pub fn level_of(&self, lit: Lit) -> u32 {
        self.origins[lit.edge()].level
    }

    #[inline]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        self.values[lit.index()] = 1;
        self.values[(!lit).index()] = -1;
        self.origins[lit.edge()] = Origin { level: self.level(), place: self.lits.len() as u32, reason };
        self.lits.push(lit);
    }

    pub fn decide(&mut self, lit: Lit) {
        self.decisions.push(self.lits.len() as u32);
        self.assign(lit, Reason::None);
    }

    /// Takes back every decision after the first `level`, and shows `undone` each literal that goes.
    pub fn retreat(&mut self, level: u32, mut undone: impl FnMut(Lit)) {
        for lit in self.lits.drain(self.decisions[level as usize] as usize..) {
            self.values[lit.index()] = 0;
            self.values[(!lit).index()] = 0;
            undone(lit);
        }
        self.decisions.truncate(level as usize);
    }
}
