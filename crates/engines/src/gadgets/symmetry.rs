//! The guess that an automorphism of the contracted graph rotates a Hamiltonian cycle.
//!
//! Such a cycle is the lift of a cycle of the quotient, which has half as many gadgets or fewer. Where a symmetric graph
//! has few Hamiltonian cycles, they are often symmetric too. A failed guess shows nothing.

use std::cmp::Reverse;

use ktour_graph::{Graph, Vertex};
use ktour_stop::{Stop, Stopped};

use super::contracted::Contracted;
use super::propagation::{HalfEdge, Table};
use crate::bits::bits;

/// The edges that the search for automorphisms may look at.
const BUDGET: u64 = 60_000_000;

/// At most this many automorphisms are considered.
const MAX_AUTOMORPHISMS: usize = 64;

/// A contracted graph with one gadget for each orbit of an automorphism.
#[derive(Debug)]
pub(super) struct Quotient {
    pub tables: Vec<Table>,
    /// For each crossing of each gadget of the whole, the one that stands for it here.
    projection: Vec<Vec<HalfEdge>>,
}

impl Quotient {
    /// `image` maps the half-edges of the `whole`, and its orbits of gadgets are all as long.
    fn new(whole: &[Table], image: impl Fn(HalfEdge) -> HalfEdge) -> Self {
        let halves_of = |gadget: usize| bits(whole[gadget].crossings).map(move |bit| HalfEdge::new(gadget, bit));
        let mut projection: Vec<Vec<_>> = (0..whole.len()).map(|gadget| halves_of(gadget).collect()).collect();
        let (mut tables, mut is_seen) = (Vec::new(), vec![false; whole.len()]);
        for (gadget, table) in whole.iter().enumerate() {
            if is_seen[gadget] {
                continue;
            }
            for first in halves_of(gadget) {
                for half in std::iter::successors(Some(first), |&half| Some(image(half)).filter(|&next| next != first))
                {
                    is_seen[usize::from(half.gadget)] = true;
                    projection[usize::from(half.gadget)][usize::from(half.bit)] =
                        HalfEdge::new(tables.len(), first.bit.into());
                }
            }
            tables.push(table.clone());
        }
        for (own, table) in tables.iter_mut().enumerate() {
            for bit in bits(table.crossings) {
                let twin = &mut table.twins[bit];
                *twin = projection[usize::from(twin.gadget)][usize::from(twin.bit)];
                table.crossings &= !(u64::from(usize::from(twin.gadget) == own) << bit);
            }
        }
        Self { tables, projection }
    }

    /// The crossings used at each gadget of the `whole`, unless the lift of this cycle falls into several subtours.
    pub fn lift(&self, whole: &[Table], used: &[u64]) -> Option<Vec<u64>> {
        let is_used = |half: &HalfEdge| used[usize::from(half.gadget)] & half.mask() != 0;
        let word = |halves: &Vec<_>| (0..).zip(halves).map(|(bit, half)| u64::from(is_used(half)) << bit).sum();
        let lifted: Vec<u64> = self.projection.iter().map(word).collect();
        let onward =
            |gadget: usize, entry: u64| bits(lifted[gadget] & !entry).next().map(|bit| whole[gadget].twins[bit]);
        let walk = std::iter::successors(onward(0, 0), |entry| onward(entry.gadget.into(), entry.mask()));
        (walk.take_while(|entry| entry.gadget != 0).count() == whole.len() - 1).then_some(lifted)
    }
}

/// The quotients of `contracted`, whose `tables` these are, the smallest first. Of automorphisms that are conjugate, and
/// so pose the same question, only one is taken.
pub(super) fn quotients(contracted: &Contracted, tables: &[Table], stop: &Stop) -> Result<Vec<Quotient>, Stopped> {
    // The structure has a vertex for each gadget, then for each port, and then for each pass.
    let numbered = || (0..).zip(&contracted.gadgets);
    let passes = || numbered().flat_map(|(index, gadget)| gadget.passes.iter().map(move |pass| (index, pass)));
    let mut ports: Vec<_> = passes().flat_map(|(_, pass)| pass.ports).collect();
    ports.sort_unstable();
    ports.dedup();
    let (first_port, first_pass) = (tables.len(), tables.len() + ports.len());
    let of_port = |port| (first_port + ports.partition_point(|&other| other < port)) as Vertex;
    let crossings = contracted.crossings.iter().flatten().filter(|(a, b)| a < b);
    let mut edges: Vec<_> = crossings.map(|&(a, b)| (of_port(a), of_port(b))).collect();
    for (own, (gadget, pass)) in (first_pass as Vertex..).zip(passes()) {
        edges.extend([gadget, of_port(pass.ports[0]), of_port(pass.ports[1])].map(|other| (own, other)));
    }
    let len = first_pass + passes().count();
    let colours: Vec<_> = (0..len).map(|at| u64::from(at >= first_port) + u64::from(at >= first_pass)).collect();
    let all = Graph::from_edges(len, edges).automorphisms(&colours, MAX_AUTOMORPHISMS, BUDGET, stop)?;

    let mut rotations: Vec<_> = all.iter().filter_map(|map| Some((common_orbit_len(map)?, map))).collect();
    rotations.retain(|&(order, _)| tables.len() >= 2 * order);
    rotations.sort_by_key(|&(order, _)| Reverse(order));
    let mut kept: Vec<&Vec<Vertex>> = Vec::new();
    for (_, map) in rotations {
        if !kept.iter().any(|earlier| all.iter().any(|by| are_conjugate(map, earlier, by))) {
            kept.push(map);
        }
    }
    let quotient = |map: &Vec<Vertex>| {
        let image = |port| ports[map[of_port(port) as usize] as usize - first_port];
        Quotient::new(tables, |half| {
            let (port, across) = contracted.crossings[usize::from(half.gadget)][usize::from(half.bit)];
            contracted.half_edge(image(port), image(across))
        })
    };
    Ok(kept.into_iter().map(quotient).collect())
}

/// The length of the orbits of a permutation, if they are all as long.
fn common_orbit_len(map: &[Vertex]) -> Option<usize> {
    let mut is_seen = vec![false; map.len()];
    let orbit_len = |first: usize| {
        let orbit = std::iter::successors(Some(first), |&at| Some(map[at] as usize));
        orbit.take_while(|&at| !std::mem::replace(&mut is_seen[at], true)).count()
    };
    let mut lens = (0..map.len()).map(orbit_len).filter(|&len| len > 0);
    lens.next().filter(|&first| lens.all(|len| len == first))
}

/// Whether `by` carries `a` into `b` or into its inverse.
fn are_conjugate(a: &[Vertex], b: &[Vertex], by: &[Vertex]) -> bool {
    let pairs = || (0..a.len()).map(|at| (by[at], by[a[at] as usize]));
    pairs().all(|(from, to)| b[from as usize] == to) || pairs().all(|(from, to)| b[to as usize] == from)
}
