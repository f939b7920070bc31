"""Graphs of every accepted kind, against brute force."""

import gc
import itertools
import pickle
import random
import weakref
from xml.etree import ElementTree

import igraph
import ktour
import networkx
import numpy
import pytest
import rustworkx
import scipy


def all_tours(graph, closed):
    """Every Hamiltonian path or cycle, in each direction and from each first node."""

    def extend(path):
        if len(path) == len(graph) and (not closed or (len(path) > 2 and graph.has_edge(path[-1], path[0]))):
            yield path
        for node in graph[path[-1]]:
            if node not in path:
                yield from extend([*path, node])

    return [tour for node in graph for tour in extend([node])]


@pytest.mark.parametrize("closed", [False, True])
def test_the_atlas_agrees_with_brute_force(closed):
    graphs = networkx.graph_atlas_g()[1:]
    assert len(graphs) == 1252
    for graph in graphs:
        tours, answer = all_tours(graph, closed), ktour.solve(graph, closed=closed, proof=True)
        assert answer.status == ("found" if tours else "none"), graph.edges
        assert answer.tour in tours if tours else answer.proof.check()
        copies = 2 * len(graph) if closed else min(2, len(graph))
        assert ktour.count(graph, closed=closed).count == len(tours) // copies
        assert len(list(ktour.tours(graph, closed=closed))) == len(tours) // copies


def test_digraphs_with_demands_agree_with_brute_force():
    rng = random.Random(1)
    for seed in range(400):
        graph = networkx.gnp_random_graph(rng.randint(3, 6), 0.55, seed, directed=True)
        graph = networkx.relabel_nodes(graph, {node: frozenset({node, "x"}) for node in graph})
        start, end, middle = rng.sample(list(graph), 3)
        tours = [tour for tour in all_tours(graph, False) if (tour[0], tour[-1]) == (start, end)]
        answer = ktour.solve(graph, start=start, end=end)
        assert answer.tour in tours if tours else answer.status == "none"
        tours = [tour for tour in all_tours(graph, False) if tour.index(middle) < tour.index(end)]
        assert sorted(map(str, ktour.tours(graph, through=[middle, end]))) == sorted(map(str, tours))


def test_longest_paths_agree_with_brute_force():
    for graph in networkx.graph_atlas_g()[2:209:3]:
        pairs = itertools.combinations(graph, 2)
        longest = max((len(path) for pair in pairs for path in networkx.all_simple_paths(graph, *pair)), default=1)
        best = ktour.solve(graph, longest=True)
        assert (len(best.tour), best.optimal) == (longest, True)
        assert networkx.is_simple_path(graph, best.tour)


@pytest.mark.parametrize("directed", [False, True])
def test_every_kind_of_graph_gives_the_same_tours(directed):
    graph = networkx.gnp_random_graph(7, 0.55, 3, directed=directed)
    matrix = networkx.to_numpy_array(graph)
    rusty = (rustworkx.PyDiGraph if directed else rustworkx.PyGraph)()
    rusty.extend_from_edge_list(list(graph.edges))
    multi = (networkx.MultiDiGraph if directed else networkx.MultiGraph)(graph)
    multi.add_edges_from([*graph.edges, (0, 0)])
    matrices = [
        matrix,
        matrix.tolist(),
        matrix > 0,
        networkx.to_pandas_adjacency(graph),
        scipy.sparse.csr_array(matrix),
    ]
    kinds = [multi, rusty, igraph.Graph(7, list(graph.edges), directed), ktour.Graph(graph.edges, directed=directed)]
    kinds += [networkx.to_dict_of_lists(graph), *(ktour.Graph.from_matrix(it, directed=directed) for it in matrices)]
    wanted = sorted(all_tours(graph, False))
    assert wanted
    for kind in kinds:
        tours = list(ktour.tours(kind, directed=directed))
        assert sorted(tours if directed else tours + [tour[::-1] for tour in tours]) == wanted


def test_rustworkx_indices_may_have_gaps():
    graph = rustworkx.generators.cycle_graph(5)
    graph.remove_node(1)
    assert ktour.solve(graph, start=2).tour == [2, 3, 4, 0]


class Node:
    def __str__(self):
        return "<same>"


def test_the_very_nodes_come_back_even_if_they_print_alike():
    nodes = [Node(), 1, "1", Node(), (), "\ud800", "", "\0\n\ufeff\uffff"]
    answer = ktour.solve(networkx.path_graph(nodes), start=nodes[0])
    assert all(found is node for found, node in zip(answer.tour, nodes, strict=True))
    assert not ElementTree.fromstring(answer.draw()).findall(".//{*}same")
    copy = pickle.loads(pickle.dumps(answer))
    assert ktour.verify(copy.tour).valid


def test_a_node_that_holds_its_answer_is_collected():
    node = Node()
    node.answer = ktour.solve(ktour.Graph([(node, 1)]))
    watched = weakref.ref(node)
    del node
    gc.collect()
    assert watched() is None


def test_a_direction_is_never_guessed():
    with pytest.raises(ValueError, match="^directed: there is an edge from 1 to 2 but none back"):
        ktour.solve({1: [2], 3: [2]})
    assert ktour.solve({1: [2], 3: [2]}, directed=False) and not ktour.solve({1: [2], 3: [2]}, directed=True)
    assert not ktour.solve(ktour.Graph(networkx.DiGraph([(0, 1), (2, 1)]).edges))
    assert ktour.solve(ktour.Graph(networkx.Graph([(0, 1), (2, 1)]).edges))
    with pytest.raises(ValueError, match="^directed"):
        ktour.Graph.from_matrix(numpy.triu(numpy.ones((3, 3))))
    with pytest.raises(ValueError, match="^directed: this contradicts"):
        ktour.solve(networkx.path_graph(3), directed=True)


def test_the_vertices_of_a_file_are_numbers_or_names():
    assert ktour.solve("a b\nb c\n", start="c").tour == ["c", "b", "a"]
    with pytest.warns(UserWarning, match="gaps"):
        assert ktour.solve("10 20\n20 30\n", input="edges", start=30).tour == [30, 20, 10]
    assert not ktour.solve(networkx.to_graph6_bytes(networkx.petersen_graph()), closed=True)
