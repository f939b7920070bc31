"""A board or a graph, with the demands on its tour."""

from __future__ import annotations

from typing import Any

from . import _native
from ._array import board_source
from ._graph import graph_problem
from ._picture import Drawable
from ._result import warn
from ._types import Board, BoardKeywords, ProblemKeywords, Unpack


class Problem(Drawable):
    """A board or a graph, with the demands on its tour. The functions take these arguments, or a `Problem` itself.

    Args:
        board: One of these:

            - a size: 8, (5, 6) or "5x6" as rows by columns, or (4, 5, 6) for a box with its layers first;
            - an array or nested lists of booleans, True for a square and False for a hole;
            - a path to any board or graph file that the program reads, or its content as bytes or as text with a
              line break;
            - a graph of networkx, rustworkx or igraph, a `Graph`, or a dict from each node to its neighbours;
            - another `Problem`, to which the keywords add demands.

    A square is (row, column) from 0 at the top left, (layer, row, column) in a box, or a chess name such as "e4". In a
    graph it is a node.

    Keywords:
        closed: The last square is one move from the first.
        start, end: The first square and the last.
        piece: A name such as "king" or "camel+knight", or a leap such as (2, 5). The default is the knight.
        wrap: The edges to join: "cols", "rows", "both", "moebius" or "klein".
        holes: Squares to leave out of a size or an array.
        avoid, use: Moves, each a pair of squares, that the tour must not make or must make, in either direction.
        begin: The squares that the tour begins with.
        through: Squares that it visits in this order.
        clues: A dict from a step, counted from 1, to its square.
        invariant: A symmetry of its drawing, such as "rot180" or "mirror".
        magic: The steps of each row have one sum, and so have those of each column.
        uncrossed: No two moves cross.
        directed, hole, input, layers, ordered: How to read a file, as for the program's flags.

    Raises:
        TypeError, ValueError: For bad input. The message begins with the name of the argument.
    """

    def __init__(self, board: Board, **keywords: Unpack[ProblemKeywords]) -> None:
        unread: dict[str, Any] = dict(keywords)
        self._native: _native.Problem = problem_of(board, unread)._native
        for name in unread:
            raise TypeError(f"unexpected keyword argument '{name}'")

    @property
    def closed(self) -> bool:
        """Whether the tour must be closed."""
        return self._native.closed

    @property
    def square_count(self) -> int:
        """The number of squares or nodes that a tour visits."""
        return self._native.square_count

    def __str__(self) -> str:
        return str(self._native)

    def __repr__(self) -> str:
        return f"<Problem: {self}>"

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Problem) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def _draw(self, keywords: dict[str, Any]) -> bytes:
        return _native.draw_problem(self._native, False, keywords)


def wrap(native: _native.Problem) -> Problem:
    """The public form of a problem that is already made."""
    problem = object.__new__(Problem)
    problem._native = native
    return problem


def problem_of(board: Board, keywords: dict[str, Any], *, seeks_tour: bool = True) -> Problem:
    """The problem that a call states. It takes its own keywords out of `keywords`."""
    native = board._native if isinstance(board, Problem) else graph_problem(board, keywords)
    if native is None:
        source, notes = board_source(board)
        native, notes_on_file = _native.read_board(source, seeks_tour, keywords)
        warn(notes + notes_on_file, depth=2)
    for name in BoardKeywords.__annotations__.keys() & keywords:
        if (value := keywords.pop(name)) is not None and value is not False:
            raise ValueError(f"{name}: this describes a board, so it does not go with a graph or a Problem")
    return wrap(_native.add_demands(native, keywords) if seeks_tour else native)
