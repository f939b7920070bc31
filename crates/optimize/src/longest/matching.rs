//! Maximum 2-matchings, which have at most two edges at each vertex. Every path and cycle is a 2-matching, so the size
//! of a maximum one bounds their length.

use fastrand::Rng;
use ktour_engines::Halt;
use ktour_engines::repair::{Factor, complete_factor};
use ktour_graph::{AlternatingTree, Augmentation, Circuit, Graph};
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

/// How often [`Matching::trim`] lets a required vertex take an edge from another before it gives up.
const MAX_EVICTIONS: usize = 1000;

pub(super) struct Matching {
    circuit: Circuit,
    pub factor: Factor,
}

impl Matching {
    /// A maximum 2-matching if the graph is bipartite, and otherwise a large one.
    pub fn new(graph: Graph, rng: &mut Rng, stop: &Stop) -> Result<Self, Stopped> {
        let (len, circuit) = (graph.len(), Circuit::new(graph, Vec::new()));
        let mut factor = Factor::new(&circuit);
        // Repair chooses nearly all the edges, far faster than one search for each would. It stops at the first vertex
        // that cannot have two, but the edges chosen until then stay.
        Halt::unless_refuted(complete_factor(&circuit, &mut factor, len as Vertex, rng, stop))?;
        let (mut matching, mut tree) = (Self { circuit, factor }, AlternatingTree::new(len));
        for vertex in 0..len {
            stop.check_at(vertex)?;
            // In a bipartite graph, every augmenting path has one end of each colour.
            let is_root = matching.circuit.colours.as_ref().is_none_or(|colours| colours[vertex]);
            while is_root && matching.factor.lacks(vertex as Vertex) > 0 {
                if !matching.augment(&mut tree, vertex as Vertex) {
                    tree.exclude_reached();
                    break;
                }
                stop.check()?;
            }
        }
        Ok(matching)
    }

    /// An upper bound on the edges of any 2-matching of `graph`. It is exact if the graph is bipartite.
    pub fn bound(graph: Graph, rng: &mut Rng, stop: &Stop) -> Result<usize, Stopped> {
        if graph.two_colouring().is_some() {
            return Ok(Self::new(graph, rng, stop)?.factor.edges().count());
        }
        // The double cover is bipartite, and holds two copies of each 2-matching.
        let doubled = Graph::from_rows(2 * graph.len(), 2 * graph.slot_count(), |copy, row| {
            row.extend(graph.neighbours(copy / 2).iter().map(|other| 2 * other + 1 - copy % 2));
        });
        Ok(Self::new(doubled, rng, stop)?.factor.edges().count() / 2)
    }

    /// Gives `root` one more edge along an augmenting path, and says whether it found one.
    fn augment(&mut self, tree: &mut AlternatingTree, root: Vertex) -> bool {
        let found = tree.augment(&self.factor.on(&self.circuit.graph), root, usize::MAX);
        let Augmentation::Found(walk) = found else { return false };
        self.factor.flip(&walk);
        true
    }

    /// Removes vertices that are not `required` until all the others have two edges, and returns those others.
    pub fn trim(&mut self, required: &[bool], rng: &mut Rng, stop: &Stop) -> Result<Option<Vec<Vertex>>, Stopped> {
        let vertices = self.circuit.graph.vertices();
        let (mut tree, mut evictions) = (AlternatingTree::new(vertices.len()), 0);
        // A vertex that lacks an edge from the outset has no augmenting path, so no search is made for it.
        let mut waiting: Vec<_> = vertices.clone().filter(|&v| self.factor.lacks(v) > 0).map(|v| (v, false)).collect();
        while let Some((vertex, may_augment)) = waiting.pop() {
            stop.check()?;
            if self.factor.lacks(vertex) == 0 {
                continue;
            }
            if may_augment && self.augment(&mut tree, vertex) {
                waiting.push((vertex, true));
            } else if required[vertex as usize] {
                evictions += 1;
                let neighbours = self.circuit.graph.neighbours(vertex);
                let Some(&giver) = rng.choice(neighbours).filter(|_| evictions < MAX_EVICTIONS) else {
                    return Ok(None);
                };
                waiting.push((vertex, true));
                if let Some(evicted) = self.factor.mates(giver).nth(rng.usize(..2))
                    && !self.factor.uses(vertex, giver)
                {
                    self.factor.unlink(giver, evicted);
                    self.factor.link(vertex, giver);
                    waiting.push((evicted, true));
                }
            } else {
                for mate in self.factor.mates(vertex) {
                    self.factor.unlink(vertex, mate);
                    waiting.push((mate, true));
                }
                self.factor.remove(vertex);
            }
        }
        Ok(Some(vertices.filter(|&vertex| self.factor.is_present(vertex)).collect()))
    }
}
