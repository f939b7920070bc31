//! The order of the vertices around each ring of a 2-factor, kept up to date through flips.
//!
//! With it the effect of a flip on the number of rings is known before the flip is made, at a cost that depends
//! on the flip and hardly on the board.

mod rope;

use ktour_problem::Vertex;

use crate::repair::Factor;
pub(crate) use rope::Rope;
use rope::{EMPTY, Ropes};

/// The rings of a 2-factor.
#[derive(Debug)]
pub(crate) struct Rings {
    /// The vertices ring after ring, as they were at first. The ropes hold places in this.
    order: Vec<Vertex>,
    places: Vec<u32>,
    ropes: Ropes,
    all: Vec<Rope>,
    /// Where each ring is in `all`, by its rope.
    listed_at: Vec<u32>,
}

/// What a flip would do. Each edge that it gives up leaves a *gap*, with a *port* at either side: ports `2i` and
/// `2i + 1` are the ends of the walk's `i`th such edge, and a new edge joins each odd port to the next even one.
pub(crate) struct Plan {
    /// Sorted by ring and index.
    gaps: Vec<Gap>,
    /// For each new ring, the stretches that make it, each named by the gap before it, and whether it is reversed.
    rings: Vec<Vec<(usize, bool)>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    ring: Rope,
    /// The index of the vertex after the gap.
    index: u32,
    /// The port at that vertex.
    port_after: usize,
}

impl Plan {
    /// The change in the number of rings.
    pub fn change(&self) -> isize {
        self.rings.len() as isize - self.gaps.chunk_by(|a, b| a.ring == b.ring).count() as isize
    }
}

impl Rings {
    pub fn new(factor: &Factor) -> Self {
        let len = factor.mates.len();
        let (order, places) = (Vec::with_capacity(len), vec![u32::MAX; len]);
        let mut rings = Self { order, places, ropes: Ropes::new(), all: Vec::new(), listed_at: Vec::new() };
        for first in 0..len {
            let start = rings.order.len() as u32;
            if rings.places[first] == u32::MAX && factor.is_present(first as Vertex) {
                for vertex in factor.subtour(first as Vertex) {
                    rings.places[vertex as usize] = rings.order.len() as u32;
                    rings.order.push(vertex);
                }
                let rope = rings.ropes.add(start..rings.order.len() as u32);
                rings.list(rope);
            }
        }
        rings
    }

    pub fn all(&self) -> &[Rope] {
        &self.all
    }

    pub fn len(&self, ring: Rope) -> u32 {
        self.ropes.len(ring)
    }

    /// Whether a ring holds more than half of the vertices.
    pub fn is_most(&self, ring: Rope) -> bool {
        2 * self.len(ring) as usize > self.order.len()
    }

    /// The ring of a vertex, and its index there.
    pub fn locate(&self, vertex: Vertex) -> (Rope, u32) {
        self.ropes.locate(self.places[vertex as usize])
    }

    pub fn vertex(&self, ring: Rope, index: u32) -> Vertex {
        self.order[self.ropes.place(ring, index) as usize]
    }

    /// The vertices of a ring in order, copied a run at a time.
    pub fn vertices(&self, ring: Rope) -> Vec<Vertex> {
        let mut vertices = Vec::with_capacity(self.len(ring) as usize);
        self.ropes.each_run(ring, false, &mut |run, backward| {
            let run = self.order[run.start as usize..run.end as usize].iter();
            if backward { vertices.extend(run.rev()) } else { vertices.extend(run) }
        });
        vertices
    }

    /// Works out the flip of a closed walk.
    pub fn plan(&self, walk: &[Vertex]) -> Plan {
        let gap = |(i, edge): (usize, &[Vertex])| {
            let ((ring, a), (_, b)) = (self.locate(edge[0]), self.locate(edge[1]));
            let forward = (a + 1) % self.len(ring) == b;
            Gap { ring, index: if forward { b } else { a }, port_after: 2 * i + usize::from(forward) }
        };
        let mut gaps: Vec<_> = walk[1..].chunks_exact(2).enumerate().map(gap).collect();
        gaps.sort_unstable();
        // For each port: the stretch that ends there, whether it is the stretch's last end, and its other port.
        let ports = 2 * gaps.len();
        let mut stretches = vec![(0, false, 0); ports];
        let mut first = 0;
        for ring in gaps.chunk_by(|a, b| a.ring == b.ring) {
            for (i, gap) in ring.iter().enumerate() {
                let (head, tail) = (gap.port_after, ring[(i + 1) % ring.len()].port_after ^ 1);
                stretches[head] = (first + i, false, tail);
                stretches[tail] = (first + i, true, head);
            }
            first += ring.len();
        }
        let (mut rings, mut used) = (Vec::new(), vec![false; gaps.len()]);
        for mut port in 0..ports {
            let mut ring = Vec::new();
            while !std::mem::replace(&mut used[stretches[port].0], true) {
                let (stretch, reversed, exit) = stretches[port];
                ring.push((stretch, reversed));
                port = if exit % 2 == 1 { exit + 1 } else { exit + ports - 1 } % ports;
            }
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        Plan { gaps, rings }
    }

    /// Carries out the latest plan.
    pub fn apply(&mut self, plan: &Plan) {
        let mut stretches = Vec::with_capacity(plan.gaps.len());
        for gaps in plan.gaps.chunk_by(|a, b| a.ring == b.ring) {
            self.unlist(gaps[0].ring);
            let (head, mut rest) = self.ropes.cut(gaps[0].ring, gaps[0].index);
            for pair in gaps.windows(2) {
                let stretch;
                (stretch, rest) = self.ropes.cut(rest, pair[1].index - pair[0].index);
                stretches.push(stretch);
            }
            stretches.push(self.ropes.join(rest, head));
        }
        for ring in &plan.rings {
            let mut rope = EMPTY;
            for &(stretch, reversed) in ring {
                if reversed {
                    self.ropes.reverse(stretches[stretch]);
                }
                rope = self.ropes.join(rope, stretches[stretch]);
            }
            self.list(rope);
        }
    }

    fn list(&mut self, ring: Rope) {
        self.listed_at.resize(self.listed_at.len().max(ring as usize + 1), 0);
        self.listed_at[ring as usize] = self.all.len() as u32;
        self.all.push(ring);
    }

    fn unlist(&mut self, ring: Rope) {
        let at = self.listed_at[ring as usize];
        self.all.swap_remove(at as usize);
        if let Some(&moved) = self.all.get(at as usize) {
            self.listed_at[moved as usize] = at;
        }
    }
}
