//! A circuit with its gadgets contracted.

use ktour_graph::Vertex;

use super::passes::{Gadget, Units};
use super::propagation::{HalfEdge, MAX_CROSSINGS, Table};
use crate::bits::bits;

/// Gadgets that together hold every unit of a circuit, with the crossings between them.
#[derive(Debug)]
pub(super) struct Contracted {
    pub gadgets: Vec<Gadget>,
    /// The crossings of each gadget in the order of their bits, each as its own port and the port across.
    pub crossings: Vec<Vec<(Vertex, Vertex)>>,
    /// The gadget of each vertex that is a port.
    owners: Vec<Option<usize>>,
}

impl Contracted {
    /// It is `None` if a gadget has too many crossings.
    pub fn new(units: &Units, gadgets: Vec<Gadget>) -> Option<Self> {
        let mut owners = vec![None; units.far.len()];
        for (index, gadget) in gadgets.iter().enumerate() {
            gadget.passes.iter().flat_map(|pass| pass.ports).for_each(|port| owners[port as usize] = Some(index));
        }
        let mut crossings = vec![Vec::new(); gadgets.len()];
        for (a, b) in units.open.edges() {
            if let (Some(own), Some(other)) = (owners[a as usize], owners[b as usize])
                && own != other
            {
                crossings[own].push((a, b));
                crossings[other].push((b, a));
            }
        }
        crossings.iter().all(|own| own.len() <= MAX_CROSSINGS).then_some(Self { gadgets, crossings, owners })
    }

    /// The end at `port` of its crossing to the port `across`.
    pub fn half_edge(&self, port: Vertex, across: Vertex) -> HalfEdge {
        let gadget = self.owners[port as usize].expect("a crossing joins two ports");
        let bit = self.crossings[gadget].iter().position(|&crossing| crossing == (port, across));
        HalfEdge::new(gadget, bit.expect("a gadget lists all its crossings"))
    }

    /// The crossings at one port of a gadget.
    fn at_port(&self, gadget: usize, port: Vertex) -> u64 {
        self.crossings[gadget].iter().enumerate().map(|(bit, &(own, _))| u64::from(own == port) << bit).sum()
    }

    /// The table of each gadget.
    pub fn tables(&self) -> Vec<Table> {
        let table = |gadget: usize| {
            let (mut passes, mut twins, mut crossings) = (Vec::new(), [HalfEdge::default(); MAX_CROSSINGS], 0);
            for (bit, &(port, across)) in self.crossings[gadget].iter().enumerate() {
                twins[bit] = self.half_edge(across, port);
                crossings |= 1 << bit;
            }
            for pass in &self.gadgets[gadget].passes {
                let [a, b] = pass.ports.map(|port| self.at_port(gadget, port));
                if pass.ports[0] == pass.ports[1] {
                    // A single vertex may use any two of its crossings, so each is paired with all the lower ones.
                    passes.extend(bits(a).skip(1).map(|bit| [1 << bit, a & ((1 << bit) - 1)]));
                } else {
                    passes.push([a, b]);
                }
            }
            Table { passes, crossings, twins }
        };
        (0..self.gadgets.len()).map(table).collect()
    }

    /// The unforced edges of the circuit's cycle that uses these crossings at each gadget.
    pub fn decode(&self, used: &[u64]) -> Vec<(Vertex, Vertex)> {
        let mut edges = Vec::new();
        for ((gadget, crossings), &used) in self.gadgets.iter().zip(&self.crossings).zip(used) {
            let ends: Vec<_> = bits(used).map(|bit| crossings[bit]).collect();
            let (a, b) = (ends[0].0, ends[1].0);
            let pass = gadget.passes.iter().find(|pass| pass.ports == [a, b] || pass.ports == [b, a]);
            edges.extend(&pass.expect("the tables allow only the ports of a pass").edges);
            edges.extend(ends.into_iter().filter(|(port, across)| port < across));
        }
        edges
    }
}
