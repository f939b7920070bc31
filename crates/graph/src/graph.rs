//! An undirected graph in compressed sparse rows (CSR), on which every engine works.

use std::ops::Range;

use ktour_problem::Vertex;

/// An undirected graph without loops or repeated edges. Each vertex's neighbours are in ascending order.
///
/// Each edge has two *slots*, one in the row of either end, by which callers keep data about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    /// Row `v` is `targets[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    targets: Vec<Vertex>,
}

impl Graph {
    /// The most slots that a graph can have. Callers refuse larger problems before they build one.
    pub const MAX_SLOTS: u64 = u32::MAX as u64;

    /// Builds a graph row by row. `row` appends a vertex's neighbours in any order, each edge from both its ends.
    pub fn from_rows(len: usize, slots: usize, mut row: impl FnMut(Vertex, &mut Vec<Vertex>)) -> Self {
        let mut starts = Vec::with_capacity(len + 1);
        let mut targets = Vec::with_capacity(slots);
        starts.push(0);
        for vertex in 0..len as Vertex {
            let start = targets.len();
            row(vertex, &mut targets);
            if !targets[start..].is_sorted() {
                targets[start..].sort_unstable();
            }
            starts.push(u32::try_from(targets.len()).expect("callers keep within MAX_SLOTS"));
        }
        Self { starts, targets }
    }

    /// Builds a graph from its edges, in any order and direction. None may be a loop, but they may repeat.
    pub fn from_edges(len: usize, edges: impl IntoIterator<Item = (Vertex, Vertex)>) -> Self {
        let mut slots: Vec<_> = edges.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        slots.sort_unstable_by_key(|&(from, to)| u64::from(from) << 32 | u64::from(to));
        slots.dedup();
        let mut rest = &slots[..];
        Self::from_rows(len, slots.len(), |vertex, row| {
            let own;
            (own, rest) = rest.split_at(rest.iter().take_while(|slot| slot.0 == vertex).count());
            row.extend(own.iter().map(|slot| slot.1));
        })
    }

    /// The number of vertices.
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there is no vertex.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// All the vertices.
    #[inline]
    pub fn vertices(&self) -> Range<Vertex> {
        0..self.len() as Vertex
    }

    /// The neighbours of a vertex, ascending.
    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> &[Vertex] {
        &self.targets[self.slots(vertex)]
    }

    /// [`Graph::neighbours`] as an iterator, which is the form that the searches take.
    #[inline]
    pub fn adjacent_to(&self, vertex: Vertex) -> std::iter::Copied<std::slice::Iter<'_, Vertex>> {
        self.neighbours(vertex).iter().copied()
    }

    /// Each edge once, lower end first, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> + '_ {
        self.vertices().flat_map(|a| self.neighbours(a).iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
    }

    /// Twice the number of edges.
    pub fn slot_count(&self) -> usize {
        self.targets.len()
    }

    /// The slots of a vertex's row, in the order of its neighbours.
    #[inline]
    pub fn slots(&self, vertex: Vertex) -> Range<usize> {
        self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize
    }

    /// The vertex whose row has a slot. It takes a binary search.
    pub fn source(&self, slot: usize) -> Vertex {
        self.starts.partition_point(|&start| start as usize <= slot) as Vertex - 1
    }

    /// The neighbour that a slot holds.
    #[inline]
    pub fn target(&self, slot: usize) -> Vertex {
        self.targets[slot]
    }

    /// The slot of `to` in the row of `from`, if they are neighbours.
    #[inline]
    pub fn slot(&self, from: Vertex, to: Vertex) -> Option<usize> {
        self.neighbours(from).binary_search(&to).ok().map(|place| self.starts[from as usize] as usize + place)
    }

    /// Whether an edge joins `a` and `b`.
    #[inline]
    pub fn adjacent(&self, a: Vertex, b: Vertex) -> bool {
        self.slot(a, b).is_some()
    }

    /// Adds a vertex with these neighbours, given in ascending order, without copying the graph.
    pub fn add_vertex(&mut self, neighbours: &[Vertex]) -> Vertex {
        let new = self.len() as Vertex;
        let mut end = self.targets.len();
        self.targets.reserve_exact(2 * neighbours.len());
        self.targets.resize(end + neighbours.len(), 0);
        let mut later_starts = self.starts.len();
        for (before, &vertex) in neighbours.iter().enumerate().rev() {
            let next = vertex as usize + 1;
            let row_end = self.starts[next] as usize;
            self.targets.copy_within(row_end..end, row_end + before + 1);
            self.targets[row_end + before] = new;
            self.starts[next..later_starts].iter_mut().for_each(|start| *start += before as u32 + 1);
            (end, later_starts) = (row_end, next);
        }
        self.targets.extend(neighbours);
        self.starts.reserve_exact(1);
        self.starts.push(u32::try_from(self.targets.len()).expect("callers keep within MAX_SLOTS"));
        new
    }

    /// Drops the slots that `keep` refuses. It must treat both slots of an edge alike.
    pub fn retain_slots(&mut self, keep: impl Fn(usize) -> bool) {
        let (mut read, mut write) = (0, 0);
        for end in &mut self.starts[1..] {
            for slot in read..*end as usize {
                self.targets[write] = self.targets[slot];
                write += usize::from(keep(slot));
            }
            (read, *end) = (*end as usize, write as u32);
        }
        self.targets.truncate(write);
    }

    /// Drops the edges that `keep` refuses. It is given the lower end first.
    pub fn retain_edges(&mut self, keep: impl Fn(Vertex, Vertex) -> bool) {
        let ends = self.vertices().flat_map(|a| self.adjacent_to(a).map(move |b| (a.min(b), a.max(b))));
        let kept: Vec<_> = ends.map(|(low, high)| keep(low, high)).collect();
        self.retain_slots(|slot| kept[slot]);
    }

    /// The subgraph that `members` induce. They must ascend, and each is numbered by its place among them.
    pub fn induced(&self, members: &[Vertex]) -> Self {
        // A table of places is quicker than binary search, unless the members are few.
        if members.len() > self.len() / 16 {
            let mut places = vec![Vertex::MAX; self.len()];
            (0..).zip(members).for_each(|(place, &member)| places[member as usize] = place);
            return Self::from_rows(members.len(), self.slot_count(), |own, row| {
                let all = self.adjacent_to(members[own as usize]).map(|other| places[other as usize]);
                row.extend(all.filter(|&place| place != Vertex::MAX));
            });
        }
        Self::from_rows(members.len(), 0, |own, row| {
            let (vertex, place) = (members[own as usize], |other| members.binary_search(other).ok());
            // A vertex may have far more neighbours than there are members.
            if members.len() < self.neighbours(vertex).len() {
                row.extend((0..).zip(members).filter(|&(_, &other)| self.adjacent(vertex, other)).map(|(at, _)| at));
            } else {
                row.extend(self.neighbours(vertex).iter().filter_map(place).map(|at| at as Vertex));
            }
        })
    }
}

/// The edges of the path from `first` through the `inner` vertices to `last`, each with its lower end first.
pub fn path_edges(first: Vertex, inner: Range<Vertex>, last: Vertex) -> impl Iterator<Item = (Vertex, Vertex)> {
    let tails = std::iter::once(first).chain(inner.clone());
    tails.zip(inner.chain([last])).map(|(a, b)| (a.min(b), a.max(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycle(len: u32) -> Graph {
        Graph::from_rows(len as usize, 0, |v, row| row.extend([(v + 1) % len, (v + len - 1) % len]))
    }

    #[test]
    fn a_vertex_is_added_in_place() {
        let mut graph = cycle(5);
        assert_eq!(graph.add_vertex(&[0, 2, 3]), 5);
        let rows: Vec<_> = graph.vertices().map(|v| graph.neighbours(v).to_vec()).collect();
        assert_eq!(rows, [vec![1, 4, 5], vec![0, 2], vec![1, 3, 5], vec![2, 4, 5], vec![0, 3], vec![0, 2, 3]]);
    }

    #[test]
    fn an_edge_is_dropped_by_its_slots() {
        let mut graph = cycle(4);
        let gone = [graph.slot(1, 2), graph.slot(2, 1)];
        graph.retain_slots(|slot| !gone.contains(&Some(slot)));
        assert_eq!(graph.edges().collect::<Vec<_>>(), [(0, 1), (0, 3), (2, 3)]);
    }

    #[test]
    fn only_even_cycles_have_two_colours() {
        assert_eq!(cycle(4).two_colouring(), Some(vec![false, true, false, true]));
        assert_eq!(cycle(5).two_colouring(), None);
    }
}
