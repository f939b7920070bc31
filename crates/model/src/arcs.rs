//! A variable for each move that a tour may make, in each direction.

use ktour_cnf::{Lit, Sink};
use ktour_problem::Vertex;

/// For each vertex, its possible neighbours on either side in the tour, ascending, each with the move's variable.
#[derive(Clone, Debug)]
pub(crate) struct Arcs {
    pub(crate) leaving: Vec<Vec<(Vertex, Lit)>>,
    pub(crate) entering: Vec<Vec<(Vertex, Lit)>>,
}

impl Arcs {
    pub(crate) fn new(vertices: usize) -> Self {
        Self { leaving: vec![Vec::new(); vertices], entering: vec![Vec::new(); vertices] }
    }

    /// Moves must be pushed in ascending order.
    pub(crate) fn push(&mut self, from: Vertex, to: Vertex, made: Lit) {
        self.leaving[from as usize].push((to, made));
        self.entering[to as usize].push((from, made));
    }

    pub(crate) fn get(&self, from: Vertex, to: Vertex) -> Option<Lit> {
        let leaving = &self.leaving[from as usize];
        leaving.binary_search_by_key(&to, |&(to, _)| to).ok().map(|place| leaving[place].1)
    }

    /// The moves from a vertex, except any to the outside, which is numbered after the `squares`.
    pub(crate) fn leaving_to_squares(&self, from: Vertex, squares: usize) -> &[(Vertex, Lit)] {
        let leaving = &self.leaving[from as usize];
        &leaving[..leaving.partition_point(|&(to, _)| (to as usize) < squares)]
    }

    /// Forbids the subtours of length two between `from` and each later vertex.
    pub(crate) fn forbid_two_cycles(&self, from: Vertex, sink: &mut (impl Sink + ?Sized)) {
        for &(to, there) in self.leaving[from as usize].iter().filter(|&&(to, _)| from < to) {
            if let Some(back) = self.get(to, from) {
                sink.add(&[!there, !back]);
            }
        }
    }
}
