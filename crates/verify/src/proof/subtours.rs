//! Checks the reason for a subtour elimination clause, and derives the clause.
//!
//! A *link* is a maximal path of forced edges, and a *joint* is a vertex with fewer than two forced edges. A
//! [`Subtour`] names only joints, so its size does not grow with the length of the links.

use ktour_cnf::Lit;
use ktour_problem::Vertex;

use super::edge_states::{EdgeState, EdgeStates};
use super::formula::Variables;
use super::graph::edge;
use super::steps::Subtour;

/// The links of a graph.
pub(super) struct Links {
    /// Each vertex's neighbours by open edges.
    open: Vec<Vec<Vertex>>,
    /// Each vertex's neighbours by forced edges.
    mates: Vec<Vec<Vertex>>,
    /// For a vertex with one forced edge, the other end of its link. For any other, itself.
    far: Vec<Vertex>,
    joints: usize,
}

impl Links {
    pub fn new(states: &EdgeStates) -> Self {
        let graph = states.graph();
        let [open, mates]: [Vec<_>; 2] = [EdgeState::Open, EdgeState::Forced]
            .map(|state| graph.vertices().map(|vertex| states.neighbours_by(vertex, state)).collect());
        let far_end = |start: Vertex| {
            let [mut at] = mates[start as usize][..] else { return start };
            let mut before = start;
            while let [a, b] = mates[at as usize][..] {
                (before, at) = (at, if a == before { b } else { a });
            }
            at
        };
        let (far, joints) = (graph.vertices().map(far_end).collect(), mates.iter().filter(|row| row.len() < 2).count());
        Self { open, mates, far, joints }
    }

    /// The clause of `subtour`, if its conditions hold. Every Hamiltonian cycle satisfies it.
    pub fn clause(&self, subtour: &Subtour, variables: &Variables) -> Option<Vec<Lit>> {
        let holds = |set: &[Vertex], vertex| set.binary_search(&vertex).is_ok();
        let unused = |a, b| variables.get(a, b).filter(|_| !self.mates[a as usize].contains(&b)).map(|edge| !edge);
        match *subtour {
            Subtour::Closed { ends: [a, b], ref inner } => {
                let all = self.some_joints(inner, &[a, b])?;
                let is_sealed = all.iter().all(|&vertex| holds(&all, self.far[vertex as usize]));
                if !is_sealed || inner.is_empty() && self.far[a as usize] != b {
                    return None;
                }
                self.exits(inner.iter().copied(), &all, variables).chain([unused(a, b)]).collect()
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
                let exits = self.exits(own.iter().copied().filter(|&vertex| vertex != pivot), other, variables);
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

    /// The variable of each open edge that leads from these joints to a vertex not in `within`.
    fn exits(
        &self,
        from: impl Iterator<Item = Vertex>,
        within: &[Vertex],
        variables: &Variables,
    ) -> impl Iterator<Item = Option<Lit>> {
        let all = from.flat_map(|a| self.open[a as usize].iter().map(move |&b| (a, b)));
        // An edge between two of the joints is met from both ends, and named once.
        let mut exits: Vec<_> =
            all.filter(|(_, b)| within.binary_search(b).is_err()).map(|(a, b)| edge(a, b)).collect();
        exits.sort_unstable();
        exits.dedup();
        exits.into_iter().map(|(a, b)| variables.get(a, b))
    }
}

#[cfg(test)]
mod tests {
    use ktour_problem::{Network, Problem};

    use super::super::graph::ProofGraph;
    use super::*;

    /// Whatever is offered as a subtour, the clause of an accepted one holds of the cycle that the graph is built round.
    #[test]
    fn no_subtour_rules_out_a_planted_cycle() {
        let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), [0; 2]);
        for _ in 0..1000 {
            let len = rng.u32(4..9);
            let cycle: Vec<_> = (1..len).map(|to| (to - 1, to)).chain([(0, len - 1)]).collect();
            let chords = (0..rng.u32(..2 * len)).map(|_| (rng.u32(..len), rng.u32(..len))).filter(|(a, b)| a != b);
            let edges: Vec<_> = chords.chain(cycle.iter().copied()).collect();
            let forced: Vec<_> = cycle.iter().copied().filter(|_| rng.u8(..4) == 0).collect();
            let network = Network::new(len.into(), &edges, &forced, false).unwrap();
            let problem = Problem::on_network(network).closed(true).build().unwrap();
            let graph = ProofGraph::new(&problem, false).unwrap();
            let states = EdgeStates::new(&graph);
            let (links, variables) = (Links::new(&states), Variables::new(&states, &Vec::from_iter(0..len)));
            for turn in 0..600 {
                let size = rng.usize(1..4);
                let mut set = |size| {
                    let mut set: Vec<_> = (0..size).map(|_| rng.u32(..=len)).collect();
                    set.sort_unstable();
                    set
                };
                let (ends, own, other) = (set(2), set(size), set(size + usize::from(turn % 7 == 0)));
                let subtour = if turn % 3 == 0 {
                    Subtour::Closed { ends: [ends[0], ends[1]], inner: own[1..].to_vec() }
                } else {
                    let mates = other.iter().copied().filter(|_| rng.u8(..4) > 0).collect();
                    Subtour::Even { pivot: own[rng.usize(..size)], mates, own, other }
                };
                let Some(clause) = links.clause(&subtour, &variables) else { continue };
                let holds = |lit: &Lit| lit.is_positive() == cycle.contains(&variables.edges[lit.index()]);
                assert!(clause.iter().any(holds), "{subtour:?} {problem:?}");
                accepted[usize::from(turn % 3 == 0)] += 1;
            }
        }
        assert!(accepted.iter().all(|&count| count > 1000), "{accepted:?}");
    }
}
