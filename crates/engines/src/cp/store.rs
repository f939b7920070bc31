//! The edge variables, with a trail to undo them, and the rules that cost little: two edges at each vertex, which
//! finds dead ends, and no circuit before the last edge.
//!
//! The edges taken always form paths, or one cycle through every vertex.

use ktour_graph::Circuit;
use ktour_graph::Graph;
use ktour_problem::Vertex;

/// No cycle agrees with the edges settled. The trouble showed at this vertex.
#[derive(Clone, Copy, Debug)]
pub(super) struct Conflict(pub Vertex);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Taken,
    Struck,
}

/// An edge, seen from one end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: Vertex,
    pub to: Vertex,
    /// The same from either end, and below the graph's count of slots.
    pub id: u32,
}

/// An edge that was settled, and the far ends that its two paths then had.
pub(super) type Change = (Edge, [Vertex; 2]);

pub(super) struct Store<'a> {
    pub graph: &'a Graph,
    /// The edge of each slot.
    ids: Vec<u32>,
    states: Vec<State>,
    /// How many edges at each vertex are not struck.
    left: Vec<u32>,
    /// How many are taken.
    used: Vec<u8>,
    /// For the end of a path, its other end. A vertex with no edge taken is a path by itself.
    far: Vec<Vertex>,
    taken: usize,
    trail: Vec<Change>,
    waiting: Vec<Vertex>,
}

impl<'a> Store<'a> {
    pub fn new(circuit: &'a Circuit) -> Result<Self, Conflict> {
        let graph = &circuit.graph;
        if let Some(stranded) = graph.vertices().find(|&vertex| graph.neighbours(vertex).len() < 2) {
            return Err(Conflict(stranded));
        }
        let slots = graph.vertices().flat_map(|a| graph.neighbours(a).iter().map(move |&b| (a, b)));
        let mut store = Self {
            graph,
            ids: slots.filter_map(|(a, b)| Some(graph.slot(a.min(b), a.max(b))? as u32)).collect(),
            states: vec![State::Open; graph.slot_count()],
            left: graph.vertices().map(|vertex| graph.neighbours(vertex).len() as u32).collect(),
            used: vec![0; graph.len()],
            far: graph.vertices().collect(),
            taken: 0,
            trail: Vec::new(),
            waiting: graph.vertices().collect(),
        };
        for &(a, b) in &circuit.forced {
            store.take(store.edge(a, b).ok_or(Conflict(a))?)?;
        }
        Ok(store)
    }

    pub fn edge(&self, from: Vertex, to: Vertex) -> Option<Edge> {
        self.graph.slot(from, to).map(|slot| Edge { from, to, id: self.ids[slot] })
    }

    /// The edge at `place` in the row of `from`.
    #[inline]
    pub fn nth_edge(&self, from: Vertex, place: usize) -> Option<Edge> {
        let to = *self.graph.neighbours(from).get(place)?;
        Some(Edge { from, to, id: self.ids[self.graph.slots(from).start + place] })
    }

    #[inline]
    pub fn edges(&self, from: Vertex) -> impl Iterator<Item = Edge> + '_ {
        let ids = &self.ids[self.graph.slots(from)];
        self.graph.neighbours(from).iter().zip(ids).map(move |(&to, &id)| Edge { from, to, id })
    }

    #[inline]
    pub fn edges_in(&self, from: Vertex, state: State) -> impl Iterator<Item = Edge> + '_ {
        self.edges(from).filter(move |&edge| self.state(edge) == state)
    }

    #[inline]
    pub fn state(&self, edge: Edge) -> State {
        self.states[edge.id as usize]
    }

    /// How many edges at `vertex` are still open.
    #[inline]
    pub fn open(&self, vertex: Vertex) -> u32 {
        self.left[vertex as usize] - u32::from(self.used[vertex as usize])
    }

    /// How many edges at `vertex` are not struck.
    #[inline]
    pub fn left(&self, vertex: Vertex) -> u32 {
        self.left[vertex as usize]
    }

    /// How many edges are taken in all.
    pub fn taken(&self) -> usize {
        self.taken
    }

    pub fn trail(&self) -> &[Change] {
        &self.trail
    }

    pub fn take(&mut self, edge: Edge) -> Result<(), Conflict> {
        let (ends, len) = ([edge.from, edge.to], self.graph.len());
        let far = ends.map(|end| self.far[end as usize]);
        if self.state(edge) == State::Taken {
            return Ok(());
        }
        let full = ends.iter().any(|&end| self.used[end as usize] == 2);
        if full || self.state(edge) == State::Struck || far[0] == edge.to && self.taken + 1 < len {
            return Err(Conflict(edge.from));
        }
        self.states[edge.id as usize] = State::Taken;
        self.trail.push((edge, far));
        self.taken += 1;
        ends.iter().for_each(|&end| self.used[end as usize] += 1);
        self.waiting.extend(ends);
        (self.far[far[0] as usize], self.far[far[1] as usize]) = (far[1], far[0]);
        match self.edge(far[0], far[1]) {
            Some(closing) if self.taken + 1 < len && self.state(closing) == State::Open => self.strike(closing),
            _ => Ok(()),
        }
    }

    /// Strikes out an edge in any state.
    pub fn exclude(&mut self, edge: Edge) -> Result<(), Conflict> {
        match self.state(edge) {
            State::Open => self.strike(edge),
            State::Taken => Err(Conflict(edge.from)),
            State::Struck => Ok(()),
        }
    }

    /// Strikes out an open edge.
    pub fn strike(&mut self, edge: Edge) -> Result<(), Conflict> {
        let ends = [edge.from, edge.to];
        debug_assert_eq!(self.state(edge), State::Open);
        self.states[edge.id as usize] = State::Struck;
        self.trail.push((edge, ends));
        ends.iter().for_each(|&end| self.left[end as usize] -= 1);
        self.waiting.extend(ends);
        ends.into_iter().find(|&end| self.left(end) < 2).map_or(Ok(()), |end| Err(Conflict(end)))
    }

    /// A vertex with two edges taken has no other, and one with two left takes both.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(vertex) = self.waiting.pop() {
            let full = self.used[vertex as usize] == 2;
            if self.open(vertex) == 0 || !full && self.left(vertex) > 2 {
                continue;
            }
            for place in 0..self.graph.neighbours(vertex).len() {
                if let Some(edge) = self.nth_edge(vertex, place).filter(|&edge| self.state(edge) == State::Open) {
                    if full { self.strike(edge) } else { self.take(edge) }?;
                }
            }
        }
        Ok(())
    }

    /// Returns to when the trail had this length, which was after a propagation.
    pub fn undo(&mut self, mark: usize) {
        self.waiting.clear();
        for (edge, far) in self.trail.drain(mark..).rev() {
            let ends = [edge.from, edge.to];
            if std::mem::replace(&mut self.states[edge.id as usize], State::Open) == State::Taken {
                self.taken -= 1;
                ends.iter().for_each(|&end| self.used[end as usize] -= 1);
                (self.far[far[0] as usize], self.far[far[1] as usize]) = (edge.from, edge.to);
            } else {
                ends.iter().for_each(|&end| self.left[end as usize] += 1);
            }
        }
    }

    /// The vertices in order, once every edge is settled.
    pub fn cycle(&self) -> Vec<Vertex> {
        let onward = |&(before, at): &(Vertex, Vertex)| {
            self.edges_in(at, State::Taken).find(|edge| edge.to != before).map(|edge| (at, edge.to))
        };
        std::iter::successors(Some((0, 0)), onward).take(self.graph.len()).map(|(_, at)| at).collect()
    }
}
