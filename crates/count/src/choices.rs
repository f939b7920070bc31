//! Edges taken and left out, with what follows at once from degrees, short cycles and symmetry. It can be undone.

use ktour_problem::Vertex;

use crate::web::{Demands, Edge, Web, orbits};

pub(crate) struct Choices<'a> {
    web: &'a Web,
    values: Vec<Option<bool>>,
    /// The next edge of each edge's orbit, in a ring. An orbit is taken whole or not at all.
    twins: Vec<Edge>,
    taken: Vec<u32>,
    /// The edges at each vertex that are not left out.
    alive: Vec<u32>,
    /// For an end of a path its other end, and for an untouched vertex itself.
    far: Vec<Vertex>,
    length: usize,
    /// Each decided edge, and for one that is taken, the far ends of the paths that it joined.
    trail: Vec<(Edge, [Vertex; 2])>,
    pending: Vec<(Edge, bool)>,
}

impl<'a> Choices<'a> {
    /// What holds for every cycle that meets `demands`, or `None` if it is plain that there is none.
    pub fn new(web: &'a Web, demands: &Demands) -> Option<Self> {
        let (graph, maps) = (&web.graph, &demands.maps);
        // A symmetry of a cycle that keeps three vertices in place keeps all.
        let fixed = |map: &Vec<Vertex>| graph.vertices().filter(|&vertex| map[vertex as usize] == vertex).count();
        if maps.iter().any(|map| (3..graph.len()).contains(&fixed(map))) {
            return None;
        }
        let mut pending: Vec<_> = web.forced.iter().map(|&edge| (edge, true)).collect();
        pending.extend(demands.banned.iter().map(|&edge| (edge, false)));
        let mut twins = vec![0; web.ends.len()];
        orbits(
            web.ends.len(),
            maps.len(),
            |map, edge| web.image(&maps[map], edge),
            |orbit, lost| {
                orbit.iter().zip(orbit.iter().cycle().skip(1)).for_each(|(&edge, &next)| twins[edge as usize] = next);
                pending.extend(lost.then_some((orbit[0], false)));
            },
        );
        let alive: Vec<_> = graph.vertices().map(|vertex| graph.slots(vertex).len() as u32).collect();
        for vertex in graph.vertices().filter(|&vertex| alive[vertex as usize] == 2) {
            pending.extend(web.edges_at(vertex).iter().map(|&edge| (edge, true)));
        }
        let (values, taken, far) = (vec![None; web.ends.len()], vec![0; graph.len()], graph.vertices().collect());
        let mut choices = Self { web, values, twins, taken, alive, far, length: 0, trail: Vec::new(), pending };
        (choices.alive.iter().all(|&edges| edges >= 2) && choices.propagate()).then_some(choices)
    }

    pub fn value(&self, edge: Edge) -> Option<bool> {
        self.values[edge as usize]
    }

    /// Whether the edges taken are a Hamiltonian cycle.
    pub fn is_complete(&self) -> bool {
        self.length == self.far.len()
    }

    pub fn taken(&self) -> Vec<Edge> {
        self.web.edges().filter(|&edge| self.value(edge) == Some(true)).collect()
    }

    /// A point to [`undo`](Self::undo) to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Takes an edge or leaves it out. After a `false`, only undoing makes sense.
    pub fn decide(&mut self, edge: Edge, take: bool) -> bool {
        self.pending.clear();
        self.pending.push((edge, take));
        self.propagate()
    }

    pub fn undo(&mut self, mark: usize) {
        for (edge, far) in self.trail.drain(mark..).rev() {
            let was_taken = self.values[edge as usize].take() == Some(true);
            self.length -= usize::from(was_taken);
            for (end, far) in self.web.ends[edge as usize].into_iter().zip(far) {
                if was_taken {
                    self.taken[end as usize] -= 1;
                    self.far[far as usize] = end;
                } else {
                    self.alive[end as usize] += 1;
                }
            }
        }
    }

    fn propagate(&mut self) -> bool {
        while let Some((edge, take)) = self.pending.pop() {
            match self.value(edge) {
                Some(value) if value == take => continue,
                None if if take { self.take(edge) } else { self.leave_out(edge) } => {}
                _ => return false,
            }
            let twin = self.twins[edge as usize];
            if twin != edge {
                self.pending.push((twin, take));
            }
        }
        true
    }

    fn take(&mut self, edge: Edge) -> bool {
        let ends = self.web.ends[edge as usize];
        let far = ends.map(|end| self.far[end as usize]);
        let closes_early = far[0] == ends[1] && self.length + 1 < self.far.len();
        if closes_early || ends.iter().any(|&end| self.taken[end as usize] == 2) {
            return false;
        }
        self.values[edge as usize] = Some(true);
        self.trail.push((edge, far));
        self.length += 1;
        (self.far[far[0] as usize], self.far[far[1] as usize]) = (far[1], far[0]);
        if far != ends && self.length + 1 < self.far.len() {
            self.pending.extend(self.web.edge(far[0], far[1]).map(|shortcut| (shortcut, false)));
        }
        for end in ends {
            self.taken[end as usize] += 1;
            if self.taken[end as usize] == 2 {
                self.settle(end, false);
            }
        }
        true
    }

    fn leave_out(&mut self, edge: Edge) -> bool {
        let ends = self.web.ends[edge as usize];
        if ends.iter().any(|&end| self.alive[end as usize] == 2) {
            return false;
        }
        self.values[edge as usize] = Some(false);
        self.trail.push((edge, ends));
        for end in ends {
            self.alive[end as usize] -= 1;
            if self.alive[end as usize] == 2 {
                self.settle(end, true);
            }
        }
        true
    }

    /// Gives one value to all the undecided edges at a vertex.
    fn settle(&mut self, vertex: Vertex, take: bool) {
        let open = self.web.edges_at(vertex).iter().filter(|&&edge| self.values[edge as usize].is_none());
        self.pending.extend(open.map(|&edge| (edge, take)));
    }
}
