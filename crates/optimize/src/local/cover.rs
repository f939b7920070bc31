//! What annealing works on: rings that cover the graph, and how one ring is read as a path.

use ktour_problem::Vertex;
use ktour_verify::Objective;

use crate::space::{NONE, Space};

/// The two mates of each vertex. A square that is left out is its own. In a directed graph the earlier mate is first.
#[derive(Clone)]
pub(super) struct Cover(pub Vec<[Vertex; 2]>);

impl Cover {
    /// The ring of a path, unless that is too short to make one.
    pub fn of_path(space: &Space, mut ring: Vec<Vertex>) -> Option<Self> {
        ring.extend((!space.is_closed()).then_some(space.count));
        let (mut mates, len) = (Vec::from_iter(space.graph.vertices().map(|vertex| [vertex; 2])), ring.len());
        for (place, &vertex) in ring.iter().enumerate() {
            mates[vertex as usize] = [ring[(place + len - 1) % len], ring[(place + 1) % len]];
        }
        (len >= 3).then_some(Self(mates))
    }

    pub fn visits(&self, vertex: Vertex) -> bool {
        self.0[vertex as usize][0] != vertex
    }

    /// Where a ring goes on from `at`, which it came to from `before`.
    #[inline]
    pub fn onward(&self, before: Vertex, at: Vertex) -> Vertex {
        let [a, b] = self.0[at as usize];
        a ^ b ^ before
    }

    /// The path, if there is just one ring and it can be read within the rules.
    pub fn path(&self, reader: &mut Reader) -> Option<Vec<Vertex>> {
        let mut visited = (0..self.0.len() as Vertex).filter(|&vertex| self.visits(vertex));
        let mut ring = vec![visited.next()?];
        let mut at = self.0[ring[0] as usize][1];
        while at != ring[0] {
            ring.push(at);
            at = self.onward(ring[ring.len() - 2], at);
        }
        (visited.count() + 1 == ring.len() && reader.arrange(&mut ring).is_some()).then_some(ring)
    }
}

/// Chooses where to begin a ring, and which way to go round it.
pub(crate) struct Reader<'a> {
    space: &'a Space,
    /// Whether each square's step counts towards the cost. It is empty if none does.
    inner: Vec<bool>,
    /// Where each square is on the latest ring, kept only if moves are given.
    places: Vec<u32>,
}

impl<'a> Reader<'a> {
    pub fn new(space: &'a Space) -> Self {
        let counted = if space.is(Objective::EdgesLast) { space.count } else { 0 };
        let places = vec![NONE; if space.arcs.is_empty() { 0 } else { space.count as usize }];
        Self { space, inner: (0..counted).map(|square| space.is_inner(square)).collect(), places }
    }

    /// Whether step numbers matter, so that a change in one place must be judged by the whole ring.
    pub fn counts_steps(&self) -> bool {
        !self.inner.is_empty() || !self.space.clues.is_empty()
    }

    /// Turns a ring into the best path that has the ends, the clues and the given moves, and returns the cost of its
    /// step numbers.
    pub fn arrange(&mut self, ring: &mut Vec<Vertex>) -> Option<i64> {
        if let Some(outside) = ring.iter().position(|&vertex| vertex == self.space.count) {
            ring.rotate_left(outside + 1);
            ring.pop();
        }
        let forward = self.best_first(ring);
        ring.reverse();
        let backward = if self.space.is_directed() { None } else { self.best_first(ring) };
        let (cost, first) = forward.into_iter().chain(backward).min()?;
        if forward == Some((cost, first)) {
            ring.reverse();
        }
        ring.rotate_left(first);
        Some(cost)
    }

    /// The least cost of reading `ring` forwards, and the place to begin at.
    fn best_first(&mut self, ring: &[Vertex]) -> Option<(i64, usize)> {
        let (space, len) = (self.space, ring.len());
        if !space.arcs.is_empty() {
            (0..).zip(ring).for_each(|(place, &square)| self.places[square as usize] = place);
            let is_made = |&(from, to): &(Vertex, Vertex)| ring[(self.places[from as usize] as usize + 1) % len] == to;
            space.arcs.iter().all(is_made).then_some(())?;
        }
        let ends = space.start.map(|start| (1, start)).into_iter().chain(space.end.map(|end| (len, end)));
        let mut fixed = ends.chain(space.clues.iter().copied()).peekable();
        let first = match fixed.peek() {
            _ if !space.is_closed() => Some(0),
            Some(&(step, square)) => Some((ring.iter().position(|&at| at == square)? + len - (step - 1) % len) % len),
            None => None,
        };
        fixed
            .all(|(step, square)| step <= len && ring[(first.unwrap_or(0) + step - 1) % len] == square)
            .then_some(())?;
        if self.inner.is_empty() {
            return Some((0, first.unwrap_or(0)));
        }
        let weight = |square: &Vertex| i64::from(self.inner[*square as usize]);
        let (before, after) = ring.split_at(first.unwrap_or(0));
        let steps = after.iter().chain(before).map(weight).zip(1..);
        let (count, mut sum) = steps.fold((0, 0), |(count, sum), (weight, step)| (count + weight, sum + weight * step));
        let mut best = (sum, first.unwrap_or(0));
        for (place, square) in ring.iter().enumerate().filter(|_| first.is_none()) {
            best = best.min((sum, place));
            sum += weight(square) * len as i64 - count;
        }
        Some(best)
    }
}
