//! The web with each orbit of vertices as one node, and each orbit of edges as one bundle.

use std::ops::RangeInclusive;

use ktour_problem::Vertex;

use crate::choices::Choices;
use crate::web::{Demands, Edge, Web, orbits};

pub(super) struct Quotient {
    /// The vertices of each node. In a symmetric choice of edges they all have one degree.
    pub members: Vec<Vec<Vertex>>,
    /// The bundles at each node. One between two nodes is listed at both.
    pub bundles: Vec<Vec<Bundle>>,
    /// All the bundles at each node together.
    pub loads: Vec<Load>,
}

/// An orbit of edges, as seen from one of its nodes.
pub(super) struct Bundle {
    pub other: usize,
    /// What it adds to the degree of this node.
    pub here: u32,
    /// What it adds to the degree of the other node, or 0 if that is this one.
    pub there: u32,
    pub forced: bool,
    pub edges: Vec<Edge>,
}

/// The least and the most that some bundles add to the degree of a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    least: u32,
    pub most: u32,
}

impl Load {
    pub fn add(&mut self, degree: u32, forced: bool) {
        self.least += if forced { degree } else { 0 };
        self.most += degree;
    }

    /// The degrees that this part of `whole` can give, such that the rest can make them up to two.
    pub fn degrees(self, whole: Self) -> RangeInclusive<u32> {
        let lacking = |rest: u32| 2u32.saturating_sub(rest);
        self.least.max(lacking(whole.most - self.most))..=self.most.min(lacking(whole.least - self.least))
    }
}

impl Quotient {
    pub fn new(web: &Web, demands: &Demands, root: &Choices) -> Self {
        let maps = &demands.maps;
        let (mut members, mut node_of) = (Vec::new(), vec![0; web.graph.len()]);
        orbits(
            web.graph.len(),
            maps.len(),
            |map, vertex| Some(maps[map][vertex as usize]),
            |orbit, _| {
                orbit.iter().for_each(|&vertex| node_of[vertex as usize] = members.len());
                members.push(orbit.to_vec());
            },
        );
        let mut bundles: Vec<Vec<_>> = members.iter().map(|_| Vec::new()).collect();
        let mut loads = vec![Load::default(); members.len()];
        orbits(
            web.ends.len(),
            maps.len(),
            |map, edge| web.image(&maps[map], edge),
            |orbit, _| {
                let [a, b] = web.ends[orbit[0] as usize].map(|end| node_of[end as usize]);
                let share = |node: usize, ends: usize| (ends * orbit.len() / members[node].len()) as u32;
                let (at_a, at_b) = if a == b { (share(a, 2), 0) } else { (share(a, 1), share(b, 1)) };
                let value = root.value(orbit[0]);
                if value == Some(false) || at_a.max(at_b) > 2 {
                    return;
                }
                for (node, other, here, there) in [(a, b, at_a, at_b), (b, a, at_b, at_a)] {
                    if here > 0 {
                        loads[node].add(here, value.is_some());
                        bundles[node].push(Bundle {
                            other,
                            here,
                            there,
                            forced: value.is_some(),
                            edges: orbit.to_vec(),
                        });
                    }
                }
            },
        );
        Self { members, bundles, loads }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }
}
