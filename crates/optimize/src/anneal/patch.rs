//! A window of a cover, copied out into a compact form for annealing.
//!
//! Vertex `v` has the *ports* `2v` and `2v + 1`, each of which holds one edge. A *link* joins two ports. In a directed
//! graph a cycle comes in by the first port and leaves by the second. A square that is left out has its two ports
//! linked to each other. A stretch of a cycle that runs outside the window shrinks to one link, which cannot change.

use ktour_graph::each_crossing;
use ktour_problem::Vertex;

use super::cover::CycleCover;
use super::window::within_reach;
use crate::geometry::{ANY, Heading, turns};
use crate::instance::{Goal, Instance, NONE};

/// The edge of a port whose link may not change.
pub(super) const PINNED: u32 = NONE - 1;

#[derive(Clone, Copy)]
pub(super) struct Port {
    /// The port at the other end of the link.
    pub next: u32,
    pub edge: u32,
    pub heading: Heading,
}

const VACANT: Port = Port { next: NONE, edge: NONE, heading: ANY };

/// An edge, as one of its ends sees it.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: u32,
    pub edge: u32,
    pub heading: Heading,
}

pub(super) struct Patch {
    /// The vertices of the instance, by their number here.
    pub vertices: Vec<Vertex>,
    pub ports: Vec<Port>,
    pub arcs: Vec<Vec<Arc>>,
    /// Each edge as the vertex at one end and the arc from it.
    pub edges: Vec<(u32, Arc)>,
    pub chosen: Vec<bool>,
    /// The cost of choosing each edge, including its crossings with the edges that are now chosen.
    pub weights: Vec<i64>,
    /// The edges that each edge crosses. It is empty unless crossings count.
    crossed: Vec<Vec<u32>>,
    /// The cost of a turn at each vertex. It is zero where the cycle must turn anyway.
    turn_costs: Vec<i64>,
    /// The image of each edge, or [`NONE`]. It is empty if there is no invariant.
    pub images: Vec<u32>,
    /// How many given moves the link from each port makes. It is empty if their direction cannot go wrong.
    given: Vec<u32>,
    /// The change in cost since the patch was copied out.
    pub energy: i64,
    seen: Vec<bool>,
}

impl Patch {
    /// `vertices` must be in ascending order.
    pub fn new(instance: &Instance, cover: &CycleCover, vertices: Vec<Vertex>) -> Self {
        let (len, mut local) = (vertices.len(), vec![NONE; instance.graph.len()]);
        (0..).zip(&vertices).for_each(|(own, &vertex)| local[vertex as usize] = own);
        let mut patch = Self {
            vertices,
            ports: vec![VACANT; 2 * len],
            arcs: vec![Vec::new(); len],
            edges: Vec::new(),
            chosen: Vec::new(),
            weights: Vec::new(),
            crossed: Vec::new(),
            turn_costs: Vec::new(),
            images: Vec::new(),
            given: vec![0; if instance.arcs.len() > 1 { 2 * len } else { 0 }],
            energy: 0,
            seen: vec![false; len],
        };
        patch.list_edges(instance, &local);
        patch.copy_links(instance, cover, &local);
        patch.count_crossings(instance, cover, &local);
        if !instance.image.is_empty() {
            let image = |own: u32| local.get(instance.image[patch.vertices[own as usize] as usize] as usize).copied();
            let images = patch.edges.iter().map(|(from, arc)| patch.edge_between(image(*from)?, image(arc.to)?));
            patch.images = images.map(|edge| edge.unwrap_or(NONE)).collect();
        }
        patch
    }

    fn edge_between(&self, a: u32, b: u32) -> Option<u32> {
        let find = |from: u32, to| self.arcs.get(from as usize)?.iter().find(|arc| arc.to == to).map(|arc| arc.edge);
        find(a.min(b), a.max(b)).or_else(|| find(a.max(b), a.min(b)))
    }

    fn list_edges(&mut self, instance: &Instance, local: &[u32]) {
        // All tours have equally many moves, so the cost of the cheapest can be taken off each. A worm then closes
        // sooner.
        let shortest = instance.move_costs.first().copied().unwrap_or(0);
        let mut may_skip = vec![instance.goal == Goal::Longest; self.vertices.len()];
        for own in instance.required().map(|square| local[square as usize]).filter(|&own| own != NONE) {
            may_skip[own as usize] = false;
        }
        for (from, &a) in (0..).zip(&self.vertices).filter(|&(_, &a)| a < instance.count) {
            let later = instance.graph.neighbours(a).iter().copied().filter(|&b| b > a && local[b as usize] != NONE);
            for b in later.filter(|&b| !instance.is_forced(a, b)).chain(may_skip[from as usize].then_some(a)) {
                let (heading, weight) = if a == b { (ANY, 1) } else { instance.leap(a, b) };
                let arc = Arc { to: local[b as usize], edge: self.edges.len() as u32, heading };
                self.edges.push((from, arc));
                self.weights.push(if b == instance.count { 0 } else { weight - shortest });
                self.arcs[from as usize].extend((a == b || instance.leads(a, b)).then_some(arc));
                let back = Arc { to: from, heading: heading.rotate_left(32), ..arc };
                self.arcs[arc.to as usize].extend((a != b && instance.leads(b, a)).then_some(back));
            }
        }
        self.chosen = vec![false; self.edges.len()];
    }

    fn copy_links(&mut self, instance: &Instance, cover: &CycleCover, local: &[u32]) {
        for port in 0..self.ports.len() {
            let own = self.vertices[port / 2];
            let mate = cover.0[own as usize][port % 2];
            let (mut before, mut at, mut given) = (own, mate, u32::from(instance.is_arc(own, mate)));
            while local[at as usize] == NONE {
                (before, at) = (at, cover.onward(before, at));
                given += u32::from(!self.given.is_empty() && instance.is_arc(before, at));
            }
            let side = if mate == own { 1 - port % 2 } else { usize::from(cover.0[at as usize][0] != before) };
            let edge = self.edge_between(port as u32 / 2, local[mate as usize]).unwrap_or(PINNED);
            let heading = if mate == own { ANY } else { instance.leap(own, mate).0 };
            self.ports[port] = Port { next: 2 * local[at as usize] + side as u32, edge, heading };
            self.chosen.get_mut(edge as usize).into_iter().for_each(|chosen| *chosen = true);
            self.given.get_mut(port).into_iter().for_each(|count| *count = given);
        }
        let turn_cost = |(arcs, ports): (&Vec<Arc>, &[Port])| {
            let headings = arcs.iter().map(|arc| arc.heading).chain(ports.iter().map(|port| port.heading));
            let all = headings.fold(0, |all, heading| all | heading);
            if turns(all, all) { 0 } else { instance.unit }
        };
        self.turn_costs = self.arcs.iter().zip(self.ports.chunks(2)).map(turn_cost).collect();
    }

    fn count_crossings(&mut self, instance: &Instance, cover: &CycleCover, local: &[u32]) {
        let line =
            |(from, arc): &(u32, Arc)| instance.segment(self.vertices[*from as usize], self.vertices[arc.to as usize]);
        let mut lines: Vec<_> = self.edges.iter().map(line).collect();
        let Some(grid) = instance.problem.grid().filter(|_| lines.iter().any(Option::is_some)) else { return };
        for a in within_reach(instance, grid, &self.vertices) {
            let is_fixed = |&b: &Vertex| a < b && self.edge_between(local[a as usize], local[b as usize]).is_none();
            lines.extend(cover.0[a as usize].into_iter().filter(is_fixed).map(|b| instance.segment(a, b)));
        }
        self.crossed = vec![Vec::new(); self.edges.len()];
        each_crossing(&lines, |one, other| {
            for (edge, crossing) in [(one, other), (other, one)].into_iter().filter(|pair| pair.0 < self.edges.len()) {
                self.weights[edge] += i64::from(self.chosen.get(crossing).is_none_or(|&chosen| chosen));
                self.crossed[edge].extend((crossing < self.edges.len()).then_some(crossing as u32));
            }
        });
    }

    /// The cost at a port's vertex if the port had this heading.
    #[inline]
    pub fn turn(&self, port: u32, heading: Heading) -> i64 {
        i64::from(turns(heading, self.ports[port as usize ^ 1].heading)) * self.turn_costs[port as usize / 2]
    }

    /// Joins two vacant ports by an edge, whose heading is from the first.
    #[inline]
    pub fn link(&mut self, from: u32, port: Port) {
        let back = Port { next: from, heading: port.heading.rotate_left(32), ..port };
        self.energy +=
            self.weights[port.edge as usize] + self.turn(from, port.heading) + self.turn(port.next, back.heading);
        (self.ports[from as usize], self.ports[port.next as usize]) = (port, back);
        self.choose(port.edge, true);
    }

    /// Undoes [`Patch::link`], and returns what would redo it.
    #[inline]
    pub fn unlink(&mut self, from: u32) -> Port {
        let port = self.ports[from as usize];
        self.energy -= self.link_cost(from);
        (self.ports[from as usize], self.ports[port.next as usize]) = (VACANT, VACANT);
        self.choose(port.edge, false);
        port
    }

    /// What giving up the link at a port would save.
    #[inline]
    pub fn link_cost(&self, from: u32) -> i64 {
        let Port { next, edge, heading } = self.ports[from as usize];
        self.weights[edge as usize] + self.turn(from, heading) + self.turn(next, heading.rotate_left(32))
    }

    #[inline]
    fn choose(&mut self, edge: u32, chosen: bool) {
        self.chosen[edge as usize] = chosen;
        for &crossing in self.crossed.get(edge as usize).map_or(&[][..], |crossings| crossings) {
            self.weights[crossing as usize] += if chosen { 1 } else { -1 };
        }
    }

    /// The number of cycles, and the number of given moves that point against the majority on their cycle.
    pub fn count_defects(&mut self) -> (i64, i64) {
        self.seen.fill(false);
        let (mut cycles, mut against) = (0, 0);
        for first in 0..self.seen.len() {
            if self.seen[first] || self.is_loop(2 * first) {
                continue;
            }
            let (mut port, mut given) = (2 * first, [0; 2]);
            while !std::mem::replace(&mut self.seen[port / 2], true) {
                let next = self.ports[port].next as usize;
                if !self.given.is_empty() {
                    given = [given[0] + self.given[port], given[1] + self.given[next]];
                }
                port = next ^ 1;
            }
            (cycles, against) = (cycles + 1, against + i64::from(given[0].min(given[1])));
        }
        (cycles, against)
    }

    fn is_loop(&self, port: usize) -> bool {
        self.ports[port].next as usize == port ^ 1 && self.ports[port].edge != PINNED
    }

    /// Fills `cycle` with one of the cycles, and says whether it is the only one. The window must be the whole graph.
    pub fn only_cycle(&self, cycle: &mut Vec<Vertex>) -> bool {
        let mut visited = (0..self.vertices.len()).filter(|&vertex| !self.is_loop(2 * vertex));
        let Some(first) = visited.next() else { return false };
        cycle.clear();
        let mut port = 2 * first + 1;
        while cycle.is_empty() || port / 2 != first {
            cycle.push(port as Vertex / 2);
            port = self.ports[port].next as usize ^ 1;
        }
        cycle.len() == self.vertices.len() || cycle.len() == visited.count() + 1
    }

    /// Copies a state of the ports back into the cover.
    pub fn write(&self, ports: &[Port], cover: &mut CycleCover) {
        for (place, port) in ports.iter().enumerate().filter(|(_, port)| port.edge != PINNED) {
            cover.0[self.vertices[place / 2] as usize][place % 2] = self.vertices[port.next as usize / 2];
        }
    }
}
