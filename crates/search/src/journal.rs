//! The record of deductions made on a circuit, from which a proof is drawn.

use ktour_board::Vertex;
use ktour_verify::Deduction;

/// Deductions in the order made, each with the vertices whose edges it changed.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub(crate) entries: Vec<(Deduction, Vec<Vertex>)>,
}

impl Journal {
    pub(crate) fn record(&mut self, deduction: Deduction, touched: Vec<Vertex>) {
        self.entries.push((deduction, touched));
    }

    /// Whether nothing was deduced.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether an edge was forced or dropped by a count over the whole board.
    pub fn has_counted(&self) -> bool {
        self.entries.iter().any(|(deduction, _)| matches!(deduction, Deduction::Weights(_)))
    }
}
