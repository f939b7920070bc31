//! The record of deductions made on a circuit, from which a proof is drawn.

use std::collections::{HashMap, HashSet};

use ktour_graph::{Circuit, Vertex};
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

    /// The deductions that `obstruction` may depend on, found by reading the journal backwards. Leaving out the others
    /// gives a local contradiction a small proof on a board of any size.
    pub fn behind(&self, obstruction: &Obstruction, circuit: &Circuit) -> Vec<Deduction> {
        let mut needed = Dependencies { vertices: HashSet::new(), forced: HashMap::new() };
        for &(a, b) in &circuit.forced {
            needed.forced.entry(a).or_default().push(b);
            needed.forced.entry(b).or_default().push(a);
        }
        match obstruction {
            Obstruction::FewMoves(vertex) | Obstruction::Overfull(vertex) => needed.vertices.extend([vertex]),
            Obstruction::Subtour(vertex) => needed.add_forced_paths(*vertex),
            Obstruction::Shortage { needy, supply } => needed.vertices.extend(needy.iter().chain(supply)),
            Obstruction::Separator(_)
            | Obstruction::Pockets(_)
            | Obstruction::OddShortage { .. }
            | Obstruction::WeightedCuts { .. }
            | Obstruction::EvenSubtours => return self.deductions().cloned().collect(),
            // The other obstructions follow from the problem alone.
            _ => return Vec::new(),
        }
        let (mut kept, mut keeps_all) = (Vec::new(), false);
        for (deduction, touched) in self.entries.iter().rev() {
            let matters = |at| touched.iter().chain([at]).any(|vertex| needed.vertices.contains(vertex));
            match deduction {
                _ if keeps_all => {}
                // These deductions are about the whole graph, so they may depend on any earlier one.
                Deduction::Weights(_) | Deduction::Pockets(_) => keeps_all = true,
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

/// The vertices whose edges must be in the same state in the proof as they were in presolve.
struct Dependencies {
    vertices: HashSet<Vertex>,
    /// The forced edges not followed yet.
    forced: HashMap<Vertex, Vec<Vertex>>,
}

impl Dependencies {
    /// Adds every vertex that forced edges connect to `from`.
    fn add_forced_paths(&mut self, from: Vertex) {
        let mut waiting = vec![from];
        while let Some(vertex) = waiting.pop() {
            self.vertices.insert(vertex);
            waiting.extend(self.forced.remove(&vertex).unwrap_or_default());
        }
    }
}
