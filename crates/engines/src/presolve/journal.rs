//! The record of deductions made on a circuit, from which a proof is drawn.

use std::collections::{HashMap, HashSet};

use ktour_graph::Circuit;
use ktour_problem::Vertex;
use ktour_verify::{Deduction, Obstruction};

/// Deductions in the order made, each with the far ends of the edges that it changed.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    entries: Vec<(Deduction, Vec<Vertex>)>,
}

impl Journal {
    pub(crate) fn record(&mut self, deduction: Deduction, touched: Vec<Vertex>) {
        self.entries.push((deduction, touched));
    }

    /// Every deduction.
    pub fn deductions(&self) -> impl Iterator<Item = &Deduction> {
        self.entries.iter().map(|(deduction, _)| deduction)
    }

    /// Whether nothing was deduced.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The deductions that `obstruction` may rest on. A local contradiction so gets a small proof on any board.
    pub fn behind(&self, obstruction: &Obstruction, circuit: &Circuit) -> Vec<Deduction> {
        let mut needed = Needed { vertices: HashSet::new(), forced: HashMap::new() };
        for &(a, b) in &circuit.forced {
            needed.forced.entry(a).or_default().push(b);
            needed.forced.entry(b).or_default().push(a);
        }
        match obstruction {
            Obstruction::FewMoves(vertex) | Obstruction::Overfull(vertex) => needed.vertices.extend([vertex]),
            Obstruction::ShortCircuit(vertex) => needed.add_forced_paths(*vertex),
            Obstruction::Shortage { needy, supply } => needed.vertices.extend(needy.iter().chain(supply)),
            Obstruction::Separator(_) | Obstruction::Pockets(_) => return self.deductions().cloned().collect(),
            // The rest are seen from the problem alone.
            _ => return Vec::new(),
        }
        let (mut kept, mut everything) = (Vec::new(), false);
        for (deduction, touched) in self.entries.iter().rev() {
            let matters = |at| touched.iter().chain([at]).any(|vertex| needed.vertices.contains(vertex));
            match deduction {
                _ if everything => {}
                Deduction::Weights(_) | Deduction::Pockets(_) => everything = true,
                Deduction::TwoMoves(at) | Deduction::Full(at) if matters(at) => needed.vertices.extend([at]),
                Deduction::Shortcut(at, _) if matters(at) => needed.add_forced_paths(*at),
                _ => continue,
            }
            kept.push(deduction.clone());
        }
        kept.reverse();
        kept
    }
}

/// The vertices whose edges a proof must settle as the search did.
struct Needed {
    vertices: HashSet<Vertex>,
    /// The forced edges not followed yet.
    forced: HashMap<Vertex, Vec<Vertex>>,
}

impl Needed {
    fn add_forced_paths(&mut self, from: Vertex) {
        let mut waiting = vec![from];
        while let Some(vertex) = waiting.pop() {
            self.vertices.insert(vertex);
            waiting.extend(self.forced.remove(&vertex).unwrap_or_default());
        }
    }
}
