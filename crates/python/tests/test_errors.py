"""Bad input is a ValueError or a TypeError that names the argument."""

import random
import re

import ktour
import networkx
import numpy
import pytest

PATH = networkx.path_graph(3)


BAD_SIZES = [0, -3, 2**70, True, 8.0, None, (5,), (), (2, 3, 4, 5), "", "5x", {1, 2}]
BAD_FILES = ["missing.txt", "..\n.x\n", b"\xff\xfe\x00", "a\0b", ".", "p edge 4000000000 1\ne 1 2\n"]
BAD_LISTS = [[[1, 0], [1, 1]], [[True], [True, True]], [[False]], [True, True], ["..", ".."]]
BAD_OBJECTS = [numpy.ones((3, 3)), numpy.ma.array(numpy.ones((3, 3), bool)), networkx.Graph(), PATH.edges, {}]


@pytest.mark.parametrize("board", BAD_SIZES + BAD_FILES + BAD_LISTS + BAD_OBJECTS, ids=lambda board: repr(board)[:30])
def test_bad_boards(board):
    with pytest.raises((TypeError, ValueError), match="^board: "):
        ktour.solve(board)


BAD = {
    "start": [(9, 9), (-1, 0), (1,), (1, 2, 3), (0.5, 1), "z99", {1, 2}, 64, True, b"a1", (2**200, 0)],
    "closed": ["no", 1, numpy.ones(2)],
    "piece": ["dragon", (0, 0), (1, -2), 3],
    "wrap": ["torus?", 1],
    "holes": [[(8, 8)], 5, "a1", [(1, 2, 3)], (2, 3), numpy.where(numpy.eye(2))],
    "avoid": [[((0, 0), (0, 1))], ((0, 0), (1, 2)), "a1-b3", [["a1"]]],
    "begin": [[(0, 0), (0, 1)], 4, (1, 11), {(0, 0)}],
    "clues": [{0: "a1"}, {99: "a1"}, [("a1", 2)], {"2": "a1"}],
    "timeout": [-1, float("nan"), "5", True],
    "memory": [0, -1, "lots", True],
    "threads": [0, -1, 1.5],
    "seed": [-1, 2**64, "x"],
    "engine": ["fast", 3],
    "optimize": ["beauty"],
    "solver_cmd": [""],
}


@pytest.mark.parametrize(("name", "value"), [(name, value) for name, values in BAD.items() for value in values])
def test_bad_keywords(name, value):
    with pytest.raises((TypeError, ValueError), match=f"^{name}: "):
        ktour.solve(8, **{name: value})


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("'colsed'", lambda: ktour.solve(8, colsed=True)),
        ("'engine'", lambda: ktour.count(5, engine="cp")),
        ("'closed'", lambda: ktour.reach("a1", "h8", closed=True)),
        ("'timeout'", lambda: ktour.Problem(8, timeout=1)),
        ("start: 7 is not a node", lambda: ktour.solve(PATH, start=7)),
        ("start: ", lambda: ktour.solve(PATH, start=[])),
        ("piece: ", lambda: ktour.solve(PATH, piece="king")),
        ("holes: ", lambda: ktour.solve(PATH, holes=numpy.zeros((2, 2)))),
        ("start: this contradicts", lambda: ktour.solve(ktour.Problem(8, start="a1"), start="b1")),
        ("closed: this contradicts", lambda: ktour.solve(ktour.Problem(5, closed=True), closed=False)),
        ("magic: ", lambda: ktour.solve(PATH, magic=True)),
        ("optimize: ", lambda: ktour.solve(PATH, optimize="turns")),
        ("edges: this is a graph", lambda: ktour.Graph(networkx.grid_2d_graph(3, 3))),
        ("with a weight", lambda: ktour.solve({0: [(1, 2.5)], 1: [(0, 2.5)]}, directed=False)),
        ("matrix: ", lambda: ktour.Graph.from_matrix(numpy.full((2, 2), numpy.inf))),
        ("matrix: ", lambda: ktour.Graph.from_matrix(numpy.full((2, 2), "0"))),
        ("'foo'", lambda: ktour.verify("1 2\n3 4\n", foo=1)),
        ("path: ", lambda: ktour.solve(5).tour.save("tour.jpg")),
        ("proof: ", lambda: ktour.solve(8, proof=True, longest=True)),
        ("shard: ", lambda: ktour.tours(5, shard=(0, 2))),
        ("board: ", lambda: ktour.verify([(0, 0)])),
        ("tour: ", lambda: ktour.verify(5, 8)),
        ("encoding: ", lambda: ktour.encode(5, encoding="edge")),
        ("model: ", lambda: ktour.encode(5).decode(None)),
        ("target: (1, 1) is a hole", lambda: ktour.reach((0, 0), (1, 1), holes=[(1, 1)])),
        ("tray: ", lambda: ktour.slide("AB\n")),
        ("moves: ", lambda: ktour.make_tray((4, 4), (9, 3))),
        ("edges: ", lambda: ktour.Graph([(1, 2, 3)])),
        ("edges: ", lambda: ktour.Graph({"ab": "cd"})),
        ("matrix: ", lambda: ktour.Graph.from_matrix([[0, 1]])),
        ("path: ", lambda: ktour.solve(5).save("tour.jpg")),
    ],
)
def test_other_mistakes(words, call):
    with pytest.raises((TypeError, ValueError), match=re.escape(words)):
        call()


def test_what_would_not_fit_is_refused():
    with pytest.raises(MemoryError, match="ktour command"):
        ktour.solve(100_000)


def test_an_array_that_may_be_a_graph_gets_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="from_matrix") as caught:
        ktour.solve(networkx.to_numpy_array(PATH, dtype=bool))
    assert caught[0].filename == __file__


def test_random_arguments_give_a_result_or_a_clear_error():
    rng = random.Random(0)
    values = [None, True, 0, 1, 3, -1, 2**64, 0.5, "", "a1", "king", "both", "rot90", (0, 0), (1, 2), [], {2: (1, 2)}]
    values += [[(0, 0), (1, 2)], [((0, 0), (1, 2))], [(0, 1)], object()]
    names = [*BAD, "end", "use", "through", "invariant", "magic", "uncrossed", "layers", "directed", "ordered", "hole"]
    functions = [ktour.solve, ktour.count, ktour.encode, ktour.hint, ktour.puzzle, ktour.Problem]
    results = 0
    for _ in range(6000):
        keywords = {name: rng.choice(values) for name in rng.sample(names, rng.randint(1, 2)) if name != "solver_cmd"}
        try:
            rng.choice(functions)(rng.choice([1, (3, 4), (2, 2, 2), PATH, "..#\n...\n"]), **keywords)
            results += 1
        except (TypeError, ValueError) as error:
            assert re.search("|".join(["^board: ", *keywords]), str(error)), keywords
    assert results > 300
