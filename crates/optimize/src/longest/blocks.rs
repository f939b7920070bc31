//! The blocks of a graph: its largest parts that no single vertex cuts. A circuit stays within one, and a path never
//! comes back to one that it has left.

use ktour_graph::Graph;
use ktour_problem::Vertex;
use ktour_stop::{Stop, Stopped};

/// The blocks that `roots` can reach, by Hopcroft and Tarjan's search. Each has the vertex nearest its root last, and
/// comes after all the blocks that hang from its other vertices.
pub(super) fn blocks(
    graph: &Graph,
    roots: impl Iterator<Item = Vertex>,
    stop: &Stop,
) -> Result<Vec<Vec<Vertex>>, Stopped> {
    let (mut entered, mut clock, mut found) = (vec![0u32; graph.len()], 0, Vec::new());
    for root in roots {
        if entered[root as usize] != 0 {
            continue;
        }
        clock += 1;
        entered[root as usize] = clock;
        // A frame has a vertex, its neighbours still to see, the earliest time that it can reach, and its place in `open`.
        let (mut frames, mut open) = (vec![(root, graph.neighbours(root).iter(), clock, 0)], Vec::new());
        while let Some((_, neighbours, low, _)) = frames.last_mut() {
            match neighbours.next() {
                Some(&next) if entered[next as usize] != 0 => *low = entered[next as usize].min(*low),
                Some(&next) => {
                    clock += 1;
                    stop.check_at(clock as usize)?;
                    entered[next as usize] = clock;
                    frames.push((next, graph.neighbours(next).iter(), clock, open.len()));
                    open.push(next);
                }
                None => {
                    let Some(((_, _, low, place), parent)) = frames.pop().zip(frames.last_mut()) else { break };
                    parent.2 = parent.2.min(low);
                    if low >= entered[parent.0 as usize] {
                        found.push(open.drain(place..).chain([parent.0]).collect());
                    }
                }
            }
        }
    }
    Ok(found)
}

/// The part of `graph` among `members`, which are ascending, numbered by their places.
pub(super) fn induced(graph: &Graph, members: &[Vertex]) -> Graph {
    Graph::from_rows(members.len(), 0, |own, row| {
        let (vertex, place) = (members[own as usize], |other| members.binary_search(other).ok());
        // A cut vertex may have far more neighbours than this block has members.
        if members.len() < graph.neighbours(vertex).len() {
            row.extend((0..).zip(members).filter(|&(_, &other)| graph.adjacent(vertex, other)).map(|(at, _)| at));
        } else {
            row.extend(graph.neighbours(vertex).iter().filter_map(place).map(|at| at as Vertex));
        }
    })
}
