//! Plan neighbourhood graph search (Nakhost and Müller 2010), which shortens a solution.
//!
//! It explores the positions nearest to the solution, and takes the shortest route among them.

use ktour_graph::{Graph, Vertex, distances};
use ktour_stop::Stopped;

use super::Space;
use super::explored::{Explored, Route};

/// A shortest route among `route` and the positions around it, of which there are about `size`.
pub(super) fn shorten(space: Space, route: &Route, size: usize) -> Result<Route, Stopped> {
    let (mut explored, mut edges) = (Explored::new(space, route.iter()), Vec::new());
    let mut parent = 0;
    // A route may pass a position twice, and each must be expanded for the route to be among the edges.
    let on_route = explored.len();
    while parent < explored.len() && (parent < on_route || explored.len() < size) {
        // A move to a position that was expanded before is known from the other side.
        explored.expand(parent, |child| {
            edges.extend((child.number > parent).then_some((parent as Vertex, child.number as Vertex)));
        })?;
        parent += 1;
    }
    let graph = Graph::from_edges(explored.len(), edges);
    let goals = graph.vertices().filter(|&number| space.encoding.is_goal(explored.key(number as usize)));
    let distance = distances(graph.len(), goals, |number| graph.adjacent_to(number));
    let onward = |&from: &Vertex| graph.adjacent_to(from).find(|&to| distance[to as usize] < distance[from as usize]);
    Ok(std::iter::successors(Some(0), onward).map(|number| explored.key(number as usize).to_vec()).collect())
}
