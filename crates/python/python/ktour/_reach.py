"""The fewest moves between two squares, and the distance of every square."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _native
from ._picture import Drawable
from ._problem import Problem, problem_of
from ._result import Result, unlisted
from ._types import Board, ReachKeywords, Square, Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Route(Result):
    """The result of `reach`.

    Attributes:
        moves: The number of moves.
        path: The squares, with both ends, unless there are over a million moves.
    """

    moves: int | None = None
    path: list[Square] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Distances(Result, Drawable):
    """The result of `distances`. Its picture is a heat map.

    Attributes:
        moves: The fewest moves to each square that is reached.
        problem, source, within, exactly: What was asked.
    """

    moves: dict[Square, int] | None = None
    problem: Problem = unlisted()
    source: Square = unlisted()
    within: int | None = unlisted()
    exactly: int | None = unlisted()

    def _draw(self, keywords: dict[str, Any]) -> bytes | None:
        if self.moves is None:
            return None
        length = {"within": self.within, "exactly": self.exactly}
        return _native.draw_distances(self.problem._native, self.source, {**length, **keywords})


def reach(
    source: Square,
    target: Square,
    board: Board = 8,
    *,
    within: int | None = None,
    exactly: int | None = None,
    **keywords: Unpack[ReachKeywords],
) -> Route:
    """Finds the fewest moves from one square to another, or the reason that there is no way.

    Args:
        board: As for `Problem`, with the keywords that describe a board, or "infinite". The limits are as for `solve`.
        within: Allow at most so many moves.
        exactly: Take just so many moves. Squares may be visited again.
    """
    unread: dict[str, Any] = {"within": within, "exactly": exactly, **keywords}
    is_infinite = isinstance(board, str) and board == "infinite"
    problem = None if is_infinite else problem_of(board, unread, seeks_tour=False)._native
    return Route(**_native.find_route(problem, source, target, unread))


def distances(
    source: Square,
    board: Board = 8,
    *,
    within: int | None = None,
    exactly: int | None = None,
    **keywords: Unpack[ReachKeywords],
) -> Distances:
    """Finds the fewest moves from one square to every other. The arguments are as for `reach`, on a finite board."""
    unread: dict[str, Any] = {"within": within, "exactly": exactly, **keywords}
    problem = problem_of(board, unread, seeks_tour=False)
    fields = _native.distances(problem._native, source, unread)
    return Distances(problem=problem, source=source, within=within, exactly=exactly, **fields)
