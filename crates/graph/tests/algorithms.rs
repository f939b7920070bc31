//! Each algorithm against its definition, on small random graphs.

use fastrand::Rng;
use ktour_graph::{
    AlternatingTree, Augmentation, Bfs, Graph, LowpointDfs, PathEnds, StrongComponents, TwoMatching, UNREACHED,
    UnionFind, Vertex, ball, distances,
};
use ktour_stop::Stop;

type Edge = (Vertex, Vertex);

/// Random directed graphs of 2 to 8 vertices, as their sizes and their arcs.
fn samples() -> impl Iterator<Item = (usize, Vec<Edge>)> {
    (0..400).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let len = rng.u32(2..=8);
        let arcs = (0..rng.u32(..=2 * len)).map(|_| (rng.u32(..len), rng.u32(..len)));
        (len as usize, arcs.filter(|(a, b)| a != b).collect())
    })
}

fn graphs() -> impl Iterator<Item = Graph> {
    samples().map(|(len, edges)| Graph::from_edges(len, edges))
}

fn successors(arcs: &[Edge], from: Vertex) -> impl Iterator<Item = Vertex> {
    arcs.iter().filter(move |arc| arc.0 == from).map(|arc| arc.1)
}

/// All distances, by Floyd and Warshall's algorithm.
fn all_distances(len: usize, arcs: &[Edge]) -> Vec<Vec<u32>> {
    let mut table = vec![vec![UNREACHED; len]; len];
    arcs.iter().for_each(|&(a, b)| table[a as usize][b as usize] = 1);
    (0..len).for_each(|vertex| table[vertex][vertex] = 0);
    for (via, a, b) in (0..len.pow(3)).map(|index| (index / len / len, index / len % len, index % len)) {
        table[a][b] = table[a][b].min(table[a][via].saturating_add(table[via][b]));
    }
    table
}

/// The number of components of the subgraph of the vertices in the bit set `members`.
fn component_count(graph: &Graph, members: u32) -> usize {
    let is_member = |vertex: Vertex| members >> vertex & 1 == 1;
    let edges = graph.edges().filter(|&(a, b)| is_member(a) && is_member(b));
    let table = all_distances(graph.len(), &edges.flat_map(|(a, b)| [(a, b), (b, a)]).collect::<Vec<_>>());
    let is_lowest = |vertex: Vertex| table[vertex as usize][..vertex as usize].iter().all(|&far| far == UNREACHED);
    graph.vertices().filter(|&vertex| is_member(vertex) && is_lowest(vertex)).count()
}

fn is_biconnected(graph: &Graph, members: u32) -> bool {
    let survives = |vertex: Vertex| component_count(graph, members & !(1 << vertex)) == 1;
    component_count(graph, members) == 1 && graph.vertices().all(survives)
}

fn bit_set(vertices: &[Vertex]) -> u32 {
    vertices.iter().map(|vertex| 1 << vertex).sum()
}

#[test]
fn breadth_first_search_finds_the_distances() {
    for (len, arcs) in samples() {
        let mut bfs: Bfs = Bfs::new(len);
        for (source, expected) in (0..).zip(all_distances(len, &arcs)) {
            assert_eq!(distances(len, [source], |from| successors(&arcs, from)), expected);
            bfs.restart([source]);
            bfs.run_within(2, |from| successors(&arcs, from));
            assert!((0..).zip(&expected).all(|(to, &far)| bfs.depth(to) == (far <= 2).then_some(far)));
            let nearest = ball([source], 3, |from| successors(&arcs, from));
            assert!(nearest.len() >= bfs.reached().len().min(3) && bfs.reached().starts_with(&nearest));
        }
    }
}

#[test]
fn components_and_colours_fit_their_definitions() {
    for graph in graphs() {
        let (all, components) = ((1u32 << graph.len()) - 1, graph.components_without(&[1]));
        assert_eq!(components.len(), component_count(&graph, all & !2));
        assert_eq!(bit_set(&components.concat()), all & !2);
        assert!(components.iter().all(|component| component_count(&graph, bit_set(component)) == 1));
        assert_eq!(graph.is_connected(), component_count(&graph, all) == 1);
        let is_bipartite = (0..all).any(|side| graph.edges().all(|(a, b)| (side >> a ^ side >> b) & 1 == 1));
        let is_proper = |colours: Vec<bool>| graph.edges().all(|(a, b)| colours[a as usize] != colours[b as usize]);
        assert_eq!(graph.two_colouring().map(is_proper), is_bipartite.then_some(true));
    }
}

#[test]
fn blocks_are_the_largest_biconnected_subgraphs() {
    let mut dfs = LowpointDfs::default();
    for graph in graphs().filter(|graph| graph.len() <= 6) {
        let all = (1u32 << graph.len()) - 1;
        let sets: Vec<_> = (0..=all).filter(|&set| is_biconnected(&graph, set)).collect();
        let largest = sets.iter().copied().filter(|&set| sets.iter().all(|&other| other == set || other & set != set));
        let blocks = graph.blocks(graph.vertices(), &Stop::never()).unwrap();
        let mut found: Vec<_> = blocks.iter().map(|block| bit_set(block)).collect();
        found.sort_unstable();
        assert_eq!(found, largest.collect::<Vec<_>>());

        let first = bit_set(&graph.components_without(&[])[0]);
        let points: Vec<_> = graph.vertices().filter(|v| component_count(&graph, first & !(1 << v)) > 1).collect();
        assert_eq!(bit_set(&graph.articulation_points(Vertex::MAX, &Stop::never()).unwrap()), bit_set(&points));
        if first != 1 {
            assert_eq!(dfs.separated_subtree(&graph, |_| true).is_none(), is_biconnected(&graph, all));
        }
    }
}

#[test]
fn strong_components_are_the_sets_that_reach_each_other() {
    for (len, arcs) in samples() {
        let successor = |from, index: usize| Some(arcs[index].1).filter(|_| arcs[index].0 == from);
        let found = StrongComponents::find(len, 0..len as Vertex, |_| arcs.len(), successor, &Stop::never()).unwrap();
        let (table, component) = (all_distances(len, &arcs), &found.component);
        for (a, b) in (0..len * len).map(|index| (index / len, index % len)) {
            assert_eq!(component[a] == component[b], table[a][b].max(table[b][a]) != UNREACHED);
            assert!(table[a][b] == UNREACHED || component[a] >= component[b]);
        }
        assert!((0..).zip(&found.roots).all(|(number, &root)| component[root as usize] == number));
    }
}

/// A 2-matching as a list of edges, lower end first.
struct Chosen<'a>(&'a Graph, Vec<Edge>);

impl Chosen<'_> {
    fn has(&self, a: Vertex, b: Vertex) -> bool {
        self.1.contains(&(a.min(b), a.max(b)))
    }
}

impl TwoMatching for Chosen<'_> {
    fn lacks(&self, vertex: Vertex) -> usize {
        2 - self.releasable(vertex).count()
    }

    fn unchosen(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.0.adjacent_to(vertex).filter(move |&other| !self.has(vertex, other))
    }

    fn releasable(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.0.adjacent_to(vertex).filter(move |&other| self.has(vertex, other))
    }
}

#[test]
fn augmenting_paths_give_a_largest_two_matching_unless_the_search_says_otherwise() {
    for graph in graphs().filter(|graph| graph.edges().count() <= 10) {
        let (mut chosen, mut tree) = (Chosen(&graph, Vec::new()), AlternatingTree::new(graph.len()));
        let mut is_exact = true;
        for root in graph.vertices() {
            while chosen.lacks(root) > 0 {
                let outcome = tree.augment(&chosen, root, usize::MAX);
                is_exact &= outcome != Augmentation::Undecided;
                let Augmentation::Found(path) = outcome else { break };
                for (index, ends) in path.windows(2).enumerate() {
                    let edge = (ends[0].min(ends[1]), ends[0].max(ends[1]));
                    assert!(graph.adjacent(edge.0, edge.1) && chosen.1.contains(&edge) == (index % 2 == 1));
                    if index % 2 == 0 { chosen.1.push(edge) } else { chosen.1.retain(|&other| other != edge) }
                }
            }
        }
        let edges: Vec<_> = graph.edges().collect();
        let subset = |bits: u32| (0..).zip(&edges).filter(move |(bit, _)| bits >> bit & 1 == 1).map(|entry| *entry.1);
        let fits = |chosen: &Chosen| graph.vertices().all(|vertex| chosen.releasable(vertex).count() <= 2);
        let all = (0..1 << edges.len()).map(|bits| Chosen(&graph, subset(bits).collect()));
        let largest = all.filter(fits).map(|other| other.1.len()).max();
        assert!(fits(&chosen) && (is_exact || graph.two_colouring().is_none()));
        assert!(!is_exact || Some(chosen.1.len()) == largest);
    }
}

#[test]
fn disjoint_sets_are_the_components() {
    for graph in graphs() {
        let (mut sets, components) = (UnionFind::new(graph.len()), graph.components_without(&[]));
        assert_eq!(graph.edges().filter(|&(a, b)| sets.union(a, b)).count(), graph.len() - components.len());
        assert!(components.iter().all(|component| component.iter().all(|&vertex| sets.find(vertex) == component[0])));
    }
}

#[test]
fn paths_are_joined_and_parted_again() {
    let mut paths = PathEnds::new(4);
    let edges = [(0, 1), (2, 3), (1, 2), (3, 0)];
    let ends = edges.map(|(a, b)| paths.join(a, b));
    assert_eq!(ends, [[0, 1], [2, 3], [0, 3], [0, 3]]);
    edges.into_iter().zip(ends).skip(1).rev().for_each(|((a, b), far)| paths.undo(a, b, far));
    assert_eq!([0, 1, 2, 3].map(|end| paths.other_end(end)), [1, 0, 2, 3]);
}

/// The search may miss an automorphism, but should seldom do so.
#[test]
fn automorphisms_are_true_and_distinct_and_nearly_always_all_of_them() {
    fn count_from(graph: &Graph, colours: &[u64], images: &mut Vec<Vertex>) -> usize {
        let (own, mut count) = (images.len(), usize::from(images.len() == graph.len()));
        for image in graph.vertices().filter(|&image| colours.get(own) == Some(&colours[image as usize])) {
            let keeps = |(other, &to)| to != image && graph.adjacent(own as Vertex, other) == graph.adjacent(image, to);
            if (0..).zip(&*images).all(keeps) {
                images.push(image);
                count += count_from(graph, colours, images);
                images.pop();
            }
        }
        count
    }
    let (mut complete, mut symmetric) = (0, 0);
    for graph in graphs() {
        let colours: Vec<_> = graph.vertices().map(|vertex| u64::from(vertex % 4 == 3)).collect();
        let mut found = graph.automorphisms(&colours, 50, u64::MAX, &Stop::never()).unwrap();
        for map in &found {
            assert!(bit_set(map).count_ones() as usize == graph.len() && !map.is_sorted());
            assert!(graph.edges().all(|(a, b)| graph.adjacent(map[a as usize], map[b as usize])));
            assert!(map.iter().zip(&colours).all(|(&image, &colour)| colours[image as usize] == colour));
        }
        let expected = (count_from(&graph, &colours, &mut Vec::new()) - 1).min(50);
        found.sort_unstable();
        assert!(found.windows(2).all(|pair| pair[0] != pair[1]));
        symmetric += usize::from(expected > 0);
        complete += usize::from(expected > 0 && found.len() == expected);
    }
    assert!(symmetric > 100 && 20 * complete > 19 * symmetric, "{complete} of {symmetric}");
}
