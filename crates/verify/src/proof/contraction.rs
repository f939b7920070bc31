//! The graph that is left when parts of a graph are contracted, so that a proof can ignore their insides.
//!
//! The *border* of a part is the vertices outside it that it has live edges to. Each part becomes one vertex, which
//! adjoins its border, and the vertices of each border are joined to each other. A Hamiltonian cycle passes through a
//! part in one or more paths, each between two vertices of the border. One of them can go through the new vertex and
//! the others along the new edges, so the contracted graph has a Hamiltonian cycle if the graph has one.

use ktour_problem::{Network, Problem, Vertex};

use super::edge_states::EdgeStates;

/// The most vertices in a border, which bounds the number of new edges.
const MAX_BORDER: usize = 16;

/// The contracted graph as a closed problem. The vertices that stay come first, in their order, and then the parts.
pub(super) fn contract(states: &EdgeStates, parts: &[Vec<Vertex>]) -> Result<Problem, String> {
    let graph = states.graph();
    let mut part_of = vec![None; graph.len()];
    for (index, part) in parts.iter().enumerate() {
        graph.require_set(part)?;
        if part.is_empty() || part.iter().any(|&member| part_of[member as usize].replace(index).is_some()) {
            return Err("a part is empty, or shares a vertex with another".into());
        }
    }
    let staying: Vec<_> = graph.vertices().filter(|&vertex| part_of[vertex as usize].is_none()).collect();
    // With fewer, a cycle could leave a part and come back to it at one and the same vertex.
    if staying.len() < 2 || parts.is_empty() {
        return Err("there must be a part, and two vertices outside all parts".into());
    }
    let number = |vertex: Vertex| staying.binary_search(&vertex).ok().map(|at| at as Vertex);
    let renumber = |(a, b)| number(a).zip(number(b));
    let live = staying.iter().flat_map(|&a| states.neighbours(a).into_iter().map(move |b| (a, b)));
    let mut edges: Vec<_> = live.filter_map(renumber).collect();
    for (index, part) in parts.iter().enumerate() {
        let neighbours = part.iter().flat_map(|&member| states.neighbours(member));
        let border = neighbours.filter(|&other| part_of[other as usize] != Some(index)).map(number);
        let mut border = border.collect::<Option<Vec<_>>>().ok_or("a live edge joins two parts")?;
        border.sort_unstable();
        border.dedup();
        if border.len() > MAX_BORDER {
            return Err(format!("a part has over {MAX_BORDER} vertices on its border"));
        }
        border.push((staying.len() + index) as Vertex);
        for (at, &later) in border.iter().enumerate() {
            edges.extend(border[..at].iter().map(|&earlier| (earlier, later)));
        }
    }
    let forced: Vec<_> = states.forced().iter().copied().filter_map(renumber).collect();
    let network = Network::new((staying.len() + parts.len()) as u64, &edges, &forced, false);
    let network = network.map_err(|error| error.to_string())?;
    Problem::on_network(network).closed(true).build().map_err(|error| error.to_string())
}
