//! The propagator for an uncrossed drawing: an included edge excludes those that cross it.

use ktour_graph::{Crossings, Legend};
use ktour_stop::Stop;

use super::edges::{EdgeStore, Interrupt, Propagator, Value};

pub(super) struct Uncrossed {
    legend: Legend,
    crossings: Crossings,
    /// The length of the part of the trail that has been propagated.
    propagated: usize,
}

impl Uncrossed {
    /// The circuit must have the plain form.
    pub fn new(legend: &Legend) -> Self {
        Self { legend: legend.clone(), crossings: Crossings::new(legend.problem()), propagated: 0 }
    }
}

impl Propagator for Uncrossed {
    fn propagate(&mut self, edges: &mut EdgeStore, _: &Stop) -> Result<(), Interrupt> {
        let (legend, board) = (&self.legend, self.legend.problem().board());
        while let Some(&(edge, _)) = edges.trail().get(self.propagated) {
            self.propagated += 1;
            let made = legend.square(edge.from).zip(legend.square(edge.to));
            let Some((from, to)) = made.filter(|_| edges.value(edge) == Value::Included) else { continue };
            for (a, b) in self.crossings.of(from, to).filter(|&(a, b)| board.contains(a) && board.contains(b)) {
                edges.edge(legend.vertex(a), legend.vertex(b)).map_or(Ok(()), |other| edges.exclude(other))?;
            }
            edges.propagate()?;
        }
        Ok(())
    }

    fn backtrack(&mut self, trail_len: usize) {
        self.propagated = self.propagated.min(trail_len);
    }
}
