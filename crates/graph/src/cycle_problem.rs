//! A graph with forced edges as a problem of its own, so that the solver can be asked for a Hamiltonian cycle of it.

use std::error::Error;

use ktour_problem::{Network, Problem, Square, Vertex};

/// The closed problem on `len` vertices whose tours use only these `edges`, and all the `forced` ones.
pub fn cycle_problem(
    len: usize,
    edges: &[(Vertex, Vertex)],
    forced: &[(Vertex, Vertex)],
) -> Result<Problem, Box<dyn Error>> {
    Ok(Problem::on_network(Network::new(len as u64, edges, forced, false)?).closed(true).build()?)
}

/// The vertices that the squares of a tour of such a problem stand for, in order.
pub fn cycle_vertices(tour: impl Iterator<Item = Square>) -> Vec<Vertex> {
    tour.map(|square| square.col() as Vertex).collect()
}
