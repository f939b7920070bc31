//! Turns a 2-matching into disjoint cycles, by leaving out as few vertices as it can.
//!
//! A vertex that lacks an edge is a *vacancy*. A vacancy can move in three ways, until it meets another and both
//! vanish:
//!
//! * It takes an edge to a neighbour, which gives up one of its mates, as on an augmenting path.
//! * It takes an edge to a neighbour that was left out, which so comes back.
//! * It is left out, and its mate loses an edge.
//!
//! Dijkstra's algorithm finds a short series of moves with few of the third kind. It does not follow how the moves
//! change the 2-matching, so they are made only as far as they are valid, and it then searches again. Its states are
//! vacancies and not vertices, so it shares no code with the searches of `ktour_graph`.

use std::collections::VecDeque;

use fastrand::Rng;
use ktour_engines::repair::Factor;
use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

use crate::instance::NONE;

/// What leaving out a vertex costs, in other moves. More would leave out fewer, by wider searches. The vertex that a
/// search starts from costs only one, since after a maximum 2-matching some vertex has to go.
const DROP_COST: u32 = 32;

/// The nodes that the searches may settle, for each vertex of the graph, before the work is given up.
const PATIENCE: usize = 200;

/// A series of moves that passes one vertex twice may be invalid each time that it is found, above all at the two ends of
/// a path. So a vertex gives up its mates for only this many series.
const MAX_USES: u8 = 200;

/// A place that a vacancy can reach.
#[derive(Clone, Copy)]
struct Node {
    /// The vertex that then lacks an edge, or [`NONE`] if the vacancy has vanished.
    vertex: Vertex,
    /// The mate that it has just lost. For a vertex that comes back, the one that it has just gained.
    lost: Vertex,
    /// The neighbour to which the vacancy took an edge, or [`NONE`] if it was left out.
    taken: Vertex,
    /// The index of the node before.
    parent: u32,
    cost: u32,
}

/// Leaves out vertices until all the others have two edges, and says whether that worked. The `named` vertices are
/// required to stay. They must include the ends of the forced edges, which must be ascending.
pub(super) fn trim(
    circuit: &Circuit,
    factor: &mut Factor,
    named: &[Vertex],
    rng: &mut Rng,
    stop: &Stop,
) -> Result<bool, Stopped> {
    let (graph, mut required) = (&circuit.graph, vec![false; circuit.graph.len()]);
    named.iter().for_each(|&vertex| required[vertex as usize] = true);
    let mut vacancies: Vec<_> = graph.vertices().filter(|&vertex| factor.lacks(vertex) > 0).collect();
    // A required vertex has the fewest ways out, so it goes first.
    vacancies.sort_by_key(|&vertex| !required[vertex as usize]);
    for &bare in &vacancies {
        if factor.lacks(bare) == 2 && !required[bare as usize] {
            factor.remove(bare);
        }
    }
    let (seen, marked, settled) = (vec![0; graph.len()], Vec::new(), Vec::new());
    let mut trimmer = Trimmer { circuit, factor, required, uses: vec![0; graph.len()], seen, marked, settled, work: 0 };
    let mut vacancies = VecDeque::from(vacancies);
    while let Some(root) = vacancies.pop_front() {
        if trimmer.work > PATIENCE * graph.len() {
            return Ok(false);
        }
        if trimmer.factor.lacks(root) > 0 {
            let moves = trimmer.search(root, rng, stop)?;
            trimmer.follow(root, &moves, &mut vacancies);
        }
    }
    Ok(true)
}

struct Trimmer<'a> {
    circuit: &'a Circuit,
    factor: &'a mut Factor,
    required: Vec<bool>,
    /// How many moves of the searches' results have taken an edge to each vertex.
    uses: Vec<u8>,
    /// For each vertex, a bit for each of its mates that the search has seen it lose, and [`TAKEN`].
    seen: Vec<u8>,
    /// The vertices that have a bit set.
    marked: Vec<Vertex>,
    settled: Vec<Node>,
    /// The nodes that all the searches have settled.
    work: usize,
}

/// The bit that says that the search has taken an edge to a vertex.
const TAKEN: u8 = 4;

impl Trimmer<'_> {
    /// The cheapest moves that end the vacancy at `root`. If it finds none, the moves lead to a random place.
    fn search(&mut self, root: Vertex, rng: &mut Rng, stop: &Stop) -> Result<Vec<Node>, Stopped> {
        // Each kind of move has one cost, so a queue for each stays in order.
        let mut cheap = VecDeque::from([Node { vertex: root, lost: NONE, taken: NONE, parent: NONE, cost: 0 }]);
        let mut dear = VecDeque::<Node>::new();
        self.mark(root, if self.factor.lacks(root) == 1 { TAKEN } else { 0 });
        let last = loop {
            let is_dear = dear.front().is_some_and(|node| cheap.front().is_none_or(|other| node.cost < other.cost));
            let Some(node) = if is_dear { &mut dear } else { &mut cheap }.pop_front() else {
                break *rng.choice(&self.settled).expect("the root is settled");
            };
            if node.vertex == NONE {
                break node;
            }
            if !self.mark(node.vertex, 1 << u8::from(self.factor.mates(node.vertex).next() != Some(node.lost))) {
                continue;
            }
            stop.check_at(self.settled.len())?;
            self.take_edges(node, &mut cheap, rng);
            if !self.required[node.vertex as usize] && self.factor.is_present(node.vertex) {
                // A vertex that has no mate left takes its vacancy with it. The root may do so only at once.
                let mate = self.factor.mates(node.vertex).find(|&mate| mate != node.lost).unwrap_or(NONE);
                let (parent, cost) =
                    (self.settled.len() as u32, node.cost + if node.parent == NONE { 1 } else { DROP_COST });
                let is_bare = mate == NONE && (node.vertex != root || node.parent == NONE);
                dear.extend((mate != NONE || is_bare).then_some(Node {
                    vertex: mate,
                    lost: node.vertex,
                    taken: NONE,
                    parent,
                    cost,
                }));
            }
            self.settled.push(node);
        };
        let before = |node: &Node| self.settled.get(node.parent as usize).copied();
        let mut moves = Vec::from_iter(std::iter::successors(Some(last), before));
        moves.pop();
        moves.reverse();
        for node in moves.iter().filter(|node| node.taken != NONE) {
            self.uses[node.taken as usize] = self.uses[node.taken as usize].saturating_add(1);
        }
        self.work += self.settled.len();
        self.settled.clear();
        self.marked.drain(..).for_each(|vertex| self.seen[vertex as usize] = 0);
        Ok(moves)
    }

    /// Sets a bit of a vertex, and says whether it was new.
    fn mark(&mut self, vertex: Vertex, bit: u8) -> bool {
        let old = self.seen[vertex as usize];
        self.seen[vertex as usize] |= bit;
        self.marked.extend((old == 0).then_some(vertex));
        old & bit == 0
    }

    /// Queues the moves by which `node`, which is about to be settled, takes an edge.
    fn take_edges(&mut self, node: Node, queue: &mut VecDeque<Node>, rng: &mut Rng) {
        let (parent, cost) = (self.settled.len() as u32, node.cost + 1);
        let neighbours = self.circuit.graph.neighbours(node.vertex);
        let (early, late) = neighbours.split_at(rng.usize(..=neighbours.len()));
        for &taken in late.iter().chain(early) {
            if taken == node.lost || self.factor.uses(node.vertex, taken) || !self.mark(taken, TAKEN) {
                continue;
            }
            let to = |vertex, lost| Node { vertex, lost, taken, parent, cost };
            if !self.factor.is_present(taken) {
                queue.push_back(to(taken, node.vertex));
            } else if self.factor.lacks(taken) > 0 {
                queue.push_back(to(NONE, NONE));
            } else if self.uses[taken as usize] < MAX_USES {
                queue.extend(
                    self.factor.mates(taken).filter(|&mate| !self.is_forced(taken, mate)).map(|mate| to(mate, taken)),
                );
            }
        }
    }

    fn is_forced(&self, a: Vertex, b: Vertex) -> bool {
        self.required[a as usize] && self.circuit.forced.binary_search(&(a.min(b), a.max(b))).is_ok()
    }

    /// Makes the moves from `at` for as long as they are valid, and lists the vacancies that are left on the way.
    fn follow(&mut self, mut at: Vertex, moves: &[Node], vacancies: &mut VecDeque<Vertex>) {
        for &Node { vertex, taken, .. } in moves {
            let from = at;
            if taken == NONE {
                let mate = self.factor.mates(at).next();
                mate.inspect(|&mate| self.factor.unlink(at, mate));
                self.factor.remove(at);
                at = mate.unwrap_or(at);
            } else if self.factor.uses(at, taken) {
                break;
            } else if self.factor.lacks(taken) > 0 || !self.factor.is_present(taken) {
                if !self.factor.is_present(taken) {
                    self.factor.restore(taken);
                }
                self.factor.link(at, taken);
                at = taken;
            } else if vertex != NONE && self.factor.uses(taken, vertex) {
                self.factor.flip(&[at, taken, vertex]);
                at = vertex;
            }
            vacancies.extend((self.factor.lacks(from) > 0).then_some(from));
            if at != vertex || self.factor.lacks(at) == 0 {
                break;
            }
        }
        vacancies.push_back(at);
    }
}

#[cfg(test)]
mod tests {
    use ktour_problem::{Board, Problem, Square};

    use super::*;
    use crate::instance::{Goal, Instance};
    use crate::longest::cycle::{End, Subgraph};
    use crate::longest::matching::maximise;

    /// The ends of the path choose among doors, so the bridge joins many places at which vacancies get stuck.
    #[test]
    fn a_floor_plan_with_a_bridge_is_trimmed() {
        for seed in 0..4 {
            let (rng, stop, board) = (&mut Rng::with_seed(seed), Stop::never(), Board::new(151, 151).unwrap());
            let offsets: Vec<_> = (0..2 * 19 * 19).map(|_| rng.u64(..7)).collect();
            let is_wall = |at: &Square| {
                let (room, row, col) = (2 * (at.row() / 8 * 19 + at.col() / 8) as usize, at.row() % 8, at.col() % 8);
                row == 7 && col != offsets[room] || col == 7 && row != offsets[room + 1]
            };
            let plan = board.clone().with_holes(board.squares().filter(is_wall)).unwrap();
            let problem = Problem::builder(plan).piece("wazir".parse().unwrap()).build().unwrap();
            let instance = Instance::new(&problem, Goal::Longest).unwrap();
            let mut subgraph = Subgraph::induced(&instance, (0..instance.count).collect());
            let end =
                || End { choices: (0..instance.count).filter(|&at| instance.colour(at) == 1).collect(), colour: 1 };
            subgraph.open(&instance, [end(), end()], rng);
            let bridge = Vec::from_iter(instance.count..subgraph.graph.vertices().end);
            let circuit = Circuit::new(subgraph.graph, subgraph.forced);
            let mut factor = maximise(&circuit, rng, &stop).unwrap();
            assert!(trim(&circuit, &mut factor, &bridge, rng, &stop).unwrap(), "seed {seed}");
            assert!(circuit.graph.vertices().all(|vertex| factor.lacks(vertex) == 0));
            assert!(100 * factor.edges().count() > 95 * circuit.graph.len());
        }
    }
}
