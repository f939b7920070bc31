//! Separators, and the degrees that a Hamiltonian cycle can give their vertices within a subgraph.

use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

use ktour_problem::Vertex;

/// A count of edges at a vertex.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EdgeCount {
    pub all: i32,
    pub forced: i32,
}

/// A vertex of a separator, with its edges inside the subgraph and in the whole graph.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terminal {
    pub vertex: Vertex,
    pub inside: EdgeCount,
    pub total: EdgeCount,
}

impl Terminal {
    /// The degrees inside the subgraph that use its forced edges, and that the edges outside can complete to two.
    pub fn feasible_degrees(&self) -> RangeInclusive<i32> {
        let Self { inside, total, .. } = self;
        inside.forced.max(2 - (total.all - inside.all))..=inside.all.min(2 - (total.forced - inside.forced))
    }

    fn is_forgotten(&self) -> bool {
        self.inside.all == self.total.all
    }

    fn plus(mut self, other: &Self) -> Self {
        self.inside.all += other.inside.all;
        self.inside.forced += other.inside.forced;
        self
    }
}

/// The factor by which a vertex of this degree multiplies a table. Every two path ends double the matchings kept.
fn weight(degree: i32) -> f64 {
    if degree == 1 { SQRT_2 } else { 1.0 }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Separator {
    /// In ascending order of their vertices.
    pub terminals: Vec<Terminal>,
    /// The number of the subgraph's vertices that are not in the separator.
    pub forgotten: usize,
}

/// A vertex in the bag of a join.
pub(super) struct BagVertex {
    /// Its edges in the joined subgraph.
    pub terminal: Terminal,
    /// Its place in the separator of each child, if it is there.
    pub places: [Option<usize>; 2],
}

impl Separator {
    /// The vertices of both separators, in ascending order.
    fn merge<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = BagVertex> + 'a {
        let (mut i, mut j) = (0, 0);
        std::iter::from_fn(move || {
            let (terminal, places) = match (self.terminals.get(i), other.terminals.get(j)) {
                (Some(a), Some(b)) if a.vertex == b.vertex => (a.plus(b), [Some(i), Some(j)]),
                (Some(a), b) if b.is_none_or(|b| a.vertex < b.vertex) => (*a, [Some(i), None]),
                (_, b) => (*b?, [None, Some(j)]),
            };
            i += usize::from(places[0].is_some());
            j += usize::from(places[1].is_some());
            Some(BagVertex { terminal, places })
        })
    }

    /// The bag of a join: first the new separator, in its order, and then the vertices that the join forgets.
    pub fn bag(&self, other: &Self) -> Vec<BagVertex> {
        let mut bag: Vec<_> = self.merge(other).collect();
        bag.sort_by_key(|member| member.terminal.is_forgotten());
        bag
    }

    /// The separator after a join.
    pub fn union(&self, other: &Self) -> Self {
        let mut union = Self { terminals: Vec::new(), forgotten: self.forgotten + other.forgotten };
        for BagVertex { terminal, .. } in self.merge(other) {
            if terminal.is_forgotten() { union.forgotten += 1 } else { union.terminals.push(terminal) }
        }
        union
    }

    /// The most rows that a table on this separator can have, up to a constant factor.
    pub fn size(&self) -> f64 {
        self.terminals.iter().map(|terminal| terminal.feasible_degrees().map(weight).sum::<f64>()).product()
    }

    /// The most compatible pairs of rows in a join of two tables, up to the same factor.
    pub fn join_size(&self, other: &Self) -> f64 {
        let combinations = |BagVertex { terminal, places }| {
            let [Some(i), Some(j)] = places else { return terminal.feasible_degrees().map(weight).sum::<f64>() };
            let pairs = self.terminals[i]
                .feasible_degrees()
                .flat_map(|a| other.terminals[j].feasible_degrees().map(move |b| (a, b)));
            pairs
                .filter(|(a, b)| terminal.feasible_degrees().contains(&(a + b)))
                .map(|(a, b)| weight(a) * weight(b))
                .sum()
        };
        self.merge(other).map(combinations).product()
    }
}
