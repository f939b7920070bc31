"""A problem as a formula for any SAT solver."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from . import _native
from ._problem import Problem, problem_of
from ._tour import Tour
from ._types import Board, EncodeKeywords, FilePath, Square, Unpack


class Formula:
    """A CNF formula from `encode`. Each of its models is a tour, and it has one if the problem has a tour.

    Attributes:
        problem: The problem that it encodes.
    """

    def __init__(self, problem: Problem, shape: dict[str, Any]) -> None:
        self.problem, self._shape = problem, shape
        self._native = _native.Formula(problem._native, dict(shape))

    @property
    def variables(self) -> int:
        """The number of variables. Those of your own start after it."""
        return self._native.variables

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The clauses, as PySAT takes them. They are made at first use. Changing the list does not affect `save`."""
        return self._native.clauses()

    @cached_property
    def at(self) -> dict[tuple[Square, int], int]:
        """``at[square, step]`` is the literal that puts the tour on a square at a step, counted from 1.

        It is missing where the encoder has ruled that out. Only "step" and "textbook" have them for every step.

        For a closed tour, give ``start``. Otherwise the steps count from a square that the encoding chooses, which need
        not be the first of the decoded tour.
        """
        return self._native.positions(self.problem._native)

    @cached_property
    def move(self) -> dict[tuple[Square, Square], int]:
        """``move[a, b]`` is the literal that has the tour go from one square straight to another.

        It is missing where the encoder has ruled that out, and "textbook" has none at all.
        """
        return self._native.moves(self.problem._native)

    def decode(self, model: Iterable[int]) -> Tour:
        """The verified tour that a solver's model stands for. Variables of your own in it are ignored.

        Raises:
            ValueError: If the model gives no tour.
        """
        return Tour(self._native.decode(self.problem._native, model), self.problem)

    def save(self, path: FilePath) -> None:
        """Writes the DIMACS file that ``ktour decode`` reads, compressed if its name ends in .gz."""
        self._native.save(self.problem._native, path)

    def __repr__(self) -> str:
        return f"<Formula of {self.variables} variables and {self._native.clause_count} clauses: {self.problem}>"

    def __reduce__(self) -> tuple[object, ...]:
        # The clauses go along once they exist, since they may have been added to.
        kept = {name: value for name, value in vars(self).items() if name == "clauses"}
        return Formula, (self.problem, self._shape), kept


def encode(board: Board, **keywords: Unpack[EncodeKeywords]) -> Formula:
    """Makes the formula of a problem.

    Args:
        board: As for `Problem`, whose keywords apply too.

    Keywords:
        encoding: "step" (the default), "textbook", "binary", "crt" or another of the program's encodings.
        amo: The at-most-one encoding.
        break_symmetry: By default most encodings rule out mirror images, rotations and reversals. Give "none" before
            you add clauses of your own or count models, or else tours that you want may be missing.
    """
    unread: dict[str, Any] = dict(keywords)
    return Formula(problem_of(board, unread), unread)
