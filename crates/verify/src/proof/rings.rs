//! Checks the clauses against short cycles that a [`Subtour`] stands for.
//!
//! A *link* is a whole path of forced edges, and a *joint* is a vertex with under two forced edges. Rings name only
//! joints, so long links cost them nothing.

use ktour_cnf::Lit;
use ktour_graph::Graph;
use ktour_problem::Vertex;

use super::Subtour;
use crate::EdgeFormula;
use ktour_graph::Circuit;

/// The links of a circuit.
pub(super) struct Links<'a> {
    graph: &'a Graph,
    /// Each vertex's neighbours by forced edges.
    mates: Vec<Vec<Vertex>>,
    /// For a vertex with one forced edge, the other end of its link. For any other, itself.
    far: Vec<Vertex>,
    joints: usize,
}

impl<'a> Links<'a> {
    pub fn new(circuit: &'a Circuit) -> Self {
        let graph = &circuit.graph;
        let mut mates = vec![Vec::new(); graph.len()];
        for &(a, b) in &circuit.forced {
            mates[a as usize].push(b);
            mates[b as usize].push(a);
        }
        for row in &mut mates {
            row.sort_unstable();
            row.dedup();
        }
        let far_end = |start: Vertex| {
            let [mut at] = mates[start as usize][..] else { return start };
            let mut before = start;
            while let [a, b] = mates[at as usize][..] {
                (before, at) = (at, if a == before { b } else { a });
            }
            at
        };
        let (far, joints) = (graph.vertices().map(far_end).collect(), mates.iter().filter(|row| row.len() < 2).count());
        Self { graph, mates, far, joints }
    }

    /// The clause of `ring`, if its conditions hold. Every Hamiltonian cycle satisfies it.
    pub fn clause(&self, ring: &Subtour, edges: &EdgeFormula) -> Option<Vec<Lit>> {
        let holds = |set: &[Vertex], vertex| set.binary_search(&vertex).is_ok();
        let unused = |a, b| edges.variable(a, b).filter(|_| !self.is_forced(a, b)).map(|edge| !edge);
        match *ring {
            Subtour::Closed { ends: [a, b], ref inner } => {
                let all = self.some_joints(inner, &[a, b])?;
                let is_sealed = all.iter().all(|&vertex| holds(&all, self.far[vertex as usize]));
                if !is_sealed || inner.is_empty() && self.far[a as usize] != b {
                    return None;
                }
                self.exits(inner.iter().copied(), &all, edges).chain([unused(a, b)]).collect()
            }
            Subtour::Even { pivot, ref mates, ref own, ref other } => {
                self.some_joints(own, other)?;
                let is_linked_across = |&vertex: &Vertex| {
                    self.mates[vertex as usize].is_empty() || holds(other, self.far[vertex as usize])
                };
                let is_sound = own.len() == other.len()
                    && [own, other, mates].iter().all(|set| set.is_sorted_by(|a, b| a < b))
                    && own.iter().all(is_linked_across)
                    && holds(own, pivot)
                    && mates.len() + self.mates[pivot as usize].len() == 2
                    && mates.iter().all(|&mate| holds(other, mate));
                let exits = self.exits(own.iter().copied().filter(|&vertex| vertex != pivot), other, edges);
                is_sound.then(|| exits.chain(mates.iter().map(|&mate| unused(pivot, mate))).collect())?
            }
        }
    }

    /// Both lists as one set, if they are different joints and leave some joint out.
    fn some_joints(&self, first: &[Vertex], second: &[Vertex]) -> Option<Vec<Vertex>> {
        let mut all = [first, second].concat();
        all.sort_unstable();
        let is_joint = |&vertex: &Vertex| self.mates.get(vertex as usize).is_some_and(|row| row.len() < 2);
        (all.is_sorted_by(|a, b| a < b) && all.iter().all(is_joint) && all.len() < self.joints).then_some(all)
    }

    fn is_forced(&self, joint: Vertex, other: Vertex) -> bool {
        self.mates[joint as usize].contains(&other)
    }

    /// The variable of each open edge that leads from these joints to a vertex not in `within`.
    fn exits(
        &self,
        from: impl Iterator<Item = Vertex>,
        within: &[Vertex],
        edges: &EdgeFormula,
    ) -> impl Iterator<Item = Option<Lit>> {
        let all = from.flat_map(|a| self.graph.neighbours(a).iter().map(move |&b| (a, b)));
        // An edge between two of the joints is met from both ends, and named once.
        let mut exits: Vec<_> = all
            .filter(|&(a, b)| within.binary_search(&b).is_err() && !self.is_forced(a, b))
            .map(|(a, b)| (a.min(b), a.max(b)))
            .collect();
        exits.sort_unstable();
        exits.dedup();
        exits.into_iter().map(|(a, b)| edges.variable(a, b))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whatever is offered as a ring, the clause of an accepted one holds of the cycle that the graph is built round.
    #[test]
    fn no_ring_rules_out_a_planted_cycle() {
        let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), [0; 2]);
        for _ in 0..1000 {
            let len = rng.u32(4..9);
            let cycle: Vec<_> = (1..len).map(|to| (to - 1, to)).chain([(0, len - 1)]).collect();
            let chords = (0..rng.u32(..2 * len)).map(|_| (rng.u32(..len), rng.u32(..len))).filter(|(a, b)| a != b);
            let graph = Graph::from_edges(len as usize, chords.chain(cycle.iter().copied()).collect::<Vec<_>>());
            let forced = cycle.iter().copied().filter(|_| rng.u8(..4) == 0).collect();
            let circuit = Circuit { graph, forced, colours: None };
            let window: Vec<_> = circuit.graph.vertices().collect();
            let (links, edges) = (Links::new(&circuit), EdgeFormula::new(&circuit, &window));
            for turn in 0..600 {
                let size = rng.usize(1..4);
                let mut set = |size| {
                    let mut set: Vec<_> = (0..size).map(|_| rng.u32(..=len)).collect();
                    set.sort_unstable();
                    set
                };
                let (ends, own, other) = (set(2), set(size), set(size + usize::from(turn % 7 == 0)));
                let ring = if turn % 3 == 0 {
                    Subtour::Closed { ends: [ends[0], ends[1]], inner: own[1..].to_vec() }
                } else {
                    let mates = other.iter().copied().filter(|_| rng.u8(..4) > 0).collect();
                    Subtour::Even { pivot: own[rng.usize(..size)], mates, own, other }
                };
                let Some(clause) = links.clause(&ring, &edges) else { continue };
                let holds = |lit: &Lit| lit.is_positive() == cycle.contains(&edges.edges()[lit.index()]);
                assert!(clause.iter().any(holds), "{ring:?} {circuit:?}");
                accepted[usize::from(turn % 3 == 0)] += 1;
            }
        }
        assert!(accepted.iter().all(|&count| count > 1000), "{accepted:?}");
    }
}
