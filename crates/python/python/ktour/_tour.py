"""A list of squares that knows its problem."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _native
from ._picture import PICTURE_FORMATS, Drawable, extension
from ._problem import Problem
from ._types import FilePath, Look, Square, Unpack


class Tour(list[Square], Drawable):
    """The squares or nodes of a tour or a path, in order. A closed one does not repeat its first.

    It is a list that can also be drawn and saved. Those verify it again, in case it has been changed.

    Attributes:
        problem: The problem that it solves.
    """

    def __init__(self, squares: Iterable[Square] = (), problem: Problem | None = None) -> None:
        super().__init__(squares)
        self.problem = problem

    def text(self, format: str = "grid") -> str:
        """The tour as "grid", "list", "algebraic", "json", "moves", "tsplib" or "asp".

        This is the text that the program writes, so its rows and columns count from 1.
        """
        return _native.write_tour(self._native_problem(), self, "", {"format": format})

    def save(self, path: FilePath, **look: Unpack[Look]) -> None:
        """Writes a picture or text to a file, in the format of its extension. With .txt or none it is a grid."""
        if extension(path) in PICTURE_FORMATS:
            super().save(path, **look)
        else:
            text = _native.write_tour(self._native_problem(), self, extension(path), {**look})
            _native.save_bytes(path, text.encode())

    def _draw(self, keywords: dict[str, Any]) -> bytes:
        return _native.draw_tour(self._native_problem(), self, keywords)

    def _native_problem(self) -> _native.Problem:
        if not isinstance(self.problem, Problem):
            raise ValueError("problem: a tour needs its Problem to be drawn or written")
        return self.problem._native
