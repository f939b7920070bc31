#!/usr/bin/env python3
"""Times the Python package beside OR-Tools CP-SAT in one process, and prints results/python.md.

It needs the package, networkx and OR-Tools. Both solvers begin with the same networkx graphs, and their answers are
compared and checked.
"""

import argparse
import math
import platform
import statistics
import time
from collections.abc import Callable
from importlib import metadata
from itertools import combinations, pairwise, product
from typing import Any

import ktour
import networkx  # type: ignore[import-untyped]
import peer_models
from harness import machine

VERTICES = 30
# Near this share of the possible edges, a random graph begins to have a Hamiltonian cycle (Komlós and Szemerédi).
THRESHOLD = (math.log(VERTICES) + math.log(math.log(VERTICES)) + 0.37) / VERTICES


def by_cp_sat(graph: Any, closed: bool) -> tuple[bool, float]:  # noqa: ANN401
    """Whether the graph has a tour, and the seconds of the search alone. A path is a cycle through one more vertex."""
    near = [list(graph[vertex]) for vertex in range(len(graph))]
    if not closed:
        near = [[*others, len(near)] for others in near] + [list(range(len(near)))]
    # The circuit constraint would pass over a vertex that has no arc.
    if not all(near):
        return False, 0.0
    search = peer_models.circuit(peer_models.Graph(near, []), threads=1)
    seconds, arcs = timed(search)
    return arcs is not None, seconds


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def graph_row(count: int, density: float, closed: bool) -> str:
    graphs = [networkx.gnp_random_graph(VERTICES, density, seed) for seed in range(count)]
    own, answers = timed(lambda: [ktour.solve(graph, closed=closed) for graph in graphs])
    peer, verdicts = timed(lambda: [by_cp_sat(graph, closed) for graph in graphs])
    for graph, answer, (exists, _) in zip(graphs, answers, verdicts, strict=True):
        tour = [*answer.tour, *answer.tour[:closed]] if answer else []
        is_valid = set(tour) == set(graph) and all(graph.has_edge(*move) for move in pairwise(tour))
        if bool(answer) != exists or is_valid != exists:
            raise SystemExit(f"error: the answers differ on the graph with the edges {list(graph.edges)}")
    name = f"{count:,} graphs, p = {density:.2f}, {'cycle' if closed else 'path'}"
    found, search = sum(map(bool, answers)) / count, sum(seconds for _, seconds in verdicts)
    return f"| {name} | {found:.0%} | {own:.2f} s | {peer:.0f} s | {search:.0f} s | {peer / own:.0f} |"


def chessboard_row() -> str:
    squares = enumerate(product(range(8), repeat=2))
    moves = [(i, j) for (i, a), (j, b) in combinations(squares, 2) if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]
    graph = networkx.Graph(moves)
    own = statistics.median(timed(lambda: ktour.solve(8, closed=True))[0] for _ in range(10_000))
    runs = [timed(lambda: by_cp_sat(graph, True)) for _ in range(50)]
    peer, search = statistics.median(run[0] for run in runs), statistics.median(run[1][1] for run in runs)
    times = f"{own * 1e6:.0f} µs | {peer * 1e3:.0f} ms | {search * 1e3:.0f} ms"
    return f"| One closed 8×8 tour, median | 100% | {times} | {peer / own:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", type=int, default=10_000, help="the graphs of each row")
    count = parser.parse_args().graphs
    versions = f"Python {platform.python_version()} and OR-Tools {metadata.version('ortools')}"
    print(f"""# The Python package

Made by `scripts/python_package.py` on {machine()}, with {versions}.

The graphs are networkx's G(n, p) with {VERTICES} vertices, and the times run from those objects to the answers. ktour
has its default settings. CP-SAT has its circuit constraint and one worker, and is not called for a graph with an
isolated vertex if a cycle is wanted. The two agree on every graph.

| Problem | With a tour | ktour | CP-SAT | CP-SAT, without building its model | Ratio |
|---|--:|--:|--:|--:|--:|""")
    print(chessboard_row())
    for density, closed in [(THRESHOLD, True), (0.3, True), (0.12, False)]:
        print(graph_row(count, density, closed), flush=True)


if __name__ == "__main__":
    main()
