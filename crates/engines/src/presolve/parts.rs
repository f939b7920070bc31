//! Decomposition at small vertex cuts, such as the doors of a floor plan.
//!
//! A *part* is a large component of the graph without its [doors](Graph::rooms) that has few doors on its border. The
//! *skeleton* has one vertex for each part, which adjoins the part's border, and edges between all the vertices of a
//! border. It is a relaxation: it supposes that a part can be covered by paths between any vertices of its border. A
//! cycle of the skeleton is then expanded, part by part, to see whether they can.

use ktour_graph::{Bfs, Circuit, Graph, Vertex};
use ktour_stop::{Stop, Stopped};

use crate::repair::Factor;

/// A component with fewer vertices than this is not worth contracting.
const LEAST_PART: usize = 12;

/// The most vertices on the border of a part, the outside included.
const MAX_BORDER: usize = 10;

/// A region of a circuit. No forced edge leaves it, and no edge leads to another part.
#[derive(Clone, Debug)]
pub struct Part {
    /// Ascending.
    pub members: Vec<Vertex>,
    /// The other vertices that the members adjoin, ascending.
    border: Vec<Vertex>,
}

/// The parts of a circuit, whose vertices from `inside` on are the outside. There are two or more, or none.
pub fn find_parts(circuit: &Circuit, inside: Vertex, stop: &Stop) -> Result<Vec<Part>, Stopped> {
    let (graph, forced) = (&circuit.graph, Factor::new(circuit));
    let squares = graph.induced(&Vec::from_iter(0..inside));
    let Some(rooms) = squares.rooms(stop)? else { return Ok(Vec::new()) };
    let is_door = |&vertex: &Vertex| {
        vertex >= inside || rooms.of_slots[squares.slots(vertex)].windows(2).any(|pair| pair[0] != pair[1])
    };
    // A forced path that leads from a door counts as doors too.
    let mut reached = Bfs::<bool>::new(graph.len());
    reached.restart(graph.vertices().filter(is_door));
    reached.run(|door| forced.mates(door));
    let as_part = |mut members: Vec<Vertex>| {
        members.sort_unstable();
        let around = members.iter().flat_map(|&member| graph.adjacent_to(member));
        let mut border: Vec<_> = around.filter(|&other| reached.depth(other).is_some()).collect();
        border.sort_unstable();
        border.dedup();
        (members.len() >= LEAST_PART && (2..=MAX_BORDER).contains(&border.len())).then_some(Part { members, border })
    };
    let parts: Vec<_> = graph.components_without(reached.reached()).into_iter().filter_map(as_part).collect();
    Ok(if parts.len() > 1 { parts } else { Vec::new() })
}

/// A circuit with its parts contracted, numbered as the proof format's `contract` step numbers it.
#[derive(Debug)]
pub struct Skeleton<'a> {
    whole: &'a Circuit,
    parts: &'a [Part],
    /// The vertices in no part, ascending. They come first in the skeleton, and then comes one vertex for each part.
    staying: Vec<Vertex>,
    /// The contracted graph.
    pub circuit: Circuit,
}

/// A place on a cycle that is being expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Station {
    /// A vertex of the whole circuit that is in no part.
    Vertex(Vertex),
    /// A path through the part of this index, which has not been found yet.
    Through(usize),
}

/// What came of expanding a cycle of the skeleton.
#[derive(Debug)]
pub enum Expansion {
    /// A Hamiltonian cycle of the whole circuit.
    Cycle(Factor),
    /// The indices of the parts for which no paths were found, ascending.
    Failed(Vec<usize>),
}

impl<'a> Skeleton<'a> {
    /// Contracts some of the parts of `whole`.
    pub fn new(whole: &'a Circuit, parts: &'a [Part]) -> Self {
        let mut stays = vec![true; whole.graph.len()];
        parts.iter().flat_map(|part| &part.members).for_each(|&member| stays[member as usize] = false);
        let staying: Vec<_> = whole.graph.vertices().filter(|&vertex| stays[vertex as usize]).collect();
        let number = |vertex| staying.partition_point(|&other| other < vertex) as Vertex;
        let mut edges: Vec<_> = whole.graph.induced(&staying).edges().collect();
        for (own, part) in (staying.len() as Vertex..).zip(parts) {
            let clique: Vec<_> = part.border.iter().map(|&door| number(door)).chain([own]).collect();
            for (at, &later) in clique.iter().enumerate() {
                edges.extend(clique[..at].iter().map(|&earlier| (earlier, later)));
            }
        }
        let forced = whole.forced.iter().filter(|&&(a, _)| stays[a as usize]).map(|&(a, b)| (number(a), number(b)));
        let circuit = Circuit::new(Graph::from_edges(staying.len() + parts.len(), edges), forced.collect());
        Self { whole, parts, staying, circuit }
    }

    /// Expands a Hamiltonian `cycle` of the skeleton. `solve` looks for a Hamiltonian cycle of a small circuit.
    ///
    /// The paths through a part may join its doors in another way than the skeleton's cycle did, so long as the whole
    /// stays one cycle.
    pub fn expand<E>(
        &self,
        cycle: &[Vertex],
        mut solve: impl FnMut(&Circuit) -> Result<Option<Vec<Vertex>>, E>,
    ) -> Result<Expansion, E> {
        let (mut route, mut edges, mut failed) = (Vec::new(), Vec::new(), Vec::new());
        for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            match [from, to].map(|vertex| self.staying.get(vertex as usize).copied()) {
                [None, _] => route.push(Station::Through(from as usize - self.staying.len())),
                [Some(a), None] => route.push(Station::Vertex(a)),
                [Some(a), Some(b)] if self.whole.graph.adjacent(a, b) => {
                    route.push(Station::Vertex(a));
                    edges.push((a, b));
                }
                [Some(a), Some(b)] => {
                    let has_both = |part: &Part| part.border.contains(&a) && part.border.contains(&b);
                    route.push(Station::Vertex(a));
                    route.extend(self.parts.iter().position(has_both).map(Station::Through));
                }
            }
        }
        for (index, part) in self.parts.iter().enumerate() {
            let first = route.iter().position(|&station| station == Station::Through(index));
            route.rotate_left(first.expect("the cycle has the vertex of every part"));
            let stretches: Vec<_> = route[1..].split(|&station| station == Station::Through(index)).collect();
            let local = PartCircuit::new(self.whole, part, &stretches);
            match solve(&local.circuit)? {
                Some(cycle) => route = local.lift(&cycle, &stretches, &mut edges),
                None => failed.push(index),
            }
        }
        Ok(if failed.is_empty() {
            Expansion::Cycle(Factor::from_edges(self.whole, edges))
        } else {
            Expansion::Failed(failed)
        })
    }
}

/// A part with the rest of the cycle frozen. Each stretch of the rest is one door, or else two on a forced path through
/// a stand-in.
struct PartCircuit {
    circuit: Circuit,
    /// The vertex of the whole that each one is, or `None` for a stand-in. The part's members come first.
    origins: Vec<Option<Vertex>>,
    member_count: usize,
}

impl PartCircuit {
    fn new(whole: &Circuit, part: &Part, stretches: &[&[Station]]) -> Self {
        let local = |vertex| part.members.binary_search(&vertex).ok().map(|at| at as Vertex);
        let mut origins: Vec<_> = part.members.iter().copied().map(Some).collect();
        let mut edges: Vec<_> = whole.graph.induced(&part.members).edges().collect();
        let mut forced: Vec<_> = whole.forced.iter().filter_map(|&(a, b)| local(a).zip(local(b))).collect();
        for stretch in stretches {
            let first = origins.len() as Vertex;
            origins.push(door(stretch[0]));
            if let [_, .., last] = **stretch {
                origins.extend([None, door(last)]);
                forced.extend([(first, first + 1), (first + 1, first + 2)]);
            }
        }
        for (own, door) in (0..).zip(&origins).skip(part.members.len()).filter_map(|(own, door)| Some((own, (*door)?)))
        {
            let members = (0..).zip(&part.members).filter(|&(_, &member)| whole.graph.adjacent(member, door));
            edges.extend(members.map(|(member, _)| (member, own)));
        }
        edges.extend(&forced);
        Self {
            circuit: Circuit::new(Graph::from_edges(origins.len(), edges), forced),
            origins,
            member_count: part.members.len(),
        }
    }

    /// Adds the edges of `cycle` to those of the whole, and returns the stretches in its order and direction.
    fn lift(&self, cycle: &[Vertex], stretches: &[&[Station]], edges: &mut Vec<(Vertex, Vertex)>) -> Vec<Station> {
        let (mut route, origin) = (Vec::new(), |vertex: Vertex| self.origins[vertex as usize]);
        for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
            edges.extend(origin(from).zip(origin(to)));
            if (from as usize) < self.member_count && to as usize >= self.member_count {
                for stretch in stretches {
                    match [stretch[0], stretch[stretch.len() - 1]].map(|end| door(end) == origin(to)) {
                        [true, _] => route.extend(*stretch),
                        [_, true] => route.extend(stretch.iter().rev()),
                        _ => {}
                    }
                }
            }
        }
        route
    }
}

fn door(station: Station) -> Option<Vertex> {
    match station {
        Station::Vertex(vertex) => Some(vertex),
        Station::Through(_) => None,
    }
}
