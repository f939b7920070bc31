//! The state of annealing, which is a set of disjoint cycles, and how a single cycle is written down as a path.

use ktour_engines::repair::Factor;
use ktour_problem::Vertex;

use crate::instance::{Instance, NONE};

/// The two neighbours of each vertex on its cycle. A square that is left out is its own neighbour. In a directed graph
/// the predecessor is first.
#[derive(Clone)]
pub(super) struct CycleCover(pub Vec<[Vertex; 2]>);

impl CycleCover {
    /// The cycle of a path, unless that is too short to make one.
    pub fn of_path(instance: &Instance, mut cycle: Vec<Vertex>) -> Option<Self> {
        cycle.extend((!instance.is_closed).then_some(instance.count));
        let (mut mates, len) = (Vec::from_iter(instance.graph.vertices().map(|vertex| [vertex; 2])), cycle.len());
        for (place, &vertex) in cycle.iter().enumerate() {
            mates[vertex as usize] = [cycle[(place + len - 1) % len], cycle[(place + 1) % len]];
        }
        (len >= 3).then_some(Self(mates))
    }

    /// The cycles of a 2-factor of the problem's circuit, whose outside may be two vertices. Here it is one.
    pub fn of_factor(instance: &Instance, factor: &Factor) -> Self {
        let (mut mates, outside) = (vec![[NONE; 2]; instance.graph.len()], instance.count);
        for (a, b) in factor.edges().filter(|edge| edge.0 < outside).map(|(a, b)| (a, b.min(outside))) {
            for (end, other) in [(a, b), (b, a)] {
                let own = &mut mates[end as usize];
                own[usize::from(own[0] != NONE)] = other;
            }
        }
        Self(mates)
    }

    pub fn visits(&self, vertex: Vertex) -> bool {
        self.0[vertex as usize][0] != vertex
    }

    /// Where a cycle goes on from `at`, which it came to from `before`.
    #[inline]
    pub fn onward(&self, before: Vertex, at: Vertex) -> Vertex {
        let [a, b] = self.0[at as usize];
        a ^ b ^ before
    }

    /// The path, if there is just one cycle and some sequence of it keeps the rules.
    pub fn path(&self, sequencer: &mut Sequencer) -> Option<Vec<Vertex>> {
        let mut visited = (0..self.0.len() as Vertex).filter(|&vertex| self.visits(vertex));
        let mut cycle = vec![visited.next()?];
        let mut at = self.0[cycle[0] as usize][1];
        while at != cycle[0] {
            cycle.push(at);
            at = self.onward(cycle[cycle.len() - 2], at);
        }
        (visited.count() + 1 == cycle.len() && sequencer.arrange(&mut cycle).is_some()).then_some(cycle)
    }
}

/// Chooses where to begin a cycle, and which way to go round it.
pub(crate) struct Sequencer<'a> {
    instance: &'a Instance,
    /// Whether each square's step counts towards the cost. It is empty if none does.
    inner: Vec<bool>,
    /// Where each square is on the latest cycle, kept only if moves are given.
    places: Vec<u32>,
}

impl<'a> Sequencer<'a> {
    pub fn new(instance: &'a Instance) -> Self {
        let places = vec![NONE; if instance.arcs.is_empty() { 0 } else { instance.count as usize }];
        Self { instance, inner: instance.inner_squares().unwrap_or_default(), places }
    }

    /// Whether step numbers matter, so that a change in one place must be judged by the whole cycle.
    pub fn counts_steps(&self) -> bool {
        !self.inner.is_empty() || !self.instance.clues.is_empty()
    }

    /// Rotates and reverses a cycle into its cheapest sequence that keeps the ends, the clues and the given moves, and
    /// drops the outside. Returns the cost of the step numbers, or `None` if there is no such sequence.
    pub fn arrange(&mut self, cycle: &mut Vec<Vertex>) -> Option<i64> {
        if let Some(outside) = cycle.iter().position(|&vertex| vertex == self.instance.count) {
            cycle.rotate_left(outside + 1);
            cycle.pop();
        }
        let forward = self.best_first(cycle);
        cycle.reverse();
        let backward = if self.instance.is_directed { None } else { self.best_first(cycle) };
        let (cost, first) = forward.into_iter().chain(backward).min()?;
        if forward == Some((cost, first)) {
            cycle.reverse();
        }
        cycle.rotate_left(first);
        Some(cost)
    }

    /// The least cost of going round `cycle` forwards, and the index to begin at.
    fn best_first(&mut self, cycle: &[Vertex]) -> Option<(i64, usize)> {
        let (instance, len) = (self.instance, cycle.len());
        if !instance.arcs.is_empty() {
            (0..).zip(cycle).for_each(|(place, &square)| self.places[square as usize] = place);
            let is_made = |&(from, to): &(Vertex, Vertex)| cycle[(self.places[from as usize] as usize + 1) % len] == to;
            instance.arcs.iter().all(is_made).then_some(())?;
        }
        let ends = instance.start.map(|start| (1, start)).into_iter().chain(instance.end.map(|end| (len, end)));
        let mut fixed = ends.chain(instance.clues.iter().copied()).peekable();
        let first = match fixed.peek() {
            _ if !instance.is_closed => Some(0),
            Some(&(step, square)) => Some((cycle.iter().position(|&at| at == square)? + len - (step - 1) % len) % len),
            None => None,
        };
        fixed
            .all(|(step, square)| step <= len && cycle[(first.unwrap_or(0) + step - 1) % len] == square)
            .then_some(())?;
        if self.inner.is_empty() {
            return Some((0, first.unwrap_or(0)));
        }
        let weight = |square: &Vertex| i64::from(self.inner[*square as usize]);
        let (before, after) = cycle.split_at(first.unwrap_or(0));
        let steps = after.iter().chain(before).map(weight).zip(1..);
        let (count, mut sum) = steps.fold((0, 0), |(count, sum), (weight, step)| (count + weight, sum + weight * step));
        let mut best = (sum, first.unwrap_or(0));
        for (place, square) in cycle.iter().enumerate().filter(|_| first.is_none()) {
            best = best.min((sum, place));
            sum += weight(square) * len as i64 - count;
        }
        Some(best)
    }
}
