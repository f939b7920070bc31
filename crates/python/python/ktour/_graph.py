"""Graphs in plain Python, and those of networkx, rustworkx and igraph. None of those packages is imported."""

from __future__ import annotations

import math
import sys
from collections.abc import Hashable, Iterable, Mapping, Set
from typing import Any, TypeGuard

from . import _native

_GRAPH_TYPES = {"networkx": ["Graph"], "rustworkx": ["PyGraph", "PyDiGraph"], "igraph": ["Graph"]}


class Graph:
    """A graph for `solve` and the other functions, made of edges, of a dict of neighbours or of an adjacency matrix.

    Args:
        edges: Pairs of nodes, or a mapping from each node to its neighbours. A node is any hashable object.
        nodes: Further nodes, which may have no edge.
        directed: Whether each edge leads only from its first node to its second. It must be given for a mapping that
            lists some edge from only one end, since that can mean either.
    """

    def __init__(
        self,
        edges: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
        nodes: Iterable[Hashable] = (),
        *,
        directed: bool | None = None,
    ) -> None:
        _require_switch(directed)
        if any(_is_instance(edges, package, *names) for package, names in _GRAPH_TYPES.items()):
            raise TypeError("edges: this is a graph already, and every function takes it as it is")
        if directed is None and _is_instance(edges, "networkx.classes.reportviews", "OutEdgeView", "OutEdgeDataView"):
            # The views of a graph without directions derive from those of one with them.
            directed = type(edges).__name__.startswith(("Out", "In"))
        try:
            self._successors: dict[Hashable, dict[Hashable, None]] = {node: {} for node in nodes}
        except TypeError as error:
            raise TypeError(f"nodes: {error}") from None
        try:
            self._add(edges)
        except TypeError as error:
            raise TypeError(f"edges: {error}") from None
        if directed is None and _is_adjacency(edges):
            self._require_symmetry()
        self._directed = bool(directed)

    @classmethod
    def from_matrix(cls, matrix: Any, *, directed: bool | None = None) -> Graph:
        """The graph on the nodes 0, 1, 2 and so on that has an edge wherever the square `matrix` is not zero.

        It may be a list of lists, a NumPy array, a DataFrame or a SciPy sparse matrix. Unless it is symmetric, give
        `directed`. An infinity or a NaN is refused, since it may stand for no edge.
        """
        try:
            size, entries = _nonzero_entries(matrix)
            rows: dict[int, list[int]] = {row: [] for row in range(size)}
            for row, col, entry in entries:
                if not math.isfinite(entry):
                    raise ValueError(f"matrix: the entry at {row, col} is {entry}; write 0 for no edge")
                rows[row].append(col)
        except TypeError:
            raise TypeError("matrix: expected rows of numbers, an array or a sparse matrix") from None
        return cls(rows, directed=directed)

    def __repr__(self) -> str:
        return f"<{'directed ' if self._directed else ''}Graph of {len(self._successors)} nodes>"

    def _add(self, edges: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]]) -> None:
        if _is_adjacency(edges):
            for node in edges:
                self._successors.setdefault(node, {})
            edges = [(node, other) for node, others in edges.items() for other in _listed(others)]
            for _, other in edges:
                if (
                    other not in self._successors
                    and isinstance(other, tuple)
                    and other
                    and other[0] in self._successors
                ):
                    raise ValueError(f"edges: {other!r} looks like a node with a weight; list the nodes alone")
        for edge in _listed(edges):
            ends = _listed(edge)
            if len(ends) != 2:
                raise ValueError(f"edges: {edge!r} is not a pair of nodes")
            self._successors.setdefault(ends[0], {})[ends[1]] = None
            self._successors.setdefault(ends[1], {})

    def _require_symmetry(self) -> None:
        for node, others in self._successors.items():
            for other in others:
                if node not in self._successors[other]:
                    fault = f"there is an edge from {node!r} to {other!r} but none back"
                    raise ValueError(f"directed: {fault}, so give directed=True or directed=False")


def _nonzero_entries(matrix: Any) -> tuple[int, Iterable[tuple[int, int, Any]]]:
    """The size of a square matrix, and the row, the column and the value of each entry that is not zero."""
    if hasattr(matrix, "__array__"):
        matrix = matrix.__array__().tolist()
    if hasattr(matrix, "todok"):
        size, is_square = matrix.shape[0], matrix.shape[1:] == matrix.shape[:1]
        entries = ((int(row), int(col), entry) for (row, col), entry in matrix.todok().items())
    else:
        size, is_square = len(matrix), all(len(line) == len(matrix) for line in matrix)
        entries = ((row, col, entry) for row, line in enumerate(matrix) for col, entry in enumerate(line))
    if not is_square:
        raise ValueError("matrix: an adjacency matrix has as many columns as rows")
    return size, ((row, col, entry) for row, col, entry in entries if entry != 0)


def _require_switch(directed: object) -> None:
    if directed is not None and not isinstance(directed, bool):
        raise TypeError(f"directed: expected True or False, not {directed!r}")


def _is_adjacency(value: object) -> TypeGuard[Mapping[Any, Any]]:
    """Whether this maps nodes to neighbours. networkx's sets of edges and nodes are mappings too, to attributes."""
    return isinstance(value, Mapping) and not isinstance(value, Set)


def _listed(items: Iterable[Any]) -> list[Any]:
    """The items of anything but text, whose letters would be taken for nodes."""
    if isinstance(items, str | bytes):
        raise TypeError(f"expected a collection of nodes, not the text {items!r}")
    return list(items)


def _is_instance(board: object, package: str, *names: str) -> bool:
    """Whether `board` has one of these types. If their package was never imported, it cannot."""
    module = sys.modules.get(package)
    return module is not None and isinstance(board, tuple(getattr(module, name) for name in names))


def graph_problem(board: Any, keywords: dict[str, Any]) -> _native.Problem | None:
    """Any Hamiltonian path of `board`, if that is a graph."""
    if _is_adjacency(board):
        board = Graph(board, directed=keywords.pop("directed", None))
    if isinstance(board, Graph):
        nodes, adjacency, directed = tuple(board._successors), iter(board._successors.items()), board._directed
    elif _is_instance(board, "networkx", "Graph"):
        nodes, adjacency, directed = tuple(board), board.adjacency(), board.is_directed()
    elif _is_instance(board, "rustworkx", "PyGraph", "PyDiGraph"):
        nodes, directed = tuple(board.node_indices()), _is_instance(board, "rustworkx", "PyDiGraph")
        adjacency = iter([(node, board.neighbors(node)) for node in nodes])
    elif _is_instance(board, "igraph", "Graph"):
        nodes, adjacency, directed = tuple(range(board.vcount())), enumerate(board.get_adjlist()), board.is_directed()
    else:
        return None
    _require_switch(keywords.get("directed"))
    if keywords.pop("directed", None) not in (None, directed):
        raise ValueError(f"directed: this contradicts the graph, which is {'' if directed else 'un'}directed")
    return _native.graph_problem(nodes, adjacency, directed)
