//! Literals, and the trail: the assigned literals in order, each with its decision level and its reason.

/// A vertex of the contracted graph (see [`subtours`](super::subtours)), numbered from 0.
pub(super) type Node = u32;

/// A literal. Its variable is an edge of the contracted graph, and is true if the cycle uses that edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lit(pub u32);

impl Lit {
    #[inline]
    pub fn new(var: u32, positive: bool) -> Self {
        Self(2 * var + u32::from(!positive))
    }

    #[inline]
    pub fn var(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn is_positive(self) -> bool {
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

/// Why a literal is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a decision or a learnt unit.
    None,
    /// The node already has two true edges, so this one is false.
    AtMostTwo(Node),
    /// The node has only two edges that are not false, so this one is true.
    AtLeastTwo(Node),
    /// The edge would close a subtour, so it is false.
    Subtour,
    /// The learnt clause at this offset became unit.
    Clause(u32),
}

/// The reason implies this literal, which is false.
pub(super) struct Conflict(pub Lit, pub Reason);

/// When and why a variable was assigned.
#[derive(Clone, Copy, Debug)]
pub(super) struct VarInfo {
    pub level: u32,
    /// Its position on the trail.
    pub position: u32,
    pub reason: Reason,
}

#[derive(Debug)]
pub(super) struct Trail {
    /// For each literal, 1 if it is true, -1 if it is false, and 0 if it is unassigned.
    values: Vec<i8>,
    vars: Vec<VarInfo>,
    pub lits: Vec<Lit>,
    /// The position of each decision in `lits`.
    pub decisions: Vec<u32>,
}

impl Trail {
    pub fn new(var_count: usize) -> Self {
        let vars = vec![VarInfo { level: 0, position: 0, reason: Reason::None }; var_count];
        Self { values: vec![0; 2 * var_count], vars, lits: Vec::with_capacity(var_count), decisions: Vec::new() }
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> i8 {
        self.values[lit.index()]
    }

    #[inline]
    pub fn decision_level(&self) -> u32 {
        self.decisions.len() as u32
    }

    /// When and why the variable of `lit` was last assigned.
    #[inline]
    pub fn info(&self, lit: Lit) -> &VarInfo {
        &self.vars[lit.var()]
    }

    #[inline]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        self.values[lit.index()] = 1;
        self.values[(!lit).index()] = -1;
        self.vars[lit.var()] = VarInfo { level: self.decision_level(), position: self.lits.len() as u32, reason };
        self.lits.push(lit);
    }

    pub fn decide(&mut self, lit: Lit) {
        self.decisions.push(self.lits.len() as u32);
        self.assign(lit, Reason::None);
    }

    /// Unassigns every literal above `level`, and passes each to `unassigned`.
    pub fn backtrack(&mut self, level: u32, mut unassigned: impl FnMut(Lit)) {
        for lit in self.lits.drain(self.decisions[level as usize] as usize..) {
            self.values[lit.index()] = 0;
            self.values[(!lit).index()] = 0;
            unassigned(lit);
        }
        self.decisions.truncate(level as usize);
    }
}
