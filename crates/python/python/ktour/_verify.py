"""Checking a tour."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._array import board_source
from ._graph import graph_problem
from ._problem import Problem, problem_of, wrap
from ._result import summary, unlisted, warn
from ._tour import Tour
from ._types import Board, ProblemKeywords, Source, Square, Unpack


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict:
    """The result of `verify`. It is true if the tour is valid.

    Attributes:
        valid: Whether the verifier accepted the tour.
        problem: What it was checked against.
        reason, code, step: The fault in words and as a stable word, and its step, counted from 1.
        tour: The valid tour.
        closed: Whether the valid tour ends one move from its start.
        turns, crossings, distance: Its measures, on a rectangle of up to 250,000 squares.
    """

    valid: bool
    problem: Problem = unlisted()
    reason: str | None = None
    code: str | None = None
    step: int | None = None
    tour: Tour | None = unlisted()
    closed: bool | None = None
    turns: int | None = None
    crossings: int | None = None
    distance: float | None = None

    def __bool__(self) -> bool:
        return self.valid

    def __repr__(self) -> str:
        return summary(self)


def verify(
    tour: Iterable[Square] | Source,
    board: Board = None,
    *,
    partial: bool = False,
    origin: Literal[0, 1] | None = None,
    **keywords: Unpack[ProblemKeywords],
) -> Verdict:
    """Checks a tour, and names its fault if it has one. An invalid tour is a result, and raises nothing.

    Args:
        tour: The squares or nodes in order. If the first comes again at the end, the tour must be closed. It may also
            be a path to any tour file that the program reads, or its content as bytes or as text with a line break.
        board: As for `Problem`, whose keywords apply too. A `Tour` knows its own, and a file states or implies one.
            For a file it cannot be a graph object or a `Problem`.
        partial: Accept a legal path that leaves squares out.
        origin: For a file, where its rows and columns count from, if that cannot be told. Its faults are
            worded as the file counts.
    """
    unread: dict[str, Any] = {"partial": partial, **keywords}
    if isinstance(tour, str | bytes | os.PathLike):
        if isinstance(board, Problem) or graph_problem(board, {"directed": keywords.get("directed")}) is not None:
            raise TypeError("board: a tour in a file is checked against a size, an array or another file")
        source, notes = (None, []) if board is None else board_source(board)
        unread["origin"] = origin
        native, squares, fault, notes_on_files = _native.verify_file(tour, source, partial, unread)
        warn(notes + notes_on_files, depth=1)
        if fault is not None:
            del unread["partial"]
            return Verdict(problem=Problem(wrap(native), **unread), **fault)
        tour, board = squares or [], wrap(native)
    elif origin is not None:
        raise ValueError("origin: this is for a tour in a file; the squares of a list count from 0")
    if board is None and isinstance(tour, Tour):
        board = tour.problem
    if board is None:
        raise TypeError("board: say which board or graph to check the tour on")
    problem = problem_of(board, unread)
    fields = _native.verify_squares(problem._native, tour, unread)
    if fields["valid"]:
        fields["tour"] = Tour(fields["tour"], problem)
    return Verdict(problem=problem, **fields)
