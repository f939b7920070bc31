"""Counting, listing and sampling tours."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _native
from ._problem import Problem, problem_of
from ._result import Result
from ._tour import Tour
from ._types import Board, SearchKeywords, Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Count(Result):
    """The result of `count`. If there is no tour, the status is "none" and the numbers are 0.

    Attributes:
        count: The number of tours, with a tour and its reverse as one. It is None if the status is "unknown".
        directed: The number with a tour and its reverse apart, where both satisfy the problem.
    """

    count: int | None = None
    directed: int | None = None


def count(
    board: Board,
    *,
    up_to_symmetry: bool = False,
    shard: tuple[int, int] | None = None,
    **keywords: Unpack[SearchKeywords],
) -> Count:
    """Counts the tours exactly. The time and the memory grow exponentially with the board's shorter side.

    Args:
        board: As for `Problem`, whose keywords apply too. The limits are as for `solve`.
        up_to_symmetry: Take tours as one if a rotation or reflection of the problem turns one into the other.
            The automorphisms of a graph play no part.
        shard: (i, n) counts only part i of n, with i from 1. The counts of the parts add up to the whole.
    """
    unread: dict[str, Any] = {"up_to_symmetry": up_to_symmetry, "shard": shard, **keywords}
    return Count(**_native.count_tours(problem_of(board, unread)._native, unread))


class _Tours(Iterator[Tour]):
    """This is no generator, because one that has raised an exception looks complete from then on."""

    def __init__(self, problem: Problem, keywords: dict[str, Any]) -> None:
        self._problem, self._listing = problem, _native.Listing(problem._native, keywords)
        self._process = os.getpid()

    def __next__(self) -> Tour:
        if self._process != os.getpid():
            raise RuntimeError("the search for these tours runs in the parent process; call tours() in this one")
        squares = self._listing.next(self._problem._native)
        if squares is None:
            raise StopIteration
        return Tour(squares, self._problem)


def tours(
    board: Board,
    *,
    sample: int | None = None,
    up_to_symmetry: bool = False,
    shard: tuple[int, int] | None = None,
    **keywords: Unpack[SearchKeywords],
) -> Iterator[Tour]:
    """Yields the tours that `count` counts, each once. The search waits for its reader, and ends when that is gone.

    Args:
        sample: Yield so many tours that are drawn uniformly and independently instead, as ``seed`` decides.

    Raises:
        UnknownError: From the iterator, if a limit ends the search. It therefore stops only at the end of all the
            tours. ``timeout`` runs from this call, and includes the reader's own time.
    """
    unread: dict[str, Any] = {"sample": sample, "up_to_symmetry": up_to_symmetry, "shard": shard, **keywords}
    return _Tours(problem_of(board, unread), unread)
