//! Tests whether a set of vertices is a gadget, by trying every way to cover it with paths.

use ktour_graph::{Circuit, Graph, PathEnds, Vertex};

use crate::repair::Factor;

/// A set whose covers take more steps than this to list is not taken for a gadget.
const MAX_STEPS: u32 = 4000;

/// A gadget with more passes than this is not worth contracting.
const MAX_PASSES: usize = 32;

/// A circuit as *units*: its maximal paths of forced edges, and its vertices that have none. Only the ends of a unit have
/// edges that are still open, and the lower end stands for it.
pub(super) struct Units {
    /// The edges that are not forced.
    pub open: Graph,
    /// For each end of a unit, its other end. A single vertex is its own.
    pub far: Vec<Vertex>,
    /// The lower end of each unit, ascending.
    pub all: Vec<Vertex>,
}

impl Units {
    /// The forced edges of `circuit` must have been propagated.
    pub fn new(circuit: &Circuit) -> Self {
        let (forced, mut open) = (Factor::new(circuit), circuit.graph.clone());
        open.retain_edges(|a, b| !forced.uses(a, b));
        let far: Vec<_> =
            open.vertices().map(|end| if forced.lacks(end) > 0 { forced.far_end(end) } else { end }).collect();
        let all = open.vertices().filter(|&end| forced.lacks(end) > 0 && end <= far[end as usize]).collect();
        Self { open, far, all }
    }

    /// The unit that has this end.
    pub fn of(&self, end: Vertex) -> Vertex {
        end.min(self.far[end as usize])
    }

    /// The one or two ends of a unit.
    pub fn ends(&self, unit: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        std::iter::once(unit).chain(Some(self.far[unit as usize]).filter(|&far| far != unit))
    }

    /// The unit across each open edge of a unit.
    pub fn neighbours(&self, unit: Vertex) -> impl Iterator<Item = Vertex> {
        self.ends(unit).flat_map(|end| self.open.adjacent_to(end)).map(|other| self.of(other))
    }
}

/// A path that covers a gadget.
#[derive(Clone, Debug)]
pub(super) struct Pass {
    pub ports: [Vertex; 2],
    /// Its edges, apart from the forced ones.
    pub edges: Vec<(Vertex, Vertex)>,
}

/// Units that every Hamiltonian cycle covers with one path.
#[derive(Clone, Debug)]
pub(super) struct Gadget {
    pub units: Vec<Vertex>,
    /// One pass for each pair of ports that has any.
    pub passes: Vec<Pass>,
}

impl Gadget {
    /// A unit is a gadget by itself.
    pub fn of_unit(units: &Units, unit: Vertex) -> Self {
        Self { units: vec![unit], passes: vec![Pass { ports: [unit, units.far[unit as usize]], edges: Vec::new() }] }
    }

    /// The gadget of these `members`, if they are one. They must not be all the units.
    pub fn test(units: &Units, members: &[Vertex]) -> Option<Self> {
        let mut ends: Vec<_> = members.iter().flat_map(|&unit| units.ends(unit)).collect();
        // The ends that have no edge out of the set come first, since only they can make a cover fail.
        ends.sort_by_cached_key(|&end| units.open.adjacent_to(end).any(|other| !members.contains(&units.of(other))));
        let local = |vertex| ends.iter().position(|&end| end == vertex).map(|at| at as Vertex);
        let rows = ends.iter().map(|&end| units.open.adjacent_to(end).map(local).collect()).collect();
        let (mut paths, mut lacks) = (PathEnds::new(ends.len()), vec![2; ends.len()]);
        for (own, &end) in (0..).zip(&ends) {
            if let Some(far) = local(units.far[end as usize]).filter(|&far| far > own) {
                paths.join(own, far);
                (lacks[own as usize], lacks[far as usize]) = (1, 1);
            }
        }
        let chosen = Vec::new();
        let mut covers = Covers { rows, paths, lacks, chosen, ports: Vec::new(), passes: Vec::new(), steps: 0 };
        covers.extend(0, 0)?;
        let global = |local: Vertex| ends[local as usize];
        let lift = |Pass { ports, edges }| Pass {
            ports: ports.map(global),
            edges: edges.into_iter().map(|(a, b)| (global(a), global(b))).collect(),
        };
        Some(Self { units: members.to_vec(), passes: covers.passes.into_iter().map(lift).collect() })
    }
}

/// A depth-first search of the path covers of a set, whose ends are numbered from 0.
struct Covers {
    /// The far end of each open edge at each end, or `None` for an edge that leaves the set.
    rows: Vec<Vec<Option<Vertex>>>,
    paths: PathEnds,
    lacks: Vec<u8>,
    chosen: Vec<(Vertex, Vertex)>,
    /// The ends at which an edge that leaves has been chosen.
    ports: Vec<Vertex>,
    passes: Vec<Pass>,
    steps: u32,
}

impl Covers {
    /// Chooses edges for `end`, from entry `first` of its row on, and then for the later ends. It fails if the set is
    /// not a gadget.
    fn extend(&mut self, end: Vertex, first: usize) -> Option<()> {
        self.steps += 1;
        let at = end as usize;
        match self.lacks.get(at) {
            _ if self.steps > MAX_STEPS => return None,
            None => return self.record(),
            Some(0) => return self.extend(end + 1, 0),
            Some(_) => {}
        }
        self.lacks[at] -= 1;
        for entry in first..self.rows[at].len() {
            match self.rows[at][entry] {
                // Edges that leave from one end are all alike, so only the first that is left is tried.
                None if self.rows[at][first..entry].contains(&None) => {}
                None => {
                    self.ports.push(end);
                    self.extend(end, entry + 1)?;
                    self.ports.pop();
                }
                Some(other) if self.lacks[other as usize] == 0 || self.paths.other_end(end) == other => {}
                Some(other) => {
                    let joined = self.paths.join(end, other);
                    self.lacks[other as usize] -= 1;
                    self.chosen.push((end, other));
                    self.extend(end, entry + 1)?;
                    self.chosen.pop();
                    self.lacks[other as usize] += 1;
                    self.paths.undo(end, other, joined);
                }
            }
        }
        self.lacks[at] += 1;
        Some(())
    }

    fn record(&mut self) -> Option<()> {
        let ports: [Vertex; 2] = self.ports[..].try_into().ok()?;
        if self.passes.iter().all(|pass| pass.ports != ports) {
            self.passes.push(Pass { ports, edges: self.chosen.clone() });
        }
        (self.passes.len() <= MAX_PASSES).then_some(())
    }
}
